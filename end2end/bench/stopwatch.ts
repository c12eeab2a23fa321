import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from '@playwright/test';

/** A quick typist's gap between keys. */
const GAP_MS = 100;
const PRESSES = 20;

export const upTo = (count: number) => [...Array(count).keys()];
/** These keys in turn, for as many presses as one figure needs. */
export const again = (...keys: string[]) => upTo(PRESSES).map((at) => keys[at % keys.length]);

/** Times key presses on one page, by the page's own clock. */
export class Stopwatch {
  private constructor(
    private readonly page: Page,
    private readonly devtools: CDPSession,
  ) {}

  static async on(page: Page, title: string): Promise<Stopwatch> {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    await page.evaluate(markPaints);
    print(`${title}, ms`, ['median', 'worst', 'CPU a key', 'long frame']);
    return new Stopwatch(page, devtools);
  }

  /**
   * From each key to the next paint. The CPU is the page's main thread's, with the saves and fetches that follow.
   * So is the longest frame, which a key at the worst moment would wait for. It is 0 if none took over 50 ms.
   */
  async time(name: string, keys: string[], gapMs = GAP_MS): Promise<void> {
    const start = await this.page.evaluate(() => performance.now());
    const [times, before] = [[] as number[], await this.cpuMs()];
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await sleep(gapMs);
      times.push(await this.page.evaluate(takePaint));
    }
    const cpu = ((await this.cpuMs()) - before) / keys.length;
    times.sort((a, b) => a - b);
    const figures = [
      times[times.length >> 1],
      times[times.length - 1],
      cpu,
      await this.page.evaluate(longestFrameSince, start),
    ];
    print(
      `  ${name}`,
      figures.map((figure) => figure.toFixed(0)),
    );
  }

  private async cpuMs(): Promise<number> {
    const { metrics } = await this.devtools.send('Performance.getMetrics');
    return 1_000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
  }
}

function print(name: string, cells: string[]): void {
  console.log(`  ${name.padEnd(40)}${cells.map((cell) => cell.padStart(11)).join('')}`);
}

/** A message posted from an animation frame arrives once that frame is painted. */
function markPaints(): void {
  let start = 0;
  const measure = () =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => performance.measure('key', { start });
      port2.postMessage(null);
    });
  const pressed = (event: KeyboardEvent) => {
    if (['Alt', 'Control', 'Shift'].includes(event.key)) return;
    start = event.timeStamp;
    measure();
  };
  addEventListener('keydown', pressed, true);
  // A letter may reach its field a frame after its key went down.
  addEventListener('input', measure, true);
  new PerformanceObserver((frames) => {
    for (const { startTime, duration } of frames.getEntries())
      performance.measure('frame', { start: startTime, duration });
  }).observe({ type: 'long-animation-frame' });
}

async function takePaint(): Promise<number> {
  while (!performance.getEntriesByName('key').length) await new Promise((later) => setTimeout(later));
  const took = Math.max(...performance.getEntriesByName('key').map(({ duration }) => duration));
  performance.clearMeasures('key');
  return took;
}

function longestFrameSince(start: number): number {
  const frames = performance.getEntriesByName('frame').filter(({ startTime }) => startTime >= start);
  return Math.max(0, ...frames.map(({ duration }) => duration));
}
