// An HTTP request, polled by src/transport/browser/web.rs.

export class PolledRequest {
  status = 0;
  bytes;
  failure;

  constructor(url, body, seconds, maxBytes) {
    // The browser's own cache would hold a broadcast's index a second longer.
    const options = { method: body ? "POST" : "GET", body, cache: "no-store", credentials: "omit" };
    fetch(url, { ...options, signal: AbortSignal.timeout(seconds * 1000) })
      .then(async (response) => {
        const buffer = await response.arrayBuffer();
        if (buffer.byteLength > maxBytes) this.failure = "it sent too much";
        else [this.status, this.bytes] = [response.status, new Uint8Array(buffer)];
      })
      // A browser does not say why it could not connect.
      .catch(() => (this.failure = "the browser could not connect"));
  }
}
