// Keys go by their places. This tells the game what the user's layout prints on them. `into_sapp_keycode` is gl.js's.

import { request } from "./overlay.js";
import * as storage from "./storage.js";

const FILE = "legends.json";
// Where a browser's name for a key is not the game's.
const NAMES = { Quote: "Apostrophe", Backquote: "GraveAccent", IntlBackslash: "World1", BracketLeft: "LeftBracket", BracketRight: "RightBracket" };
// gl.js gives these keys codes that miniquad mistakes. The last two borrow those of F23 and F24.
const CODES = { Quote: 39, Slash: 47, Backquote: 312, IntlBackslash: 313 };

let legends = {};

function learn(code, typed) {
  if (typeof typed !== "string" || !/^[^\s\p{Cs}]$/u.test(typed) || !code || code.startsWith("Numpad")) return;
  legends[code] = typed;
  request({ legend: [NAMES[code] ?? code.replace(/^(Key|Digit)/, ""), typed] });
}

function hear({ code, key, shiftKey, altKey, ctrlKey, metaKey }) {
  if (shiftKey || altKey || ctrlKey || metaKey || legends[code] === key) return;
  learn(code, key);
  if (legends[code] === key) storage.write(FILE, new TextEncoder().encode(JSON.stringify(legends)));
}

// While both Shift keys are down, Windows tells of no release but the last.
function releaseShifts({ key, shiftKey, currentTarget: canvas }) {
  if (key !== "Shift" || shiftKey) return;
  for (const code of ["ShiftLeft", "ShiftRight"]) canvas.onkeyup(new KeyboardEvent("keyup", { code }));
}

export function listen() {
  const usualCode = into_sapp_keycode;
  into_sapp_keycode = (code) => CODES[code] ?? usualCode(code);
  // Only Chromium tells a page the layout, and only over https. So each key is also learnt when pressed.
  navigator.keyboard?.getLayoutMap().then((map) => map.forEach((typed, code) => legends[code] ?? learn(code, typed)), console.debug);
  document.querySelector("canvas").addEventListener("keydown", hear);
  document.querySelector("canvas").addEventListener("keyup", releaseShifts);
  try {
    Object.entries(JSON.parse(new TextDecoder().decode(storage.read(FILE)))).forEach((entry) => learn(...entry));
  } catch {
    // The first visit.
  }
}
