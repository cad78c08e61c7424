//! Carries a game's picture, words and sounds, whose types only a front end knows.

use std::any::Any;

/// The words that go with a view `V`: `tandem_kit`'s `Words`.
pub trait WordsFor<V>: Any + Sync {
    /// A new `V`, in the form in which the front end wants it back.
    fn new_view() -> Box<dyn Any>;
}

/// `tandem_kit`'s `Sounds`.
pub trait SoundLibrary: Any + Sync {}

/// What [`GameEntry::with_view`](super::GameEntry::with_view) was given.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Looks {
    pub view: fn() -> Box<dyn Any>,
    pub words: &'static (dyn Any + Sync),
    pub sounds: &'static (dyn Any + Sync),
}

impl Looks {
    pub(super) const fn new<V, W: WordsFor<V>>(
        words: &'static W,
        sounds: &'static impl SoundLibrary,
    ) -> Self {
        Self { view: W::new_view, words, sounds }
    }
}
