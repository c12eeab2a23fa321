import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';

const fill = (text: string, length: number) => `${text.repeat(length).slice(0, length - 1)}?`;
const twelve = (length: number) => Array.from({ length: 12 }, (_, at) => fill(`${at} a long way round `, length));
const SCRIPTS = ['W', 'Les Quizérables ', 'فريق الأسئلة الصعبة ', '麦酒と問題の会'];
const NAMES = Array.from({ length: 80 }, (_, at) => `${fill(SCRIPTS[at % 4] ?? '', 37)} ${at + 10}`);

/** Text and pictures that stick out of the window, or out of the box that they were fitted to. */
function spills(): string[] {
  const found: string[] = [];
  const check = (what: string, box: DOMRect, parent: Element) => {
    for (const frame of [parent.closest('.tv-fit'), parent.closest('.tv-options li'), document.querySelector('.tv')]) {
      const edge = frame?.getBoundingClientRect();
      if (!edge || !box.width) continue;
      // A font's own box is a little taller than a tightly set line.
      const slack = 1 + Number.parseFloat(getComputedStyle(parent).fontSize) / 4;
      const across = box.left < edge.left - 1 || box.right > edge.right + 1;
      if (across || box.top < edge.top - slack || box.bottom > edge.bottom + slack) found.push(what);
    }
  };
  const texts = document.createTreeWalker(document.querySelector('.tv') as Node, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text?.parentElement; text = texts.nextNode()) {
    if (!text.textContent?.trim()) continue;
    const range = document.createRange();
    range.selectNode(text);
    check(text.textContent, range.getBoundingClientRect(), text.parentElement);
    if (Number.parseFloat(getComputedStyle(text.parentElement).fontSize) < innerHeight / 120) {
      found.push(`too small: ${text.textContent}`);
    }
  }
  for (const picture of document.querySelectorAll('.tv-scene img, .tv-qr')) {
    check(picture.outerHTML, picture.getBoundingClientRect(), picture);
  }
  const page = document.documentElement;
  return page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? [...found, 'the page scrolls'] : found;
}

async function fits(page: Page, shown: string): Promise<void> {
  await expect(page.locator('.tv')).toContainText(shown);
  for (const height of [2160, 720]) {
    await page.setViewportSize({ width: (height * 16) / 9, height });
    await expect.poll(() => page.evaluate(spills), `"${shown}" at ${height}p`).toEqual([]);
  }
}

test('nothing scrolls or clips at 720p or 4K, at every limit, with 80 teams', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await Server.with(['--public-url', 'http://quiz.the-long-named-inn.example:3000'], async (server) => {
    const night = await ScriptedNight.at(server, fill('The Inn ', 120), 80);
    const media = await night.upload(await page.screenshot());
    const timed = [
      { kind: 'choice', prompt: fill('Which of these ', 300), options: twelve(100), correct: [3], media },
      { kind: 'multi', prompt: fill('W', 1000), options: twelve(300), correct: [0, 11] },
      { kind: 'text', prompt: fill('ما هي عاصمة بيرو ', 300), accept: [fill('ليما ', 300)], fact: fill('So ', 2000) },
      { kind: 'match', prompt: fill('正しい組み合わせは', 300), pairs: twelve(80).map((left) => [left, `= ${left}`]) },
      { kind: 'poll', prompt: 'Best?', options: twelve(30), option_media: Array(12).fill(media) },
    ].map((question) => ({ ...question, seconds: 240 }));
    const handout = twelve(120).map((prompt) => ({ kind: 'text', prompt, accept: ['Porter'], media }));
    const rounds = [
      { title: fill('Openers ', 120), questions: timed, break_minutes: 120 },
      { title: 'Pictures', style: 'sheet', handout: true, questions: handout },
    ];
    await night.open({ title: fill('Thursday ', 120), rounds }, { jokers: true });
    await night.join(...NAMES);
    await page.goto(night.screenUrl);
    await fits(page, '80 teams are in');

    await Promise.all(NAMES.map((_, team) => night.play(team, 'joker', { round: 0 })));
    await night.next();
    await fits(page, 'Playing their joker');
    for (const index of timed.keys()) {
      await night.next();
      await fits(page, `Question ${index + 1} of 5`);
      for (const team of index ? [] : [0, 1, 2]) await night.play(team, 'answer', { index, answer: { choice: [3] } });
      await night.next();
      await expect(page.locator('.tv-revealed')).toBeVisible();
      await fits(page, `Question ${index + 1} of 5`);
    }

    await night.host('set', { setting: { message: fill('Last orders ', 200) } });
    await night.next();
    await fits(page, 'Standings');
    await night.next();
    await fits(page, 'You can still join');
    await night.host('set', { setting: { message: '' } });
    await night.next();
    await night.next();
    await night.control('pens_down', { seconds: 7200 });
    await fits(page, 'Pens down in');
    await night.next();
    await fits(page, 'Pens down!');
    for (const _ of handout) await night.next();

    await night.control('tie_break', { rank: 4, question: { prompt: fill('How many ', 300), value: 7 }, seconds: 240 });
    await fits(page, 'Tie-break');
    await night.next();
    await night.next();
    await night.next();
    await fits(page, 'Joint 4th place');
    const correction = { type: 'adjust', seat: 79, points: -999999.5, reason: 'Heckling' };
    await night.host('correct', { id: randomUUID(), correction });
    await night.host('end');
    await fits(page, 'Thanks for playing');
    await expect(page.locator('.tv-podium li')).toHaveCount(1);
    await expect(page.locator('.tv-podium h2')).toHaveText(NAMES.slice(0, 3));
  });
});
