import { Desk } from '../support/desk';
import { expect, test } from '../support/pub';
import { quiz, stout, timed, written } from '../support/quizzes';

test('a host rehearses alone, with the screen and a phone in view', async ({ night, pub }) => {
  await night.write(quiz(timed('Openers', stout(1), written('Capital of Australia?', 'Canberra'))));
  const page = await pub.laptop();
  const desk = new Desk(page);
  await page.goto(new URL('/host', night.venueUrl).href);
  await desk.press('Rehearse');
  const screen = page.getByTitle('The big screen', { exact: true }).contentFrame();
  const phone = page.getByTitle("A player's phone").contentFrame();
  await expect(page.getByText('This is a rehearsal.')).toBeVisible();
  await expect(screen.locator('.tv-rehearsal')).toHaveText('Rehearsal');
  await expect(phone.getByText('Rehearsal: nothing here counts')).toBeVisible();
  await expect(screen.getByText('8 teams are in')).toBeInViewport();

  await expect(phone.locator('body[data-live]')).toBeAttached();
  await phone.getByRole('button', { name: 'Join' }).click();
  await expect(screen.getByText('My team')).toBeVisible();
  const realTeam = await pub.phone();
  await realTeam.scan(night.table(0));
  await expect(realTeam.nameBox).toHaveCount(0);
  await realTeam.hides('Rehearsal');

  await desk.goPrivate();
  await desk.next('Ask question 1');
  await expect(desk.count).toHaveText('8 of 9 answered');
  await phone.getByRole('button', { name: 'Porter', exact: true }).click();
  await expect(screen.locator('.tv-right')).toHaveText('BPorter5');

  await desk.next('Ask question 2');
  await phone.getByLabel('Your answer').fill('Canberra');
  await phone.getByRole('button', { name: 'Lock in' }).click();
  await expect(screen.getByText('5/9 got it')).toBeVisible();
  await expect(page.getByText(/near miss(es)? to mark/)).toBeVisible();

  await page.setViewportSize({ width: 1024, height: 768 });
  await expect(phone.getByText('Rehearsal: nothing here counts')).toBeInViewport();
  await page.setViewportSize({ width: 390, height: 750 });
  await page.getByRole('link', { name: 'See the screen and a phone' }).click();
  await expect(screen.getByText('5/9 got it')).toBeInViewport();

  await desk.press('Discard the rehearsal');
  await expect(page.getByRole('button', { name: 'Open the lobby' })).toBeVisible();
  await expect(page.getByText('Back to the rehearsal')).toHaveCount(0);
});
