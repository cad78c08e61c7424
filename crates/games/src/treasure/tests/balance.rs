//! Whole matches of bots: fairness, the worth of carrying and of fighting, and the five levels.

use std::collections::VecDeque;
use std::ops::Range;

use tandem_core::sim::FRAMES_PER_SECOND;

use super::*;
use crate::treasure::beetle::{Tally, Team};

/// How the ladybirds play. The other team always plays in full.
#[derive(Clone, Copy, Debug)]
enum Style {
    Full,
    /// Told of no enemy, so they only dig and carry.
    NeverFight,
    /// Told of no treasure but shells, so they only hunt.
    OnlyFight,
}

impl Style {
    fn shown(self, beetle: &Beetle, game: &Treasure) -> Option<Treasure> {
        if beetle.team != Team::Ladybirds || matches!(self, Self::Full) {
            return None;
        }
        let mut shown = *game;
        if let Self::NeverFight = self {
            shown.seats.iter_mut().skip(1).step_by(2).for_each(|enemy| enemy.life = Life::Absent);
        } else {
            shown.field.retain(|item| item.kind == Kind::Shell);
        }
        Some(shown)
    }
}

struct Series(Vec<Treasure>);

impl Series {
    fn of(map: &str, seats: usize, seeds: Range<u64>, levels: [u8; 2], style: Style) -> Self {
        let shown = |beetle: &Beetle, game: &Treasure| style.shown(beetle, game);
        let games = seeds.map(|seed| play(&setup(map, seats, seed), levels, shown, |_, _| {}));
        let series = Self(games.collect());
        let mean = |figure: &dyn Fn(&Treasure) -> u32| series.sum(figure) / series.0.len() as u32;
        println!(
            "{map}, {seats} seats, levels {levels:?}, {style:?}: wins {:?}, mean totals {:?}, \
             {}% from shells, {} kills, {} walls, {} meals, {} s",
            series.wins(),
            Team::BOTH.map(|team| mean(&|game| game.total(team))),
            series.shell_percent(),
            mean(&|game| count(game, |tally| tally.kills)),
            mean(&|game| count(game, |tally| tally.walls)),
            mean(&|game| count(game, |tally| tally.meals)),
            mean(&|game| (game.frame - COUNTDOWN_FRAMES) / FRAMES_PER_SECOND),
        );
        series
    }

    fn sum(&self, figure: &dyn Fn(&Treasure) -> u32) -> u32 {
        self.0.iter().map(figure).sum()
    }

    fn totals(&self) -> [u32; 2] {
        Team::BOTH.map(|team| self.sum(&|game| game.total(team)))
    }

    fn wins(&self) -> [u32; 2] {
        let [first, second] = Team::BOTH;
        [(first, second), (second, first)]
            .map(|(team, other)| self.sum(&|game| (game.total(team) > game.total(other)).into()))
    }

    fn shell_percent(&self) -> u32 {
        let shells =
            self.sum(&|game| count(game, |tally| tally.shells) * game.rules().value(Kind::Shell));
        100 * shells / self.totals().iter().sum::<u32>()
    }
}

fn count(game: &Treasure, figure: fn(&Tally) -> u32) -> u32 {
    game.seats.iter().map(|beetle| figure(&beetle.tally)).sum()
}

#[test]
fn a_few_matches_are_close_and_mix_carrying_digging_eating_and_fighting() {
    for map in ENTRY.maps {
        let series = Series::of(map, 8, 0..4, [3, 3], Style::Full);
        let [first, second] = series.totals();
        assert!(first.abs_diff(second) < (first + second) / 5);
        assert!((15..=50).contains(&series.shell_percent()));
        for game in &series.0 {
            assert!(count(game, |tally| tally.walls) > 0 && count(game, |tally| tally.meals) > 0);
        }
    }
}

#[test]
fn both_teams_score_within_thirty_seconds() {
    for (map, seats) in [("garden", 2), ("garden", 8), ("burrow", 2), ("burrow", 8)] {
        let mut totals = [0; 2];
        let watch = |game: &Treasure, _: &[Cue]| {
            if game.frame == 30 * FRAMES_PER_SECOND {
                totals = Team::BOTH.map(|team| game.total(team));
            }
        };
        play(&setup(map, seats, 7), [3, 3], |_, _| None, watch);
        assert!(!totals.contains(&0), "{map}, {seats} seats: {totals:?}");
    }
}

#[test]
fn a_bot_two_levels_up_gathers_more() {
    for levels in [[1, 3], [3, 5]] {
        let [weaker, stronger] = Series::of("garden", 4, 0..2, levels, Style::Full).totals();
        assert!(stronger > weaker);
    }
}

#[test]
fn bots_keep_busy_when_their_inputs_land_three_frames_late() {
    for map in ENTRY.maps {
        let setup = setup(map, 8, 3);
        let mut game = Treasure::new(&setup);
        let mut bots: Vec<_> = (0..8).map(|seat| Forager::new(&setup, seat, 3)).collect();
        let mut on_their_way = VecDeque::from(vec![Vec::new(); 3]);
        while game.ending().is_none() {
            on_their_way.push_back(bots.iter_mut().map(|bot| bot.input(&game)).collect());
            game.run(1, &on_their_way.pop_front().unwrap());
        }
        assert!(game.seats.iter().all(|beetle| beetle.tally.deliveries >= 5));
    }
}

#[test]
#[ignore = "plays 400 matches"]
fn neither_side_wins_more_than_sixty_percent() {
    for map in ENTRY.maps {
        let wins = Series::of(map, 8, 0..200, [3, 3], Style::Full).wins();
        assert!(wins.iter().all(|&wins| wins <= 120));
    }
}

#[test]
#[ignore = "plays 80 matches"]
fn a_team_that_only_carries_or_only_fights_loses() {
    for map in ENTRY.maps {
        for style in [Style::NeverFight, Style::OnlyFight] {
            let [narrow, full] = Series::of(map, 8, 0..20, [3, 3], style).wins();
            assert!(full > 2 * narrow);
        }
    }
}

#[test]
#[ignore = "plays 80 matches"]
fn each_level_beats_the_one_below() {
    for level in 1..5 {
        let [below, above] = Series::of("garden", 8, 0..20, [level, level + 1], Style::Full).wins();
        assert!(above > below);
    }
}
