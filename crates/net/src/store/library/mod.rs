//! The replay folder as a library: stars and names, filters, and a cap on its size.

mod index;
mod labels;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

pub use index::{Filter, Index};
pub use labels::{Label, Labels};

use super::profile::Profiles;
use super::{DataDir, replays};
use tandem_core::catalogue::GameOption;

pub const MEGABYTE: u64 = 1_000_000;
pub static CAP: GameOption = GameOption::number("max_megabytes", 1..=50_000, 0)
    .or_zero_for("none")
    .offering(&[10, 50, 100, 500, 1000, 5000]);

/// Removes the oldest replays until the folder is within the cap, if there is one. It spares those
/// that are starred, hold a record or are `latest`, and removes nothing unless it knows them all.
pub(crate) fn trim(data_dir: &DataDir, megabytes: u16, latest: Option<&Path>) -> io::Result<()> {
    let files = if megabytes == 0 { Vec::new() } else { replays::stamped(&data_dir.replays()) };
    let used: u64 = files.iter().map(|(stamp, _)| stamp.bytes).sum();
    let mut excess = used.saturating_sub(u64::from(megabytes) * MEGABYTE);
    if excess == 0 {
        return Ok(());
    }
    let (labels, profiles) = (Labels::load(data_dir)?, Profiles::at(data_dir).load_whole()?);
    let records = profiles.iter().flat_map(|it| &it.leaderboards).flat_map(|board| &board.best);
    let spared: BTreeSet<_> =
        records.filter_map(|it| it.replay.as_deref()).chain(latest).map(Path::file_name).collect();
    for (stamp, path) in files.iter().rev() {
        if excess > 0 && !spared.contains(&path.file_name()) && !labels.of(path).is_starred {
            replays::delete(path)?;
            excess = excess.saturating_sub(stamp.bytes);
        }
    }
    Ok(())
}
