//! What every game must pass, as one call for its tests.

mod looks;

pub use tandem_core::conformance::check_replay;
use tandem_core::conformance::{Fault, check_with};

use crate::catalogue::GameEntry;
use crate::store::settings::Bindings;

/// The [core's suite](tandem_core::conformance::check), and what the arcade needs besides: keys that
/// exist, and the words and sounds that the game and the menus use.
///
/// ```no_run
/// # let entry = *tandem::games::TABLE[0];
/// tandem::conformance::check(entry);
/// ```
///
/// # Panics
///
/// At the first fault. Where two states differ, it names the frame, the fields and both values.
pub fn check(entry: GameEntry) {
    check_with(entry, |catalogue, setup, log| {
        Bindings::fault_of(catalogue).map_or(Ok(()), |fault| Err(Fault::from(fault)))?;
        let entry = catalogue.games[0];
        entry.looks.map_or(Ok(()), |_| looks::check(entry, setup, log))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::ButtonEntry;

    #[test]
    fn every_built_in_game_passes() {
        crate::games::TABLE.iter().for_each(|&&entry| check(entry));
    }

    #[test]
    #[should_panic(expected = "jump has the unknown control Spcae")]
    fn a_misspelt_key_is_named() {
        const BUTTONS: &[ButtonEntry] = &[ButtonEntry::new("jump", &["Spcae"], ["A", "B"], &[])];
        check(GameEntry { buttons: BUTTONS, ..tandem_core::toys::TUG });
    }
}
