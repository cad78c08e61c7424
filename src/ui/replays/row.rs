//! A replay, or a series, in a few words.

use std::collections::BTreeMap;

use tandem_kit::presentation::{clock, stat_text};

use crate::catalogue::{Catalogue, GameEntry, Ranking};
use crate::gfx::{Color, theme};
use crate::replay::{Replay, ReplayError, Seeker};
use crate::sim::{COUNTDOWN_FRAMES, Outcome, Setup, State};
use crate::store::profile::Category;
use crate::store::replays::{self, LoadError};
use crate::ui::widgets::TableCell;
use crate::ui::words;

pub(super) struct Row {
    pub(super) cells: [TableCell; 5],
    pub(super) is_interrupted: bool,
}

/// Each side's wins in the rounds that are there, by the last one's seats.
fn series_score(rounds: &[Replay], last: &Setup) -> String {
    let mut sides = BTreeMap::<u8, usize>::new();
    for (seat, sitter) in (0..).zip(&last.seats) {
        let has_won = |round: &&Replay| {
            let winners = round.credit().into_iter().flat_map(|credit| credit.winners.iter());
            winners
                .filter_map(|it| round.setup().seats.get(usize::from(it)))
                .any(|it| it.name == sitter.name)
        };
        let wins = sides.entry(last.side(seat)).or_default();
        *wins = rounds.iter().filter(has_won).count().max(*wins);
    }
    let is_crowd = sides.len() > crate::sim::TABLE_SEATS;
    let wins = sides.values().filter(|&&wins| wins > 0 || !is_crowd).take(crate::sim::TABLE_SEATS);
    Vec::from_iter(wins.map(usize::to_string)).join("-")
}

/// Of one match, or of a series' rounds.
pub(super) fn summary(rounds: &[Replay], catalogue: &Catalogue) -> Row {
    let replay = &rounds[rounds.len() - 1];
    let setup = replay.setup();
    let names: Vec<_> = setup.seats.iter().map(|seat| seat.name.clone()).collect();
    let last_state = || Seeker::new(replay).state_at(replay, replay.frames());
    let (result, color) = match rounds {
        [_] => result(catalogue.find(&setup.options.game).ok(), replay, last_state),
        _ => (tr!("replays-series", score = series_score(rounds, setup)), theme::GOLD),
    };
    let frames = rounds
        .iter()
        .map(|it| it.frames().saturating_sub(COUNTDOWN_FRAMES))
        .fold(0, u32::saturating_add);
    let mut game =
        words::category(catalogue, &Category::from(&setup.options), words::Detail::Brief);
    if replay.header.taken_over.is_some() {
        game = tr!("replays-taken-over", game = game);
    } else if replay.header.resumed_at.is_some() {
        game = tr!("replays-played-on", game = game);
    }
    let cells = [
        (2.9, game, theme::ACCENT),
        (2.6, result, color),
        (0.9, clock(frames), theme::MUTED),
        (2.2, words::names(&names), theme::TEXT),
        (2.1, replays::local_time(replay.header.started_at, "%Y-%m-%d %H:%M"), theme::MUTED),
    ];
    let outcome = replay.result.as_ref().map(|result| result.outcome);
    Row { cells, is_interrupted: outcome == Some(Outcome::Interrupted) }
}

/// How a match ended, in a few words. Only a mode that is ranked by a stat needs its `last_state`.
pub(in crate::ui) fn result(
    game: Option<&GameEntry>,
    replay: &Replay,
    last_state: impl FnOnce() -> State,
) -> (String, Color) {
    let Some(result) = &replay.result else { return (tr!("replays-unfinished"), theme::WARNING) };
    let (setup, credit) = (&replay.shown_setup(u32::MAX), replay.credit_for(result));
    let winners = credit.winners;
    let ranking = game.and_then(|game| game.mode(&setup.options.mode)).map(|mode| mode.ranking);
    match credit.outcome {
        _ if credit.is_unclaimed => (tr!("result-no-winner"), theme::TEXT),
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING),
        Outcome::Forfeit
            if winners.is_empty()
                && game.is_some_and(|it| it.has_winner(&setup.options, setup.seats.len())) =>
        {
            // As in the records, whoever goes while others stay has lost, knocked out or not.
            // Bots leave with the people at their machine, and so count as staying.
            let absent = credit.absent.iter().filter_map(|it| setup.seats.get(usize::from(it)));
            let absent = absent.filter(|seat| seat.bot.is_none());
            match Vec::from_iter(absent).as_slice() {
                all if all.is_empty() || all.len() == setup.seats.len() => {
                    (tr!("replays-left"), theme::TEXT)
                }
                [one] => (tr!("replays-lost", name = words::short(&one.name)), theme::TEXT),
                _ => (tr!("result-lost"), theme::TEXT),
            }
        }
        Outcome::Desync => (tr!("replays-desync"), theme::DANGER),
        Outcome::Draw => (tr!("replays-draw"), theme::TEXT),
        _ if !winners.is_empty() => {
            (words::winners(setup, winners, words::Detail::Brief), theme::GOLD)
        }
        _ => match ranking.and_then(Ranking::stat) {
            Some(crate::sim::Stat::PLACE) => (tr!("result-limit"), theme::TEXT),
            Some(name) => match last_state().stats(0).into_iter().find(|stat| stat.name == name) {
                Some(stat) => (stat_text(stat), theme::GOLD),
                None => (tr!("not-finished"), theme::MUTED),
            },
            _ => {
                let best = result.scores.iter().max().copied().unwrap_or(0);
                (tr!("replays-score", score = best.to_string()), theme::TEXT)
            }
        },
    }
}

pub(in crate::ui) fn why_not(error: &LoadError) -> String {
    match error {
        LoadError::Io(error) => tr!("replay-unreadable", reason = error.to_string()),
        LoadError::Replay(error) => match error {
            ReplayError::Empty => tr!("replay-empty"),
            ReplayError::NotAReplay => tr!("replay-other-file"),
            ReplayError::LineEndsChanged => tr!("replay-line-ends"),
            ReplayError::NewerVersion(version) => tr!("replay-newer", version = version),
            ReplayError::CutOffHeader => tr!("replay-no-header"),
            ReplayError::TooLarge => tr!("replay-too-large"),
            ReplayError::TooLong => tr!("replay-too-long"),
            ReplayError::Damaged { offset, .. } => tr!("replay-damaged", offset = offset),
            ReplayError::Setup(error) => tr!("replay-unplayable", reason = error.to_string()),
            other => tr!("replay-unplayable", reason = other.to_string()),
        },
    }
}
