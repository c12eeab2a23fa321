import { recordKey } from '../support/phone';
import { expect, test } from '../support/pub';
import { PILS, stout, stouts } from '../support/quizzes';

test('a reload in any phase, and a double tap, leave one team with one answer', async ({ night, pub }) => {
  await night.open(stouts(1));
  await night.join('Bees');
  const phone = await pub.team(1, 'Ants');
  const reloadsTo = async (words: string) => {
    await phone.reload();
    await phone.playsAs('Ants');
    await phone.shows(words);
  };
  await reloadsTo("You're in!");
  await night.next();
  await reloadsTo(stout(1).prompt);

  await phone.button('Porter').dblclick();
  await expect(phone.status(stout(1))).toHaveText('Locked in');
  await reloadsTo('Locked in');
  await expect(phone.button('Porter')).toHaveAttribute('aria-pressed', 'true');
  await expect(phone.button('Pils')).toBeDisabled();
  expect((await night.host('state')).answered).toBe(1);

  await night.play(0, 'answer', { index: 0, answer: PILS });
  await phone.shows('Right!');
  await reloadsTo('Right!');
  await night.host('end');
  await reloadsTo('You won!');
  expect(await night.standings()).toEqual(['1 Ants 1', '2 Bees 0']);
});

test('a team gets its points back by rescanning, or by typing its name on another phone', async ({ night, pub }) => {
  await night.open(stouts(1));
  const phone = await pub.team(0, 'The Ants’ Nest');
  await night.next();
  await phone.choose(stout(1), 'Porter');
  await phone.stands(1, 1);

  await phone.closeTab();
  await phone.scan(night.table(0));
  await phone.stands(1, 1);

  const borrowed = await pub.phone();
  await borrowed.scan(night.table(0));
  await borrowed.askToJoin("the  ants' nest ");
  await borrowed.playsAs('The Ants’ Nest');
  await borrowed.stands(1, 1);
  expect(await night.standings()).toEqual(['1 The Ants’ Nest 1']);
});

test('a team whose phones are all away for the interval keeps its row', async ({ night, pub, server }) => {
  await night.open(stouts(2));
  const phone = await pub.team(0, 'Ants');
  await night.next();
  await phone.choose(stout(1), 'Porter');
  await phone.stands(1, 1);
  await night.control('break', { minutes: 15 });
  await phone.closeTab();
  // However long the interval, the server cannot forget more than this.
  await server.kill();
  await server.start();
  await night.next();
  await night.next();

  await phone.scan(night.table(0));
  await phone.choose(stout(2), 'Porter');
  await phone.stands(1, 2);
});

const BROKEN_STORAGE = {
  'cannot be reached': () => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    });
  },
  'throws on every use': () => {
    for (const method of ['getItem', 'setItem', 'removeItem'] as const) {
      Storage.prototype[method] = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    }
  },
  'gives rubbish': () => {
    Storage.prototype.getItem = () => '{"sessionId":[';
  },
};

for (const [how, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`where localStorage ${how}, the cookie resumes, and failing that the name`, async ({ night, pub }) => {
    await night.open(stouts(1));
    const phone = await pub.phone();
    await phone.page.addInitScript(breakStorage);
    await phone.join(night.table(0), 'Ants');
    await phone.reload();
    await night.next();
    await phone.choose(stout(1), 'Porter');
    await phone.stands(1, 1);

    await phone.loseCookies();
    await phone.join(night.table(0), 'Ants');
    await phone.stands(1, 1);
  });
}

test('with no cookie the record resumes, and a fault never drops it', async ({ night, pub }) => {
  await night.open(stouts(1));
  const [table, phone] = [night.table(0), await pub.team(0, 'Ants')];
  const record = await phone.record(table);
  expect(Object.keys(record ?? {})).toEqual(['sessionId', 'participantId', 'playerName']);
  const faults = [
    { status: 503, json: { code: 'unavailable', message: 'The database is away.' } },
    { status: 404, body: 'A captive portal has never heard of this page.' },
    { status: 200, body: 'A captive portal wants an email address.' },
  ];
  for (const fault of faults) {
    await phone.loseCookies();
    await phone.page.route('**/api/play/resume', (route) => route.fulfill(fault));
    await phone.reload();
    await phone.shows('Reconnecting');
    expect(await phone.record(table)).toEqual(record);

    await phone.page.unrouteAll();
    await phone.playsAs('Ants');
    await expect(phone.nameBox).toBeHidden();
    await phone.hides('Reconnecting');
  }
});

