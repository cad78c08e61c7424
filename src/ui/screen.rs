//! What every screen is.

use super::app::App;
use super::input::InputEvent;
use super::widgets::Ui;

pub(crate) trait Screen {
    /// For the log, which scripts can wait on.
    fn name(&self) -> &'static str;

    /// Draws one frame and acts on its widgets.
    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go>;

    /// Sees each event, in order, before the widgets do. True keeps it from them.
    fn intercept(&mut self, _event: InputEvent, _app: &mut App) -> bool {
        false
    }

    fn stake(&self) -> Stake {
        Stake::default()
    }

    /// The page is closing, perhaps to be reloaded, so a room must not be told goodbye.
    #[cfg(target_family = "wasm")]
    fn vanish(&mut self) {}
}

/// What closing a screen would walk out of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stake {
    /// One that is online.
    pub(crate) is_in_room: bool,
    pub(crate) is_in_match: bool,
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
