//! What the filters need to know of each replay, kept in one file so that none has to be opened.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::Catalogue;
use tandem_core::replay::{Replay, Round};
use tandem_core::sim::{Name, Outcome};

use super::Labels;
use crate::store::profile::{Standing, name_key};
use crate::store::replays::{self, Stamp, file_name};
use crate::store::{DataDir, bounded, fs};

/// A cache with another number is made anew.
const VERSION: u32 = 2;
const MAX_BYTES: usize = 128 << 20;
/// Fewer are read again sooner than the whole cache is written.
const WORTH_SAVING: usize = 100;

#[derive(Serialize, Deserialize)]
struct Facts {
    game: String,
    mode: String,
    round: Option<Round>,
    /// Each name as `name_key` gives it.
    seats: Vec<(String, Standing)>,
}

struct Card {
    path: PathBuf,
    stamp: Stamp,
    /// `None` if it is unread, or cannot be read.
    facts: Option<Facts>,
}

/// Empty parts let everything through.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub game: Option<&'static str>,
    pub mode: Option<&'static str>,
    /// Of the seat with the player's name.
    pub standing: Option<Standing>,
    /// Part of an opponent's name, or of the replay's.
    pub text: Name,
    pub is_starred: bool,
}

pub struct Index {
    cache: PathBuf,
    /// Newest first.
    cards: Vec<Card>,
    /// Places in `cards`, the newest last.
    unread: Vec<usize>,
    newly_read: usize,
}

impl Index {
    pub fn open(data_dir: &DataDir) -> Self {
        let cache = data_dir.replay_index();
        let bytes = bounded::read(&cache, MAX_BYTES).unwrap_or_default();
        let mut known: HashMap<&str, (Stamp, Facts)> =
            match postcard::from_bytes::<(u32, Vec<_>)>(&bytes) {
                Ok((VERSION, cards)) => cards.into_iter().collect(),
                _ => HashMap::new(),
            };
        let card = |(stamp, path): (Stamp, PathBuf)| {
            let facts =
                known.remove(file_name(&path).as_str()).filter(|it| it.0 == stamp).map(|it| it.1);
            Card { path, stamp, facts }
        };
        let cards: Vec<_> = replays::stamped(&data_dir.replays()).into_iter().map(card).collect();
        let unread = (0..cards.len()).rev().filter(|&place| cards[place].facts.is_none()).collect();
        Self { cache, cards, unread, newly_read: 0 }
    }

    /// How many files have been read, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.cards.len() - self.unread.len(), self.cards.len()]
    }

    pub fn bytes_used(&self) -> u64 {
        self.cards.iter().map(|card| card.stamp.bytes).sum()
    }

    /// Reads the newest file that it does not know. False if there is none.
    pub fn read_next(&mut self, catalogue: &Catalogue) -> bool {
        let Some(card) = self.unread.pop().map(|place| &mut self.cards[place]) else {
            return false;
        };
        card.facts = replays::load(&card.path, catalogue).ok().map(|it| Facts::of(&it, catalogue));
        self.newly_read += usize::from(card.facts.is_some());
        true
    }

    /// Newest first, with a series' rounds together in the order played. A series goes by its last round.
    pub fn entries(&self, filter: &Filter, player: &Name, labels: &Labels) -> Vec<Vec<PathBuf>> {
        let round = |card: &Card| card.facts.as_ref()?.round;
        let (mut entries, mut places) = (Vec::<Vec<&Card>>::new(), HashMap::new());
        for card in &self.cards {
            let place = round(card)
                .map_or(entries.len(), |it| *places.entry(it.series).or_insert(entries.len()));
            entries.resize_with(entries.len().max(place + 1), Vec::new);
            entries[place].push(card);
        }
        let (player, text) = (name_key(player), name_key(&filter.text));
        let passes = |card: &Card| {
            let label = || labels.of(&card.path);
            let fits = |facts: &Facts| {
                let (own, mut others) = (
                    facts.seats.iter().find(|it| it.0 == player),
                    facts.seats.iter().filter(|it| it.0 != player),
                );
                filter.game.is_none_or(|game| game == facts.game)
                    && filter.mode.is_none_or(|mode| mode == facts.mode)
                    && filter.standing.is_none_or(|wanted| own.is_some_and(|it| it.1 == wanted))
                    && (text.is_empty()
                        || others.any(|it| it.0.contains(&text))
                        || name_key(&label().title).contains(&text))
                    && (!filter.is_starred || label().is_starred)
            };
            *filter == Filter::default() || card.facts.as_ref().is_some_and(fits)
        };
        entries
            .iter_mut()
            .for_each(|rounds| rounds.sort_by_key(|card| round(card).map(|it| it.number)));
        entries.retain(|rounds| passes(rounds[rounds.len() - 1]));
        entries.iter().map(|rounds| rounds.iter().map(|card| card.path.clone()).collect()).collect()
    }

    fn save(&self, cache: &Path) -> Option<()> {
        let known = self
            .cards
            .iter()
            .filter_map(|it| Some((file_name(&it.path), (it.stamp, it.facts.as_ref()?))));
        fs::replace(cache, &postcard::to_stdvec(&(VERSION, Vec::from_iter(known))).ok()?).ok()
    }
}

/// If the cache cannot be written, the files are only read again.
impl Drop for Index {
    fn drop(&mut self) {
        if self.newly_read >= WORTH_SAVING {
            self.save(&self.cache);
        }
    }
}

impl Facts {
    fn of(replay: &Replay, catalogue: &Catalogue) -> Self {
        let (options, seats) = (&replay.setup().options, &replay.setup().seats);
        let has_winner =
            catalogue.find(&options.game).is_ok_and(|it| it.has_winner(options, seats.len()));
        let winners = replay.credit().map(|it| it.winners).unwrap_or_default();
        let standing = |seat: u8| match replay.result.as_ref().filter(|_| has_winner) {
            Some(_) if winners.contains(seat) => Standing::Won,
            Some(_) if replay.departures.iter().any(|it| it.seat == seat) => Standing::Lost,
            Some(result) if result.winners.contains(seat) => Standing::Finished,
            Some(result) if result.outcome == Outcome::Draw => Standing::Drew,
            Some(result) if !result.winners.is_empty() => Standing::Lost,
            _ => Standing::Finished,
        };
        let seats =
            (0..).zip(seats).map(|(seat, it)| (name_key(&it.name), standing(seat))).collect();
        Self {
            game: options.game.clone(),
            mode: options.mode.clone(),
            round: replay.header.round,
            seats,
        }
    }
}
