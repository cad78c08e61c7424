//! Holds what links and meeting places carry to what was recorded for this protocol version.

use tandem_core::room::testing::pins::assert_pinned;

use crate::transport::carry::Parcel;
use crate::transport::link::frame::Header;
use crate::transport::mesh::{Card, Talk};
use crate::transport::rendezvous::Signal;

#[test]
fn every_frame_and_signal_is_as_recorded() {
    assert_pinned::<Header>("Header");
    assert_pinned::<Card>("Card");
    assert_pinned::<Parcel>("Parcel");
    assert_pinned::<Talk>("Talk");
    // Signals travel as the JSON.
    assert_pinned::<Signal>("Signal");
}
