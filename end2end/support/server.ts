import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { violations, watchContentPolicy } from './content-policy';

export { expect };

const ROOT = join(import.meta.dirname, '../..');
const BINARY = resolve(process.env.PUB_TRIVIA_BINARY ?? join(ROOT, 'target/release/pub-trivia'));
/** The developer's own settings, such as a database URL, must not reach a server under test. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PUB_TRIVIA_')));

/** The real binary, on a free loopback port, with a data folder of its own. */
export class Server {
  /** Everything that it has printed, across restarts. */
  output = '';
  port = 0;
  private child?: ChildProcess;

  private constructor(
    readonly dataDir: string,
    private flags: string[],
    private readonly database = ['--data-dir', dataDir],
  ) {}

  /** Runs `work` against a new server, given extra `flags`, and then leaves nothing behind. */
  static async with(flags: string[], work: (server: Server) => Promise<void>): Promise<void> {
    const server = new Server(await mkdtemp(join(tmpdir(), 'pub-trivia-e2e-')), flags);
    try {
      await server.start();
      await work(server);
    } finally {
      // A killed server leaves its PostgreSQL running, for the next one to adopt and stop.
      if (server.child?.signalCode) await server.start();
      await server.stop();
      await rm(server.dataDir, { recursive: true });
    }
  }

  /** Runs `work` against another node, which shares this server's database as nodes behind a load balancer do. */
  async withNode(flags: string[], work: (node: Server) => Promise<void>): Promise<void> {
    const url = `postgres://pub_trivia@localhost/postgres?host=${join(this.dataDir, 'postgres')}`;
    const node = new Server(this.dataDir, ['--no-https', ...flags], ['--database-url', url]);
    try {
      await node.start();
      await work(node);
    } finally {
      await node.stop();
    }
  }

  /** Comes back as another release. */
  async upgrade(): Promise<void> {
    await this.stop();
    this.flags = [...this.flags, '--release-name', 'later'];
    await this.start();
  }

  async stop(): Promise<void> {
    await this.signal('SIGTERM');
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts it unless it is running. After the first time, it takes the same port. */
  async start(): Promise<void> {
    if (this.running) return;
    const from = this.output.length;
    const serve = ['serve', '--listen', `127.0.0.1:${this.port}`, ...this.database, ...this.flags];
    this.child = spawn(BINARY, serve, { env });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text) => {
        this.output += text;
      });
    }
    await once(this.child, 'spawn');
    this.port = Number((await this.printed(/listening on 127\.0\.0\.1:(\d+)\n/, from))[1]);
  }

  /** As `kill -9`. */
  async kill(): Promise<void> {
    await this.signal('SIGKILL');
  }

  /** Waits until the output, from the offset `from`, matches. */
  async printed(pattern: RegExp, from = 0): Promise<RegExpMatchArray> {
    for (;;) {
      const match = this.output.slice(from).match(pattern);
      if (match) return match;
      if (!this.running) throw new Error(`The server stopped before printing ${pattern}:\n${this.output}`);
      await sleep(20);
    }
  }

  /** Runs a subcommand on this server's data, and gives what it printed. */
  async run(...subcommand: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(BINARY, [...subcommand, ...this.database], { env });
    return stdout.trim();
  }

  private get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  private async signal(signal: NodeJS.Signals): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, 'exit');
  }
}

/** Each worker has one `server`, and relative addresses point at it. No page may break its content policy. */
export const test = base.extend<{ contentPolicy: undefined; closedPages: undefined }, { server: Server }>({
  playwright: [
    async ({ playwright }, use) => {
      watchContentPolicy(playwright.chromium);
      await use(playwright);
    },
    { scope: 'worker' },
  ],
  contentPolicy: [
    async ({}, use) => {
      await use(undefined);
      expect(violations.splice(0)).toEqual([]);
    },
    { auto: true },
  ],
  // A page that was left open would go on reconnecting through every later test.
  closedPages: [
    async ({ browser }, use) => {
      await use(undefined);
      await Promise.all(browser.contexts().map((context) => context.close()));
    },
    { auto: true },
  ],
  server: [({}, use) => Server.with([], use), { scope: 'worker' }],
  baseURL: async ({ server }, use, info) => {
    const from = server.output.length;
    await use(server.url);
    if (info.status !== info.expectedStatus) await info.attach('server', { body: server.output.slice(from) });
  },
});
