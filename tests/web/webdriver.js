// Firefox and WebKitGTK as they are installed, behind the part of Playwright's page that the main scenarios use.

const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { sleep, until } = require("./tab.js");

const KEYS = { Tab: "\uE004", Enter: "\uE006", Shift: "\uE008", ShiftLeft: "\uE008", ShiftRight: "\uE050", Control: "\uE009",
  ControlLeft: "\uE009", ControlRight: "\uE051", Escape: "\uE00C", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015",
  Space: " ", Comma: ",", Period: ".", Slash: "/", Quote: "'", Semicolon: ";" };

const ENGINES = {
  firefox: (port, downloads) => ({
    command: ["geckodriver", "--port", port, "--websocket-port", port + 1],
    "moz:firefoxOptions": { prefs: { "browser.download.dir": downloads, "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": false } },
  }),
  webkit: (port) => ({ command: ["WebKitWebDriver", `--port=${port}`] }),
};

// WebDriver has no events, so the page keeps its log until it is asked.
function spy() {
  window.heard = [];
  const { debug } = console;
  console.debug = (line) => (heard.push(["console", String(line)]), debug(line));
  addEventListener("error", ({ message }) => heard.push(["pageerror", message]));
  addEventListener("unhandledrejection", ({ reason }) => heard.push(["pageerror", String(reason)]));
  // The driver answers the question about leaving by itself, so the next page tells of it.
  if (sessionStorage.asked) heard.push(["dialog", "beforeunload"]);
  delete sessionStorage.asked;
  addEventListener("beforeunload", (event) => (event.preventDefault = () => (sessionStorage.asked = true)));
}

// A copy of the site that runs the spy, and a scenario's `prepare`, before its own scripts.
function plantSpy(site, copy) {
  fs.cpSync(site, copy, { recursive: true });
  const index = path.join(copy, "index.html");
  const script = `<script>(${spy})(); eval(new URLSearchParams(location.search).get("prepare"));</script>`;
  fs.writeFileSync(index, fs.readFileSync(index, "utf8").replace("<title>", `${script}$&`));
  return copy;
}

let nextPort = 4440;

class DrivenPage extends EventEmitter {
  #base;
  #size;
  #prepare = "";
  #isOpen = true;
  #last = Promise.resolve();

  static async open(stage, engine, viewport) {
    const [page, port] = [new DrivenPage(), (nextPort += 2)];
    page.downloads = stage.file(`downloads-${port}`);
    fs.mkdirSync(page.downloads);
    const { command, ...capabilities } = ENGINES[engine](port, page.downloads);
    // A display each, so that no window hides another.
    const [display] = await stage.start("Xvfb", "-displayfd", 1, "-screen", 0, "1600x1000x24", "-nolisten", "unix").says(/^\d+$/m);
    const sound = path.join(os.tmpdir(), `tandem-pulse-${process.pid}-${port}`);
    page.display = `:${display}`;
    // WebKit downloads to the home folder.
    const start = (...command) => stage.start("env", `DISPLAY=${page.display}`, `HOME=${page.downloads}`, `PULSE_SERVER=unix:${sound}`, ...command);
    start("openbox", "--sm-disable");
    // Firefox plays no sound without a device.
    start("pulseaudio", "-n", "--log-level=0", "--exit-idle-time=-1", "--use-pid-file=no", "-L", "module-null-sink", "-L", `module-native-protocol-unix socket=${sound} auth-anonymous=1`);
    start(...command);
    page.#base = `http://127.0.0.1:${port}`;
    await until(`the driver of ${engine}`, () => fetch(`${page.#base}/status`).catch(() => false));
    const { sessionId } = await page.#ask("/session", { capabilities: { alwaysMatch: capabilities } });
    page.#base += `/session/${sessionId}`;
    await page.setViewportSize(viewport);
    page.#listen();
    return page;
  }

  // One at a time, or WebKit's driver hangs.
  #ask(...request) {
    return (this.#last = this.#last.catch(() => {}).then(() => this.#send(...request)));
  }

  async #send(route, body, method = body ? "POST" : "GET") {
    const response = await fetch(this.#base + route, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  async #listen() {
    for (; this.#isOpen; await sleep(50)) {
      const heard = await this.evaluate(() => window.heard?.splice(0)).catch(() => []);
      for (const [event, text] of heard ?? []) this.emit(event, { text: () => text, stack: text, type: () => text, accept() {} });
    }
  }

  #act(type, actions) {
    return this.#ask("/actions", { actions: [{ type, id: type, actions }] });
  }

  #point(x, y, ...more) {
    return this.#act("pointer", [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...more.map((type) => ({ type, button: 0 }))]);
  }

  mouse = {
    move: (x, y) => this.#point(x, y),
    click: (x, y) => this.#point(x, y, "pointerDown", "pointerUp"),
    wheel: (deltaX, deltaY) => this.#act("wheel", [{ type: "scroll", x: 2, y: 2, deltaX, deltaY }]),
  };

  keyboard = {
    press: (chord) => {
      const keys = chord.split("+").map((name) => KEYS[name] ?? name.replace(/^Key/, "").toLowerCase());
      return this.#act("key", [...keys.map((value) => ({ type: "keyDown", value })), ...keys.reverse().map((value) => ({ type: "keyUp", value }))]);
    },
    type: (text) => this.#act("key", [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }])),
  };

  evaluate(work, argument = null) {
    // As a script of the page's own, so that it shares the page's modules and globals.
    return this.#ask("/execute/sync", { script: `return window.eval(arguments[0])`, args: [`(${work})(${JSON.stringify(argument)})`] });
  }

  addInitScript(prepare) {
    this.#prepare = `(${prepare})()`;
  }

  goto(link) {
    const url = new URL(link);
    url.searchParams.set("prepare", this.#prepare);
    this.address = url.href;
    return this.#ask("/url", { url: url.href });
  }

  url() {
    return this.address;
  }

  reload() {
    return this.#ask("/refresh", {});
  }

  viewportSize() {
    return this.#size;
  }

  async setViewportSize({ width, height }) {
    const [across, down] = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.#ask("/window/rect", { x: 0, y: 0, width: width + across, height: height + down });
    await sleep(300);
    this.#size = await this.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  }

  inputValue(selector) {
    return this.evaluate((selector) => document.querySelector(selector).value, selector);
  }

  async fill(selector, text) {
    await this.evaluate((selector) => document.querySelector(selector).select(), selector);
    await this.keyboard.type(text);
  }

  async screenshot({ path }) {
    fs.writeFileSync(path, await this.#ask("/screenshot"), "base64");
  }

  // Only a download is ever waited for.
  async waitForEvent() {
    const files = () => fs.readdirSync(this.downloads).map((name) => path.join(this.downloads, name));
    const file = await until("a download", () => files().find((file) => file.endsWith(".tandem") && fs.statSync(file).size));
    // WebKit's bar of downloads takes its room from the page.
    await this.setViewportSize(this.#size);
    return { saveAs: (to) => fs.renameSync(file, to) };
  }

  close() {
    this.#isOpen = false;
    return this.#ask("", undefined, "DELETE");
  }
}

module.exports = { DrivenPage, plantSpy };
