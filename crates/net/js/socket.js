// A WebSocket, polled by src/transport/browser/socket.rs.

const CONNECT_SECONDS = 8;
const MAX_WAITING = 32_768;
const MAX_UNSENT_BYTES = 4 << 20;
// Firefox delays a WebSocket more after each failed handshake, up to this long.
const PENALTY_MS = 60_000;

// When a handshake with each server last failed.
const failures = new Map();

export class PolledSocket {
  #socket;
  #arrivals = [];
  #timeout;
  #abort = new AbortController();

  constructor(url, subprotocol, maxMessageBytes) {
    this.#timeout = setTimeout(() => this.#end(`no answer in ${CONNECT_SECONDS} s`), CONNECT_SECONDS * 1000);
    const server = new URL(url).origin.replace(/^ws/, "http");
    const { signal } = this.#abort;
    // A plain request that fails earns no delay, so one goes ahead until the server answers again.
    const asks = performance.now() < failures.get(server) + PENALTY_MS;
    Promise.resolve(asks && fetch(server, { method: "HEAD", mode: "no-cors", cache: "no-store", signal }))
      .then(() => signal.aborted || this.#open(url, subprotocol, maxMessageBytes, server))
      .catch((error) => signal.aborted || this.#end(asks ? "the browser could not connect" : error.message));
  }

  #open(url, subprotocol, maxMessageBytes, server) {
    this.#socket = new WebSocket(url, subprotocol);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = () => {
      failures.set(server, performance.now());
      // A browser does not say why it could not connect.
      this.#end("the browser could not connect");
    };
    this.#socket.onopen = () => {
      clearTimeout(this.#timeout);
      failures.delete(server);
      this.#socket.onclose = () => this.#end("the connection was closed");
      this.#arrivals.push({});
    };
    this.#socket.onmessage = ({ data }) => {
      if ((data.byteLength ?? data.length) > maxMessageBytes || this.#arrivals.length > MAX_WAITING) {
        this.#end("it sent too much");
      } else {
        this.#arrivals.push(typeof data === "string" ? { text: data } : { bytes: new Uint8Array(data) });
      }
    };
  }

  #end(cause) {
    this.close();
    this.#arrivals.push({ closed: cause });
  }

  // Links rely on a connection having no gaps, so a full queue ends it.
  send(payload) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) this.#end("it stopped taking messages");
    else this.#socket.send(payload);
  }

  take() {
    return this.#arrivals.shift();
  }

  close() {
    clearTimeout(this.#timeout);
    this.#abort.abort();
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.close();
  }
}
