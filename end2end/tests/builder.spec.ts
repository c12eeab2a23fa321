import { Builder, expect, round, test, typed } from '../support/builder';

const letters = (title: string, prompts: string) => round(title, ...[...prompts].map((prompt) => typed(prompt, 'x')));

test('a quiz with every kind of question is written without the mouse', async ({ page, builder }) => {
  await page.goto('/host/quizzes');
  await builder.button('New quiz').press('Enter');
  await expect(builder.field('Quiz title')).toBeFocused();
  const nextKind = '{Control+Enter}{Shift+Tab}{ArrowRight}{Tab}';
  for (const keys of [
    'Thursday{Enter}Openers{Tab 2}{ArrowRight}{Tab}10{Alt+ArrowDown}{Escape}{Enter}',
    'Stout?{Enter}Porter{Alt+Enter}{Enter}Pils{Control+ArrowUp}{Tab 4}{Enter}{Enter}',
    '{Tab 3}{Enter}{Tab 2}2,5{Tab}Named after porters.{Tab 2}Read slowly.',
    `${nextKind}Primes?{Enter}2{Alt+Enter}{Enter}4{Enter}5{Alt+Enter}`,
    `${nextKind}5 > 3{Enter}{ArrowRight}`,
    `${nextKind}Pudding?{Enter}Crème brûlée{Enter}Burnt cream{Enter}{Enter}{Tab}240{Tab 4}1`,
    `${nextKind}Metres in a mile?{Enter}1,609{Tab}10`,
    '{Control+Shift+Enter}Sheets{Tab}{ArrowRight}{Tab} {Shift+Tab 2}{Enter}{Shift+Tab}{ArrowRight 2}{Tab}',
    'Smallest first{Enter}Pint{Enter}Quart{Enter}Gallon',
    `${nextKind}Capitals{Enter}Peru{Enter}Lima{Enter}Cuba{Enter}Havana`,
    `${nextKind}Two of three{Enter}{Enter}Red{Shift+Enter}Scarlet{Enter}{Enter}White{Enter}Last{Enter}Blue{Tab 3} {Tab}2`,
    `${nextKind}Crisps?{Enter}Yes{Enter}No`,
    '{Control+Enter}{Shift+Tab}{ArrowRight 2}{Tab}Thank you{Shift+Enter}and good night',
    '{Alt+ArrowDown}Steps to the cellar?{Enter}13',
  ]) {
    await builder.type(keys);
  }

  const brief = { seconds: 10, points: 2.5 };
  const long = { seconds: 240, points: 1 };
  const usual = { seconds: 15, points: 1 };
  const extras = { fact: 'Named after porters.', notes: 'Read slowly.' };
  const pairs = Object.entries({ Peru: 'Lima', Cuba: 'Havana' });
  const parts = [{ accept: ['Red', 'Scarlet'] }, { accept: ['White'] }, { label: 'Last', accept: ['Blue'] }];
  const timed = round(
    'Openers',
    { kind: 'choice', prompt: 'Stout?', options: ['Pils', 'Porter'], correct: [1], ...brief, ...extras },
    { kind: 'multi', prompt: 'Primes?', options: ['2', '4', '5'], correct: [0, 2], ...brief },
    { kind: 'true_false', prompt: '5 > 3', answer: false, ...brief },
    { kind: 'text', prompt: 'Pudding?', accept: ['Crème brûlée', 'Burnt cream'], ...long },
    { kind: 'number', prompt: 'Metres in a mile?', value: '1609', margin: '10', ...long },
  );
  const sheets = round(
    'Sheets',
    { kind: 'order', prompt: 'Smallest first', items: ['Pint', 'Quart', 'Gallon'], ...usual },
    { kind: 'match', prompt: 'Capitals', pairs, ...usual },
    { kind: 'parts', prompt: 'Two of three', parts, any_order: true, ask: 2, ...usual },
    { kind: 'poll', prompt: 'Crisps?', options: ['Yes', 'No'], ...usual },
    { kind: 'slide', prompt: 'Thank you\nand good night', ...usual },
  );
  expect(await builder.saved()).toEqual({
    title: 'Thursday',
    rounds: [
      { ...timed, scoring: 'speed', break_minutes: 10 },
      { ...sheets, style: 'sheet', handout: true },
    ],
    tie_break: { prompt: 'Steps to the cellar?', value: '13' },
  });
  await expect(builder.button(/^Check/)).toContainText('Ready');
});

