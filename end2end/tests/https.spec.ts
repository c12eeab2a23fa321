import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { promisify } from 'node:util';
import { resolving } from '../support/chromium';
import { createOwner, signIn } from '../support/owner';
import { freePorts } from '../support/ports';
import { expect, Server, test } from '../support/server';

const DOMAIN = 'quiz.test';

function fetchTrusting(ca: string, port: number | undefined, path: string, servername = ''): Promise<string> {
  return new Promise((resolve, reject) => {
    get({ host: '127.0.0.1', port, path, ca, servername, agent: false }, (reply) => resolve(text(reply))).on(
      'error',
      reject,
    );
  });
}

interface Authority {
  /** For `serve`. */
  flags: string[];
  /** Where the authority looks for the server. */
  port: number;
  root: string;
}

/** Runs Pebble, Let's Encrypt's test authority, with a name server that points every name at this computer. */
async function withPebble(lifeSeconds: number, work: (authority: Authority) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'pub-trivia-pebble-'));
  const [directory, management, dns, dnsManagement, port = 0] = await freePorts(5);
  const [certificate, privateKey, config] = [join(folder, 'cert'), join(folder, 'key'), join(folder, 'config')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=Pebble'.split(' ');
  const extensions = ['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'];
  await promisify(execFile)('openssl', [...request, ...extensions, '-out', certificate, '-keyout', privateKey]);
  const addresses = { listenAddress: `127.0.0.1:${directory}`, managementListenAddress: `127.0.0.1:${management}` };
  const pebble = { ...addresses, certificate, privateKey, tlsPort: port, certificateValidityPeriod: lifeSeconds };
  await writeFile(config, JSON.stringify({ pebble }));

  const env = { ...process.env, PEBBLE_VA_NOSLEEP: '1', PEBBLE_WFE_NONCEREJECT: '0' };
  const only = ['-http01=', '-https01=', '-tlsalpn01=', '-defaultIPv6=', `-management=127.0.0.1:${dnsManagement}`];
  const children = [
    spawn('pebble-challtestsrv', [...only, `-dns01=127.0.0.1:${dns}`], { stdio: 'ignore' }),
    spawn('pebble', ['-config', config, '-dnsserver', `127.0.0.1:${dns}`], { env, stdio: 'ignore' }),
  ];
  try {
    const ca = await readFile(certificate, 'utf8');
    await expect(() => fetchTrusting(ca, directory, '/dir')).toPass();
    await expect(() => fetch(`http://127.0.0.1:${dnsManagement}`)).toPass();
    const root = await fetchTrusting(ca, management, '/roots/0');
    const acme = ['--acme-directory', `https://127.0.0.1:${directory}/dir`, '--acme-root', certificate];
    await work({ flags: ['--domain', DOMAIN, '--https-listen', `127.0.0.1:${port}`, ...acme], port, root });
  } finally {
    for (const child of children) child.kill();
    await rm(folder, { recursive: true });
  }
}

async function serialAt(port: number): Promise<string> {
  const socket = connect({ host: '127.0.0.1', port, servername: DOMAIN, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

test('--domain gets a certificate, and keeps it across a restart', async () => {
  await withPebble(86_400, ({ flags, port, root }) =>
    Server.with(flags, async (server) => {
      await server.printed(/got a certificate for quiz\.test/);
      await server.printed(new RegExp(`Phones: +https://quiz.test:${port}/t`));
      expect(await fetchTrusting(root, port, '/healthz', DOMAIN)).toBe('ok');
      const serial = await serialAt(port);
      await server.kill();
      await server.start();
      await expect(async () => expect(await serialAt(port)).toBe(serial)).toPass();
    }),
  );
});

test('a certificate near its end is renewed without a restart', async () => {
  await withPebble(9, ({ flags, port }) =>
    Server.with(flags, async (server) => {
      await server.printed(/got a certificate/);
      const first = await serialAt(port);
      await expect.poll(() => serialAt(port), { timeout: 60_000 }).not.toBe(first);
    }),
  );
});

test('signing in on the HTTPS port does not lock the browser out of the plain one', async ({
  playwright,
  launchOptions,
}) => {
  // Browsers count loopback as secure even on plain HTTP, so the test needs a name.
  const args = resolving('quiz.test');
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  await Server.with(['--https-listen', '127.0.0.1:0', '--public-url', `http://${DOMAIN}`], async (server) => {
    const [, port] = await server.printed(/HTTPS is on 127\.0\.0\.1:(\d+)/);
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await createOwner(page, server);
    const secure = `https://${DOMAIN}:${port}/host`;
    for (const home of [secure, `http://${DOMAIN}:${server.port}/host`]) {
      await page.goto(home);
      await signIn(page);
      await expect(page).toHaveURL(home);
    }
    await page.goto(secure);
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.goto(secure);
    await expect(page.getByRole('heading')).toHaveText('Sign in to host');
  }).finally(() => browser.close());
});
