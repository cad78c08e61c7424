//! Games with axes, floats and large states.

use serde::{Deserialize, Serialize};

use super::wires::Weather;
use super::world::{Style, World, total};
use super::{seconds, settings, verified};
use crate::catalogue::{Catalogue, GameEntry};
use crate::netplay::Injection;
use crate::replay::{Seeker, Writer};
use crate::room::{Edit, Wish};
use crate::sim::{Axes, Cues, Digest, Game, Input, Setup};
use crate::toys::{DRIFT, Drift, TAPS, TOYS};

#[test]
fn axes_reach_every_peer_and_a_spectator_under_delay_and_loss() {
    let mut world = World::new(1, Weather::new(150, 5), settings("drift", Some(900)), 2);
    // One peer's packets then carry seven seats, all of them moving.
    (0..6).for_each(|_| world.command(0, Edit::AddBot { level: 1 }));
    world.rematch();
    let spectator = world.join(Wish::Watch);
    world.finish();
    world.run(seconds(1));
    let conclusion = world.agreed(0..2);
    assert!(conclusion.stats.rollbacks > 200 && total(&conclusion.state, "marks") == 50);
    assert!((0..2).all(|peer| world.contest(peer).stats().stalled_ticks < 9));
    let places = &conclusion.state.game::<Drift>().unwrap().places;
    assert!(places.len() == 8 && places.iter().all(|place| place[0] != 0.0));
    assert_eq!(verified(&world.peers[spectator].recorded).1.checksum(), conclusion.result.hash);
}

/// The bytes that the first peer sends and records in ten seconds of these inputs.
fn cost(game: &str, input: impl Fn(f32) -> Input) -> [usize; 2] {
    let mut world = World::new(2, Weather::new(100, 0), settings(game, Some(600)), 2);
    world.style = Style::Scripted;
    world.peers[0].script = (0..600).map(|frame| (frame, input(frame as f32 / 30.0))).collect();
    world.start();
    let header = world.peers[0].recorded.len();
    world.tap = Some(Vec::new());
    world.finish();
    world.agreed(0..2);
    let sent = world.tap.iter().flatten().filter(|it| it.from == 0).map(|it| it.bytes.len());
    [sent.sum(), world.peers[0].recorded.len() - header]
}

#[test]
fn moving_axes_cost_little_and_undeclared_ones_nothing() {
    let circling = |angle: f32| {
        let [x, y] = [angle.cos(), angle.sin()];
        Input::NONE
            .with_axes(Axes::LeftStick, [x, y])
            .with_axes(Axes::Pointer, [640.0 + 300.0 * y, 360.0 + 300.0 * x])
    };
    assert_eq!(cost("taps", circling), cost("taps", |_| Input::NONE));
    let ([sent, stored], at_rest) = (cost("drift", circling), cost("drift", |_| Input::NONE));
    println!("in ten seconds: {sent} bytes sent and {stored} stored; at rest {at_rest:?}");
    assert!(sent < 10 * 5500 && (10 * 200..10 * 320).contains(&stored));
}

#[test]
fn a_replay_with_fewer_axes_plays_and_one_with_others_is_refused() {
    let game = DRIFT.with_axes(&[Axes::RightStick]);
    let setup = game.bot_match(&Default::default(), 1, 1).unwrap();
    let (mut state, mut writer) = (game.start(&setup).unwrap(), Writer::undated(&setup));
    for _ in 0..60 {
        let inputs = [Input::NONE.with_axes(Axes::RightStick, [1.0, 0.0])];
        state.step(&inputs, &mut Cues::default());
        writer.frame(&inputs, &state);
    }
    let bytes = writer.take();
    assert!(TOYS.verified(&bytes).1.game::<Drift>().unwrap().places[0][0] > 10.0);
    let refusal = Catalogue::of(DRIFT.with_axes(&[Axes::Pointer])).read_replay(&bytes).err();
    assert!(refusal.unwrap().to_string().contains("damaged"));
}

