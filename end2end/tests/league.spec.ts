import { randomUUID } from 'node:crypto';
import type { Locator, Page } from '@playwright/test';
import { audit } from '../support/access';
import { scan } from '../support/qr';
import { stout } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';
import { LEAGUE_MS, PAGE_MS, takeTurnsByHand, turn } from '../support/turns';

const quiz = (title: string) => ({ title, rounds: [{ title: 'Openers', questions: [stout(1)] }] });

const award = (night: ScriptedNight, seat: number, points: number) =>
  night.host('correct', { id: randomUUID(), correction: { type: 'adjust', seat, points, reason: 'By hand' } });

async function finish(night: ScriptedNight, ...scores: number[]): Promise<void> {
  for (const [seat, points] of scores.entries()) await award(night, seat, points);
  await night.host('end');
}

/** Each row is a rank, a team, its nights played, its nights won and its points. */
const expectTable = (page: Page, ...rows: string[]) =>
  expect(page.getByRole('table', { name: 'League table' }).locator('tbody tr')).toHaveText(rows, {
    useInnerText: true,
  });

const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'This venue' }).getByRole('link', { name }).click();

/** Takes turns until the league is up. */
async function leagueOn(screen: Page): Promise<Locator> {
  const league = screen.locator('.tv-league');
  await expect(async () => {
    await turn(screen, LEAGUE_MS);
    await expect(league).toBeVisible({ timeout: 2_000 });
  }).toPass();
  return league;
}

test('two nights make a league, which follows a merge, a later correction and deletions', async ({ page, browser }) => {
  await Server.with(['--public-url', 'http://quiz.example'], async (server) => {
    const night = await ScriptedNight.at(server, 'The Anchor', 4);
    const [phone, screen] = [await browser.newPage(), await browser.newPage()];
    await page.setExtraHTTPHeaders(night.headers);
    await page.goto(night.venueUrl);
    await openTab(page, 'League');
    await page.getByLabel('Season name').fill('Winter league');
    await page.getByLabel('First day').fill('2020-01-01');
    await page.getByRole('button', { name: 'Start the season' }).click();
    await expect(page.getByText('The table starts when')).toBeVisible();

    await night.open(quiz('Week one'));
    await night.join('Quizzly Bears', 'Ales & Graces');
    await phone.goto(night.tableUrl(3));
    await phone.getByLabel('Team name').fill('The Regulars');
    await phone.getByRole('button', { name: 'Join' }).click();
    await expect(phone.getByText("You're in!")).toBeVisible();
    await finish(night, 10, 7.5, 6);

    await night.open(quiz('Week two'));
    await night.join('Quizly Bears', 'ales & graces');
    await phone.goto(night.tableUrl(2));
    await expect(phone.getByText('Welcome back')).toBeVisible();
    await expect(phone.getByLabel('Team name')).toHaveValue('The Regulars');
    await phone.getByRole('button', { name: 'Join' }).click();
    await expect(phone.getByText("You're in!")).toBeVisible();

    await takeTurnsByHand(screen);
    await screen.goto(night.screenUrl);
    const league = await leagueOn(screen);
    await expect(league.locator('.tv-name')).toHaveText(['Quizzly Bears', 'Ales & Graces', 'The Regulars']);
    expect(await scan(screen.locator('.tv-qr'))).toContain('http://quiz.example/t/');

    await finish(night, 5, 4, 8);
    await page.reload();
    await expectTable(
      page,
      '1 The Regulars 2 1 14',
      '2 ales & graces 2 0 11.5',
      '3 Quizzly Bears 1 1 10',
      '4 Quizly Bears 1 0 5',
    );
    await page.getByRole('link', { name: 'Quizly Bears' }).click();
    await page.getByLabel('Count it as').fill('Quizzly Bears');
    await page.getByRole('button', { name: 'Merge', exact: true }).click();
    await expect(page.getByRole('button', { name: 'Undo the merge of Quizly Bears' })).toBeVisible();
    await openTab(page, 'League');
    await expectTable(page, '1 Quizzly Bears 2 1 15', '2 The Regulars 2 1 14', '3 ales & graces 2 0 11.5');

    await award(night, 2, 1);
    await page.getByRole('button', { name: 'Turn the public page on' }).click();
    await phone.goto(server.url + (await page.getByRole('link', { name: /quiz\.example/ }).getAttribute('href')));
    await expectTable(phone, '1 Quizzly Bears 2 1 15', '1 The Regulars 2 1 15', '3 ales & graces 2 0 11.5');
    await expect(screen.locator('.tv-podium')).toBeAttached();
    await expect((await leagueOn(screen)).locator('.tv-score')).toHaveText(['15', '15', '11.5']);

    await openTab(page, 'Takings');
    await expect(page.getByRole('img', { name: /^Teams by week/ })).toBeVisible();
    await expect(page.getByRole('row', { name: 'In all 2 6 0 0.00' })).toBeVisible();

    await openTab(page, 'Teams');
    await page.getByRole('link', { name: 'ales & graces' }).click();
    await page.getByRole('button', { name: "Delete this team's history" }).click();
    await page.getByRole('button', { name: 'Delete for good' }).click();
    await expect(page.getByRole('rowheader')).toHaveText(['Quizzly Bears', 'The Regulars']);

    await page.getByRole('link', { name: 'Past nights' }).click();
    await page.getByRole('listitem').filter({ hasText: 'Week two' }).getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('button', { name: 'Delete for good' }).click();
    await expect(page.getByRole('listitem')).toHaveCount(1);
    await expect(screen.locator('.tv-header')).toContainText('Week one');
    await phone.reload();
    await expectTable(phone, '1 Quizzly Bears 1 1 10', '2 The Regulars 1 0 6');
    await Promise.all([phone.close(), screen.close()]);
  });
});

