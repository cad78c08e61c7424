// Locks between a site's tabs, each held until its tab goes. Web Locks need https, which a host on a home
// network does not have. There a tab writes its id under the lock's name, and answers when asked if it is alive.

// How long the page before a reload may take to let go.
const CLOSING_MS = 1000;
const ANSWER_MS = 2000;
// Of two tabs that write at once, both see the same winner by then.
const SETTLE_MS = 150;

const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
const otherTabs = new BroadcastChannel("tandem-locks");
otherTabs.addEventListener("message", ({ data }) => data.asked === id && otherTabs.postMessage({ alive: id }));

function isAlive(holder) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(ANSWER_MS);
    signal.onabort = () => resolve(false);
    otherTabs.addEventListener("message", ({ data }) => data.alive === holder && resolve(true), { signal });
    otherTabs.postMessage({ asked: holder });
  });
}

async function takeByAsking(name) {
  const holder = localStorage.getItem(name);
  if (holder && (await isAlive(holder))) return false;
  if (![holder, null].includes(localStorage.getItem(name))) return false;
  localStorage.setItem(name, id);
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  return isOurs(name);
}

function takeWebLock(name, mayBeClosing) {
  const options = mayBeClosing ? { signal: AbortSignal.timeout(CLOSING_MS) } : { ifAvailable: true };
  return new Promise((resolve) => {
    const hold = (lock) => (resolve(Boolean(lock)), lock && new Promise(() => {}));
    navigator.locks.request(name, options, hold).catch(() => resolve(false));
  });
}

export const take = (name, { mayBeClosing }) => (navigator.locks ? takeWebLock(name, mayBeClosing) : takeByAsking(name));

// Known without waiting, so that a tab with a choice need not ask.
export const seemsHeld = (name) => localStorage.getItem(name) !== null;

// A tab that was frozen when it was asked has lost its lock.
export const isOurs = (name) => Boolean(navigator.locks) || localStorage.getItem(name) === id;

export function release(name) {
  if (localStorage.getItem(name) === id) localStorage.removeItem(name);
}
