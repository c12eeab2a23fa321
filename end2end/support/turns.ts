import type { Page } from '@playwright/test';

export const PAGE_MS = 8_000;
export const LEAGUE_MS = 16_000;

/** The screen's pages and its league wait for `turn`. Playwright's own clock has timer ids that WASM cannot hold. */
export async function takeTurnsByHand(screen: Page): Promise<void> {
  const takeOver = (periods: number[]) => {
    const [start, stop] = [window.setInterval, window.clearInterval];
    const turns = new Map<unknown, [number, () => void]>();
    const setInterval = (work: () => void, millis: number) => {
      const id = start(periods.includes(millis) ? () => {} : work, millis);
      turns.set(id, [millis, work]);
      return id;
    };
    const clearInterval = (id: number) => {
      turns.delete(id);
      stop(id);
    };
    Object.assign(window, { setInterval, clearInterval });
    window.addEventListener('turn', (event) => {
      for (const [millis, work] of [...turns.values()]) if (millis === (event as CustomEvent).detail) work();
    });
  };
  await screen.addInitScript(takeOver, [PAGE_MS, LEAGUE_MS]);
}

/** Gives a turn to whatever has one this often. */
export async function turn(screen: Page, millis: number): Promise<void> {
  await screen.evaluate((detail) => window.dispatchEvent(new CustomEvent('turn', { detail })), millis);
}
