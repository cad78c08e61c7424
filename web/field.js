// A real <input> over the game's focused field, so that input methods, pasting and phone keyboards work.

const FOR_THE_GAME = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];
// Safari sends the Enter that ends a composition after its end, with this code.
const COMPOSING = 229;
// Of a line's height. A phone zooms in on a field with text under 16 pixels.
const TEXT_SHARE = 16 / 19;

const canvas = document.querySelector("canvas");
const input = document.querySelector("#field");
// The text on which the game and the input last agreed, and where the input is.
let agreed = "";
let place;
let isWanted = false;
let isComposing = false;

input.addEventListener("compositionstart", () => (isComposing = true));
input.addEventListener("compositionend", () => (isComposing = false));
input.onkeydown = (event) => {
  if (event.isComposing || event.keyCode === COMPOSING || !FOR_THE_GAME.includes(event.key)) return;
  event.preventDefault();
  // A phone's keyboard gives a key but no code.
  const { key: code, shiftKey, repeat } = event;
  canvas.onkeydown(new KeyboardEvent("keydown", { code, shiftKey, repeat }));
  canvas.onkeyup(new KeyboardEvent("keyup", { code }));
};
input.onkeyup = (event) => canvas.onkeyup(event);
// gl.js would take these for the canvas.
for (const name of ["paste", "copy", "cut"]) input.addEventListener(name, (event) => event.stopPropagation());

// A pointer may take the focus from the field, so the game first reads what has been typed there.
export function listen() {
  for (const name of ["pointermove", "pointerdown", "pointerup"]) {
    canvas.addEventListener(name, () => input.value !== agreed && wasm_exports.frame());
  }
}

export function edit(pixels, text, maxChars) {
  isWanted = true;
  const hasMoved = place !== String(pixels);
  if (hasMoved) move(pixels);
  if (text !== agreed) {
    // Keys reach the game until the input has the focus, so both may have new text.
    const unread = input.value.startsWith(agreed) ? input.value.slice(agreed.length) : "";
    [input.value, agreed] = [text + unread, text];
  }
  if (hasMoved || document.activeElement === canvas) input.focus({ preventScroll: true });
  if (input.value === agreed) return undefined;
  // Phone keyboards compose every word, so text that is still being composed counts too.
  agreed = [...input.value].slice(0, maxChars).join("");
  if (input.value !== agreed && !isComposing) input.value = agreed;
  return agreed;
}

function move(pixels) {
  place = String(pixels);
  const scale = canvas.clientWidth / canvas.width;
  const [left, top, width, height, line] = [...pixels].map((length) => `${length * scale}px`);
  const fontSize = `max(16px, ${line} * ${TEXT_SHARE})`;
  Object.assign(input.style, { left, top, width, height, fontSize });
  input.hidden = false;
}

export function endFrame() {
  if (!isWanted && !input.hidden) {
    canvas.focus();
    [input.hidden, input.value, agreed, place, isComposing] = [true, "", "", undefined, false];
  }
  isWanted = false;
}
