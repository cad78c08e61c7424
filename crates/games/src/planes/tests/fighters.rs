use tandem_core::motion::{DOWN, LEFT, UP};
use tandem_core::sim::Ending;

use super::*;

#[test]
fn the_fighter_moves_freely_and_stays_on_screen() {
    for direction in Direction::ALL {
        let mut game = clear_sky(1);
        play(&mut game, 200, Input { held: direction.buttons(), ..Input::NONE });
        let (x, y) = direction.signs();
        let edge =
            Point::pixels([18, 280, 542][(x + 1) as usize], [18, 560, 622][(y + 1) as usize]);
        assert_eq!(game.fighter(0).at, edge);
    }
}

#[test]
fn slow_flies_slowly_and_opposite_keys_cancel() {
    let mut game = clear_sky(1);
    play(&mut game, 10, Input::NONE.press(LEFT).press(SLOW).press(UP).press(DOWN));
    assert_eq!(game.fighter(0).at, Point::pixels(260, 560));
}

#[test]
fn it_fires_by_itself_straight_up_at_ten_pixels_a_frame() {
    let mut game = clear_sky(1);
    wait(&mut game, 20);
    assert!(
        game.shots
            .iter()
            .map(|shot| shot.at)
            .eq([Point::pixels(280, 430), Point::pixels(280, 510)])
    );
    wait(&mut game, 1);
    assert_eq!(game.shots[0].unwrap().at, Point::pixels(280, 420));
}

#[test]
fn the_score_is_the_distance_plus_the_kills() {
    let mut game = clear_sky(1);
    add(&mut game, Kind::Dart, 280, 100);
    assert_eq!(count(&wait(&mut game, 200), CueKind::EnemyDestroyed as u8), 1);
    assert_eq!((game.fighter(0).distance, game.fighter(0).kills, game.score(0)), (100, 1, 150));
}

#[test]
fn it_has_three_lives_and_a_shield_after_each_loss() {
    let mut game = clear_sky(1);
    for lives in [2, 1, 0] {
        assert_eq!(game.ending(), None);
        assert_eq!(count(&shoot_at(&mut game, 0), CueKind::FighterDestroyed as u8), 1);
        wait(&mut game, 70);
        shoot_at(&mut game, 0);
        assert_eq!(game.fighter(0).lives, lives);
        wait(&mut game, 180);
    }
    assert_eq!(game.ending(), Some(Ending::Over));
}

#[test]
fn a_crash_destroys_both_planes() {
    let mut game = clear_sky(1);
    add(&mut game, Kind::Bomber, 280, 550);
    wait(&mut game, 1);
    assert_eq!((game.fighter(0).lives, game.enemies.len()), (2, 0));
}

#[test]
fn one_flies_on_when_the_other_has_left() {
    let mut game = clear_sky(2);
    game.depart(0, &mut Cues::default());
    wait(&mut game, 200);
    assert_eq!((game.score(0), game.score(1), game.ending()), (0, 100, None));
}

fn collect(game: &mut Planes, cargo: Cargo) {
    game.enemies.spawn(Enemy { cargo: Some(cargo), ..enemy_at(game, Kind::Dart, 280, 440) });
    assert_eq!(count(&wait(game, 80), CueKind::PickedUp as u8), 1);
}

#[test]
fn a_double_shot_fires_pairs_until_it_runs_out_or_the_fighter_is_lost() {
    let mut game = clear_sky(1);
    collect(&mut game, Cargo::DoubleShot);
    let volley = |mut game: Planes| {
        game.shots = Pool::default();
        wait(&mut game, 8);
        game.shots.len()
    };
    let (mut later, mut lost) = (game, game);
    wait(&mut later, 1200);
    shoot_at(&mut lost, 0);
    wait(&mut lost, 60);
    assert_eq!([game, later, lost].map(volley), [2, 1, 1]);
}

#[test]
fn bombs_are_collected_up_to_three() {
    let mut game = clear_sky(1);
    for bombs in [2, 3, 3] {
        collect(&mut game, Cargo::Bomb);
        assert_eq!(game.fighter(0).bombs, bombs);
    }
}

#[test]
fn a_bomb_clears_the_screen_hurts_a_boss_and_is_used_up() {
    let mut game = clear_sky(1);
    add(&mut game, Kind::Bomber, 100, 100);
    add(&mut game, Kind::Dart, 500, 600);
    game.enemies.spawn(game.enemy(9, Kind::Dart, 50 * PIXEL, 100 * PIXEL));
    game.boss = Some(Enemy { health: 100, ..enemy_at(&game, Kind::Boss, 100, 120) });
    game.bullets.spawn(Bullet { at: Point::pixels(9, 9), step: Point::ZERO });
    let cues = play(&mut game, 2, Input::NONE.tap(BOMB));
    assert_eq!(
        [CueKind::Bomb, CueKind::EnemyDestroyed].map(|event| count(&cues, event as u8)),
        [1, 2]
    );
    assert!(game.bullets.is_empty());
    assert!(
        game.all_enemies().map(|enemy| enemy.health).eq([85, 1]),
        "what is yet to come is spared"
    );
}
