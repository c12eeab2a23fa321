import { defineConfig } from '@playwright/test';
import { FLAGS } from './support/chromium';
import { program } from './support/programs';

export default defineConfig({
  testDir: 'tests',
  forbidOnly: !!process.env.CI,
  // A test that passes only sometimes has found a bug.
  retries: 0,
  workers: 2,
  // Generous, since two tests each drive several browsers and a server on as few as two cores.
  timeout: 240_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    actionTimeout: 15_000,
    launchOptions: { executablePath: program(['chromium'], 'PUB_TRIVIA_CHROMIUM'), args: FLAGS },
    screenshot: 'only-on-failure',
  },
});
