//! Ships, difficulties and rescues.

use tandem_core::sim::{Cues, Fate};

use super::*;

fn with(key: &str, value: &str, seats: usize) -> Planes {
    let mut setup = setup_of(&ENTRY, "campaign", seats, 1);
    ENTRY.set(&mut setup, key, value).unwrap();
    Planes { frame: COUNTDOWN_FRAMES, ..Planes::new(&setup) }
}

#[test]
fn a_friend_who_flies_over_a_parachute_brings_its_pilot_back_and_so_does_a_beaten_boss() {
    let mut game = with("lives", "1", 3);
    [1, 2].into_iter().for_each(|seat| game.destroy_fighter(seat, &mut Cues::default()));
    game.fighter_mut(0).at = game.fighter(1).at;
    play(&mut game, 100, Input::NONE);
    assert_eq!((game.fighter(1).lives, game.fate(1)), (0, Fate::Playing));
    assert_eq!(count(&play(&mut game, 20, Input::NONE), CueKind::Revived as u8), 1);
    assert_eq!(
        ([0, 1, 2].map(|seat| game.fighter(seat).lives), game.fighter(0).rescues),
        ([1, 1, 0], 1)
    );
    game.stage.frame = 5000;
    play(&mut game, 1, Input::NONE);
    assert_eq!((game.stage.number, game.fighter(2).lives), (2, 1));
}

#[test]
fn whoever_has_left_is_not_brought_back() {
    let mut game = with("lives", "1", 3);
    game.depart(1, &mut Cues::default());
    game.stage.frame = 5000;
    play(&mut game, 1, Input::NONE);
    assert_eq!((game.stage.number, game.fate(1)), (2, Fate::Out));
}

#[test]
fn a_beginner_beside_an_expert_is_in_play_for_most_of_the_match() {
    for seed in 0..3 {
        let setup = setup_of(&ENTRY, "campaign", 2, seed);
        let (_, log) = crate::trials::bots_play(&ENTRY, &setup, &[1, 5]);
        let mut game = Planes::new(&setup);
        let in_play = log.iter().filter(|inputs| {
            game.step(inputs, &mut Cues::default());
            game.fighter(0).lives > 0
        });
        let percent = 100 * in_play.count() / log.len();
        println!(
            "seed {seed}: in play for {percent}% of {} frames, to stage {}",
            log.len(),
            game.stage.number
        );
        assert!(percent >= 70 && game.fighter(1).rescues > 0);
    }
}

#[test]
fn each_ship_has_its_own_speed_spread_and_reach() {
    let traits = ["kestrel", "heron", "wasp"].map(|ship| {
        let mut game = with("ship", ship, 1);
        play(&mut game, 60, Input::NONE);
        let from = game.fighter(0).at;
        let reach = game.shots.iter().map(|shot| from.y - shot.at.y).max().unwrap();
        let is_wide = game.shots.iter().any(|shot| shot.at.x != from.x);
        play(&mut game, 10, Input { held: Direction::East.buttons(), ..Input::NONE });
        ((game.fighter(0).at.x - from.x) / PIXEL, is_wide, reach > 300 * PIXEL)
    });
    assert_eq!(traits, [(45, false, true), (35, true, true), (55, false, false)]);
}

#[test]
fn a_harder_campaign_has_tougher_bosses() {
    assert_eq!(
        ["easy", "normal", "hard"].map(|it| with("difficulty", it, 1).boss_health()),
        [75, 100, 130]
    );
}
