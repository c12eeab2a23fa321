import type { Page } from '@playwright/test';
import { test as base, expect } from '../support/server';

const test = base.extend({
  extraHTTPHeaders: async ({ server }, use) =>
    use({ Authorization: `Bearer ${await server.run('token', 'importer')}` }),
});

test.beforeEach(async ({ page }) => {
  await page.goto('/host/import');
  await expect(page.getByRole('button', { name: 'Preview' })).toBeEnabled();
});

async function choose(page: Page, name: string, content: string) {
  await page.getByLabel('Choose a file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
}

/** Accepts the preview, and gives the quiz as it was stored. */
async function accept(page: Page) {
  await page.getByRole('button', { name: 'Add to my quizzes' }).click();
  await page.waitForURL(/\/host\/quizzes\/[\da-f-]{36}$/);
  return (await page.request.get(`${page.url()}/export.json`)).json();
}

test('an upload shows what was skipped, and takes another column as the answer', async ({ page }) => {
  await choose(page, 'Thursday.csv', 'Question;Answer;Local name\nIs 5 > 3 in <b>?;Yes;Sì\nUnanswered?;;\n');
  await expect(page.getByRole('heading', { name: '1 question in 1 round, 1 skipped' })).toBeFocused();
  await expect(page.getByRole('region', { name: 'Skipped' })).toContainText(
    'Row 3 “Unanswered?” It has no right answer.',
  );
  await expect(page.getByRole('row', { name: 'Is 5 > 3 in <b>?' })).toContainText('Yes');

  await page.getByLabel('Column C').selectOption('Answer');
  await expect(page.getByLabel('Column B')).toHaveValue('Leave out');
  await expect(page.getByRole('row', { name: 'Is 5 > 3 in <b>?' })).toContainText('Sì');

  const quiz = await accept(page);
  expect(quiz.title).toBe('Thursday');
  expect(quiz.rounds).toMatchObject([{ style: 'sheet', questions: [{ kind: 'text', accept: ['Sì'] }] }]);
});

test('pasted cells with no headings wait until the host says which column is which', async ({ page }) => {
  const cells = 'Capital of Peru?\tEasy\tLima\nCapital of Norway?\tHard\tOslo';
  await page.getByLabel('Or paste').fill(cells);
  await page.getByRole('button', { name: 'Preview' }).click();
  await expect(page.getByRole('button', { name: 'Add to my quizzes' })).toBeDisabled();
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page.getByLabel('Or paste')).toHaveValue(cells);
  await page.getByRole('button', { name: 'Preview' }).click();

  await page.getByLabel('Title').fill('Capitals');
  await page.getByLabel('Column C').selectOption('Answer');
  await page.getByLabel('Column B').focus();
  await page.getByLabel('Column B').selectOption('Round');
  await expect(page.getByRole('heading', { name: '2 questions in 2 rounds' })).toBeVisible();
  await expect(page.getByLabel('Column B')).toBeFocused();

  expect(await accept(page)).toMatchObject({
    title: 'Capitals',
    rounds: [
      { title: 'Easy', questions: [{ accept: ['Lima'] }] },
      { title: 'Hard', questions: [{ accept: ['Oslo'] }] },
    ],
  });
});

test('a file can be dropped anywhere on the page', async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['1. Capital of Peru? (Lima)'], 'quiz.txt'));
    return dropped;
  });
  await page.getByRole('heading', { name: 'Import a quiz' }).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('row', { name: 'Capital of Peru?' })).toContainText('Lima');
});

test('a file of the wrong sort is refused, and the template then imports untouched', async ({ page }) => {
  await choose(page, 'quiz.pdf', '%PDF-1.7');
  await expect(page.getByRole('alert')).toContainText('Use a spreadsheet');

  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download the template' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('Quiz template.xlsx');
  await page.getByLabel('Choose a file').setInputFiles(await download.path());
  await expect(page.getByRole('heading', { name: '8 questions in 2 rounds', exact: true })).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});

test('the import command stores a quiz while the server runs', async ({ page, server }) => {
  const file = `${import.meta.dirname}/../../src/formats/samples/the-full-pint.json`;
  await expect(server.run('import', file, '--host', 'nobody')).rejects.toThrow('There is no host called nobody');
  const id = await server.run('import', file, '--host', 'importer');

  await page.goto(`/host/quizzes/${id}/print/sheets`);
  for (const format of ['A4', 'Letter']) {
    const pages = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g);
    expect(pages, `a page of ${format} for each round`).toHaveLength(4);
  }
});
