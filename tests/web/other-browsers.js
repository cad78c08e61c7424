// What only a browser other than Chromium is asked.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { joinAndPlay, playBrowser } = require("./matches.js");
const { ADDRESS } = require("./stage.js");
const { sleep, until } = require("./tab.js");

module.exports = {
  async "it joins a native host"(stage) {
    const { host, link } = await stage.host("blocks");
    return joinAndPlay(stage, host, link, "direct");
  },

  "it hosts Chromium": (stage) => playBrowser(stage, { engine: "chromium" }),

  "it joins Chromium"(stage) {
    const { engine } = stage;
    stage.engine = "chromium";
    return playBrowser(stage, { engine });
  },

  // Without STUN two Firefoxes have only each other's mDNS names, which they do not resolve here.
  async "two of it play, given a STUN server"(stage) {
    await stage.coturn("--stun-only");
    return playBrowser(stage, {}, ["--ice", `stun:${ADDRESS}`]);
  },

  // Firefox delays a WebSocket more after each failure.
  async "it is back soon after its server's long outage"(stage) {
    const serve = () => stage.tandem("serve", "--listen", `${ADDRESS}:3536`);
    const server = serve();
    const { url } = await server.event("serving");
    const host = stage.bot("host", "--server", url, "--web-url", (await stage.serve()).web, "--wait", "200");
    const tab = await stage.open((await host.event("room")).link, { prepare: () => delete window.RTCPeerConnection });
    await tab.enters();
    server.child.kill();
    await sleep(45_000);
    await serve().event("serving");
    const began = Date.now();
    await host.event("back", 90);
    assert.ok(Date.now() < began + 5000, `${Date.now() - began} ms`);
    return `after ${Date.now() - began} ms`;
  },

  // The driver closes a chooser as soon as it opens.
  async "Open file brings up the chooser"(stage) {
    const tab = await stage.open((await stage.serve()).web);
    await tab.click("replays", "replays");
    await tab.page.evaluate(() => document.querySelector("#chooser").addEventListener("cancel", () => (window.wasOpen = true)));
    await tab.click("open-file");
    await until("the chooser", () => tab.page.evaluate(() => window.wasOpen), 5);
  },

  async "real keys of a French keyboard play, and their legends are kept"(stage) {
    const tab = await stage.open((await stage.serve()).web);
    const x11 = (command, ...args) => execFileSync(command, args, { env: { ...process.env, DISPLAY: tab.page.display } });
    await tab.click("play", "play");
    await tab.shareKeyboard();
    await tab.click("go", "match");
    x11("xdotool", "key", "F9");
    x11("setxkbmap", "fr");
    // The places of Q, of the slash and of the key beside the left Shift.
    x11("xdotool", "key", "24", "61", "94");
    await tab.logs(/pressed player=0 button=5/);
    await tab.logs(/pressed player=1 button=7/);
    await tab.logs(/the key World1 shows </);
    await tab.page.keyboard.press("Escape");
    await tab.leaveMatch();
    await tab.visit(tab.page.url());
    await tab.logs(/the key Q shows A/);
    await tab.logs(/the key Slash shows !/);
  },
};
