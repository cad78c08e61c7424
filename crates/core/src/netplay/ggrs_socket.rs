//! The socket that ggrs sees. Its messages never cross the network: they are taken apart here on
//! the way out and built here on the way in, so ggrs only ever reads well-formed ones.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use ggrs::{Message, NonBlockingSocket};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::MemberId;
use crate::sim::{AxesSet, Input, Word};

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

/// The later variants (quality reports, keep-alives) are not needed, and so fail to decode.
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
    InputAck(i32),
}

fn convert<T: DeserializeOwned>(from: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_stdvec(from).ok()?).ok()
}

/// Frames that ggrs wants a peer to have, from `start_frame` on.
pub(super) struct Outgoing {
    pub(super) to: MemberId,
    pub(super) start_frame: u32,
    pub(super) frames: Vec<Deltas>,
}

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<Vec<(MemberId, Message)>>>);

impl Inbox {
    fn push(&self, from: MemberId, body: Body) {
        let message = convert(&Mirror { magic: 1, body })
            .expect("the mirror has the shape of ggrs's message");
        self.0.lock().expect("nothing panics under this lock").push((from, message));
    }
}

pub(super) struct GgrsSocket {
    inbox: Inbox,
    outgoing: Receiver<Outgoing>,
    players: usize,
    axes: AxesSet,
}

pub(super) struct SessionEnd {
    inbox: Inbox,
    outgoing: Sender<Outgoing>,
    axes: AxesSet,
}

impl GgrsSocket {
    pub(super) fn new(players: usize, axes: AxesSet) -> (Self, SessionEnd) {
        let (inbox, (sender, outgoing)) = (Inbox::default(), channel());
        (
            Self { inbox: inbox.clone(), outgoing, players, axes },
            SessionEnd { inbox, outgoing: sender, axes },
        )
    }

    pub(super) fn collect(&self) -> impl Iterator<Item = Outgoing> {
        self.outgoing.try_iter()
    }

    /// Tells ggrs that `from` holds our first `acknowledged` frames, and gives it their next ones.
    pub(super) fn deliver(
        &self,
        from: MemberId,
        acknowledged: u32,
        start_frame: u32,
        frames: &[Deltas],
    ) {
        let ack_frame = acknowledged as i32 - 1;
        if frames.is_empty() {
            return self.inbox.push(from, Body::InputAck(ack_frame));
        }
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
        self.inbox.push(from, body);
    }
}

impl NonBlockingSocket<MemberId> for SessionEnd {
    fn send_to(&mut self, message: &Message, &to: &MemberId) {
        match convert::<Mirror>(message).map(|mirror| mirror.body) {
            // The room has already agreed on the start, so five more round trips would only delay it.
            Some(Body::SyncRequest(nonce)) => self.inbox.push(to, Body::SyncReply(nonce)),
            Some(Body::Input { start_frame, run_length_coded, .. }) => {
                let bytes =
                    bitfield_rle::decode(run_length_coded).expect("ggrs has just encoded these");
                // The socket is dropped only together with the session.
                self.outgoing
                    .send(Outgoing {
                        to,
                        start_frame: start_frame as u32,
                        frames: split_frames(&bytes, self.axes),
                    })
                    .ok();
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(MemberId, Message)> {
        std::mem::take(&mut self.inbox.0.lock().expect("nothing panics under this lock"))
    }
}

fn split_frames(mut bytes: &[u8], axes: AxesSet) -> Vec<Deltas> {
    let mut frames = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (frame, rest) = rest.split_at(u16::from_le_bytes(*length).into());
        let input = |seat: &Serialized| bytemuck::cast::<_, Input>(seat.map(u16::from_le_bytes));
        frames.push(
            bytemuck::cast_slice(frame).iter().map(input).flat_map(|it| axes.pack(it)).collect(),
        );
        bytes = rest;
    }
    frames
}
