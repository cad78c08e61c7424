//! The options that a game declares, and how people spell their values.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Catalogue, GameEntry};
use crate::sim::{Options, Seat, Values};

const OFF_AND_ON: [[&str; 2]; 4] = [["off", "on"], ["false", "true"], ["no", "yes"], ["0", "1"]];

/// A setting of a match or of a seat. The menus, `--set`, records and replays all work from it.
///
/// Its label is the message `option-ID`. If there is an `option-ID-value`, that shows its `$value`,
/// and an `option-ID-note` explains it. A replay stores a match's option only where it differs from
/// the default, so a default never changes.
///
/// ```
/// # use tandem_core::{catalogue::GameOption, sim::Setup};
/// const LIVES: GameOption = GameOption::number("lives", 1..=9, 3);
/// const WALLS: GameOption = GameOption::switch("walls", true).only_in(&["duel"]);
///
/// fn read(setup: &Setup) -> (u8, bool) {
///     (LIVES.of(setup.options()) as u8, WALLS.is_on(setup.options()))
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption {
    #[doc(hidden)]
    pub id: &'static str,
    #[doc(hidden)]
    pub kind: OptionKind,
    #[doc(hidden)]
    pub range: RangeInclusive<u16>,
    pub(crate) step: u16,
    /// What the menus offer, if not every step.
    offers: &'static [u16],
    /// The word for 0, which lies below the range.
    pub zero: Option<&'static str>,
    /// Its value unless somebody sets it.
    pub default: u16,
    for_bots: u16,
    /// Modes or rule sets. Empty means all.
    pub only_in: &'static [&'static str],
    #[doc(hidden)]
    pub seat: Option<u8>,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    #[doc(hidden)]
    Switch,
    #[doc(hidden)]
    Number,
    /// Stored in tenths.
    Frames,
    #[doc(hidden)]
    Tenths,
    #[doc(hidden)]
    Choice(&'static [&'static str]),
}

impl GameOption {
    /// A whole number.
    pub const fn number(id: &'static str, range: RangeInclusive<u16>, default: u16) -> Self {
        let kind = OptionKind::Number;
        Self {
            id,
            kind,
            range,
            step: 1,
            offers: &[],
            zero: None,
            default,
            for_bots: default,
            only_in: &[],
            seat: None,
        }
    }

    /// On or off.
    pub const fn switch(id: &'static str, default: bool) -> Self {
        Self { kind: OptionKind::Switch, ..Self::number(id, 0..=1, default as u16) }
    }

    /// A short time. The game gives and gets tenths of a frame; people see frames and milliseconds.
    pub const fn frames(id: &'static str, tenths: RangeInclusive<u16>, default: u16) -> Self {
        Self { kind: OptionKind::Frames, ..Self::number(id, tenths, default) }
    }

    /// A number with one decimal. The game gives and gets tenths.
    pub const fn tenths(id: &'static str, tenths: RangeInclusive<u16>, default: u16) -> Self {
        Self { kind: OptionKind::Tenths, ..Self::number(id, tenths, default) }
    }

    /// One of some words, each with a message `option-ID-WORD`. The game gets its place in the list,
    /// and the first is the default.
    pub const fn choice(id: &'static str, words: &'static [&'static str]) -> Self {
        Self { kind: OptionKind::Choice(words), ..Self::number(id, 0..=words.len() as u16 - 1, 0) }
    }

    /// How far the menus move it at a press. `--set` still takes any value in the range.
    pub const fn in_steps_of(self, step: u16) -> Self {
        Self { step, ..self }
    }

    /// The menus offer only these. `--set` still takes any value in the range.
    pub const fn offering(self, values: &'static [u16]) -> Self {
        Self { offers: values, ..self }
    }

    /// It also takes this word, such as `none`, for which the game gets 0.
    pub const fn or_zero_for(self, word: &'static str) -> Self {
        Self { zero: Some(word), ..self }
    }

    /// A match's option that exists only in these modes or rule sets. Two options may share an id
    /// where they never meet.
    pub const fn only_in(self, modes_or_rules: &'static [&'static str]) -> Self {
        Self { only_in: modes_or_rules, ..self }
    }