test('the final table does not turn its pages behind the league', async ({ page, server }) => {
  const names = Array.from({ length: 14 }, (_, at) => `Team ${at}`);
  const night = await ScriptedNight.at(server, 'The Anchor', names.length);
  await page.setExtraHTTPHeaders(night.headers);
  await page.goto(`${night.venueUrl}/league`);
  await page.getByLabel('Season name').fill('Winter league');
  await page.getByRole('button', { name: 'Start the season' }).click();
  await expect(page.getByText('The table starts when')).toBeVisible();
  await night.open(quiz('Week one'));
  await night.join(...names);
  await finish(night, 1);

  await takeTurnsByHand(page);
  await page.goto(night.screenUrl);
  const [league, top] = [await leagueOn(page), page.locator('.tv-final .tv-name').first()];
  await turn(page, PAGE_MS);
  await turn(page, LEAGUE_MS);
  await expect(league).toBeHidden();
  await expect(top).toHaveText('Team 0');
  await turn(page, PAGE_MS);
  await expect(top).toHaveText('Team 0');
  await turn(page, PAGE_MS);
  await expect(top).not.toHaveText('Team 0');
});

test('deleting many nights shows how far it has got, and then goes back to the list', async ({ page, server }) => {
  const night = await ScriptedNight.at(server, 'The Long Arm', 2);
  for (let week = 0; week < 11; week++) {
    await night.open(quiz(`Week ${week}`));
    await night.join('Ants', 'Bees');
    await night.host('end');
  }
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.setExtraHTTPHeaders(night.headers);
  const remove = async (button: string) => {
    await page.getByRole('button', { name: button }).click();
    await page.getByRole('button', { name: 'Delete for good' }).click();
  };

  // Cut short, the reply is the page as it stands part of the way through.
  await page.route(/\/team\/delete/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/(5 of 11 nights).*/s, '$1') });
  });
  await page.goto(`${night.venueUrl}/team?name=Ants`);
  await remove("Delete this team's history");
  await expect(page.getByRole('progressbar')).toHaveAccessibleName('5 of 11 nights');
  await audit(page, 'a long deletion');

  await page.goto(night.venueUrl);
  await remove('Delete this venue');
  await expect(page).toHaveURL(`${server.url}/host/venues`);
  await expect(page.getByText('The Long Arm')).toHaveCount(0);
});
