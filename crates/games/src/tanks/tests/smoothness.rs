//! Where a tank is drawn from one picture to the next, before that is rounded to a pixel.

use tandem_core::motion::Direction;
use tandem_core::room::testing::seconds;
use tandem_core::room::testing::wires::Weather;
use tandem_core::room::testing::world::World;
use tandem_core::sim::{Input, Rng};
use tandem_kit::gfx::Vec2;

use crate::action_view::moving;
use crate::tanks::game::Tanks;
use crate::tests::pictures::at_keys;

const RATE: u32 = 144;

fn duel(weather: Weather, rate: u32) -> World {
    at_keys(("tanks", "versus"), 2, weather, rate)
}

fn drawn(world: &World, seat: u8) -> Vec2 {
    moving(world.contest(0).moment(), |game: &Tanks| Some(game.player(seat).tank?.at))
}

/// How far the seat's tank has moved in the host's next picture.
fn next_step(world: &mut World, seat: u8) -> Vec2 {
    let before = drawn(world, seat);
    world.step();
    drawn(world, seat) - before
}

fn drive_inwards(world: &mut World, seat: u8) {
    let way = if drawn(world, seat).x < 400.0 { Direction::East } else { Direction::West };
    world.peers[usize::from(seat)].keys.follow(Input::NONE.then_holding(way.buttons()));
}

#[test]
fn a_tank_at_constant_speed_moves_evenly_in_every_picture() {
    for (round_trip, loss, seat) in [(0, 0, 0), (150, 5, 0), (150, 5, 1)] {
        let mut world = duel(Weather::new(round_trip, loss), RATE);
        drive_inwards(&mut world, seat);
        world.run(seconds(1) / 2);
        let steps = Vec::from_iter((0..RATE).map(|_| next_step(&mut world, seat).length()));
        let mean = steps.iter().sum::<f32>() / steps.len() as f32;
        let worst = steps.iter().map(|step| (step / mean - 1.0).abs()).fold(0.0, f32::max);
        println!(
            "seat {seat} at {round_trip} ms: {mean:.2} px a picture, within {:.1}%",
            worst * 100.0
        );
        assert!(mean > 0.5 && worst < 0.1);
    }
}

#[test]
fn letting_go_makes_no_tank_hop_back() {
    for rate in [60, RATE] {
        for pictures in 20..30 {
            let mut world = duel(Weather::new(0, 0), rate);
            drive_inwards(&mut world, 0);
            let forward = (0..pictures).map(|_| next_step(&mut world, 0)).last().unwrap();
            world.peers[0].keys.release_all();
            let back = (0..40).map(|_| -next_step(&mut world, 0).dot(forward.normalize()));
            assert!(back.fold(0.0, f32::max) < forward.length() / 10.0);
        }
    }
}

/// The guest turns about three times a second.
#[test]
fn a_remote_tank_glides_through_rollbacks() {
    for (rate, most) in [(60, 6.0), (RATE, 2.5)] {
        let (mut world, mut rng) = (duel(Weather::new(150, 5), rate), Rng::new(1, 0));
        let mut jump = || {
            if rng.below(rate) < 3 {
                let way = Direction::ALL[rng.below(8) as usize];
                world.peers[1].keys.follow(Input::NONE.then_holding(way.buttons()));
            }
            next_step(&mut world, 1).length()
        };
        let mut jumps = Vec::from_iter((0..60 * rate).map(|_| jump()));
        jumps.sort_by(f32::total_cmp);
        let [median, far] = [50, 99].map(|percent| jumps[jumps.len() * percent / 100]);
        println!("at {rate} Hz: median {median:.2} px, 99th percentile {far:.2}");
        assert!(world.contest(0).stats().rollbacks > 100 && far < most);
    }
}
