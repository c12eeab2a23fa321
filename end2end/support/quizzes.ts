/** The longest window there is, so that no test runs against the clock unless it means to. */
export const UNHURRIED = 240;

/** Question `number`, from 1, whose right answer is Porter. */
export const stout = (number: number, seconds = UNHURRIED) => ({
  kind: 'choice',
  prompt: `Which of pair ${number} is dark?`,
  options: ['Pils', 'Porter'],
  correct: [1],
  seconds,
});

export const PILS = { choice: [0] };
export const PORTER = { choice: [1] };

export const written = (prompt: string, answer: string) => ({
  kind: 'text',
  prompt,
  accept: [answer],
  seconds: UNHURRIED,
});

export const PERU = written('Capital of Peru?', 'Lima');
export const CHILE = written('Capital of Chile?', 'Santiago');
export const NORWAY = written('Capital of Norway?', 'Oslo');

export const timed = (title: string, ...questions: object[]) => ({ title, questions });
export const handout = (title: string, ...questions: object[]) => ({ title, style: 'sheet', handout: true, questions });
export const quiz = (...rounds: object[]) => ({ title: 'Thursday', rounds });

export const stouts = (count: number) =>
  quiz(timed('Beer', ...Array.from({ length: count }, (_, at) => stout(at + 1))));
