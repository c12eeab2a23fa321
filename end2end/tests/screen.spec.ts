import type { Page } from '@playwright/test';
import { wav } from '../support/files';
import { scan } from '../support/qr';
import { stout } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';

const quizOf = (title: string, ...questions: object[]) => ({ title, rounds: [{ title: 'Openers', questions }] });

const player = (page: Page) => page.locator('.tv-clip video');
const position = (page: Page) => player(page).evaluate((clip: HTMLVideoElement) => clip.currentTime);

/** From now on the player's `data-sought` holds the last place that it was sent to, in seconds. */
const noteSeeks = (page: Page) =>
  player(page).evaluate((clip: HTMLVideoElement) => {
    clip.addEventListener('seeking', () => clip.setAttribute('data-sought', String(Math.floor(clip.currentTime))));
  });

test('the screen follows its venue from one night to the next, and through a crash', async ({ page }) => {
  await Server.with(['--public-url', 'http://quiz.example'], async (server) => {
    const night = await ScriptedNight.at(server, 'The Anchor', 3);
    await page.goto(night.screenUrl);
    await expect(page.getByRole('heading')).toHaveText('Quiz night');

    await night.open(quizOf('This week', stout(1)));
    await night.join('R&B <3', 'Ales');
    await expect(page.getByRole('listitem')).toHaveText(['R&B <3', 'Ales']);
    const code = (await page.locator('.tv-code').innerText()).replace('-', '');
    expect(await scan(page.locator('.tv-qr'))).toBe(`http://quiz.example/t/${code}`);

    await night.next();
    await expect(page.getByText('0/2')).toBeVisible();
    const prompt = await page.getByRole('heading', { name: stout(1).prompt }).elementHandle();
    await night.play(1, 'answer', { index: 0, answer: { choice: [1] } });
    await expect(page.getByText('1/2')).toBeVisible();
    expect(await prompt?.evaluate((heading) => heading.isConnected)).toBe(true);

    await server.kill();
    await expect(page.getByText('Reconnecting')).toBeVisible();
    await server.start();
    await night.next();
    await expect(page.locator('.tv-right')).toHaveText('BPorter1');
    await expect(page.getByText('Reconnecting')).toBeHidden();
    await night.host('end');
    await expect(page.locator('.tv-podium h2')).toHaveText(['Ales', 'R&B <3']);

    await night.open(quizOf('Next week', stout(1)));
    await expect(page.getByRole('heading', { name: 'Next week' })).toBeVisible();
    await expect(page.locator('.tv-code')).not.toContainText(code.slice(4));
    await expect(page.getByRole('listitem')).toHaveCount(0);
  });
});

test('a page goes live in a browser that never says that it is idle', async ({ page, server }) => {
  await page.addInitScript(() => {
    window.requestIdleCallback = () => 0;
  });
  const night = await ScriptedNight.at(server, 'The Anchor', 1);
  await page.goto(night.screenUrl);
  await night.open(quizOf('This week', stout(1)));
  await expect(page.getByRole('heading', { name: 'This week' })).toBeVisible();
});

test('a screen that was never clicked tells the host, who replays the clip', async ({ page, server }) => {
  const night = await ScriptedNight.at(server, 'The Anchor', 2);
  const media = { ...(await night.upload(wav(4))), start_ms: 1000, end_ms: 2000 };
  await night.open(quizOf('Music', { ...stout(1), media }));
  // Playwright's own look at a page counts as a click, so until the refusal the test only listens.
  const feed = page.waitForEvent('websocket');
  await page.goto(night.screenUrl, { waitUntil: 'commit' });
  const socket = await feed;
  const blocked = socket.waitForEvent('framereceived', ({ payload }) => payload.includes('"sound_blocked":true'));
  await night.next();
  await night.control('play_clip');
  await blocked;
  expect((await night.host('state')).sound_blocked).toBe(true);
  await expect(page.getByText('Paused')).toBeVisible();

  await page.getByRole('button', { name: 'Click to turn on sound' }).click();
  await expect(page.getByText('Click to turn on sound')).toBeHidden();
  expect((await night.host('state')).sound_blocked).toBe(false);
  await noteSeeks(page);
  await night.control('play_clip');
  await expect(page.getByText('Paused')).toBeHidden();
  await expect.poll(() => position(page)).toBeGreaterThanOrEqual(2);
  await expect(player(page)).toHaveJSProperty('paused', true);
  await expect(player(page)).toHaveJSProperty('ended', false);
  await expect(player(page)).toHaveAttribute('data-sought', '1');
});

test('only the host restarts a clip: an answer, a reconnect and a reload do not', async ({ page, server }) => {
  const night = await ScriptedNight.at(server, 'The Anchor', 2);
  await night.open(quizOf('Music', { ...stout(1), media: await night.upload(wav(200)) }));
  await night.join('Ales', 'Stouts');
  await page.goto(night.screenUrl);
  await page.mouse.click(10, 10);
  await night.next();
  await night.next();
  await expect.poll(() => position(page)).toBeGreaterThan(3);
  await noteSeeks(page);

  await server.kill();
  await server.start();
  await night.play(0, 'answer', { index: 0, answer: { choice: [1] } });
  await expect(page.getByText('1/2')).toBeVisible();
  await expect(player(page)).not.toHaveAttribute('data-sought');
  await expect(player(page)).toHaveJSProperty('paused', false);

  // A reloaded page may need a new click before it can make a sound, so its code waits for one.
  let letCodeLoad = () => {};
  const clicked = new Promise<void>((resolve) => {
    letCodeLoad = resolve;
  });
  await page.route('**/*.wasm', (route) => clicked.then(() => route.continue()));
  await page.reload({ waitUntil: 'domcontentloaded' });
  await page.mouse.click(10, 10);
  letCodeLoad();
  await expect(page.locator('.tv-sounding')).toBeVisible();
  await expect.poll(() => player(page).evaluate((clip: HTMLVideoElement) => clip.played.length)).toBe(1);
  expect(await player(page).evaluate((clip: HTMLVideoElement) => clip.played.start(0))).toBeGreaterThan(3);

  await night.control('stop_clip');
  await expect(player(page)).toHaveJSProperty('paused', true);
  await noteSeeks(page);
  await night.control('play_clip');
  await expect(player(page)).toHaveAttribute('data-sought', '0');
});
