//! Rollback and what surrounds it: the packet guard, the confirmed log, the hub, pacing and the desync watch.
//! The only user of ggrs. It opens no socket and reads no clock.

mod broadcast_key;
mod cadence;
mod confirmed_log;
mod cue_filter;
mod desync_watch;
mod evidence;
mod ggrs_socket;
mod guard;
mod hub;
mod injection;
mod outlook;
mod pacer;
mod peer;
mod report;
mod rollback;
mod rows;
pub mod synctest;
mod timing;
mod trust;
mod uplink;

#[cfg(test)]
mod tests;

pub use broadcast_key::{BroadcastId, BroadcastKey};
pub use cadence::LONGEST_GAP;
pub(crate) use confirmed_log::{ConfirmedLog, LogTail, MAX_UNSETTLED_FRAMES};
pub(crate) use cue_filter::CueFilter;
pub(crate) use desync_watch::{DesyncWatch, HashBatch};
pub(crate) use evidence::Evidence;
pub(crate) use guard::InputPacket;
pub(crate) use hub::{Hub, RowPacket};
pub use injection::Injection;
pub(crate) use outlook::{Glance, Outlook};
pub use pacer::TICK;
pub(crate) use pacer::{Offset, Pacer};
pub use peer::{Channel, MemberId, PeerId, Presence, Testimony, Violation, Witness};
pub use report::DesyncReport;
pub use rollback::RollbackFault;
pub(crate) use rollback::{Advance, InputSource, Lineup, Rollback};
pub use synctest::{Mismatch, synctest};
pub use timing::MAX_DELAY_FRAMES;
pub(crate) use timing::{delay_for, window_for};
pub use trust::{Binding, Pass, Privacy, Trust, Unmet};
pub(crate) use uplink::{GuestPacket, Uplink};

/// No honest peer sends further than this past the inputs that it holds.
const fn reach_frames(window_frames: u8) -> u32 {
    (window_frames + MAX_DELAY_FRAMES + 2) as u32
}

/// No honest peer's frames, sent or committed, are further than this from another's.
const MAX_SPREAD_FRAMES: u32 = 2 * reach_frames(crate::sim::Setup::WIDEST_WINDOW_FRAMES);
