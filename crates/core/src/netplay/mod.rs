//! Rollback and what surrounds it: the packet guard, the confirmed log, pacing and the desync watch.
//! The only user of ggrs. It opens no socket and reads no clock.

mod broadcast_key;
mod cadence;
mod confirmed_log;
mod cue_filter;
mod desync_watch;
mod ggrs_socket;
mod guard;
mod injection;
mod pacer;
mod peer;
mod report;
mod rollback;
pub mod synctest;
mod trust;

#[cfg(test)]
mod tests;

pub use broadcast_key::{BroadcastId, BroadcastKey};
pub(crate) use confirmed_log::{ConfirmedLog, LogTail};
pub(crate) use cue_filter::CueFilter;
pub(crate) use desync_watch::{DesyncWatch, Evidence, HashBatch};
pub(crate) use guard::InputPacket;
pub use injection::Injection;
pub(crate) use pacer::Pacer;
pub use pacer::TICK;
pub use peer::{Channel, MemberId, PeerId, Presence, Testimony, Violation, Witness};
pub use report::DesyncReport;
pub use rollback::RollbackFault;
pub(crate) use rollback::{Advance, InputSource, Lineup, Rollback};
pub use synctest::{Mismatch, synctest};
pub use trust::{Binding, Pass, Privacy, Trust, Unmet};

/// How many frames a peer may run ahead of the inputs that it has. 12 would stall above 366 ms.
pub const WINDOW_FRAMES: u32 = 16;
pub(crate) const MAX_DELAY_FRAMES: u8 = 3;
/// No honest peer's frames, sent or committed, are further than this from another's.
const MAX_SPREAD_FRAMES: u32 = 2 * (WINDOW_FRAMES + MAX_DELAY_FRAMES as u32 + 2);
