import { readFile } from 'node:fs/promises';
import { Desk } from '../support/desk';
import { createOwner, OWNER } from '../support/owner';
import { countsDownTo } from '../support/phone';
import { Pub } from '../support/pub';
import { scan } from '../support/qr';
import { PERU, quiz, stout, timed } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';

test('a timed night runs from the first start to the podium, through a crash mid-question', ({ page, browser }) =>
  Server.with(['--public-url', 'http://quiz.example'], async (server) => {
    await createOwner(page, server);
    const night = await ScriptedNight.at(server, 'The Anchor', 2, OWNER.name);
    const unanswered = stout(4, 5);
    await night.write(quiz(timed('Openers', stout(1), { ...PERU, points: 2 }), timed('Closers', stout(3), unanswered)));
    const pub = new Pub(browser, server, night);
    const [screen, ants] = [await pub.screen(), await pub.phone()];
    await ants.scan(night.table(0));

    await page.reload();
    await page.getByRole('combobox', { name: 'Venue' }).selectOption('The Anchor');
    await page.getByRole('combobox', { name: 'Quiz' }).selectOption('Thursday');
    await page.getByRole('button', { name: 'Open the lobby' }).click();
    const desk = new Desk(page);
    await ants.askToJoin('Ants');
    const [bees, cats] = [await pub.team(1, 'Bees'), await pub.phone()];
    const walkIn = await scan(screen.page.getByRole('img', { name: 'QR code to join' }));
    await cats.join({ code: walkIn.replace('http://quiz.example/t/', '') }, 'Cats');
    await screen.shows('3 teams are in');
    await expect(page.getByRole('heading', { name: '3 teams in' })).toBeVisible();

    await desk.next('Introduce round 1', 'Ask question 1');
    await screen.shows(stout(1).prompt);
    await ants.choose(stout(1), 'Porter');
    await bees.choose(stout(1), 'Pils');
    await cats.choose(stout(1), 'Porter');
    await bees.shows('Not this time');
    await screen.lists(['1 Ants 1', '1 Cats 1', '3 Bees 0']);

    await desk.next('Ask question 2');
    await ants.lockIn(PERU, 'lima');
    await expect(ants.status(PERU)).toHaveText('Locked in');
    await cats.box(PERU).fill('Quito');
    const session_id = new URL(page.url()).pathname.split('/').at(-1);
    const participant_id = (await ants.record(night.table(0)))?.participantId;
    const { room } = await night.play(0, 'resume', { table_code: night.table(0).code, session_id, participant_id });

    await server.kill();
    await bees.lockIn(PERU, 'Lima');
    await expect(bees.status(PERU)).toHaveText('Not sent yet. Still trying…');
    for (const device of [ants, screen, desk]) await expect(device.page.getByText('Reconnecting')).toBeVisible();
    await server.start();

    await expect(bees.status(PERU)).toHaveText('Locked in');
    await expect(desk.count).toHaveText('2 of 3 answered');
    await screen.shows('2/3');
    for (const device of [ants, cats, screen, desk]) {
      await expect(device.page.getByText('Reconnecting')).toBeHidden();
      await countsDownTo(device.page, room.clock.ends_at);
    }
    await cats.press('Lock in');
    await ants.stands(1, 3);

    await desk.next('Show the standings');
    await screen.lists(['1 Ants 3', '2 Bees 2', '3 Cats 1']);
    await desk.next('Introduce round 2', 'Ask question 1');
    await bees.choose(stout(3), 'Porter');
    await ants.choose(stout(3), 'Porter');
    await expect(desk.count).toHaveText('2 of 3 answered');
    await desk.next('Close and reveal');
    await cats.shows('No answer');
    await desk.next('Ask question 2');
    await ants.shows('No answer');

    await desk.next('Announce 3rd place');
    await cats.stands(3, 1);
    await ants.shows('Wait for it');
    await desk.next('Announce 2nd place', 'Announce the winner');
    await ants.shows('You won!');
    await bees.stands(2, 3);
    await screen.lists(['1 Ants 4', '2 Bees 3', '3 Cats 1']);
    await expect
      .poll(() => desk.results())
      .toEqual([
        ['1', 'Ants', '4', '3', '1'],
        ['2', 'Bees', '3', '2', '1'],
        ['3', 'Cats', '1', '1', '0'],
      ]);
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download CSV' }).click();
    expect(await readFile(await (await download).path(), 'utf8')).toContain('1,Ants,Table 1,3,1,,0,4');
    await pub.close();
  }));
