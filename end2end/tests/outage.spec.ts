import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../support/pub';
import { quiz, stout, timed } from '../support/quizzes';

const WINDOW_SECONDS = 20;
/** More than a quarter of the window. */
const OUTAGE_MS = 6_000;

test('an outage that eats a question is named on the console, which reruns it', async ({ night, pub, server }) => {
  const question = stout(1, WINDOW_SECONDS);
  await night.open(quiz(timed('Beer', question, stout(2))));
  const [phone, desk] = [await pub.team(0, 'Ants'), await pub.desk()];
  const notice = desk.page.locator('.notice').filter({ hasText: 'The server was away' });
  await desk.next('Ask question 1');

  await server.kill();
  await sleep(OUTAGE_MS);
  await server.start();
  await expect(notice).toContainText('Round 1, question 1 may have been cut short');
  await expect(notice).toBeInViewport();
  await notice.getByRole('button', { name: 'Rerun' }).click();
  await expect(notice).toBeHidden();

  await expect(phone.page.locator('input[name="attempt"]')).toHaveValue('2');
  await phone.choose(question, 'Porter');
  await expect.poll(() => night.standings()).toEqual(['1 Ants 1']);
  expect(await night.host('state')).toMatchObject({ index: 0, attempt: 2, closed: true });
});
