// One page, worked by keys, mouse and fingers, and followed through the game's log.

const { setTimeout: sleep } = require("node:timers/promises");

const CANVAS = { width: 1280, height: 720 };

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

  async visit(link) {
    const url = new URL(link);
    url.search = "log=tandem=debug";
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

  shows(screen, seconds) {
    return until(`the screen ${screen}`, () => this.screen === screen, seconds);
  }

  // Where a widget of the present screen is on the page.
  async place(id) {
    const pattern = new RegExp(` ${id}@(\\d+),(\\d+)`);
    const [, x, y] = await until(`the widget ${id}`, () => this.last(/screen=.*/)?.[0].match(pattern));
    const [width, height] = await this.page.evaluate(() => [innerWidth, innerHeight]);
    const scale = Math.min(width / CANVAS.width, height / CANVAS.height);
    return [width / 2 + (x - CANVAS.width / 2) * scale, height / 2 + (y - CANVAS.height / 2) * scale];
  }

  async click(id, nextScreen) {
    await this.page.mouse.click(...(await this.place(id)));
    if (nextScreen) await this.shows(nextScreen);
  }

  async tap(id, nextScreen) {
    await this.page.touchscreen.tap(...(await this.place(id)));
    if (nextScreen) await this.shows(nextScreen);
  }

  async field(id) {
    await this.click(id);
    await until(`the field ${id}`, () => this.page.evaluate(() => document.activeElement.id === "field"));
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

  async download(name, label = "Download replay") {
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: label }).click();
    await (await download).saveAs(this.stage.file(name));
    return this.stage.file(name);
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
