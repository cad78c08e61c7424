//! What a player has done on this machine: best results, recent matches, rivals and totals.

mod folder;
mod played;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use folder::{ProfileError, Profiles};
use played::Opponent;
pub use played::{Category, Finished, Played, Standing};

use tandem_core::catalogue::Ranking;
use tandem_core::sim::{Name, PersonKey, Stat, StatValue};

const BEST_KEPT: usize = 10;
const HISTORY_KEPT: usize = 500;
const RIVALS_KEPT: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Name,
    /// In the order of their categories, a person's ahead of the bots'.
    pub leaderboards: Vec<Leaderboard>,
    /// The newest first.
    pub history: Vec<Played>,
    /// The last one met first.
    pub rivals: Vec<Rival>,
    /// By game, then by stat. `matches`, `wins` and `frames` are counted for every game.
    pub totals: BTreeMap<String, BTreeMap<String, u64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    #[serde(flatten)]
    pub category: Category,
    /// A bot that plays under a person's name must not push that person's records out.
    #[serde(default)]
    pub by_bots: bool,
    /// The stat whose lowest value wins, where the highest score does not.
    pub lowest: Option<String>,
    /// Likewise for the highest value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub highest: Option<String>,
    /// The best first. Of two equal results the older stays ahead.
    pub best: Vec<Played>,
}

/// The score against one opponent, over all games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rival {
    /// The latest that they played under.
    pub(crate) name: Name,
    /// Without one, a rival goes by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) key: Option<PersonKey>,
    /// Bots count as one rival for each level.
    pub bot: Option<u8>,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Leaderboard {
    fn key(&self) -> (&Category, bool) {
        (&self.category, self.by_bots)
    }
}

impl Profile {
    /// The person's own best results in a category, the best first.
    pub fn best(&self, category: &Category) -> &[Played] {
        let board = self.leaderboards.iter().find(|board| board.key() == (category, false));
        board.map_or(&[], |board| &board.best)
    }

    /// A game's total, with `frames` as time in play: the stored figure has each match's countdown too.
    pub fn total(&self, game: &str, name: &str) -> u64 {
        let stored =
            |name| self.totals.get(game).and_then(|all| all.get(name)).copied().unwrap_or(0);
        let countdowns =
            stored("matches").saturating_mul(tandem_core::sim::COUNTDOWN_FRAMES.into());
        stored(name).saturating_sub(if name == "frames" { countdowns } else { 0 })
    }

    /// The rival's name, with the start of their key if another rival has the same name.
    pub fn distinct_name(&self, rival: &Rival) -> String {
        let is_namesake = |other: &Rival| other.name == rival.name && other.key != rival.key;
        match rival.key.filter(|_| self.rivals.iter().any(is_namesake)) {
            Some(key) => format!("{} #{}", rival.name, hex::encode(&key.0[..2])),
            None => rival.name.to_string(),
        }
    }

    /// Returns the result's place among the best, from 1.
    fn add(&mut self, finished: &Finished, seat: u8, played: Played) -> Option<usize> {
        // A replay written over an older one no longer shows the older match.
        for older in self.results_mut().filter(|older| older.replay == played.replay) {
            older.replay = None;
        }
        self.add_to_totals(finished, seat, &played);
        // Several seats can be one rival, as bots of one level are. The worst result against them counts.
        let mut opponents = Vec::from_iter(finished.opponents(seat));
        opponents.sort_by_key(|(_, it)| (*it != Standing::Lost, *it == Standing::Won));
        let mut met = HashSet::new();
        for (opponent, standing) in opponents {
            if met.insert(opponent.identity()) {
                self.meet(opponent, standing);
            }
        }
        self.history.insert(0, played.clone());
        self.history.truncate(HISTORY_KEPT);
        self.rank(finished.ranking(seat)?, played)
    }

    fn results_mut(&mut self) -> impl Iterator<Item = &mut Played> {
        self.leaderboards.iter_mut().flat_map(|board| &mut board.best).chain(&mut self.history)
    }