/// Its bytes are one block, so that a test of its size does not take long.
#[derive(Clone, Serialize, Deserialize)]
struct Heavy<const KILOBYTES: usize> {
    ballast: String,
    frames: u32,
}

impl<const KILOBYTES: usize> Game for Heavy<KILOBYTES> {
    fn new(_: &Setup) -> Self {
        Self { ballast: "x".repeat(1000 * KILOBYTES), frames: 0 }
    }

    fn step(&mut self, _: &[Input], _: &mut Cues) {
        self.frames += 1;
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.frames);
    }
}

fn heavy<const KILOBYTES: usize>() -> &'static Catalogue {
    let entry = GameEntry::of::<Heavy<KILOBYTES>>("heavy", &TAPS.modes[..1], TAPS.buttons);
    Box::leak(Box::new(Catalogue::of(entry)))
}

#[test]
fn a_desync_in_a_large_state_names_its_field_and_past_a_megabyte_its_frame() {
    for (catalogue, fields) in [(heavy::<300>(), &["frames"][..]), (heavy::<1100>(), &[])] {
        let settings = catalogue.settings("heavy", None);
        let mut world = World::of(catalogue, 3, Weather::new(150, 5), settings, 2);
        world.start();
        world.peers[1]
            .room
            .contest_mut()
            .unwrap()
            .inject(Injection::flipping(20, "/frames".into()));
        world.finish();
        for peer in &world.peers {
            let report = peer.conclusions[0].desync.as_ref().unwrap();
            assert_eq!(report.frame, 20);
            assert_eq!(Vec::from_iter(report.fields().iter().map(|it| &it.path)), fields);
        }
    }
}

/// Its first number is an index.
#[derive(Clone, Serialize, Deserialize)]
struct Tally {
    seat: usize,
    presses: Vec<usize>,
}

impl Game for Tally {
    fn new(_: &Setup) -> Self {
        Self { seat: 0, presses: vec![0] }
    }

    fn step(&mut self, inputs: &[Input], _: &mut Cues) {
        self.presses[self.seat] += inputs[self.seat].pressed().count();
    }
}

#[test]
fn an_injected_desync_breaks_no_rule_of_a_game_without_a_score() {
    let entry = GameEntry::of::<Tally>("tally", &TAPS.modes[..1], TAPS.buttons);
    let catalogue = Box::leak(Box::new(Catalogue::of(entry)));
    let mut world =
        World::of(catalogue, 3, Weather::new(150, 5), catalogue.settings("tally", None), 2);
    world.start();
    world.peers[1].room.contest_mut().unwrap().inject_desync_at(20);
    world.finish();
    let report = world.peers[0].conclusions[0].desync.as_ref().unwrap();
    assert!((20..25).contains(&report.frame), "{}", report.frame);
    assert_eq!(report.fields()[0].path, "presses[0]");
}

#[test]
fn an_hour_of_a_large_state_is_sought_in_bounded_memory() {
    let catalogue = heavy::<1100>();
    let setup = catalogue.games[0].bot_match(&Default::default(), 2, 1).unwrap();
    let (mut state, mut writer) = (catalogue.start(&setup).unwrap(), Writer::undated(&setup));
    for _ in 0..216_000 {
        state.step(&[Input::NONE; 2], &mut Cues::default());
        writer.frame(&[Input::NONE; 2], &state);
    }
    let replay = catalogue.read_replay(&writer.take()).unwrap();
    let usage = allocation_counter::measure(|| {
        let mut seeker = Seeker::new(&replay);
        for frame in [216_000, 0, 4799, 4800, 123_456] {
            assert_eq!(
                seeker.state_at(&replay, frame).game::<Heavy<1100>>().unwrap().frames,
                frame
            );
        }
    });
    assert!(usage.bytes_max < 100 << 20, "{}", usage.bytes_max);
}
