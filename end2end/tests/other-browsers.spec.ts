import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as base, expect } from '../support/pub';
import { CHILE, handout, NORWAY, PERU, quiz, stout, timed } from '../support/quizzes';
import { DrivenPhone, ENGINES } from '../support/webdriver';

for (const [engine, launch] of Object.entries(ENGINES)) {
  const test = base.extend<{ phone: DrivenPhone }>({
    phone: async ({}, use, info) => {
      info.skip(engine === 'WebKit' && process.platform !== 'linux', 'WebKitWebDriver is for Linux');
      const home = await mkdtemp(join(tmpdir(), 'pub-trivia-browser-'));
      const stops: (() => unknown)[] = [() => rm(home, { recursive: true, maxRetries: 5 })];
      try {
        const driver = await launch(home, (stop) => stops.unshift(stop));
        stops.unshift(() => driver.quit());
        await driver.manage().window().setRect({ width: 450, height: 900 });
        await use(new DrivenPhone(driver));
      } finally {
        // A browser that has hung must not keep the rest from being stopped.
        for (const stop of stops) await Promise.race([Promise.allSettled([stop()]), sleep(10_000, 0, { ref: false })]);
      }
    },
  });

  test(`a player's journey in ${engine}`, async ({ night, server, phone }, info) => {
    const photograph = async (name: string) =>
      writeFile(info.outputPath(`${name}.png`), await phone.driver.takeScreenshot(), 'base64');
    await night.open(quiz(timed('Mixed', stout(1), PERU), handout('Capitals', CHILE, NORWAY)));
    await phone.scan(night.tableUrl(0));
    await phone.type('Team name', 'Ants');
    await phone.press('Join');
    await phone.shows(/Ants.*You're in!/);

    await night.host('launch', { index: 0 });
    await phone.shows(/Pils/);
    await photograph('question');
    await phone.press('Porter');
    await phone.shows(/Right!.*Points\s+1\b/);

    await night.host('launch', { index: 1 });
    await phone.type(PERU.prompt, 'Lima');
    await phone.driver.manage().deleteAllCookies();
    await phone.reload();
    await phone.holds(PERU.prompt, 'Lima');
    await phone.press('Lock in');
    await phone.shows(/Right!.*Points\s+2\b/);

    await night.host('launch', { index: 2 });
    await phone.type(CHILE.prompt, 'Santiago');
    await phone.shows(/Chile.*Saved.*Norway/);
    await server.kill();
    await phone.type(NORWAY.prompt, 'Oslo');
    await phone.shows(/Reconnecting.*Not sent yet/);
    await photograph('sheet');
    await server.start();
    await phone.shows(/^(?!.*Reconnecting).*Chile.*Saved.*Norway.*Saved/);
    await phone.reload();
    await phone.holds(NORWAY.prompt, 'Oslo');

    await night.control('pens_down');
    await phone.shows(/Pens down/);
    await night.host('end');
    await phone.shows(/You won!.*Place\s+1\s+Points\s+4\b/);
    expect(await night.standings()).toEqual(['1 Ants 4']);
  });
}
