import type { Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { createOwner } from '../support/owner';
import { expect, Server, test } from '../support/server';

function picture(width: number, height: number) {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([30, 140, 110, 255]));
  return { name: 'picture.png', mimeType: 'image/png', buffer: PNG.sync.write(png) };
}

async function openVenue(page: Page, server: Server): Promise<void> {
  await createOwner(page, server);
  await page.getByRole('link', { name: 'Venues', exact: true }).click();
  await page.getByRole('link', { name: 'My pub' }).click();
}

/** The words and pictures that reach outside the screen, or outside the box that should hold them. */
const clipped = (screen: Page) =>
  screen.locator('.tv-fit > div, .tv img').evaluateAll((parts) =>
    parts
      .filter((part) => {
        const own = part.getBoundingClientRect();
        const box = (part.parentElement ?? part).getBoundingClientRect();
        return own.top < box.top - 1 || own.bottom > Math.min(box.bottom, innerHeight) + 1 || own.right > box.right + 1;
      })
      .map((part) => part.outerHTML),
  );

test("a venue's branding reaches its open screen and its join page, and nothing clips", async ({ page, context }) => {
  await Server.with(['--public-url', 'http://quiz.example'], async (server) => {
    await openVenue(page, server);
    const screen = await context.newPage();
    await screen.goto(
      server.url + (await page.getByRole('link', { name: 'Open the big screen' }).getAttribute('href')),
    );
    const code = await page.locator('.table-row .code').first().innerText();
    await page.getByLabel('Wi-Fi name').fill('W'.repeat(32));
    await page.getByLabel('Wi-Fi password').fill('p'.repeat(63));
    await page.getByRole('button', { name: 'Save details' }).click();

    await page.getByRole('link', { name: 'Branding' }).click();
    await page.getByLabel('Colour').fill('#003322');
    await page.getByLabel('House rules').fill('No phones under the table\nThe host is always right');
    await page.getByLabel('Logo').setInputFiles(picture(300, 900));
    await page.getByRole('button', { name: 'Save look' }).click();
    await expect(page.getByText('Screens show it lighter')).toBeVisible();
    const slide = page.getByRole('form', { name: 'New slide' });
    await slide.getByLabel('Heading').fill('Pie & a pint');
    await slide.getByLabel('Words').fill('Every Tuesday until nine, at the bar. '.repeat(10));
    await slide.getByLabel('Picture').setInputFiles(picture(600, 400));
    await slide.getByRole('button', { name: 'Add slide' }).click();
    await expect(page.getByRole('form', { name: 'Slide 1' })).toBeVisible();

    const showsEverything = async () => {
      await expect(screen.locator('.tv-billboard')).toContainText('Pie & a pint', { timeout: 40_000 });
      await expect(screen.locator('.tv-wifi')).toContainText('p'.repeat(63));
      await expect(screen.locator('.tv-logo img')).toHaveJSProperty('naturalHeight', 400);
      await expect.poll(() => clipped(screen)).toEqual([]);
    };
    await showsEverything();
    await expect(screen.locator('.tv-billboard')).toContainText('The host is always right');
    await page.goto(`${server.url}/host`);
    await page.getByRole('button', { name: 'Open the lobby' }).click();
    await expect(screen.locator('.tv-code')).toBeVisible();
    await showsEverything();
    const accent = await screen.locator('.tv-code').evaluate((text) => getComputedStyle(text).color);
    expect(accent).toMatch(/^rgb\(0, 1\d\d, /);

    await page.goto(`${server.url}/t/${code}`);
    await expect(page.getByText('No phones under the table')).toBeVisible();
    await expect(page.locator('.hero img')).toHaveJSProperty('naturalHeight', 400);
    await expect(page.getByRole('button', { name: 'Join' })).toHaveCSS('background-color', accent);
  });
});

test('an invited host makes an account, and is later made staff and removed', async ({ page, browser }) => {
  await Server.with([], async (server) => {
    await openVenue(page, server);
    await page.getByRole('link', { name: 'People' }).click();
    await page.getByRole('button', { name: 'Make a link' }).click();
    const link = await page.getByLabel('Invitation link').inputValue();

    const guest = await browser.newPage();
    await guest.goto(link);
    await expect(guest.getByRole('heading')).toHaveText('Join My pub');
    await guest.getByLabel('Your name').fill('Kit');
    await guest.getByLabel('Choose a password').fill('another horse');
    await guest.getByRole('button', { name: 'Create my account' }).click();
    await guest.getByRole('link', { name: 'Home' }).click();
    await guest.getByRole('button', { name: 'Open the lobby' }).click();
    await guest.waitForURL('**/host/nights/*');

    await page.goto(page.url());
    const kit = page.getByRole('listitem').filter({ hasText: 'Kit' });
    await kit.getByLabel('Role of Kit').selectOption('Staff');
    await Promise.all([page.waitForEvent('load'), kit.getByRole('button', { name: 'Change' }).click()]);
    expect((await guest.reload())?.status()).toBe(403);
    await kit.getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('button', { name: 'Yes, remove' }).click();
    await expect(kit).toHaveCount(0);
    await guest.goto(link);
    await expect(guest.getByText('This invitation has been used')).toBeVisible();
    await guest.close();
  });
});
