import { expect, test } from '../support/pub';
import { handout, PERU, quiz, stout, stouts, timed } from '../support/quizzes';

test('a table that is scanned early waits, and turns into the join form', async ({ night, pub }) => {
  const phone = await pub.phone();
  await phone.scan(night.table(0));
  await phone.shows('No quiz yet');

  await night.open(stouts(1));
  await phone.askToJoin('Ants');
  await phone.shows("You're in!");
  expect(await night.standings()).toEqual(['1 Ants 0']);
});

test('a code can be typed in any case and spacing, and a wrong one says so', async ({ night, pub }) => {
  await night.open(stouts(1));
  const phone = await pub.phone();
  await phone.page.goto('/t');
  for (const wrong of ['nope', '../host?é', '???']) {
    await phone.page.getByLabel('Code').fill(wrong);
    await phone.press('Continue');
    await expect(phone.page.getByRole('alert')).toContainText('That code is not in use');
  }

  const { code } = night.table(6);
  await phone.page.getByLabel('Code').fill(` ${code.slice(0, 4)}-${code.slice(4)} `.toLowerCase());
  await phone.press('Continue');
  await phone.shows('Table 7');
  await phone.askToJoin('Ants');
  await phone.playsAs('Ants');
});

test('the walk-in code seats each team at a new table, whose code lets teammates in', async ({ night, pub }) => {
  await night.open(stouts(1));
  const walkIn = { code: (await night.host('state')).walk_in_code };
  const [ants, bees, teammate] = [await pub.phone(), await pub.phone(), await pub.phone()];
  await ants.join(walkIn, 'Ants');
  await bees.join(walkIn, 'Bees');

  await teammate.join({ code: await ants.page.getByText(/^\w{4}-\w{4}$/).innerText() }, 'Ants');
  await ants.scan(walkIn);
  await ants.playsAs('Ants');
  expect(await night.standings()).toEqual(['1 Ants 0', '2 Bees 0']);
});

test('a phone joins and answers before its WASM arrives, and loses nothing when it does', async ({ night, pub }) => {
  await night.open(quiz(timed('Mixed', stout(1), PERU)));
  await night.join('Bees');
  const [phone, table] = [await pub.phone(), night.table(1)];
  let deliver = () => {};
  const delivered = new Promise<void>((resolve) => {
    deliver = resolve;
  });
  await phone.page.route('**/*.wasm', (route) => delivered.then(() => route.continue()));
  await night.next();

  await phone.open(table);
  await phone.askToJoin('Ants');
  await phone.choose(stout(1), 'Porter');
  await expect(phone.status(stout(1))).toHaveText('Locked in');
  await night.next();
  await night.next();
  await phone.page.getByRole('link', { name: 'Refresh' }).click();
  await phone.box(PERU).fill('Lima');
  expect(await phone.record(table)).toBeNull();

  deliver();
  await phone.live();
  expect(await phone.record(table)).toMatchObject({ playerName: 'Ants' });
  await phone.press('Lock in');
  await expect(phone.status(PERU)).toHaveText('Locked in');
  await night.next();
  await phone.stands(1, 2);
});

test('a phone with scripts off plays a timed round and a sheet', async ({ night, pub }) => {
  const phone = await pub.phone(undefined, { javaScriptEnabled: false });
  const refresh = () => phone.page.getByRole('link', { name: 'Refresh' }).click();
  await phone.open(night.table(0));
  await phone.shows('No quiz yet');
  await night.open(quiz(timed('Beer', stout(1)), handout('Capitals', PERU)));
  await phone.askToJoin('Ants');
  await phone.shows("You're in!");

  await night.host('launch', { index: 0 });
  await refresh();
  await phone.choose(stout(1), 'Porter');
  await phone.shows(/Locked in|Right!/);
  await expect.poll(() => night.standings()).toEqual(['1 Ants 1']);

  await night.host('launch', { index: 1 });
  await refresh();
  await phone.box(PERU).fill('Lima');
  await phone.press('Save');
  await expect(phone.status(PERU)).toHaveText('Saved');
  await night.control('pens_down');
  await phone.box(PERU).fill('Quito');
  await phone.press('Save');
  await expect(phone.page.getByRole('alert')).toContainText('too late');
  await night.host('end');
  await refresh();
  await phone.stands(1, 2);
});

test('each refusal has its own message, and a way forward', async ({ night, pub }) => {
  await night.open(stouts(1), { late_join: false });
  await night.join('Ants');
  const phone = await pub.phone();
  const refusal = phone.page.getByRole('alert');

  await phone.scan(night.table(1));
  for (const unusable of ['\u200b', 'x'.repeat(41)]) {
    await phone.askToJoin(unusable);
    await expect(refusal).toContainText('Use up to 40 characters');
    await expect(phone.nameBox).toHaveAttribute('value', unusable);
  }
  await phone.askToJoin('ANTS');
  await expect(refusal).toContainText('already has that name');
  await expect(phone.nameBox).toHaveValue('ANTS 2');
  await phone.press('Join');
  await phone.playsAs('ANTS 2');

  const neighbour = await pub.phone();
  await neighbour.scan(night.table(0));
  await neighbour.askToJoin('Bees');
  await neighbour.shows("Type the team's name again");
  await neighbour.press('We are a different team: join as Bees');
  await neighbour.playsAs('Bees');
  await neighbour.reload();
  await neighbour.playsAs('Bees');

  await night.next();
  const latecomer = await pub.phone();
  await latecomer.scan(night.table(2));
  await latecomer.askToJoin('Cats');
  await latecomer.shows('the host has closed joining');
  await latecomer.join(night.table(0), 'Ants');
  expect(await night.standings()).toEqual(['1 Ants 0', '2 ANTS 2 0', '3 Bees 0']);
});

test('a join whose reply is lost is retried, and makes one player', async ({ night, pub, wifi }) => {
  await night.open(stouts(1), { team_mode: false });
  const phone = await pub.phone(wifi.url);
  await phone.scan(night.table(0));
  wifi.hold('down');
  await phone.askToJoin('Ant');
  await expect.poll(() => night.standings()).toEqual(['1 Ant 0']);
  wifi.drop();
  await phone.shows('Reconnecting');

  wifi.recover();
  await phone.playsAs('Ant');
  expect(await night.standings()).toEqual(['1 Ant 0']);
});

test('a team that joins at question 4 scores on question 5, and finishing twice gives one result', async ({
  night,
  pub,
}) => {
  await night.open(stouts(5));
  await night.join('Ants');
  for (let press = 0; press < 7; press++) await night.next();
  const late = await pub.team(1, 'Bees');
  await late.shows(stout(4).prompt);
  await night.next();
  await late.shows('No answer');
  await night.next();
  await late.choose(stout(5), 'Porter');
  await expect(late.status(stout(5))).toHaveText('Locked in');

  const desk = await pub.desk();
  await desk.next('Close and reveal', 'Announce 2nd place');
  await desk.nextStep.getByText('Announce the winner').dblclick();
  await late.shows('You won!');
  await late.stands(1, 1);
  await expect
    .poll(() => desk.results())
    .toEqual([
      ['1', 'Bees', '1', '1'],
      ['2', 'Ants', '0', '0'],
    ]);
  await expect(desk.page.getByRole('alert')).toHaveCount(0);
  await desk.page.goto('/host/nights');
  await expect(desk.page.getByRole('link', { name: 'Thursday' })).toHaveCount(1);
});
