// Seeded walks through the real page. WALKS=20 takes more of them.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { UPRIGHT } = require("./stage.js");
const { sleep, until } = require("./tab.js");

const STEPS = 110;
const KEYS = ["Enter", "Enter", "Escape", "Escape", "Tab", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Delete", "PageDown"];
// They have keys, and need no widgets.
const PLAYING = ["countdown", "match", "resuming", "ending", "stalled", "waiting"];

function generator(seed) {
  let state = seed + 1;
  return (count) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
}

// The name, the bindings and whether there is a room, as the page has stored them.
const possessions = (tab) => tab.withModule("storage.js", ({ read }) => {
  const text = new TextDecoder().decode(read("settings.toml"));
  return { name: text.match(/^name = .*/m)[0], keys: text.split("[controls]")[1], room: sessionStorage.getItem("tandem-in-room") !== null };
});

async function goHome(tab) {
  for (let step = 0; step < 30 && tab.screen !== "menu"; step++) {
    const way = ["end-game", "leave-room", "stop-waiting", "confirm"].find((id) => tab.widgets[id]);
    await (way ? tab.click(way) : tab.page.keyboard.press("Escape"));
    await sleep(300);
  }
  assert.equal(tab.screen, "menu", "a dead end");
}

async function walk(stage, browser, seed, screens) {
  const [below, isPhone] = [generator(seed), seed % 2 === 1];
  const { url, web } = await stage.serve();
  const host = stage.bot("host", "--server", url, "--web-url", web, "--players", "3");
  const tab = await stage.open((await host.event("room")).link, { browser, ...(isPhone && { ...UPRIGHT, deviceScaleFactor: 1 }) });
  tab.page.on("filechooser", () => {});
  await tab.shows("welcome");
  await (isPhone ? tab.field("name") : tab.hasKeyboard());
  await tab.page.keyboard.type("Walker", { delay: 100 });
  await sleep(300);
  await tab.click("go", "room");
  const press = (at) => (isPhone ? tab.page.touchscreen.tap(...at) : tab.page.mouse.click(...at));
  const pressed = new Map();
  for (let step = 1; step <= STEPS; step++) {
    const [before, { widgets, screen }, roll] = [await possessions(tab), tab, below(100)];
    const rank = (id) => 2 * (pressed.get(`${screen} ${id}`) ?? 0) + (id === "back" ? 0.5 : 0) + below(100) / 100;
    const [[id] = []] = Object.keys(widgets).filter((id) => widgets[id].includes(",")).map((id) => [id, rank(id)]).sort((a, b) => a[1] - b[1]);
    const { width, height } = tab.page.viewportSize();
    const at = id && roll < 65 ? widgets[id].split(",").map(Number) : [below(width), below(height)];
    if (roll < 65) pressed.set(`${screen} ${id}`, (pressed.get(`${screen} ${id}`) ?? 0) + 1);
    if (roll < 70) await press(at);
    if (roll >= 50 && roll < 68) await sleep(90).then(() => press(at));
    if (roll >= 70 && roll < 94) await tab.page.keyboard.press(KEYS[below(KEYS.length)]);
    if (roll >= 94 && screen !== "menu") await tab.page.evaluate(() => history.back());
    await sleep(roll >= 50 && roll < 70 ? 420 : 200);

    const [after, deed] = [await possessions(tab), `walk ${seed}, step ${step}: ${roll} on ${screen}, ${id}`];
    assert.equal(after.name, 'name = "Walker"', `the name is lost in ${deed}`);
    assert.ok(after.keys === before.keys || widgets.cancel, `a key is lost in ${deed}`);
    assert.ok(after.room || !before.room || widgets.confirm, `the room is lost in ${deed}`);
    await until(`something to press after ${deed}`, () => Object.keys(tab.widgets).length > 0 || PLAYING.includes(tab.screen), 5);
    if (!screens.has(`${tab.screen} ${isPhone}`)) {
      const isDrawn = async () => fs.statSync(await tab.screenshot(`${seed}-${tab.screen}`)).size > (width * height) / 60;
      // A dialog's first frame shows only the backdrop, and a screen may turn into one just now.
      assert.ok((await isDrawn()) || (await sleep(500).then(isDrawn)), `blank after ${deed}`);
    }
    screens.add(`${tab.screen} ${isPhone}`);
    if (step % 22 === 0) await goHome(tab);
  }
  await tab.page.close();
}

module.exports = {
  async "a random walk is never stuck and loses nothing unasked"(stage) {
    const [browser, screens, walks] = [await stage.browser(), new Set(), Number(process.env.WALKS ?? 2)];
    for (let seed = 0; seed < walks; seed++) await walk(stage, browser, seed, screens);
    const names = new Set([...screens].map((it) => it.split(" ")[0]));
    assert.ok(names.size >= 6, `only ${[...names]}`);
    return `${walks * STEPS} steps through ${[...names].join(", ")}`;
  },
};
