import type { Page } from '@playwright/test';
import { expect, Pub, test } from '../support/pub';
import { PILS, PORTER, stout, stouts } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';

test('four phones in three teams take every display from 0 of 3 to 3 of 3', async ({ night, pub }) => {
  await night.open(stouts(1));
  const [ants, teammate] = [await pub.team(0, 'Ants'), await pub.team(0, 'Ants')];
  const [bees, cats] = [await pub.team(1, 'Bees'), await pub.team(2, 'Cats')];
  const [desk, screen] = [await pub.desk(), await pub.screen()];
  await screen.shows('3 teams are in');
  await desk.next('Ask question 1');

  for (const [answered, phone] of [ants, bees, cats].entries()) {
    await expect(desk.count).toHaveText(`${answered} of 3 answered`);
    await screen.shows(`${answered}/3`);
    await expect(teammate.status(stout(1))).toHaveText(answered ? 'Locked in' : '');
    await phone.choose(stout(1), 'Porter');
  }
  await expect(desk.count).toHaveText('3 of 3 answered');
  await screen.shows('3/3');
  for (const phone of [ants, teammate, bees, cats]) await phone.stands(1, 1);
});

/** Runs in a page: a socket for each claim, all sending the answer three times over. Gives the refusals. */
async function sendAndResend({ claims, answer }: { claims: object[]; answer: object }): Promise<string[]> {
  const connect = (claim: object) =>
    new Promise<WebSocket>((resolve, reject) => {
      const socket = new WebSocket(`ws://${location.host}/ws/play`);
      socket.onopen = () => socket.send(JSON.stringify(claim));
      socket.onmessage = () => resolve(socket);
      socket.onclose = reject;
    });
  const send = (socket: WebSocket) =>
    new Promise<string[]>((resolve, reject) => {
      const acks: { code?: string }[] = [];
      socket.onclose = reject;
      socket.onmessage = ({ data }) => {
        if ('ack' in JSON.parse(data)) acks.push(JSON.parse(data));
        if (acks.length === 3) resolve(acks.flatMap((ack) => ack.code ?? []));
      };
      for (let time = 0; time < 3; time++) socket.send(JSON.stringify({ index: 0, answer }));
    });
  const sockets = await Promise.all(claims.map(connect));
  return (await Promise.all(sockets.map(send))).flat();
}

/** Gives a way to ask for the highest count that the page has shown from now on. */
async function watchCount(page: Page): Promise<() => Promise<number>> {
  const highest = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    new MutationObserver(() => {
      const shown = document.querySelector('.tv-count, .activity')?.textContent.match(/\d+/);
      seen.count = Math.max(seen.count, Number(shown?.[0] ?? 0));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  return () => highest.evaluate((seen) => seen.count);
}

test('130 phones that send and resend never pass the count, or cut off the last team', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Hall', 66);
  const pub = new Pub(browser, server, night);
  await night.open(stouts(1));
  const teams = Array.from({ length: 65 }, (_, team) => team);
  await night.join(...teams.map((team) => `Team ${team}`));
  const [last, crowd] = [await pub.team(65, 'Slowcoaches'), await pub.phone()];
  const [desk, screen] = [await pub.desk(), await pub.screen()];
  const highest = [await watchCount(desk.page), await watchCount(screen.page)];
  await crowd.page.goto('/t');
  await desk.next('Ask question 1');

  const claims = [...teams, ...teams].map((team) => night.claim(team));
  const byPost = teams.map((team) => night.play(team, 'answer', { index: 0, answer: PILS }));
  const [refusals] = await Promise.all([crowd.page.evaluate(sendAndResend, { claims, answer: PILS }), ...byPost]);
  expect(refusals).toEqual([]);
  await expect(desk.count).toHaveText('65 of 66 answered');
  await screen.shows('65/66');
  for (const count of highest) expect(await count()).toBe(65);

  await last.choose(stout(1), 'Porter');
  await last.stands(1, 1);
  await expect(desk.count).toHaveText('66 of 66 answered');
  const tooLate = await crowd.page.evaluate(sendAndResend, { claims: [night.claim(0)], answer: PORTER });
  expect(tooLate).toHaveLength(3);
  await pub.close();
});
