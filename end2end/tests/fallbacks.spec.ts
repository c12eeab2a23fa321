import { expect, Pub, test } from '../support/pub';
import { PERU, PORTER, quiz, stout, stouts, timed } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { pair, TABLET, tile } from '../support/tablet';

test('with WebSockets blocked, the screen, the console and a tablet follow a night by polling', async ({
  browser,
  server,
  wifi,
}) => {
  wifi.blocksWebSockets = true;
  const night = await ScriptedNight.at(server, 'The Crown', 2);
  const pub = new Pub(browser, server, night);
  const screen = await pub.screen(night.screenUrl.replace(server.url, wifi.url));
  const [host, tablet] = [await pub.laptop(), await pub.device(wifi.url, TABLET)];
  await host.goto(night.venueUrl);
  await pair(host, tablet, wifi.url);
  await night.open(stouts(2));
  const desk = await pub.desk(wifi.url);

  await night.join('Ants', 'Bees');
  await screen.shows('2 teams are in');
  await desk.next('Ask question 1');
  await screen.shows(stout(1).prompt);
  await night.play(0, 'answer', { index: 0, answer: PORTER });
  await screen.shows('1/2');
  await expect(desk.count).toContainText('1 of 2 answered');
  await expect(tile(tablet, 'Ants')).toContainText('Answered');

  const warnings = [
    screen.page.getByText('Reconnecting'),
    desk.page.getByText('Reconnecting'),
    tablet.getByText('Offline.'),
  ];
  wifi.drop();
  for (const warning of warnings) await expect(warning).toBeVisible();
  await night.host('end');
  wifi.recover();
  await screen.shows('Thanks for playing');
  for (const page of [desk.page, tablet]) await expect(page.getByText('The quiz has finished').first()).toBeVisible();
  for (const warning of warnings) await expect(warning).toBeHidden();
  await pub.close();
});

test('a phone with scripts but no WebAssembly plays through plain pages', async ({ night, pub }) => {
  const phone = await pub.phone();
  await phone.page.addInitScript(() => {
    Reflect.deleteProperty(window, 'WebAssembly');
    // The bundle's loader fails, which a player never sees.
    addEventListener('unhandledrejection', (event) => event.preventDefault());
  });
  const refresh = () => phone.page.getByRole('link', { name: 'Refresh' }).click();
  await phone.open(night.table(0));
  await phone.shows('No quiz yet');
  await night.open(quiz(timed('Mixed', stout(1), PERU)));
  await phone.askToJoin('Ants');
  await phone.shows("You're in!");

  await night.host('launch', { index: 0 });
  await refresh();
  await phone.choose(stout(1), 'Porter');
  await expect.poll(() => night.standings()).toEqual(['1 Ants 1']);
  await night.host('launch', { index: 1 });
  await refresh();
  await phone.lockIn(PERU, 'Lima');
  await expect.poll(() => night.standings()).toEqual(['1 Ants 2']);
  await refresh();
  await phone.stands(1, 2);
  await expect(phone.page.locator('body[data-live]')).toHaveCount(0);
});
