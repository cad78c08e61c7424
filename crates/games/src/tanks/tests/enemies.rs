use std::collections::BTreeSet;

use super::*;

fn enemy(game: &Tanks) -> Enemy {
    *game.enemies.iter().next().unwrap()
}

/// The enemies of a wave, each taken away as it comes.
fn wave(game: &mut Tanks, number: u8) -> Vec<Kind> {
    game.waves = Some(Waves { number: number - 1, ..Waves::default() });
    let mut kinds = Vec::new();
    while game.waves.is_some_and(|waves| !waves.is_cleared) {
        play(game, 1, Input::NONE);
        kinds.extend(std::mem::take(&mut game.enemies).iter().map(|enemy| enemy.kind));
    }
    kinds
}

#[test]
fn a_scout_wanders_stands_and_fires_at_random() {
    let mut game = bare("waves", 1);
    game.player_mut(0).shield_frames = u16::MAX;
    add_enemy(&mut game, Kind::Scout, (400, 300), 0);
    let (mut courses, mut reloads) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..4000 {
        if count(&play(&mut game, 1, Input::NONE), CueKind::EnemyShot as u8) > 0 {
            reloads.insert(enemy(&game).tank.reload_frames);
        }
        courses.insert(enemy(&game).course.map(|way| way as u8));
        assert!(enemy(&game).course_frames < 80);
    }
    assert_eq!(courses.len(), 9, "eight directions, and standing");
    assert!(reloads.len() > 15, "{reloads:?}");
}

#[test]
fn a_hunter_closes_in_and_aims() {
    let mut game = bare("waves", 1);
    add_enemy(&mut game, Kind::Hunter, (500, 200), 0);
    let cues = play(&mut game, 400, Input::NONE);
    assert!(enemy(&game).tank.at.is_within(200 * PIXEL, Point::pixels(100, 100)));
    assert!(count(&cues, CueKind::PlayerHit as u8) >= 3);
}

#[test]
fn later_waves_are_larger_and_add_hunters_and_bosses() {
    let [first, fifth, tenth] = [1, 5, 10].map(|number| wave(&mut bare("waves", 1), number));
    assert_eq!(first, [Kind::Scout; 5]);
    assert_eq!((fifth.len(), fifth.last()), (9, Some(&Kind::Boss)));
    assert!(tenth.contains(&Kind::Hunter) && tenth.ends_with(&[Kind::Boss; 2]), "{tenth:?}");
    assert_eq!(wave(&mut bare("waves", 3), 1).len(), 10);
}

#[test]
fn the_next_wave_comes_in_time_though_the_arena_is_not_clear() {
    let mut game = bare("waves", 1);
    (game.waves, game.seats[0].shield_frames) = (Some(Waves::default()), u16::MAX);
    assert_eq!(count(&play(&mut game, 1801, Input::NONE), CueKind::WaveBegun as u8), 2);
    assert_eq!((game.enemies.len(), game.score(0)), (6, 0));
}

#[test]
fn clearing_a_boss_wave_pays_revives_and_earns_a_spare() {
    let mut game = bare("waves", 2);
    *game.spares_mut(0) = 0;
    destroy(&mut game, 1);
    wave(&mut game, 5);
    play(&mut game, 1, Input::NONE);
    assert_eq!((game.score(1), tank(&game, 1).health, game.spare_tanks(1)), (500, 100, 1));
}

#[test]
fn a_new_wave_rebuilds_bricks_but_not_on_a_tank() {
    let (mut game, tiles) = (bare("waves", 1), [Tile { x: 2, y: 2 }, Tile { x: 5, y: 2 }]);
    tiles.into_iter().for_each(|tile| game.arena.set(tile, Ground::Rubble));
    wave(&mut game, 2);
    assert_eq!(tiles.map(|tile| game.arena.ground(tile)), [Ground::Rubble, Ground::Brick]);
}
