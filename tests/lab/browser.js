// browser.js LINK ROUTE LINE: Chromium joins by the link, says the line and plays. It prints its result.

const assert = require("node:assert/strict");
const { Stage } = require("../web/stage.js");

async function main(link, route, line) {
  const stage = new Stage(`lab ${process.pid}`, "chromium");
  try {
    const tab = await stage.open(link);
    await tab.enters();
    await tab.field("chat");
    await tab.page.keyboard.type(line);
    await tab.page.keyboard.press("Enter");
    await tab.click("go");
    await tab.playBlocks();
    const result = await tab.result();
    assert.equal(result.route, route);
    stage.checkPages();
    console.log(JSON.stringify({ event: "result", ...result }));
  } catch (error) {
    console.log(error.stack, await stage.evidence());
    process.exitCode = 1;
  }
  await stage.clear();
}

main(...process.argv.slice(2));
