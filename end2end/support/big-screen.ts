import { expect, type Page } from '@playwright/test';

/** A long table turns its pages by itself, so reading all of it takes a while. */
const ALL_PAGES = { timeout: 60_000 };

/** What the room watches. */
export class BigScreen {
  constructor(readonly page: Page) {}

  async shows(words: string): Promise<void> {
    await expect(this.page.getByText(words, { exact: true }).first()).toBeVisible();
  }

  /** Waits until the pages of its table have shown these rows and no others, each such as `1 Ants 2`. */
  async lists(expected: string[]): Promise<void> {
    const bySeenName = new Map<string, string>();
    const read = async () => {
      const rows = await this.page.locator('.tv-row').evaluateAll((all) => {
        const cells = ['.tv-rank', '.tv-name', '.tv-score'];
        return all.map((row) => cells.map((cell) => row.querySelector(cell)?.textContent ?? ''));
      });
      for (const row of rows) bySeenName.set(row[1], row.join(' '));
      return [...bySeenName.values()].sort();
    };
    await expect.poll(read, ALL_PAGES).toEqual(expected.toSorted());
  }
}