    fn add_to_totals(&mut self, finished: &Finished, seat: u8, played: &Played) {
        let counts = finished.state.stats(seat).into_iter().filter_map(|stat| match stat.value {
            StatValue::Count(count) => Some((stat.name, count)),
            _ => None,
        });
        let has_won = played.standing == Standing::Won;
        let common = [("matches", 1), ("wins", has_won.into()), ("frames", played.frames.into())];
        let totals = self.totals.entry(played.category.game.clone()).or_default();
        for (name, count) in counts.chain(common) {
            let total = totals.entry(name.to_owned()).or_default();
            *total = total.saturating_add(count);
        }
    }

    fn meet(&mut self, Opponent { name, bot, key }: Opponent, standing: Standing) {
        let name = if bot.is_some() { Name::new("bot") } else { name.clone() };
        let folded = name_key(&name);
        let has_key = |rival: &Rival| key.is_some() && rival.key == key;
        // The first key that comes with a keyless rival's name takes the score over.
        let has_name = |rival: &Rival| {
            rival.key.is_none() && rival.bot == bot && name_key(&rival.name) == folded
        };
        let find = |is_match: &dyn Fn(&Rival) -> bool| self.rivals.iter().position(is_match);
        let known = find(&has_key).or_else(|| find(&has_name));
        let known = known.map(|index| self.rivals.remove(index));
        let mut rival = Rival { name, key, bot, ..known.unwrap_or_default() };
        let count = match standing {
            Standing::Won => &mut rival.wins,
            Standing::Lost => &mut rival.losses,
            Standing::Drew | Standing::Finished => &mut rival.draws,
        };
        *count = count.saturating_add(1);
        self.rivals.insert(0, rival);
        self.rivals.truncate(RIVALS_KEPT);
    }

    fn rank(&mut self, ranking: Ranking, played: Played) -> Option<usize> {
        // Smaller is better. A result with nothing to show is no record.
        let key = |played: &Played| match ranking {
            Ranking::HighestScore => (played.score > 0).then_some((0, Reverse(played.score))),
            // As a share of the field, so that second of 99 is ahead of first of two.
            Ranking::Lowest(Stat::PLACE) => {
                let [place, entrants] = played.place()?;
                Some((place.saturating_mul(1 << 20).checked_div(entrants)?, Reverse(entrants)))
            }
            Ranking::Lowest(stat) => Some((played.stats.get(stat)?.as_u64()?, Reverse(0))),
            Ranking::Highest(stat) => Some((0, Reverse(played.stats.get(stat)?.as_u64()?))),
        };
        let new_key = key(&played)?;
        let (boards, by_bots) = (&mut self.leaderboards, played.bot.is_some());
        let index = boards.partition_point(|board| board.key() < (&played.category, by_bots));
        if boards.get(index).is_none_or(|board| board.key() != (&played.category, by_bots)) {
            let (lowest, highest) = match ranking {
                Ranking::HighestScore => (None, None),
                Ranking::Lowest(stat) => (Some(stat.to_owned()), None),
                Ranking::Highest(stat) => (None, Some(stat.to_owned())),
            };
            let category = played.category.clone();
            boards.insert(
                index,
                Leaderboard { category, by_bots, lowest, highest, best: Vec::new() },
            );
        }
        let best = &mut boards[index].best;
        let place = best.partition_point(|older| key(older).is_some_and(|key| key <= new_key));
        best.insert(place, played);
        best.truncate(BEST_KEPT);
        (place < BEST_KEPT).then_some(place + 1)
    }
}

pub fn is_same_player(one: &Name, other: &Name) -> bool {
    name_key(one) == name_key(other)
}

/// Names that differ only in letter case or Unicode form are one player's.
pub(crate) fn name_key(name: &Name) -> String {
    name.as_str().nfkc().flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod rival_tests;
#[cfg(test)]
mod tests;
