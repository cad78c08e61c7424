//! Seals a link from end to end, whatever carries it: a Noise handshake under the room's secret,
//! and then numbered packets. Others who have the code cannot read them either.

mod packet;
mod secret;
#[cfg(test)]
mod tests;

pub(super) use packet::{Kind, Lane, Packet};
pub(crate) use secret::Secret;
use snow::{Builder, HandshakeState, StatelessTransportState};
use tandem_core::netplay::Binding;

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const TAG_BYTES: usize = 16;
const EPHEMERAL_KEY_BYTES: usize = 32;

/// A handshake that we have begun.
pub(super) struct Greeting {
    state: Option<Box<HandshakeState>>,
    pub(super) packet: Packet,
}

/// One that the peer has begun.
pub(super) struct Greeted(Box<HandshakeState>);

pub(super) struct Cipher {
    transport: StatelessTransportState,
    pub(super) binding: Binding,
    /// For each lane.
    sealed: [u64; 3],
    opened: [Window; 3],
}

/// Which of a lane's latest packets have come.
#[derive(Clone, Copy, Default)]
struct Window {
    newest: u64,
    seen: u128,
}

fn begin(secret: &Secret, greets: bool) -> Box<HandshakeState> {
    let key = secret.link_key();
    let builder = NOISE.parse().and_then(|params| Builder::new(params).psk(0, &key));
    let build = if greets { Builder::build_initiator } else { Builder::build_responder };
    Box::new(builder.and_then(build).expect("the pattern and its algorithms are built in"))
}

/// `None` if the payload is over Noise's 64 kB.
fn write(state: &mut HandshakeState, kind: Kind, payload: &[u8]) -> Option<Packet> {
    let mut message = vec![0; EPHEMERAL_KEY_BYTES + payload.len() + TAG_BYTES];
    let length = state.write_message(payload, &mut message).ok()?;
    Some(Packet::unsealed(kind, &message[..length]))
}

/// A message that fails leaves the state as it was.
fn read(state: &mut HandshakeState, packet: &Packet) -> Option<Vec<u8>> {
    let (_, message) = packet.split()?;
    let mut payload = vec![0; message.len()];
    let length = state.read_message(message, &mut payload).ok()?;
    payload.truncate(length);
    Some(payload)
}

impl Greeting {
    /// Anybody who has the code can read `payload`.
    pub(super) fn new(secret: &Secret, payload: &[u8]) -> Option<Self> {
        let mut state = begin(secret, true);
        Some(Self { packet: write(&mut state, Kind::Greeting, payload)?, state: Some(state) })
    }

    /// Gives the reply's payload too. After a reply that does not open, another still may.
    pub(super) fn finish(&mut self, reply: &Packet) -> Option<(Cipher, Vec<u8>)> {
        let payload = read(self.state.as_mut()?, reply)?;
        Some((Cipher::after(*self.state.take()?)?, payload))
    }
}

impl Greeted {
    pub(super) fn read(secret: &Secret, greeting: &Packet) -> Option<(Self, Vec<u8>)> {
        let mut state = begin(secret, false);
        let payload = read(&mut state, greeting)?;
        Some((Self(state), payload))
    }

    pub(super) fn reply(mut self, payload: &[u8]) -> Option<(Cipher, Packet)> {
        let reply = write(&mut self.0, Kind::Reply, payload)?;
        Some((Cipher::after(*self.0)?, reply))
    }
}

impl Cipher {
    fn after(handshake: HandshakeState) -> Option<Self> {
        let binding = Binding(handshake.get_handshake_hash().try_into().ok()?);
        let transport = handshake.into_stateless_transport_mode().ok()?;
        Some(Self { transport, binding, sealed: [0; 3], opened: Default::default() })
    }

    pub(super) fn seal(&mut self, lane: Lane, frame: &[u8]) -> Option<Packet> {
        let number = lane.number(self.sealed[lane as usize]);
        self.sealed[lane as usize] += 1;
        let mut sealed = vec![0; frame.len() + TAG_BYTES];
        self.transport.write_message(number, frame, &mut sealed).ok()?;
        Some(Packet::numbered(number, &sealed))
    }

    /// A packet opens once, and not after 128 later ones of its lane.
    pub(super) fn open(&mut self, lane: Lane, packet: &Packet) -> Option<Vec<u8>> {
        let (number, sealed) = packet.split()?;
        let mut frame = vec![0; sealed.len().checked_sub(TAG_BYTES)?];
        self.transport.read_message(number, sealed, &mut frame).ok()?;
        self.opened[lane as usize].admit(Lane::count(number)).then_some(frame)
    }
}

impl Window {
    fn admit(&mut self, count: u64) -> bool {
        let places = |gap: u64| u32::try_from(gap).unwrap_or(u32::MAX);
        self.seen = self.seen.unbounded_shl(places(count.saturating_sub(self.newest)));
        self.newest = self.newest.max(count);
        let bit = 1u128.unbounded_shl(places(self.newest - count));
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}
