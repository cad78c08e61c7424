//! Rollback between peers: prediction, pacing, cues and bandwidth.

use std::collections::BTreeSet;

use tandem_core::replay::Seeker;
use tandem_core::room::testing::wires::Weather;
use tandem_core::room::testing::world::{Style, total};
use tandem_core::room::testing::{scale, seconds};
use tandem_core::sim::{Cues, Input, Outcome, Setup, StatValue, State};

use super::{playing, seated, settings};

const WINDOW_FRAMES: u32 = Setup::USUAL_WINDOW_FRAMES as u32;

fn pieces(state: &State, seat: u8) -> StatValue {
    state.stats(seat).iter().find(|stat| stat.name == "pieces").unwrap().value
}

#[test]
fn two_peers_agree_under_delay_loss_and_reordering() {
    let weather = Weather { jitter_ms: 40, duplicate_percent: 5, ..Weather::new(200, 10) };
    let mut world = playing(1, weather, settings("blocks", None), 2);
    world.finish();
    let conclusion = world.agreed(0..2);
    assert_eq!(conclusion.result.outcome, Outcome::Win);
    assert!(total(&conclusion.state, "pieces") > 20 && total(&conclusion.state, "received") > 0);
    assert!(conclusion.stats.rollbacks > 50 && conclusion.stats.max_rollback <= WINDOW_FRAMES);
    assert_eq!(conclusion.stats.delay_frames, 0);
}

#[test]
fn a_remote_hard_drop_is_never_predicted_and_a_stall_loses_no_press() {
    let hard_drop = crate::find("blocks")
        .unwrap()
        .buttons
        .iter()
        .position(|button| button.id == "hard_drop")
        .unwrap() as u8;
    let mut world = seated(2, Weather::new(100, 0), settings("blocks", Some(400)), 2);
    world.style = Style::Scripted;
    world.peers[1].script.insert(200, Input::NONE.press(hard_drop));
    world.start();
    // The press is the last that the host hears before the link goes quiet, so it predicts from that.
    world.run_until(|world| world.contest(1).state().frame() == 201);
    world.peers[1].running = false;
    world.run(seconds(2));
    let stalled_at = world.contest(0).state().frame();
    assert_eq!(stalled_at, 200 + WINDOW_FRAMES);
    assert_eq!(pieces(world.contest(0).state(), 1), StatValue::Count(1));

    world.peers[0].script.insert(stalled_at + 1, Input::NONE.tap(hard_drop));
    world.peers[1].running = true;
    world.finish();
    let state = &world.agreed(0..2).state;
    assert_eq!([pieces(state, 0), pieces(state, 1)], [StatValue::Count(1); 2]);
}

#[test]
fn under_one_tick_in_a_hundred_stalls_at_300_ms() {
    let mut world = playing(3, Weather::new(300, 0), settings("planes", Some(1800)), 2);
    world.finish();
    assert_eq!(world.agreed(0..2).stats.delay_frames, 3);
    let mut world = playing(3, Weather::new(300, 0), settings("blocks", Some(900)), 2);
    world.finish();
    assert_eq!(world.agreed(0..2).result.frames, 900);
    assert!((0..2).all(|peer| world.contest(peer).stats().stalled_ticks < 9));
}

#[test]
fn a_quarter_of_the_packets_lost_costs_under_five_percent_of_the_speed() {
    let mut world = playing(4, Weather::new(120, 25), settings("treasure", None), 2);
    world.run(seconds(30));
    assert!(world.contest(0).confirmed_frames() > 1800 * 95 / 100);
}

#[test]
fn a_slow_clock_does_not_push_the_rollbacks_onto_one_peer() {
    let mut world = seated(5, Weather::new(100, 0), settings("treasure", None), 2);
    world.peers[1].clock_percent = 98;
    let mut sums = [(0, 0); 2];
    while world.now < seconds(scale(150, 600)) {
        world.rematch();
        world.finish();
        for (peer, (depths, count)) in sums.iter_mut().enumerate() {
            *depths += world.contest(peer).stats().rolled_back_frames;
            *count += u64::from(world.contest(peer).stats().rollbacks);
        }
    }
    let [fast, slow] = sums.map(|(depths, count)| depths as f64 / count as f64);
    println!("mean rollback depths: {fast:.2} and {slow:.2} frames");
    assert!((fast - slow).abs() < 1.0 && sums[1].1 > 1000);
}

#[test]
fn each_event_of_the_confirmed_match_is_cued_once_in_every_game() {
    for entry in crate::TABLE {
        let mut world = playing(6, Weather::new(200, 10), settings(entry.id, Some(1200)), 2);
        world.finish();
        assert!(world.agreed(0..2).stats.rollbacks > 20);

        let (replay, _) = crate::BUILTIN.verified(&world.peers[0].recorded);
        let (mut state, mut cues) = (Seeker::new(&replay).state_at(&replay, 0), Cues::default());
        let mut happened = Vec::new();
        for frame in 0..replay.frames() {
            state.step(&replay.inputs(frame).unwrap(), &mut cues);
            happened.extend(cues.as_slice().iter().map(|cue| (cue.seat, cue.kind, cue.serial)));
        }
        let shown: Vec<_> =
            world.peers[0].cues.iter().map(|cue| (cue.seat, cue.kind, cue.serial)).collect();
        let distinct: BTreeSet<_> = shown.iter().collect();
        assert_eq!(distinct.len(), shown.len(), "{} showed a cue twice", entry.id);
        assert!(
            happened.len() > 20 && happened.iter().all(|key| distinct.contains(key)),
            "{} dropped a cue",
            entry.id
        );
    }
}

#[test]
fn a_tick_costs_at_most_one_small_datagram() {
    let mut world = playing(7, Weather::new(100, 0), settings("blocks", None), 2);
    world.tap = Some(Vec::new());
    world.run(seconds(10));
    let sent: Vec<_> = world.tap.iter().flatten().filter(|tapped| tapped.from == 0).collect();
    let bytes: usize = sent.iter().map(|tapped| tapped.bytes.len()).sum();
    assert!(sent.len() <= 10 * 57 && bytes < 10 * 1600, "{} messages, {bytes} bytes", sent.len());
}
