import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { announces, audit, byKeyboard } from '../support/access';
import { Desk } from '../support/desk';
import { png, wav } from '../support/files';
import { createOwner } from '../support/owner';
import { Phone } from '../support/phone';
import { PERU, PORTER, stout, stouts, UNHURRIED } from '../support/quizzes';
import { ScriptedNight } from '../support/scripted-night';
import { expect, Server, test } from '../support/server';
import { PUBLIC_URL, pair, TABLET, tile } from '../support/tablet';
import { PAGE_MS, takeTurnsByHand, turn } from '../support/turns';

test.use({ contextOptions: { reducedMotion: 'reduce' } });
const SCRIPTS = ['W'.repeat(36), 'Les Quizérables and the Last Orders', 'فريق الأسئلة الصعبة', '麦酒と問題の会'];
const NAMES = Array.from({ length: 8 }, (_, at) => `${SCRIPTS[at % 4]} ${at}`);
const SHEET = [
  PERU,
  { kind: 'multi', prompt: 'أي من هذه الأعداد أولي؟', options: ['اثنان', 'أربعة', 'خمسة'], correct: [0, 2] },
  { kind: 'match', prompt: '正しい組み合わせは', pairs: Object.entries({ Paris: 'Seine', Rome: 'Tiber' }) },
];
const QUIZ = {
  title: 'Thursday',
  rounds: [
    { title: 'Beer', questions: [stout(1)] },
    { title: 'Mixed bag', style: 'sheet', handout: true, break_minutes: 5, questions: SHEET },
    { title: 'Last orders', scoring: 'wager', questions: [{ ...PERU, seconds: UNHURRIED }] },
  ],
};

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

async function follow(page: Page, ...links: string[]): Promise<void> {
  for (const name of links) {
    await link(page, name).first().click();
    await page.waitForLoadState();
    await audit(page, name);
  }
}

/** Opens a dialog and leaves it by keyboard, which must put the focus back. */
async function visit(page: Page, name: string | RegExp): Promise<void> {
  const opener = page.getByRole('button', { name }).first();
  await opener.press('Enter');
  const dialog = page.locator(':modal, :popover-open');
  await expect(dialog).toBeVisible();
  await audit(page, `dialog ${name}`);
  await page.keyboard.press('Escape');
  await expect(dialog).toHaveCount(0);
  await expect(opener).toBeFocused();
}

const atTheCrown = (work: (night: ScriptedNight, server: Server) => Promise<void>) =>
  Server.with(['--public-url', PUBLIC_URL], async (server) =>
    work(await ScriptedNight.at(server, 'The Crown', NAMES.length + 2, 'Sam'), server),
  );

