// What becomes of a room and a match when the page is reloaded, left or closed.

import { request } from "./overlay.js";
import * as storage from "./storage.js";

// The page's fragment, kept for as long as the tab is in a room.
const IN_ROOM = "tandem-in-room";
// Marks an entry of the history above the page's own, so that the browser's Back has one to take.
const INSIDE = "inside";
// An empty file, there once the browser has been asked to keep the storage.
const ASKED_TO_KEEP = "asked-to-keep";
const PLAIN_ADDRESS = location.pathname + location.search;

// See `Activity` in src/ui/screen.rs.
let activity = {};
let link = location.hash;
let isBouncing = false;
let isClosing = false;
let wakeLock;

// Blocked storage throws. The tab then has no seat to come back to.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

// A link that was opened since then outranks that room.
export const wasInRoom = () => withStorage((session) => session.getItem(IN_ROOM)) === location.hash;

export function setActivity(json) {
  if (isClosing) return;
  const before = activity;
  activity = JSON.parse(json);
  if (activity.keeps_awake !== before.keeps_awake) keepAwake();
  if (before.is_in_match && !activity.is_in_match) keepStorage();
  if (activity.is_in_room && !before.is_in_room) withStorage((session) => session.setItem(IN_ROOM, link));
  if (!activity.is_in_room && before.is_in_room) withStorage((session) => session.removeItem(IN_ROOM));
  if (isBouncing || location.hash !== link) return;
  if (link && !activity.follows_link) {
    // Or a reload would follow it back in, and opening it again would do nothing.
    link = "";
    history.replaceState(history.state, "", PLAIN_ADDRESS);
  }
  if (activity.is_past_menu && history.state !== INSIDE) {
    history.replaceState(null, "", PLAIN_ADDRESS);
    history.pushState(INSIDE, "", PLAIN_ADDRESS + link);
  }
}

// A browser lets go of the lock whenever the page is hidden.
function keepAwake() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = activity.keeps_awake && !document.hidden ? navigator.wakeLock?.request("screen").catch(console.debug) : undefined;
}

// Firefox asks its user, so this waits until there is a replay to lose, and is not repeated.
function keepStorage() {
  if (storage.read(ASKED_TO_KEEP)) return;
  storage.write(ASKED_TO_KEEP, new Uint8Array());
  navigator.storage?.persist().catch(console.debug);
}

function followHistory() {
  if (isBouncing) return (isBouncing = false);
  if (link && location.hash === link) return history.replaceState(INSIDE, "");
  if (location.hash) return location.reload();
  if (!activity.is_past_menu) return history.back();
  if (history.state === INSIDE) return;
  // Browsers skip an entry that is pushed in answer to Back, so the old one is used again.
  isBouncing = true;
  history.forward();
  request("back");
}

export function listen() {
  addEventListener("popstate", followHistory);
  document.addEventListener("visibilitychange", keepAwake);
}

export const isInMatch = () => activity.is_in_match;

// The game's last frame is in no room, but has not left it.
export const close = () => (isClosing = true);
