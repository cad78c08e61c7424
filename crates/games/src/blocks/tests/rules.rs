//! Field, order, lock, kicks, top-out, gravity, the classic rules and the modes.

use tandem_core::sim::{Ending, SeatSet, StatValue};

use super::button::*;
use super::*;
use crate::blocks::field::Cell;
use crate::blocks::piece::Offset;
use crate::blocks::rotation::{Rotation, Turn, kick};
use crate::blocks::rules::{ROW, ULTRA_FRAMES, gravity};

fn on_the_floor(rules: &str) -> Table {
    let mut table = Table::new("marathon", rules, 1);
    table.arrange(0, Board::default(), piece(Shape::T, Facing::North, 4, 0));
    table
}

fn frames_until_lock(table: &mut Table, input: impl Fn(u32) -> Input) -> u32 {
    let locked = (1..2000).find(|&frame| {
        table.step(input(frame));
        table.player().tally.pieces > 0
    });
    locked.unwrap()
}

fn wiggle_every_tenth(frame: u32) -> Input {
    match frame % 20 {
        0 => taps(&[LEFT]),
        10 => taps(&[RIGHT]),
        _ => Input::NONE,
    }
}

fn dealt(table: &mut Table, seat: u8) -> Vec<Shape> {
    let first = table.game.player(seat).falling.unwrap().piece.shape;
    let rules = table.game.rules;
    let dealer = &mut table.game.player_mut(seat).dealer;
    [first].into_iter().chain((1..700).map(|_| dealer.deal(&rules))).collect()
}

fn is_a_bag(shapes: &[Shape]) -> bool {
    Shape::ALL.iter().all(|shape| shapes.contains(shape))
}

fn stat(table: &Table, name: &str) -> Option<StatValue> {
    table.game.stats(0).into_iter().find(|stat| stat.name == name).map(|stat| stat.value)
}

#[test]
fn pieces_enter_flat_side_down_in_rows_21_and_22_and_drop_a_row_if_free() {
    for shape in Shape::ALL {
        let entering = Piece::entering(shape);
        let columns = entering.cells().map(|cell| cell.0);
        let span = (*columns.iter().min().unwrap(), *columns.iter().max().unwrap());
        let expected = match shape {
            Shape::I => (3, 6),
            Shape::O => (4, 5),
            _ => (3, 5),
        };
        assert_eq!((span, entering.lowest_row()), (expected, 20));
        assert!(entering.cells().iter().filter(|cell| cell.1 == 20).count() >= 2);
        assert_eq!(Board::default().enter(shape), Some(entering.moved((0, -1))));
        assert_eq!(board(&"....#...../".repeat(20)).enter(shape), Some(entering));
    }
}

#[test]
fn cells_keep_their_colours_through_clears_and_garbage() {
    for shape in Shape::ALL {
        let mut field = Table::solo().player().field;
        field.raise(1, 9);
        field.place(piece(shape, Facing::North, 4, 1));
        assert_eq!(field.place(piece(Shape::I, Facing::West, 9, 2)), 1);
        field.raise(2, 0);
        assert_eq!(field.cell((4, 2)), Some(Cell::Piece(shape)));
        assert_eq!([field.cell((0, 1)), field.cell((1, 1))], [None, Some(Cell::Garbage)]);
    }
}

#[test]
fn every_seat_gets_the_same_shuffled_bags() {
    let mut table = Table::new("versus", "modern", 4);
    let previews = table.game.previews(0).to_vec();
    let order = dealt(&mut table, 0);
    assert_eq!(previews, order[1..6]);
    assert!(order.chunks(7).all(is_a_bag) && order[..7] != order[7..14]);
    assert!((1..4).all(|seat| dealt(&mut table, seat) == order));
    assert_ne!(dealt(&mut Table::of(&setup("versus", "modern", 2, 2)), 0), order);
}

#[test]
fn hold_works_once_for_each_piece_and_the_ghost_shows_the_landing() {
    let mut table = Table::solo();
    let (first, second) = (table.piece().shape, table.game.previews(0)[0]);
    table.step(taps(&[CLOCKWISE, HOLD, HOLD]));
    assert_eq!((table.player().hold, table.piece().shape), (Some(first), second));
    let ghost = table.game.ghost(0).unwrap();
    table.step(taps(&[HARD_DROP, HOLD]));
    assert!(table.events().contains(&CueKind::Lock(ghost)));
    assert_eq!(table.piece(), Piece::entering(first).moved((0, -1)));
}

#[test]
fn a_piece_locks_after_30_frames_on_the_ground_with_15_resets() {
    assert_eq!(frames_until_lock(&mut on_the_floor("modern"), |_| Input::NONE), 30);
    // The last reset is in frame 150, which is itself a frame on the ground.
    assert_eq!(frames_until_lock(&mut on_the_floor("modern"), wiggle_every_tenth), 150 + 29);
    let turning = |frame| if frame == 20 { taps(&[CLOCKWISE]) } else { Input::NONE };
    assert_eq!(frames_until_lock(&mut on_the_floor("modern"), turning), 20 + 29);
    assert!(frames_until_lock(&mut on_the_floor("modern"), |_| taps(&[CLOCKWISE])) < 500);
}