test('questions and rounds move by key and by drag, and every step can be undone', async ({ builder }) => {
  await builder.open(await builder.create('Quiz', letters('One', 'ABC'), letters('Two', 'XZ')));
  await builder.row('B').click();
  const steps: [() => Promise<void>, string][] = [
    [() => builder.type('{Alt+Shift+ArrowDown}'), 'A C B | X Z'],
    [() => builder.type('{Enter}{Alt+Shift+ArrowDown}'), 'A C | B X Z'],
    [() => builder.type('{Control+d}'), 'A C | B B X Z'],
    [() => builder.type('{End}ee'), 'A C | B Bee X Z'],
    [() => builder.type('{Escape}{ArrowUp}{Delete}'), 'A C | Bee X Z'],
    [() => builder.row('Bee').dragTo(builder.row('One')), 'Bee A C | X Z'],
    [() => builder.row('Two').dragTo(builder.row('Bee')), 'X Z | Bee A C'],
  ];
  const orders = [await builder.order()];
  for (const [step, order] of steps) {
    await step();
    expect(await builder.order()).toBe(order);
    orders.unshift(order);
  }
  for (const order of orders.slice(1)) {
    await builder.type('{Control+z}');
    expect(await builder.order()).toBe(order);
  }
  await builder.type(`{Control+Shift+z ${steps.length}}`);
  expect(await builder.order()).toBe(orders[0]);
});

test('the check names each problem and goes to it', async ({ page, builder }) => {
  const gone = { id: '00000000-0000-4000-8000-000000000000', kind: 'picture' };
  const questions = [typed('Peru?', 'Lima'), typed('Cuba?', ''), { ...typed('Flag?', 'Mali'), media: gone }];
  await builder.open(await builder.create('Quiz', round('One', ...questions)));
  await builder.button(/^Check/).click();
  await expect(page.getByRole('dialog')).toContainText('1 round, 3 questions, about 3 min');
  await builder.button(/question 3: Its picture or clip is missing/).click();
  await expect(builder.field('Question')).toHaveValue('Flag?');
  await expect(builder.field('Question')).toBeFocused();
  await builder.button('Remove').click();
  await builder.type('{F8}{Enter}Havana{F8}');
  await expect(page.getByRole('dialog')).toContainText('ready to play');
});

test('the preview follows the typing, on the screen and on a phone', async ({ page, builder }) => {
  await builder.open(await builder.create('Quiz', round('One', typed('Capital of', 'Lima'))));
  await builder.row('Capital of').dblclick();
  await builder.type('{End} Peru?');
  const [screen, phone] = [page.locator('.preview-screen'), page.locator('.preview-phone')];
  await expect(phone).toContainText(/Question 1 of 1.*Capital of Peru\?/);
  await expect(screen).toContainText('Capital of Peru?');
  await expect(screen).not.toContainText('Lima');
  await builder.field('Reveal').check();
  await expect(screen).toContainText('Lima');
});

test('a value that cannot be read is pointed out, and the last one stands', async ({ page, builder }) => {
  await builder.open(await builder.create('Quiz', round('One', typed('Peru?', 'Lima'))));
  await builder.row('Peru?').click();
  await builder.field('Seconds').fill('soon');
  await expect(page.getByText('Write 1 to 240. It stays 15.')).toBeVisible();
  await builder.field('Seconds').fill('999');
  await expect(page.getByText('Read as 240.')).toBeVisible();
  await builder.button('5 s').click();
  await expect(builder.field('Seconds')).toHaveValue('5');
  expect((await builder.saved()).rounds[0].questions[0].seconds).toBe(5);
});

