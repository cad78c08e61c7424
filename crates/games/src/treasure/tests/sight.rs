//! What a seat can and cannot know.

use tandem_core::motion::{Direction, Tile};

use super::*;
use crate::treasure::FIRE;
use crate::treasure::map::TILE;
use crate::treasure::sight::{Find, Sight};
use crate::treasure::tornado::Tornado;

fn seats_seen(game: &Treasure, seat: Option<u8>) -> Vec<u8> {
    Sight::new(game, seat).beetles.iter().map(|beetle| beetle.seat).collect()
}

fn cover(game: &mut Treasure, at: Point) {
    game.tornadoes.spawn(Tornado { at, heading: Direction::North, frames_left: 100 });
}

#[test]
fn an_enemy_shows_up_to_400_pixels_whatever_a_team_mate_sees() {
    let mut game = staged(&[lane(400), lane(800), lane(820)]);
    assert_eq!(seats_seen(&game, Some(0)), [0, 1, 2]);
    game.seats[1].at.x += 1;
    assert_eq!(seats_seen(&game, Some(0)), [0, 2]);
}

#[test]
fn a_tornado_hides_a_beetle_and_its_shot_from_the_other_team_only() {
    let mut game = staged(&[lane(400), lane(500), lane(300), lane(700)]);
    cover(&mut game, lane(520));
    game.run(1, &[Input::NONE, Input::NONE.tap(FIRE)]);
    assert_eq!(seats_seen(&game, Some(0)), [0, 2, 3]);
    assert_eq!(seats_seen(&game, Some(3)), [0, 1, 2, 3]);
    assert_eq!(seats_seen(&game, None), [0, 1, 2, 3]);
    assert_eq!([0, 3].map(|seat| Sight::new(&game, Some(seat)).shots.len()), [0, 1]);
}

#[test]
fn what_changes_out_of_sight_is_learnt_only_on_return() {
    let (wall, gem) = (Tile { x: 17, y: 10 }, Find { at: lane(450), kind: Some(Kind::Gem) });
    let mut game = staged(&[lane(400), lane(1500)]);
    game.place(Kind::Gem, gem.at);
    let mut sight = Sight::new(&game, Some(0));
    assert!(sight.finds.contains(&Find { at: wall.centre(TILE), kind: None }));
    game.field.retain(|_| false);
    game.terrain.earth.fill(0);
    for (x, is_remembered) in [(1400, true), (400, false)] {
        game.seats[0].at = lane(x);
        sight.observe(&game);
        assert_eq!([sight.finds.contains(&gem), !sight.terrain.is_open(wall)], [is_remembered; 2]);
    }
}

#[test]
fn through_a_whole_match_a_sight_holds_exactly_the_beetles_that_are_not_hidden() {
    let mut covered = 0;
    let watch = |game: &Treasure, _: &[Cue]| {
        let viewer = (game.frame % 8) as u8;
        let (hidden, shown): (Vec<&Beetle>, Vec<_>) = (game.seats.iter())
            .filter(|beetle| beetle.is_alive())
            .partition(|beetle| is_hidden(game, viewer, beetle));
        let shown: Vec<_> = shown.iter().map(|beetle| beetle.seat).collect();
        assert_eq!(seats_seen(game, Some(viewer)), shown);
        let eye = game.seats[usize::from(viewer)].at;
        covered += hidden.iter().filter(|beetle| beetle.at.is_within(400 * PIXEL, eye)).count();
    };
    play(&setup("garden", 8, 2), [3, 3], |_, _| None, watch);
    assert!(covered > 0, "no tornado hid anyone");
}

#[test]
fn bots_play_the_same_match_when_all_they_cannot_see_is_taken_away() {
    let setup = setup("burrow", 6, 4);
    let told_all = play(&setup, [3, 5], |_, _| None, |_, _| {});
    assert_eq!(play(&setup, [3, 5], |me, game| Some(censored(game, me)), |_, _| {}), told_all);
}
