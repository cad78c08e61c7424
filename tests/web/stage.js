// The programs and browsers of one scenario.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { Tab, until } = require("./tab.js");
const { DrivenPage, plantSpy } = require("./webdriver.js");

const ADDRESS = "10.77.0.1";
const ROOT = path.resolve(__dirname, "../..");
const SITE = path.join(ROOT, "target/web");
const OUT = path.join(ROOT, "target/web-tests");
// With no graphics card every pixel costs, so matches are played small.
const SMALL = { width: 640, height: 360 };
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 844 } };
const FLAGS = [
  "--headless",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  `--window-size=${SMALL.width},${SMALL.height + 140}`,
  "--remote-debugging-port=0",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

class Program {
  output = "";

  constructor(command, args) {
    this.child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => (this.output += text));
    }
    this.child.on("error", (error) => (this.output += error));
    this.ended = new Promise((resolve) => this.child.on("close", resolve));
  }

  says(pattern, seconds) {
    return until(`output like ${pattern}`, () => this.output.match(pattern), seconds);
  }

  async event(name, seconds) {
    return JSON.parse((await this.says(new RegExp(`(\\{"event":"${name}".*)\\n`), seconds))[1]);
  }
}

class Stage {
  #programs = [];
  #browsers = [];
  #tabs = [];

  // `engine` is the browser that `open` uses.
  constructor(name, engine) {
    this.engine = engine;
    // Debian builds WebKitGTK without WebRTC.
    this.expected = (route) => (engine === "webkit" ? "relay" : route);
    this.folder = path.join(OUT, name.replace(/\W+/g, "-"));
    fs.mkdirSync(this.folder, { recursive: true });
    this.site = engine === "chromium" ? SITE : plantSpy(SITE, this.file("spied-site"));
  }

  file(name) {
    return path.join(this.folder, name);
  }

  start(command, ...args) {
    this.#programs.push(new Program(command, args));
    return this.#programs.at(-1);
  }

  programs(name) {
    return this.#programs.filter(({ child }) => child.spawnfile.includes(name));
  }

  tandem(...args) {
    return this.start(process.env.TANDEM, ...args, "--json", "--data-dir", this.file(`data-${this.#programs.length}`));
  }

  bot(...args) {
    return this.tandem(...args, "--headless", "--name", "native", "--bot-level", "1");
  }

  // A native host that gives out the page itself.
  async host(...args) {
    const host = this.bot("host", ...args, "--listen", `${ADDRESS}:0`, "--web", this.site);
    return { host, ...(await host.event("room")) };
  }

  serve(...args) {
    return this.tandem("serve", "--listen", `${ADDRESS}:0`, "--web", this.site, ...args).event("serving");
  }

  coturn(...flags) {
    return this.start("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", `--listening-ip=${ADDRESS}`, `--relay-ip=${ADDRESS}`,
      "--log-file=stdout", `--pidfile=${this.file("turn.pid")}`, `--db=${this.file("turn.db")}`, ...flags).says(/relay/i);
  }

  // Playwright's own launch keeps every tab visible and unthrottled, which a user's browser does not.
  async browser(...flags) {
    const profile = `--user-data-dir=${this.file(`profile-${this.#programs.length}`)}`;
    const [address] = await this.start(process.env.CHROMIUM ?? "chromium", ...FLAGS, ...flags, profile, "about:blank").says(/ws:\S+(?=\n)/);
    this.#browsers.push(await chromium.connectOverCDP(address, { noDefaults: true }));
    return this.#browsers.at(-1);
  }

  async #newPage({ engine = this.engine, browser, context, ...options }) {
    if (engine !== "chromium") {
      this.#browsers.push(await DrivenPage.open(this, engine, options.viewport ?? SMALL));
      return this.#browsers.at(-1);
    }
    context ??= await (browser ?? (await this.browser())).newContext({ viewport: SMALL, ...options });
    return context.newPage();
  }

  // `prepare` runs in the page before its own scripts. The other options are a Playwright context's.
  async open(link, { prepare, ...options } = {}) {
    const tab = new Tab(await this.#newPage(options), this);
    this.#tabs.push(tab);
    if (prepare) await tab.page.addInitScript(prepare);
    await tab.visit(link);
    return tab;
  }

  checkPages() {
    assert.deepEqual(this.#tabs.flatMap((tab) => tab.errors), []);
  }

  async evidence() {
    await Promise.allSettled(this.#tabs.map((tab, index) => tab.screenshot(`failed-${index}`)));
    const logs = [...this.#programs.map(({ output }) => output.split("\n").filter((line) => !line.includes("dbus"))), ...this.#tabs.map((tab) => [...tab.log, ...tab.errors])];
    return logs.map((lines) => lines.slice(-8).map((line) => `     | ${line.slice(0, 300)}`).join("\n")).join("\n\n");
  }

  async clear() {
    fs.writeFileSync(this.file("log.txt"), [...this.#programs.map(({ output }) => output), ...this.#tabs.flatMap(({ log }) => log)].join("\n"));
    await Promise.allSettled(this.#browsers.map((browser) => browser.close()));
    this.#programs.forEach(({ child }) => child.kill());
    await Promise.all(this.#programs.map(({ ended }) => ended));
  }
}

module.exports = { ADDRESS, OUT, PHONE, ROOT, SITE, Stage, UPRIGHT };
