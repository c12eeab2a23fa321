import { Desk } from '../support/desk';
import { PORTER, stouts } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { scrollThrough } from '../support/scrolling';
import { expect, type Server, test } from '../support/server';
import { pair, TABLET, tile } from '../support/tablet';

const TEAMS = Array.from({ length: 130 }, (_, team) => `Team ${team}`);
const UNSCROLLED = 60;
const LAST = TEAMS.length - 1;

async function openNight(server: Server): Promise<ScriptedNight> {
  const night = await ScriptedNight.at(server, 'The Crown', TEAMS.length);
  await night.open(stouts(2), { standings: 'every_round' });
  return night;
}

test("the console's lists reach every team, by scrolling, searching or printing", async ({ browser, server }) => {
  const night = await openNight(server);
  await night.join(...TEAMS);
  const page = await browser.newPage({ extraHTTPHeaders: night.headers });
  const desk = new Desk(page);
  await page.goto(night.consoleUrl);
  await desk.goPrivate();
  const board = page.getByRole('list', { name: 'Leaderboard' }).locator('.team-name');
  await expect(board).toHaveText(TEAMS.slice(0, UNSCROLLED));
  await scrollThrough(board, TEAMS.length);
  await expect(board).toHaveText(TEAMS);

  await night.host('launch', { index: 0 });
  await night.play(LAST, 'answer', { index: 0, answer: PORTER });
  await night.next();
  const ranked = [TEAMS[LAST], ...TEAMS.slice(0, LAST)];
  await expect(board).toHaveText(ranked);

  // On a display that the room can see, not one frame keeps the order of the standings.
  const mirroring = page.getByRole('switch', { name: 'The TV is not mirroring this display' });
  const firstFrame = await mirroring.evaluate(async (box: HTMLElement) => {
    box.click();
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll('.board .team-name')].map((name) => name.textContent);
  });
  expect(firstFrame).toEqual(TEAMS.slice(0, firstFrame.length));
  await desk.goPrivate();

  await desk.tab('Teams');
  const teams = page.getByRole('region', { name: 'Teams' }).locator('li bdi');
  await scrollThrough(teams, TEAMS.length);
  await page.getByLabel('Find a team').fill(TEAMS[LAST]);
  await expect(teams).toHaveText([TEAMS[LAST]]);
  await page.getByLabel('Find a team').clear();
  await expect(teams).toHaveText(TEAMS.slice(0, UNSCROLLED));

  await desk.tab('Results');
  const results = page.getByRole('table', { name: 'Results' }).locator('.team-name');
  await expect(results).toHaveText(ranked.slice(0, UNSCROLLED));
  // What is there once the page has heard that it is being printed is what goes on paper.
  await page.evaluate(() => {
    const note = () => performance.mark('printed', { detail: document.querySelectorAll('.results tbody tr').length });
    addEventListener('beforeprint', note);
  });
  await page.pdf();
  expect(await page.evaluate(() => (performance.getEntriesByName('printed')[0] as PerformanceMark).detail)).toBe(
    TEAMS.length,
  );
});

test('a tablet reaches every table, after teams have taken the tiles that it had drawn', async ({
  browser,
  server,
}) => {
  const night = await openNight(server);
  const [host, tablet] = [await browser.newPage({ extraHTTPHeaders: night.headers }), await browser.newPage(TABLET)];
  await host.goto(night.venueUrl);
  await pair(host, tablet, server.url);
  await expect(tile(tablet, 'Free')).toHaveCount(UNSCROLLED);
  await night.join(...TEAMS);
  await expect(tile(tablet, 'Team')).toHaveCount(UNSCROLLED);
  await scrollThrough(tile(tablet, 'Team'), TEAMS.length);
  await tile(tablet, TEAMS[LAST]).click();
  await expect(tablet.getByRole('dialog')).toContainText(TEAMS[LAST]);
});
