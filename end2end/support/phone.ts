import { expect, type Locator, type Page } from '@playwright/test';

/** A player's phone. */
export class Phone {
  constructor(
    public page: Page,
    /** The server, as this phone reaches it. */
    readonly origin: string,
  ) {}

  /** Loads a table's page, without waiting for its WASM. */
  async open(table: { code: string }): Promise<void> {
    await this.page.goto(`${this.origin}/t/${table.code}`, { waitUntil: 'commit' });
  }

  async scan(table: { code: string }): Promise<void> {
    await this.open(table);
    await this.live();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.live();
  }

  async live(): Promise<void> {
    await expect(this.page.locator('body[data-live]')).toBeAttached();
  }

  /** Leaves a blank tab in its place. */
  async closeTab(): Promise<void> {
    const closing = this.page;
    this.page = await closing.context().newPage();
    await closing.close();
  }

  /** Stops all of the page's code, as locking does. A page under test counts as visible, so only a debugger can. */
  async freeze(): Promise<() => Promise<unknown>> {
    const devTools = await this.page.context().newCDPSession(this.page);
    const paused = new Promise((resolve) => devTools.once('Debugger.paused', resolve));
    await devTools.send('Debugger.enable');
    await devTools.send('Debugger.pause');
    await paused;
    return () => devTools.send('Debugger.disable');
  }

  get nameBox(): Locator {
    return this.page.getByLabel(/^(Team|Your) name$/);
  }

  async askToJoin(name: string): Promise<void> {
    await this.nameBox.fill(name);
    await this.press('Join');
  }

  async join(table: { code: string }, name: string): Promise<void> {
    await this.scan(table);
    await this.askToJoin(name);
    await this.playsAs(name);
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async press(name: string): Promise<void> {
    await this.button(name).click();
  }

  card(prompt: string): Locator {
    return this.page.locator('form').filter({ has: this.page.getByRole('heading', { name: prompt, exact: true }) });
  }

  box(question: { prompt: string }): Locator {
    return this.card(question.prompt).getByLabel('Your answer');
  }

  status(question: { prompt: string }): Locator {
    return this.card(question.prompt).getByRole('status');
  }

  /** Taps an option of this timed question. */
  async choose(question: { prompt: string }, option: string): Promise<void> {
    await this.card(question.prompt).getByRole('button', { name: option, exact: true }).click();
  }

  /** Types and sends the answer to a timed question. */
  async lockIn(question: { prompt: string }, answer: string): Promise<void> {
    await this.box(question).fill(answer);
    await this.press('Lock in');
  }

  /** Types on a sheet, and waits until the server has it. */
  async write(question: { prompt: string }, answer: string): Promise<void> {
    await this.box(question).fill(answer);
    await expect(this.status(question)).toHaveText('Saved');
  }

  async playsAs(name: string): Promise<void> {
    await expect(this.page.locator('header').getByText(name, { exact: true })).toBeVisible();
  }

  /** Words as they are laid out, where any gap between them will do. */
  async shows(words: string | RegExp): Promise<void> {
    await expect(this.page.getByRole('main')).toContainText(words, { useInnerText: true, ignoreCase: true });
  }

  async hides(words: string | RegExp): Promise<void> {
    await expect(this.page.getByRole('main')).not.toContainText(words, { useInnerText: true, ignoreCase: true });
  }

  async stands(place: number, points: number): Promise<void> {
    await this.shows(new RegExp(`Place\\s+${place}\\s+Points\\s+${points}(\\s|$)`));
  }

  /** What localStorage holds for this table. */
  record(table: { id: string }): Promise<{ sessionId: string; participantId: string; playerName: string } | null> {
    return this.page.evaluate((key) => JSON.parse(localStorage.getItem(key) ?? 'null'), recordKey(table));
  }

  async loseCookies(): Promise<void> {
    await this.page.context().clearCookies();
  }
}

export const recordKey = (table: { id: string }) => `pub-trivia:player:${table.id}`;

/** Waits until a display's clock agrees with a deadline, to within its rounding and a beat. */
export async function countsDownTo(page: Page, deadline: number): Promise<void> {
  const secondsOut = async () => {
    const reading = (await page.getByRole('timer').innerText()).trim();
    const shown = reading.split(':').reduce((seconds, figures) => 60 * seconds + Number(figures), 0);
    return Math.abs(shown - (deadline - Date.now()) / 1000);
  };
  await expect.poll(secondsOut).toBeLessThan(2);
}

/** Runs in the page. */
export function skewClock(by: number) {
  const now = Date.now;
  Date.now = () => now() + by;
}
