import { expect, type Locator, type Page } from '@playwright/test';

/** The host's console of one night. */
export class Desk {
  constructor(readonly page: Page) {}

  get nextStep(): Locator {
    return this.page.getByRole('region', { name: 'Next step' }).getByRole('button');
  }

  /** Presses the big button once for each step, when it offers that step. */
  async next(...steps: string[]): Promise<void> {
    for (const step of steps) {
      await this.nextStep.getByText(step, { exact: true }).click();
      await expect(this.nextStep.getByText(step, { exact: true })).toBeHidden();
    }
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async tab(name: 'Live' | 'Marking' | 'Teams' | 'Log' | 'Results'): Promise<void> {
    await this.page.getByRole('navigation', { name: 'This night' }).getByRole('link', { name }).click();
  }

  async goPrivate(): Promise<void> {
    await this.page.getByRole('switch', { name: 'The TV is not mirroring this display' }).check();
  }

  /** Such as "2 of 3 answered". */
  get count(): Locator {
    return this.page.getByRole('region', { name: 'On the screen' }).getByRole('status');
  }

  answer(text: string): Locator {
    const rows = this.page.getByRole('list', { name: 'Answers' }).getByRole('listitem');
    return rows.filter({ has: this.page.locator('.written').getByText(text, { exact: true }) });
  }

  /** On the Marking tab. Rounds and questions count from 1. */
  async mark(round: number, question: number, text: string, verdict: 'Right' | 'Half' | 'Wrong'): Promise<void> {
    await this.press(`Round ${round}`);
    await expect(this.page.getByRole('heading', { name: `Round ${round}, question` })).toBeVisible();
    await this.press(`Question ${question}`);
    const button = this.answer(text).getByRole('button', { name: verdict });
    await button.click();
    await expect(button).toHaveAttribute('aria-pressed', 'true');
  }

  /** Presses the button that sends a dialog, and waits for the server to accept it. */
  async confirm(name: string): Promise<void> {
    await this.press(name);
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }

  async manage(team: string): Promise<void> {
    await this.tab('Teams');
    await this.press(`Manage ${team}`);
  }

  async give(team: string, points: number, reason: string): Promise<void> {
    await this.manage(team);
    await this.page.getByLabel('Points', { exact: true }).fill(String(points));
    await this.page.getByLabel('Reason').fill(reason);
    await this.confirm('Change the score');
  }

  async undo(words: string): Promise<void> {
    await this.tab('Log');
    const entry = this.page.getByRole('region', { name: 'Log' }).getByRole('listitem').filter({ hasText: words });
    await entry.getByRole('button', { name: 'Undo' }).click();
    await expect(entry).toContainText('Undone');
  }

  /** On the Results tab, each row's rank, name, total and rounds. */
  results(): Promise<string[][]> {
    const rows = this.page.getByRole('table', { name: 'Results' }).locator('tbody tr');
    return rows.evaluateAll((all) =>
      all.map((row) => [...row.children].map((cell) => (cell.querySelector('button') ?? cell).textContent ?? '')),
    );
  }

  /** On the Results tab. The cells must hold no commas. */
  async csv(): Promise<string[][]> {
    const address = await this.page.getByRole('link', { name: 'Download CSV' }).getAttribute('href');
    const text = await (await this.page.request.get(new URL(address ?? '', this.page.url()).href)).text();
    const lines = text.trim().split(/\r?\n/);
    return lines.map((line) => line.split(','));
  }
}