    /// A match's option that concerns one seat, counted from 0. The menus show it if there is that seat.
    pub const fn about_seat(self, seat: u8) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// What a seat's option is for a bot, if not the default.
    pub const fn for_bots(self, value: u16) -> Self {
        Self { for_bots: value, ..self }
    }

    /// Its value in a match.
    pub fn of(&self, options: &Options) -> u16 {
        self.value_in(&options.values)
    }

    /// Whether a switch is on in a match.
    pub fn is_on(&self, options: &Options) -> bool {
        self.of(options) != 0
    }

    /// Its value for a seat.
    pub fn of_seat(&self, seat: &Seat) -> u16 {
        self.value_in(&seat.values)
    }

    pub(crate) fn value_in(&self, values: &Values) -> u16 {
        values.get(&self.stored_key()).copied().unwrap_or(self.default)
    }

    /// A stored number carries its unit in its name.
    pub fn stored_key(&self) -> String {
        format!(
            "{}{}",
            self.id,
            if matches!(self.kind, OptionKind::Frames | OptionKind::Tenths) {
                "_tenths"
            } else {
                ""
            }
        )
    }

    /// Leaves out a default.
    pub fn store(&self, value: u16, values: &mut Values) {
        if value == self.default {
            values.remove(&self.stored_key());
        } else {
            values.insert(self.stored_key(), value);
        }
    }

    /// Whether a match in this mode and with these rules has it.
    pub fn applies_to(&self, options: &Options) -> bool {
        self.only_in.is_empty()
            || self.only_in.iter().any(|&id| id == options.mode || id == options.rules)
    }

    #[doc(hidden)]
    pub fn allows(&self, value: u16) -> bool {
        self.range.contains(&value) || value == 0 && self.zero.is_some()
    }

    /// The values that the menus step through. A word for 0 means more than any number.
    pub fn notches(&self) -> Vec<u16> {
        let steps = self.range.clone().step_by(self.step.max(1).into());
        let offered = steps.filter(|it| self.offers.is_empty() || self.offers.contains(it));
        offered.chain(self.zero.map(|_| 0)).collect()
    }

    /// Takes any letter case, and spaces around it.
    pub fn parse(&self, typed: &str) -> Option<u16> {
        let typed = typed.trim();
        let place = |words: &[&str]| words.iter().position(|it| it.eq_ignore_ascii_case(typed));
        let value = match self.kind {
            OptionKind::Switch => OFF_AND_ON.iter().find_map(|words| place(words))? as u16,
            OptionKind::Choice(words) => place(words)? as u16,
            _ if place(self.zero.as_slice()).is_some() => return Some(0),
            OptionKind::Number if has_thousands_separator(typed) => return None,
            OptionKind::Number => {
                tenths(typed).filter(|it| it % 10 == 0).and_then(|it| (it / 10).try_into().ok())?
            }
            OptionKind::Frames | OptionKind::Tenths => tenths(typed)?.try_into().ok()?,
        };
        self.range.contains(&value).then_some(value)
    }

    /// As JSON and TOML have it. Printed, it is what `parse` takes.
    pub fn spell(&self, value: u16) -> Value {
        match (self.kind, self.zero) {
            (OptionKind::Switch, _) => json!(value != 0),
            (OptionKind::Choice(words), _) => json!(words.get(usize::from(value))),
            (_, Some(word)) if value == 0 => json!(word),
            (OptionKind::Number, _) => json!(value),
            (OptionKind::Frames | OptionKind::Tenths, _) => json!(f64::from(value) / 10.0),
        }
    }

    #[doc(hidden)]
    pub fn typed(&self, value: u16) -> String {
        match self.spell(value) {
            Value::Bool(is_on) => OFF_AND_ON[0][usize::from(is_on)].to_owned(),
            Value::String(word) => word,
            number => number.to_string(),
        }
    }

    /// What it takes, in words.
    pub fn choices(&self) -> String {
        let [low, high] = [*self.range.start(), *self.range.end()].map(|value| self.typed(value));
        let or_zero = self.zero.map(|word| format!(", or {word}")).unwrap_or_default();
        match self.kind {
            OptionKind::Switch => "on or off".to_owned(),
            OptionKind::Choice(words) => words.join(", "),
            OptionKind::Number | OptionKind::Tenths => format!("{low} to {high}{or_zero}"),
            OptionKind::Frames => format!("{low} to {high} frames, in tenths{or_zero}"),
        }
    }
}

