//! Checks choices against a game's entry, whether a person, a peer or a file made them.

use std::ops::RangeInclusive;

use super::{GameEntry, GameOption, Interpreter, OptionKind, SeatOptions, has_thousands_separator};
use crate::sim::{AxesSet, Line, MAX_FRAMES, Options, Seat, Setup, SetupError, State};

/// What someone asked for, in any letter case. The game's defaults fill the rest.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// As `--mode`.
    pub mode: Option<String>,
    /// As `--rules`.
    pub rules: Option<String>,
    /// As `--map`, for one of the game's own.
    pub map: Option<String>,
    /// As `--level`.
    pub level: Option<u8>,
    /// As `--frames`.
    pub frame_limit: Option<u32>,
}

impl GameEntry {
    /// Checks a setup of this game, and gives the state before its first frame.
    pub fn start(&self, setup: &Setup) -> Result<State, SetupError> {
        if !(1..=self.revision).contains(&setup.revision) {
            let (game, asked, known) = (self.id, setup.revision, self.revision);
            return Err(SetupError(format!(
                "this build knows {game} up to rules revision {known}, not {asked}; update Tandem"
            )));
        }
        let windows = Setup::USUAL_WINDOW_FRAMES..=Setup::WIDEST_WINDOW_FRAMES;
        if !windows.contains(&setup.window_frames) {
            let (asked, windows) = (setup.window_frames, span(&windows));
            return Err(SetupError(format!(
                "the rollback window is {windows} frames, not {asked}"
            )));
        }
        let mut setup = setup.clone();
        self.check_options(&setup.options)?;
        self.check_seats(&setup.options, setup.seats.len())?;
        self.fill_in_teams(&mut setup);
        self.check_teams(&setup.options, setup.seats.iter().map(|seat| seat.team))?;
        for seat in &setup.seats {
            if let Some(option) = self.seat_options.iter().find(|it| !it.allows(it.of_seat(seat))) {
                let (id, name) = (option.id, &seat.name);
                return Err(SetupError(format!("the {id} of {name} is out of range")));
            }
        }
        let is_versus = self.has_winner(&setup.options, setup.seats.len());
        Ok((self.first_state)(&setup).declaring(is_versus, AxesSet::of(self.axes)))
    }

    /// Sets an option as `--set KEY=VALUE` does. One for a seat is set for every seat.
    pub fn set(&self, setup: &mut Setup, key: &str, value: &str) -> Result<(), SetupError> {
        let (option, value) = self.read_setting(&setup.options, key, value)?;
        if self.seat_options.contains(option) {
            for seat in &mut setup.seats {
                seat.values.insert(option.stored_key(), value);
            }
        } else {
            option.store(value, &mut setup.options.values);
            self.deal_teams(setup);
        }
        Ok(())
    }

    /// The option that a typed key names, of the match or of a seat, and its value.
    pub fn read_setting(
        &self,
        options: &Options,
        key: &str,
        value: &str,
    ) -> Result<(&'static GameOption, u16), SetupError> {
        let declared: Vec<_> = self.options_of(options).chain(self.seat_options).collect();
        let elsewhere = self.match_options.iter().find(|option| is_typed(option.id, key));
        let option = pick(self.id, "option", &declared, |option| option.id, key);
        let option = option.map_err(|unknown| match elsewhere {
            Some(GameOption { id, only_in, .. }) => SetupError(format!(
                "{} has the option {id} only in {}; choose that, or leave it out",
                self.id,
                only_in.join(" and ")
            )),
            None => unknown,
        })?;
        Ok((option, option.read(value)?))
    }

