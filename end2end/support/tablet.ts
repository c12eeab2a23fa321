import type { Browser, Page } from '@playwright/test';
import { expect, type Server } from './server';

/** What QR codes start with. A test swaps it for the server's own address. */
export const PUBLIC_URL = 'http://pub.example';
export const TABLET = { viewport: { width: 1080, height: 810 }, hasTouch: true };

const QUIZ = {
  title: 'Thursday quiz',
  rounds: [
    {
      title: 'Places',
      style: 'sheet',
      questions: [{ prompt: 'What is the capital of Iceland?', kind: 'text', accept: ['Reykjavik'] }],
    },
  ],
};

/** A host's page, open at their venue of six tables. They have one quiz. */
export async function venuePage(browser: Browser, server: Server): Promise<Page> {
  const extraHTTPHeaders = { authorization: `Bearer ${await server.run('token', 'Host')}` };
  const page = await browser.newPage({ baseURL: server.url, extraHTTPHeaders });
  await expect(await page.request.post('/api/host/create_quiz', { data: { quiz: QUIZ } })).toBeOK();
  const created = await page.request.post('/api/host/create_venue', { data: { name: 'The Crown', tables: 6 } });
  await page.goto(`/host/venues/${(await created.json()).venue_id}`);
  return page;
}

export async function pair(host: Page, tablet: Page, url: string): Promise<void> {
  await host.getByRole('button', { name: 'Pair a tablet' }).click();
  await tablet.goto(`${url}/staff`);
  await tablet.getByLabel('Pairing code').fill(await host.getByLabel('Pairing code').innerText());
  await tablet.getByRole('button', { name: 'Pair', exact: true }).click();
  await expect(tablet.getByRole('heading', { name: 'The Crown' })).toBeVisible();
}

export function tile(tablet: Page, text: string) {
  return tablet.getByRole('list', { name: 'Tables' }).getByRole('button').filter({ hasText: text });
}

export async function workerIsReady(tablet: Page): Promise<void> {
  await tablet.evaluate(async () => void (await navigator.serviceWorker.ready));
}

/** Everything in the page's storage and caches that is text. */
export function kept(tablet: Page): Promise<string> {
  return tablet.evaluate(async () => {
    const page = await (await caches.match('/staff'))?.text();
    return JSON.stringify([{ ...localStorage }, { ...sessionStorage }, await caches.keys(), page]);
  });
}
