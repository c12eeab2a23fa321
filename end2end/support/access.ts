import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Where the page needs sideways scrolling, and what still moves. */
function spillsAndMotion(): string[] {
  const { scrollWidth, clientWidth } = document.documentElement;
  const wide = [...document.querySelectorAll(':modal, :popover-open')].some((box) => box.scrollWidth > box.clientWidth);
  // The one display's bar only waits and then goes, which is no motion.
  const running = document.getAnimations().filter((one) => (one as CSSAnimation).animationName !== 'fade-away');
  const moving = running.filter((one) => Number(one.effect?.getComputedTiming().endTime) > 1);
  return [
    ...(scrollWidth > clientWidth ? [`the page is ${scrollWidth} wide in ${clientWidth}`] : []),
    ...(wide ? ['a dialog scrolls sideways'] : []),
    ...moving.map((one) => `${(one.effect as KeyframeEffect).target?.className} moves`),
  ];
}

/** The narrowest window that WCAG asks a page to fit. */
const NARROW = { width: 320, height: 640 };

/** Checks a state of a page with reduced motion: by all of axe's usual rules, with text at 200%, and when narrow. */
export async function audit(page: Page, state: string): Promise<void> {
  // A rehearsal's frames hold pages that are checked by themselves. Without frames, the older mode is the same, and quicker.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await axe
    .options({ iframes: false, resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })
    .analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));

  const devTools = await page.context().newCDPSession(page);
  const setText = async (standard: number) => {
    await devTools.send('Page.setFontSizes', { fontSizes: { standard } });
    await expect(page.locator('body')).toHaveCSS('font-size', `${standard}px`);
  };
  await setText(32);
  found.push(...(await page.evaluate(spillsAndMotion)));
  await setText(16);
  await devTools.detach();

  const size = page.viewportSize() ?? NARROW;
  await page.setViewportSize(NARROW);
  found.push(...(await page.evaluate(spillsAndMotion)));
  await page.setViewportSize(size);
  expect.soft(found, state).toEqual([]);
}

/** Reaches a control with Tab alone, and presses a key on it. */
export async function byKeyboard(control: Locator, key = 'Enter'): Promise<void> {
  await expect(control).toBeVisible();
  const { keyboard } = control.page();
  for (let tabs = 0; tabs < 100 && !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
    await keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
  await keyboard.press(key);
}

/** Waits until a live region holds these words, which is what has a screen reader say them. */
export async function announces(page: Page, words: string): Promise<void> {
  const regions = page.locator('[aria-live=polite], [role=status], [role=alert]');
  await expect(regions.filter({ hasText: words }).first()).toBeAttached();
}
