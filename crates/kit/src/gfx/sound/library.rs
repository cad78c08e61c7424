//! Effects by name, and a tune.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::notation::{Tune, layer, tune};
use super::tone::Tone;
use crate::gfx::sections::sections;

/// The menus' sounds, which a game may play too.
pub(crate) static HOUSE_SOUNDS: Sounds = Sounds::new(
    include_str!("../../../assets/sounds/menu.txt"),
    include_str!("../../../assets/sounds/music.txt"),
);

/// A game's effects and music, synthesised from text. `docs/adding-a-game.md` gives the notation.
///
/// The text is embedded, so a mistake in it is a bug: it panics when first played, and in the
/// [suite](tandem_core::conformance).
///
/// ```
/// # use tandem_kit::gfx::Sounds;
/// static SOUNDS: Sounds = Sounds::new("[bounce]\npulse E5 A5 60 30", "");
/// ```
pub struct Sounds {
    effects: &'static str,
    music: &'static str,
    parsed: OnceLock<Library>,
}

pub(in crate::gfx) struct Library {
    pub(in crate::gfx) effects: HashMap<&'static str, Vec<Tone>>,
    pub(in crate::gfx) tune: Option<Tune>,
}

impl Sounds {
    /// Either may be empty.
    pub const fn new(effects: &'static str, music: &'static str) -> Self {
        Self { effects, music, parsed: OnceLock::new() }
    }

    pub(in crate::gfx) fn library(&self) -> &Library {
        self.parsed.get_or_init(|| {
            let effects = sections(self.effects).into_iter().map(|(name, lines)| {
                let read = |line: &str| {
                    layer(line).unwrap_or_else(|| panic!("{name}: cannot read {line}"))
                };
                (name, lines.into_iter().map(read).collect())
            });
            let tune = sections(self.music).pop().map(|(_, lines)| {
                tune(&lines).unwrap_or_else(|problem| panic!("the music has {problem}"))
            });
            Library { effects: effects.collect(), tune }
        })
    }

    /// Empty if neither these nor the house have the effect.
    pub(in crate::gfx) fn tones(&'static self, name: &str) -> &'static [Tone] {
        let found = [self, &HOUSE_SOUNDS].into_iter().find_map(|it| it.library().effects.get(name));
        assert!(found.is_some() || !cfg!(feature = "testing"), "there is no sound {name}");
        found.map_or(&[], Vec::as_slice)
    }
}
