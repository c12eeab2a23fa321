import { expect, test } from '../support/pub';
import { quiz, stout, timed, written } from '../support/quizzes';

test('capitals, missing or decomposed accents and a trailing space all match', async ({ night, pub }) => {
  const spellings = ['CRÈME BRÛLÉE', 'creme brulee', 'Crème brûlée'.normalize('NFD'), 'Crème brûlée '];
  const questions = spellings.map((_, at) => written(`Name pudding ${at + 1}`, 'Crème brûlée'));
  await night.open(quiz(timed('Puddings', ...questions)));
  const phone = await pub.team(0, 'Ants');
  for (const [at, spelling] of spellings.entries()) {
    await night.next();
    await phone.lockIn(questions[at], spelling);
    await phone.stands(1, at + 1);
  }
});

test('signs and markup display, score and export as typed', async ({ night, pub }) => {
  const texts = ['5 > 3', 'R&B', '<3', '=1+1'];
  const choice = { ...stout(1), prompt: '<b>Which</b> is love &amp; </script>?', options: texts, correct: [2] };
  const typed = texts.map((text, at) => written(`Copy line ${at + 1}`, text));
  await night.open(quiz(timed('Signs', choice, ...typed)));
  await night.join(...texts);
  const [phone, desk, screen] = [await pub.team(2, '<3'), await pub.desk(), await pub.screen()];
  await expect(screen.page.getByRole('listitem')).toHaveText(texts);
  const othersAnswer = (index: number, answer: object) =>
    Promise.all([0, 1, 3].map((team) => night.play(team, 'answer', { index, answer })));

  await night.next();
  await phone.reload();
  for (const text of [choice.prompt, ...texts]) await screen.shows(text);
  for (const text of texts) await expect(phone.button(text)).toBeVisible();
  await phone.choose(choice, 'R&B');
  await othersAnswer(0, { choice: [0] });
  await phone.shows('The answer <3 You said ✕ R&B');

  await desk.tab('Marking');
  for (const [at, question] of typed.entries()) {
    await night.next();
    await phone.lockIn(question, texts[at]);
    await othersAnswer(at + 1, { text: 'Pass' });
    await phone.stands(1, at + 1);
    await desk.press(`Question ${at + 2}`);
    await expect(desk.answer(texts[at]).getByRole('button', { pressed: true })).toHaveText('Right');
  }

  await night.host('end');
  await screen.lists(['1 <3 4', '2 5 > 3 0', '2 R&B 0', '2 =1+1 0']);
  await phone.shows('1 <3 4 2 5 > 3 0 2 R&B 0');
  await desk.tab('Results');
  await expect.poll(async () => (await desk.results()).map((row) => row[1])).toEqual(['<3', '5 > 3', 'R&B', '=1+1']);
  // The apostrophe tells a spreadsheet that the cell is text.
  expect((await desk.csv()).map((row) => row[1])).toEqual(['Team', '<3', '5 > 3', 'R&B', "'=1+1"]);
});
