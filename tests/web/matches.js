// The steps that matches share: opening a room, playing, and checking the result.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { sleep, until } = require("./tab.js");

const FRAMES_A_SECOND = 60;
// Gravity alone would lock one or two in the time of these matches.
const LEAST_PIECES = 8;

// The tab has played to the end, and agrees with the other peer and with a native run of its replay.
async function checkMatch(stage, tab, other, route) {
  const result = await tab.result();
  assert.deepEqual(result, { frames: other.frames, hash: other.hash, route: stage.expected(route) });
  await tab.shows("result");
  const replay = await tab.download("downloaded.tandem");
  const verified = await stage.tandem("replay", "verify", replay).event("verified");
  assert.deepEqual([verified.hash, verified.complete], [result.hash, true]);
  return `${result.frames} frames, hash ${result.hash}, route ${result.route}`;
}

async function playNative(stage, tab, native, route) {
  await tab.playBlocks();
  const result = await native.event("result");
  assert.equal(result.route, stage.expected(route));
  assert.ok(result.seats.find(({ name }) => name !== "native").pieces >= LEAST_PIECES, "the keys placed pieces");
  return checkMatch(stage, tab, result, route);
}

// The QR codes on the screen, one to a line.
async function readCodes(tab) {
  await sleep(200);
  return String(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", await tab.screenshot("invite")]));
}

// Opens a room in a browser, and reads its links off the screen as a phone would.
async function hostInBrowser(stage, serverFlags = []) {
  const tab = await stage.open((await stage.serve(...serverFlags)).web, { viewport: { width: 1200, height: 640 } });
  await tab.click("host", "host");
  await tab.click("go", "room");
  const pasted = async () => {
    // WebKit copies a moment after a press.
    await tab.field("chat");
    await sleep(400);
    await tab.page.keyboard.press("Control+A");
    await tab.page.keyboard.press("Control+V");
    return tab.page.inputValue("#field");
  };
  const copiedOnOpening = await pasted();
  await tab.click("share");
  await tab.place("share-watch");
  const [link, watchLink] = (await readCodes(tab)).trim().split("\n").sort((one, other) => one.length - other.length);
  const [code, watchCode] = [link, watchLink].map((it) => it.match(/room=([^,]+)/)[1]);
  assert.notEqual(watchCode, code);
  assert.equal(watchLink, `${link.replace(code, watchCode)},watch=1`);
  await tab.click("share-watch");
  await tab.click("ok");
  assert.deepEqual([copiedOnOpening, await pasted()], [link, watchLink]);
  await tab.page.setViewportSize({ width: 640, height: 360 });
  return { tab, link };
}

// Start does nothing until the guest is ready.
async function start(tab) {
  return until("the match to start", async () => {
    await tab.click("go");
    await sleep(500);
    return tab.screen !== "room";
  });
}

async function joinAndPlay(stage, host, link, route, options) {
  const tab = await stage.open(link, options);
  await tab.enters();
  await tab.click("go");
  return playNative(stage, tab, host, route);
}

// `options` are the guest's.
async function playBrowser(stage, options, serverFlags) {
  const { tab: host, link } = await hostInBrowser(stage, serverFlags);
  const guest = await stage.open(link, options);
  await guest.enters();
  await guest.click("go");
  await start(host);
  await Promise.all([host.playBlocks(), guest.playBlocks()]);
  const result = await guest.result();
  assert.ok(result.frames < 40 * FRAMES_A_SECOND, "the keys, not gravity, ended the match");
  return checkMatch(stage, host, result, "direct");
}

module.exports = { FRAMES_A_SECOND, checkMatch, hostInBrowser, joinAndPlay, playBrowser, playNative, readCodes, start };
