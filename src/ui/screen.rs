//! What every screen is.

use super::app::App;
use super::input::InputEvent;
use super::widgets::Ui;
use crate::gfx::Canvas;

pub(crate) trait Screen {
    /// For the log, which scripts can wait on.
    fn name(&self) -> &'static str;

    /// Draws one frame and acts on its widgets.
    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go>;

    /// Each frame in which another screen is on top of it.
    fn wait_beneath(&mut self, _canvas: &Canvas<'_>, _app: &mut App) {}

    /// Sees each event, in order, before the widgets do. True keeps it from them.
    fn intercept(&mut self, _event: InputEvent, _app: &mut App) -> bool {
        false
    }

    fn activity(&self) -> Activity {
        Activity::default()
    }

    /// The page is closing, perhaps to be reloaded, so a room must not be told goodbye.
    #[cfg(target_family = "wasm")]
    fn vanish(&mut self) {}
}

/// What a screen is in the middle of. `web/visit.js` acts on it.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub(crate) struct Activity {
    /// On the way into a room, or in it.
    pub(crate) follows_link: bool,
    /// One that is online.
    pub(crate) is_in_room: bool,
    pub(crate) is_in_match: bool,
    /// Somebody may be looking without touching anything.
    pub(crate) keeps_awake: bool,
    /// Back has somewhere to go within Tandem.
    pub(crate) is_past_menu: bool,
}

impl Activity {
    /// With that of the screen on top of it.
    pub(super) fn under(self, top: Self) -> Self {
        Self {
            follows_link: self.follows_link || top.follows_link,
            is_in_room: self.is_in_room || top.is_in_room,
            is_in_match: self.is_in_match || top.is_in_match,
            keeps_awake: top.keeps_awake,
            is_past_menu: true,
        }
    }
}

pub(crate) enum Go {
    /// On top of this screen, which `Back` returns to.
    Open(Box<dyn Screen>),
    /// In place of this screen.
    Replace(Box<dyn Screen>),
    Back,
    Quit,
}

impl Go {
    pub(crate) fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}
