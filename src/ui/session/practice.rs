//! The keys and buttons for undo, redo and hints.

use super::Table;
use crate::client::Rewind;
use crate::ui::input::Press;

/// The game's own bindings come first, so these take no key from anybody.
pub(super) fn tool_of(press: Press) -> Option<&'static str> {
    match press.control.name() {
        "U" | "Backspace" | "LeftTrigger2" => Some("undo"),
        "Y" | "RightTrigger2" => Some("redo"),
        "H" | "West" if !press.repeat => Some("hint"),
        _ => None,
    }
}

impl Table<'_> {
    pub(super) fn use_tool(&mut self, id: &str) {
        match id {
            "hint" => self.client.ask_for_hint(),
            _ => {
                let is_done =
                    self.client.rewind(if id == "undo" { Rewind::Undo } else { Rewind::Redo });
                tracing::debug!(tool = id, is_done, "rewound");
                if !is_done {
                    self.app.toasts.tell(tr!(format!("nothing-to-{id}")));
                }
            }
        }
    }

    /// A position is tried again at once, with the same pieces and no countdown.
    pub(super) fn restart(&mut self) {
        let options = self.client.contest().map(|contest| &contest.header().setup.options);
        let is_position = options.is_some_and(|it| it.own_map.is_some());
        if !(is_position && self.client.rewind(Rewind::Retry)) {
            self.start();
        }
    }
}
