//! What the pictures between two ticks show. The arcade's `benches/key_to_picture` looks from outside.

use std::collections::BTreeSet;
use std::time::Duration;

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::wires::Weather;
use tandem_core::room::testing::world::{Style, World};
use tandem_core::sim::{COUNTDOWN_FRAMES, Cue, Fate, Input, Moment, Rng, SeatSet};
use tandem_kit::gfx::{Frame, Look, vec2};
use tandem_kit::view::{MatchView, Scene, Viewer};

use super::seated;
use crate::{BUILTIN, Choices};

const RATES: [u32; 3] = [60, 144, 240];

const OPEN_ARENA: &str = include_str!("open_arena.txt");

/// A match of people at the keys, just past its countdown, with so many pictures a second.
pub(crate) fn at_keys(
    (game, mode): (&str, &str),
    players: usize,
    weather: Weather,
    rate: u32,
) -> World {
    let (entry, mode) = (BUILTIN.find(game).unwrap(), Some(mode.to_owned()));
    let mut options = entry.options(&Choices { mode, ..Choices::default() }, players).unwrap();
    if game == "tanks" && options.mode == "versus" {
        options.play_on(entry.read_map("open", OPEN_ARENA.as_bytes()).unwrap());
    }
    let mut world = seated(1, weather, tandem_core::room::RoomSettings::new(options), players);
    (world.style, world.step) = (Style::Keys, seconds(1) / rate);
    world.start();
    world.run_to_frame(COUNTDOWN_FRAMES + 30);
    world
}

/// The host's picture, as what is drawn where. Effects and the clock stand still.
fn picture(world: &World, moment: Moment<'_>) -> (Vec<[f32; 8]>, String) {
    let setup = &world.contest(0).header().setup;
    let (mut view, mut frame) =
        (MatchView::new(BUILTIN.find(&setup.options.game).unwrap(), setup), Frame::new());
    let viewer = Viewer::Playing(SeatSet::from_iter([0]));
    view.draw(
        &frame.begin(vec2(1280.0, 720.0), Look::default(), 0.0),
        &Scene::at(moment, &[], viewer, 0.0),
    );
    let quads = frame.quads.get_mut().iter().map(|it| (it.target, it.source));
    let quads = quads.map(|(a, b)| [a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h]).collect();
    (quads, frame.inked.get_mut().iter().map(|it| format!("{} ", it.text)).collect())
}

/// The pictures from a press to the first that differs from those of a twin who pressed a button
/// that no game has.
fn pictures_until_shown(world: impl Fn() -> World, wait: Duration, button: u8) -> u32 {
    let mut twins = [world(), world()];
    twins.iter_mut().for_each(|world| world.run(wait));
    twins[0].peers[0].keys.set(button, true);
    twins[1].peers[0].keys.set(14, true);
    let differs = |_: &u32| {
        twins.iter_mut().for_each(World::step);
        let [one, other] = twins.each_ref().map(|it| picture(it, it.contest(0).moment()));
        one != other
    };
    (1..99).find(differs).expect("the press shows")
}

/// A game with input delay shows a press no more than that much later.
#[test]
fn a_press_shows_in_the_next_picture() {
    let games = [("blocks", "left"), ("tanks", "right"), ("treasure", "down"), ("planes", "up")];
    for (game, key) in games {
        let entry = BUILTIN.find(game).unwrap();
        let button = entry.buttons.iter().position(|it| it.id == key).unwrap() as u8;
        let links = [(0, None), (150, Some(0)), (150, None)];
        for (rate, (round_trip, delay)) in
            RATES.into_iter().flat_map(|it| links.map(|link| (it, link)))
        {
            let fewest = entry.modes.iter().map(|mode| *mode.seats.start()).min().unwrap();
            let players = if round_trip == 0 { fewest } else { 2 };
            let mode = entry.modes.iter().find(|mode| mode.seats.contains(&players)).unwrap().id;
            let world = || {
                let mut world = at_keys((game, mode), players, Weather::new(round_trip, 0), rate);
                world.peers[0].room.set_input_delay(delay);
                world.run(Duration::from_millis(200));
                world
            };
            let waits = (0..tandem_core::room::testing::scale(5, 100))
                .map(|pictures| seconds(1) / rate * pictures);
            let slowest =
                waits.map(|wait| pictures_until_shown(world, wait, button)).max().unwrap();
            let delay = u32::from(world().contest(0).stats().delay_frames);
            println!(
                "{game} at {rate} Hz and {round_trip} ms, with a delay of {delay}: picture {slowest} at the latest"
            );
            assert!(
                slowest <= 1 + (delay * rate).div_ceil(60),
                "{game} at {rate} Hz and {round_trip} ms"
            );
        }
    }
}