#[test]
fn a_new_lowest_row_counts_resets_anew() {
    let mut table = Table::solo();
    table.arrange(0, board("####......"), piece(Shape::O, Facing::North, 2, 1));
    (0..20).for_each(|frame| table.tap([LEFT, RIGHT][frame % 2]));
    assert_eq!(table.player().falling.unwrap().resets, 15);
    table.step(taps(&[RIGHT, RIGHT, SOFT_DROP]));
    assert_eq!(table.player().falling.unwrap().resets, 0);
}

#[test]
fn hard_drop_is_ignored_for_7_frames_after_an_automatic_lock() {
    let mut table = on_the_floor("modern");
    table.wait(30);
    (0..7).for_each(|_| table.tap(HARD_DROP));
    assert_eq!(table.player().tally.pieces, 1);
    table.step(taps(&[HARD_DROP, HARD_DROP]));
    assert_eq!(table.player().tally.pieces, 3, "and nothing delays the next piece");
}

#[test]
fn kicks_follow_the_table() {
    let kicks = |shape, from, turn| -> Vec<Offset> {
        (0..).map_while(|test| kick(Rotation::Kicking, shape, from, turn, test)).collect()
    };
    let text =
        |kicks: Vec<Offset>| kicks.iter().map(|(x, y)| format!("({x},{y})")).collect::<String>();
    let table = [
        ("(-1,0)(-1,1)(0,-2)(-1,-2)", "(-2,0)(1,0)(-2,-1)(1,2)", "(0,1)(1,1)(-1,1)(1,0)(-1,0)"),
        ("(1,0)(1,-1)(0,2)(1,2)", "(-1,0)(2,0)(-1,2)(2,-1)", "(1,0)(1,2)(1,1)(0,2)(0,1)"),
        ("(1,0)(1,1)(0,-2)(1,-2)", "(2,0)(-1,0)(2,1)(-1,-2)", "(0,-1)(-1,-1)(1,-1)(-1,0)(1,0)"),
        ("(-1,0)(-1,-1)(0,2)(-1,2)", "(1,0)(-2,0)(1,-2)(-2,1)", "(-1,0)(-1,2)(-1,1)(0,2)(0,1)"),
    ];
    for (from, (common, long, half)) in Facing::ALL.into_iter().zip(table) {
        for (shape, expected) in
            [(Shape::T, common), (Shape::S, common), (Shape::I, long), (Shape::O, "")]
        {
            let there = kicks(shape, from, Turn::Clockwise);
            let back = kicks(shape, from.after(1), Turn::Anticlockwise);
            assert_eq!(back.into_iter().map(|(x, y)| (-x, -y)).collect::<Vec<_>>(), there);
            assert_eq!(text(there), format!("(0,0){expected}"));
        }
        assert_eq!(text(kicks(Shape::J, from, Turn::Half)), format!("(0,0){half}"));
        assert_eq!(kicks(Shape::I, from, Turn::Half), kicks(Shape::J, from, Turn::Half)[..2]);
    }
    let mut table = on_the_floor("modern");
    table.tap(HALF_TURN);
    assert_eq!(table.piece(), piece(Shape::T, Facing::South, 4, 1));
}

#[test]
fn there_are_three_ways_to_top_out() {
    let tops_out = |rows: String, x, y, pending| {
        let mut table = Table::solo();
        table.arrange(0, board(&rows), piece(Shape::O, Facing::North, x, y));
        (0..pending).for_each(|_| table.player().receive(1));
        table.tap(HARD_DROP);
        assert_eq!(
            table.events().contains(&CueKind::TopOut),
            table.game.ending() == Some(Ending::Over)
        );
        !table.player().is_playing()
    };
    for (rows, is_out) in [(0, false), (1, true)] {
        assert_eq!(tops_out("....#...../".repeat(20 + rows), 0, 0, 0), is_out, "overlap");
        assert_eq!(tops_out("#........./".repeat(19 + rows), 0, 25, 0), is_out, "out of sight");
        assert_eq!(tops_out("#........./".repeat(38 + rows), 4, 0, 2), is_out, "past row 40");
    }
}

#[test]
fn the_last_one_standing_wins_and_the_last_two_out_together_draw() {
    let ending = |inputs: [Input; 3]| {
        let mut table = Table::new("versus", "modern", 3);
        while table.game.ending().is_none() {
            table.step_all(&inputs);
        }
        table.game.ending().unwrap()
    };
    let (slow, fast) = (taps(&[HARD_DROP]), taps(&[HARD_DROP; 2]));
    assert_eq!(ending([fast, Input::NONE, slow]), Ending::Win(SeatSet::from_iter([1])));
    assert_eq!(ending([slow, fast, slow]), Ending::Draw);
}

