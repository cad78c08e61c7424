//! Holds each message to the bytes recorded for this protocol version.

use crate::netplay::Violation;
use crate::room::epoch::Sitter;
use crate::room::message::{Datagram, MatchMessage, Message, PlayMessage};
use crate::room::roster::{End, Vote};
use crate::room::testing::pins::assert_pinned;
use crate::room::{Access, Approach, Cause, Edit, Farewell, Format, Holder, Manner, Wish};

#[test]
fn every_message_has_the_bytes_that_were_recorded() {
    assert_pinned::<Message>("Message");
    assert_pinned::<MatchMessage>("MatchMessage");
    assert_pinned::<PlayMessage>("PlayMessage");
    assert_pinned::<Datagram>("Datagram");
    assert_pinned::<Farewell>("Farewell");
    assert_pinned::<Violation>("Violation");
    assert_pinned::<Cause>("Cause");
    assert_pinned::<Holder>("Holder");
    assert_pinned::<Sitter>("Sitter");
    assert_pinned::<Wish>("Wish");
    assert_pinned::<Edit>("Edit");
    assert_pinned::<Vote>("Vote");
    assert_pinned::<End>("End");
    assert_pinned::<Manner>("Manner");
    assert_pinned::<Access>("Access");
    assert_pinned::<Approach>("Approach");
    assert_pinned::<Format>("Format");
}
