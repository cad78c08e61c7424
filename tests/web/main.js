// Runs the scenarios one by one, in the network namespace that `run` has made.

const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { ADDRESS, OUT, Stage } = require("./stage.js");

const FILES = ["page", "builds", "screens", "input", "practice", "phone", "first-launch", "walk", "play", "crowd", "reload", "broadcast", "bad-input"];
const load = (files) => Object.entries(Object.assign({}, ...files.map((name) => require(`./${name}.js`))));
// Those that need nothing of Chromium's own protocol.
const ANYWHERE = /one hash|keeps settings|every default key|native peer joins|no WebRTC|TURN|Nostr|watches Treasure|guest reloads/;
const BRIEF = /download is small|one hash|joins a native host|no WebRTC plays|royale of 99|guest reloads|no WebGL|bad links/;
const CHOSEN = process.argv[2] ?? "";

// Another browser runs only if the choice begins with its name.
function scenarios() {
  const engine = CHOSEN.match(/^(firefox|webkit)/)?.[0];
  if (!engine) return load(FILES).map(([name, scenario]) => [name, scenario, "chromium"]);
  const all = [...load(["other-browsers"]), ...load(FILES).filter(([name]) => ANYWHERE.test(name))];
  // Debian's WebKitGTK has no WebRTC, and only its driver answers a file chooser.
  const isPossible = ([name]) => !(engine === "webkit" ? /TURN|Nostr/ : /chooser/).test(name);
  return all.filter(isPossible).map(([name, scenario]) => [`${engine}: ${name}`, scenario, engine]);
}

function isChosen(name) {
  if (CHOSEN === "--brief") return BRIEF.test(name);
  // A benchmark needs an idle machine, so it runs only when asked for.
  return name.includes(CHOSEN) && name.startsWith("benchmark") === CHOSEN.startsWith("benchmark");
}

// Chromium offers no WebRTC candidate without a default route. This one leads nowhere.
// It has no IPv6 address: that would appear a second or two later, and Chromium ends its downloads on such a change.
function addDeadEnd() {
  execSync(`set -e; ip link add here type veth peer name nowhere; ip address add ${ADDRESS}/24 dev here
    for end in here nowhere; do ip link set $end addrgenmode none; ip link set $end up; done
    ip route add default dev here`);
}

async function main() {
  addDeadEnd();
  fs.rmSync(OUT, { recursive: true, force: true });
  let [passed, failed] = [0, 0];
  for (const [name, scenario, engine] of scenarios()) {
    if (!isChosen(name)) continue;
    const [stage, began] = [new Stage(name, engine), Date.now()];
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
