//! A frame is a postcard header and then the room's bytes, if any.

use serde::{Deserialize, Serialize};

/// The order of variants is the wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) enum Header {
    /// An unreliable message. Its header is one byte.
    Datagram,
    /// The first frame on a WebRTC connection.
    Hello,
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
    /// WebRTC brings the sender nothing, whatever it brings the receiver.
    Deaf,
    /// Asks for an `Ack`. A relay keeps frames in order, so by then all `sent` should have come.
    Ask {
        sent: u64,
        round: u8,
    },
    /// They have not, and are to be sent again, once for each `round`.
    Lost {
        received: u64,
        round: u8,
    },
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
    /// As `Data`, but the message goes on in the next `Piece` or `Data`.
    Piece {
        number: u64,
        received: u64,
    },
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
