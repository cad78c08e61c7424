// One page, worked by keys, mouse and fingers, and followed through the game's log.

const { setTimeout: sleep } = require("node:timers/promises");

// Two clicks on one spot within this time are a double click.
const DOUBLE_CLICK_MS = 480;

async function until(what, check, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`waited ${seconds} s for ${what}`);
}

class Tab {
  log = [];
  errors = [];
  // Whether to leave the page.
  timesAsked = 0;
  // Anybody else skips the first launch.
  isNewcomer = false;
  #lastPress = { at: [0, 0], when: 0 };

  constructor(page, stage) {
    Object.assign(this, { page, stage });
    page.on("console", (message) => this.log.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "beforeunload") return this.timesAsked++, dialog.accept();
      this.errors.push(`dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
  }

  async visit(link, log = "tandem=debug") {
    const url = new URL(link);
    url.search = `log=${log}`;
    this.log.length = 0;
    await this.page.goto(url.href);
  }

  async reload() {
    await this.page.reload({ waitUntil: "commit" });
    this.log.length = 0;
  }

  last(pattern) {
    return this.log.findLast((line) => pattern.test(line))?.match(pattern);
  }

  logs(pattern, seconds) {
    return until(`a log line like ${pattern}`, () => this.last(pattern), seconds);
  }

  get screen() {
    return this.last(/screen=(\S+)/)?.[1];
  }

  get frame() {
    return Number(this.last(/playing frame=(\d+)/)?.[1] ?? 0);
  }

  async #skipFirstLaunch() {
    if (this.screen !== "first-launch" || this.isNewcomer) return;
    await this.page.keyboard.press("Escape");
    await until("the first launch to go", () => this.screen !== "first-launch");
  }

  shows(screen, seconds) {
    return until(`the screen ${screen}`, async () => (await this.#skipFirstLaunch(), this.screen === screen), seconds);
  }

  // By id: a pixel of the canvas, "above" or "below".
  get widgets() {
    return Object.fromEntries([...(this.last(/screen=.*/)?.[0] ?? "").matchAll(/ (\S+)@(\S+)/g)].map((found) => found.slice(1)));
  }

  get presses() {
    return Number(this.last(/presses=(\d+)/)?.[1] ?? 0);
  }

  async finger(type, ...points) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  }

  async #scroll(down, isFinger) {
    const { width, height } = this.page.viewportSize() ?? { width: 640, height: 360 };
    const [from, to] = [0.5 + 0.12 * down, 0.5 - 0.12 * down].map((share) => [width - 12, share * height]);
    if (isFinger) {
      await this.finger("touchStart", from);
      await this.finger("touchMove", to);
      await sleep(200);
      await this.finger("touchEnd");
    } else {
      await this.page.mouse.move(2, 2);
      await this.page.mouse.wheel(0, 100 * down);
    }
    await sleep(250);
  }

  // Where a widget of the present screen is on the page, once scrolled into view.
  async place(id, isFinger) {
    const pixel = await until(`the widget ${id}`, async () => {
      await this.#skipFirstLaunch();
      const where = this.widgets[id];
      if (where !== "above" && where !== "below") return where;
      await this.#scroll(where === "below" ? 1 : -1, isFinger);
    });
    const density = await this.page.evaluate(() => devicePixelRatio);
    return pixel.split(",").map((length) => length / density);
  }

  // Returns once the press has been drawn.
  async #press(id, nextScreen, isFinger) {
    const at = await this.place(id, isFinger);
    const { at: [x, y], when } = this.#lastPress;
    if (Math.hypot(at[0] - x, at[1] - y) < 50) await sleep(Math.max(0, when + DOUBLE_CLICK_MS - Date.now()));
    const { presses } = this;
    await (isFinger ? this.page.touchscreen.tap(...at) : this.page.mouse.click(...at));
    if (!id.startsWith("touch-")) await until(`the press on ${id}`, () => this.presses !== presses);
    this.#lastPress = { at, when: Date.now() };
    if (nextScreen) await this.shows(nextScreen);
  }

  click(id, nextScreen) {
    return this.#press(id, nextScreen, false);
  }

  tap(id, nextScreen) {
    return this.#press(id, nextScreen, true);
  }

  // Offline, from the pause back to Play.
  async leaveMatch() {
    await this.click("end-game", "result");
    await this.click("back", "play");
  }

  // On Play: a friend takes the right half of the keyboard.
  async shareKeyboard() {
    await this.click("couch", "couch");
    await this.click("join-right");
    await this.click("back", "play");
  }

  // Past the question for a name.
  async enters(screen = "room") {
    await this.shows("welcome");
    await this.click("go", screen);
  }

  // The game may see no press: pointing is enough to bring up the page's own field, which takes the click.
  async field(id) {
    await this.page.mouse.click(...(await this.place(id)));
    await until(`the focus on ${id}`, () => this.last(/ focus=(\S*)/)[1] === id);
    await this.hasKeyboard();
  }

  hasKeyboard() {
    return until("the text field", () => this.page.evaluate(() => document.activeElement.id === "field"));
  }

  // Moves, turns and drops pieces until the stack reaches the top.
  async playBlocks() {
    const keys = ["ArrowLeft", "x", "Space", "ArrowRight", "ArrowRight", "Space", "z", "Space"];
    await this.shows("match");
    for (let turn = 0; turn < 600 && this.screen === "match"; turn++) {
      await this.page.keyboard.press(keys[turn % keys.length]);
      await sleep(90);
    }
  }

  // The hash is that of the state which this browser simulated.
  async result(seconds) {
    const [, frames, hash, route] = await this.logs(/finished frames=(\d+) hash=(\w+)(?: route=(\w+))?/, seconds);
    return { frames: Number(frames), hash, route };
  }

  async download(name) {
    await this.place("back");
    if (this.screen === "viewer" && this.widgets.more && !this.widgets.download) await this.click("more");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("download")]);
    await download.saveAs(this.stage.file(name));
    return this.stage.file(name);
  }

  // Runs `use` in the page, on one of the modules that the page has loaded.
  withModule(name, use, argument = null) {
    return this.page.evaluate(async ([name, use, argument]) => {
      const module = await import(document.querySelector("script[type=module]").src.replace(/main\.js$/, name));
      return window.eval(use)(module, argument);
    }, [name, String(use), argument]);
  }

  drop(name, bytes) {
    return this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...bytes]]);
  }

  async screenshot(name) {
    const path = this.stage.file(`${name}.png`);
    await this.page.screenshot({ path });
    return path;
  }
}

module.exports = { Tab, sleep, until };
