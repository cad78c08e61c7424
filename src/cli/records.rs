//! `records`: prints profiles.

use clap::Args;
use serde_json::json;

use super::flags::parse_name;
use super::printer::{clock, shown, with_values};
use super::{Context, Failure};
use crate::sim::{Line, Name};
use crate::store::profile::{
    Category, Leaderboard, Played, Profile, ProfileError, Profiles, Rival,
};

/// The words give this many of the latest matches; the JSON gives all that are kept.
const MATCHES_SHOWN: usize = 10;

#[derive(Args)]
pub(super) struct RecordsArgs {
    /// Only this player's profile [default: all on this machine]
    #[arg(long, value_parser = parse_name)]
    name: Option<Name>,
}

pub(super) fn run(args: &RecordsArgs, context: &Context) -> Result<(), Failure> {
    let mut store = Profiles::at(&context.data_dir()?);
    let profiles = match &args.name {
        Some(name) => vec![store.load(name)],
        None => store.load_all(),
    };
    for profile in &profiles {
        context.printer.emit("records", json!(profile), words(profile));
    }
    let (set_aside, unread): (Vec<_>, Vec<_>) = store
        .take_problems()
        .into_iter()
        .partition(|problem| matches!(problem, ProfileError::SetAside { .. }));
    set_aside
        .iter()
        .chain(unread.iter().skip(1))
        .for_each(|problem| context.printer.warning(problem));
    if let Some(problem) = unread.first() {
        return Err(Failure::new(problem));
    }
    if profiles.iter().all(|profile| profile.history.is_empty()) {
        context.printer.note("No records yet. Finish a match to set one: tandem play");
    }
    Ok(())
}

fn words(profile: &Profile) -> String {
    let mut text = profile.name.to_string();
    let mut section = |title: String, rows: Vec<String>| {
        // A profile is a file that anyone may have edited.
        for (indent, line) in rows
            .first()
            .map(|_| ("\n\n  ", &title))
            .into_iter()
            .chain(rows.iter().map(|row| ("\n    ", row)))
        {
            text += &format!("{indent}{}", Line::<2000>::new(line));
        }
    };
    for board in &profile.leaderboards {
        let rows = (1..).zip(&board.best).map(|(place, played)| record(board, place, played));
        let by = if board.by_bots { ", by bots" } else { "" };
        section(format!("Best at {}{by}", category(&board.category)), rows.collect());
    }
    section("Opponents".to_owned(), profile.rivals.iter().map(|met| rival(profile, met)).collect());
    section(
        "Latest matches".to_owned(),
        profile.history.iter().take(MATCHES_SHOWN).map(recent).collect(),
    );
    let totals = profile.totals.iter().map(|(game, totals)| {
        let counts: Vec<_> = totals.iter().map(|(name, total)| format!("{name} {total}")).collect();
        format!("{game}: {}", counts.join(", "))
    });
    section("Totals".to_owned(), totals.collect());
    text
}

fn category(Category { game, mode, rules, map, options }: &Category) -> String {
    let on_map = if map.is_empty() { String::new() } else { format!(" on {map}") };
    format!("{game} {mode}{on_map} ({rules} rules{})", with_values(options))
}

fn record(board: &Leaderboard, place: usize, played: &Played) -> String {
    let ranked = board
        .lowest
        .as_ref()
        .or(board.highest.as_ref())
        .and_then(|stat| played.stats.get_key_value(stat));
    let result =
        ranked.map_or(format!("score {}", played.score), |(stat, value)| format!("{stat} {value}"));
    let result = played.place().map_or(result, place_words);
    let replay = played.replay.as_deref().filter(|path| path.exists());
    let replay = replay.map_or("no replay".to_owned(), |path| shown(path).to_string());
    format!(
        "{:<3} {result:<16} level {:<2}  {}  {replay}",
        format!("{place}."),
        played.level,
        played.date()
    )
}

fn place_words([place, entrants]: [u64; 2]) -> String {
    format!("place {place} of {entrants}")
}

fn rival(profile: &Profile, rival: &Rival) -> String {
    let (name, Rival { bot, wins, losses, draws, .. }) = (profile.distinct_name(rival), rival);
    let level = bot.map(|level| format!(" at level {level}")).unwrap_or_default();
    format!("{name}{level}: {wins} won, {losses} lost, {draws} drawn")
}

fn recent(played: &Played) -> String {
    let others: Vec<_> = played.others.iter().map(Name::as_str).collect();
    let with =
        if others.is_empty() { String::new() } else { format!(" with {}", others.join(", ")) };
    let (date, what) = (played.date(), category(&played.category));
    let length = clock(played.frames.saturating_sub(crate::sim::COUNTDOWN_FRAMES));
    let result = played.place().map_or(played.standing.to_string(), place_words);
    format!("{date}  {what}{with}: {result} after {length}, score {}", played.score)
}
