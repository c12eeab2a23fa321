// Lets /staff open with no network. It keeps the page and its files, none of which hold anything of a venue's.
// The server puts `self.release = { id, files }` before this script.

const PAGE = '/staff';
const PREFIX = 'pub-trivia-staff-';
const CACHE = PREFIX + self.release.id;
const FILES = [...self.release.files, '/fonts/inter-extra-bold.otf'];
/** On Wi-Fi that has stalled, a request would hang for minutes. */
const PATIENCE_MS = 4000;

// An open page has loaded all that it needs, so a new worker can take over at once. The page picks its own moment
// to reload.
self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldReleases()));
self.addEventListener('fetch', (event) => {
  const path = new URL(event.request.url).pathname;
  if (path === PAGE) event.respondWith(freshOrKept());
  else if (FILES.includes(path)) event.respondWith(kept(path).then((file) => file ?? fetch(event.request)));
});

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([PAGE, ...FILES]);
  // During a rolling deploy the page may be another release's, which needs other files. The browser tries again later.
  if (!(await (await cache.match(PAGE)).text()).includes(self.release.id)) throw new Error('Two releases are serving.');
  await self.skipWaiting();
}

async function dropOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function freshOrKept() {
  const fresh = await fetch(PAGE, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => Response.error());
  return fresh.ok ? fresh : ((await kept(PAGE)) ?? fresh);
}

function kept(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}
