// Who this tab is in a room, for src/store/slot/tab.rs: the site's key, and a slot that no other live tab has.
// Tickets are in localStorage, which is written at once and outlasts the tab. The tab remembers its slot's number.

import * as locks from "./locks.js";
import { keepFirst, load, save as saveFiles } from "./storage.js";

const KEY_FILE = "identity/key";
const KEY_BYTES = 32;
const SLOTS = 64;
const DAY_MS = 24 * 60 * 60 * 1000;
const OWN = "tandem-slot";

const lockName = (slot) => `tandem-slot-${slot}`;
const ticketName = (slot) => `tandem-ticket-${slot}`;
const plain = (room) => room.toLowerCase().replace(/[^a-z0-9]/g, "");

let key;
let held;
let hasOwn = false;

function stored(slot) {
  try {
    const { text, rooms, hasLeft, saved } = JSON.parse(localStorage.getItem(ticketName(slot)));
    return { text, rooms: rooms.map(plain), hasLeft, saved, isRecent: Math.abs(Date.now() - saved) <= DAY_MS };
  } catch {
    return undefined;
  }
}

// First the tab's own, then those that were in the link's room or, with no link, can rejoin theirs,
// then those that will be missed least.
function candidates() {
  const own = sessionStorage.getItem(OWN);
  const room = plain(unescaped(location.hash).match(/room=([^,]*)/)?.[1] ?? "");
  const rank = (slot) => {
    const ticket = stored(slot);
    if (String(slot) === own) return { slot, isWanted: true, isOwn: true, order: [0, 0] };
    if (room && ticket?.rooms.includes(room)) return { slot, isWanted: true, order: [ticket.hasLeft ? 2 : 1, -ticket.saved] };
    if (!room && ticket?.isRecent && !ticket.hasLeft) return { slot, isWanted: true, order: [1, -ticket.saved] };
    return { slot, order: ticket?.isRecent ? [4, ticket.saved] : [3, Number(locks.seemsHeld(lockName(slot)))] };
  };
  const all = Array.from({ length: SLOTS }, (_, slot) => rank(slot));
  return all.sort(({ order: a }, { order: b }) => a[0] - b[0] || a[1] - b[1]);
}

function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Call it once the storage is loaded. If it fails, the game makes a key for this visit and says so.
export async function claim() {
  try {
    key = await keepFirst(KEY_FILE, crypto.getRandomValues(new Uint8Array(KEY_BYTES)));
    for (const { slot, isOwn, isWanted } of candidates()) {
      if (!(await locks.take(lockName(slot), { mayBeClosing: isOwn }))) continue;
      [held, hasOwn] = [slot, Boolean(isOwn)];
      if (!isWanted) localStorage.removeItem(ticketName(slot));
      return sessionStorage.setItem(OWN, slot);
    }
  } catch (error) {
    console.debug(error);
  }
}

// All that a page with a `Session` must wait for before it starts.
export async function ready() {
  await load().then(claim);
  addEventListener("pagehide", () => (saveFiles(), release()));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

export const release = () => held === undefined || locks.release(lockName(held));

// The copy of a tab remembers the same slot, but cannot have it.
export const isAsBefore = () => hasOwn;

export const secret = () => (held === undefined ? undefined : key);

export function ticket() {
  try {
    return Uint8Array.from(atob(stored(held).text), (letter) => letter.charCodeAt(0));
  } catch {
    return undefined;
  }
}

export function save(bytes, rooms, hasLeft) {
  try {
    if (!locks.isOurs(lockName(held))) return false;
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    localStorage.setItem(ticketName(held), JSON.stringify({ text, rooms, hasLeft, saved: Date.now() }));
    return true;
  } catch {
    return false;
  }
}