/// Whether a number is written like `1.000` or `1,000`, which mean one in some countries and a
/// thousand in others.
pub fn has_thousands_separator(typed: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    typed
        .trim()
        .trim_start_matches('+')
        .split_once(['.', ','])
        .is_some_and(|(first, rest)| is_digits(first) && rest.get(..3).is_some_and(is_digits))
}

/// A decimal such as `7.5` or `7.50`, times ten.
fn tenths(typed: &str) -> Option<u32> {
    let (whole, fraction) = typed.split_once('.').unwrap_or((typed, ""));
    let fraction = fraction.trim_end_matches('0');
    let is_plain = fraction.len() <= 1 && typed.contains(|c: char| c.is_ascii_digit());
    format!("{whole}{fraction:0<1}").parse().ok().filter(|_| is_plain)
}

/// One person's options for their seat, by game. They may come from a peer with other games, so
/// whatever does not fit a game is passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatOptions(BTreeMap<String, Values>);

impl SeatOptions {
    #[doc(hidden)]
    pub fn of_bots(games: &[&GameEntry]) -> Self {
        let mut all = Self::default();
        for game in games {
            game.seat_options.iter().for_each(|option| all.set(game, option, option.for_bots));
        }
        all
    }

    #[doc(hidden)]
    pub fn get(&self, game: &GameEntry, option: &GameOption) -> u16 {
        let chosen = self.0.get(game.id).map(|values| option.value_in(values));
        chosen.filter(|&value| option.allows(value)).unwrap_or(option.default)
    }

    #[doc(hidden)]
    pub fn set(&mut self, game: &GameEntry, option: &GameOption, value: u16) {
        option.store(value, self.0.entry(game.id.to_owned()).or_default());
        self.0.retain(|_, values| !values.is_empty());
    }

    /// Those that the game declares and that differ from their defaults, as a seat holds them.
    pub fn for_seat(&self, game: &GameEntry) -> Values {
        let mut values = Values::new();
        game.seat_options.iter().for_each(|it| it.store(self.get(game, it), &mut values));
        values
    }
}

impl Catalogue {
    #[doc(hidden)]
    pub fn seat_options(
        &self,
    ) -> impl Iterator<Item = (&'static GameEntry, &'static GameOption)> + use<> {
        self.games.iter().flat_map(|&game| game.seat_options.iter().map(move |it| (game, it)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DELAY: GameOption = GameOption::frames("delay", 10..=200, 100);
    const DROP: GameOption = GameOption::number("drop", 5..=40, 20).or_zero_for("instant");
    const WALLS: GameOption = GameOption::switch("walls", true);
    const SIZE: GameOption = GameOption::choice("size", &["small", "large"]);

    #[test]
    fn every_value_is_read_back_from_its_spelling() {
        for option in [DELAY, DROP, WALLS, SIZE] {
            for value in option.notches() {
                let typed = format!(" {} ", option.typed(value).to_uppercase());
                assert_eq!(option.parse(&typed), Some(value), "{typed}");
            }
        }
    }

    #[test]
    fn takes_what_people_type_and_nothing_that_it_would_have_to_round() {
        let delays =
            ["7", "7.5", "7.50", "+7.", "7.55", "0.9", "-7", "7,5", ".", "", "1e1", "7000"];
        let read: Vec<_> = delays.iter().map(|typed| DELAY.parse(typed)).collect();
        assert_eq!(read[..4], [70, 75, 75, 70].map(Some));
        assert_eq!(read[4..], [None; 8]);
        assert_eq!(
            ["20.0", "20.5", "0", "65556"].map(|it| DROP.parse(it)),
            [Some(20), None, None, None]
        );
        assert_eq!(["20.000", "+20.0000", "20,000"].map(|it| DROP.parse(it)), [None; 3]);
        assert_eq!(["Yes", "0", "2"].map(|it| WALLS.parse(it)), [Some(1), Some(0), None]);
    }
}
