import type { Page } from '@playwright/test';
import type { Server } from './server';

export const OWNER = { name: 'Sam', password: 'correct horse' };

/** Follows the link that a first start prints, and leaves `page` signed in on the console's home. */
export async function createOwner(page: Page, server: Server): Promise<void> {
  const [link] = await server.printed(/http\S+\/setup\/\w+(?=\n)/);
  await page.goto(link);
  await page.getByLabel('Your name').fill(OWNER.name);
  await page.getByLabel('Choose a password').fill(OWNER.password);
  await page.getByRole('button', { name: 'Create my account' }).click();
  await page.waitForURL('**/host');
}

export async function signIn(page: Page, password = OWNER.password): Promise<void> {
  await page.getByLabel('Your name').fill(OWNER.name);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}
