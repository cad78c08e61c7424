//! Finesse, the training modes and positions.

use tandem_core::diagram::Diagram;
use tandem_core::sim::{Bot, Ending, Fate, SeatSet};

use super::button::*;
use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::finesse::{Key, shortest};
use crate::blocks::position;
use crate::blocks::rotation::Turn;

/// The least presses by leftmost column, as TETR.IO counts them.
fn known_costs(shape: Shape, facing: Facing) -> &'static [usize] {
    let is_flat = matches!(facing, Facing::North | Facing::South);
    match (shape, facing) {
        (Shape::O, _) => &[1, 2, 2, 1, 0, 1, 2, 2, 1],
        (Shape::I, _) if is_flat => &[1, 2, 1, 0, 1, 2, 1],
        (Shape::I, _) => &[2, 2, 2, 2, 1, 1, 2, 2, 2, 2],
        (Shape::S | Shape::Z, _) if !is_flat => &[2, 2, 2, 1, 1, 2, 3, 2, 2],
        (Shape::S | Shape::Z, _) | (_, Facing::North) => &[1, 2, 1, 0, 1, 2, 2, 1],
        (_, Facing::East) => &[2, 2, 3, 2, 1, 2, 3, 3, 2],
        (_, Facing::South) => &[3, 4, 3, 2, 3, 4, 4, 3],
        (_, Facing::West) => &[2, 3, 2, 1, 2, 3, 3, 2, 2],
    }
}

fn from_position(mode: &str, rules: &str, rows: &str) -> Table {
    let mut setup = setup_with(mode, rules, 1, "arr=0");
    ENTRY.start_from(&Diagram::parse(rows).unwrap(), &mut setup.options);
    Table::of(&setup)
}

fn press(table: &mut Table, key: Key) {
    let side = |by: i8| if by < 0 { LEFT } else { RIGHT };
    match key {
        Key::Tap(by) => table.tap(side(by)),
        Key::Turn(turn) => {
            table.tap(if turn == Turn::Clockwise { CLOCKWISE } else { ANTICLOCKWISE })
        }
        Key::ToWall(by) => {
            table.step(Input::NONE.press(side(by)));
            (0..12).for_each(|_| table.step(Input::NONE.press(side(by)).sustained()));
        }
    }
}

#[test]
fn the_shortest_keys_agree_with_the_known_table_and_place_the_piece_with_no_fault() {
    for rules in ["modern", "league", "classic"] {
        for (shape, facing) in
            Shape::ALL.into_iter().flat_map(|shape| Facing::ALL.map(|it| (shape, it)))
        {
            let empty = Board::default();
            let places = (-1..10).map(|x| piece(shape, facing, x, 10)).filter(|&it| empty.fits(it));
            let cost = |place: Piece| {
                let mut table =
                    from_position("finesse", rules, &format!("queue {}", shape.letter()));
                let keys = Vec::from_iter(shortest(table.game.rules.rotation, place));
                keys.iter().for_each(|&key| press(&mut table, key));
                table.tap(HARD_DROP);
                assert_eq!(
                    table.player().field.board,
                    empty.after(empty.dropped(place)).0,
                    "{place:?} by {keys:?}"
                );
                keys.len()
            };
            let costs = Vec::from_iter(places.map(cost));
            assert!(
                rules == "classic" || costs == known_costs(shape, facing),
                "{rules} {shape:?} {facing:?}: {costs:?}"
            );
        }
    }
}

#[test]
fn faults_are_the_presses_too_many_unless_a_soft_drop_or_a_hold_came_between() {
    let faults = |buttons: &[Button]| {
        let mut table = from_position("marathon", "modern", "queue TT");
        buttons.iter().chain([&HARD_DROP]).for_each(|&button| table.tap(button));
        table.player().finesse.faults
    };
    assert_eq!(faults(&[LEFT, LEFT, LEFT]), 2);
    assert_eq!(faults(&[CLOCKWISE, CLOCKWISE, CLOCKWISE]), 2);
    assert_eq!(faults(&[HALF_TURN]), 0);
    assert_eq!(faults(&[HALF_TURN, CLOCKWISE]), 2);
    assert_eq!(faults(&[LEFT, RIGHT, SOFT_DROP]), 0);
    assert_eq!(faults(&[LEFT, RIGHT, HOLD]), 0);
}

