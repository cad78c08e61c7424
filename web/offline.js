// The service worker. A page comes wholly from the site or wholly from one kept build, never from both.
// The site goes first, since friends can play together only with the same version.

// `cargo xtask web` fills these in. Each file of code has its hash, so a half-updated site is never kept.
const BUILD = "{{build}}";
const FILES = JSON.parse('{{files}}');

const PREFIX = `tandem ${registration.scope} `;
const PATIENCE_MS = 4000;
const offlinePages = new Set();

addEventListener("install", (event) => {
  const requests = Object.entries(FILES).map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + BUILD).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD);
  await Promise.all(older.map((name) => caches.delete(name)));
}

const kept = (request) => caches.match(request, { cacheName: PREFIX + BUILD, ignoreSearch: true, ignoreVary: true });

async function openPage({ request, resultingClientId }) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => {}), late]);
  if (response && response.status < 500) return response;
  const page = await kept(request.url.replace(/index\.html(?=[?#]|$)/, ""));
  if (page) offlinePages.add(resultingClientId);
  return page ?? fresh;
}

addEventListener("fetch", (event) => {
  const { request, clientId } = event;
  if (request.mode === "navigate") event.respondWith(openPage(event));
  else if (offlinePages.has(clientId)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
