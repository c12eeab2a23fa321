import { downloadedKB } from '../support/download';
import { expect, test } from '../support/pub';
import { stouts } from '../support/quizzes';

/** A second or so on a poor mobile connection. */
const BUDGET_KB = 220;

test.skip(process.env.PUB_TRIVIA_BINARY?.includes('/debug/') === true, 'A debug build is neither small nor gzipped');

test(`all that the join page loads is under ${BUDGET_KB} kB`, async ({ night, pub }) => {
  await night.open(stouts(1));
  // French has the longest messages.
  const phone = await pub.phone(undefined, { locale: 'fr' });
  await phone.scan(night.table(0));
  await phone.page.waitForLoadState();
  const kB = await downloadedKB(phone.page);
  console.log(`  The join page loads ${kB.toFixed(0)} kB`);
  expect(kB, 'the WASM is counted').toBeGreaterThan(BUDGET_KB / 4);
  expect(kB).toBeLessThanOrEqual(BUDGET_KB);
});
