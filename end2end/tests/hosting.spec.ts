import { Desk } from '../support/desk';
import { countsDownTo } from '../support/phone';
import { expect, test } from '../support/pub';
import { handout, PERU, PORTER, quiz, stout, timed } from '../support/quizzes';

test('the console is closed mid-question and mid-marking, and carries on from its root on another device', async ({
  night,
  pub,
}) => {
  await night.open(quiz(timed('Beer', stout(1)), handout('Capitals', PERU)), { standings: 'hidden' });
  await night.join('Ants', 'Bees');
  let desk = await pub.desk();
  const changeDevice = async () => {
    await desk.page.close();
    desk = new Desk(await pub.laptop());
    await desk.page.goto('/host');
    await desk.page.getByRole('link', { name: 'Back to the running quiz' }).click();
    await desk.goPrivate();
  };
  await desk.next('Introduce round 1', 'Ask question 1');
  await night.play(0, 'answer', { index: 0, answer: PORTER });

  await changeDevice();
  await expect(desk.count).toHaveText('1 of 2 answered');
  await countsDownTo(desk.page, (await night.view(0)).room.clock.ends_at);
  await desk.next('Close and reveal', 'Introduce round 2', 'Hand out the round');
  await night.play(0, 'answer', { index: 1, answer: { text: 'Limma' } });
  await night.play(1, 'answer', { index: 1, answer: { text: 'Lima Peru' } });
  await desk.next('Pens down');
  await desk.tab('Marking');
  await desk.mark(2, 1, 'Limma', 'Half');
  await expect.poll(async () => (await night.host('corrections')).entries).toHaveLength(1);

  await changeDevice();
  await desk.nextStep.getByText('Mark the near misses').click();
  await expect(desk.answer('Limma').getByRole('button', { pressed: true })).toHaveText('Half');
  await desk.mark(2, 1, 'Lima Peru', 'Right');
  await desk.next('Reveal answer 1');
  expect(await night.standings()).toEqual(['1 Ants 1.5', '2 Bees 1']);
});

test('Next, pressed just as the timer fires, makes one step', async ({ night, pub }) => {
  await night.open(quiz(timed('Beer', stout(1, 5), stout(2))));
  const phone = await pub.team(0, 'Ants');
  const desk = new Desk(await pub.laptop());
  // The news that the question has closed is kept back until after the press.
  let keptBack: (() => void)[] | undefined = [];
  await desk.page.routeWebSocket('**/ws/host', (toConsole) => {
    toConsole.connectToServer().onMessage((frame) => {
      if (keptBack && frame.includes('Ask question 2')) keptBack.push(() => toConsole.send(frame));
      else toConsole.send(frame);
    });
  });
  await desk.page.route('**/poll/host', (route) => route.abort());
  await desk.page.goto(night.consoleUrl);
  await desk.next('Ask question 1');
  await phone.shows('No answer');

  const press = desk.page.waitForResponse('**/api/host/control');
  await desk.nextStep.getByText('Close and reveal').click();
  expect(await (await press).json()).toMatchObject({ code: 'invalid_transition' });
  for (const deliver of keptBack) deliver();
  keptBack = undefined;
  await expect(desk.nextStep).toHaveText('Ask question 2');
  await expect(desk.page.getByRole('alert')).toHaveCount(0);
  expect(await night.host('state')).toMatchObject({ index: 0, closed: true });
});

test("a break's countdown stays right through a reload of the screen and a new team", async ({ night, pub }) => {
  await night.open(quiz(timed('Beer', stout(1), stout(2))));
  await night.join('Ants');
  const [desk, screen] = [await pub.desk(), await pub.screen()];
  await desk.next('Ask question 1', 'Close and reveal');
  await desk.press('Break');
  await desk.confirm('Start the break');
  const { ends_at } = (await night.view(0)).room.clock;
  await countsDownTo(screen.page, ends_at);
  await desk.press('Add 5 min');
  await countsDownTo(screen.page, ends_at + 300_000);

  const newcomers = await pub.team(1, 'Bees');
  await screen.page.reload();
  for (const { page } of [screen, newcomers, desk]) await countsDownTo(page, ends_at + 300_000);
  await desk.next('Back to the quiz', 'Ask question 2');
  await newcomers.choose(stout(2), 'Porter');
  await expect(desk.count).toHaveText('1 of 2 answered');
});
