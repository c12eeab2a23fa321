import { expect, type Locator } from '@playwright/test';

/** Scrolls down a long list until it has drawn all of its rows. */
export async function scrollThrough(rows: Locator, total: number): Promise<void> {
  const drawnAfterScrolling = async () => {
    await rows.last().evaluate((row) => row.scrollIntoView());
    return rows.count();
  };
  await expect.poll(drawnAfterScrolling, { intervals: [50], timeout: 60_000 }).toBe(total);
}
