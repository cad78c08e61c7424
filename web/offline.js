// The service worker. It keeps one whole build, for when the site does not answer.
// The site goes first, since friends can play together only with the same version.

// `cargo xtask web` fills these in. Each file of code has its hash, since some hosts answer for a missing file with a page.
const BUILD = "{{build}}";
const FILES = JSON.parse('{{files}}');

const PREFIX = `tandem ${registration.scope} `;
const PATIENCE_MS = 4000;
const offlinePages = new Set();

addEventListener("install", (event) => event.waitUntil(keepBuild().then(() => skipWaiting())));

async function keepBuild() {
  const { "./": _, ...rest } = FILES;
  // The page has no hash, since a host may add to it. A cache in front may still have another build's.
  const page = await fetch("./", { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(BUILD)) throw new Error(`the page is not that of ${BUILD}`);
  const cache = await caches.open(PREFIX + BUILD);
  await cache.addAll(Object.entries(rest).map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" })));
  await cache.put("./", page);
}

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
  // A file with the build's name never changes, and the site may have dropped it.
  const isOfBuild = request.url.startsWith(registration.scope + BUILD);
  if (request.mode === "navigate") event.respondWith(openPage(event));
  else if (isOfBuild || offlinePages.has(clientId)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
