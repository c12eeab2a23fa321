import { png, wav } from '../support/files';
import type { Phone } from '../support/phone';
import { expect, test } from '../support/pub';
import { timed } from '../support/quizzes';
import { allSaved, asAnswer, fillIn } from '../support/sheets';
import { type Item, POLL, type Reply, SLIDE, sheets, TIE_BREAK, WAGER } from '../support/traditional-quiz';

/** Teams are known by their order of arrival. The first three write on real phones, and the last on paper. */
const NAMES = ['Ants', 'Bees', 'Cats', ...Array.from({ length: 21 }, (_, at) => `Team ${at + 4}`), 'Quills'];
const [ANTS, BEES, CATS, PAPER] = [0, 1, 2, 24];
const ONLINE = [...NAMES.keys()].slice(0, PAPER);
const SCRIPTED = ONLINE.slice(CATS + 1);
const PAPER_SCORES = [7, 6.5, 9, 12, 8, 5];
const LAST_SHEET = 5;

/** Ants and Bees know everything, and so finish level. The rest give every reply in turn, or none. */
function replyOf(team: number, { replies }: Item, index: number): Reply | undefined {
  if (team <= BEES) return replies[0];
  return replies[Math.floor((team * 7 + index * 5 + ((team * index) % 11)) / 2) % (replies.length + 1)];
}

/** Every fourth team, Cats among them, forgets to play it. */
const jokerOf = (team: number) => (team <= BEES ? 3 : team % 4 === 2 ? undefined : (team + 1) % 6);
const stakeOf = (team: number) => (team <= BEES ? 10 : team % 11);
const winsWager = (team: number) => team <= BEES || team % 2 === 1;
const bonusOf = (team: number) => (team === CATS ? 2.5 : 0);

/** The final table, by the rules as a quizmaster would apply them on paper. */
function workOut(rounds: { items: Item[] }[]) {
  const rows = NAMES.map((name, team) => {
    const scores = rounds.map(({ items }, round) => {
      const earned = items.map((item, at) => replyOf(team, item, 10 * round + at)?.earns ?? 0);
      const plain = team === PAPER ? PAPER_SCORES[round] : sum(earned);
      return round === (jokerOf(team) ?? LAST_SHEET) ? 2 * plain : plain;
    });
    const wagered = team === PAPER ? 4 : winsWager(team) ? stakeOf(team) : 0 - stakeOf(team);
    const byRound = [...scores, 0, wagered];
    return { team, name, byRound, total: sum(byRound) + bonusOf(team) };
  });
  const beats = (one: (typeof rows)[0], other: (typeof rows)[0]) =>
    one.total > other.total || (one.team === BEES && other.team === ANTS);
  const ranked = rows.map((row) => ({ ...row, rank: 1 + rows.filter((other) => beats(other, row)).length }));
  return ranked.sort((one, other) => one.rank - other.rank);
}

