import { expect, test } from '../support/pub';
import { CHILE, handout, NORWAY, PERU, PILS, PORTER, quiz, stout, stouts, timed } from '../support/quizzes';

test('a misheard question is rerun and then voided, and no stale answer or point remains', async ({ night, pub }) => {
  await night.open(stouts(2));
  await night.join('Bees');
  const [phone, desk, screen] = [await pub.team(1, 'Ants'), await pub.desk(), await pub.screen()];
  await desk.next('Ask question 1');
  await phone.choose(stout(1), 'Porter');
  await screen.shows('1/2');

  await desk.press('Rerun');
  await screen.shows('0/2');
  await expect(phone.status(stout(1))).toBeEmpty();
  await expect(phone.button('Porter')).toHaveAttribute('aria-pressed', 'false');
  await phone.choose(stout(1), 'Pils');
  await night.play(0, 'answer', { index: 0, answer: PORTER });
  await phone.stands(2, 0);
  await screen.lists(['1 Bees 1', '2 Ants 0']);

  await desk.press('Void');
  await phone.shows('This question was struck out');
  await screen.shows('Struck out');
  await desk.next('Ask question 2');
  await phone.choose(stout(2), 'Porter');
  await night.play(0, 'answer', { index: 1, answer: PILS });
  await screen.lists(['1 Ants 1', '2 Bees 0']);
});

test('points given to the wrong team are undone, after its total has moved on', async ({ night, pub }) => {
  await night.open(stouts(1));
  await night.join('Bees');
  const [phone, desk] = [await pub.team(1, 'Ants'), await pub.desk()];
  await desk.give('Ants', 5, 'Best name');
  await desk.next('Ask question 1');
  await phone.choose(stout(1), 'Porter');
  await night.play(0, 'answer', { index: 0, answer: PILS });
  await phone.stands(1, 6);

  await desk.undo('Gave 5 points to Ants');
  await phone.stands(1, 1);
  await desk.give('Bees', 5, 'Best name');
  await phone.stands(2, 1);
});

test('an appeal in round 3 wins half a point on a joker in round 1, and every display follows', async ({
  night,
  pub,
}) => {
  const rounds = [handout('One', PERU), handout('Two', CHILE), handout('Three', NORWAY, stout(1))];
  await night.open(quiz(...rounds), { jokers: true });
  await night.join('Bees');
  const [phone, desk, screen] = [await pub.team(1, 'Ants'), await pub.desk(), await pub.screen()];
  await phone.press('One');
  await phone.shows('Your joker doubles One');
  await desk.next('Introduce round 1', 'Hand out the round');
  await phone.write(PERU, 'City of Kings');
  await night.play(0, 'answer', { index: 0, answer: { text: 'Lima' } });
  await desk.next('Pens down', 'Reveal answer 1', 'Show the standings', 'Introduce round 2', 'Hand out the round');
  await desk.next('Pens down', 'Reveal answer 1', 'Show the standings', 'Introduce round 3', 'Hand out the round');
  await desk.next('Pens down', 'Reveal answer 1');
  await phone.stands(2, 0);

  await desk.tab('Marking');
  await desk.mark(1, 1, 'City of Kings', 'Half');
  await phone.stands(1, 1);
  await screen.lists(['1 Ants 1', '1 Bees 1']);
  await desk.tab('Results');
  await expect
    .poll(() => desk.results())
    .toEqual([
      ['1', 'Bees', '1', '1', '0', '0'],
      ['1', 'Ants', '1', '1', '0', '0'],
    ]);
});

test('with standings only between rounds, nothing that a phone receives has a rank or a total', async ({
  night,
  pub,
}) => {
  await night.open(quiz(timed('One', stout(1), stout(2)), timed('Two', stout(3))), { standings: 'every_round' });
  await night.join('Bees');
  const [phone, desk] = [await pub.phone(), await pub.desk()];
  const received: string[] = [];
  phone.page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  await phone.join(night.table(1), 'Ants');
  await desk.next('Introduce round 1');
  for (const number of [1, 2]) {
    await desk.next(`Ask question ${number}`);
    await phone.choose(stout(number), 'Porter');
    await night.play(0, 'answer', { index: number - 1, answer: PILS });
    await phone.shows('Right!');
    await phone.reload();
    await phone.hides(/Place|Points/);
    received.push(await phone.page.locator('leptos-island').evaluate((island) => island.outerHTML));
  }
  const giveaway = /"standing"|&quot;standing&quot;|Bees/;
  expect(received.join()).not.toMatch(giveaway);

  await desk.next('Show the standings');
  await phone.stands(1, 2);
  await expect.poll(() => received.join()).toMatch(giveaway);
  await desk.next('Introduce round 2');
  await phone.hides(/Place|Points/);
});
