// Phones, by touch alone.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { PHONE, ROOT, UPRIGHT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

const DRAG = 60;
// In the simulation's 256ths of a unit. The sky is 640 units high, and as high as the phone.
const PHONE_PIXEL = (256 * 640) / PHONE.viewport.height;
const PLANE_START = { x: 280 * 256, y: 560 * 256 };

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
  await tab.finger("touchStart", [200, 300]);
  await tab.finger("touchMove", [200 + DRAG, 300 - DRAG]);
  await playsOn(tab);
  await tab.screenshot(name);
  await tab.finger("touchEnd");
}

module.exports = {
  async "a phone sets an option and plays on a map of its own"(stage) {
    const tab = await stage.open((await stage.serve()).web, PHONE);
    const fort = fs.readFileSync(path.join(ROOT, "crates/games/src/tanks/assets/fort.txt"), "utf8");
    const choose = async (name, text) => {
      const chooser = tab.page.waitForEvent("filechooser");
      await tab.tap("open-file");
      await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    };
    await tab.tap("play", "play");
    await tab.tap("tanks");
    await tab.tap("options");
    await choose("broken.txt", fort.replace("..#4", "..#?"));
    await tab.logs(/toast: broken.txt: .*14/);
    await choose("moat.txt", fort.replaceAll("B", "~"));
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
    // A drag is exact to one picture's flight, and software draws a dense screen slowly.
    const tab = await stage.open((await stage.serve()).web, { ...PHONE, deviceScaleFactor: 1 });
    await tab.shows("menu");
    await tab.screenshot("menu");

    await playOnPhone(tab, "blocks");
    for (const id of ["left", "hard_drop", "clockwise", "hard_drop", "hard_drop"]) await tab.tap(`touch-${id}`);
    await playsOn(tab);
    await tab.screenshot("blocks");
    await tab.page.setViewportSize(UPRIGHT.viewport);
    await sleep(500);
    await tab.screenshot("upright");
    await tab.tap("touch-pause", "pause");
    await tab.page.setViewportSize(PHONE.viewport);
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
    assert.ok(flown.every((length) => Math.abs(length - DRAG) < DRAG / 4), `flew ${flown} pixels`);
    return `a drag of ${DRAG} pixels each way flew ${flown.join(" and ")}`;
  },

  async "an upright phone goes from a link to a name, a team line, a result and its record"(stage) {
    const { host, link } = await stage.host("treasure", "--players", "3", "--bots", "1", "--frames", "1500");
    const rival = stage.tandem("join", link, "--headless", "--name", "rival", "--bot-level", "1");
    await host.says(/rival/);
    const tab = await stage.open(link, UPRIGHT);
    // As a phone's keyboard does.
    const write = async (text) => {
      await tab.hasKeyboard();
      await tab.page.keyboard.insertText(text);
      await sleep(200);
    };
    await tab.shows("welcome");
    await tab.tap("name");
    await write("小林");
    await tab.screenshot("welcome");
    await tab.tap("go", "room");
    await tab.tap("audience");
    await tab.screenshot("room");
    await tab.tap("go", "match");
    await tab.tap("touch-chat");
    await write("跟我来");
    await tab.place("touch-fire");
    await tab.screenshot("chat");
    await tab.page.keyboard.press("Enter");
    await tab.logs(/chat: \(team\) 小林: 跟我来/);
    await dragUpAndRight(tab, "match");
    await tab.tap("touch-fire");
    const { hash } = await tab.result(60);
    const result = await host.event("result");
    assert.equal(hash, result.hash);
    assert.ok(result.seats.some(({ name }) => name === "小林"));
    assert.deepEqual([host, rival].map(({ output }) => output.includes("跟我来")).sort(), [false, true], "one side heard it");
    await tab.shows("result");
    await tab.screenshot("result");
    await tab.tap("back");
    await until("the way out", async () => {
      await sleep(300);
      const way = ["confirm", "ok", "back"].find((id) => tab.widgets[id]);
      return tab.screen === "menu" || (way && (await tab.tap(way)));
    });
    await tab.tap("records", "records");
    await tab.tap("history");
    await tab.screenshot("records");
    await tab.tap("match-0", "viewer");
    await tab.screenshot("viewer");
    return `hash ${hash}`;
  },
};
