import type { Page } from '@playwright/test';

/** All that the page has fetched so far, as it travelled. */
export function downloadedKB(page: Page): Promise<number> {
  return page.evaluate(() => {
    const files = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    return files.reduce((sum, file) => sum + (file as PerformanceResourceTiming).transferSize, 0) / 1000;
  });
}
