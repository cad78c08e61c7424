use proptest::prelude::*;
use tandem_core::sim::{Ending, FRAMES_PER_SECOND, Rng, SeatSet};

use super::*;
use crate::CLOSING_FRAMES;
use crate::Choices;
use crate::trials::{bots_play, under_rollback};

fn ending_soon(mut game: Tanks) -> Option<Ending> {
    play(&mut game, CLOSING_FRAMES, Input::NONE);
    game.ending()
}

fn lose_tanks(game: &mut Tanks, seat: u8, tanks: u8) {
    for _ in 0..tanks {
        destroy(game, seat);
        play(game, if game.player(seat).is_in_play() { 120 } else { 0 }, Input::NONE);
    }
}

#[test]
fn a_wrong_mode_or_number_of_seats_is_refused_with_the_choices() {
    let refusal = |mode: &str, seats| {
        let choices = Choices { mode: Some(mode.into()), ..Choices::default() };
        ENTRY.bot_match(&choices, seats, 0).unwrap_err().to_string()
    };
    assert!(refusal("race", 2).ends_with("choose from waves, versus, rounds"));
    assert!(refusal(VERSUS.id, 1).contains("waves takes 1 to 4, versus takes 2 to 8"));
}

#[test]
fn a_team_shares_two_spares_and_is_over_when_all_are_out() {
    let mut game = bare("waves", 2);
    lose_tanks(&mut game, 1, 3);
    assert_eq!((game.player(1).is_in_play(), ending_soon(game)), (false, None));
    lose_tanks(&mut game, 0, 1);
    assert_eq!(ending_soon(game), Some(Ending::Over));
}

#[test]
fn clearing_the_last_wave_ends_the_match() {
    let mut game = bare("waves", 1);
    game.waves = Some(Waves { number: 20, frames_left: 600, ..Waves::default() });
    play(&mut game, 1, Input::NONE);
    assert_eq!((game.score(0), ending_soon(game)), (2000, Some(Ending::Over)));
}

#[test]
fn a_held_fire_repeats_but_not_in_the_first_revision() {
    for (revision, shots) in [(1, 1), (2, 30)] {
        let setup = tandem_core::sim::Setup { revision, ..setup_of(&ENTRY, VERSUS.id, 2, 0) };
        let mut game = Tanks::new(&setup);
        game.frame = COUNTDOWN_FRAMES;
        play(&mut game, 1, Input::NONE.then_holding(1 << FIRE));
        play(&mut game, 239, Input { held: 1 << FIRE, ..Input::NONE });
        assert_eq!(game.player(0).shots, shots);
    }
}

#[test]
fn wave_six_has_a_new_arena_and_is_good_for_one_more_try() {
    let mut game = Tanks::new(&setup_of(&ENTRY, "waves", 1, 0));
    let first_arena = game.arena;
    game.frame = COUNTDOWN_FRAMES;
    game.waves = Some(Waves { number: 5, frames_left: 1, is_cleared: true, ..Waves::default() });
    assert_eq!(count(&play(&mut game, 1, Input::NONE), CueKind::Checkpoint as u8), 1);
    assert!(game.arena != first_arena && game.map() == Some(1));
    for is_last_try in [false, true] {
        game.waves = game.waves.map(|waves| Waves { number: 8, ..waves });
        *game.spares_mut(0) = 0;
        destroy(&mut game, 0);
        if is_last_try {
            return assert_eq!(ending_soon(game), Some(Ending::Over));
        }
        game.go_back_if_beaten(&mut Cues::default());
        play(&mut game, 241, Input::NONE);
        assert_eq!((game.waves.unwrap().number, game.spare_tanks(0), game.map()), (6, 2, Some(1)));
    }
}

#[test]
fn the_last_one_standing_wins_though_another_left() {
    let mut game = bare(VERSUS.id, 3);
    game.depart(2, &mut Cues::default());
    lose_tanks(&mut game, 0, 4);
    assert_eq!((game.tanks().count(), ending_soon(game)), (2, None));
    lose_tanks(&mut game, 0, 1);
    assert_eq!(ending_soon(game), Some(Ending::Win(SeatSet::from_iter([1]))));
}

#[test]
fn overtime_ends_a_match_in_which_nothing_happens() {
    let mut versus = bare(VERSUS.id, 2);
    assert_eq!(count(&play(&mut versus, 200 * 60, Input::NONE), CueKind::Overtime as u8), 1);
    assert_eq!(versus.ending(), Some(Ending::Draw));
    let mut waves = bare("waves", 1);
    waves.waves = Some(Waves { number: 20, frames_left: 9, ..Waves::default() });
    add_enemy(&mut waves, Kind::Scout, (700, 500), u16::MAX);
    play(&mut waves, 20 * 60, Input::NONE);
    assert_eq!(waves.ending(), Some(Ending::Over));
}

#[test]
fn a_better_bot_beats_a_worse_one_from_either_seat() {
    for (seed, levels) in (0..).zip([[1, 3], [3, 1], [3, 5], [5, 3], [2, 4], [4, 2]]) {
        let (end, _) = bots_play(&ENTRY, &setup_of(&ENTRY, VERSUS.id, 2, seed), &levels);
        assert!(
            end.verdict().unwrap().winners.contains(u8::from(levels[1] > levels[0])),
            "{levels:?}"
        );
    }
}

#[test]
fn under_rollback_each_shot_and_explosion_keeps_one_key() {
    let kinds = [
        CueKind::Shot,
        CueKind::SuperFire,
        CueKind::EnemyShot,
        CueKind::EnemyDestroyed,
        CueKind::BossDestroyed,
        CueKind::PlayerDestroyed,
    ];
    for mode in ["waves", VERSUS.id] {
        let mut setup = setup_of(&ENTRY, mode, 4, 1);
        setup.options.frame_limit = Some(200 * FRAMES_PER_SECOND);
        let (end, log) = bots_play(&ENTRY, &setup, &[3; 4]);
        assert!(end.game::<Tanks>().unwrap().seats[..4].iter().all(|player| player.kills > 0));
        let shown = under_rollback(&setup, &log, &kinds.map(|event| event as u8));
        println!("{mode}: {shown:?}");
        // What is extra was predicted and did not happen: the shot of a tank that was already hit.
        assert!(shown.moved > 0 && shown.extra * 25 < shown.happened, "{mode}: {shown:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn no_tank_ever_overlaps_a_wall_or_a_tank(seed in 0..1000u64, wave in 0..20u8, is_versus: bool) {
        let mut game = Tanks::new(&setup_of(&ENTRY, if is_versus { VERSUS.id } else { "waves" }, 4, seed));
        game.waves = game.waves.map(|waves| Waves { number: wave, ..waves });
        let (mut rng, mut inputs, mut cues) = (Rng::new(seed, 0), [Input::NONE; 4], Cues::default());
        while game.frame < 2500 && game.ending().is_none() {
            inputs = inputs.map(|input| if rng.below(20) == 0 { input.then_holding(rng.below(64) as u16) } else { input.sustained() });
            game.step(&inputs, &mut cues);
            let hulls: Vec<_> = game.tanks().map(|tank| game.hull(tank.at)).collect();
            for (index, &hull) in hulls.iter().enumerate() {
                prop_assert!(!game.arena.stops_tank(hull));
                prop_assert!(!hulls[..index].iter().any(|other| other.overlaps(hull)));
            }
        }
    }
}
