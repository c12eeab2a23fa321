import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { test as base, expect } from './server';

export { expect };

export const typed = (prompt: string, answer: string) => ({
  kind: 'text',
  prompt,
  accept: [answer],
  seconds: 15,
  points: 1,
});

export const round = (title: string, ...questions: object[]) => ({ title, style: 'timed', scoring: 'flat', questions });

/** One tab of the builder. */
export class Builder {
  constructor(readonly page: Page) {}

  async call(name: string, data: object) {
    const reply = await this.page.request.post(`/api/host/${name}`, { data });
    await expect(reply).toBeOK();
    return reply.json();
  }

  async create(title: string, ...rounds: object[]): Promise<string> {
    return (await this.call('create_quiz', { quiz: { title, rounds }, draft: true })).quiz_id;
  }

  async open(quizId: string): Promise<void> {
    await this.page.goto(`/host/quizzes/${quizId}`);
    await expect(this.field('Quiz title')).toBeFocused();
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  row(text: string) {
    return this.page
      .getByRole('listbox')
      .getByRole('option')
      .filter({ has: this.page.getByText(text, { exact: true }) });
  }

  /** Types text, and presses the keys that are in braces: `Lima{Control+Enter}`, or `{Tab 3}` for three of them. */
  async type(script: string): Promise<void> {
    for (const [, key, times, text] of script.matchAll(/\{(\S+?)(?: (\d+))?\}|([^{]+)/g)) {
      if (text) await this.page.keyboard.type(text);
      for (let left = Number(times ?? 1); key && left > 0; left--) await this.page.keyboard.press(key);
    }
  }

  /** The quiz as the server has it, once the page says that it is saved. */
  async saved() {
    await expect(this.page.getByText('Saved', { exact: true })).toBeVisible();
    return (await this.call('load_quiz', { quiz_id: this.page.url().split('/').pop() })).quiz;
  }

  /** The saved prompts, as `a b | c`. */
  async order(): Promise<string> {
    const rounds: { questions: { prompt: string }[] }[] = (await this.saved()).rounds;
    return rounds.map(({ questions }) => questions.map(({ prompt }) => prompt).join(' ')).join(' | ');
  }
}

/** Each test is a new host, and fails if the page panics. */
export const test = base.extend<{ builder: Builder }>({
  extraHTTPHeaders: async ({ server }, use) =>
    use({ Authorization: `Bearer ${await server.run('token', randomUUID())}` }),
  builder: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new Builder(page));
    expect(errors).toEqual([]);
  },
});
