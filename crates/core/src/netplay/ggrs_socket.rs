//! The socket that ggrs sees. Its messages never cross the network: those that it reads are built
//! here, so they are always well-formed.

use std::sync::{Arc, Mutex, MutexGuard};

use ggrs::{Message, NonBlockingSocket};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::MemberId;
use crate::sim::{AxesSet, Word};

/// One frame of one peer's seats, each word XORed with the same word of the frame before.
pub(super) type Deltas = Vec<Word>;

/// As ggrs writes an input: eight numbers of 16 bits, each with its low byte first.
type Serialized = [[u8; 2]; 8];

/// ggrs keeps `Message` opaque, but it is serde; this has the same shape.
#[derive(Serialize, Deserialize)]
struct Mirror {
    magic: u16,
    body: Body,
}

/// The later variants (acknowledgements, quality reports) are not needed, and so fail to decode.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// `(disconnected, last frame)` for each player.
        statuses: Vec<(bool, i32)>,
        disconnect_requested: bool,
        start_frame: i32,
        ack_frame: i32,
        run_length_coded: Vec<u8>,
    },
}

fn convert<T: DeserializeOwned>(from: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_stdvec(from).ok()?).ok()
}

#[derive(Default)]
struct Mail {
    inbox: Vec<(MemberId, Message)>,
    /// From then on, all that ggrs sends is dropped unread.
    has_shaken_hands: bool,
}

impl Mail {
    fn push(&mut self, from: MemberId, body: Body) {
        let message = convert(&Mirror { magic: 1, body })
            .expect("the mirror has the shape of ggrs's message");
        self.inbox.push((from, message));
    }
}

/// The session has a clone.
#[derive(Clone)]
pub(super) struct GgrsSocket {
    mail: Arc<Mutex<Mail>>,
    players: usize,
    axes: AxesSet,
}

impl GgrsSocket {
    pub(super) fn new(players: usize, axes: AxesSet) -> Self {
        Self { mail: Arc::default(), players, axes }
    }

    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().expect("nothing panics under this lock")
    }

    pub(super) fn end_handshake(&self) {
        self.mail().has_shaken_hands = true;
    }

    /// Gives ggrs the next frames of `from`, and lets it forget ours up to `ack_frame`.
    pub(super) fn deliver(
        &self,
        from: MemberId,
        ack_frame: i32,
        start_frame: u32,
        frames: &[Deltas],
    ) {
        let mut bytes = Vec::new();
        for frame in frames {
            let seats = frame.chunks(self.axes.words_a_seat()).map(|it| self.axes.unpack(it));
            bytes.extend(((seats.len() * size_of::<Serialized>()) as u16).to_le_bytes());
            bytes.extend(seats.flat_map(bytemuck::cast::<_, [u16; 8]>).flat_map(u16::to_le_bytes));
        }
        let body = Body::Input {
            statuses: vec![(false, ggrs::NULL_FRAME); self.players],
            disconnect_requested: false,
            start_frame: start_frame as i32,
            ack_frame,
            run_length_coded: bitfield_rle::encode(bytes),
        };
        self.mail().push(from, body);
    }
}

impl NonBlockingSocket<MemberId> for GgrsSocket {
    fn send_to(&mut self, message: &Message, &to: &MemberId) {
        let mut mail = self.mail();
        // The room has already agreed on the start, so five more round trips would only delay it.
        if !mail.has_shaken_hands
            && let Some(Mirror { body: Body::SyncRequest(nonce), .. }) = convert(message)
        {
            mail.push(to, Body::SyncReply(nonce));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(MemberId, Message)> {
        std::mem::take(&mut self.mail().inbox)
    }
}
