import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { Desk } from '../support/desk';
import { PILS, PORTER, quiz, stout, timed } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, test } from '../support/server';
import { pair, TABLET, tile, workerIsReady } from '../support/tablet';
import { again, Stopwatch, upTo } from './stopwatch';

const SIZES = [5, 500];
const ROUNDS = 8;
/** About as long as one figure's presses take. */
const ANSWERING_MS = 2_500;
/** Longer than the console ignores its next-step button for. */
const STEP_GAP_MS = 800;
const TO_AND_FRO = again('Tab', 'Shift+Tab');

/** Every team answers, one after another. Which are right differs by question, so the table is shuffled. */
async function answer(night: ScriptedNight, teams: number, index: number, overMs: number): Promise<void> {
  await night.host('launch', { index });
  const send = async (team: number) => {
    await sleep((overMs * team) / teams);
    await night.play(team, 'answer', { index, answer: team % (index + 2) ? PORTER : PILS });
  };
  await Promise.all(upTo(teams).map(send));
}

async function turnPages(page: Page, stopwatch: Stopwatch): Promise<void> {
  const more = page.getByRole('button', { name: 'More', exact: true });
  if (!(await more.isVisible())) return;
  await more.focus();
  await stopwatch.time('turning the page', ['Enter', 'Enter', 'Enter', 'Enter'], STEP_GAP_MS);
}

for (const size of SIZES) {
  test(`the console and a tablet, with ${size} teams`, async ({ browser, server }) => {
    const night = await ScriptedNight.at(server, 'The Crown', size);
    const rounds = upTo(ROUNDS).map((at) => ({ ...timed(`Beer ${at}`, stout(at)), scoring: 'speed' }));
    await night.open(quiz(...rounds));
    await night.join(...upTo(size).map((team) => `Team ${team}`));
    await answer(night, size, 0, 0);
    const page = await browser.newPage({ extraHTTPHeaders: night.headers, viewport: { width: 1440, height: 900 } });

    const tablet = await browser.newPage(TABLET);
    await page.goto(night.venueUrl);
    await pair(page, tablet, server.url);
    await workerIsReady(tablet);
    await tile(tablet, 'Team 0').focus();
    const atTheBar = await Stopwatch.on(tablet, `Tablet, ${size} teams`);
    await Promise.all([answer(night, size, 1, ANSWERING_MS), atTheBar.time('a key while teams answer', TO_AND_FRO)]);
    await atTheBar.time("opening and closing a team's sheet", again('Enter', 'Escape'));
    await turnPages(tablet, atTheBar);
    await tablet.close();

    const desk = new Desk(page);
    await page.goto(night.consoleUrl);
    await desk.goPrivate();
    const stopwatch = await Stopwatch.on(page, `Console, ${size} teams`);
    await Promise.all([answer(night, size, 2, ANSWERING_MS), stopwatch.time('a key while teams answer', TO_AND_FRO)]);
    await stopwatch.time('the next step', ['PageDown', 'PageDown', 'PageDown', 'PageDown'], STEP_GAP_MS);
    for (const name of ['Results', 'Live', 'Teams']) {
      await page.getByRole('navigation', { name: 'This night' }).getByRole('link', { name }).focus();
      await stopwatch.time(`opening ${name}`, ['Enter'], STEP_GAP_MS);
      await expect(page.getByRole('button', { name: /Team \d/ }).first()).toBeVisible();
    }
    await turnPages(page, stopwatch);
    await page.getByLabel('Find a team').focus();
    await stopwatch.time('finding a team', again(...'m 4', 'Backspace', 'Backspace', 'Backspace'));
  });
}
