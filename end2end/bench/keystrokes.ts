import { expect, round, test, typed } from '../support/builder';
import { Desk } from '../support/desk';
import { ScriptedNight } from '../support/scripted-night';
import { again, Stopwatch, upTo } from './stopwatch';

/** The small size shows what a key costs whatever the size. */
const SIZES = [5, 500];
const ROUND_QUESTIONS = 10;
/** Just longer than the builder waits before it saves, so that each key arrives during a save. */
const PAUSE_MS = 400;
const WORDS = ['harbour', 'orchard', 'lantern', 'meadow', 'compass'];

const word = (at: number) => WORDS[at % WORDS.length];
const question = (at: number) => typed(`Which word comes ${at} places after ${word(at + 1)} in the list?`, word(at));

function rounds(questions: number): object[] {
  const all = upTo(questions).map(question);
  const nth = (at: number) => round(`Words ${at}`, ...all.slice(at * ROUND_QUESTIONS, (at + 1) * ROUND_QUESTIONS));
  return upTo(Math.ceil(questions / ROUND_QUESTIONS)).map(nth);
}

/** Right, misspelt or a team's own. In every other question, no two teams agree. */
function written(team: number, index: number): string {
  const own = `guess number ${team}`;
  return index % 2 ? own : [word(index), word(index), `${word(index)}e`, own][team % 4];
}

test.use({ viewport: { width: 1440, height: 900 } });

for (const size of SIZES) {
  test(`the builder, with ${size} questions`, async ({ builder, page }) => {
    await builder.create('For the library', ...rounds(size));
    await builder.open(await builder.create('Benchmark', ...rounds(size)));
    await builder.type('{Escape}{End}{ArrowUp}{Enter}{End}');
    await expect(builder.field('Question')).toBeFocused();
    const stopwatch = await Stopwatch.on(page, `Builder, ${size} questions`);
    await stopwatch.time('typing in a prompt', again(...'steady '));
    await stopwatch.time('typing with pauses', again(...'slow '), PAUSE_MS);
    await expect(builder.field('Question')).toHaveValue(/steady .*slow $/);
    await stopwatch.time('adding a question', again('Control+Enter'));
    await stopwatch.time('switching questions', again('Alt+ArrowUp'));
    await stopwatch.time('moving a question', again('Alt+Shift+ArrowDown'));
    await stopwatch.time('undo', [...again('Control+z'), ...again('Control+z')]);
    await builder.type('{Escape}');
    await stopwatch.time('jumping from end to end', again('Home', 'End'));
    expect((await builder.order()).match(/Which word/g)).toHaveLength(size);

    await builder.button('Library').click();
    await expect(builder.field('Search')).toBeFocused();
    await stopwatch.time('searching the library', [...'which word orchard']);
    await expect(page.getByRole('dialog').getByRole('listitem').first()).toContainText('orchard');
  });

  test(`marking ${size} sheets`, async ({ browser, server }) => {
    const night = await ScriptedNight.at(server, 'Benchmark', size);
    const questions = upTo(ROUND_QUESTIONS).map(question);
    await night.open({ title: 'Benchmark', rounds: [{ style: 'sheet', handout: true, questions }] });
    await night.join(...upTo(size).map((team) => `Team ${team}`));
    await night.next();
    for (const index of questions.keys()) {
      const write = (team: number) => night.play(team, 'answer', { index, answer: { text: written(team, index) } });
      await Promise.all(upTo(size).map(write));
    }
    const desk = new Desk(await browser.newPage({ extraHTTPHeaders: night.headers }));
    await desk.page.goto(night.consoleUrl);
    await desk.goPrivate();
    await desk.tab('Marking');
    await expect(desk.answer(`${word(0)}e`)).toBeFocused();
    const stopwatch = await Stopwatch.on(desk.page, `Marking, ${size} sheets`);
    await stopwatch.time('switching questions', again('ArrowRight', 'ArrowLeft'));
    await stopwatch.time('marking near misses', ['r', 'h', 'w', 'r']);
    await desk.press('Question 2');
    await stopwatch.time('marking down a list', again('h', 'r'));
    await stopwatch.time('moving along a list', again('ArrowUp', 'ArrowDown', 'ArrowDown'));
    await expect(desk.page.getByRole('button', { name: 'Half', pressed: true }).first()).toBeVisible();
  });
}
