// The page by itself: loading, determinism, storage, sound, and phones.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { PHONE, ROOT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

const MAX_DOWNLOAD_BYTES = 3_000_000;
const MAX_MENU_MS = 2000;
const DESKTOP = { viewport: { width: 1280, height: 720 } };
const DRAG = 60;
// In the simulation's 256ths of a unit.
const PHONE_PIXEL = (256 * 720) / PHONE.viewport.height;
const PLANE_START = { x: 280 * 256, y: 560 * 256 };

function replays() {
  const folder = path.join(ROOT, "replays");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tandem"));
  assert.ok(names.length > 0, "there are replays");
  return names.map((name) => path.join(folder, name));
}

const linesOf = (command, ...args) => String(execFileSync(command, args)).trim().split("\n");

// Leaves the match, and gives the first seat as a native peer reads it from the downloaded replay.
async function lastSeat(tab) {
  const { frame } = tab;
  await tab.visit(tab.page.url());
  await tab.tap("replays", "replays");
  await tab.tap("replay-0", "viewer");
  const state = execFileSync(process.env.TANDEM, ["replay", "dump", `--frame=${frame}`, await tab.download("last.tandem")]);
  await tab.visit(tab.page.url());
  return JSON.parse(state).seats[0];
}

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

async function playOnPhone(tab, game) {
  await tab.tap("play", "play");
  await tab.tap(game);
  await tab.tap("go", "match");
}

function playsOn(tab) {
  const before = tab.frame;
  return until("a second of play", () => tab.frame > before + 60);
}

async function dragUpAndRight(tab, name) {
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 200, y: 300 });
  await touch("touchMove", { x: 200 + DRAG, y: 300 - DRAG });
  await playsOn(tab);
  await tab.screenshot(name);
  await touch("touchEnd");
}

