import { violations } from '../support/content-policy';
import { expect, test } from '../support/server';

test('markup that got into a page could not run, and would fail any test', async ({ page, browser, server }) => {
  await using opened = await browser.newPage();
  for (const victim of [page, opened]) {
    await victim.goto(`${server.url}/t`);
    await victim.evaluate(() => {
      const markup = `<script>document.title = 'ran'</script><style>body { display: none }</style>
        <button onclick="document.title = 'ran'">Planted</button>`;
      document.body.append(document.createRange().createContextualFragment(markup));
    });
    await victim.getByRole('button', { name: 'Planted' }).click();
    await expect.poll(() => violations.length).toBe(3);
    expect(await victim.title()).not.toBe('ran');
    violations.length = 0;
  }
});
