// shooter.js LINK SCREENSHOT: Chromium plays the shooter, is reloaded in mid-match, and prints what the game logs.

const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

async function main(link, screenshot) {
  const executablePath = execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const page = await browser.newPage({ viewport: { width: 844, height: 390 } });
  let turns = 0;
  let [isOn, hasEnded] = [false, false];
  page.on("pageerror", (error) => console.log(error.message, error.stack));
  page.on("console", (message) => {
    console.log(message.text());
    isOn ||= message.text().includes("the match is on");
    hasEnded ||= message.text().includes("finished after");
  });
  await page.goto(link);
  for (let turn = 0; turn < 300 && !hasEnded; turn++) {
    const key = "wdsa"[turn % 4];
    await page.mouse.move((turn * 131) % 844, (turn * 71) % 390);
    await page.mouse.down();
    await page.keyboard.down(key);
    await page.waitForTimeout(400);
    await page.keyboard.up(key);
    await page.mouse.up();
    turns += isOn;
    if (turns === 20) await page.reload();
    if (turns === 50) await page.screenshot({ path: screenshot });
  }
  await browser.close();
}

main(...process.argv.slice(2));