test('a save is repeated after an outage, even one that lost only the reply', async ({ page, builder }) => {
  await builder.open(await builder.create('', letters('One', 'A')));
  await page.route('**/save_quiz', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await builder.type('Thurs');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await builder.type('day');
  await page.unrouteAll({ behavior: 'wait' });
  expect((await builder.saved()).title).toBe('Thursday');
});

test('of two tabs, the one that is behind is told, and loses nothing', async ({ context, builder: first }) => {
  const quizId = await first.create('Quiz', letters('One', 'A'));
  const second = new Builder(await context.newPage());
  await first.open(quizId);
  await second.open(quizId);
  const clash = async (winning: string, losing: string) => {
    await first.field('Quiz title').fill(winning);
    await first.saved();
    await second.field('Quiz title').fill(losing);
    await expect(second.page.getByRole('alert')).toContainText('changed in another tab');
  };

  await clash('First', 'Second');
  await second.button('Load the other version').click();
  await expect(second.field('Quiz title')).toHaveValue('First');
  await second.button('Undo').click();
  expect((await second.saved()).title).toBe('Second');

  await first.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(first.field('Quiz title')).toHaveValue('Second');

  await clash('First again', 'Second again');
  await second.button('Keep mine as a copy').click();
  await expect(second.page).not.toHaveURL(first.page.url());
  expect((await second.saved()).title).toBe('Second again (copy)');
  expect((await first.saved()).title).toBe('First again');
});

test('a bank of 10,000 questions opens, and can be edited at its far end', async ({ page, builder }) => {
  const questions = Array.from({ length: 10_000 }, (_, at) => typed(`Number ${at + 1}?`, 'Yes'));
  await builder.open(await builder.create('Bank', round('All', ...questions)));
  await builder.type('{Escape}{End}{ArrowUp}{Enter}{End} Really?');
  await expect(builder.row('Number 10000? Really?')).toBeInViewport();
  expect(await page.getByRole('option').count()).toBeLessThan(100);
  expect((await builder.saved()).rounds[0].questions[9_999].prompt).toBe('Number 10000? Really?');

  // A taller window is filled, and the selected row outlasts a scroll away from it.
  await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, 0));
  await page.setViewportSize({ width: 1280, height: 2400 });
  await expect(builder.row('Number 50?')).toBeInViewport();
  await expect(page.getByRole('option', { selected: true })).toContainText('Really?');
});

test('a quiz is duplicated from the list, and deleted only after a second look', async ({ page, builder }) => {
  await builder.create('R&B <3', letters('One', 'AB'));
  await page.goto('/host/quizzes');
  await builder.button('Duplicate').click();
  await expect(builder.field('Quiz title')).toHaveValue('R&B <3 (copy)');
  await page.goto('/host/quizzes');
  await builder.button('Delete').last().click();
  await builder.button('Delete for good').click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['R&B <3 (copy)']);
});

test('leaving asks first only while a change is unsaved', async ({ page, builder }) => {
  const quizId = await builder.create('Quiz', round('One', typed('Capital of Peru?', 'Lima')));
  await builder.open(quizId);
  const asked: string[] = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.type());
    return dialog.dismiss();
  });
  await page.route('**/save_quiz', (route) => route.abort());
  await builder.field('Quiz title').fill('Thursday');
  await expect(page.getByText('Not saved')).toBeVisible();
  await page.getByRole('link', { name: 'Play' }).click({ noWaitAfter: true });
  await expect.poll(() => asked).toEqual(['beforeunload']);

  await page.unrouteAll();
  expect((await builder.saved()).title).toBe('Thursday');
  await page.getByRole('link', { name: 'Play' }).click();
  await expect(page).toHaveURL(`/host?quiz=${quizId}`);
  expect(asked).toHaveLength(1);
});
