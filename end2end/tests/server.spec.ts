import { expect, test } from '../support/server';

test('a mistyped address explains itself, in style, before and after kill -9', async ({ page, server }) => {
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));

  expect((await page.goto('/no-such-page'))?.status()).toBe(404);
  await expect(page.getByText('scan the code on your table')).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

  await server.kill();
  await expect(page.request.get('/healthz')).rejects.toThrow();
  await server.start();
  await expect(await page.request.get('/healthz')).toBeOK();
  await page.reload();
  await expect(page.getByText('scan the code on your table')).toBeVisible();

  expect(requested.filter((url) => !url.startsWith(server.url))).toEqual([]);
});
