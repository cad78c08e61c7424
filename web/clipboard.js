// Copying. `navigator.clipboard` needs https, which a host on a home network does not have.

// Longer than a slow frame, and under the second for which WebKit lets a timer stand for its gesture.
const AFTER_GESTURE_MS = 300;

let refused;

export function copy(text) {
  const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
  // On its way down, since a text field that has the selection keeps the event to itself.
  addEventListener("copy", fill, true);
  refused = document.execCommand("copy") ? undefined : text;
  removeEventListener("copy", fill, true);
}

// The game answers a press in its next frame, where WebKit refuses to copy.
export function listen() {
  for (const gesture of ["keydown", "mousedown", "touchend"]) {
    addEventListener(gesture, () => setTimeout(() => refused && copy(refused), AFTER_GESTURE_MS), true);
  }
}
