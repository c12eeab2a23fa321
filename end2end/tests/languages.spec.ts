import { expect, test } from '../support/pub';
import { quiz, timed, UNHURRIED } from '../support/quizzes';

const CLAIM = { kind: 'true_false', prompt: 'Porter is dark.', answer: true, seconds: UNHURRIED, points: 1.5 };

test("a phone speaks its own language, and the screen and other phones the venue's", async ({ night, pub }) => {
  await night.open(quiz(timed('Beer', CLAIM)));
  const [screen, host] = [await pub.screen(), await pub.laptop()];
  await host.goto(`${night.venueUrl}/branding`);
  await host.getByLabel('Language').selectOption('Français');
  await host.getByRole('button', { name: 'Save look' }).click();
  await expect(host.getByRole('status')).toContainText('Saved');

  const [german, polish] = [
    await pub.phone(undefined, { locale: 'de-AT' }),
    await pub.phone(undefined, { locale: 'pl' }),
  ];
  await german.scan(night.table(0));
  await german.shows('Tisch 1');
  await german.page.getByLabel('Teamname').fill('Ameisen');
  await german.press('Mitspielen');
  await german.shows('Du bist dabei!');
  await polish.scan(night.table(1));
  await polish.page.getByLabel('Nom de l’équipe').fill('Ameisen');
  await polish.press('Participer');
  await expect(polish.page.getByRole('alert')).toContainText('Quelqu’un a déjà ce nom');
  // The screen was open before the change.
  await expect(screen.page.locator('html')).toHaveAttribute('lang', 'fr', { timeout: 45_000 });
  await screen.shows('1 équipe inscrite');

  await night.next();
  await screen.shows('Vrai');
  await german.choose(CLAIM, 'Wahr');
  await german.shows(/Richtig!\s+\+1,5\s+Die Antwort\s+Wahr\s+Platz\s+1\s+Punkte\s+1,5/);
  await night.host('end');
  await screen.shows('1,5 point');
});
