// A broadcast through nginx as docs/hosting.md has it. VIEWERS=10000 adds a crowd, and needs wrk.
// The cache and the crowd give way to the players, as they would on machines of their own.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { ADDRESS, ROOT, SITE } = require("./stage.js");
const { sleep } = require("./tab.js");

const VIEWERS = Number(process.env.VIEWERS ?? 0);
const SECONDS = VIEWERS ? 60 : 15;
const PORTS = [3536, 3537];

async function club(stage) {
  execFileSync("openssl", `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=club
    -addext subjectAltName=IP:${ADDRESS} -addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem`
    .split(/\s+/), { cwd: stage.folder, stdio: "ignore" });
  const block = fs.readFileSync(`${ROOT}/docs/hosting.md`, "utf8").match(/```nginx\n([^`]+)/)[1]
    // For the crowd, since wrk cannot finish thousands of TLS handshakes at once.
    .replace("listen 443", "listen 80 backlog=4096; listen 443");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${stage.file(use)};`);
  fs.writeFileSync(stage.file("nginx.conf"), `daemon off; master_process off; user root; pid ${stage.file("pid")};
    events { worker_connections ${VIEWERS + 1000}; }
    http { ${folders.join(" ")} ${block.replaceAll("/etc/tandem", stage.folder).replace("/var/cache/tandem", stage.file("cache"))} }`);
  for (const port of PORTS) await stage.tandem("serve", "--listen", `127.0.0.1:${port}`, "--behind-proxy", "--web", SITE).event("serving");
  stage.start("nice", "/usr/sbin/nginx", "-e", "stderr", "-c", stage.file("nginx.conf"));
  await sleep(500);
}

async function atOrigin(metric) {
  const pages = await Promise.all(PORTS.map(async (port) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text()));
  return pages.reduce((sum, page) => sum + Number(page.match(`\ntandem_${metric}_total (\\d+)`)[1]), 0);
}

async function broadcast(stage) {
  await club(stage);
  const host = stage.bot("host", "--server", `wss://${ADDRESS}`, "--broadcast", "--seed", "1", "--set", "garbage=25", "--frames", `${SECONDS * 60}`);
  const { link, broadcast: address } = await host.event("room");
  const watchers = [1, 2, 3].map(() => stage.bot("watch", address));
  const tab = await stage.open(address, { browser: await stage.browser("--ignore-certificate-errors") });
  // The server has sent it on to the page, which is loaded again with its log on.
  await tab.visit(tab.page.url());
  await tab.shows("connecting");
  const crowd = VIEWERS && stage.start("nice", "wrk", "-t100", `-c${VIEWERS}`, `-d${SECONDS + 20}`, "--timeout", "20", "--latency", "-s", `${__dirname}/viewers.lua`, address.replace("https", "http"));
  if (crowd) await sleep(15_000);
  const players = [host, stage.bot("join", link)];

  const timed = async (result) => ({ ...(await result), at: Date.now() });
  const ends = [...players, ...watchers].map((peer) => peer.event("result", SECONDS + 30));
  const [first, second, ...viewers] = await Promise.all([...ends, tab.result(SECONDS + 30)].map(timed));
  for (const { hash } of [second, ...viewers]) assert.equal(hash, first.hash);
  assert.ok(first.seats.every(({ pieces }) => pieces > 3));
  await tab.screenshot("viewer");

  const [uploaded, indexes, runs] = await Promise.all(["uploaded_bytes", "index_requests", "fragment_requests"].map(atOrigin));
  const { fragments } = JSON.parse(execFileSync("curl", ["-s", "--noproxy", "*", `${address}/index`])).takes[0];
  assert.ok(runs <= 1.5 * fragments, `${runs} requests for ${fragments} fragments`);
  if (crowd) {
    await crowd.ended;
    assert.ok(Number(crowd.output.match(/Requests\/sec: *(\d+)/)[1]) > VIEWERS, crowd.output);
    assert.deepEqual([first.stalled_ticks, second.stalled_ticks], [0, 0], crowd.output);
  }
  const delays = viewers.map(({ at }) => (at - first.at) / 1000).join(", ");
  return `${fragments} fragments, ${uploaded} bytes uploaded; the origin gave ${runs} runs and ${indexes} indexes; ` +
    `ended ${delays} s after the host ${crowd ? `\n${crowd.output}` : ""}`;
}

module.exports = {
  async "a broadcast reaches a browser through a cache"(stage) {
    process.env.SSL_CERT_FILE = process.env.CURL_CA_BUNDLE = stage.file("fullchain.pem");
    return broadcast(stage).finally(() => delete process.env.SSL_CERT_FILE);
  },
};
