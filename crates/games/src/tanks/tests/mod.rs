mod driving;
mod enemies;
mod maps;
mod matches;
mod options;
mod rounds;
mod shells;
mod smoothness;

use tandem_core::motion::{Direction, PIXEL, Point, Tile};
use tandem_core::sim::{COUNTDOWN_FRAMES, Cues, Game, Input, Rng};

use super::arena::Ground;
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Tanks;
use super::tank::Tank;
use super::wave::Waves;
use super::*;
use crate::trials::{count, play, setup_of};

const SHOOT: Input = Input { presses: FIRE as u16 + 1, ..Input::NONE };

/// A bare floor after the countdown, with no shields, no pack and no wave on its way.
/// Seat 0 faces east from (100, 100), and the others stand 200 pixels apart along its line.
fn bare(mode: &str, seats: usize) -> Tanks {
    let mut game = Tanks::new(&setup_of(&ENTRY, mode, seats, 0));
    game.arena.rows.as_flattened_mut().fill(Ground::Floor);
    (game.frame, game.pack_return_frames) = (COUNTDOWN_FRAMES, u16::MAX);
    if let Some(waves) = &mut game.waves {
        *waves = Waves { number: 1, frames_left: u16::MAX, is_cleared: true, ..Waves::default() };
    }
    for seat in 0..game.seat_count {
        game.player_mut(seat).shield_frames = 0;
        let tank = tank_mut(&mut game, seat);
        (tank.at, tank.facing) = (Point::pixels(100 + 200 * i32::from(seat), 100), Direction::East);
    }
    game
}

fn tank(game: &Tanks, seat: u8) -> Tank {
    game.player(seat).tank.unwrap()
}

fn tank_mut(game: &mut Tanks, seat: u8) -> &mut Tank {
    game.player_mut(seat).tank.as_mut().unwrap()
}

fn holding(direction: Direction) -> Input {
    Input { held: direction.buttons(), ..Input::NONE }
}

/// It stands still for `arrival_frames`.
fn add_enemy(game: &mut Tanks, kind: Kind, (x, y): (i32, i32), arrival_frames: u16) {
    let id = 200 + game.enemies.len() as u16;
    let tank = Tank::new(id, Point::pixels(x, y), game.rules().breed(kind).health);
    let rng = Rng::new(1, id.into());
    game.enemies.spawn(Enemy { tank, kind, rng, arrival_frames, course: None, course_frames: 0 });
}

fn destroy(game: &mut Tanks, seat: u8) {
    game.hurt_player(seat, u8::MAX, &mut Cues::default());
}
