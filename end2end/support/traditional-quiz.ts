import { UNHURRIED } from './quizzes';

/** An answer as a person gives it: the words typed in each box, or of each option picked. */
export interface Reply {
  words: string[];
  /** What it is worth once the host has marked. */
  earns: number;
  /** A near miss, and how the host marks it. */
  marked?: 'Right' | 'Half' | 'Wrong';
}

/** A question, and what teams answer to it, best first. */
export interface Item {
  question: { kind: string; prompt: string; [detail: string]: unknown };
  replies: Reply[];
}

const reply = (earns: number, ...words: string[]): Reply => ({ words, earns });

const CAPITALS = Object.entries({
  Australia: 'Canberra',
  Iceland: 'Reykjavik',
  Uruguay: 'Montevideo',
  Nepal: 'Kathmandu',
  Slovenia: 'Ljubljana',
  Denmark: 'Copenhagen',
  Hungary: 'Budapest',
  Kenya: 'Nairobi',
  Sweden: 'Stockholm',
  Portugal: 'Lisbon',
});

/** With `marked`, some teams double the last letter. */
function typed(prompt: string, answer: string, marked?: Reply['marked']): Item {
  const worth = { Right: 1, Half: 0.5, Wrong: 0 };
  const typos = marked ? [{ ...reply(worth[marked], answer + answer.at(-1)), marked }] : [];
  return {
    question: { kind: 'text', prompt, accept: [answer] },
    replies: [reply(1, answer.toLowerCase()), ...typos, reply(0, 'Atlantis')],
  };
}

function item(question: Item['question'], ...replies: Reply[]): Item {
  return { question, replies };
}

const part = (answer: string, label?: string) => ({ label, accept: [answer] });

const MIXED_BAG = [
  item(
    { kind: 'choice', prompt: 'Which is a stout?', options: ['Pils', 'Porter', 'Gose'], correct: [1] },
    reply(1, 'Porter'),
    reply(0, 'Gose'),
  ),
  item(
    { kind: 'multi', prompt: 'Which are prime?', options: ['Two', 'Four', 'Five'], correct: [0, 2] },
    reply(1, 'Two', 'Five'),
    reply(0, 'Two'),
  ),
  item({ kind: 'true_false', prompt: 'A whale is a fish', answer: false }, reply(1, 'False'), reply(0, 'True')),
  typed('Which river runs through Cairo?', 'Nile'),
  item({ kind: 'number', prompt: 'Metres in a kilometre?', value: 1000 }, reply(1, '1,000'), reply(0, '100')),
  item({ kind: 'number', prompt: 'Pi, to within a half?', value: 3.14, margin: 0.5 }, reply(1, '3,5'), reply(0, '4')),
  item(
    { kind: 'number', prompt: 'Seconds in a day? Nearest wins', value: 86400, nearest: true },
    reply(1, '85 000'),
    reply(0, '50000'),
  ),
  item(
    { kind: 'order', prompt: 'Smallest first', items: ['Gill', 'Pint', 'Gallon'] },
    reply(1, 'Gill', 'Pint', 'Gallon'),
    reply(0, 'Pint', 'Gill', 'Gallon'),
  ),
  item(
    { kind: 'match', prompt: 'City and river', pairs: Object.entries({ Paris: 'Seine', Rome: 'Tiber', Bath: 'Avon' }) },
    reply(3, 'Seine', 'Tiber', 'Avon'),
    reply(1, 'Seine', 'Avon', 'Tiber'),
  ),
  item(
    {
      kind: 'parts',
      prompt: 'Name two hops',
      parts: ['Fuggle', 'Saaz', 'Citra'].map((hop) => part(hop)),
      any_order: true,
      ask: 2,
    },
    reply(2, 'Citra', 'Fuggle'),
    reply(1, 'Saaz', 'Saaz'),
  ),
];

const ten = (make: (number: number) => Item) => Array.from({ length: 10 }, (_, at) => make(at + 1));
const withMedia = ({ question, replies }: Item, media?: object) => ({ question: { ...question, media }, replies });

/** Six sheets of ten. The first question of the music round has the clip. */
export function sheets(picture: object, clip: object) {
  const marks = ['Right', 'Half', 'Wrong'] as const;
  const track = (number: number) =>
    item(
      { kind: 'parts', prompt: `Track ${number}`, parts: [part('Holst', 'Artist'), part('Jupiter', 'Title')] },
      reply(2, 'Holst', 'Jupiter'),
      reply(1, 'Elgar', 'Jupiter'),
    );
  const sum = (number: number) =>
    item({ kind: 'number', prompt: `${number} × 7?`, value: 7 * number }, reply(1, `${7 * number}`), reply(0, '1'));
  const shown = ([, city]: string[], at: number) => typed(`Picture ${at + 1}`, city, at < 2 ? 'Right' : undefined);
  return [
    { title: 'Capitals', items: CAPITALS.map(([land, city], at) => typed(`Capital of ${land}?`, city, marks[at])) },
    { title: 'Pictures', handout: true, items: CAPITALS.map((pair, at) => withMedia(shown(pair, at), picture)) },
    { title: 'Mixed bag', handout: true, break_minutes: 10, items: MIXED_BAG },
    { title: 'Music', items: ten((number) => withMedia(track(number), number === 1 ? clip : undefined)) },
    { title: 'Sums', handout: true, items: ten(sum) },
    { title: 'Countries', handout: true, items: CAPITALS.map(([land, city]) => typed(`Where is ${city}?`, land)) },
  ];
}

export const SLIDE = { kind: 'slide', prompt: 'One question to go' };
export const POLL = { kind: 'poll', prompt: 'Same again next week?', options: ['Aye', 'Nay'], seconds: UNHURRIED };
export const WAGER = { ...typed('Which planet is largest?', 'Jupiter').question, points: 10, seconds: UNHURRIED };
export const TIE_BREAK = { prompt: 'How many pints are in a firkin?', value: 72 };
