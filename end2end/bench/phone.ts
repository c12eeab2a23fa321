import type { Browser, Page } from '@playwright/test';
import { downloadedKB } from '../support/download';
import { stout } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { test } from '../support/server';

const RUNS = 5;
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const QUESTION = stout(1);

/** A phone with an empty cache, on a poor connection, with a CPU four times slower than this one. */
async function slowPhone(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 390, height: 780 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await page.addInitScript(() => {
    const changes = { subtree: true, attributeFilter: ['data-live'] };
    new MutationObserver(() => performance.mark('live')).observe(document, changes);
  });
  return page;
}

/** By the page's own clock. Its forms and its question are in the first HTML, so they are in the first paint. */
async function loaded(page: Page): Promise<{ painted: number; live: number; kB: number }> {
  await page.waitForFunction(() =>
    ['live', 'first-contentful-paint'].every((name) => performance.getEntriesByName(name).length),
  );
  const times = await page.evaluate(() => {
    const at = (name: string) => performance.getEntriesByName(name)[0].startTime;
    return { painted: at('first-contentful-paint'), live: at('live') };
  });
  return { ...times, kB: await downloadedKB(page) };
}

test('the pages on a slow phone', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'Benchmark', RUNS + 1);
  await night.open({ title: 'Benchmark', rounds: [{ questions: [QUESTION] }] });
  await night.host('launch', { index: 0 });
  const runs: Record<string, number>[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await slowPhone(browser);
    await page.goto(`${server.url}/t/${night.table(run).code}`);
    const cold = await loaded(page);
    await page.getByLabel('Team name').fill(`Team ${run}`);
    await page.getByRole('button', { name: 'Join' }).click();
    await page.getByText(QUESTION.prompt).waitFor();
    await page.reload();
    const warm = await loaded(page);
    runs.push({
      'scan to a usable name field, ms': cold.painted,
      'scan to a live page, ms': cold.live,
      'all that the join page loads, kB': cold.kB,
      'reload to the question, ms': warm.painted,
    });
    await page.context().close();
  }
  for (const figure of Object.keys(runs[0])) {
    const median = runs.map((run) => run[figure]).toSorted((a, b) => a - b)[RUNS >> 1];
    console.log(`  ${figure.padEnd(36)}${median.toFixed(0).padStart(6)}`);
  }
});
