// Queues the mixer's samples a little ahead of the loudspeaker. An AudioWorklet would need https.

const CHUNK = 1024;
const AHEAD_SECONDS = 0.07;
const CHECK_MS = 10;

export function play(sampleRate, fill) {
  let context;
  let queuedUntil = 0;
  // Or an iPhone's silent switch mutes the game.
  if (navigator.audioSession) navigator.audioSession.type = "playback";

  function queueChunk() {
    const samples = fill(CHUNK);
    const buffer = new AudioBuffer({ length: CHUNK, numberOfChannels: 2, sampleRate });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < CHUNK; at++) channel[at] = samples[2 * at + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(queuedUntil / sampleRate);
    queuedUntil += CHUNK;
  }

  setInterval(() => {
    // With nobody listening, the mixer is still emptied, so that old sounds do not play later.
    if (context?.state !== "running" || document.hidden) return void fill(0);
    queuedUntil = Math.max(queuedUntil, Math.ceil(context.currentTime * sampleRate));
    while (queuedUntil < (context.currentTime + AHEAD_SECONDS) * sampleRate) queueChunk();
  }, CHECK_MS);

  // A page may make no sound until its user has done something.
  for (const gesture of ["keydown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => (context ??= new AudioContext({ sampleRate })).resume(), true);
  }
}
