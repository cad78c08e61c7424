// What a browser does otherwise than a window: its keys, its Back button, and its full screen.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

// Playwright's names for ours.
const code = (key) => key.replace(/^(Left|Right|Up|Down)$/, "Arrow$1").replace(/^(Left|Right)(Shift|Control|Alt)$/, "$2$1").replace("Apostrophe", "Quote").replace(/^Key(\d)$/, "Digit$1").replace(/^([A-Z])$/, "Key$1");

// A test of the library keeps this file equal to the defaults.
function defaultKeys() {
  const lines = fs.readFileSync(path.join(ROOT, "tests/data/default-keys.txt"), "utf8").trim().split("\n");
  return lines.map((line) => line.split(" ")).map(([game, layout, button, key]) => ({ game, layout, button, key }));
}

const isFullScreen = (tab) => tab.page.evaluate(() => Boolean(document.fullscreenElement));

async function pauseAndPick(tab, item, nextScreen) {
  if (tab.screen !== "pause") await tab.page.keyboard.press("Escape");
  await tab.shows("pause");
  await tab.place("resume");
  await tab.click(item, nextScreen);
}

module.exports = {
  async "every default key of every layout acts"(stage) {
    const tab = await stage.open((await stage.serve()).web);
    const keys = defaultKeys();
    for (const isShared of [false, true]) {
      for (const game of new Set(keys.map(({ game }) => game))) {
        await tab.click("play", "play");
        await tab.click(game);
        // Only there do the keys for aiming act.
        if (game === "blocks") await tab.click("mode-royale");
        if (isShared && game === keys[0].game) await tab.shareKeyboard();
        await tab.click("go", "countdown");
        for (const { layout, button, key } of keys.filter((it) => it.game === game && isShared === (it.layout !== "keys"))) {
          const from = tab.log.length;
          await (key === "MouseLeft" ? tab.page.mouse.click(300, 100) : tab.page.keyboard.press(code(key)));
          const line = `pressed player=${Number(layout === "right_player")} button=${button}`;
          await until(`${key} in ${game}, ${layout}`, () => tab.log.slice(from).some((it) => it.includes(line)), 5);
        }
        await pauseAndPick(tab, "end-game", "result");
        await tab.click("back", "play");
        await tab.click("back", "menu");
      }
    }
    return `${keys.length} keys`;
  },

  async "every item of the pause menu works, and so do the general keys"(stage) {
    const { host, link } = await stage.host("blocks");
    const tab = await stage.open(new URL(link).origin);
    await tab.click("play", "play");
    await tab.click("go", "match");
    await pauseAndPick(tab, "resume", "resuming");
    await pauseAndPick(tab, "restart", "countdown");
    await tab.shows("match");
    await tab.page.keyboard.press("r");
    await tab.shows("countdown");
    for (const item of ["settings", "help"]) {
      await pauseAndPick(tab, item, item);
      await tab.click("back", "pause");
    }
    await pauseAndPick(tab, "end-game", "result");
    await tab.click("rematch", "countdown");
    await pauseAndPick(tab, "end-game", "result");
    await tab.click("back", "play");

    await tab.visit(link);
    await tab.enters();
    await tab.click("go", "match");
    for (const key of ["Enter", "Tab"]) {
      await tab.page.keyboard.press(key);
      await tab.hasKeyboard();
      await tab.page.keyboard.type(`by ${key}`);
      await tab.page.keyboard.press("Enter");
      await host.says(new RegExp(`<player> by ${key}`));
      await until("the chat to close", () => !tab.widgets.chat);
    }
    await pauseAndPick(tab, "mute-all");
    await pauseAndPick(tab, "unmute-all");
    await pauseAndPick(tab, "say");
    await tab.hasKeyboard();
    await tab.page.keyboard.type("one moment");
    await tab.page.keyboard.press("Enter");
    await host.says(/<player> one moment/);
    await pauseAndPick(tab, "end-game");
    await tab.click("cancel");
    await pauseAndPick(tab, "end-game");
    await tab.click("confirm", "result");
    assert.deepEqual((await host.event("result")).outcome, "forfeit");
  },

  async "Back stays in Tandem, and a link can be opened twice"(stage) {
    const { host, link } = await stage.host("blocks", "--players", "3");
    const tab = await stage.open(link);
    const back = () => tab.page.evaluate(() => history.back());
    await tab.enters();
    for (const id of ["confirm", "go", "confirm"]) {
      await back();
      await tab.place(id);
      await sleep(300);
    }
    assert.equal(new URL(tab.page.url()).hash, new URL(link).hash);
    await tab.click("confirm", "menu");
    await host.says(/player left/);
    await until("the link to go", () => !new URL(tab.page.url()).hash);
    await tab.visit(link);
    await tab.enters();
    await tab.click("back");
    await tab.click("confirm", "menu");

    await tab.click("play", "play");
    await tab.click("go", "match");
    await back();
    await tab.shows("pause");
    await tab.click("resume", "match");
    await tab.drop("a.tandem", fs.readFileSync(path.join(ROOT, "replays/blocks-r1-classic.tandem")));
    await tab.shows("viewer");
    await back();
    await tab.shows("pause");
    await tab.leaveMatch();
    await tab.click("back", "menu");
    await back();
    await until("the page to be left", () => tab.page.url() === "about:blank");
  },

  async "full screen follows the browser, and keys reach the file buttons"(stage) {
    const tab = await stage.open((await stage.serve()).web);
    await tab.click("settings", "settings");
    await tab.click("picture");
    for (let round = 0; round < 2; round++) {
      await tab.click("full_screen");
      await until("full screen", () => isFullScreen(tab));
      await tab.page.evaluate(() => document.exitFullscreen());
      await sleep(500);
    }
    await tab.page.keyboard.press("F11");
    await until("full screen by its key", () => isFullScreen(tab));
    assert.equal(tab.widgets.max_fps, undefined);
    await tab.click("back", "menu");
    await tab.click("replays", "replays");
    // As in WebKit, where a frame is outside the gesture that it answers.
    await tab.page.evaluate(() => {
      HTMLInputElement.prototype.click = function () {
        if (window.event?.isTrusted) HTMLElement.prototype.click.call(this);
      };
    });
    for (let press = 0; press < 3; press++) await tab.page.keyboard.press("Tab");
    await tab.logs(/screen=replays focus=open-file/);
    await Promise.all([tab.page.waitForEvent("filechooser"), tab.page.keyboard.press("Enter")]);
  },
};
