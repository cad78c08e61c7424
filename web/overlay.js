// What only a page can do, as src/ui/page/ asks for it.

import * as field from "./field.js";
import * as storage from "./storage.js";

export { edit } from "./field.js";

const requests = [];

export const request = (what) => requests.push(what);

export const takeRequests = () => JSON.stringify(requests.splice(0));

export function endFrame(language) {
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  field.endFrame();
}

// This is a frame after the gesture, and WebKit takes a `click()` only during one.
export function chooseFile() {
  try {
    document.querySelector("#chooser").showPicker();
  } catch (error) {
    // A pad's button may not count as a gesture.
    console.debug(error);
  }
}

export function download(path) {
  const link = document.createElement("a");
  link.download = path.split("/").pop();
  link.href = URL.createObjectURL(new Blob([storage.read(path)], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
