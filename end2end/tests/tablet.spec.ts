import type { Browser, Page } from '@playwright/test';
import { resolving } from '../support/chromium';
import { Desk } from '../support/desk';
import { scan } from '../support/qr';
import { stouts } from '../support/quizzes';
import { countLoads, leaves, othersHaveHadTheirTurn, releaseOf } from '../support/releases';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';
import { kept, PUBLIC_URL, pair, TABLET, tile, venuePage, workerIsReady } from '../support/tablet';

function withVenue(browser: Browser, work: (server: Server, host: Page, tablet: Page) => Promise<void>) {
  return Server.with(['--public-url', PUBLIC_URL], async (server) => {
    const tablet = await browser.newPage(TABLET);
    const crashes: Error[] = [];
    tablet.on('pageerror', (error) => crashes.push(error));
    await work(server, await venuePage(browser, server), tablet);
    expect(crashes).toEqual([]);
  });
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('a tablet pairs by QR code, and revoking or unpairing it wipes what it kept', ({ browser }) =>
  withVenue(browser, async (server, host, tablet) => {
    await press(host, 'Pair a tablet');
    await tablet.goto((await scan(host.getByLabel('Pairing QR code'))).replace(PUBLIC_URL, server.url));
    await tablet.getByLabel('Name this tablet').fill('Back bar');
    await press(tablet, 'Pair');
    await expect(tile(tablet, 'Free')).toHaveCount(6);
    await expect(tablet).toHaveURL(`${server.url}/staff`);
    await workerIsReady(tablet);
    await expect.poll(() => kept(tablet)).toContain('The Crown');

    await press(host, 'Revoke Back bar');
    await press(host, 'Yes, revoke it');
    await expect(tablet.getByRole('heading', { name: 'Pair this tablet' })).toBeVisible();
    expect(await kept(tablet)).not.toContain('The Crown');
    await tablet.getByLabel('Pairing code').fill('2222-2222');
    await press(tablet, 'Pair');
    await expect(tablet.getByRole('alert')).toContainText('That code is wrong');

    await pair(host, tablet, server.url);
    await press(tablet, 'Install or unpair');
    await tablet.getByText('Unpair…').click();
    await expect.poll(() => kept(tablet)).toContain('The Crown');
    await press(tablet, 'Unpair this tablet');
    await expect(tablet.getByRole('heading', { name: 'Pair this tablet' })).toBeVisible();
    expect(await kept(tablet)).not.toContain('The Crown');
    expect(await tablet.context().cookies()).toEqual([]);
  }));

test('Chromium finds /staff installable, and its worker leaves the players alone', ({ playwright, launchOptions }) =>
  Server.with([], async (server) => {
    // Nothing can be installed from the private windows that tests usually get.
    const args = resolving('pub.example');
    const profile = await playwright.chromium.launchPersistentContext('', { ...launchOptions, args });
    const page = await profile.newPage();
    const devtools = await profile.newCDPSession(page);
    const errors = async () => (await devtools.send('Page.getInstallabilityErrors')).installabilityErrors;
    await page.goto(`${server.url}/staff`);
    await workerIsReady(page);
    expect(await errors()).toEqual([]);
    await expect(page.getByRole('region', { name: 'Install' })).not.toContainText('HTTPS');

    await page.goto(`${server.url}/t`);
    expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();

    await page.goto(`${PUBLIC_URL}:${server.port}/staff`);
    await expect(page.getByRole('region', { name: 'Install' })).toContainText('Installing needs HTTPS');
    expect(await errors()).not.toEqual([]);
    await profile.close();
  }));

test('it opens with no server, shows the last room as stale, and recovers by itself', ({ browser }) =>
  withVenue(browser, async (server, host, tablet) => {
    await pair(host, tablet, server.url);
    await workerIsReady(tablet);
    await server.kill();
    await expect(tablet.getByText('Offline.')).toBeVisible();

    await (await tablet.context().newCDPSession(tablet)).send('Network.clearBrowserCache');
    await tablet.goto('about:blank');
    await tablet.goto(`${server.url}/staff`);
    await expect(tile(tablet, 'Free')).toHaveCount(6);
    await expect(tablet.getByText('Offline.')).toBeVisible();
    await expect(tablet.getByRole('button', { name: 'Add a table' })).toBeDisabled();

    await server.start();
    await expect(tablet.getByText('Offline.')).toBeHidden();
    await press(tablet, 'Add a table');
    await press(tablet, 'Add it and show its code');
    await press(tablet, 'Close');
    await expect(tile(tablet, 'Table 7')).toBeVisible();
  }));

test('a new release arrives by itself, once the task in hand is done', ({ browser }) =>
  withVenue(browser, async (server, host, tablet) => {
    const caches = () => tablet.evaluate(() => window.caches.keys());
    await pair(host, tablet, server.url);
    await workerIsReady(tablet);
    const [earlier, loads] = [await releaseOf(tablet), countLoads(tablet)];
    expect(await caches()).toEqual([`pub-trivia-staff-${earlier}`]);
    await press(tablet, 'Add a table');
    // A second tablet, which nobody is using, shows that the time has come.
    const spare = await browser.newPage(TABLET);
    await pair(host, spare, server.url);
    await server.upgrade();
    await leaves(spare, earlier);
    await othersHaveHadTheirTurn(spare);
    await expect(tablet.getByRole('dialog', { name: 'Add a table' })).toBeVisible();
    expect(loads()).toBe(0);

    await press(tablet, 'Close');
    await leaves(tablet, earlier);
    await expect(tile(tablet, 'Free')).toHaveCount(6);
    await expect.poll(caches).toEqual([`pub-trivia-staff-${await releaseOf(tablet)}`]);
  }));

test('staff run the room, and then mark and step, beside the console', ({ browser }) =>
  withVenue(browser, async (server, host, tablet) => {
    await pair(host, tablet, server.url);
    await host.getByText('Schedule a quiz').click();
    await press(host, 'Add to the schedule');
    await press(tablet, "Open tonight's quiz");

    const phone = await browser.newPage({ viewport: { width: 390, height: 844 } });
    const scanIn = async () => {
      await phone.goto((await scan(tablet.getByLabel('QR code', { exact: true }))).replace(PUBLIC_URL, server.url));
      await press(phone, 'Join');
      await press(tablet, 'Close');
    };
    await press(tablet, 'Seat a walk-in');
    await tablet.getByLabel('Team name').fill('Ants & Co');
    await press(tablet, 'Seat them and show their code');
    await scanIn();
    const ants = tile(tablet, 'Ants');
    await expect(ants).toContainText('Joined 1 phone');

    await ants.click();
    await press(tablet, 'One more');
    await press(tablet, 'One more');
    await tablet.getByLabel('Entry fee paid').fill('4,5');
    await press(tablet, 'Save');
    await expect(tablet.getByRole('definition')).toHaveText(['1', '2', '4.50']);
    await ants.click();
    await tablet.getByLabel('Move to').selectOption('Table 3');
    await press(tablet, 'Move');
    await expect(ants).toContainText('Table 3');
    await ants.click();
    await tablet.getByLabel('Team name').fill('Ants');
    await press(tablet, 'Rename');
    await expect(ants).not.toContainText('& Co');

    await ants.click();
    await press(tablet, "Replace the table's code");
    await tablet.getByLabel('Sign out every phone').check();
    await press(tablet, 'Replace the code');
    await expect(tablet.getByLabel('Table code')).toBeVisible();
    await press(tablet, 'Close');
    await expect(ants).toContainText('0 phones');
    await ants.click();
    await press(tablet, 'Get a phone back in');
    await scanIn();
    await expect(ants).toContainText('1 phone');
    await expect(ants).toContainText('2 heads · Paid 4.50');

    await tile(tablet, 'Table 1').click();
    await press(tablet, 'Seat a paper team here');
    await tablet.getByLabel('Team name').fill('Bees');
    await press(tablet, 'Add the team');
    await expect(tile(tablet, 'Table 1')).toContainText('On paper');

    await host.goto('/host');
    await host.getByRole('link', { name: 'Back to the running quiz' }).click();
    await press(host, 'Ask question 1');
    await phone.getByRole('textbox').fill('Reykjavic');
    await expect(ants).toContainText('Answered');
    await expect(tablet.locator('#next-step')).toBeHidden();
    await expect(tablet.getByRole('link', { name: 'Marking' })).toBeHidden();

    await host.getByLabel('Staff can move the quiz on').check();
    await press(tablet, 'Pens down');
    await host.getByLabel('Staff can mark').check();
    await tablet.getByRole('link', { name: 'Marking' }).click();
    await press(tablet, 'Right');
    await expect(tablet.getByRole('button', { name: 'Fix the key' })).toBeHidden();
    await expect(host.locator('#next-step')).toHaveText('Reveal answer 1');
    await tablet.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    expect(await kept(tablet)).not.toContain('Reykjavi');
    await host.getByLabel('Staff can mark').uncheck();
    await expect(tablet.getByText('Reykjavik')).toHaveCount(0);
    await press(tablet, 'Reveal answer 1');
    await press(tablet, 'Type in the paper scores');
    await expect(tablet.getByRole('alert')).toContainText('The host does that');
    await press(host, 'End the quiz');
    await press(host, 'Yes, end it');
    await expect(tablet.getByText('The quiz has finished')).toBeVisible();
    await expect(tablet.locator('#next-step')).toBeHidden();
    await expect(tablet.getByRole('definition')).toHaveText(['2', '2', '4.50']);

    await new Desk(host).manage('Ants');
    await press(host, 'Remove');
    await tile(tablet, 'Removed').click();
    await tablet.getByLabel('Entry fee paid').fill('0');
    await press(tablet, 'Save');
    await expect(tablet.getByRole('definition')).toHaveText(['1', '2', '0.00']);
  }));

test('a tablet that is put away keeps the changes of its last moment', async ({ browser, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 2);
  await night.open(stouts(1));
  const [host, tablet] = [await browser.newPage({ extraHTTPHeaders: night.headers }), await browser.newPage(TABLET)];
  // So that the time to store the room never comes.
  await tablet.addInitScript(() => Object.assign(window, { setTimeout: () => 0 }));
  await host.goto(night.venueUrl);
  await pair(host, tablet, server.url);
  await night.join('Ants');
  await expect(tile(tablet, 'Ants')).toBeVisible();
  expect(await kept(tablet)).not.toContain('Ants');
  await tablet.goto(`${server.url}/t`);
  await expect.poll(() => kept(tablet)).toContain('Ants');
});
