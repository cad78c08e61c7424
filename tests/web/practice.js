// The review, the editor, undo and clips in a page.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./stage.js");
const { sleep } = require("./tab.js");

const DUEL = path.join(ROOT, "replays/blocks-r1-versus.tandem");
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const tandem = (...args) => JSON.parse(execFileSync(process.env.TANDEM, ["--json", ...args]));

module.exports = {
  async "a phone reviews a replay as the command does, and retries a mark"(stage) {
    const tab = await stage.open((await stage.serve()).web, PHONE);
    await tab.shows("menu");
    await tab.drop("a.tandem", fs.readFileSync(DUEL));
    await tab.shows("viewer");
    await tab.tap("study", "study");
    const began = Date.now();
    await tab.tap("review");
    const [, ...figures] = await tab.logs(/reviewed pieces=(\d+) accuracy=(\d+) marks=(\d+) lost=(\d+)/, 90);
    const seconds = (Date.now() - began) / 1000;
    const { pieces, accuracy, marks } = tandem("replay", "review", DUEL);
    const lost = marks.reduce((sum, { loss }) => sum + Math.round(100 * loss), 0);
    assert.deepEqual(figures.map(Number), [pieces, accuracy, marks.length, lost]);
    await tab.tap("review-next");
    await tab.screenshot("review");
    await tab.tap("retry", "match");
    for (const id of ["touch-hard_drop", "touch-undo", "touch-hint"]) await tab.tap(id);
    await tab.logs(/rewound tool="undo" is_done=true/);
    await tab.screenshot("retry");
    return `${pieces} pieces in ${seconds.toFixed(1)} s`;
  },

  async "a phone saves a clip"(stage) {
    const tab = await stage.open((await stage.serve()).web, PHONE);
    await tab.shows("menu");
    await tab.drop("a.tandem", fs.readFileSync(DUEL));
    await tab.shows("viewer");
    await tab.tap("clip", "clip");
    await tab.screenshot("clip");
    const began = Date.now();
    const [download] = await Promise.all([tab.page.waitForEvent("download", { timeout: 90_000 }), tab.tap("save-clip")]);
    await download.saveAs(stage.file("clip.gif"));
    assert.match(download.suggestedFilename(), /blocks\.gif$/);
    assert.equal(fs.readFileSync(stage.file("clip.gif")).toString("latin1", 0, 6), "GIF89a");
    return `6 s in ${(Date.now() - began) / 1000} s`;
  },

  async "the editor takes a pasted link and copies the board"(stage) {
    const { fumen } = tandem("replay", "fumen", DUEL, "--frame", "900");
    const tab = await stage.open((await stage.serve()).web);
    await tab.click("play", "play");
    await tab.click("editor", "editor");
    await tab.field("fumen");
    // The game reads the field once a picture.
    await sleep(500);
    await tab.page.keyboard.insertText(`https://example.org/?${encodeURIComponent(fumen)}`);
    await sleep(500);
    await tab.click("copy");
    await tab.screenshot("editor");
    await tab.page.evaluate(() => {
      const elsewhere = Object.assign(document.createElement("input"), { id: "elsewhere" });
      elsewhere.onpaste = (event) => event.stopPropagation();
      document.body.appendChild(elsewhere).focus();
    });
    await tab.page.keyboard.press("Control+V");
    assert.equal(await tab.page.inputValue("#elsewhere"), fumen);
  },
};
