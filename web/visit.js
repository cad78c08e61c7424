// What becomes of a room and a match when the page is reloaded or closed.

// The page's fragment, kept for as long as the tab is in a room.
const IN_ROOM = "tandem-in-room";

let stake = { room: false, match: false };
let isClosing = false;

// Blocked storage throws. The tab then has no seat to come back to.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

// A link that was opened since then outranks that room.
export const wasInRoom = () => withStorage((storage) => storage.getItem(IN_ROOM)) === location.hash;

export function setStake(room, match) {
  if (isClosing) return;
  if (room && !stake.room) withStorage((storage) => storage.setItem(IN_ROOM, location.hash));
  if (!room && stake.room) {
    withStorage((storage) => storage.removeItem(IN_ROOM));
    // Or a reload would follow the link back in.
    history.replaceState(null, "", location.pathname + location.search);
  }
  stake = { room, match };
}

export const isInMatch = () => stake.match;

// The game's last frame is in no room, but has not left it.
export const close = () => (isClosing = true);
