import type { Page } from '@playwright/test';
import { Builder } from '../support/builder';
import { skewClock } from '../support/phone';
import { expect, Pub, test } from '../support/pub';
import { handout, PERU, quiz, stouts, timed } from '../support/quizzes';
import { countLoads, isTold, leaves, othersHaveHadTheirTurn, releaseOf } from '../support/releases';
import { ScriptedNight } from '../support/scripted-night';
import { Server } from '../support/server';
import { Wifi } from '../support/wifi';

/** As if the page had been left alone since. */
const tenMinutesPass = (...pages: Page[]) => Promise.all(pages.map((page) => page.evaluate(skewClock, 600_000)));

test('in a rolling deploy each page reloads once, when the old nodes have gone and its draft is safe', ({
  browser,
  server,
}) =>
  server.withNode(['--release-name', 'earlier'], (earlier) =>
    server.withNode(['--release-name', 'later'], async (later) => {
      const balancer = await Wifi.to(earlier.port);
      const [night, underWay] = [await ScriptedNight.at(later, 'One', 2), await ScriptedNight.at(later, 'Two', 1)];
      const pub = new Pub(browser, later, night);
      try {
        await night.open(stouts(1));
        await underWay.open(quiz(timed('Capitals', PERU)));
        await underWay.next();
        const screen = await pub.screen(night.screenUrl.replace(later.url, balancer.url));
        const waiting = await pub.team(0, 'Ants', balancer.url);

        const [naming, answering] = [await pub.phone(balancer.url), await pub.phone(balancer.url)];
        await naming.scan(night.table(1));
        await naming.nameBox.fill('Be');
        await answering.join(underWay.table(0), 'Cats');
        await answering.box(PERU).fill('Li');
        const desk = await pub.desk(balancer.url);
        await desk.press('Message');
        await desk.page.getByRole('textbox').fill('Last ord');
        const builder = new Builder(await pub.laptop(balancer.url));
        await builder.page.goto(`${balancer.url}/host/quizzes/${await night.write(stouts(1))}`);
        await builder.page.route('**/save_quiz', (route) => route.abort());
        await builder.field('Quiz title').fill('Friday');

        const [idle, busy] = [
          [screen.page, waiting.page],
          [naming.page, answering.page, desk.page, builder.page],
        ];
        const pages = [...idle, ...busy];
        const [old, counts] = [await releaseOf(screen.page), pages.map(countLoads)];
        const loads = () => counts.map((count) => count());
        // A phone whose question had run out would send what is typed.
        await tenMinutesPass(...pages.filter((page) => page !== answering.page));
        balancer.switchTo(later.port);
        await Promise.all(idle.map((page) => isTold(page, 'mixed')));
        await earlier.stop();
        expect(loads()).toEqual([0, 0, 0, 0, 0, 0]);
        await Promise.all(idle.map((page) => leaves(page, old)));
        await screen.shows('Ants');
        await waiting.playsAs('Ants');
        await othersHaveHadTheirTurn(screen.page);
        expect(loads()).toEqual([1, 1, 0, 0, 0, 0]);

        await expect(naming.nameBox).toHaveValue('Be');
        await naming.askToJoin('Bees');
        await expect(answering.box(PERU)).toHaveValue('Li');
        await answering.lockIn(PERU, 'Lima');
        await answering.stands(1, 1);
        await underWay.host('end');
        await desk.confirm('Show it');
        await screen.shows('Last ord');
        await builder.page.unrouteAll();
        await tenMinutesPass(...busy);
        await Promise.all(busy.map((page) => leaves(page, old)));
        await naming.playsAs('Bees');
        await answering.shows('You won!');
        await expect(builder.field('Quiz title')).toHaveValue('Friday');
        expect(loads()).toEqual([1, 1, 1, 1, 1, 1]);
      } finally {
        await pub.close();
        balancer.close();
      }
    }),
  ));

test('a phone that cannot understand the new release reloads mid-sheet, and sends what it had kept', ({ browser }) =>
  Server.with([], async (server) => {
    const night = await ScriptedNight.at(server, 'The Anchor', 1);
    const pub = new Pub(browser, server, night);
    await night.open(quiz(handout('Capitals', PERU)));
    await night.host('launch', { index: 0 });
    const phone = await pub.phone();
    let isOld = true;
    // All that the old page hears is in a shape that it does not know, and nothing that it says gets through.
    await phone.page.routeWebSocket('**/ws/play', (socket) => {
      if (!isOld) return void socket.connectToServer();
      socket.onMessage((frame) => socket.send(frame === '{}' ? `{"now":${Date.now()}}` : '{"phase":"novel"}'));
    });
    await phone.page.route('**/api/play/answer', (route) => (isOld ? route.abort() : route.continue()));
    await phone.join(night.table(0), 'Ants');
    await phone.box(PERU).fill('Lima');
    await expect(phone.status(PERU)).toHaveText('Not sent yet. Still trying…');
    const old = await releaseOf(phone.page);
    phone.page.once('framenavigated', () => {
      isOld = false;
    });

    await server.upgrade();
    await leaves(phone.page, old);
    await expect(phone.status(PERU)).toHaveText('Saved');
    await night.host('end');
    await phone.stands(1, 1);
    await pub.close();
  }));