test("a new host's pages", ({ page }) =>
  Server.with(['--public-url', PUBLIC_URL, '--https-listen', '127.0.0.1:0'], async (server) => {
    const [setUp] = await server.printed(/\/setup\/\w+(?=\n)/);
    for (const path of [setUp, '/host/sign-in', '/league/cut-short', '/trust']) {
      await page.goto(server.url + path);
      await audit(page, path.slice(0, 6));
    }
    await createOwner(page, server);
    const scanTest = await page.getByText(/\/test\//).innerText();
    await byKeyboard(page.getByText('Nothing opens on the phone?'));
    await audit(page, 'Home');
    await page.goto(server.url + new URL(`http://${scanTest}`).pathname);
    await audit(page, 'the scan test');
    await page.goto(`${server.url}/host`);
    await announces(page, 'Phones can get in');
    await follow(page, 'Table cards', 'Past nights', 'Sam', 'Venues');
    await page.getByRole('link', { name: 'My pub' }).click();
    await button(page, 'Pair a tablet').click();
    await page.getByText('Schedule a quiz').click();
    await audit(page, 'Set-up');
    await follow(page, 'League', 'Teams', 'Takings', 'Branding');
    await page.getByLabel('Heading').fill('Pie & a pint');
    await page.getByLabel('Picture').setInputFiles({ name: 'pie.png', mimeType: 'image/png', buffer: png() });
    await button(page, 'Add slide').click();
    await expect(button(page, 'Save slide')).toBeVisible();
    await visit(page, 'Delete slide');
    await button(page, 'Delete slide').click();
    await button(page, 'Delete for good').click();
    await expect(button(page, 'Save slide')).toHaveCount(0);
    await link(page, 'People').click();
    await page.getByLabel('Invite as').selectOption('Staff');
    await button(page, 'Make a link').click();
    const invitation = await page.getByLabel('Invitation link').inputValue();
    await audit(page, 'People');

    await follow(page, 'Quizzes', 'Import');
    await page.getByLabel('Or paste').fill('Question\tAnswer\nCapital of Peru?\tLima\nUnanswered?\t');
    await button(page, 'Preview').click();
    await expect(button(page, 'Add to my quizzes')).toBeVisible();
    await audit(page, 'an import');
    await link(page, 'Quizzes').click();
    await link(page, 'The Full Pint').click();
    await expect(page.getByLabel('Quiz title')).toBeFocused();
    await audit(page, 'the builder');
    await page.getByRole('option').nth(4).click();
    await audit(page, 'a question in the builder');
    for (const name of ['Library', 'Keys', /^Check/]) await visit(page, name);
    await page.goto(`${page.url()}/print/script`);
    await follow(page, "Host's script", 'Answer sheets', 'Handouts');
    await page.goto(`${server.url}/host`);
    await button(page, 'Rehearse').click();
    await expect(new Desk(page).nextStep).toBeEnabled();
    await audit(page, 'a rehearsal');
    await page.context().clearCookies();
    await page.goto(invitation.replace(PUBLIC_URL, server.url));
    await audit(page, 'an invitation');
    await page.getByLabel('Your name').fill('Kit');
    await page.getByLabel('Choose a password').fill('another horse');
    await button(page, 'Create my account').click();
    await follow(page, 'Home');
    await link(page, 'Open the staff app').click();
    await button(page, 'Pair with My pub').click();
    await expect(tile(page, 'Free')).toHaveCount(12);
  }));

test('adding media in the builder', async ({ page, server }) => {
  const night = await ScriptedNight.at(server, 'The Crown', 0);
  await page.setExtraHTTPHeaders(night.headers);
  await page.goto(`/host/quizzes/${await night.write(stouts(1))}`);
  await page.getByRole('option', { name: stout(1).prompt }).click();
  const addMedia = async (slot: string, name: string, buffer: Buffer) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByLabel(`Add a picture or clip to ${slot}`).press('Space');
    await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
  };
  await addMedia('the question', 'notes.txt', Buffer.from('Not a picture'));
  await announces(page, 'Use a JPEG');
  await audit(page, 'a refused upload');
  await page.keyboard.press('Escape');
  await addMedia('the question', 'tune.wav', wav(1));
  await expect(page.getByLabel('Description')).toBeFocused();
  await addMedia('the reveal', 'pie.png', png());
  await expect(page.getByLabel('Description').nth(1)).toBeFocused();
  await audit(page, 'a question with media in the builder');
});

test('a night on a phone and the screen', ({ browser, page: screen }) =>
  atTheCrown(async (night, server) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
    const phone = new Phone(page, server.url);
    const both = async (onPhone: string, onScreen: string) => {
      await Promise.all([announces(page, onPhone), announces(screen, onScreen)]);
      await Promise.all([audit(page, `phone ${onPhone}`), audit(screen, `screen ${onScreen}`)]);
    };
    const after = async (steps: number, onPhone: string, onScreen: string) => {
      for (let step = 0; step < steps; step++) await night.next();
      await both(onPhone, onScreen);
    };
    await page.goto(`${server.url}/t?code=WRONG`);
    await audit(page, 'a wrong code');
    await screen.goto(night.screenUrl);
    await phone.scan(night.table(NAMES.length));
    await Promise.all([audit(page, 'phone idle'), audit(screen, 'screen idle')]);
    await night.open(QUIZ, { jokers: true });
    await night.join(...NAMES);
    await phone.scan(night.table(NAMES.length));
    await audit(page, 'phone joining');
    await byKeyboard(phone.nameBox, 'A');
    await page.keyboard.press('Enter');
    await both("You're in!", 'Scan to play');
    await after(1, 'Round 1', 'Round 1');
    await after(1, stout(1).prompt, stout(1).prompt);
    await byKeyboard(phone.button('Porter'));
    await announces(page, 'Locked in');
    await audit(page, 'phone locked in');
    await night.play(1, 'answer', { index: 0, answer: PORTER });
    await after(1, 'Right!', 'got it');
    await night.host('set', { setting: { message: 'Last orders at the bar' } });
    await announces(page, 'Last orders at the bar');
    await after(1, 'Standings', 'Standings');
    await after(2, PERU.prompt, 'Answer them in any order');
    await after(1, 'Pens down', 'Pens down');
    await after(1, 'Lima', 'Lima');
    await after(4, 'Time for a refill', 'Break');
    await phone.hides('Double one round');
    await after(2, 'Your stake', 'Place your stakes');
    await after(3, 'Final results', 'Final results');
    await after(1, 'You won!', 'Thanks for playing');
  }));

