//! A game's modes, rule sets and buttons.

use std::ops::RangeInclusive;

use crate::sim::Options;

/// A way to play a game, as `--mode` names it. Its words are under `mode-ID`, and a line for its
/// card under `mode-ID-note`.
///
/// ```
/// # use tandem_core::{catalogue::Mode, sim::Setup};
/// const DUEL: Mode = Mode::versus("duel", 2..=2);
/// const TRIAL: Mode = Mode::together("trial", 1..=1).ranked_by_lowest("time_ms");
///
/// fn has_a_clock(setup: &Setup) -> bool {
///     TRIAL.is_chosen(setup.options())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Mode {
    /// As the command line and the words name it.
    pub id: &'static str,
    #[doc(hidden)]
    pub seats: RangeInclusive<usize>,
    #[doc(hidden)]
    pub ranking: Ranking,
    #[doc(hidden)]
    pub seats_for_a_winner: usize,
    #[doc(hidden)]
    pub is_endless: bool,
    #[doc(hidden)]
    pub uses_maps: bool,
    #[doc(hidden)]
    pub takes_newcomers: bool,
    #[doc(hidden)]
    pub suggested_rules: Option<&'static str>,
    #[doc(hidden)]
    pub highlights: &'static [&'static str],
}

/// How a mode's records are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    #[doc(hidden)]
    HighestScore,
    #[doc(hidden)]
    Lowest(&'static str),
    #[doc(hidden)]
    Highest(&'static str),
}

impl Ranking {
    #[doc(hidden)]
    pub fn stat(self) -> Option<&'static str> {
        match self {
            Self::HighestScore => None,
            Self::Lowest(stat) | Self::Highest(stat) => Some(stat),
        }
    }
}

impl Mode {
    /// The seats play against each other, and whoever leaves has lost.
    pub const fn versus(id: &'static str, seats: RangeInclusive<usize>) -> Self {
        Self { seats_for_a_winner: 0, takes_newcomers: false, ..Self::together(id, seats) }
    }

    /// Solo or co-operative: nobody wins or forfeits, and whoever is left may go on.
    pub const fn together(id: &'static str, seats: RangeInclusive<usize>) -> Self {
        let ranking = Ranking::HighestScore;
        Self {
            id,
            seats,
            ranking,
            seats_for_a_winner: usize::MAX,
            is_endless: false,
            uses_maps: true,
            takes_newcomers: true,
            suggested_rules: None,
            highlights: &[],
        }
    }

    /// Solo with one seat, and versus with more.
    pub const fn race(id: &'static str, seats: RangeInclusive<usize>) -> Self {
        Self { seats_for_a_winner: 2, takes_newcomers: false, ..Self::together(id, seats) }
    }

    /// Somebody who comes in mid-match takes over a bot's seat, as in any co-operative mode.
    pub const fn with_dropping_in(self) -> Self {
        Self { takes_newcomers: true, ..self }
    }

    /// A good player may never lose it, so with `--headless` it gets a frame limit.
    pub const fn endless(self) -> Self {
        Self { is_endless: true, ..self }
    }

    /// It makes its own ground, so no map is offered and [`Options::map`] is empty.
    pub const fn without_maps(self) -> Self {
        Self { uses_maps: false, ..self }
    }

    /// Its records go by this stat instead of the score, the highest first.
    pub const fn ranked_by_highest(self, stat: &'static str) -> Self {
        Self { ranking: Ranking::Highest(stat), ..self }
    }

    /// Its records go by this stat instead of the score. A result without the stat is no record.
    pub const fn ranked_by_lowest(self, stat: &'static str) -> Self {
        Self { ranking: Ranking::Lowest(stat), ..self }
    }

    /// The window offers these rules first. The command line's default stays the first rule set.
    pub const fn suggesting(self, rules: &RuleSet) -> Self {
        Self { suggested_rules: Some(rules.id), ..self }
    }

    /// The three stats that its result leads with, where `score` counts as one. Otherwise those are
    /// the score and the game's first stats.
    pub const fn highlighting(self, stats: &'static [&'static str; 3]) -> Self {
        Self { highlights: stats, ..self }
    }

    /// Whether a match is played in this mode.
    pub fn is_chosen(&self, options: &Options) -> bool {
        options.mode == self.id
    }
}

