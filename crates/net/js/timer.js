// A hidden tab gets no frames, and its own timers run once a second at most. A worker's keep their pace.

const WORKER = "onmessage = ({ data }) => setTimeout(() => postMessage(0), data);";
const workerUrl = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

export class Timer {
  #worker = new Worker(workerUrl);

  constructor(milliseconds, tick) {
    // Each tick asks for the next, so that none pile up behind a slow frame.
    this.#worker.onmessage = () => {
      tick();
      this.#worker.postMessage(milliseconds);
    };
    this.#worker.postMessage(milliseconds);
  }

  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