#[test]
fn gravity_follows_the_formula() {
    for level in 1..=20 {
        // Seconds a row, in units of 10^-15.
        let row_time = (1..level).fold(10u128.pow(15), |time, _| time * (807 - 7 * level) / 1000);
        let expected = (u128::from(ROW) * 10u128.pow(15)).div_ceil(60 * row_time);
        assert_eq!(u128::from(gravity(level as u32)), expected, "level {level}");
    }
    assert_eq!(gravity(500), gravity(20));
    let mut table = Table::solo();
    table.wait(59);
    assert_eq!(table.piece().y, 19);
    table.wait(1);
    assert_eq!(table.piece().y, 18);
}

#[test]
fn the_level_rises_with_lines_alone_and_with_time_in_versus() {
    let [solo, versus, classic] =
        [Table::solo(), Table::new("versus", "modern", 2), Table::new("marathon", "classic", 1)]
            .map(|table| table.game.rules);
    assert_eq!([solo.level(9999, 9), solo.level(0, 10), solo.level(0, 25)], [1, 2, 3]);
    assert_eq!([versus.level(1799, 99), versus.level(1800, 0), versus.level(3600, 0)], [1, 2, 3]);
    assert_eq!(classic.level(9999, 99), 1);
}

#[test]
fn classic_draws_freely_and_has_no_hold_ghost_or_resets() {
    let mut table = Table::new("versus", "classic", 2);
    let before = table.piece();
    table.tap(HOLD);
    assert_eq!(
        (table.piece(), table.game.ghost(0), table.game.previews(0).len()),
        (before, None, 1)
    );
    let order = dealt(&mut table, 0);
    assert!(is_a_bag(&order) && !order.chunks(7).all(is_a_bag) && order == dealt(&mut table, 1));
    assert_eq!(frames_until_lock(&mut on_the_floor("classic"), wiggle_every_tenth), 30);
}

#[test]
fn classic_turns_anticlockwise_about_a_cell_and_never_kicks() {
    for key in [CLOCKWISE, ANTICLOCKWISE, HALF_TURN] {
        for shape in Shape::ALL.into_iter().filter(|&shape| shape != Shape::O) {
            let mut table = Table::new("marathon", "classic", 1);
            table.arrange(0, Board::default(), piece(shape, Facing::North, 4, 10));
            for _ in 0..4 {
                let expected = table.piece().cells().map(|(x, y)| (4 - (y - 10), 10 + (x - 4)));
                table.tap(key);
                assert_eq!(table.piece().cells(), expected);
            }
        }
        let mut table = on_the_floor("classic");
        table.tap(key);
        assert_eq!(table.piece().facing, Facing::North);
    }
}

#[test]
fn classic_garbage_tops_out_past_row_24() {
    for (pending, is_playing) in [(4, true), (5, false)] {
        let mut table = Table::new("versus", "classic", 2);
        table.arrange(0, board(&"#........./".repeat(20)), piece(Shape::O, Facing::North, 4, 0));
        table.player().receive(pending);
        table.tap(HARD_DROP);
        assert_eq!(table.player().is_playing(), is_playing);
    }
}

#[test]
fn a_sprint_ends_at_40_lines_with_its_time_and_rates() {
    let mut table = Table::new("sprint", "modern", 1);
    for _ in 0..10 {
        assert_eq!((table.game.ending(), stat(&table, "time_ms")), (None, None));
        table.wait(29);
        table.arrange_clear(0, 4);
        table.step(taps(&[RIGHT, HARD_DROP]));
    }
    assert_eq!(table.game.ending(), Some(Ending::Over));
    assert_eq!(stat(&table, "time_ms"), Some(StatValue::Gauge(5000)));
    assert_eq!(stat(&table, "pieces_per_second"), Some(StatValue::Hundredths(200)));
    assert_eq!(stat(&table, "keys_per_piece"), Some(StatValue::Hundredths(200)));
    let attack = 10 * 4 + 9 + (1 + 1 + 2 + 2 + 3 + 3 + 4 + 4);
    assert_eq!(stat(&table, "attack_per_minute"), Some(StatValue::Hundredths(attack * 1200)));
    assert_eq!(stat(&table, "best_combo"), Some(StatValue::Gauge(9)));
}

#[test]
fn an_ultra_ends_after_two_minutes() {
    let mut table = Table::new("ultra", "modern", 1);
    for _ in 1..ULTRA_FRAMES {
        table.player().field.board = Board::default();
        table.wait(1);
    }
    assert_eq!((ULTRA_FRAMES, table.game.ending()), (7200, None));
    table.wait(1);
    assert!(table.game.ending() == Some(Ending::Over) && table.events() == [CueKind::Finish]);
}
