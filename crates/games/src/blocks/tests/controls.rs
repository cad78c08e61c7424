//! The order of presses, and handling.

use super::button::*;
use super::*;

fn with_handling(das_tenths: u8, arr_tenths: u8, soft_drop: u8) -> Table {
    let mut table = Table::solo();
    table.player().handling = Handling { das_tenths, arr_tenths, soft_drop };
    table.arrange(0, Board::default(), piece(Shape::O, Facing::North, 0, 18));
    table
}

/// The column after each frame, from the one with `first` on, if no finger moves.
fn columns(table: &mut Table, first: Input, frames: usize) -> Vec<i8> {
    let inputs = [first].into_iter().chain(std::iter::repeat(first.sustained())).take(frames);
    inputs
        .map(|input| {
            table.step(input);
            table.piece().x
        })
        .collect()
}

#[test]
fn drop_then_left_and_left_then_drop_land_differently() {
    let [drop_first, left_first] = [[HARD_DROP, LEFT], [LEFT, HARD_DROP]].map(|keys| {
        let mut table = Table::solo();
        table.step(taps(&keys));
        (table.player().field.board.columns, table.piece().x)
    });
    assert_eq!(drop_first.0[1..], left_first.0[..9]);
    assert_eq!((drop_first.1, left_first.1), (3, 4));
}

#[test]
fn a_tap_shorter_than_a_frame_counts_and_a_held_key_acts_once() {
    let mut table = with_handling(100, 20, 20);
    table.step(taps(&[RIGHT, RIGHT, SOFT_DROP]));
    assert_eq!((table.piece().x, table.piece().y), (2, 17));
    columns(&mut table, Input::NONE.press(HARD_DROP), 30);
    assert_eq!(table.player().tally.pieces, 1);
}

#[test]
fn a_held_direction_repeats_in_tenths_of_a_frame() {
    let held = |das, arr, frames| {
        columns(&mut with_handling(das, arr, 20), Input::NONE.press(RIGHT), frames)
    };
    assert_eq!(held(100, 20, 15), [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4]);
    assert_eq!(held(25, 15, 8), [1, 1, 1, 2, 3, 3, 4, 5]);
    assert_eq!(held(10, 5, 4), [1, 2, 4, 6]);
    assert_eq!(held(30, 0, 4), [1, 1, 1, 8]);
    assert_eq!(held(200, 50, 31)[19..], [1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4]);
}

#[test]
fn the_charge_builds_in_the_countdown_and_carries_across_pieces() {
    let mut setup = setup("marathon", "modern", 1, 1);
    ENTRY.set(&mut setup, "arr", "0").unwrap();
    ENTRY.set(&mut setup, "dcd", "0").unwrap();
    let mut table = Table { game: Blocks::new(&setup), cues: Cues::default() };
    let left = Input::NONE.press(LEFT);
    table.step(left);
    (0..COUNTDOWN_FRAMES).for_each(|_| table.step(left.sustained()));
    for _ in 0..2 {
        assert!(table.piece().cells().iter().any(|cell| cell.0 == 0));
        table.step(left.sustained().tap(HARD_DROP));
    }
}

#[test]
fn the_newer_direction_wins_and_releasing_it_resumes_the_older() {
    let mut table = with_handling(20, 10, 20);
    let right = Input::NONE.press(RIGHT);
    assert_eq!(columns(&mut table, right, 6), [1, 1, 2, 3, 4, 5]);
    assert_eq!(columns(&mut table, right.sustained().press(LEFT), 4), [4, 4, 3, 2]);
    assert_eq!(columns(&mut table, right.sustained(), 2), [3, 4]);
}

#[test]
fn soft_drop_multiplies_gravity_or_is_instant_and_does_not_lock() {
    for (factor, rows) in [(5, 1 + 1), (20, 1 + 4), (40, 1 + 8), (Handling::INSTANT_SOFT_DROP, 18)]
    {
        let mut table = with_handling(100, 20, factor);
        columns(&mut table, Input::NONE.press(SOFT_DROP), 12);
        assert_eq!((18 - table.piece().y, table.player().score), (rows, rows as u64));
    }
}
