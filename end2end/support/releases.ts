import { expect, type Page } from '@playwright/test';

/** A release is gone after six seconds, and a page asks every five. */
const NOTICED = { timeout: 45_000 };

export async function releaseOf(page: Page): Promise<string> {
  return (await page.locator('html').getAttribute('data-release')) ?? '';
}

/** Waits until the page has loaded another release by itself. */
export async function leaves(page: Page, release: string): Promise<void> {
  await expect(page.locator(`html[data-release]:not([data-release="${release}"])`)).toBeAttached(NOTICED);
  await page.waitForLoadState();
}

/** From now on. */
export function countLoads(page: Page): () => number {
  let loads = 0;
  page.on('request', (request) => {
    if (request.isNavigationRequest()) loads++;
  });
  return () => loads;
}

/** Waits until the page has asked about its release, and been told this. */
export async function isTold(page: Page, standing: string): Promise<void> {
  await page.waitForResponse(
    async (reply) => reply.url().endsWith('/release') && (await reply.text()) === standing,
    NOTICED,
  );
}

/** Waits while a page that has just loaded comes round to asking, which is time enough for any other to have done so. */
export async function othersHaveHadTheirTurn(page: Page): Promise<void> {
  await page.evaluate(() => setInterval(() => dispatchEvent(new Event('visibilitychange')), 2_000));
  await isTold(page, 'current');
}
