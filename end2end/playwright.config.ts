import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function chromium(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const found = process.env.PUB_TRIVIA_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error('Install chromium, or set PUB_TRIVIA_CHROMIUM to the path of Chromium or Chrome.');
  return found;
}

export default defineConfig({
  testDir: 'tests',
  forbidOnly: !!process.env.CI,
  // A test that passes only sometimes has found a bug.
  retries: 0,
  // Generous, since a test drives several browsers and a server on as few as two cores.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    actionTimeout: 15_000,
    launchOptions: { executablePath: chromium() },
    screenshot: 'only-on-failure',
  },
});
