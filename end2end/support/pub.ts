import type { Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test';
import { BigScreen } from './big-screen';
import { Desk } from './desk';
import { Phone } from './phone';
import { ScriptedNight } from './scripted-night';
import { test as base, expect, type Server } from './server';
import { Wifi } from './wifi';

export { expect };

const TABLES = 30;
const HANDSET = { viewport: { width: 390, height: 750 }, isMobile: true, hasTouch: true };

/** The devices at a night. No page on any of them may throw, or load anything from another origin. */
export class Pub {
  private readonly contexts: BrowserContext[] = [];
  private readonly faults: string[] = [];

  constructor(
    private readonly browser: Browser,
    private readonly server: Server,
    private readonly night: ScriptedNight,
  ) {}

  async phone(origin = this.server.url, options: BrowserContextOptions = {}): Promise<Phone> {
    return new Phone(await this.device(origin, { ...HANDSET, ...options }), origin);
  }

  /** A phone that has joined at this table, counted from 0. */
  async team(table: number, name: string, origin?: string): Promise<Phone> {
    const phone = await this.phone(origin);
    await phone.join(this.night.table(table), name);
    return phone;
  }

  /** A browser that the host is signed in on. */
  laptop(origin = this.server.url): Promise<Page> {
    return this.device(origin, { extraHTTPHeaders: this.night.headers });
  }

  /** The console of the night that is open, where the room cannot see it. */
  async desk(origin = this.server.url): Promise<Desk> {
    const desk = new Desk(await this.laptop(origin));
    await desk.page.goto(this.night.consoleUrl.replace(this.server.url, origin));
    await desk.goPrivate();
    return desk;
  }

  async screen(url = this.night.screenUrl): Promise<BigScreen> {
    const page = await this.device(new URL(url).origin, { reducedMotion: 'reduce' });
    await page.goto(url);
    return new BigScreen(page);
  }

  async close(): Promise<void> {
    for (const context of this.contexts) await context.close();
    expect(this.faults).toEqual([]);
  }

  async device(origin: string, options: BrowserContextOptions): Promise<Page> {
    const context = await this.browser.newContext(options);
    this.contexts.push(context);
    context.on('weberror', (thrown) => this.faults.push(String(thrown.error().stack)));
    context.on('request', (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith('http') && url.origin !== origin) this.faults.push(`Loaded ${url}`);
    });
    return context.newPage();
  }
}

/** Each test has a venue of its own, with no quiz open yet. */
export const test = base.extend<{ night: ScriptedNight; pub: Pub; wifi: Wifi }>({
  night: async ({ server }, use) => {
    await server.start();
    await use(await ScriptedNight.at(server, 'The Anchor', TABLES));
  },
  pub: async ({ browser, server, night }, use) => {
    const pub = new Pub(browser, server, night);
    await use(pub);
    await pub.close();
  },
  wifi: async ({ server }, use) => {
    const wifi = await Wifi.to(server.port);
    await use(wifi);
    wifi.close();
  },
});