test("last week's record, or a made-up one, is dropped for the join form", async ({ night, pub }) => {
  await night.open(stouts(1));
  const [table, phone] = [night.table(0), await pub.team(0, 'Ants')];
  const record = await phone.record(table);
  await phone.closeTab();
  await night.host('end');
  await night.open(stouts(1));

  await phone.scan(table);
  await expect.poll(() => phone.record(table)).toBeNull();
  const madeUp = JSON.stringify({ ...record, sessionId: night.claim(0).session_id });
  await phone.page.evaluate(([key, value]) => localStorage.setItem(key, value), [recordKey(table), madeUp]);
  await phone.reload();
  await expect.poll(() => phone.record(table)).toBeNull();

  await phone.askToJoin('Bees');
  await phone.playsAs('Bees');
});

test('a team that the host moves is followed, by phones that are awake and those that are not', async ({
  night,
  pub,
}) => {
  await night.open(stouts(1));
  const [from, to] = [night.table(0), night.table(4)];
  const phones = [await pub.team(0, 'Ants'), await pub.team(0, 'Ants'), await pub.team(0, 'Ants')];
  const [, byCookie, byRecord] = phones;
  await byCookie.closeTab();
  await byRecord.closeTab();
  await byRecord.loseCookies();

  await night.host('move_team', { seat: 0, table_id: to.id });
  await byCookie.scan(from);
  await byRecord.scan(from);
  for (const phone of phones) {
    await expect(phone.page).toHaveURL(`/t/${to.code}`);
    await phone.shows('Table 5');
    expect(await phone.record(to)).toMatchObject({ playerName: 'Ants' });
  }
});

test('a team that scans a free table is offered to move there, and not to a taken one', async ({ night, pub }) => {
  await night.open(stouts(1));
  await night.join('Bees');
  const phone = await pub.team(1, 'Ants');
  await phone.scan(night.table(0));
  await phone.shows('Another team has this table');
  await phone.page.getByRole('link', { name: 'Back to my team' }).click();
  await phone.playsAs('Ants');

  await phone.scan(night.table(2));
  await phone.shows('You are playing as Ants at Table 2');
  await phone.press('Move here');
  await phone.playsAs('Ants');
  await phone.shows('Table 3');
  await pub.team(1, 'Cats');
  expect(await night.standings()).toEqual(['1 Bees 0', '2 Ants 0', '3 Cats 0']);
});

test('a removed team is told so, and its table and name are free', async ({ night, pub }) => {
  await night.open(stouts(1));
  const phone = await pub.team(0, 'Ants');
  await night.host('change_team', { seat: 0, change: { type: 'remove' } });
  await phone.shows('The host took your team out');
  expect(await phone.record(night.table(0))).toBeNull();

  await phone.askToJoin('Ants');
  await phone.playsAs('Ants');
  expect(await night.standings()).toEqual(['1 Ants 0']);
});

test('a phone that wakes after the finish sees the result, and then the next quiz', async ({ night, pub, wifi }) => {
  await night.open(stouts(2));
  const [pocketed, closed] = [await pub.team(0, 'Ants', wifi.url), await pub.team(0, 'Ants')];
  const byRecord = await pub.team(0, 'Ants');
  await byRecord.closeTab();
  await byRecord.loseCookies();
  await night.next();
  await closed.choose(stout(1), 'Porter');
  await pocketed.stands(1, 1);
  await closed.closeTab();
  wifi.drop();
  await night.host('end');

  wifi.recover();
  await closed.scan(night.table(0));
  await byRecord.scan(night.table(0));
  for (const phone of [pocketed, closed, byRecord]) {
    await phone.shows('You won!');
    await phone.stands(1, 1);
    await expect(phone.page.getByRole('button')).toHaveCount(0);
  }

  await night.open(stouts(1));
  await pocketed.page.getByRole('link', { name: 'Join the next quiz' }).click();
  await pocketed.askToJoin('Bees');
  await pocketed.playsAs('Bees');
});
