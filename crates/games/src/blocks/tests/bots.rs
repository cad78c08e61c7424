use tandem_core::sim::{Bot, Ending, FRAMES_PER_SECOND, SeatSet};

use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::field::Cell;

/// Bots of these levels play until the match ends or `stop` says so.
fn play(mut table: Table, setup: &Setup, levels: &[u8], stop: impl Fn(&Blocks) -> bool) -> Blocks {
    let mut bots: Vec<_> =
        (0..).zip(levels).map(|(seat, &level)| BlocksBot::new(setup, seat, level)).collect();
    while table.game.ending().is_none() && !stop(&table.game) {
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&table.game)).collect();
        table.step_all(&inputs);
    }
    table.game
}

fn duel(seed: u64, levels: [u8; 2], seconds: u32) -> Blocks {
    let setup = setup("versus", "modern", 2, seed);
    play(Table::of(&setup), &setup, &levels, |game| game.frame >= seconds * FRAMES_PER_SECOND)
}

/// Alone at the gravity that versus starts with.
fn solo(level: u8, seed: u64, pieces: u32) -> Player {
    let setup = setup("marathon", "modern", 1, seed);
    let mut table = Table::of(&setup);
    table.game.rules.level_rises = false;
    *play(table, &setup, &[level], |game| game.player(0).tally.pieces >= pieces).player(0)
}

fn check_expert(pieces: u32) {
    let player = solo(5, 1, pieces);
    println!("{:?}", player.tally);
    assert!(player.is_playing() && player.tally.spins > 0 && player.tally.quads > 0);
    assert!(player.tally.attack * 10 >= pieces * 6);
}

fn wins_over_the_level_below(level: u8, matches: u64) -> usize {
    let wins = (0..matches).filter(|&seed| {
        let seat = (seed % 2) as u8;
        let levels = if seat == 0 { [level, level - 1] } else { [level - 1, level] };
        duel(seed, levels, 1200).ending() == Some(Ending::Win(SeatSet::from_iter([seat])))
    });
    wins.count()
}

#[test]
fn level_5_attacks_with_spins_and_quads() {
    check_expert(200);
}

#[test]
#[ignore = "takes a minute with --release"]
fn level_5_survives_10_000_pieces_at_0_6_attack_each() {
    check_expert(10_000);
}

#[test]
fn the_default_bot_finishes_a_sprint_and_an_ultra() {
    for (mode, seed) in
        ["sprint", "ultra"].into_iter().flat_map(|mode| (1..=3).map(move |seed| (mode, seed)))
    {
        let setup = setup(mode, "modern", 1, seed);
        let game = play(Table::of(&setup), &setup, &[3], |_| false);
        let lasted = game.frame >= 120 * FRAMES_PER_SECOND;
        assert!(
            if mode == "sprint" { game.player(0).tally.lines >= 40 } else { lasted },
            "{mode} {seed}"
        );
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for level in 2..=6 {
        assert!(wins_over_the_level_below(level, 3) >= 2, "level {level}");
    }
}

#[test]
#[ignore = "takes two minutes with --release"]
fn each_level_wins_70_of_100_matches_against_the_one_below() {
    let wins = [2, 3, 4, 5, 6].map(|level| wins_over_the_level_below(level, 100));
    println!("wins of levels 2 to 6: {wins:?}");
    assert!(wins.iter().all(|&wins| wins >= 70));
}

fn check_default_duels(matches: u64) {
    let mut seconds: Vec<_> =
        (0..matches).map(|seed| duel(seed, [3, 3], 300).frame / FRAMES_PER_SECOND).collect();
    seconds.sort_unstable();
    let crossed = (0..matches).filter(|&seed| {
        duel(seed, [3, 3], 20)
            .players()
            .all(|(_, player)| player.tally.attack > 0 && player.tally.arrivals > 0)
    });
    let (short, crossed) = (seconds.partition_point(|&seconds| seconds <= 90), crossed.count());
    println!(
        "{short} ended within 90 s; attacks crossed within 20 s in {crossed}; seconds: {seconds:?}"
    );
    assert!(short.min(crossed) as u64 * 10 >= matches * 9);
}

#[test]
fn two_default_bots_trade_attacks_early_and_finish_within_90_seconds() {
    check_default_duels(10);
}

#[test]
#[ignore = "takes half a minute with --release"]
fn two_default_bots_finish_within_90_seconds_on_300_seeds() {
    check_default_duels(300);
}

#[test]
fn bots_with_the_same_pieces_play_differently() {
    let game = duel(1, [3, 3], 10);
    assert_ne!(game.player(0).field, game.player(1).field);
}

#[test]
fn a_bot_clears_lines_under_any_handling_rules_and_gravity() {
    let handlings = [(10, 0, Handling::INSTANT_SOFT_DROP), (10, 0, 40), (200, 50, 5)];
    for (das_tenths, arr_tenths, soft_drop) in handlings {
        for (rules, level) in
            [("modern", 1), ("modern", 13), ("modern", 20), ("classic", 1), ("classic", 10)]
        {
            let mut setup = setup("sprint", rules, 1, 3);
            setup.options.level = level;
            let handling =
                [("das_tenths", das_tenths), ("arr_tenths", arr_tenths), ("soft_drop", soft_drop)];
            setup.seats[0].values =
                handling.map(|(key, value)| (key.to_owned(), value.into())).into();
            let game = play(Table::of(&setup), &setup, &[4], |_| false);
            assert!(game.player(0).tally.lines >= 40, "{setup:?}: {:?}", game.player(0).tally);
        }
    }
}

#[test]
fn a_bot_that_takes_over_digs_through_garbage() {
    let setup = setup("marathon", "modern", 1, 2);
    let mut table = Table::of(&setup);
    for hole in [3, 7, 0, 5, 9, 2, 6, 1, 8, 4, 0, 6] {
        table.player().field.raise(1, hole);
    }
    table.step(taps(&[button::HOLD]));
    let game = play(table, &setup, &[5], |game| game.player(0).tally.pieces >= 80);
    let field = game.player(0).field;
    let is_garbage = |y| (0..2).any(|x| field.cell((x, y)) == Some(Cell::Garbage));
    assert!(game.player(0).is_playing() && (0..20).filter(|&y| is_garbage(y)).count() <= 4);
}

#[test]
fn any_level_keeps_the_pace_that_is_set() {
    for (level, pace, pieces) in [(1, "3", 60), (6, "0.7", 14), (3, "1.5", 30), (6, "5", 100)] {
        let setup = setup_with("zen", "modern", 1, &format!("bot_pace={pace}"));
        let game = play(Table::of(&setup), &setup, &[level], |game| game.frames_played(0) > 1210);
        assert!(
            game.player(0).tally.pieces.abs_diff(pieces) <= 1,
            "level {level}: {:?}",
            game.player(0).tally
        );
    }
}

#[test]
fn the_bag_is_what_a_player_could_count() {
    for previews in 1..=5 {
        let mut table = Table::with("zen", "modern", 1, &format!("previews={previews}"));
        let mut seen = [&[table.piece().shape], table.game.previews(0)].concat();
        for _ in 0..30 {
            let from_bag = &seen[seen.len() / 7 * 7..];
            let left = Vec::from_iter(Shape::ALL.into_iter().filter(|it| !from_bag.contains(it)));
            assert_eq!(table.game.player(0).dealer.next_draws(&table.game.rules), left);
            table.tap(button::HARD_DROP);
            seen.extend(table.game.previews(0).last());
        }
    }
}
