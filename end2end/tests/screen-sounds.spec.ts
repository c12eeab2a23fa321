import type { Page } from '@playwright/test';
import { wav } from '../support/files';
import { expect, test } from '../support/pub';
import { PORTER, quiz, stout, timed } from '../support/quizzes';

declare global {
  interface Window {
    /** The pitch of every note that the page has started. */
    notes: number[];
    speaker?: AudioContext;
  }
}

const ARRIVAL = [587, 784];
const TICK = 880;
const REVEAL = [523, 659, 1047];

/** The real Web Audio still plays. */
function listenIn() {
  window.notes = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    window.notes.push(this.frequency.value);
    start.call(this, at);
  };
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    window.speaker = this;
    return resume.call(this);
  };
}

/** What has been played since this was last asked. */
const heard = (page: Page) => page.evaluate(() => window.notes.splice(0));

async function hears(page: Page): Promise<number[]> {
  await page.waitForFunction(() => window.notes.length > 0);
  return heard(page);
}

async function allowSound(page: Page): Promise<void> {
  const state = async () => {
    await page.mouse.click(10, 10);
    return page.evaluate(() => window.speaker?.state);
  };
  await expect.poll(state).toBe('running');
}

test('the screen has sound effects, keeps them off a clip, and remembers a mute', async ({ night, page }) => {
  const clip = { ...stout(3, 4), media: await night.upload(wav(30)) };
  await night.open(quiz(timed('Beer', stout(1), stout(2, 4), clip, stout(4))));
  await page.addInitScript(listenIn);
  await page.goto(night.screenUrl);
  await allowSound(page);
  await night.join('Ales');
  expect(await hears(page)).toEqual(ARRIVAL);

  await night.next();
  await night.play(0, 'answer', { index: 0, answer: PORTER });
  expect(await hears(page)).toEqual(REVEAL);

  const isRevealed = (number: number) =>
    expect(page.locator('.tv-scene:has(.tv-right)')).toContainText(stout(number).prompt);
  await night.next();
  await isRevealed(2);
  const countdown = await heard(page);
  expect(new Set(countdown.slice(0, -REVEAL.length))).toEqual(new Set([TICK]));
  expect(countdown.length).toBeLessThanOrEqual(5 + REVEAL.length);

  await night.next();
  await night.control('play_clip');
  await isRevealed(3);
  expect(await heard(page)).toEqual(REVEAL);

  await page.getByRole('button', { name: 'Mute sound effects', exact: true }).click();
  await page.reload();
  await allowSound(page);
  await night.next();
  await night.play(0, 'answer', { index: 3, answer: PORTER });
  await isRevealed(4);
  expect(await heard(page)).toEqual([]);
  expect((await night.host('state')).sound_blocked).toBe(false);

  await page.getByRole('button', { name: 'Unmute sound effects' }).click();
  await night.host('end');
  expect(await hears(page)).toHaveLength(8);
});