#[test]
fn pictures_play_no_cue_twice() {
    for entry in crate::TABLE {
        let mode = entry.modes.iter().find(|mode| mode.seats.contains(&2)).unwrap();
        let mut world = at_keys((entry.id, mode.id), 2, Weather::new(150, 5), 240);
        let mut rng = Rng::new(1, 0);
        for _ in 0..2400 {
            let peer = &mut world.peers[rng.below(2) as usize];
            if rng.below(8) == 0 {
                peer.keys.set(rng.below(entry.buttons.len() as u32) as u8, rng.below(2) == 0);
            }
            world.step();
        }
        let key = |cue: &Cue| (cue.seat, cue.kind, cue.serial);
        let cues = &world.peers[0].cues;
        assert!(cues.len() > 20, "{}", entry.id);
        assert_eq!(BTreeSet::from_iter(cues.iter().map(key)).len(), cues.len(), "{}", entry.id);
    }
}

/// The guest stacks up in the middle, and at the last moment holds the piece that would have locked out.
#[test]
fn a_board_is_not_shown_as_out_on_a_prediction() {
    let play = |cut_at: Option<u32>| {
        let mut world = at_keys(("blocks", "versus"), 2, Weather::new(40, 0), 60);
        let is_high = |world: &World| {
            let stats = world.contest(1).state().stats(1);
            let height = stats.into_iter().find(|it| it.name == "stack_height").unwrap().value;
            matches!(height, tandem_core::sim::StatValue::Gauge(19..))
        };
        while !is_high(&world) {
            world.peers[1].keys.follow(Input::NONE.tap(3));
            world.run(Duration::from_millis(100));
        }
        world.run_until(|world| {
            Some(world.contest(1).state().frame()) == cut_at || world.contest(1).state().has_ended()
        });
        world
    };
    let out_at = play(None).contest(1).state().frame();
    let mut world = play(Some(out_at - 5));
    world.wires.cut(0, 1, world.now + seconds(1));
    world.peers[1].keys.follow(Input::NONE.tap(0));
    world.run(Duration::from_millis(900));
    let moment = world.contest(0).moment();
    assert_eq!(moment.state().fate(1), Fate::Out);
    assert!(!picture(&world, moment).1.contains("Out"));
    assert!(picture(&world, Moment::at(moment.state())).1.contains("Out"));
    world.run(Duration::from_millis(200));
    assert_eq!(world.contest(0).state().fate(1), Fate::Playing);
}

/// The link is cut just before a death that is real, so the host has only its prediction of it.
#[test]
fn a_death_is_neither_drawn_nor_heard_until_it_is_confirmed() {
    use tandem_core::sim::Weight::KnockOut;
    for game in [("tanks", "waves"), ("tanks", "rounds"), ("planes", "campaign")] {
        let world = || at_keys(game, 2, Weather::new(0, 0), 60);
        let deaths =
            |world: &World| world.peers[0].cues.iter().filter(|it| it.weight == KnockOut).count();
        let mut first = world();
        first.run_until(|world| deaths(world) > 0);
        let mut world = world();
        world.run_until(|world| {
            world.contest(0).state().frame() + 12 >= first.contest(0).confirmed_frames()
        });
        world.wires.cut(0, 1, world.now + seconds(1));
        world.run(Duration::from_millis(900));
        let moment = world.contest(0).moment();
        assert!(
            moment.state().frame() >= first.contest(0).confirmed_frames() - 7
                && deaths(&world) == 0,
            "{game:?}"
        );
        let [drawn, predicted] =
            [moment, Moment::at(moment.state())].map(|it| picture(&world, it).0.len());
        assert!(drawn > predicted, "{game:?}");
        world.run(seconds(1));
        assert!(deaths(&world) > 0);
    }
}
