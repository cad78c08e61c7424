mod bosses;
mod enemies;
mod fighters;
mod matches;
mod squadron;

use tandem_core::motion::{Direction, PIXEL, Point, Pool};
use tandem_core::sim::{COUNTDOWN_FRAMES, Cue, Cues, Game, Input};

use super::combat::{Cargo, Shot};
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Planes;
use super::gunnery::Bullet;
use super::*;
use crate::trials::{count, play, setup_of};

/// After the countdown, with no formation left to come. Alone, the fighter is at (280, 560).
fn clear_sky(seats: usize) -> Planes {
    let mut game = Planes::new(&setup_of(&ENTRY, "campaign", seats, 0));
    (game.frame, game.stage.formations_sent) = (COUNTDOWN_FRAMES, u16::MAX);
    game
}

fn enemy_at(game: &Planes, kind: Kind, x: i32, y: i32) -> Enemy {
    let id = 100 + game.enemies.len() as u16;
    Enemy { at: Point::pixels(x, y), age: 1, ..game.enemy(id, kind, 0, 0) }
}

fn add(game: &mut Planes, kind: Kind, x: i32, y: i32) {
    game.enemies.spawn(enemy_at(game, kind, x, y));
}

fn wait(game: &mut Planes, frames: u16) -> Vec<Cue> {
    play(game, frames, Input::NONE)
}

fn shoot_at(game: &mut Planes, seat: u8) -> Vec<Cue> {
    game.bullets.spawn(Bullet { at: game.fighter(seat).at, step: Point::pixels(0, 1) });
    wait(game, 1)
}
