// The first five minutes, with nothing stored.
const assert = require("node:assert/strict");
const { UPRIGHT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

// The presses of each step of Blocks' lesson but the last, which is held.
const STEPS = ["left left left left", "hard_drop", "clockwise", "right right right right hard_drop", "hold"];
// A step that is done is praised for a moment, and takes no press meanwhile.
const PRAISE_MS = 2000;

const settings = (tab) => tab.withModule("storage.js", ({ read }) => new TextDecoder().decode(read("settings.toml")));

async function arrive(stage, options) {
  const tab = await stage.open((await stage.serve()).web, options);
  tab.isNewcomer = true;
  await tab.shows("first-launch");
  return tab;
}

module.exports = {
  async "a newcomer on a phone gives a name, reloads, takes the lesson and plays a first match"(stage) {
    const tab = await arrive(stage, { ...UPRIGHT, deviceScaleFactor: 1 });
    await tab.tap("name");
    await tab.hasKeyboard();
    await tab.page.keyboard.insertText("小林🙂");
    await sleep(300);
    await tab.page.keyboard.press("Enter");
    await sleep(600);
    await tab.screenshot("first-launch");
    await tab.reload();
    await tab.tap("new", "lesson");
    assert.match(await settings(tab), /^name = "小林🙂"/m);
    await tab.screenshot("lesson");
    for (const step of STEPS) {
      for (const id of step.split(" ")) await tab.tap(`touch-${id}`);
      await sleep(PRAISE_MS);
    }
    await tab.finger("touchStart", await tab.place("touch-soft_drop"));
    await tab.shows("lesson-end");
    await tab.finger("touchEnd");
    await sleep(1200);
    await tab.screenshot("lesson-end");
    await tab.tap("go", "match");
    await tab.screenshot("match");
    await until("the top", async () => tab.screen !== "match" || (await tab.tap("touch-hard_drop")), 60);
    await tab.shows("result");
    await tab.screenshot("result");
    await tab.reload();
    await tab.shows("menu");
  },

  async "a veteran drops in a TETR.IO config"(stage) {
    const tab = await arrive(stage);
    await tab.click("veteran", "import");
    await tab.drop("config.ttc", Buffer.from("not a config"));
    await sleep(500);
    await tab.screenshot("refused");
    assert.equal(tab.screen, "import");
    const handling = { arr: 0, das: 6.5, dcd: 1, sdf: 41 };
    await tab.drop("config.ttc", Buffer.from(JSON.stringify({ handling, controls: { style: "wasd" } })));
    await tab.shows("imported");
    await tab.screenshot("imported");
    await tab.click("back", "menu");
    const text = await settings(tab);
    for (const line of [/^das = 6.5/m, /^soft_drop = "instant"/m, /^palette = "familiar"/m]) assert.match(text, line);
  },
};
