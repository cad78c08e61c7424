// The wheel, as a distance. gl.js would drop parts of a pixel, and take a line or a page for one.

// Three lines make a notch, which is 48 pixels in the window.
const LINE_PIXELS = 16;
// miniquad takes whole numbers. See `NOTCH` in src/ui/desktop/page.rs.
const STEPS_A_PIXEL = 100;

function turn(event) {
  if (!event.target.matches("canvas, #field")) return;
  event.preventDefault();
  event.stopPropagation();
  const pixels = event.deltaY * [1, LINE_PIXELS, innerHeight][event.deltaMode];
  wasm_exports.mouse_wheel(0, Math.round(-pixels * STEPS_A_PIXEL));
}

export const listen = () => document.body.addEventListener("wheel", turn, { capture: true, passive: false });
