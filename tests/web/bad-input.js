// What goes wrong on a user's side gets a message that names it.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const https = require("node:https");
const { ADDRESS, SITE } = require("./stage.js");
const { until } = require("./tab.js");

const alertSays = (tab, text) => tab.page.getByRole("alert").filter({ hasText: text }).waitFor();

async function playsOffline(tab) {
  await tab.click("play", "play");
  await tab.click("go", "match");
}

module.exports = {
  async "no WebGL"(stage) {
    const tab = await stage.open((await stage.serve()).web, { browser: await stage.browser("--disable-3d-apis") });
    await alertSays(tab, "needs WebGL");
    await tab.screenshot("message");
  },

  async "the page opened as a file"(stage) {
    await alertSays(await stage.open(`file://${SITE}/index.html`), "from a web server");
  },

  async "blocked storage"(stage) {
    const prepare = () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("access is denied", "SecurityError");
      };
    };
    const tab = await stage.open((await stage.serve()).web, { prepare });
    await alertSays(tab, "blocks storage");
    await tab.page.getByRole("button", { name: "Close" }).click();
    await playsOffline(tab);
  },

  async "full storage"(stage) {
    const { web } = await stage.serve();
    const [context] = (await stage.browser()).contexts();
    const devTools = await context.newCDPSession(await context.newPage());
    await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(web).origin, quotaSize: 1 });
    const tab = await stage.open(web, { context });
    await playsOffline(tab);
    await alertSays(tab, "storage is full");
    await tab.screenshot("message");
  },

  async "bad links and files"(stage) {
    const { web } = await stage.serve();
    const tab = await stage.open(`${web}#room=7KQ2M`);
    await tab.logs(/notice: "7KQ2M" is not a room code/);
    await tab.visit(`${web}#level=3`);
    await tab.logs(/notice: .* is not an invite link/);
    await tab.visit(`${web}#room=7KQ2M-X9TB4`);
    await tab.enters("notice");
    await tab.logs(/notice: Nobody is hosting room \*{5}-\*{5}/);
    await tab.place("ok");
    const below = tab.widgets.ok;
    await tab.drop("<b>notes.txt", Buffer.from("These are my notes, and no replay."));
    await tab.logs(/notice: <b>notes.txt\s+.*not a Tandem replay/);
    // The log comes before the first frame, in which a click would find no button.
    await until("the upper notice", () => /^\d/.test(tab.widgets.ok) && tab.widgets.ok !== below);
    await tab.click("ok");
    await tab.click("ok", "menu");
  },

  async "a ws server on an https page"(stage) {
    const { url, web } = await stage.serve();
    const pem = stage.file("site.pem");
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-keyout", pem, "-out", pem], { stdio: "ignore" });
    const proxy = https.createServer({ key: fs.readFileSync(pem), cert: fs.readFileSync(pem) }, async (request, response) => {
      try {
        const file = await fetch(new URL(request.url, web));
        response.writeHead(file.status, { "content-type": file.headers.get("content-type") });
        response.end(Buffer.from(await file.arrayBuffer()));
      } catch {
        // The service worker may still be fetching when the server is stopped.
        response.destroy();
      }
    });
    proxy.listen(8443, ADDRESS).unref();
    const tab = await stage.open(`https://${ADDRESS}:8443/#room=7KQ2M-X9TB4,server=${url}`, { ignoreHTTPSErrors: true });
    await tab.shows("welcome");
    await tab.click("go");
    const [notice] = await tab.logs(/notice: .*/);
    assert.match(notice, new RegExp(`https://.*${url}.*wss://`));
  },

  async "the server gives out its folder alone"(stage) {
    const { web } = await stage.serve();
    const status = async (path) => (await fetch(web + path)).status;
    const paths = ["manifest.json", "health", "missing.js", "..%2f..%2fCargo.toml"];
    assert.deepEqual(await Promise.all(paths.map(status)), [200, 200, 404, 404]);
    await stage.tandem("serve", "--listen", `${ADDRESS}:0`, "--web", stage.folder).says(/error: .*no index.html/);
  },
};
