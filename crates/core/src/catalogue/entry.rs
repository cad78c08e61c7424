//! All that the rest of Tandem knows of one game.

use std::fmt;

use super::coach::Coach;
use super::{
    ButtonEntry, GameOption, Lesson, Looks, MapError, Mode, Protocol, RuleSet, SoundLibrary,
    WordsFor,
};
use crate::sim::{Axes, Bot, Button, Game, Options, Pilot, Setup, State, Still, TABLE_SEATS};

/// A game's id, modes, controls and options, as an `Arcade` or a `Session` takes them.
#[derive(Clone, Copy)]
pub struct GameEntry {
    /// As typed on the command line.
    pub id: &'static str,
    #[doc(hidden)]
    pub revision: u32,
    #[doc(hidden)]
    pub modes: &'static [Mode],
    #[doc(hidden)]
    pub rule_sets: &'static [RuleSet],
    #[doc(hidden)]
    pub maps: &'static [&'static str],
    #[doc(hidden)]
    pub check_map: Option<CheckMap>,
    #[doc(hidden)]
    pub buttons: &'static [ButtonEntry],
    #[doc(hidden)]
    pub axes: &'static [Axes],
    #[doc(hidden)]
    pub match_options: &'static [GameOption],
    #[doc(hidden)]
    pub seat_options: &'static [GameOption],
    /// Where the settings file keeps the options for a seat, if not under `seat.ID`.
    pub seat_section: Option<&'static str>,
    #[doc(hidden)]
    pub teams: fn(&Options) -> Option<u8>,
    #[doc(hidden)]
    pub delays_input: bool,
    #[doc(hidden)]
    pub plots: &'static [&'static str],
    #[doc(hidden)]
    pub first_state: fn(&Setup) -> State,
    /// Makes the game's bot, from the setup, the seat and the level.
    pub bot: fn(&Setup, u8, u8) -> Box<dyn Pilot>,
    /// Otherwise its bots hold still.
    pub has_bot: bool,
    #[doc(hidden)]
    pub top_bot_level: u8,
    /// In a game that has one for outside bots.
    pub protocol: Option<&'static Protocol>,
    /// For `tandem perft`, from its queue and its board.
    pub count_placements: Option<CountPlacements>,
    #[doc(hidden)]
    pub coach: Option<&'static dyn Coach>,
    #[doc(hidden)]
    pub looks: Option<Looks>,
    /// What a newcomer plays first, in a game that has one.
    pub lesson: Option<&'static Lesson>,
    #[doc(hidden)]
    pub touch_order: &'static [Button],
}

type CheckMap = fn(&str) -> Result<(), MapError>;
type CountPlacements = fn(&str, &str) -> Result<u64, String>;

const STANDARD: &[RuleSet] = &[RuleSet::new("standard", 1..=1)];

impl GameEntry {
    /// The game that the bot `B` plays, at rules revision 1.
    ///
    /// `id` is made of small ASCII letters, digits, `-` and `_`. The default mode is the first that
    /// has room for the seats. A button's number is its place in `buttons`, of which there are at most 15.
    pub const fn new<B: Bot>(
        id: &'static str,
        modes: &'static [Mode],
        buttons: &'static [ButtonEntry],
    ) -> Self {
        Self {
            id,
            revision: 1,
            modes,
            rule_sets: STANDARD,
            maps: &[],
            check_map: None,
            buttons,
            axes: &[],
            match_options: &[],
            seat_options: &[],
            seat_section: None,
            teams: |_| None,
            delays_input: true,
            plots: &[],
            first_state: State::new::<B::Game>,
            bot: |setup, seat, level| Box::new(B::new(setup, seat, level.min(B::TOP_LEVEL))),
            has_bot: true,
            top_bot_level: B::TOP_LEVEL,
            protocol: None,
            count_placements: None,
            coach: None,
            looks: None,
            lesson: None,
            touch_order: &[],
        }
    }

    /// The same for a game with no bot. Whoever stands in for a player then holds still.
    pub const fn of<G: Game>(
        id: &'static str,
        modes: &'static [Mode],
        buttons: &'static [ButtonEntry],
    ) -> Self {
        Self { has_bot: false, ..Self::new::<Still<G>>(id, modes, buttons) }
    }

    /// The sticks and the pointer that the game reads. Any others are always zero.
    pub const fn with_axes(self, axes: &'static [Axes]) -> Self {
        Self { axes, ..self }
    }

    /// Its `View`, `Words` and `Sounds`, for the arcade. The words need `name`, `about` (one line) and `help` (the rules,
    /// in paragraphs), and a message for each mode, rule set, map, button, option and stat.
    pub const fn with_view<V>(
        self,
        words: &'static impl WordsFor<V>,
        sounds: &'static impl SoundLibrary,
    ) -> Self {
        Self { looks: Some(Looks::new(words, sounds)), ..self }
    }

    /// Play and Help then offer it, and a newcomer starts with the arcade's first.
    pub const fn with_lesson(self, lesson: &'static Lesson) -> Self {
        Self { lesson: Some(lesson), ..self }
    }

