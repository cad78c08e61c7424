//! The finer handling, and what the second revision changed.

use tandem_core::sim::StatValue;

use super::button::*;
use super::*;

const RULES: [&str; 2] = ["modern", "league"];

fn marathon(rules: &str, settings: &str) -> Table {
    Table::with("marathon", rules, 1, settings)
}

fn at_revision(revision: u32, mode: &str, settings: &str) -> Table {
    Table::of(&Setup { revision, ..setup_with(mode, "modern", 1, settings) })
}

fn keep(table: &mut Table, input: Input, frames: u32) {
    table.step(input);
    (1..frames).for_each(|_| table.step(input.sustained()));
}

fn left_edge(table: &Table) -> i8 {
    table.piece().cells().map(|cell| cell.0).into_iter().min().unwrap()
}

#[test]
fn a_preferred_soft_drop_falls_into_a_gap_and_any_other_skates_over() {
    let column = |mut table: Table| {
        table.arrange(0, board(&"######.###/".repeat(4)), piece(Shape::I, Facing::West, 1, 12));
        keep(&mut table, Input::NONE.press(SOFT_DROP).press(RIGHT), 12);
        (left_edge(&table), table.piece().lowest_row())
    };
    for rules in RULES {
        assert_eq!(column(marathon(rules, "arr=0")), (6, 0));
        assert_eq!(column(marathon(rules, "arr=0 prefer_soft_drop=off")), (9, 4));
    }
    assert_eq!(column(at_revision(1, "marathon", "arr=0")), (9, 4));
}

#[test]
fn a_clear_saves_a_piece_that_locks_above_the_well() {
    for (revision, survives) in [(1, false), (2, true)] {
        let mut table = at_revision(revision, "marathon", "");
        let rows = "....######/".to_owned() + &"#########./".repeat(20);
        table.arrange(0, board(&rows), piece(Shape::I, Facing::North, 1, 20));
        table.tap(HARD_DROP);
        assert_eq!((table.player().tally.lines, table.player().is_playing()), (1, survives));
    }
}

#[test]
fn a_sprint_keeps_its_gravity_and_notes_its_splits() {
    for (revision, level) in [(1, 3), (2, 1)] {
        let mut table = at_revision(revision, "sprint", "");
        for _ in 0..5 {
            table.wait(29);
            table.arrange_clear(0, 4);
            table.tap(HARD_DROP);
        }
        assert_eq!(table.game.level(0), level);
        let splits = table
            .game
            .stats(0)
            .into_iter()
            .filter(|it| it.name.ends_with("_ms"))
            .map(|it| it.value);
        assert_eq!(Vec::from_iter(splits), [1500, 2500].map(StatValue::Gauge));
    }
}

#[test]
fn a_direction_that_is_down_with_no_press_is_charged() {
    for rules in RULES {
        let mut table = marathon(rules, "arr=0");
        table.step(Input::NONE.press(LEFT).sustained());
        assert_eq!(left_edge(&table), 0);
    }
}

#[test]
fn dcd_holds_back_a_new_piece_after_a_blocked_shift_but_not_in_mid_repeat() {
    let frames_to_wall = |settings: &str| {
        let (mut table, left) = (marathon("league", settings), Input::NONE.press(LEFT));
        keep(&mut table, left, 12);
        table.step(left.sustained().tap(HARD_DROP));
        (0..).find(|_| left_edge(&table) == 0 || (table.step(left.sustained()), false).1).unwrap()
    };
    assert_eq!(["arr=0 dcd=0", "arr=0 dcd=2", "arr=0 dcd=5"].map(frames_to_wall), [0, 2, 5]);
    assert_eq!(
        frames_to_wall("arr=5 dcd=0"),
        frames_to_wall("arr=5 dcd=9"),
        "it had not met the wall"
    );
}

#[test]
fn dcd_holds_back_a_direction_that_is_still_charging() {
    let frames_to_wall = |revision, held_frames| {
        let mut table = at_revision(revision, "marathon", "das=20 arr=0 dcd=10");
        let left = Input::NONE.press(LEFT);
        keep(&mut table, left, held_frames);
        table.step(left.sustained().tap(HARD_DROP));
        (0..99).find(|_| left_edge(&table) == 0 || (table.step(left.sustained()), false).1).unwrap()
    };
    assert_eq!([5, 17, 20, 30].map(|held| frames_to_wall(3, held)), [15, 10, 10, 10]);
    assert_eq!([5, 17, 20, 30].map(|held| frames_to_wall(2, held)), [15, 3, 0, 10]);
}

#[test]
fn only_the_newer_direction_charges_and_cancel_das_empties_the_older() {
    for (settings, older_frames, frames_to_wall) in
        [("arr=0", 12, 1), ("arr=0", 4, 7), ("arr=0 cancel_das=on", 12, 11)]
    {
        let (mut table, left) = (marathon("league", settings), Input::NONE.press(LEFT));
        keep(&mut table, left, older_frames);
        keep(&mut table, left.sustained().press(RIGHT), 15);
        let frames = (1..).find(|_| (table.step(left.sustained()), left_edge(&table) == 0).1);
        assert_eq!(frames, Some(frames_to_wall), "{settings}");
    }
}

#[test]
fn the_guard_against_a_late_hard_drop_is_a_switch() {
    for (settings, pieces) in [("", 1), ("hard_drop_guard=off", 2)] {
        let mut table = marathon("modern", settings);
        table.arrange(0, Board::default(), piece(Shape::T, Facing::North, 4, 0));
        table.wait(30);
        table.tap(HARD_DROP);
        assert_eq!(table.player().tally.pieces, pieces);
    }
}

#[test]
fn taps_in_the_countdown_or_keys_that_are_down_act_as_a_piece_enters() {
    let first_piece = |rules: &str, settings: &str, first: Input| {
        let mut table = Table {
            game: Blocks::new(&setup_with("marathon", rules, 1, settings)),
            cues: Cues::default(),
        };
        keep(&mut table, first, COUNTDOWN_FRAMES);
        (table.piece().facing, table.player().hold.is_some())
    };
    let (tapped, down) =
        (taps(&[CLOCKWISE, HALF_TURN, HOLD]), Input::NONE.press(CLOCKWISE).press(HOLD));
    assert_eq!(first_piece("league", "", tapped), (Facing::West, true));
    assert_eq!(first_piece("modern", "irs=hold ihs=hold", tapped), (Facing::North, false));
    assert_eq!(first_piece("modern", "irs=hold ihs=hold", down), (Facing::East, true));
    assert_eq!(first_piece("league", "irs=off ihs=off", down), (Facing::North, false));
    assert_eq!(first_piece("classic", "", tapped), (Facing::North, false));
    for (settings, facing) in [("irs=hold", Facing::East), ("irs=tap", Facing::North)] {
        let (mut table, turn) = (marathon("league", settings), Input::NONE.press(CLOCKWISE));
        table.step(turn);
        table.step(turn.sustained().tap(HARD_DROP));
        assert_eq!(table.piece().facing, facing);
    }
}
