import { resolving } from '../support/chromium';
import { countsDownTo, skewClock } from '../support/phone';
import { expect, Pub, test } from '../support/pub';
import { PERU, PILS, quiz, stout, stouts, timed } from '../support/quizzes';

const HOUR = 3_600_000;

test('a frozen page, or one left and come Back to, catches up with the right time, whatever its clock says', async ({
  night,
  pub,
}) => {
  await night.open(quiz(timed('Beer', stout(1), stout(2), stout(3, 200), stout(4, 160))));
  await night.join('Bees');
  const deadline = async () => (await night.view(0)).room.clock.ends_at;
  const phone = await pub.phone();
  await phone.page.addInitScript(skewClock, 3 * HOUR);
  await phone.join(night.table(1), 'Ants');
  await night.next();
  await countsDownTo(phone.page, await deadline());

  const thaw = await phone.freeze();
  for (let press = 0; press < 4; press++) await night.next();
  await thaw();
  await phone.shows(stout(3).prompt);
  await countsDownTo(phone.page, await deadline());

  await phone.page.evaluate(skewClock, -7 * HOUR);
  await countsDownTo(phone.page, await deadline());

  await phone.page.goto('/healthz');
  await night.next();
  await night.next();
  await phone.page.goBack();
  await phone.shows(stout(4).prompt);
  await countsDownTo(phone.page, await deadline());
  await phone.choose(stout(4), 'Porter');
  await expect(phone.status(stout(4))).toHaveText('Locked in');
});

test('a connection that stalls and is never closed is noticed, coming and going', async ({ night, pub, wifi }) => {
  await night.open(stouts(2));
  const phone = await pub.team(0, 'Ants', wifi.url);
  await night.next();
  await phone.shows(stout(1).prompt);

  wifi.stall();
  await night.next();
  await night.next();
  await phone.shows(stout(2).prompt);

  wifi.stall();
  await phone.choose(stout(2), 'Porter');
  await phone.stands(1, 1);
  await phone.hides('Reconnecting');
});

test('with WebSockets blocked, a phone plays by polling', async ({ night, pub, wifi }) => {
  wifi.blocksWebSockets = true;
  await night.open(stouts(2));
  const phone = await pub.team(0, 'Ants', wifi.url);
  for (const number of [1, 2]) {
    await night.next();
    await phone.choose(stout(number), 'Porter');
    await phone.stands(1, number);
    await phone.hides('Reconnecting');
  }

  wifi.drop();
  await phone.shows('Reconnecting');
  await night.host('end');
  wifi.recover();
  await phone.shows('You won!');
});

test('a phone plays on plain HTTP, under another host name than the console', async ({
  night,
  server,
  playwright,
  launchOptions,
}) => {
  const args = resolving('quiz.test');
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const pub = new Pub(browser, server, night);
  await night.open(stouts(1));
  const [desk, phone] = [await pub.desk(), await pub.team(0, 'Ants', `http://quiz.test:${server.port}`)];
  expect(await phone.page.evaluate(() => window.isSecureContext)).toBe(false);

  await phone.reload();
  await desk.next('Ask question 1');
  await phone.choose(stout(1), 'Porter');
  await phone.stands(1, 1);
  await pub.close();
  await browser.close();
});

test('an answer in flight at the close is counted, or visibly refused', async ({ night, pub, wifi }) => {
  await night.open(stouts(2));
  await night.join('Bees');
  const phone = await pub.team(1, 'Ants', wifi.url);

  await night.next();
  await phone.shows(stout(1).prompt);
  wifi.hold('down');
  await phone.choose(stout(1), 'Porter');
  await expect.poll(async () => (await night.host('state')).answered).toBe(1);
  await night.host('close');
  await expect(phone.status(stout(1))).toHaveText('Not sent yet. Still trying…');
  wifi.recover();
  await phone.stands(1, 1);

  await night.next();
  await phone.shows(stout(2).prompt);
  await phone.hides('Not sent');
  wifi.hold('up');
  await phone.choose(stout(2), 'Porter');
  await night.host('close');
  wifi.recover();
  await phone.shows('Not sent in time, so not counted: Question 2: Porter');
  await phone.stands(1, 1);
  await phone.press('OK');
  await phone.hides('Not sent');
});

test("the first of a team's answers stands on all of its phones", async ({ night, pub, wifi }) => {
  await night.open(stouts(1));
  await night.join('Ants', 'Bees');
  const slow = await pub.team(0, 'Ants', wifi.url);
  await night.next();
  await slow.shows(stout(1).prompt);

  wifi.drop();
  await slow.choose(stout(1), 'Porter');
  await night.play(0, 'answer', { index: 0, answer: PILS });
  wifi.recover();
  await expect(slow.status(stout(1))).toHaveText('Locked in by a teammate');
  await expect(slow.button('Pils')).toHaveAttribute('aria-pressed', 'true');
  await expect(slow.button('Porter')).toHaveAttribute('aria-pressed', 'false');
});

test('half a typed answer outlasts news from the host, and a reload', async ({ night, pub }) => {
  await night.open(quiz(timed('Capitals', PERU)));
  const phone = await pub.team(0, 'Ants');
  await night.next();
  await phone.box(PERU).pressSequentially('Li');
  await night.host('set', { setting: { message: 'Last orders' } });
  await phone.shows('Last orders');
  await phone.page.keyboard.type('m');
  await expect(phone.box(PERU)).toHaveValue('Lim');

  await phone.reload();
  await expect(phone.box(PERU)).toHaveValue('Lim');
  await phone.lockIn(PERU, 'Lima');
  await phone.stands(1, 1);
});

test('a joker that arrives too late is refused, and the refusal does not linger', async ({ night, pub, wifi }) => {
  await night.open(quiz(timed('One', stout(1)), timed('Two', stout(2))), { jokers: true });
  const phone = await pub.team(0, 'Ants', wifi.url);
  wifi.drop();
  await phone.press('One');
  await night.host('launch', { index: 0 });
  const refused = phone.page.waitForResponse('**/api/play/joker');
  wifi.recover();
  expect((await refused).ok()).toBe(false);

  await phone.choose(stout(1), 'Porter');
  await phone.stands(1, 1);
  await phone.hides('not accepted');
});
