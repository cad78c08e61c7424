//! What a window needs from its system and miniquad does not give: where each key is, its legend,
//! and the wheel's unit.
//!
//! Each system's `Desktop` is made once the window is open.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_family = "wasm", path = "page.rs")]
mod system;

pub(super) use system::Desktop;

use super::input::InputEvent;
use crate::store::settings::Control;

const TITLE: &str = "Tandem";

pub(super) trait System {
    /// What miniquad reports for one notch of the wheel.
    const NOTCH: f32;

    /// Before the window opens. Gives its title.
    fn prepare() -> String {
        TITLE.to_owned()
    }

    /// The place of the key in miniquad's next key event, where `reported` is not it.
    fn locate(&mut self, _reported: &str, _is_down: bool) -> Option<Control> {
        None
    }

    /// True if the key is up, though no event may ever say so.
    fn has_lost_release(&self, _key: Control) -> bool {
        false
    }

    /// Whether a key has moved since this was last asked, before miniquad has heard of it.
    fn has_new_keys(&mut self) -> bool {
        false
    }

    /// Once a frame, with that frame's events.
    fn follow_layout(&mut self, _events: &[InputEvent]) {}
}
