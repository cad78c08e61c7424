//! One seat's result in one match.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Number;
use tandem_core::catalogue::{GameEntry, Mode, Ranking};
use tandem_core::sim::{
    Name, Options, Outcome, PersonKey, SeatSet, Setup, Stat, StatValue, State, TABLE_SEATS, Values,
    Verdict,
};

use super::name_key;
use crate::store::fs;
use crate::store::replays::local_time;

/// Results are compared only within one of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Category {
    pub game: String,
    pub mode: String,
    pub rules: String,
    /// Empty in a game with no maps. An own map goes by its name and a hash of its rows.
    pub map: String,
    /// Those that differ from their defaults.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub options: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Standing {
    Won,
    Lost,
    Drew,
    /// A solo or co-operative game, the frame limit, or a win that its person was away for.
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    #[serde(flatten)]
    pub category: Category,
    pub level: u8,
    pub(crate) seed: u64,
    /// When it ended, in seconds since 1970 began in UTC.
    pub unix_time: i64,
    pub frames: u32,
    pub standing: Standing,
    pub score: u64,
    pub stats: BTreeMap<String, Number>,
    /// The level of the bot that played the seat, if one did.
    pub bot: Option<u8>,
    /// Who sat in the other seats. Of a crowd, the first few people.
    pub others: Vec<Name>,
    /// The file may have been deleted since.
    pub replay: Option<PathBuf>,
}

/// A match that has ended.
pub struct Finished<'a> {
    pub game: &'a GameEntry,
    pub setup: &'a Setup,
    pub state: &'a State,
    /// It names no winners for somebody who left a match that went on.
    pub verdict: Verdict,
    /// By seat. It may be empty, as offline.
    pub keys: &'a [Option<PersonKey>],
    /// Seats that were given up or left before the match was decided.
    pub left: SeatSet,
    /// Seats whose person was away at the end.
    pub away: SeatSet,
    /// Seats that a stand-in bot played at some time.
    pub stood_in: SeatSet,
    pub replay: Option<&'a Path>,
    /// The level of the bot that played in the person's place, if one did.
    pub autopilot: Option<u8>,
}

/// Whom a result was against.
pub(super) struct Opponent<'a> {
    pub(super) name: &'a Name,
    pub(super) bot: Option<u8>,
    /// None if only the name tells this one from others.
    pub(super) key: Option<PersonKey>,
}

impl Opponent<'_> {
    /// Equal for the seats that a profile counts as one rival.
    pub(super) fn identity(&self) -> (Option<u8>, Option<[u8; 32]>, Option<String>) {
        let goes_by_name = self.bot.is_none() && self.key.is_none();
        (self.bot, self.key.map(|key| key.0), goes_by_name.then(|| name_key(self.name)))
    }
}

impl From<&Options> for Category {
    fn from(options: &Options) -> Self {
        let Options { game, mode, rules, values, .. } = options.clone();
        Self { game, mode, rules, map: options.map_label(), options: values }
    }
}

impl Played {
    /// Its place and among how many, in a mode that has places.
    pub fn place(&self) -> Option<[u64; 2]> {
        let [place, entrants] =
            [Stat::PLACE, Stat::ENTRANTS].map(|it| self.stats.get(it)?.as_u64());
        Some([place?, entrants?])
    }

    /// The local date, as 2026-12-25.
    pub fn date(&self) -> String {
        local_time(self.unix_time, "%Y-%m-%d")
    }
}

