import type { Locator, Page } from '@playwright/test';
import { Desk } from '../support/desk';
import { PORTER, stouts } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, type Server, test } from '../support/server';
import { pair, TABLET, tile } from '../support/tablet';

const TEAMS = Array.from({ length: 80 }, (_, team) => `Team ${team}`);
const PAGE = 60;
const LAST = TEAMS.length - 1;

async function openNight(server: Server): Promise<ScriptedNight> {
  const night = await ScriptedNight.at(server, 'The Crown', TEAMS.length);
  await night.open(stouts(2), { standings: 'every_round' });
  return night;
}

/** Ends on the second page. */
async function expectPages(page: Page, names: Locator, expected: string[]): Promise<void> {
  await expect(names).toHaveText(expected.slice(0, PAGE));
  await names.last().scrollIntoViewIfNeeded();
  const more = page.getByRole('button', { name: 'More', exact: true });
  await more.press('Enter');
  await expect(page.getByText('61 to 80 of 80')).toBeVisible();
  await expect(names).toHaveText(expected.slice(PAGE));
  await expect(names.first()).toBeInViewport();
  await expect(more).toBeFocused();
}

test("the console's lists have every team, a page at a time", async ({ browser, server }) => {
  const night = await openNight(server);
  await night.join(...TEAMS);
  const page = await browser.newPage({ extraHTTPHeaders: night.headers });
  const desk = new Desk(page);
  await page.goto(night.consoleUrl);
  await desk.goPrivate();
  const board = page.getByRole('list', { name: 'Leaderboard' }).locator('.team-name');
  await expectPages(page, board, TEAMS);
  await desk.press('Previous');
  await expect(board).toHaveText(TEAMS.slice(0, PAGE));

  await night.host('launch', { index: 0 });
  await night.play(LAST, 'answer', { index: 0, answer: PORTER });
  await night.next();
  const ranked = [TEAMS[LAST], ...TEAMS.slice(0, LAST)];
  await expect(board).toHaveText(ranked.slice(0, PAGE));

  // On a display that the room can see, not one frame keeps the order of the standings.
  const mirroring = page.getByRole('switch', { name: 'The TV is not mirroring this display' });
  const firstFrame = await mirroring.evaluate(async (box: HTMLElement) => {
    box.click();
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll('.board .team-name')].map((name) => name.textContent);
  });
  expect(firstFrame).toEqual(TEAMS.slice(0, Math.max(firstFrame.length, 1)));
  await desk.goPrivate();

  await desk.tab('Teams');
  const teams = page.getByRole('region', { name: 'Teams' }).locator('li bdi');
  await expectPages(page, teams, TEAMS);
  await page.getByLabel('Find a team').fill('Team 77');
  await expect(teams).toHaveText(['Team 77']);
  await page.getByLabel('Find a team').clear();
  await expect(teams).toHaveText(TEAMS.slice(0, PAGE));

  await desk.tab('Results');
  await expectPages(page, page.getByRole('table', { name: 'Results' }).locator('.team-name'), ranked);
});

test('a tablet has every table, a page at a time', async ({ browser, server }) => {
  const night = await openNight(server);
  const [host, tablet] = [await browser.newPage({ extraHTTPHeaders: night.headers }), await browser.newPage(TABLET)];
  await host.goto(night.venueUrl);
  await pair(host, tablet, server.url);
  await expect(tile(tablet, 'Free')).toHaveCount(PAGE);
  await night.join(...TEAMS);
  await expectPages(tablet, tablet.locator('.tile-name'), TEAMS);
  await tile(tablet, TEAMS[LAST]).click();
  await expect(tablet.getByRole('dialog')).toContainText(TEAMS[LAST]);
});