    /// Those that a match in this mode and with these rules has.
    pub fn options_of(
        &self,
        options: &Options,
    ) -> impl Iterator<Item = &'static GameOption> + use<> {
        let applying = self.match_options.iter().filter(|option| option.applies_to(options));
        applying.collect::<Vec<_>>().into_iter()
    }

    /// Drops the values that these options have no use for, as after a change of mode.
    pub fn tidy(&self, options: &mut Options) {
        let old = std::mem::take(&mut options.values);
        for option in self.options_of(options).filter(|it| it.allows(it.value_in(&old))) {
            option.store(option.value_in(&old), &mut options.values);
        }
    }

    /// What lets an outside bot play this seat.
    pub fn interpreter(
        &self,
        options: &Options,
        seat: u8,
    ) -> Result<Box<dyn Interpreter>, SetupError> {
        let Options { game, rules, .. } = options;
        self.protocol.and_then(|it| (it.interpreter)(options, seat)).ok_or_else(|| {
            SetupError(format!(
                "an outside bot cannot play {game} with {rules} rules and these options; leave out --bot-command"
            ))
        })
    }

    /// `seats` only picks the default mode; `check_seats` is the check.
    pub fn options(&self, choices: &Choices, seats: usize) -> Result<Options, SetupError> {
        let mode = match &choices.mode {
            Some(asked) => pick(self.id, "mode", self.modes, |mode| mode.id, asked)?,
            None => {
                self.modes.iter().find(|mode| mode.seats.contains(&seats)).unwrap_or(&self.modes[0])
            }
        };
        let rules = match &choices.rules {
            Some(asked) => pick(self.id, "rules", self.rule_sets, |rules| rules.id, asked)?,
            None => &self.rule_sets[0],
        };
        let map = match &choices.map {
            _ if !mode.uses_maps => None,
            Some(asked) => Some(pick(self.id, "map", self.maps, |map| map, asked)?),
            None => self.maps.first(),
        };
        let level = choices.level.unwrap_or(*rules.levels.start());
        if !rules.levels.contains(&level) {
            let (game, levels) = (self.id, span(&rules.levels));
            return Err(SetupError(format!(
                "{game} with {} rules has no level {level}; choose {levels}",
                rules.id
            )));
        }
        if choices.frame_limit.is_some_and(|frames| !(1..=MAX_FRAMES).contains(&frames)) {
            return Err(SetupError(format!(
                "a match lasts from 1 to {MAX_FRAMES} frames (24 hours)"
            )));
        }
        Ok(Options {
            game: self.id.to_owned(),
            mode: mode.id.to_owned(),
            rules: rules.id.to_owned(),
            map: map.copied().unwrap_or_default().to_owned(),
            level,
            frame_limit: choices.frame_limit,
            values: Default::default(),
            own_map: None,
        })
    }

    /// Stored and received options must be exactly what this build would write.
    pub fn check_options(&self, options: &Options) -> Result<(), SetupError> {
        let mut sound = self.options(&Choices::from(options), 0)?;
        sound.values = options.values.clone();
        self.tidy(&mut sound);
        if let Some((key, value)) =
            options.values.iter().find(|it| !sound.values.contains_key(it.0))
        {
            let (game, key) = (self.id, Line::<40>::new(key));
            return Err(SetupError(format!(
                "{game} has no {key}={value} in this build; update Tandem"
            )));
        }
        if let Some(map) = &options.own_map {
            if !self.uses_maps(options) {
                return Err(SetupError(format!("{} {} takes no map", self.id, options.mode)));
            }
            let read = self.read_map(map.name.as_str(), map.rows.as_bytes());
            sound.play_on(read.map_err(|error| SetupError(format!("its map is faulty: {error}")))?);
        }
        if sound == *options {
            Ok(())
        } else {
            Err(SetupError(format!("the options are not spelled as {} writes them", self.id)))
        }
    }

    #[doc(hidden)]
    pub fn check_seats(&self, options: &Options, seats: usize) -> Result<(), SetupError> {
        if self.mode(&options.mode).is_some_and(|mode| mode.seats.contains(&seats)) {
            return Ok(());
        }
        let modes: Vec<_> = self
            .modes
            .iter()
            .map(|mode| format!("{} takes {}", mode.id, span(&mode.seats)))
            .collect();
        let noun = if seats == 1 { "seat" } else { "seats" };
        Err(SetupError(format!(
            "{} {} cannot be played with {seats} {noun}: {}",
            self.id,
            options.mode,
            modes.join(", ")
        )))
    }

    /// A match of bots at the newest rules revision.
    pub fn bot_match(
        &self,
        choices: &Choices,
        seats: usize,
        seed: u64,
    ) -> Result<Setup, SetupError> {
        let options = self.options(choices, seats)?;
        self.check_seats(&options, seats)?;
        let bot = |seat| Seat {
            name: Seat::bot_name(seat),
            bot: Some(Seat::DEFAULT_BOT_LEVEL),
            values: SeatOptions::of_bots(&[self]).for_seat(self),
            team: None,
        };
        let seats = (0..seats).map(bot).collect();
        let mut setup = Setup::new(options, self.revision, seed, seats);
        self.deal_teams(&mut setup);
        Ok(setup)
    }

    /// Seats take turns.
    pub(super) fn deal_teams(&self, setup: &mut Setup) {
        let teams = (self.teams)(&setup.options);
        for (number, seat) in (0..=u8::MAX).zip(&mut setup.seats) {
            seat.team = teams.and_then(|teams| number.checked_rem(teams));
        }
    }

    /// The first replays stored no teams.
    pub(super) fn fill_in_teams(&self, setup: &mut Setup) {
        if !setup.has_teams() {
            self.deal_teams(setup);
        }
    }

    pub(crate) fn check_teams(
        &self,
        options: &Options,
        of_seats: impl Iterator<Item = Option<u8>>,
    ) -> Result<(), SetupError> {
        let of_seats: Vec<_> = of_seats.collect();
        let fault = match (self.teams)(options) {
            None if of_seats.iter().all(Option::is_none) => return Ok(()),
            Some(teams) if of_seats.iter().all(|team| team.is_some_and(|team| team < teams)) => {
                if of_seats.iter().any(|team| *team != of_seats[0]) {
                    return Ok(());
                }
                "everybody is on one team; move somebody, or add a bot"
            }
            _ => "a seat is on a team that this match does not have",
        };
        Err(SetupError(fault.to_owned()))
    }
}

