//! A frame is a postcard header and then the room's bytes, if any.

use serde::{Deserialize, Serialize};

use crate::netplay::PeerId;

/// The order of variants is the wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) enum Header {
    /// An unreliable message. Its header is one byte.
    Datagram,
    /// The first frame on a path, followed by `Sessions`. One that is not itself a reply gets one.
    Hello {
        reply: bool,
    },
    /// A reliable message. `received` counts those that came the other way.
    Data {
        number: u64,
        received: u64,
    },
    /// Ends the reliable messages, and is numbered among them.
    Bye {
        number: u64,
    },
    Ack {
        received: u64,
    },
    Probe,
    Echo,
    /// Over the relay: WebRTC brings the sender nothing, whatever it brings the receiver.
    Deaf,
    /// Asks for an `Ack`.
    Ask,
    /// Two frames follow, of which the second may be a bundle too.
    Bundle {
        first_bytes: u16,
    },
    /// As `Datagram` and `Data`, but for the mesh rather than the room.
    Parcel,
    ParcelData {
        number: u64,
        received: u64,
    },
}

/// Which two links a hello joins. A peer numbers its links upwards from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) struct Sessions {
    pub(in crate::transport) sender: u32,
    /// 0 until the sender's link has opened.
    pub(in crate::transport) receiver: u32,
    /// The receiver's id as the sender knows it. A stock server may have given it another since.
    pub(in crate::transport) addressee: Option<PeerId>,
}

impl Sessions {
    pub(super) fn read(payload: &[u8]) -> Option<Self> {
        postcard::from_bytes(payload).ok().filter(|sessions: &Self| sessions.sender > 0)
    }

    pub(in crate::transport) fn hello(self, reply: bool) -> Vec<u8> {
        Header::Hello { reply }.frame(&postcard::to_stdvec(&self).expect("it has only integers"))
    }

    pub(super) fn may_be_for(self, session: u32) -> bool {
        self.receiver == 0 || self.receiver == session
    }
}

impl Header {
    pub(super) fn frame(self, payload: &[u8]) -> Vec<u8> {
        let mut frame = postcard::to_stdvec(&self).expect("a header has only integers");
        frame.extend_from_slice(payload);
        frame
    }

    pub(super) fn split(frame: &[u8]) -> Option<(Self, &[u8])> {
        postcard::take_from_bytes(frame).ok()
    }
}
