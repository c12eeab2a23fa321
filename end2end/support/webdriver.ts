import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Builder, By, error, type WebDriver, type WebElement } from 'selenium-webdriver';
import firefox from 'selenium-webdriver/firefox.js';
import { freePorts } from './ports';
import { program } from './programs';
import { expect } from './server';

/** Firefox would otherwise call home as it starts. With no DNS, only an address in figures can be reached. */
const OFFLINE_FIREFOX = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
  'app.normandy.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

/** Starts a browser that keeps its files in `home`, and says how to stop each thing that it starts. */
type Launch = (home: string, atEnd: (stop: () => unknown) => void) => Promise<WebDriver>;

/** Playwright drives only its own builds of these two. WebDriver drives the ones that people have. */
export const ENGINES: Record<'Firefox' | 'WebKit', Launch> = {
  async Firefox(home) {
    const options = new firefox.Options().setBinary(program(['firefox-esr', 'firefox'], 'PUB_TRIVIA_FIREFOX'));
    options.addArguments('--headless');
    for (const [name, value] of Object.entries(OFFLINE_FIREFOX)) options.setPreference(name, value);
    const service = new firefox.ServiceBuilder(program(['geckodriver'])).setEnvironment({ HOME: home, TMPDIR: home });
    return firefox.Driver.createSession(options, service.build());
  },

  /** It has no headless mode, and calls nobody by itself. */
  async WebKit(home, atEnd) {
    const display = spawn(program(['Xvfb']), ['-displayfd', '1', '-nolisten', 'tcp']);
    atEnd(() => display.kill());
    const [number] = await once(display.stdout, 'data');
    const env = { HOME: home, DISPLAY: `:${Number(number)}`, NO_AT_BRIDGE: '1' };
    const [port] = await freePorts(1);
    const service = spawn(program(['WebKitWebDriver']), ['--host=127.0.0.1', `--port=${port}`], {
      env,
      stdio: 'ignore',
    });
    atEnd(() => service.kill());
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass();
    return new Builder().disableEnvironmentOverrides().usingServer(url).forBrowser('MiniBrowser').build();
  },
};

/** A player's phone, in a browser that WebDriver drives. */
export class DrivenPhone {
  constructor(readonly driver: WebDriver) {}

  async scan(url: string): Promise<void> {
    await this.driver.get(url);
    await this.use('//body[@data-live]', async () => {});
  }

  async reload(): Promise<void> {
    await this.scan(await this.driver.getCurrentUrl());
  }

  /** Into the box in the form that has these words. */
  async type(beside: string, text: string): Promise<void> {
    await this.use(box(beside), (input) => input.sendKeys(text));
  }

  async holds(beside: string, text: string): Promise<void> {
    await this.use(box(beside), async (input) => expect(await input.getProperty('value')).toBe(text));
  }

  async press(words: string): Promise<void> {
    await this.use(`//button[contains(., "${words}")]`, (button) => button.click());
  }

  /** Words as they are laid out. */
  async shows(words: RegExp): Promise<void> {
    await expect.poll(() => this.text()).toMatch(new RegExp(words, 'is'));
  }

  private text(): Promise<string> {
    return this.driver.executeScript('return document.querySelector("main").innerText');
  }

  /** Waits for the element, which may be drawn again between being found and being used. */
  private async use(xpath: string, action: (element: WebElement) => Promise<void>): Promise<void> {
    const attempt = async () => {
      try {
        await action(await this.driver.findElement(By.xpath(xpath)));
        return true;
      } catch (thrown) {
        if (thrown instanceof error.NoSuchElementError || thrown instanceof error.StaleElementReferenceError)
          return false;
        throw thrown;
      }
    };
    await expect.poll(attempt, { message: `Looking for ${xpath}` }).toBe(true);
  }
}

const box = (beside: string) => `//form[contains(., "${beside}")]//input[not(@type="hidden")]`;
