// Reloads, and several tabs of one browser.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { FRAMES_A_SECOND, checkMatch, hostInBrowser, playNative, start } = require("./matches.js");
const { PHONE } = require("./stage.js");
const { sleep, until } = require("./tab.js");

const THREE_PIECES = ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space", "Space"];

async function dropPieces(tab) {
  await tab.shows("match");
  for (const key of THREE_PIECES) await tab.page.keyboard.press(key, { delay: 60 });
  const { frame } = tab;
  await until("a second of play", () => tab.frame > frame + FRAMES_A_SECOND);
}

function piecesAt(replay, frame) {
  const state = execFileSync(process.env.TANDEM, ["replay", "dump", `--frame=${frame}`, replay]);
  return JSON.parse(state).seats.filter(Boolean).map(({ tally }) => tally.pieces);
}

const loseWebGl = (tab) => tab.page.evaluate(() => document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext());

async function reloadAndPlayOut(stage, tab, native, seat, reload) {
  await dropPieces(tab);
  const [leftAt, began] = [tab.frame, Date.now()];
  await reload();
  await tab.shows("resuming");
  const seconds = (Date.now() - began) / 1000;
  assert.equal(tab.last(/screen=(menu|room) /), undefined, "it goes straight to the match");
  const figures = await playNative(stage, tab, native, "direct");
  assert.equal((await native.event("result")).outcome, "win");
  assert.equal(piecesAt(stage.file("downloaded.tandem"), leftAt)[seat], 3);
  assert.equal(await tab.withModule("storage.js", ({ list }) => list("replays").length), 1);
  return `${figures}, counting down ${seconds} s after the reload`;
}

module.exports = {
  async "a guest reloads in mid-match"(stage) {
    const { host, link } = await stage.host("blocks");
    const tab = await stage.open(link);
    await tab.enters();
    await tab.click("go");
    const figures = await reloadAndPlayOut(stage, tab, host, 1, () => tab.reload());
    assert.equal(tab.timesAsked, 1, "leaving a match asks first");
    return figures;
  },

  async "a host that loses WebGL in mid-match reloads by itself, but only once"(stage) {
    const { tab, link } = await hostInBrowser(stage);
    const guest = stage.bot("join", link);
    await tab.logs(/chat: .*native/);
    await start(tab);
    const figures = await reloadAndPlayOut(stage, tab, guest, 0, async () => {
      await Promise.all([tab.page.waitForEvent("domcontentloaded"), loseWebGl(tab)]);
      tab.log.length = 0;
    });
    assert.equal(tab.timesAsked, 0);
    await loseWebGl(tab);
    await tab.page.getByRole("alert").filter({ hasText: "taken WebGL away" }).waitFor();
    return figures;
  },

  async "a host reloads while it waits for a friend"(stage) {
    const { tab, link } = await hostInBrowser(stage);
    await tab.reload();
    await tab.shows("room");
    await tab.place("add-bot");
    const guest = stage.bot("join", link);
    await tab.logs(/chat: .*native/);
    await start(tab);
    return reloadAndPlayOut(stage, tab, guest, 0, () => tab.reload());
  },

  async "two tabs that add to a file of one name keep their own"(stage) {
    const { tab: first, link } = await hostInBrowser(stage);
    const tabs = [first, await stage.open(link, { context: first.page.context() })];
    await tabs[1].enters();
    const add = (tab, mark) =>
      tab.withModule("storage.js", (storage, byte) => {
        storage.append("namesake", Uint8Array.of(byte));
        return [...storage.read("namesake")];
      }, mark);
    const before = await Promise.all(tabs.map(add));
    await sleep(1500);
    assert.deepEqual(await Promise.all(tabs.map(add)), before.map((bytes, mark) => [...bytes, mark]));
  },

  async "two tabs of one browser play, and a reload after leaving stays out"(stage) {
    const { tab: host, link } = await hostInBrowser(stage);
    const guest = await stage.open(link, { context: host.page.context() });
    await guest.enters();
    await guest.reload();
    await guest.shows("room");
    await guest.click("go");
    await host.page.bringToFront();
    await start(host);
    await dropPieces(host);
    await guest.page.bringToFront();
    await guest.playBlocks();
    const result = await guest.result();
    await host.page.bringToFront();
    const figures = await checkMatch(stage, host, result, "direct");
    const pieces = piecesAt(stage.file("downloaded.tandem"), result.frames);
    assert.ok(pieces.length === 2 && pieces.every((count) => count >= 3), `${pieces} pieces`);

    await guest.page.bringToFront();
    await guest.shows("result");
    await guest.click("back", "room");
    await guest.click("back");
    await guest.click("confirm", "menu");
    await guest.reload();
    await guest.shows("menu");
    await sleep(500);
    assert.deepEqual([guest.last(/screen=connecting| rejoin@/), guest.timesAsked], [undefined, 0]);
    return figures;
  },

  async "a phone rejoins from a new tab, and stops waiting"(stage) {
    const { url, web } = await stage.serve();
    // The controls, and so Play on, pass to the guest once this wait is over.
    const host = stage.bot("host", "--server", url, "--web-url", web, "--wait", "20");
    const first = await stage.open((await host.event("room")).link, { ...PHONE, deviceScaleFactor: 1, locale: "zh-CN" });
    await first.enters();
    await first.tap("go");
    await dropPieces(first);
    await first.page.close({ runBeforeUnload: true });
    await until("the tab to close", () => first.page.isClosed());
    assert.equal(first.timesAsked, 1);

    const tab = await stage.open(web, { context: first.page.context() });
    await tab.place("rejoin");
    await tab.screenshot("menu");
    await tab.tap("rejoin", "match");
    await dropPieces(tab);
    host.child.kill("SIGKILL");
    await tab.place("stop-waiting");
    await tab.screenshot("waiting");
    await tab.tap("stop-waiting", "interrupted");
    await tab.screenshot("interrupted");
    const replay = await tab.download("interrupted.tandem");
    const { frames, hash } = await tab.result();
    const verified = await stage.tandem("replay", "verify", replay).event("verified");
    assert.deepEqual([verified.hash, piecesAt(replay, frames)[1]], [hash, 6]);
    await tab.tap("play-on", "room");
    await tab.screenshot("room");
  },
};
