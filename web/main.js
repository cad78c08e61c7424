// Loads the game and joins it to the page. `importObject` and `wasm_*` are gl.js's.

import * as clipboard from "./clipboard.js";
import * as field from "./field.js";
import * as graphics from "./graphics.js";
import * as keys from "./keys.js";
import { fail, warn } from "./messages.js";
import { request } from "./overlay.js";
import * as slot from "./slot.js";
import * as storage from "./storage.js";
import init, { maxReplayBytes, start } from "./tandem.js";
import * as visit from "./visit.js";
import * as wheel from "./wheel.js";

const canvas = document.querySelector("canvas");
const progress = document.querySelector("progress");

async function fetchModule() {
  const response = await fetch("{{build}}-tandem_bg.wasm");
  if (!response.ok) throw new Error(`tandem_bg.wasm: HTTP ${response.status}`);
  const count = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Not every web host knows this type.
  return new Response(response.body.pipeThrough(count), { headers: { "content-type": "application/wasm" } });
}

// Where the site says to meet, if it does. The address may be relative to the page.
async function siteServer() {
  const response = await fetch("site.json");
  const { server } = response.ok ? await response.json() : {};
  return server ? new URL(server, location).href.replace(/^http/, "ws") : undefined;
}

async function open(file) {
  if (!file) return;
  try {
    // One byte over the limit is enough for the game to refuse it.
    const bytes = await file.slice(0, maxReplayBytes() + 1).arrayBuffer();
    const path = `opened/${file.name}`;
    storage.lend(path, new Uint8Array(bytes));
    request({ open: path });
  } catch {
    warn("unreadable");
  }
}

function adaptMiniquad() {
  importObject.env.sapp_set_clipboard = (pointer, length) => clipboard.copy(UTF8ToString(pointer, length));
  // The whole page, since the field is outside the canvas.
  importObject.env.sapp_set_fullscreen = (isOn) =>
    (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(console.debug);
}

function listen() {
  visit.listen();
  keys.listen();
  wheel.listen();
  field.listen();
  clipboard.listen();
  if (matchMedia("(pointer: coarse)").matches) request("touch");
  document.addEventListener("fullscreenchange", () => request({ full_screen: Boolean(document.fullscreenElement) }));
  window.ondrop = (event) => (event.preventDefault(), open(event.dataTransfer.files[0]));
  document.querySelector("#chooser").onchange = ({ target }) => open(target.files[0]).then(() => (target.value = ""));
  addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && canvas.focus());
  addEventListener("contextmenu", (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("beforeunload", (event) => {
    // A hidden tab plays on without drawing, so its last frame may be long past.
    if (document.hidden) wasm_exports.frame();
    if (visit.isInMatch() && !graphics.isLost()) event.preventDefault();
  });
  // One last frame completes an offline match's replay. A room is told nothing, since this may be a reload.
  addEventListener("pagehide", () => {
    visit.close();
    request("close");
    wasm_exports.frame();
    storage.save();
    slot.release();
  });
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail("crashed"));
}

async function main() {
  document.documentElement.lang = navigator.language;
  if (!globalThis.WebAssembly) return fail("noWasm");
  if (!canvas.getContext("webgl")) return fail("noWebGl");
  graphics.listen();
  adaptMiniquad();
  addEventListener("tandem-storage", ({ detail }) => warn(detail));
  const stored = storage.load().then(slot.claim);
  const [exports, server] = await Promise.all([init({ module_or_path: fetchModule() }), siteServer(), stored]);
  wasm_memory = exports.memory;
  wasm_exports = exports;
  const link = location.hash.length > 1 ? location.href : undefined;
  const log = new URLSearchParams(location.search).get("log") ?? "off";
  start(location.origin + location.pathname, link, slot.isAsBefore() && visit.wasInRoom(), server, log);
  listen();
  requestAnimationFrame(() => {
    document.querySelector("#cover").hidden = true;
    performance.mark("menu");
    // Only a secure page has service workers.
    navigator.serviceWorker?.register("offline.js").catch(console.debug);
  });
}

main().catch((error) => fail("notLoaded", error));
