// Installing, play with no network, and a new build behind a cache that still has files of the old one.

const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { SITE } = require("./stage.js");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const MARKED = /(timer|speaker)\.js$/;

const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");

// The site as another build, by path. Two of its scripts tell the page which build they are of.
function edition(number) {
  const rename = (text) => text.replaceAll(/build-[0-9a-f]{12}/g, `build-${number}`);
  const files = new Map();
  let worker = rename(fs.readFileSync(path.join(SITE, "offline.js"), "utf8"));
  for (const name of fs.readdirSync(SITE)) {
    const bytes = fs.readFileSync(path.join(SITE, name));
    const mark = MARKED.test(name) ? `\n(window.editions ??= []).push(${number});` : "";
    files.set(rename(name), /\.(js|html)$/.test(name) ? rename(String(bytes)) + mark : bytes);
    worker = worker.replace(hash(bytes), hash(files.get(rename(name))));
  }
  return files.set("offline.js", worker);
}

const only = (files, pattern) => [...files].filter(([name]) => pattern.test(name));

function prepare() {
  const { request } = WakeLock.prototype;
  WakeLock.prototype.request = async function (type) {
    return (window.lock = await request.call(this, type));
  };
}

const update = (tab) => tab.page.evaluate(async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  for (let wait = 0; wait < 200 && (registration.installing || registration.active.state !== "activated"); wait++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
});

module.exports = {
  async "the site installs, plays with no network, and never mixes two builds"(stage) {
    const [first, second] = [edition(1), edition(2)];
    // With none, the network is down.
    let served = first;
    const server = http.createServer((request, response) => {
      if (!served) return request.destroy();
      const name = new URL(request.url, "http://site").pathname.slice(1) || "index.html";
      response.writeHead(served.has(name) ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "", "cache-control": "no-store" });
      response.end(served.get(name));
    });
    // Only a secure origin has service workers, and loopback counts as one.
    server.listen(8090, "127.0.0.1").unref();
    const [context] = (await stage.browser()).contexts();
    const tab = await stage.open("http://127.0.0.1:8090/", { context, prepare });
    const editionsFrom = async (files) => {
      served = files && new Map(files);
      await tab.reload();
      await tab.shows("menu");
      return tab.page.evaluate(() => window.editions);
    };
    await tab.shows("menu");
    await update(tab);
    const devTools = await context.newCDPSession(tab.page);
    assert.deepEqual((await devTools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    assert.deepEqual(await editionsFrom(undefined), [1, 1]);
    await tab.click("play", "play");
    await tab.click("go", "match");
    assert.equal(await tab.page.evaluate(() => window.lock.released), false, "the screen stays awake");
    await tab.playBlocks();
    await tab.shows("result");
    assert.equal(await tab.page.evaluate(() => window.lock.released), true);

    assert.deepEqual(await editionsFrom([...second, ...only(first, /timer|offline/)]), [2, 2], "an old script, and the site goes first");
    assert.deepEqual(await editionsFrom([...second, ...only(first, /index/)]), [1, 1], "an old page, whose files are gone");
    await update(tab);
    assert.deepEqual(await editionsFrom(undefined), [1, 1], "the old page is not kept with new files");

    served = new Map([...second, ...only(second, /timer/).map(([name]) => [name, second.get("index.html")])]);
    await update(tab);
    assert.deepEqual(await editionsFrom(undefined), [1, 1], "nor is a page that stands for a missing script");

    served = second;
    await update(tab);
    assert.deepEqual(await editionsFrom(undefined), [2, 2]);
    assert.equal((await tab.page.evaluate(() => caches.keys())).length, 1);
  },
};
