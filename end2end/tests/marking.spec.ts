import { randomUUID } from 'node:crypto';
import type { Browser, Page } from '@playwright/test';
import { ScriptedNight } from '../support/scripted-night';
import { expect, test } from '../support/server';

const QUIZ = {
  title: 'Thursday',
  rounds: [
    {
      style: 'sheet',
      handout: true,
      questions: [
        { kind: 'text', prompt: 'Capital of Australia?', accept: ['Canberra'], notes: 'Stress the first syllable' },
        { kind: 'text', prompt: 'Who wrote Bleak House?', accept: ['Charles Dickens'] },
      ],
    },
  ],
};

async function device(browser: Browser, night: ScriptedNight): Promise<Page> {
  const page = await browser.newPage({ extraHTTPHeaders: night.headers });
  await page.goto(night.consoleUrl);
  return page;
}

const mirroring = (page: Page) => page.getByRole('switch', { name: 'The TV is not mirroring this display' });
const tab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'This night' }).getByRole('link', { name });
const rows = (page: Page) => page.getByRole('list', { name: 'Answers' }).getByRole('listitem');
const verdict = (page: Page, answer: string) =>
  rows(page)
    .filter({ has: page.getByText(answer, { exact: true }) })
    .getByRole('button', { pressed: true });

test('two people mark one round by keyboard while teams still write', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 4);
  await night.open(QUIZ);
  await night.join('Ants', 'Bees', 'Cats', 'Dogs');
  await night.next();
  const write = (team: number, index: number, text: string) => night.play(team, 'answer', { index, answer: { text } });
  for (const [team, text] of ['Canbera', 'canbera', 'Canberrra', 'Sydney'].entries()) await write(team, 0, text);
  for (const [team, text] of ['Dickens', 'Charles Dickens', 'Charles Dikens'].entries()) await write(team, 1, text);

  const [laptop, deputy] = [await device(browser, night), await device(browser, night)];
  for (const page of [laptop, deputy]) {
    await mirroring(page).check();
    await tab(page, 'Marking').click();
    await expect(rows(page)).toHaveText([/×2Canbera/, /×1Canberrra/, /×1Sydney/]);
    await expect(rows(page).first()).toBeFocused();
  }

  await deputy.keyboard.press('ArrowRight');
  await deputy.keyboard.press('h');
  await expect(verdict(deputy, 'Dickens')).toHaveText('Half');
  await laptop.keyboard.press('r');
  await expect(laptop.getByText('2 near misses left in this round')).toBeVisible();

  // A new near miss joins at the bottom, and the row that its team left keeps its place.
  await write(3, 0, 'Camberra');
  await expect(rows(laptop)).toHaveText([/×2Canbera/, /×1Canberrra/, /×0Sydney/, /×1Camberra/]);
  await expect(rows(laptop).nth(1)).toBeFocused();
  await laptop.keyboard.press('w');
  await laptop.keyboard.press('Enter');

  // The laptop moves on to the next question, past the answer that the deputy has marked.
  await expect(verdict(laptop, 'Dickens')).toHaveText('Half');
  await expect(rows(laptop).filter({ hasText: 'Charles Dikens' })).toBeFocused();

  // A mark made in a dead spot is sent when the network is back.
  await expect(deputy.getByText('1 near miss left in this round')).toBeVisible();
  await laptop.context().setOffline(true);
  await laptop.keyboard.press('r');
  await expect(laptop.getByText(/marks? not sent yet/)).toBeVisible();
  await laptop.context().setOffline(false);
  await expect(verdict(deputy, 'Charles Dikens')).toHaveText('Right');
  await expect(deputy.getByText('No near misses left in this round')).toBeVisible();

  await night.host('end');
  const totals = deputy.getByRole('table', { name: 'Results' }).locator('tbody th, .total');
  await tab(deputy, 'Results').click();
  await expect(totals).toHaveText(['Bees', '2', 'Ants', '1.5', 'Cats', '1', 'Dogs', '1']);
  await tab(laptop, 'Log').click();
  await laptop
    .getByRole('listitem')
    .filter({ hasText: '“Dickens” half' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect(deputy.getByText('These totals are not final')).toBeVisible();
  await expect(totals).toHaveText(['Bees', '2', 'Ants', '1', 'Cats', '1', 'Dogs', '1']);
});