/** What a phone says at the reveal. */
function verdictOn(reply: Reply | undefined, doubled: boolean): string {
  if (!reply) return 'No answer';
  return reply.earns > 0 ? `+${reply.earns * (doubled ? 2 : 1)}` : 'Not this time';
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

test('a traditional night for 25 teams ends with the table that an independent count gives', async ({ night, pub }) => {
  test.setTimeout(600_000);
  const rounds = sheets(await night.upload(png()), await night.upload(wav(2)));
  const written = rounds.map(({ items, ...round }) => ({
    ...round,
    style: 'sheet',
    questions: items.map((item) => item.question),
  }));
  const ending = [timed('Any other business', SLIDE, POLL), { ...timed('The wager', WAGER), scoring: 'wager' }];
  const quiz = { title: 'The Big One', rounds: [...written, ...ending], tie_break: TIE_BREAK };
  await night.open(quiz, { jokers: true, standings: 'every_round' });
  await night.join(...NAMES.slice(0, PAPER));
  const phones: Phone[] = [];
  for (const team of [ANTS, BEES, CATS]) phones.push(await pub.team(team, NAMES[team]));
  const [ants, bees, cats] = phones;
  const [desk, screen] = [await pub.desk(), await pub.screen()];

  const typeInPaperScore = async (round: number, score: number) => {
    await desk.nextStep.getByText('Type in the paper scores').click();
    await desk.page.getByLabel(`Quills, round ${round}`).fill(String(score));
    await desk.page.keyboard.press('Enter');
    await desk.tab('Live');
  };

  await test.step('the paper team and the jokers', async () => {
    await desk.tab('Teams');
    await desk.press('Add a paper team');
    await desk.page.getByLabel('Name', { exact: true }).fill('Quills');
    await desk.confirm('Add the team');
    await desk.manage('Quills');
    await desk.page.getByLabel('Joker round').selectOption(String(jokerOf(PAPER)));
    await desk.confirm('Set joker');
    await desk.tab('Live');
    await screen.shows('25 teams are in');
    await ants.press('Sums');
    await ants.shows('Your joker doubles Sums');
    for (const phone of [ants, bees]) {
      await phone.press('Music');
      await phone.shows('Your joker doubles Music');
    }
    for (const team of SCRIPTED.filter((team) => jokerOf(team) !== undefined)) {
      await night.play(team, 'joker', { round: jokerOf(team) });
    }
  });

  for (const [round, { title, items, handout, break_minutes }] of rounds.entries()) {
    await test.step(title, async () => {
      await desk.next(`Introduce round ${round + 1}`);
      await screen.shows(title);
      if (handout) await desk.next('Hand out the round');
      for (const [at, item] of items.entries()) {
        const index = 10 * round + at;
        if (!handout) await desk.next(`Ask question ${at + 1}`);
        if (title === 'Music' && at === 0) await desk.next('Play the clip');
        const { options } = (await night.view(ANTS)).room.cards[at];
        const answer = async (team: number) => {
          const words = replyOf(team, item, index)?.words;
          if (words && phones[team]) await fillIn(phones[team], item, words);
          else if (words) await night.play(team, 'answer', { index, answer: asAnswer(item, words, options) });
        };
        await Promise.all(ONLINE.map(answer));
      }
      const catsWrote = items.map((item, at) => replyOf(CATS, item, 10 * round + at));
      for (const phone of [ants, bees]) await allSaved(phone, 10);
      await allSaved(cats, catsWrote.filter(Boolean).length);
      await desk.next('Pens down');
      await expect(cats.page.getByRole('heading', { name: 'Pens down' })).toBeInViewport();

      const nearMisses = items.flatMap(({ replies }, at) =>
        replies.flatMap(({ words, marked }) => (marked ? [{ at, words, marked }] : [])),
      );
      if (nearMisses.length > 0) {
        await desk.nextStep.getByText('Mark the near misses').click();
        if (nearMisses.every(({ marked }) => marked === 'Right')) await desk.press('Accept all suggestions');
        else for (const { at, words, marked } of nearMisses) await desk.mark(round + 1, at + 1, words[0], marked);
        await desk.tab('Live');
      }
      for (const [at, wrote] of catsWrote.entries()) {
        await desk.next(`Reveal answer ${at + 1}`);
        await cats.shows(`Question ${at + 1} of 10`);
        await cats.shows(verdictOn(wrote, round === LAST_SHEET));
      }
      await typeInPaperScore(round + 1, PAPER_SCORES[round]);
      await desk.next('Show the standings');
      await screen.shows('Standings');
      if (break_minutes) {
        await desk.next('Start the 10-minute break');
        await screen.shows('Break');
        await cats.shows('Time for a refill');
        await desk.give('Team 4', bonusOf(CATS), 'Best drawing');
        await desk.undo('Gave 2.5 points to Team 4');
        await desk.give('Cats', bonusOf(CATS), 'Best drawing');
        await desk.tab('Live');
      }
    });
  }

  await test.step('a slide, a poll and the wager', async () => {
    await desk.next('Introduce round 7', 'Show the slide');
    await cats.shows(SLIDE.prompt);
    await cats.hides('Question 1');
    await desk.next('Ask question 1');
    await cats.shows('Question 1 of 1');
    await cats.choose(POLL, 'Aye');
    await expect(desk.count).toHaveText('1 of 24 answered');
    await desk.next('Close and reveal');
    await cats.shows('Thanks for voting');

    await desk.next('Show the standings', 'Introduce round 8', 'Take stakes on question 1');
    const index = 62;
    for (const [team, phone] of phones.entries()) {
      await phone.page.getByLabel('Your stake').fill(String(stakeOf(team)));
      await phone.press('Place stake');
      await phone.shows(`You have staked ${stakeOf(team)}`);
    }
    for (const team of SCRIPTED) await night.play(team, 'stake', { index, points: stakeOf(team) });
    await desk.next('Ask question 1');
    for (const team of ONLINE) {
      const text = winsWager(team) ? 'Jupiter' : 'Mars';
      await (phones[team]?.lockIn(WAGER, text) ?? night.play(team, 'answer', { index, answer: { text } }));
    }
    await ants.shows('+10');
    await cats.shows(`-${stakeOf(CATS)}`);
    await typeInPaperScore(8, 4);
  });

  await test.step('the tie-break', async () => {
    await desk.press('Settle it');
    await desk.confirm('Ask the tie-break');
    await cats.shows('only for the tied teams');
    await ants.box(TIE_BREAK).fill('1 000');
    await ants.shows(/Read as 1,?000/);
    await ants.press('Lock in');
    await bees.lockIn(TIE_BREAK, '70');
    await bees.shows('Right!');
    await cats.shows(`${TIE_BREAK.prompt} The answer 72`);
  });

  const table = workOut(rounds);
  await test.step('the finale, from last place to first', async () => {
    await desk.next('Back to the quiz');
    await desk.nextStep.getByText(/and below$/).click();
    await bees.shows('Wait for it');
    const places = new Set(table.map(({ rank }) => rank).filter((rank) => rank > 1 && rank <= 10));
    for (const place of [...places].reverse()) {
      await desk.next(`Announce ${place}${['nd', 'rd'][place - 2] ?? 'th'} place`);
      await expect(screen.page.getByRole('heading', { name: table[place - 1].name, exact: true })).toBeVisible();
    }
    await desk.next('Announce the winner');
    await bees.shows('You won!');
  });

  await test.step('the same table everywhere', async () => {
    await screen.lists(table.map(({ rank, name, total }) => `${rank} ${name} ${total}`));
    for (const { team, rank, total, byRound } of table.filter(({ team }) => phones[team])) {
      await phones[team].stands(rank, total);
      await phones[team].shows(
        new RegExp(rounds.map(({ title }, round) => `${title}\\D+${byRound[round]}\\s`).join('[^]*')),
      );
    }
    const onResults = table.map(({ team, rank, name, total, byRound }) =>
      [rank, name, total, ...byRound, team === CATS ? '+2.5' : ''].map(String),
    );
    await expect.poll(() => desk.results()).toEqual(onResults);
    const inCsv = table.map(({ team, rank, name, total, byRound }) =>
      [rank, name, expect.any(String), ...byRound, (jokerOf(team) ?? LAST_SHEET) + 1, bonusOf(team), total].map(
        (cell) => (typeof cell === 'number' ? String(cell) : cell),
      ),
    );
    expect((await desk.csv()).slice(1)).toEqual(inCsv);
  });
});