#[test]
fn the_drill_gives_a_faulty_piece_back() {
    let mut table = from_position("finesse", "modern", "queue TI");
    table.step(taps(&[LEFT, LEFT, LEFT, HARD_DROP]));
    let missed = table.player().finesse.missed;
    assert_eq!((table.player().tally.pieces, table.piece().shape), (0, Shape::T));
    assert_eq!(missed, Some(piece(Shape::T, Facing::North, 1, 0)));
    press(&mut table, Key::ToWall(-1));
    table.tap(HARD_DROP);
    assert_eq!((table.player().finesse.missed, table.piece().shape), (None, Shape::I));
    let finesse = table.game.stats(0).into_iter().find(|stat| stat.name == "finesse").unwrap();
    assert_eq!(finesse.value, tandem_core::sim::StatValue::Hundredths(5000));
}

fn played_out(setup: &Setup, levels: &[u8]) -> Blocks {
    let mut table = Table::of(setup);
    let mut bots =
        Vec::from_iter((0..).zip(levels).map(|(seat, &level)| BlocksBot::new(setup, seat, level)));
    for _ in 0..40_000 {
        if table.game.ending().is_some() {
            return table.game;
        }
        let inputs = Vec::from_iter(bots.iter_mut().map(|bot| bot.input(&table.game)));
        table.step_all(&inputs);
    }
    panic!("{:?} did not end", setup.options);
}

#[test]
fn a_bot_reaches_each_goal_and_no_more_cheese_comes_than_was_ordered() {
    for (mode, settings, goal) in [
        ("cheese", "lines=10", 10),
        ("cheese", "", 18),
        ("cheese", "lines=100", 100),
        ("sprint", "lines=20", 20),
        ("sprint", "lines=100", 100),
        ("finesse", "", 100),
    ] {
        let game = played_out(&setup_with(mode, "modern", 1, settings), &[4]);
        let (player, stats) = (game.player(0), game.stats(0));
        assert_eq!((game.fate(0), stats[0].name), (Fate::Finished, "time_ms"), "{mode} {settings}");
        assert!((goal..goal + 4).contains(&player.progress(&game.rules).unwrap().0));
        assert_eq!(player.tally.received, if mode == "cheese" { goal } else { 0 });
    }
}

#[test]
fn racers_dig_the_same_cheese_and_the_first_to_finish_wins() {
    let setup = setup("cheese", "league", 2, 3);
    let start = Blocks::new(&setup);
    let board = start.player(0).field.board;
    let holes = Vec::from_iter((0..10).map(|y| (0..10).find(|&x| !board.is_filled((x, y)))));
    assert!(board == start.player(1).field.board && board.height() == 10);
    assert!(holes.windows(2).all(|pair| pair[0] != pair[1]));
    let end = played_out(&setup, &[2, 5]);
    assert_eq!(end.ending(), Some(Ending::Win(SeatSet::from_iter([1]))));
    assert_eq!(end.player(0).pending.lines(), 0);
}

#[test]
fn survival_raises_a_row_a_second_under_a_piece_that_rides_up() {
    let mut table = Table::with("survival", "modern", 1, "lock_delay=120");
    table.tap(SOFT_DROP);
    table.wait(58);
    assert_eq!(table.piece().lowest_row(), 0);
    table.wait(1);
    assert_eq!((table.player().field.board.height(), table.piece().lowest_row()), (1, 1));
    let beginner = played_out(&setup("survival", "modern", 1, 1), &[1]);
    assert_eq!(beginner.player(0).tally.received, beginner.frames_played(0) / 60);
    assert!(beginner.fate(0) == Fate::Out && beginner.player(0).tally.garbage_cleared > 0);
}

#[test]
fn zen_sweeps_a_full_board_and_has_garbage_only_on_its_timer() {
    for rules in ["modern", "league", "classic"] {
        let mut table = Table::with("zen", rules, 1, "");
        (0..100).for_each(|_| table.tap(HARD_DROP));
        assert_eq!(
            (table.game.ending(), table.player().tally.pieces, table.player().tally.received),
            (None, 100, 0)
        );
    }
    let mut table = Table::with("zen", "modern", 1, "garbage_timer=2 gravity=0");
    table.wait(360);
    assert_eq!((table.player().pending.lines(), table.piece().lowest_row()), (3, 19));
}

#[test]
fn a_position_is_played_as_drawn_but_for_its_full_rows() {
    let rows = "hold T\nqueue IOOSZJLLI\nZ.........\n#########.\n";
    let mut table = from_position("zen", "modern", &format!("{rows}{}", "IIIIIIIIII\n".repeat(6)));
    assert_eq!(position::diagram(&table.game, 0).to_string(), rows);
    let mut dealt = String::new();
    for _ in 0..16 {
        dealt.push(table.piece().shape.letter());
        table.tap(HARD_DROP);
    }
    assert!(
        dealt.starts_with("IOOSZJLLI")
            && Shape::ALL.iter().all(|it| dealt[9..].contains(it.letter()))
    );
}
