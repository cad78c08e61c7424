// The page by itself: loading, determinism, storage and sound.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

const MAX_DOWNLOAD_BYTES = 3_000_000;
const MAX_MENU_MS = 2000;
const DESKTOP = { viewport: { width: 1280, height: 720 } };

function replays() {
  const folder = path.join(ROOT, "replays");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tandem"));
  assert.ok(names.length > 0, "there are replays");
  return names.map((name) => path.join(folder, name));
}

const linesOf = (command, ...args) => String(execFileSync(command, args)).trim().split("\n");

// Chromium's own start keeps both cores busy for a while, and is no part of loading a page.
async function finishesStarting(browser) {
  const devTools = await browser.newBrowserCDPSession();
  const cpuSeconds = async () => {
    const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await until("Chromium to be idle", async () => {
    const before = await cpuSeconds();
    await sleep(500);
    return (await cpuSeconds()) - before < 0.05;
  });
}

// With an empty cache.
async function loadMenu(stage, web, browser) {
  const tab = await stage.open(web, { browser, ...DESKTOP });
  await tab.shows("menu");
  const load = await tab.page.evaluate(() => ({
    ms: Math.round(performance.getEntriesByName("menu")[0].startTime),
    bytes: performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  }));
  await tab.screenshot("menu");
  await tab.page.close();
  return load;
}

module.exports = {
  async "the download is small"(stage) {
    const { bytes } = await loadMenu(stage, (await stage.serve()).web);
    assert.ok(bytes > 0 && bytes < MAX_DOWNLOAD_BYTES, `${bytes} bytes`);
    return `${bytes} bytes`;
  },

  async "benchmark: the menu is soon up"(stage) {
    const { web } = await stage.serve();
    const browser = await stage.browser();
    await finishesStarting(browser);
    const times = [];
    for (let visit = 0; visit < 3; visit++) times.push((await loadMenu(stage, web, browser)).ms);
    const figures = `menu after ${times.join(", ")} ms`;
    assert.ok(Math.max(...times) < MAX_MENU_MS, figures);
    return figures;
  },

  async "every replay has one hash natively, on aarch64 and in wasm"(stage) {
    const files = replays();
    const native = linesOf(process.env.TANDEM, "replay", "verify", "--json", ...files).map((line) => JSON.parse(line).hash);
    assert.equal(native.length, files.length);
    assert.deepEqual(linesOf("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", process.env.ARM_VERIFIER, ...files), native);
    const onArm = `qemu-aarch64 -L /usr/aarch64-linux-gnu '${process.env.ARM_VERIFIER}'`;
    const [compared] = linesOf(process.env.TANDEM, "replay", "diff", "--json", files[0], "--with", onArm);
    assert.equal(JSON.parse(compared).every_frame, true);
    const tab = await stage.open((await stage.serve()).web);
    await tab.shows("menu");
    const inWasm = await tab.withModule("tandem.js", ({ verify }, all) => {
      return all.map((base64) => verify(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))));
    }, files.map((file) => fs.readFileSync(file, "base64")));
    assert.deepEqual(inWasm, native);
    return `${files.length} replays`;
  },

  async "a desktop keeps settings and records, makes sound and opens a dropped replay"(stage) {
    const prepare = () => {
      // These are Safari's, and a page on plain http has no `storage`.
      Object.defineProperties(navigator, {
        audioSession: { value: { type: "auto" } },
        storage: { value: { persist: async () => ((window.isAskedToKeep = true), false) } },
      });
      window.loudest = 0;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
        start.call(this, when);
      };
    };
    const tab = await stage.open((await stage.serve()).web, { prepare, timezoneId: "Asia/Kathmandu", ...DESKTOP });
    await tab.click("settings", "settings");
    await tab.field("name");
    await tab.page.fill("#field", "小明 <b>");
    await tab.screenshot("settings");
    await tab.click("network");
    await tab.place("network-ice");
    await tab.screenshot("network");
    await tab.click("back", "menu");
    await tab.click("play", "play");
    await tab.click("mode-marathon");
    await tab.click("go", "match");
    const isAskedToKeep = () => tab.page.evaluate(() => window.isAskedToKeep ?? false);
    assert.equal(await isAskedToKeep(), false, "nothing is worth keeping yet");
    await tab.playBlocks();
    await tab.shows("result");
    await tab.screenshot("result");
    assert.equal(await isAskedToKeep(), true);
    assert.equal(await tab.page.evaluate(() => navigator.audioSession.type), "playback");
    assert.ok((await tab.page.evaluate(() => window.loudest)) > 0.02, "sound was played");

    await tab.visit(tab.page.url());
    await tab.click("records", "records");
    await tab.screenshot("records");
    await tab.click("place-1", "viewer");
    await tab.click("back", "records");
    await tab.click("back", "menu");
    await tab.click("play", "play");
    await tab.place("race");
    await tab.click("back", "menu");
    await tab.click("replays", "replays");
    await tab.screenshot("replays");
    await tab.click("replay-0", "viewer");
    const info = await stage.tandem("replay", "info", await tab.download("kept.tandem")).event("replay");
    assert.deepEqual([info.seats[0].name, info.complete], ["小明 <b>", true]);
    const [file] = await tab.withModule("storage.js", ({ list }) => list("replays"));
    const inKathmandu = new Date((info.started_at + 345 * 60) * 1000).toISOString().slice(0, 19);
    assert.ok(file.includes(inKathmandu.replace("T", "-").replaceAll(":", "")), `${file} is named by local time`);
    const kept = await tab.withModule("storage.js", ({ list, read }) => {
      return [...list("profiles"), "settings.toml"].map((path) => new TextDecoder().decode(read(path)));
    });
    assert.equal(kept.filter((text) => text.includes("小明 <b>")).length, 2, "the profile and the settings");

    await tab.click("back", "replays");
    await tab.click("more-0", "details");
    await tab.click("delete", "deletion");
    await tab.click("confirm", "replays");
    await tab.visit(tab.page.url());
    await tab.shows("menu");
    assert.deepEqual(await tab.withModule("storage.js", ({ list }) => list("replays")), []);
    await tab.drop("回放.tandem", fs.readFileSync(replays().at(-1)));
    await tab.shows("viewer");
    await tab.click("timeline");
    await tab.click("pause");
    await tab.logs(/viewer frame=\d{3}/);
    await tab.screenshot("viewer");
    await tab.reload();
    await tab.click("replays", "replays");
    await tab.click("replay-0", "viewer");
    await tab.withModule("visit.js", ({ setActivity }) => ['{"is_in_match":true}', "{}"].forEach(setActivity));
    assert.equal(await isAskedToKeep(), false, "a later visit's match does not ask again");
  },

  async "records that the first release stored with no replay are linked again"(stage) {
    const tab = await stage.open((await stage.serve()).web);
    await tab.click("play", "play");
    await tab.click("mode-marathon");
    await tab.click("go");
    await tab.playBlocks();
    await tab.shows("result");
    const unlinked = await tab.withModule("storage.js", (storage) => {
      const path = storage.list("profiles").find((path) => path.endsWith(".json"));
      const text = new TextDecoder().decode(storage.read(path)).replaceAll(/"replay":"[^"]+"/g, '"replay":null');
      storage.write(path, new TextEncoder().encode(text));
      storage.remove("profiles/linked");
      return text.match(/"replay":null/g).length;
    });
    assert.equal(unlinked, 2, "the best result, and the history");
    await sleep(1500);
    await tab.reload();
    await tab.click("records", "records");
    await tab.click("place-1", "viewer");
  },
};