test('a question with many different answers is marked a page at a time', async ({ browser, server }) => {
  const teams = Array.from({ length: 32 }, (_, team) => `Team ${team}`);
  const night = await ScriptedNight.at(server, 'The Crown', teams.length);
  await night.open(QUIZ);
  await night.join(...teams);
  await night.next();
  await Promise.all(teams.map((text, team) => night.play(team, 'answer', { index: 0, answer: { text } })));
  const page = await device(browser, night);
  await mirroring(page).check();
  await tab(page, 'Marking').click();
  await expect(rows(page)).toHaveCount(30);

  await page.getByRole('button', { name: 'More answers' }).click();
  await expect(page.getByText('31 to 32 of 32')).toBeVisible();
  await expect(rows(page).first()).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await expect(rows(page).nth(29)).toBeFocused();
  await page.keyboard.press('r');
  await expect(rows(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Previous answers' }).click();
  await expect(rows(page).nth(29).getByRole('button', { pressed: true })).toHaveText('Right');
});

test('a spelling is saved to the open question, when the last one had the very same row', async ({
  browser,
  server,
}) => {
  const night = await ScriptedNight.at(server, 'The Crown', 2);
  const questions = ['First?', 'Second?'].map((prompt) => ({ kind: 'text', prompt, accept: ['Canberra'] }));
  await night.open({ title: 'Thursday', rounds: [{ style: 'sheet', handout: true, questions }] });
  await night.join('Ants', 'Bees');
  await night.next();
  for (const index of questions.keys()) {
    await night.play(0, 'answer', { index, answer: { text: 'Canbera' } });
    await night.play(1, 'answer', { index, answer: { text: 'Canberrra' } });
  }
  await night.host('accept_suggestions', { id: randomUUID() });
  const page = await device(browser, night);
  await mirroring(page).check();
  await tab(page, 'Marking').click();
  await page.getByRole('button', { name: 'Question 2' }).click();
  await expect(rows(page).first()).toBeFocused();
  const saving = page.waitForRequest('**/accept_spelling');
  await rows(page).last().getByRole('button', { name: 'Save to quiz' }).click();
  expect((await saving).postDataJSON()).toMatchObject({ prompt: 'Second?', spelling: 'Canberrra' });
});

test('a display that the TV may be mirroring shows no secret until the host says so', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 2);
  const questions = QUIZ.rounds[0]?.questions.map((question) => ({ ...question, seconds: 240 }));
  await night.open({ title: 'Thursday', rounds: [{ questions }] }, { standings: 'hidden' });
  await night.join('Ants', 'Bees');
  const page = await device(browser, night);
  const [main, next] = [page.getByRole('main'), page.locator('#next-step')];
  await expect(next).toBeEnabled();
  await page.keyboard.press('PageDown');
  await expect(main).toContainText('Capital of Australia?');
  await expect(main).not.toContainText(/Canberra|syllable|Bleak House/);

  await night.play(1, 'answer', { index: 0, answer: { text: 'Canberra' } });
  await expect(main).toContainText('1 of 2 answered');
  await expect(next).toBeEnabled();
  await page.keyboard.press('Space');
  await expect(main).toContainText('Canberra');
  await expect(main).not.toContainText(/syllable|Bleak House/);
  const board = page.getByRole('list', { name: 'Leaderboard' }).getByRole('listitem');
  await expect(board).toHaveText(['Ants…', 'Bees✓']);
  await tab(page, 'Results').click();
  await expect(main).toContainText('stays hidden');

  await tab(page, 'Live').click();
  await mirroring(page).check();
  await page.reload();
  await expect(main).toContainText(/syllable.*Bleak House/);
  await expect(board).toHaveText(['1Bees✓1', '2Ants…0']);
});

test('a mirrored console keeps back a finish that is waiting for marks', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 2);
  await night.open(QUIZ);
  await night.join('Ants', 'Bees');
  await night.next();
  await night.play(0, 'answer', { index: 0, answer: { text: 'Canbera' } });
  await night.host('end');
  const page = await device(browser, night);
  const results = page.getByRole('table', { name: 'Results' });
  await expect(page.getByRole('main')).toContainText('stays hidden');
  await expect(results).toBeHidden();

  await night.host('accept_suggestions', { id: randomUUID() });
  await expect(results).toContainText('Ants');
});

test('a different correction after a lost reply is stored, and a repeat is not', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 1);
  await night.open(QUIZ);
  await night.join('Ants');
  const page = await device(browser, night);
  await expect(page.locator('#next-step')).toBeEnabled();
  let repliesLost = 0;
  await page.route('**/api/host/correct', async (route) => {
    await route.fetch();
    await route.abort();
    repliesLost += 1;
  });
  await tab(page, 'Teams').click();
  await page.getByRole('button', { name: 'Manage Ants' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill('Best hats');
  for (const [sent, points] of ['2', '2', '3'].entries()) {
    await dialog.getByLabel('Points', { exact: true }).fill(points);
    await dialog.getByRole('button', { name: 'Change the score' }).click();
    await expect.poll(() => repliesLost).toBe(sent + 1);
  }
  expect(await night.standings()).toEqual(['1 Ants 5']);
});
