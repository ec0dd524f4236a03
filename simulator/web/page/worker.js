// The service worker, which keeps the game for playing offline.
//
// `cargo xtask web` fills in these two. The folder's name is a hash of the release, so no cache on
// the way can mix two releases' files, and each release changes this script, which starts an update.
const FOLDER = '{{folder}}';
const FILES = '{{files}}'.split(' ');

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One host may have Lob in several folders.
const RELEASES = `lob ${scope} release `;
const ENGINES = `lob ${scope} engines`;

async function install() {
  const page = await (await fetch('index.html', { cache: 'no-cache' })).text();
  // The browser tries again at the next visit.
  if (!page.includes(FOLDER)) throw new Error('The host still has the last release of the page.');
  const cache = await caches.open(RELEASES + FOLDER);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.startsWith(FOLDER) ? 'force-cache' : 'no-cache' })));
  // A new response, since a host may have redirected the first, and a navigation cannot use that.
  await cache.put('index.html', new Response(page, { headers: { 'Content-Type': 'text/html' } }));
  await worker.skipWaiting();
}

/** The release before stays, for a page that is still loading it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(RELEASES) && name !== RELEASES + FOLDER);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || 'index.html';
  const kept = (await caches.match(path, { cacheName: RELEASES + FOLDER })) ?? (await caches.match(path));
  if (kept) return kept;
  const response = await fetch(request);
  // A frozen engine never changes, so it is kept from its first use, through every release.
  if (path.startsWith('engines/') && response.ok) {
    const copy = response.clone();
    await caches.open(ENGINES).then((cache) => cache.put(path, copy)).catch(console.warn);
  }
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});
