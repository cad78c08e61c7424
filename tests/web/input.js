// Input that is finer or faster than a frame: a trackpad, both Shift keys, and typing beside a click.

const assert = require("node:assert/strict");
const { until } = require("./tab.js");

// Lets a test hold frames back, so that events fall between two of them.
function prepare() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((time) => (window.isHeld ? (window.heldFrame = draw) : draw(time)));
}

const drawn = (tab) => tab.page.evaluate(async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
});

async function withFramesHeld(tab, act) {
  await tab.page.evaluate(() => void ([window.isHeld, window.heldFrame] = [true, undefined]));
  await until("the frames to stop", () => tab.page.evaluate(() => Boolean(window.heldFrame)));
  await act(() => tab.page.evaluate(() => window.heldFrame()));
  await tab.page.evaluate(() => ((window.isHeld = false), window.heldFrame()));
  await drawn(tab);
}

async function wheelMovesByItsDistance(tab) {
  const height = async () => (await tab.place("language"))[1];
  const moved = async (target, deltaMode, ...deltas) => {
    const before = await height();
    for (const deltaY of deltas) await tab.page.dispatchEvent(target, "wheel", { deltaY, deltaMode });
    await drawn(tab);
    return before - (await height());
  };
  assert.equal(await moved("canvas", 0, 1, 1), 2);
  assert.equal(await moved("canvas", 0, 0.5, 0.5, 0.5, 0.5), 2);
  assert.equal(await moved("canvas", 1, 1), 16, "a line");
  assert.equal(await moved("#field", 0, -10), -10);
  assert.equal(await moved("canvas", 2, -1), -10, "a page, or as far as the top");
}

async function typingBesideClicksIsKept(tab) {
  const { mouse, keyboard } = tab.page;
  const [name, away] = [await tab.place("name"), await tab.place("back")];
  const text = () => tab.page.inputValue("#field");
  await tab.field("name");
  await tab.page.fill("#field", "A");
  await withFramesHeld(tab, async () => {
    await keyboard.type("nn");
    await mouse.click(...away);
  });
  await tab.shows("menu");
  await tab.click("settings", "settings");
  await tab.field("name");
  assert.equal(await text(), "Ann", "typed just before a click elsewhere");

  await tab.click("general");
  await until("the field to go", () => tab.page.isHidden("#field"));
  await withFramesHeld(tab, async (drawOne) => {
    await mouse.click(...name);
    await keyboard.type(" L");
    await drawOne();
    await keyboard.type("ee");
  });
  assert.equal(await text(), "Ann Lee", "typed just after a click on the field");
}

// The events are those that Windows gives.
async function bothShiftsComeUp(tab) {
  const send = (type, code, shiftKey) => tab.page.dispatchEvent("canvas", type, { key: "Shift", code, shiftKey });
  const { presses } = tab;
  await send("keydown", "ShiftLeft", true);
  await send("keydown", "ShiftRight", true);
  await send("keyup", "ShiftRight", false);
  await send("keydown", "ShiftLeft", true);
  await drawn(tab);
  assert.equal(tab.presses - presses, 3, "the last press is no repeat");
}

module.exports = {
  async "a trackpad, both Shift keys and fast typing lose nothing"(stage) {
    const tab = await stage.open((await stage.serve()).web, { prepare, viewport: { width: 640, height: 320 } });
    await tab.click("settings", "settings");
    await wheelMovesByItsDistance(tab);
    await typingBesideClicksIsKept(tab);
    await bothShiftsComeUp(tab);
  },
};