impl GameOption {
    #[doc(hidden)]
    pub fn read(&self, typed: &str) -> Result<u16, SetupError> {
        self.parse(typed).ok_or_else(|| {
            let (id, typed, choices) = (self.id, Line::<40>::new(typed), self.choices());
            let is_grouped =
                self.kind == OptionKind::Number && has_thousands_separator(typed.as_str());
            let cause = if is_grouped { ", with no thousands separator" } else { "" };
            SetupError(format!("{id} cannot be \"{typed}\"; choose {choices}{cause}"))
        })
    }
}

impl From<&Options> for Choices {
    fn from(options: &Options) -> Self {
        Self {
            mode: Some(options.mode.clone()),
            rules: Some(options.rules.clone()),
            map: Some(options.map.clone()).filter(|map| !map.is_empty()),
            level: Some(options.level),
            frame_limit: options.frame_limit,
        }
    }
}

pub(super) fn pick<'a, T>(
    owner: &str,
    noun: &str,
    items: &'a [T],
    id: fn(&T) -> &str,
    asked: &str,
) -> Result<&'a T, SetupError> {
    items.iter().find(|item| is_typed(id(item), asked)).ok_or_else(|| {
        let ids: Vec<_> = items.iter().map(id).collect();
        let advice = if ids.is_empty() {
            "leave it out".to_owned()
        } else {
            format!("choose from {}", ids.join(", "))
        };
        SetupError(format!("{owner} has no {noun} \"{}\"; {advice}", Line::<40>::new(asked)))
    })
}

/// Letter case, and the kind of gap between words, make no difference.
pub fn is_typed(id: &str, typed: &str) -> bool {
    id.replace('-', "_").eq_ignore_ascii_case(&typed.trim().replace(['-', ' '], "_"))
}

#[doc(hidden)]
pub fn span<T: std::fmt::Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{} to {}", range.start(), range.end())
    }
}
