// Runs the scenarios one by one, in the network namespace that `run` has made.

const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { ADDRESS, OUT, Stage } = require("./stage.js");

const FILES = ["page", "screens", "practice", "phone", "walk", "play", "reload", "broadcast", "bad-input"];
const scenarios = Object.assign({}, ...FILES.map((name) => require(`./${name}.js`)));

// Chromium offers no WebRTC candidate without a default route. This one leads nowhere.
function addDeadEnd() {
  execSync(`set -e; ip link add here type veth peer name nowhere; ip address add ${ADDRESS}/24 dev here
    ip link set here up; ip link set nowhere up; ip route add default dev here`);
}

async function main() {
  addDeadEnd();
  fs.rmSync(OUT, { recursive: true, force: true });
  let [passed, failed] = [0, 0];
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (!name.includes(process.argv[2] ?? "")) continue;
    const [stage, began] = [new Stage(name), Date.now()];
    try {
      const figures = await scenario(stage);
      stage.checkPages();
      console.log(`ok   ${name} (${Math.round((Date.now() - began) / 1000)} s) ${figures ?? ""}`);
      passed++;
    } catch (error) {
      console.log(`FAIL ${name}: ${error.stack}\n${await stage.evidence()}`);
      failed++;
    }
    await stage.clear();
  }
  console.log(`${passed} passed, ${failed} failed`);
  process.exit(failed || !passed ? 1 : 0);
}

main();