/// A family of rules, as `--rules` names it. Its words are under `rules-ID` and `rules-ID-note`.
#[derive(Clone, Debug)]
pub struct RuleSet {
    /// As the command line and the words name it.
    pub id: &'static str,
    #[doc(hidden)]
    pub levels: RangeInclusive<u8>,
}

impl RuleSet {
    /// `levels` are those that `--level` may start at. The first is the default.
    pub const fn new(id: &'static str, levels: RangeInclusive<u8>) -> Self {
        Self { id, levels }
    }

    /// Whether a match is played by these rules.
    pub fn is_chosen(&self, options: &Options) -> bool {
        options.rules == self.id
    }
}

/// An action and its default bindings. Its words are under `button-ID`.
///
/// ```
/// # use tandem_core::catalogue::ButtonEntry;
/// let fire = ButtonEntry::new("fire", &["Space", "MouseLeft"], ["F", "Period"], &["South"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ButtonEntry {
    /// As the command line and the words name it.
    pub id: &'static str,
    /// Its default keys for one player.
    pub keys: &'static [&'static str],
    #[doc(hidden)]
    pub shared_keys: [&'static str; 2],
    #[doc(hidden)]
    pub pad: &'static [&'static str],
    #[doc(hidden)]
    pub is_guarded: bool,
    #[doc(hidden)]
    pub icon: Option<&'static str>,
    #[doc(hidden)]
    pub swipe: Option<Swipe>,
    #[doc(hidden)]
    pub mode: Option<&'static str>,
}

/// What a finger does in place of a button, for a player who has chosen swipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swipe {
    /// One press for each cell's width that the finger goes left.
    DragLeft,
    /// The same to the right.
    DragRight,
    /// The same downwards.
    DragDown,
    /// One press, as a finger that is going down fast lifts.
    FlickDown,
    /// The same upwards.
    FlickUp,
    /// A tap on the left half of the screen.
    TapLeft,
    /// A tap on the right half.
    TapRight,
}

impl ButtonEntry {
    /// The arrow, A and the pad. A phone shows a stick for a game with all four directions.
    pub const LEFT: Self = Self::new("left", &["Left", "A"], ["A", "Left"], &["DPadLeft"]);
    /// The arrow, D and the pad.
    pub const RIGHT: Self = Self::new("right", &["Right", "D"], ["D", "Right"], &["DPadRight"]);
    /// The arrow, W and the pad.
    pub const UP: Self = Self::new("up", &["Up", "W"], ["W", "Up"], &["DPadUp"]);
    /// The arrow, S and the pad.
    pub const DOWN: Self = Self::new("down", &["Down", "S"], ["S", "Down"], &["DPadDown"]);

    /// Keys and pad buttons are named as in the settings file. `shared_keys` are the left-hand and
    /// the right-hand player's, when two share a keyboard.
    pub const fn new(
        id: &'static str,
        keys: &'static [&'static str],
        shared_keys: [&'static str; 2],
        pad: &'static [&'static str],
    ) -> Self {
        Self { id, keys, shared_keys, pad, is_guarded: false, icon: None, swipe: None, mode: None }
    }

    /// With no keys, for a game that reads the controls itself.
    pub const fn named(id: &'static str) -> Self {
        Self::new(id, &[], ["", ""], &[])
    }

    /// For an action that cannot be taken back: a thumb that rolls across the pad does not press it.
    pub const fn guarded(self) -> Self {
        Self { is_guarded: true, ..self }
    }

    /// Its picture on a phone: rows of `#` and `.`, all as long, with spaces or line ends between
    /// them. Without one, the button has its name alone.
    pub const fn with_icon(self, rows: &'static str) -> Self {
        Self { icon: Some(rows), ..self }
    }

    /// It does nothing in the other modes, which therefore do not show it. List such buttons last.
    pub const fn only_in(self, mode: &Mode) -> Self {
        Self { mode: Some(mode.id), ..self }
    }

    /// For a game that is not steered. A button with no swipe stays on the screen.
    pub const fn with_swipe(self, swipe: Swipe) -> Self {
        Self { swipe: Some(swipe), ..self }
    }

    pub(super) fn applies_to(&self, options: &Options) -> bool {
        self.mode.is_none_or(|mode| mode == options.mode)
    }
}