    /// Where a phone has the buttons, if not in their own order. One that is left out has none. They go in
    /// rows of two, from the top and from the screen's edge. Unless the game is steered, the first
    /// half are the left thumb's.
    pub const fn with_touch_order(self, touch_order: &'static [Button]) -> Self {
        Self { touch_order, ..self }
    }

    /// The newest rules revision. Raise it with any change to what inputs lead to, and keep playing
    /// the older ones by [`Setup::revision`], so that replays last.
    pub const fn with_revision(self, revision: u32) -> Self {
        Self { revision, ..self }
    }

    /// The first is the default. Without this there is one, `standard`.
    pub const fn with_rules(self, rule_sets: &'static [RuleSet]) -> Self {
        Self { rule_sets, ..self }
    }

    /// The ids that [`Options::map`] may give. The first is the default.
    pub const fn with_maps(self, maps: &'static [&'static str]) -> Self {
        Self { maps, ..self }
    }

    /// Players may bring a map as a text file. `check` gets what [`Options::own_map`] will give: at
    /// most 4,096 bytes of rows, trimmed, with no blank lines or `;` comments. Peers send maps too,
    /// so it must refuse all that the game cannot play.
    pub const fn with_own_maps(self, check: fn(&str) -> Result<(), MapError>) -> Self {
        Self { check_map: Some(check), ..self }
    }

    /// What the host may set for a match.
    pub const fn with_options(self, match_options: &'static [GameOption]) -> Self {
        Self { match_options, ..self }
    }

    /// What each player sets for their own seat. The settings file keeps them under `[seat.ID]`.
    pub const fn with_seat_options(self, seat_options: &'static [GameOption]) -> Self {
        Self { seat_options, ..self }
    }

    /// How many teams a match with these options has, if any. Each seat then has a
    /// [`team`](crate::sim::Seat::team), and at least two teams have a seat.
    pub const fn with_teams(self, teams: fn(&Options) -> Option<u8>) -> Self {
        Self { teams, ..self }
    }

    /// Online, input is otherwise delayed by a few frames, going by the ping or the player's setting.
    pub const fn without_input_delay(self) -> Self {
        Self { delays_input: false, ..self }
    }

    /// The stats that the result screen plots over the match.
    pub const fn with_plots(self, plots: &'static [&'static str]) -> Self {
        Self { plots, ..self }
    }

    /// The settings file keeps the options for a seat under this table instead.
    pub const fn with_seat_section(self, table: &'static str) -> Self {
        Self { seat_section: Some(table), ..self }
    }

    /// Outside bots can play it, by `--bot-command` and in the arena.
    pub const fn with_protocol(self, protocol: &'static Protocol) -> Self {
        Self { protocol: Some(protocol), ..self }
    }

    /// A game of falling pieces gets undo, hints, the editor and the review.
    pub const fn with_coach(self, coach: &'static dyn Coach) -> Self {
        Self { coach: Some(coach), ..self }
    }

    /// Answers `tandem perft`, from its queue and its board.
    pub const fn with_perft(self, count: fn(&str, &str) -> Result<u64, String>) -> Self {
        Self { count_placements: Some(count), ..self }
    }

    #[doc(hidden)]
    pub fn mode(&self, id: &str) -> Option<&'static Mode> {
        self.modes.iter().find(|mode| mode.id == id)
    }

    #[doc(hidden)]
    pub fn uses_maps(&self, options: &Options) -> bool {
        self.mode(&options.mode).is_some_and(|mode| mode.uses_maps)
    }

    #[doc(hidden)]
    pub fn has_winner(&self, options: &Options, seats: usize) -> bool {
        self.mode(&options.mode).is_some_and(|mode| seats >= mode.seats_for_a_winner)
    }

    pub(crate) fn has_duels(&self, options: &Options) -> bool {
        self.check_seats(options, 2).is_ok() && self.has_winner(options, 2)
    }

    #[doc(hidden)]
    pub fn bot_levels(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.top_bot_level
    }

    #[doc(hidden)]
    pub fn max_seats(&self) -> usize {
        self.modes.iter().map(|mode| *mode.seats.end()).max().unwrap_or(1)
    }

    /// The most seats that a room has with these options. They last through a change of mode, but
    /// only a mode for a crowd has a crowd's.
    pub fn room_seats(&self, options: &Options) -> usize {
        let ends = self.modes.iter().map(|mode| (*mode.seats.end(), mode.is_chosen(options)));
        ends.filter(|&(most, is_chosen)| is_chosen || most <= TABLE_SEATS)
            .max()
            .map_or(1, |it| it.0)
    }

    /// Those that do something in the chosen mode, by their numbers.
    pub fn buttons_in(&self, options: &Options) -> &'static [ButtonEntry] {
        let last = self.buttons.iter().rposition(|button| button.applies_to(options));
        &self.buttons[..last.map_or(0, |last| last + 1)]
    }

    /// It goes into file names, settings and messages as it is.
    pub fn has_sound_id(&self) -> bool {
        let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        (1..=32).contains(&self.id.len()) && self.id.chars().all(is_plain)
    }
}

impl fmt::Debug for GameEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

/// By id, which no two games of an arcade share.
impl PartialEq for GameEntry {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for GameEntry {}
