// Matches between browsers and native peers.

const assert = require("node:assert/strict");
const path = require("node:path");
const { FRAMES_A_SECOND, hostInBrowser, joinAndPlay, playBrowser, playNative, readCodes, start } = require("./matches.js");
const { ADDRESS, ROOT, UPRIGHT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

module.exports = {
  async "a browser joins a native host, chats in Chinese and plays"(stage) {
    const { host, link } = await stage.host("blocks");
    const tab = await stage.open(link);
    await tab.enters();
    await tab.field("chat");
    const ime = await tab.page.context().newCDPSession(tab.page);
    await ime.send("Input.imeSetComposition", { text: "ni hao", selectionStart: 6, selectionEnd: 6 });
    await sleep(300);
    await ime.send("Input.insertText", { text: "你好，世界！𠮷" });
    await tab.page.keyboard.type(" <img src=x onerror=alert(1)>");
    await tab.page.keyboard.press("Enter");
    await host.says(/^<player> 你好，世界！𠮷 <img src=x onerror=alert\(1\)>$/m);
    await tab.logs(/chat: .*你好/);
    assert.equal(await tab.page.locator("img").count(), 0);
    await until("the field to empty", async () => (await tab.page.inputValue("#field")) === "");
    await tab.click("go");
    return playNative(stage, tab, host, "direct");
  },

  async "a native peer joins a browser"(stage) {
    const { tab, link } = await hostInBrowser(stage);
    const guest = stage.bot("join", link);
    await tab.logs(/chat: .*native/);
    await start(tab);
    return playNative(stage, tab, guest, "direct");
  },

  "two browsers play": playBrowser,

  async "a browser with no WebRTC plays over the relay"(stage) {
    const { host, link } = await stage.host("blocks");
    return joinAndPlay(stage, host, link, "relay", { prepare: () => delete window.RTCPeerConnection });
  },

  async "a browser plays through TURN"(stage) {
    await stage.coturn("--lt-cred-mech", "--user=me:secret", "--realm=test");
    const { url, web } = await stage.serve("--ice", `turn:me:secret@${ADDRESS}`);
    const host = stage.bot("host", "--server", url, "--web-url", web);
    const prepare = () => {
      window.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(options) {
          super({ ...options, iceTransportPolicy: "relay" });
        }
      };
    };
    return joinAndPlay(stage, host, (await host.event("room")).link, "turn", { prepare });
  },

  async "in a listed room a browser offers only what TURN has lent it"(stage) {
    await stage.coturn("--lt-cred-mech", "--user=me:secret", "--realm=test");
    const { url, web } = await stage.serve("--ice", `turn:me:secret@${ADDRESS}`);
    const host = stage.start("env", "TANDEM_LOG=tandem_net::transport=trace", process.env.TANDEM, "host", "--headless", "--json", "--name", "native",
      "--bot-level", "1", "--data-dir", stage.file("host"), "--server", url, "--web-url", web, "--public", "--direct");
    const { link } = await host.event("room");
    await host.says(/sees your address/);
    const figures = await joinAndPlay(stage, host, link, "turn");
    assert.deepEqual(new Set(host.output.match(/ typ \w+( raddr \S+)?/g)), new Set([" typ relay raddr 0.0.0.0"]));
    return figures;
  },

  async "a guest waits for a phone whose owner is in another app"(stage) {
    const { url, web } = await stage.serve();
    const tab = await stage.open(web, UPRIGHT);
    await tab.tap("host", "host");
    await tab.tap("go", "room");
    await tab.screenshot("room");
    await tab.tap("share");
    await tab.place("share-join", true);
    const [, code] = (await readCodes(tab)).match(/room=([^,]+).*,phone=1$/m);
    const tools = await tab.page.context().newCDPSession(tab.page);
    await tools.send("Debugger.enable");
    await tools.send("Debugger.pause");
    const guest = stage.bot("join", code, "--server", url);
    await guest.says(/may be in another app/);
    await tools.send("Debugger.resume");
    await tab.logs(/chat: .*native/, 10);
  },

  async "a browser meets through Nostr"(stage) {
    await stage.start("python3", path.join(ROOT, "tests/lab/nostr-relay.py"), ADDRESS, "7777").says(/listening/);
    const host = stage.bot("host", "--nostr", `ws://${ADDRESS}:7777`, "--web-url", (await stage.serve()).web);
    return joinAndPlay(stage, host, (await host.event("room")).link, "direct");
  },

  async "a browser watches Treasure from mid-match"(stage) {
    const tab = await stage.open("about:blank");
    const { host, link, watch_link } = await stage.host("treasure", "--bots", "2", "--frames", "1200");
    const guest = stage.bot("join", link);
    await host.event("started");
    await sleep(6000);
    await tab.visit(watch_link);
    await tab.enters("spectating");
    const { frames, hash } = await tab.result(60);
    for (const player of [await host.event("result"), await guest.event("result")]) {
      assert.deepEqual([frames, hash], [1200, player.hash]);
    }
    return `hash ${hash}`;
  },

  async "a tab that is hidden for 20 s plays on"(stage) {
    const [context] = (await stage.browser()).contexts();
    const { host, link } = await stage.host("blocks", "--frames", "1620");
    const tab = await stage.open(link, { context });
    await tab.enters();
    await tab.click("go", "match");
    await (await context.newPage()).bringToFront();
    await until("the tab to hide", () => tab.page.evaluate(() => document.hidden));
    await tab.page.evaluate(() => requestAnimationFrame(() => (window.wasDrawn = true)));
    const before = tab.frame;
    await sleep(20_000);
    const played = tab.frame - before;
    assert.deepEqual(await tab.page.evaluate(() => [document.hidden, window.wasDrawn]), [true, undefined]);
    await tab.page.bringToFront();
    const result = await host.event("result");
    assert.deepEqual([result.outcome, result.hash], ["limit", (await tab.result()).hash]);
    assert.ok(played >= 19 * FRAMES_A_SECOND, `${played} frames while hidden`);
    return `${played} frames while hidden, ${result.stalled_ticks} stalled ticks at the native peer`;
  },
};
