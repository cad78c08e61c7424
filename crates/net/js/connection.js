// One WebRTC connection, polled by src/transport/browser/rtc.rs. Its channels and signals are matchbox's.

const ROUTE_CHECK_MS = 1000;
// The last packets still get out.
const LINGER_MS = 500;
const MAX_WAITING_PACKETS = 8192;

export class Connection {
  isOpen = false;
  hasEnded = false;
  usesTurn = undefined;
  #peer;
  #channels = [];
  #signals = [];
  #packets = [];
  #steps = Promise.resolve();
  #routeCheck;

  constructor(offers, ice, policy) {
    this.#step(() => this.#open(JSON.parse(ice), policy));
    if (offers) this.#step(() => this.#describe("Offer"));
  }

  // Steps run in order, and one that fails ends this connection alone.
  #step(act) {
    this.#steps = this.#steps.then(() => this.hasEnded || act()).catch((error) => {
      console.debug(`WebRTC gave up: ${error}`);
      this.hasEnded = true;
    });
  }

  #open({ urls, login }, iceTransportPolicy) {
    const peer = new RTCPeerConnection({ iceServers: urls.length ? [{ urls, ...login }] : [], iceTransportPolicy });
    this.#peer = peer;
    peer.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#signals.push({ IceCandidate: JSON.stringify(candidate) });
    };
    peer.onconnectionstatechange = () => (this.hasEnded ||= peer.connectionState === "failed");
    this.#channels = [{}, { ordered: false, maxRetransmits: 0 }].map((delivery, id) => {
      const channel = peer.createDataChannel(`matchbox_socket_${id}`, { negotiated: true, id, ...delivery });
      channel.binaryType = "arraybuffer";
      channel.onopen = () => {
        this.isOpen = this.#channels.every(({ readyState }) => readyState === "open");
        this.#checkRoute();
      };
      channel.onclose = () => (this.hasEnded = true);
      channel.onmessage = ({ data }) => {
        if (data instanceof ArrayBuffer && this.#packets.length < MAX_WAITING_PACKETS) {
          this.#packets.push(new Uint8Array(data));
        }
      };
      return channel;
    });
    this.#routeCheck = setInterval(() => this.#checkRoute(), ROUTE_CHECK_MS);
  }

  async #describe(kind) {
    await this.#peer.setLocalDescription();
    // Addresses go only as candidates, which the caller may hold back.
    const sdp = this.#peer.localDescription.sdp.replace(/^a=candidate:.*\r\n/gm, "");
    this.#signals.push({ [kind]: sdp.replace(/IN IP[46] \S+/g, "IN IP4 0.0.0.0") });
  }

  async #checkRoute() {
    const stats = await this.#peer.getStats();
    const all = [...stats.values()];
    // Chromium names the pair on the transport, and Firefox marks the pair itself.
    const named = all.find((entry) => entry.selectedCandidatePairId)?.selectedCandidatePairId;
    const pair = all.find((entry) => entry.id === named || entry.selected);
    if (!pair) return;
    const ends = [pair.localCandidateId, pair.remoteCandidateId].map((id) => stats.get(id));
    this.usesTurn = ends.some((end) => end?.candidateType === "relay" || Boolean(end?.relayProtocol));
  }

  hear(signal) {
    const { Offer, Answer, IceCandidate } = JSON.parse(signal);
    this.#step(async () => {
      if (IceCandidate !== undefined) {
        // There is one media section, whatever a native peer calls it. Another candidate may do.
        const candidate = JSON.parse(IceCandidate)?.candidate;
        await this.#peer.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(console.debug);
      } else if (Offer !== undefined) {
        await this.#peer.setRemoteDescription({ type: "offer", sdp: Offer });
        await this.#describe("Answer");
      } else {
        await this.#peer.setRemoteDescription({ type: "answer", sdp: Answer });
      }
    });
  }

  send(reliable, packet) {
    try {
      this.#channels[reliable ? 0 : 1].send(packet);
    } catch {
      this.hasEnded ||= reliable;
    }
  }

  takeSignal() {
    return JSON.stringify(this.#signals.shift());
  }

  takePacket() {
    return this.#packets.shift();
  }

  close() {
    this.hasEnded = true;
    clearInterval(this.#routeCheck);
    setTimeout(() => this.#peer?.close(), LINGER_MS);
  }
}
