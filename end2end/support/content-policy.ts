import type { BrowserContext, BrowserType } from '@playwright/test';

/** What pages have reported since the last test ended. */
export const violations: string[] = [];

/** Listens to every page of every browser that `type` launches from now on, whoever launches it. */
export function watchContentPolicy(type: BrowserType): void {
  const [launch, launchPersistentContext] = [type.launch.bind(type), type.launchPersistentContext.bind(type)];
  type.launchPersistentContext = (...options) => launchPersistentContext(...options).then(watch);
  type.launch = async (options) => {
    const browser = await launch(options);
    const newContext = browser.newContext.bind(browser);
    browser.newContext = (options) => newContext(options).then(watch);
    return browser;
  };
}

/** The browser's own message comes even where scripts are off. */
function watch(context: BrowserContext): BrowserContext {
  return context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) violations.push(`${message.page()?.url()}: ${message.text()}`);
  });
}
