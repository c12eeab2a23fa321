import type { Page } from '@playwright/test';
import { expect, round, test, typed } from '../support/builder';
import { wav } from '../support/files';

async function picture(page: Page, colour: string) {
  const url = await page.evaluate((colour) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 90, height: 60 });
    Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { fillStyle: colour }).fillRect(0, 0, 90, 60);
    return canvas.toDataURL();
  }, colour);
  return {
    name: `the answer is ${colour}.png`,
    mimeType: 'image/png',
    buffer: Buffer.from(url.split(',')[1], 'base64'),
  };
}

const song = () => ({ name: 'Greensleeves.wav', mimeType: 'audio/wav', buffer: wav(10) });

/** Runs in the page: drops or pastes a file on an element. */
function deliver(target: Element, { how, bytes }: { how: 'drop' | 'paste'; bytes: number[] }) {
  const carried = new DataTransfer();
  carried.items.add(new File([new Uint8Array(bytes)], 'file'));
  const init = { bubbles: true, cancelable: true, dataTransfer: carried, clipboardData: carried };
  target.dispatchEvent(how === 'drop' ? new DragEvent(how, init) : new ClipboardEvent(how, init));
}

test.beforeEach(async ({ builder }) => {
  const choice = { kind: 'choice', prompt: 'Which?', options: ['One', 'Two'], correct: [0] };
  await builder.open(await builder.create('Quiz', round('Pictures', choice, typed('Name it', 'x'))));
  await builder.row('Which?').click();
});

test('pictures are chosen, pasted and dropped, and their names go nowhere', async ({ page, builder }) => {
  await builder.field('Add a picture or clip to the question').setInputFiles(await picture(page, 'red'));
  await expect(builder.field('Description')).toBeFocused();
  await builder.type('A flag');
  const shown = (owner: string) => page.getByRole('group', { name: `Media of ${owner}` }).locator('img');
  await expect(shown('the question')).toHaveJSProperty('naturalWidth', 90);
  for (const [how, field, owner, colour] of [
    ['paste', 'Option B', 'option B', 'green'],
    ['drop', 'Fact for the reveal', 'the reveal', 'blue'],
  ] as const) {
    await builder.field(field).evaluate(deliver, { how, bytes: [...(await picture(page, colour)).buffer] });
    await expect(shown(owner)).toHaveJSProperty('naturalWidth', 90);
  }

  const stored = { id: expect.any(String), kind: 'picture' };
  const [question] = (await builder.saved()).rounds[0].questions;
  expect(question).toMatchObject({
    media: { ...stored, alt: 'A flag' },
    option_media: [null, stored],
    reveal_media: stored,
  });
  expect(JSON.stringify(question)).not.toContain('the answer is');
});

test('several pictures at once make a question each', async ({ page, builder }) => {
  await builder.row('Name it').click();
  const pictures = await Promise.all(['red', 'green', 'blue'].map((colour) => picture(page, colour)));
  await builder.field('Add a picture or clip to the question').setInputFiles(pictures);
  await expect(builder.row('Name it')).toHaveCount(3);
  const questions: { media?: { id: string } }[] = (await builder.saved()).rounds[0].questions.slice(1);
  expect(new Set(questions.flatMap(({ media }) => media?.id ?? [])).size).toBe(3);
});

test('a clip is given a start and an end, and tried', async ({ page, builder }) => {
  await builder.field('Add a picture or clip to the question').setInputFiles(song());
  const player = page.getByRole('group', { name: 'Media of the question' }).locator('audio');
  await expect(player).toHaveJSProperty('duration', 10);
  await player.evaluate((audio: HTMLAudioElement) => Object.assign(audio, { currentTime: 2.5 }));
  await builder.button('Start here').click();
  await builder.field('End').fill('0:03');
  await builder.button('▶ Try the clip').click();
  await expect
    .poll(() => player.evaluate((audio: HTMLAudioElement) => audio.paused && audio.currentTime > 2.9))
    .toBe(true);
  await expect(player).toHaveJSProperty('ended', false);
  const { media } = (await builder.saved()).rounds[0].questions[0];
  expect(media).toMatchObject({ kind: 'audio', start_ms: 2_500, end_ms: 3_000 });
});

test('a file that will not do says what would', async ({ page, builder }) => {
  const notes = { name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('Not a picture at all.') };
  for (const [chooser, file, advice] of [
    ['Add a picture or clip to the question', notes, 'Use a JPEG, PNG, WebP or GIF picture'],
    ['Add a picture to option A', song(), 'Put the clip on the question'],
  ] as const) {
    await builder.field(chooser).setInputFiles(file);
    await expect(page.getByRole('alert')).toContainText(advice);
    await builder.type('{Escape}');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await expect(builder.button('Undo')).toBeDisabled();
});

test("a clip's description is its caption, and draws a warning if it holds the answer", async ({ page, builder }) => {
  await builder.field('Add a picture or clip to the question').setInputFiles(song());
  await builder.field('Description').fill('A choir sings');
  for (const preview of ['.preview-screen', '.preview-phone'])
    await expect(page.locator(preview)).toContainText('A choir sings');
  await expect(page.getByText('This has the answer in it')).toBeHidden();
  await builder.field('Description').fill('A choir sings “One”.');
  await expect(page.getByText('This has the answer in it')).toBeVisible();
});