test('a tie-break on the console, and one display', ({ page }) =>
  atTheCrown(async (night) => {
    const desk = new Desk(page);
    await night.open({ ...stouts(1), tie_break: { prompt: 'Pints in a firkin?', value: 72 } });
    await night.join(NAMES[2]);
    await night.host('add_paper_team', { id: randomUUID(), name: NAMES[0] });
    await night.next();
    await night.play(0, 'answer', { index: 0, answer: PORTER });
    await night.host('correct', {
      id: randomUUID(),
      correction: { type: 'paper_score', seat: 1, round: 0, points: 1 },
    });
    await page.setExtraHTTPHeaders(night.headers);
    await page.goto(night.consoleUrl);
    await expect(desk.nextStep).toBeEnabled();
    await visit(page, 'Settle it');
    await button(page, 'Settle it').press('Enter');
    await byKeyboard(button(page, 'Ask the tie-break'));
    await announces(page, 'Pints in a firkin?');
    const guess = page.getByLabel(`Guess of ${NAMES[0]}`);
    await byKeyboard(guess, '7');
    await audit(page, 'a tie-break');
    await guess.press('Enter');
    await announces(page, 'The guess is in.');

    await byKeyboard(button(page, 'One display'));
    await expect(page.locator('.one-display')).toContainText('Pints in a firkin?');
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    await expect(button(page, 'Close and reveal')).toBeEnabled();
    await page.keyboard.press('Space');
    await announces(page, '72');
    await button(page, 'Back to the console').focus();
    await expect(page.getByRole('region', { name: 'Next step' })).toHaveCSS('opacity', '1');
    await audit(page, 'one display');
    await page.keyboard.press('Enter');
    await expect(button(page, 'One display')).toBeVisible();
  }));

test('pictures, a clip, a tie-break and trouble on a phone and the screen', ({ browser, page: screen }) =>
  atTheCrown(async (night, server) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
    const phone = new Phone(page, server.url);
    const both = async (onPhone: string, onScreen = onPhone) => {
      await Promise.all([announces(page, onPhone), announces(screen, onScreen)]);
      await Promise.all([audit(page, `phone ${onPhone}`), audit(screen, `screen ${onScreen}`)]);
    };
    const [picture, clip] = [await night.upload(png()), await night.upload(wav(200))];
    const pictured = { options: ['', ''], option_media: [{ ...picture, alt: 'A pale pint' }, picture] };
    const order = { kind: 'order', prompt: 'Sung first to last', items: ['Gill', 'Pint'], seconds: UNHURRIED };
    const questions = [
      { ...stout(1), ...pictured },
      { ...order, media: { ...clip, alt: 'A choir sings about measures' } },
    ];
    await night.open({ title: 'Thursday', rounds: [{ title: 'Beer', questions }] });
    await night.join(NAMES[0]);
    await phone.join(night.table(1), 'Ants');
    await screen.goto(night.screenUrl);
    await screen.mouse.click(10, 10);
    await night.next();
    await night.control('pause');
    await both('Paused');
    for (const name of ['A A pale pint', 'B A picture with no description'])
      await expect(phone.button(name)).toBeVisible();
    await expect(screen.getByRole('img', { name: 'A pale pint' })).toBeVisible();
    await night.next();
    await night.next();
    await night.next();
    await byKeyboard(phone.button('Lock in'));
    await announces(page, 'Give an answer first');
    for (const place of ['1', '2']) await page.getByRole('combobox', { name: place }).selectOption('Pint');
    await announces(page, 'chosen twice');
    await both('A choir sings about measures');
    await expect(screen.getByText('A choir sings')).toBeVisible();
    await night.next();

    await night.control('tie_break', { rank: 1, question: { prompt: 'How many?', value: 1000 }, seconds: UNHURRIED });
    await night.host('set', { setting: { message: 'Last orders at the bar. '.repeat(8) } });
    await page.getByLabel('Your answer').fill('1.000');
    await both('Read as 1 or 1000', 'Tie-break');
    await phone.press('Lock in');
    await night.play(0, 'answer', { index: 2, answer: { text: '900' } });
    await both('Right!', '1000');
    await server.kill();
    await expect(screen.getByText('Reconnecting')).toBeVisible();
    await both('Reconnecting');
  }));

