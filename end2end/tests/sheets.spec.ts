import { expect, test } from '../support/pub';
import { CHILE, handout, NORWAY, PERU, quiz } from '../support/quizzes';

test.beforeEach(async ({ night }) => {
  await night.open(quiz(handout('Capitals', PERU, CHILE, NORWAY)));
  await night.join('Ants');
  await night.next();
});

test('two phones share a sheet as they type', async ({ pub }) => {
  const [one, other] = [await pub.team(0, 'Ants'), await pub.team(0, 'Ants')];
  await other.box(CHILE).pressSequentially('Santiago ');
  await one.write(PERU, 'Quito');
  await expect(other.box(PERU)).toHaveValue('Quito');
  await expect(one.box(CHILE)).toHaveValue('Santiago');
  await other.page.keyboard.type('de Chile');
  await expect(one.box(CHILE)).toHaveValue('Santiago de Chile');

  await other.write(PERU, 'Lima');
  await expect(one.box(PERU)).toHaveValue('Lima');
  await one.box(CHILE).clear();
  await expect(other.box(CHILE)).toBeEmpty();
});

test("an edit from a dead spot does not overwrite a teammate's newer one", async ({ pub, wifi }) => {
  const [away, here] = [await pub.team(0, 'Ants', wifi.url), await pub.team(0, 'Ants')];
  wifi.drop();
  await away.box(PERU).fill('Quito');
  await away.box(NORWAY).fill('Oslo');
  await here.write(PERU, 'Lima');

  wifi.recover();
  await expect(away.status(PERU)).toHaveText('A teammate changed this answer');
  for (const phone of [away, here]) {
    await expect(phone.box(PERU)).toHaveValue('Lima');
    await expect(phone.box(NORWAY)).toHaveValue('Oslo');
  }
});

test('a sheet survives a reload in a dead spot', async ({ night, pub, wifi }) => {
  const phone = await pub.team(0, 'Ants', wifi.url);
  await phone.write(PERU, 'Quito');
  wifi.drop();
  await phone.box(PERU).fill('Lima');
  await phone.box(CHILE).fill('Santiago');
  await expect(phone.status(CHILE)).toHaveText('Not sent yet. Still trying…');
  await expect(phone.page.reload()).rejects.toThrow();
  await phone.closeTab();

  wifi.recover();
  await phone.scan(night.table(0));
  for (const question of [PERU, CHILE]) {
    await expect(phone.box(question)).toHaveValue(question.accept[0]);
    await expect(phone.status(question)).toHaveText('Saved');
  }
  await night.host('end');
  await phone.stands(1, 2);
});

test('offline at pens-down, what was saved counts and the phone says what was not sent', async ({
  night,
  pub,
  wifi,
}) => {
  const phone = await pub.team(0, 'Ants', wifi.url);
  await phone.write(PERU, 'Lima');
  wifi.drop();
  await phone.box(CHILE).fill('Santiago');
  await phone.shows('Reconnecting');
  await night.control('pens_down');

  wifi.recover();
  await phone.shows('Not sent in time, so not counted: Question 2: Santiago');
  await expect(phone.page.getByText('Not sent in time')).toBeInViewport();
  await phone.reload();
  await phone.shows('Question 2: Santiago');
  await expect(phone.box(PERU)).toHaveValue('Lima');
  await expect(phone.box(CHILE)).toBeEmpty();
  await expect(phone.box(CHILE)).toBeDisabled();
  await night.host('end');
  await phone.stands(1, 1);
});
