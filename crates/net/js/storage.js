// The files of src/store/fs/browser.rs: held in memory, and copied to IndexedDB as they change.

const DATABASE = "tandem";
const VERSION = 1;
const FILES = "files";
// A replay grows all through its match.
const SAVE_DELAY_MS = 250;

const files = new Map();
const unsaved = new Set();
// Two tabs of one match may give their replays one name. Each adds to its own, so the one that stays is whole.
const growing = new Set();
const otherTabs = new BroadcastChannel(DATABASE);
let database;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function load() {
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    database = await finished(opening);
    const stored = await finished(database.transaction(FILES).objectStore(FILES).getAll());
    for (const file of stored) files.set(file.path, file);
  } catch (error) {
    database = undefined;
    complain(error);
  }
}

// The page may tell its visitor.
function complain(error) {
  const detail = error?.name === "QuotaExceededError" ? "storageFull" : "storageBlocked";
  dispatchEvent(new CustomEvent("tandem-storage", { detail }));
}

// One transaction a file, so that a replay which does not fit does not take the settings with it.
export function save() {
  for (const path of unsaved) {
    unsaved.delete(path);
    const file = files.get(path);
    otherTabs.postMessage({ path, file });
    try {
      const transaction = database.transaction(FILES, "readwrite");
      transaction.onabort = () => complain(transaction.error);
      if (file) transaction.objectStore(FILES).put(file);
      else transaction.objectStore(FILES).delete(path);
      transaction.commit();
    } catch (error) {
      complain(error);
    }
  }
}

otherTabs.onmessage = ({ data: { path, file } }) => {
  if (!file) files.delete(path);
  else if (!growing.has(path)) files.set(path, file);
};

function changed(path) {
  if (!database) return;
  if (unsaved.size === 0) setTimeout(save, SAVE_DELAY_MS);
  unsaved.add(path);
}

// Gives what the file holds, or stores `bytes` if it holds nothing of their length. Being one transaction,
// it gives the same to tabs that open at once. It fails if the storage is blocked or full.
export function keepFirst(path, bytes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(FILES, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(FILES);
    store.get(path).onsuccess = ({ target: { result: file } }) => {
      const isWhole = file?.bytes instanceof Uint8Array && file.bytes.length === bytes.length;
      if (!isWhole) store.put({ path, bytes, modified: Date.now() });
      transaction.oncomplete = () => resolve(isWhole ? file.bytes : bytes);
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

// For this visit only.
export function lend(path, bytes) {
  files.set(path, { path, bytes, modified: Date.now() });
}

export const read = (path) => files.get(path)?.bytes;

export const modified = (path) => files.get(path)?.modified;

export const length = (path) => read(path)?.length ?? 0;

export const list = (folder) => [...files.keys()].filter((path) => path.startsWith(`${folder}/`));

export function write(path, bytes) {
  lend(path, bytes.slice());
  changed(path);
}

export function append(path, more) {
  const old = read(path) ?? new Uint8Array();
  const length = old.length + more.length;
  const fits = length <= old.buffer.byteLength;
  const bytes = new Uint8Array(fits ? old.buffer : new ArrayBuffer(Math.ceil(length * 1.25)), 0, length);
  if (!fits) bytes.set(old);
  bytes.set(more, old.length);
  growing.add(path);
  lend(path, bytes);
  changed(path);
}

export function remove(path) {
  files.delete(path);
  changed(path);
}
