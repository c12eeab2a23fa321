import type { Page } from '@playwright/test';
import { resolving } from '../support/chromium';
import { createOwner, signIn } from '../support/owner';
import { scan } from '../support/qr';
import { expect, Server, test } from '../support/server';

/** Reserved for documentation. The tests read it from QR codes and never connect to it. */
const PHONE_ADDRESS = '192.0.2.10:3000';
const onTheWifi = () => ['--public-url', `http://${PHONE_ADDRESS}`];

const heading = (page: Page) => page.getByRole('heading', { level: 1 });

test('three clicks lead from the first start to a lobby, which any other device is then offered', ({ page, browser }) =>
  Server.with([], async (server) => {
    await createOwner(page, server);
    await expect(page.getByRole('button', { name: 'Open the lobby' })).toBeInViewport({ ratio: 1 });
    await page.getByRole('button', { name: 'Open the lobby' }).click();
    await expect(page).toHaveURL(/\/host\/nights\/[\w-]+$/);

    const other = await browser.newPage();
    await other.goto(server.url);
    await signIn(other);
    await expect(other.getByText('Lobby open')).toBeVisible();
    await other.getByRole('link', { name: 'Back to the running quiz' }).click();
    await expect(other).toHaveURL(page.url());
    await other.close();
  }));

test('every start prints the link until it is used, whatever `token` has made', ({ page }) =>
  Server.with([], async (server) => {
    const token = await server.run('token', 'A script');
    const created = await page.request.post(`${server.url}/api/host/create_venue`, {
      headers: { authorization: `Bearer ${token}` },
      data: { name: 'The Bell', tables: 2 },
    });
    expect((await created.json()).tables).toHaveLength(2);

    const restart = async () => {
      await server.kill();
      server.output = '';
      await server.start();
      await server.printed(/Console: /);
    };
    await restart();
    await createOwner(page, server);
    await restart();
    expect(server.output).not.toContain('/setup/');
  }));

test('signing in and out needs neither scripts nor HTTPS', async ({ page, playwright, launchOptions }) => {
  // Localhost counts as secure, so another name stands in for a laptop's address on the Wi-Fi.
  const args = resolving('quiz.test');
  await using browser = await playwright.chromium.launch({ ...launchOptions, args });
  await Server.with([], async (server) => {
    await createOwner(page, server);
    const plain = await browser.newPage({ javaScriptEnabled: false });
    const venues = `http://quiz.test:${server.port}/host/venues`;
    await plain.goto(venues);
    await signIn(plain, 'a wrong guess');
    await expect(plain.getByRole('alert')).toHaveText('Wrong name or password.');
    await signIn(plain);
    await expect(heading(plain)).toHaveText('Venues');

    await plain.getByRole('button', { name: 'Sign out' }).click();
    await expect(heading(plain)).toHaveText('Sign in to host');
    await plain.goto(venues);
    await expect(heading(plain)).toHaveText('Sign in to host');

    const password = await server.run('reset-password', 'sam');
    await page.reload();
    await signIn(page, password);
    await expect(heading(page)).toHaveText('Ready for quiz night?');
  });
});

test("a venue takes the browser's time zone, and is edited and deleted", ({ browser }) =>
  Server.with([], async (server) => {
    const page = await browser.newPage({ timezoneId: 'Pacific/Auckland' });
    await createOwner(page, server);
    await page.getByRole('link', { name: 'Venues' }).click();
    await expect(page.locator('[name=time_zone]')).toHaveValue('Pacific/Auckland');
    await page.getByLabel('Venue', { exact: true }).fill('Dog & <Duck>');
    await page.getByRole('button', { name: 'Add venue' }).click();
    await expect(heading(page)).toHaveText('Dog & <Duck>');
    await expect(page.getByLabel('Time zone')).toHaveValue('Pacific/Auckland');

    await page.getByLabel('Name of Table 1', { exact: true }).fill('The snug');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Remove The snug' }).click();
    await expect(page.getByRole('heading', { name: '11 tables' })).toBeVisible();
    await page.getByRole('button', { name: 'Bring back The snug' }).click();
    await expect(page.getByRole('heading', { name: '12 tables' })).toBeVisible();
    await page.getByLabel('Tables to add').fill('3');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: '15 tables' })).toBeVisible();
    await page.getByRole('button', { name: 'Add tables' }).click();
    await expect(page.getByRole('heading', { name: '16 tables' })).toBeVisible();

    await page.getByRole('button', { name: 'Delete this venue' }).click();
    await page.getByRole('button', { name: 'Delete for good' }).click();
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(['My pub', 'Add a venue']);
    await page.close();
  }));

test('with the console on localhost, QR codes and the text beside them hold the address for phones', ({
  page,
  request,
}) =>
  Server.with(onTheWifi(), async (server) => {
    await createOwner(page, server);
    const tested = new URL(await scan(page.getByRole('img', { name: 'QR code that tests a phone' })));
    expect(tested.host).toBe(PHONE_ADDRESS);
    await page.getByText('Nothing opens on the phone?').click();
    await expect(page.getByText('client isolation')).toBeVisible();
    await expect(await request.get(server.url + tested.pathname)).toBeOK();
    await expect(page.getByText(`Phones can get in at ${PHONE_ADDRESS}`)).toBeVisible();

    await page.getByRole('link', { name: 'Table cards' }).click();
    await page.emulateMedia({ media: 'print' });
    await expect(page.locator('.card-face')).toHaveCount(24);
    for (const face of (await page.locator('.card-face').all()).slice(0, 4)) {
      await expect(face).toContainText(`${PHONE_ADDRESS}/t`);
      const code = (await face.locator('.card-code').innerText()).replace('-', '');
      expect(await scan(face)).toBe(`http://${PHONE_ADDRESS}/t/${code}`);
    }
    for (const format of ['A4', 'Letter']) {
      const sheets = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g);
      expect(sheets, format).toHaveLength(6);
    }
  }));

test('the console warns when the printed cards hold an old address', ({ page }) => {
  const flags = onTheWifi();
  return Server.with(flags, async (server) => {
    const printCards = async () => {
      await expect(page.getByRole('button', { name: 'Print' })).toBeEnabled();
      await Promise.all([page.waitForResponse('**/cards_printed'), page.pdf()]);
      await page.getByRole('link', { name: 'Home' }).click();
      await expect(heading(page)).toHaveText('Ready for quiz night?');
    };
    const warning = page.locator('.notice', { hasText: 'old address' });
    await createOwner(page, server);
    await page.getByRole('link', { name: 'Table cards' }).click();
    await printCards();
    await expect(warning).toBeHidden();

    await server.kill();
    flags[1] = 'http://192.0.2.77:3000';
    await server.start();
    await page.reload();
    await expect(warning).toContainText(`They say ${PHONE_ADDRESS}, but phones now need 192.0.2.77:3000.`);
    await warning.getByRole('link', { name: 'Print new cards' }).click();
    await printCards();
    await expect(warning).toBeHidden();
  });
});
