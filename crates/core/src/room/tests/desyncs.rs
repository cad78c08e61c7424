//! The desync watch: every fault is named, and nothing else is.

use super::settings;
use super::wires::Weather;
use super::world::World;
use super::{scale, seconds};
use crate::room::testing::world::configure;
use crate::room::{Command, Refusal, RoomSettings};
use crate::sim::Outcome;

#[test]
fn the_key_works_only_in_a_test_room_which_survives_the_desync() {
    let mut world = World::playing(2, Weather::new(50, 0), settings("taps", Some(300)), 2);
    assert_eq!(world.try_command(1, Command::InjectDesync), Err(Refusal::NotATestRoom));
    world.command(0, configure(RoomSettings { test: true, ..settings("taps", Some(300)) }));
    world.run(seconds(1));
    world.command(1, Command::InjectDesync);
    world.finish();
    assert!(world.peers.iter().all(|peer| peer.conclusions[0].desync.is_some()));
    world.rematch();
    world.finish();
    assert_eq!(world.agreed(0..2).result.outcome, Outcome::Limit);
}

#[test]
fn loss_and_jitter_raise_no_false_alarm() {
    let weather = Weather { jitter_ms: 60, duplicate_percent: 3, ..Weather::new(120, 10) };
    let mut world = World::new(3, weather, settings("taps", None), 2);
    let (mut frames, mut rollbacks) = (0, 0);
    while frames < scale(50_000, 1_000_000) {
        world.rematch();
        world.finish();
        let conclusion = world.agreed(0..2);
        assert!(conclusion.desync.is_none());
        frames += conclusion.result.frames;
        rollbacks += conclusion.stats.rollbacks;
    }
    assert!(rollbacks > frames / 10);
}
