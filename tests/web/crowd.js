// A browser among native peers, in a match that goes through a hub.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { sleep } = require("./tab.js");

// `CROWD=32` is the full size.
const PEERS = Number(process.env.CROWD ?? 4);
const FRAMES = process.env.CROWD ? 3600 : 900;
const CLOCK_TICKS_A_SECOND = 100;

// Chromium's threads and helpers come and go while they are counted.
function unlessGone(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return otherwise;
    throw error;
  }
}

// The CPU seconds and the resident megabytes of a process and all its children.
function usage(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const own = [(Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS_A_SECOND, Number(fields[21]) / 256];
  const childrenOf = (task) => unlessGone(() => fs.readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"), "").match(/\d+/g) ?? [];
  const children = fs.readdirSync(`/proc/${pid}/task`).flatMap(childrenOf);
  return children.map((child) => unlessGone(() => usage(child), [0, 0])).reduce((sum, child) => [sum[0] + child[0], sum[1] + child[1]], own);
}

async function measure(groups) {
  const [read, seconds] = [() => Object.values(groups).map((programs) => programs.map(({ child }) => usage(child.pid))), 5];
  const before = read();
  await sleep(1000 * seconds);
  const range = (values) => [...new Set([Math.min(...values), Math.max(...values)].map(Math.round))].join(" to ");
  return read().map((all, group) => {
    const shares = all.map(([cpu], index) => ((cpu - before[group][index][0]) * 100) / seconds);
    return `${Object.keys(groups)[group]} ${range(shares)}% of a core and ${range(all.map((it) => it[1]))} MB`;
  });
}

module.exports = {
  async "a browser plays a royale of 99 through a hub"(stage) {
    const tab = await stage.open("about:blank");
    const seats = ["--players", String(PEERS + 1), "--bots", String(98 - PEERS)];
    const { host, link } = await stage.host("blocks", "--mode", "royale", ...seats, "--frames", String(FRAMES));
    const guests = [];
    while (guests.length < PEERS - 1) {
      guests.push(stage.bot("join", link));
      await sleep(200);
    }
    await tab.visit(link, "tandem=debug,tandem::ui::window=trace");
    await tab.enters();
    await tab.click("go");
    await tab.shows("match", 60);
    const began = tab.log.length;
    const figures = measure({ host: [host], guests, Chromium: stage.programs("chromium") });
    for (const key of Array(8).fill(["ArrowLeft", "Space", "ArrowRight", "x"]).flat()) {
      await tab.page.keyboard.press(key);
      await sleep(150);
    }
    await tab.screenshot("royale");
    const { frames, hash } = await tab.result(FRAMES / 10);
    const work = tab.log.slice(began).flatMap((line) => line.match(/work_us=(\d+)/)?.[1] ?? []).sort((a, b) => a - b);
    const results = await Promise.all([host, ...guests].map((peer) => peer.event("result")));
    assert.deepEqual([...new Set(results.map((it) => `${it.frames} ${it.hash} ${it.seats.length}`))], [`${frames} ${hash} 99`]);
    assert.ok(results[0].seats.every(({ pieces }) => pieces > 0), "every seat placed pieces");
    await tab.shows("result");
    const verified = await stage.tandem("replay", "verify", await tab.download("downloaded.tandem")).event("verified");
    assert.deepEqual([verified.hash, verified.complete], [hash, true]);
    const most = (key) => Math.max(...results.map((it) => it[key]));
    const [median, slow] = [0.5, 0.99].map((share) => work[Math.floor(work.length * share)] / 1000);
    return `hash ${hash}; a frame's work ${median} ms, 99th percentile ${slow} ms; ${(await figures).join("; ")}; at most ${most("stalled_ticks")} stalled ticks and ${most("late_frames")} late frames`;
  },
};
