import { expect } from '@playwright/test';
import type { Phone } from './phone';
import type { Item } from './traditional-quiz';

/** Fills in any kind of card on a sheet. */
export async function fillIn(phone: Phone, { question }: Item, words: string[]): Promise<void> {
  const card = phone.card(question.prompt);
  for (const [at, word] of words.entries()) {
    if (['choice', 'multi', 'true_false'].includes(question.kind)) await card.getByText(word, { exact: true }).click();
    else if (['order', 'match'].includes(question.kind))
      await card.getByRole('combobox').nth(at).selectOption({ label: word });
    else await card.getByRole('textbox').nth(at).fill(word);
  }
}

export async function allSaved(phone: Phone, count: number): Promise<void> {
  await expect(phone.page.getByRole('status').filter({ hasText: 'Saved' })).toHaveCount(count);
}

/** The same answer as a script sends it. `options` are the card's, as they were shuffled for tonight. */
export function asAnswer({ question }: Item, words: string[], options = ['True', 'False']): object {
  const positions = words.map((word) => options.indexOf(word));
  if (['choice', 'multi', 'true_false'].includes(question.kind)) return { choice: positions };
  if (['order', 'match'].includes(question.kind)) return { order: positions };
  return question.kind === 'parts' ? { parts: words } : { text: words[0] };
}