test('the screen holds a page for whoever needs longer, until the scene changes', async ({ page, server }) => {
  const names = Array.from({ length: 27 }, (_, at) => `Team ${at}`);
  const night = await ScriptedNight.at(server, 'The Crown', names.length);
  await night.open({ title: 'Thursday', rounds: [{ title: 'Beer', questions: [stout(1), stout(2)] }] });
  await night.join(...names);
  await night.next();
  await night.next();
  await night.control('show_standings');
  await takeTurnsByHand(page);
  const following = page.waitForEvent('websocket');
  await page.goto(night.screenUrl);
  await following;

  await byKeyboard(button(page, 'Hold this page'));
  await expect(button(page, 'Turn pages again')).toBeFocused();
  const top = page.locator('.tv-name').first();
  await turn(page, PAGE_MS);
  await expect(top).toHaveText('Team 0');
  await page.keyboard.press('Enter');
  await turn(page, PAGE_MS);
  await expect(top).not.toHaveText('Team 0');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Turn pages again')).toBeVisible();
  await night.next();
  await expect(button(page, 'Hold this page')).toBeVisible();
});

test('a night on the console and a tablet, and its league', ({ browser, page }) =>
  atTheCrown(async (night, server) => {
    const [desk, tablet] = [new Desk(page), await browser.newPage(TABLET)];
    await page.setExtraHTTPHeaders(night.headers);
    await tablet.goto(`${server.url}/staff`);
    await expect(tablet.getByLabel('Pairing code')).toBeVisible();
    await audit(tablet, 'tablet pairing');
    await page.goto(night.venueUrl);
    await pair(page, tablet, server.url);
    await visit(page, 'Revoke Bar tablet');
    await audit(tablet, 'tablet idle');
    await night.open({
      title: 'Thursday',
      rounds: [{ title: 'Mixed bag', style: 'sheet', questions: [PERU, stout(1)] }],
    });
    await night.join(...NAMES);
    await page.goto(night.consoleUrl);
    await desk.goPrivate();
    await audit(page, 'console lobby');
    await byKeyboard(desk.nextStep);
    await announces(page, PERU.prompt);
    for (const [team, text] of ['Lima', 'Limma', 'ليما'].entries())
      await night.play(team, 'answer', { index: 0, answer: { text } });
    await night.host('set', { setting: { staff_marking: true } });
    await night.host('set', { setting: { staff_control: true } });
    await expect(tile(tablet, 'Answered')).toHaveCount(3);
    await Promise.all([audit(page, 'console question'), audit(tablet, 'tablet room')]);
    for (const name of ['Message', 'Earlier questions', 'End the quiz', NAMES[0]]) await visit(page, name);
    for (const name of [NAMES[0], 'Seat a walk-in', 'Install or unpair']) await visit(tablet, name);
    await tile(tablet, 'Free').first().click();
    await button(tablet, "Show this table's QR code").click();
    await expect(tablet.getByLabel('Table code')).toBeVisible();
    await audit(tablet, 'tablet code');
    await button(tablet, 'Close').press('Enter');
    await expect(tile(tablet, 'Free').first()).toBeFocused();
    await night.next();
    await night.next();
    await link(tablet, 'Marking').click();
    await desk.tab('Marking');
    await expect(desk.answer('Limma')).toBeVisible();
    await Promise.all([audit(page, 'console marking'), audit(tablet, 'tablet marking')]);
    await visit(page, 'Fix the key');
    await byKeyboard(desk.answer('Limma'), 'h');
    await expect(desk.answer('Limma').getByRole('button', { pressed: true })).toHaveText('Half');
    await night.host('correct', {
      id: randomUUID(),
      correction: { type: 'adjust', seat: 2, points: 3, reason: 'Best name' },
    });
    for (const tab of ['Teams', 'Log', 'Results'] as const) {
      await desk.tab(tab);
      await audit(page, `console ${tab}`);
    }
    await night.host('end');
    await page.goto(`${night.venueUrl}/league`);
    await page.getByLabel('Season name').fill('Winter league');
    await button(page, 'Start the season').click();
    await button(page, 'Turn the public page on').click();
    const league = await page.getByRole('link', { name: /pub\.example/ }).getAttribute('href');
    await audit(page, 'a league');
    await follow(page, NAMES[0], 'Teams', 'Takings', 'Past nights');
    await page.goto(server.url + league);
    await audit(page, 'the public league');
    await server.kill();
    await expect(tablet.getByText('Offline.')).toBeVisible();
    await audit(tablet, 'tablet offline');
  }));
