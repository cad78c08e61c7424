// A lost WebGL context. miniquad cannot make its textures and shaders again, so the page reloads.

import { fail } from "./messages.js";

// In the tab's storage: when it last reloaded for this.
const RELOADED = "tandem-reloaded";
// A second loss within this time would only go on repeating.
const CALM_MS = 60_000;

const canvas = document.querySelector("canvas");

export const isLost = () => canvas.getContext("webgl").isContextLost();

function recover() {
  // A hidden tab plays on without drawing, but would not start again.
  if (document.hidden) return document.addEventListener("visibilitychange", recover, { once: true });
  try {
    if (Math.abs(Date.now() - sessionStorage.getItem(RELOADED)) < CALM_MS) return fail("lostWebGl");
    sessionStorage.setItem(RELOADED, Date.now());
    location.reload();
  } catch {
    // With storage blocked, nothing would end a loop.
    fail("lostWebGl");
  }
}

export const listen = () => canvas.addEventListener("webglcontextlost", recover);