impl Finished<'_> {
    pub(super) fn played(&self, seat: u8) -> Played {
        let others = (0..).zip(&self.setup.seats).filter(|(other, _)| *other != seat);
        let is_crowd = self.setup.seats.len() > TABLE_SEATS;
        let others = others.filter(|it| !is_crowd || it.1.bot.is_none()).take(TABLE_SEATS);
        Played {
            category: Category::from(&self.setup.options),
            level: self.setup.options.level,
            seed: self.setup.seed,
            unix_time: Timestamp::now().as_second(),
            frames: self.state.frame(),
            standing: self.standing(seat),
            score: self.state.score(seat),
            stats: self.state.stats(seat).into_iter().filter_map(named_number).collect(),
            bot: self.autopilot,
            others: others.map(|(_, other)| other.name.clone()).collect(),
            // JSON cannot hold a path that is not Unicode.
            replay: self
                .replay
                .and_then(|path| fs::absolute(path).ok())
                .filter(|path| path.to_str().is_some()),
        }
    }

    /// None if the seat's result can be no record.
    pub(super) fn ranking(&self, seat: u8) -> Option<Ranking> {
        let Verdict { outcome, winners } = self.verdict;
        let is_abandoned =
            self.state.is_versus() && outcome == Outcome::Forfeit && winners.is_empty();
        let has_result = !is_abandoned && self.standing(seat) != Standing::Lost;
        let counts =
            (has_result || self.state.place(seat).is_some()) && !self.stood_in.contains(seat);
        self.mode().filter(|_| counts).map(|mode| mode.ranking)
    }

    /// The seats that this one beat, lost to or drew with. Each pair is judged by one rule from both
    /// ends, so that two people's profiles agree.
    pub(super) fn opponents(&self, seat: u8) -> impl Iterator<Item = (Opponent<'_>, Standing)> {
        self.opposing(seat).filter_map(move |other| {
            let standing = match (self.standing(seat), self.standing(other)) {
                _ if self.has_beaten(seat, other) => Standing::Won,
                _ if self.has_beaten(other, seat) => Standing::Lost,
                (Standing::Drew, Standing::Drew) => Standing::Drew,
                _ => return None,
            };
            Some((self.opponent(seat, other), standing))
        })
    }

    /// Of two opposing seats. With only two sides a leaver has lost to those who stayed, however the
    /// match ends: the leaver must record it without knowing, and the others must say the same.
    fn has_beaten(&self, winner: u8, loser: u8) -> bool {
        let has_stayed = !self.left.contains(winner) && !self.away.contains(winner);
        let is_only_side =
            self.opposing(loser).all(|seat| self.setup.side(seat) == self.setup.side(winner));
        let is_walkover = self.left.contains(loser) && has_stayed && is_only_side;
        self.standing(loser) == Standing::Lost
            && (self.standing(winner) == Standing::Won || is_walkover)
    }

    fn opponent(&self, seat: u8, other: u8) -> Opponent<'_> {
        let key_of = |seat: u8| self.keys.get(usize::from(seat)).copied().flatten();
        let sitter = &self.setup.seats[usize::from(other)];
        // Two windows on one data folder share a key, and a bot is not the person who runs it.
        let key = key_of(other).filter(|&key| sitter.bot.is_none() && Some(key) != key_of(seat));
        Opponent { name: &sitter.name, bot: sitter.bot, key }
    }

    fn opposing(&self, seat: u8) -> impl Iterator<Item = u8> {
        (0..self.setup.seats.len() as u8)
            .filter(move |&other| self.setup.side(other) != self.setup.side(seat))
    }

    fn mode(&self) -> Option<&'static Mode> {
        self.game.mode(&self.setup.options.mode)
    }

    fn standing(&self, seat: u8) -> Standing {
        let Verdict { outcome, winners } = self.verdict;
        if !self.game.has_winner(&self.setup.options, self.setup.seats.len()) {
            Standing::Finished
        } else if self.left.contains(seat) {
            Standing::Lost
        } else if outcome == Outcome::Draw {
            Standing::Drew
        } else if winners.contains(seat) && !self.away.contains(seat) {
            Standing::Won
        } else if winners.contains(seat) || winners.is_empty() {
            Standing::Finished
        } else {
            Standing::Lost
        }
    }
}

#[cfg(feature = "testing")]
impl<'a> Finished<'a> {
    /// A match that was played to its end at one machine.
    pub fn offline(game: &'static GameEntry, setup: &'a Setup, state: &'a State) -> Self {
        Self {
            game,
            setup,
            state,
            verdict: state.verdict().unwrap(),
            keys: &[],
            left: SeatSet::EMPTY,
            away: SeatSet::EMPTY,
            stood_in: SeatSet::EMPTY,
            replay: None,
            autopilot: None,
        }
    }
}

fn named_number(stat: Stat) -> Option<(String, Number)> {
    let number = match stat.value {
        StatValue::Count(value) | StatValue::Gauge(value) => value.into(),
        StatValue::Hundredths(value) => Number::from_f64(value as f64 / 100.0)?,
    };
    Some((stat.name.to_owned(), number))
}