module.exports = {
  async "the download is small and the menu is soon up"(stage) {
    const { web } = await stage.serve();
    const browser = await stage.browser();
    await finishesStarting(browser);
    const loads = [];
    // Each has an empty cache.
    for (let visit = 0; visit < 3; visit++) {
      const tab = await stage.open(web, { browser, ...DESKTOP });
      await tab.shows("menu");
      loads.push(await tab.page.evaluate(() => ({
        ms: Math.round(performance.getEntriesByName("menu")[0].startTime),
        bytes: performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
      })));
      await tab.screenshot("menu");
      await tab.page.close();
    }
    const figures = `${loads[0].bytes} bytes, menu after ${loads.map(({ ms }) => ms).join(", ")} ms`;
    assert.ok(loads[0].bytes < MAX_DOWNLOAD_BYTES && loads.every(({ ms }) => ms < MAX_MENU_MS), figures);
    return figures;
  },

  async "every replay has one hash natively, on aarch64 and in wasm"(stage) {
    const files = replays();
    const native = linesOf(process.env.TANDEM, "replay", "verify", "--json", ...files).map((line) => JSON.parse(line).hash);
    assert.equal(native.length, files.length);
    assert.deepEqual(linesOf("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", process.env.ARM_VERIFIER, ...files), native);
    const tab = await stage.open((await stage.serve()).web);
    await tab.shows("menu");
    const inWasm = await tab.page.evaluate(async (all) => {
      const { verify } = await import("./tandem.js");
      return all.map((base64) => verify(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))));
    }, files.map((file) => fs.readFileSync(file, "base64")));
    assert.deepEqual(inWasm, native);
    return `${files.length} replays`;
  },

  async "a desktop keeps settings and records, makes sound and opens a dropped replay"(stage) {
    const prepare = () => {
      window.loudest = 0;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
        start.call(this, when);
      };
    };
    const tab = await stage.open((await stage.serve()).web, { prepare, ...DESKTOP });
    await tab.click("settings", "settings");
    await tab.field("name");
    await tab.page.fill("#field", "小明 <b>");
    await tab.screenshot("settings");
    await tab.click("network");
    await tab.place("network-web");
    await tab.screenshot("network");
    await tab.click("back", "menu");
    await tab.click("play", "play");
    await tab.click("go");
    await tab.playBlocks();
    await tab.shows("result");
    await tab.screenshot("result");
    assert.ok((await tab.page.evaluate(() => window.loudest)) > 0.02, "sound was played");

    await tab.visit(tab.page.url());
    await tab.click("records", "records");
    await tab.screenshot("records");
    await tab.click("back", "menu");
    await tab.click("replays", "replays");
    await tab.screenshot("replays");
    await tab.click("replay-0", "viewer");
    const info = await stage.tandem("replay", "info", await tab.download("kept.tandem")).event("replay");
    assert.deepEqual([info.seats[0].name, info.complete], ["小明 <b>", true]);
    const kept = await tab.page.evaluate(async () => {
      const { list, read } = await import("./storage.js");
      return [...list("profiles"), "settings.toml"].map((path) => new TextDecoder().decode(read(path)));
    });
    assert.equal(kept.filter((text) => text.includes("小明 <b>")).length, 2, "the profile and the settings");

    await tab.click("back", "replays");
    await tab.click("delete-0", "deletion");
    await tab.click("delete", "replays");
    await tab.visit(tab.page.url());
    await tab.shows("menu");
    assert.deepEqual(await tab.page.evaluate(async () => (await import("./storage.js")).list("replays")), []);
    await tab.drop("回放.tandem", fs.readFileSync(replays().at(-1)));
    await tab.shows("viewer");
    await tab.click("timeline");
    await tab.click("pause");
    await tab.logs(/viewer frame=\d{3}/);
    await tab.screenshot("viewer");
  },

  async "a phone sets an option and plays on a map of its own"(stage) {
    const tab = await stage.open((await stage.serve()).web, PHONE);
    const fort = fs.readFileSync(path.join(ROOT, "src/games/tanks/assets/fort.txt"), "utf8");
    const choose = async (name, text) => {
      const chooser = tab.page.waitForEvent("filechooser");
      await tab.page.getByRole("button", { name: "Open a file" }).tap();
      await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    };
    await tab.tap("play", "play");
    await tab.tap("tanks");
    await choose("broken.txt", fort.replace("..#4", "..#?"));
    await tab.logs(/toast: broken.txt: .*14/);
    await choose("moat.txt", fort.replaceAll("B", "~"));
    await tab.tap("options");
    await tab.tap("friendly_fire");
    await tab.screenshot("options");
    await tab.tap("done");
    await tab.place("go");
    await tab.screenshot("play");
    await tab.tap("go", "match");
    await playsOn(tab);
    await lastSeat(tab);
    const info = JSON.parse(execFileSync(process.env.TANDEM, ["replay", "info", "--json", stage.file("last.tandem")]));
    assert.deepEqual([info.map.split(" ")[0], info.options], ["moat", { friendly_fire: 1 }]);
  },

  async "a phone plays every game by touch"(stage) {
    const tab = await stage.open((await stage.serve()).web, PHONE);
    await tab.shows("menu");
    await tab.screenshot("menu");

    await playOnPhone(tab, "blocks");
    for (const name of ["Left", "Hard drop", "Turn right", "Hard drop", "Hard drop"]) {
      await tab.page.getByRole("button", { name, exact: true }).tap();
    }
    await playsOn(tab);
    await tab.screenshot("blocks");
    const [left, picture, right] = await Promise.all(["#touch .left", "canvas", "#touch .right"].map((part) => tab.page.locator(part).boundingBox()));
    assert.ok(left.x + left.width <= picture.x + 1 && picture.x + picture.width <= right.x + 1, "no button covers a board");
    await tab.page.setViewportSize({ width: 390, height: 844 });
    await sleep(500);
    await tab.screenshot("upright");
    await tab.page.setViewportSize(PHONE.viewport);
    await tab.page.getByRole("button", { name: "Pause" }).tap();
    await tab.shows("pause");
    assert.equal((await lastSeat(tab)).tally.pieces, 3);

    const afterDrag = async (game) => {
      await playOnPhone(tab, game);
      await dragUpAndRight(tab, game);
      return lastSeat(tab);
    };
    assert.equal((await afterDrag("tanks")).tank.facing, "NorthEast");
    assert.equal((await afterDrag("treasure")).facing, "NorthEast");
    const { x, y } = (await afterDrag("planes")).at;
    const flown = [x - PLANE_START.x, PLANE_START.y - y].map((length) => Math.round(length / PHONE_PIXEL));
    assert.ok(flown.every((length) => Math.abs(length - DRAG) < DRAG / 3), `flew ${flown} pixels`);
    return `a drag of ${DRAG} pixels each way flew ${flown.join(" and ")}`;
  },
};
