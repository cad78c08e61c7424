use proptest::prelude::*;
use tandem_core::motion::Rect;

use super::*;

#[test]
fn a_basic_enemy_flies_straight_down_at_two_pixels_a_frame_and_never_fires() {
    let mut game = clear_sky(1);
    add(&mut game, Kind::Dart, 100, 0);
    assert_eq!(count(&wait(&mut game, 300), CueKind::EnemyShot as u8), 0);
    assert_eq!(game.enemies[0].unwrap().at, Point::pixels(100, 600));
}

#[test]
fn bigger_enemies_take_more_hits() {
    for (kind, hits) in [(Kind::Dart, 1), (Kind::Gunship, 5), (Kind::Bomber, 14)] {
        let mut game = clear_sky(1);
        game.fighter_mut(0).shield_frames = u16::MAX;
        add(&mut game, kind, 280, 100);
        assert_eq!(count(&wait(&mut game, 200), CueKind::EnemyHit as u8) + 1, hits);
        assert_eq!(game.fighter(0).kills, 1);
    }
}

#[test]
fn a_gunship_aims_and_a_diver_dives_at_the_fighter() {
    for kind in [Kind::Gunship, Kind::Diver] {
        let mut game = clear_sky(1);
        game.fighter_mut(0).at = Point::pixels(500, 200);
        add(&mut game, kind, 60, 0);
        wait(&mut game, 300);
        assert_eq!(game.fighter(0).lives, 2, "{kind:?}");
    }
}

#[test]
fn whatever_leaves_the_screen_is_removed() {
    let mut game = clear_sky(1);
    game.fighter_mut(0).shield_frames = u16::MAX;
    game.enemies.spawn(Enemy { cargo: Some(Cargo::Bomb), ..enemy_at(&game, Kind::Dart, 280, 100) });
    add(&mut game, Kind::Bomber, 60, 100);
    wait(&mut game, 60);
    assert_eq!([game.enemies.len(), game.pickups.len()], [1, 1]);
    game.fighter_mut(0).respawn_frames = u16::MAX;
    assert!(count(&wait(&mut game, 900), CueKind::EnemyShot as u8) > 0);
    assert_eq!(
        [game.enemies.len(), game.pickups.len(), game.shots.len(), game.bullets.len()],
        [0; 4]
    );
}

#[test]
fn shooters_come_later_and_a_boss_closes_the_stage() {
    let mut game = Planes::new(&setup_of(&ENTRY, "campaign", 1, 0));
    game.fighter_mut(0).respawn_frames = u16::MAX;
    assert_eq!(count(&wait(&mut game, 15 * 60), CueKind::EnemyShot as u8), 0);
    assert_eq!(count(&wait(&mut game, 40 * 60), CueKind::BossWarning as u8), 1);
    assert!(game.stage.number == 1 && !game.bullets.is_empty());
    let boss = game.boss.as_mut().unwrap();
    boss.health = 1;
    game.shots.spawn(Shot { id: 0, seat: 0, drift: 0, frames_left: 80, at: boss.at });
    assert_eq!(count(&wait(&mut game, 2), CueKind::BossDestroyed as u8), 1);
    assert_eq!((game.stage.number, game.bullets.len()), (2, 0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn a_shot_hits_exactly_what_is_in_its_lane(x in -30 * PIXEL..30 * PIXEL, y in 100..400) {
        let mut game = clear_sky(1);
        add(&mut game, Kind::Dart, 100, 50);
        game.shots.spawn(Shot { id: 0, seat: 0, drift: 0, frames_left: 80, at: Point::pixels(100, y) + Point::new(x, 0) });
        wait(&mut game, 40);
        prop_assert_eq!(game.enemies.is_empty(), x.abs() < (28 + 10) * PIXEL / 2);
    }

    /// The reference is the same flight in steps of a sixteenth.
    #[test]
    fn no_bullet_passes_through_a_fighter(x in -20 * PIXEL..20 * PIXEL, y in -20 * PIXEL..20 * PIXEL, angle in 0..360) {
        let mut game = clear_sky(1);
        let core = Rect::square(game.fighter(0).at, 8 * PIXEL);
        let (at, step) = (core.centre + Point::new(x, y), Point::on_circle(angle, 4 * PIXEL));
        game.bullets.spawn(Bullet { at, step });
        wait(&mut game, 10);
        let meets = |size| (0..=160).any(|part| Rect::square(at + step.scaled(part, 16), size).overlaps(core));
        let is_hit = game.fighter(0).lives == 2;
        prop_assert!(is_hit && meets(9 * PIXEL) || !is_hit && !meets(8 * PIXEL));
    }
}
