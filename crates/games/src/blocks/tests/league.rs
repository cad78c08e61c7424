//! The league's rules, against the shared vectors and on boards.

use serde_json::{Value, json};
use tandem_core::sim::Bot;

use super::button::*;
use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::garbage::TRAVEL_FRAMES;
use crate::blocks::league;
use crate::blocks::piece::Offset;
use crate::blocks::rotation::Spin;
use crate::blocks::scoring::Streak;

fn vectors(kind: &str) -> Vec<Value> {
    let all: Value =
        serde_json::from_str(include_str!("../../../../../tests/data/league-vectors.json"))
            .unwrap();
    all[kind].as_array().unwrap().clone()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap() as u32
}

fn numbers(value: &Value) -> Vec<u32> {
    value.as_array().unwrap().iter().map(number).collect()
}

fn duel() -> Table {
    Table::new("versus", "league", 2)
}

#[test]
fn every_attack_vector_passes() {
    assert_eq!(vectors("attack").len(), 41);
    for vector in vectors("attack") {
        let mut streak = Streak::default();
        for step in vector["steps"].as_array().unwrap() {
            let spin = [("mini", Spin::Mini), ("full", Spin::Full)]
                .into_iter()
                .find(|it| step["spin"] == it.0);
            let (before, spin) = (streak, spin.map_or(Spin::None, |it| it.1));
            let clear = streak.lock(
                number(&step["lines"]) as u8,
                spin,
                step["all_clear"] == true,
                Rules::LEAGUE.scoring(),
            );
            let parts =
                league::attack(before, clear, step["garbage"] == true, number(&vector["frame"]));
            let found = json!([
                Vec::from_iter(parts.into_iter().filter(|&it| it > 0)),
                streak.chain,
                streak.clears
            ]);
            assert_eq!(
                found,
                json!([step["parts"], step["streak"], step["run"]]),
                "{} {step}",
                vector["name"]
            );
        }
    }
}

#[test]
fn every_cancel_vector_passes() {
    assert_eq!(vectors("cancel").len(), 10);
    for vector in vectors("cancel") {
        let mut player = *duel().player();
        numbers(&vector["pending"]).into_iter().for_each(|lines| player.receive(lines as u8));
        (player.tally.pieces, player.tally.sent) =
            (number(&vector["piece"]) - 1, number(&vector["sent_before"]));
        let cancelled = player.strike(numbers(&vector["parts"]), &Rules::LEAGUE, 0);
        let (sent, left) = (
            Vec::from_iter(player.travelling.slot(TRAVEL_FRAMES).parts()),
            Vec::from_iter(player.pending.iter().map(|it| it.lines)),
        );
        assert_eq!(
            json!([cancelled, sent, left]),
            json!([vector["cancelled"], vector["sent"], vector["remaining"]]),
            "{vector}"
        );
    }
}

/// Each offset of each turn, as the rules list it, on a board that is full but for the piece's two places.
#[test]
fn every_kick_is_taken_on_a_board() {
    use Facing::{East, North, South, West};
    let halves: [(Facing, &[Offset]); 4] = [
        (North, &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
        (South, &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
        (East, &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
        (West, &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
    ];
    let of_i: [(Facing, Button, &[Offset]); 8] = [
        (North, CLOCKWISE, &[(1, 0), (-2, 0), (-2, -1), (1, 2)]),
        (East, ANTICLOCKWISE, &[(-1, 0), (2, 0), (-1, -2), (2, 1)]),
        (East, CLOCKWISE, &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
        (South, ANTICLOCKWISE, &[(-2, 0), (1, 0), (-2, 1), (1, -2)]),
        (South, CLOCKWISE, &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
        (West, ANTICLOCKWISE, &[(1, 0), (-2, 0), (1, 2), (-2, -1)]),
        (West, CLOCKWISE, &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
        (North, ANTICLOCKWISE, &[(-1, 0), (2, 0), (2, -1), (-1, 2)]),
    ];
    let of_others: [(Facing, Button, &[Offset]); 8] = [
        (North, CLOCKWISE, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
        (East, ANTICLOCKWISE, &[(1, 0), (1, -1), (0, 2), (1, 2)]),
        (East, CLOCKWISE, &[(1, 0), (1, -1), (0, 2), (1, 2)]),
        (South, ANTICLOCKWISE, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
        (South, CLOCKWISE, &[(1, 0), (1, 1), (0, -2), (1, -2)]),
        (West, ANTICLOCKWISE, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
        (West, CLOCKWISE, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
        (North, ANTICLOCKWISE, &[(1, 0), (1, 1), (0, -2), (1, -2)]),
    ];
    let others = &[Shape::J, Shape::L, Shape::S, Shape::T, Shape::Z][..];
    let turns = (of_i
        .into_iter()
        .chain(halves.map(|(from, kicks)| (from, HALF_TURN, &kicks[..1])))
        .map(|it| (&[Shape::I][..], it)))
    .chain(
        of_others
            .into_iter()
            .chain(halves.map(|(from, kicks)| (from, HALF_TURN, kicks)))
            .map(|it| (others, it)),
    );
    let mut taken = 0;
    for (shapes, (from, key, kicks)) in turns {
        let quarters = [(CLOCKWISE, 1), (HALF_TURN, 2), (ANTICLOCKWISE, 3)]
            .iter()
            .find(|it| it.0 == key)
            .unwrap()
            .1;
        for (test, &kick) in kicks.iter().enumerate() {
            let is_taken_by = |&&shape: &&Shape| {
                let (start, turned) =
                    (piece(shape, from, 4, 8), piece(shape, from.after(quarters), 4, 8));
                let mut board = Board { columns: [(1 << 16) - 1; 10] };
                let places = start.cells().into_iter().chain(turned.moved(kick).cells());
                places.for_each(|(x, y)| board.columns[x as usize] &= !(1 << y));
                let first = [(0, 0)]
                    .iter()
                    .chain(&kicks[..=test])
                    .map(|&by| turned.moved(by))
                    .find(|&it| board.fits(it));
                let mut table = duel();
                table.arrange(0, board, start);
                table.tap(key);
                assert_eq!(Some(table.piece()), first, "{shape:?} from {from:?} by {key}");
                first == Some(turned.moved(kick))
            };
            assert!(
                shapes.iter().filter(is_taken_by).count() > 0,
                "{kick:?} from {from:?} by {key} is never taken"
            );
            taken += 1;
        }
    }
    assert_eq!(taken, 8 * 4 + 4 + 8 * 4 + 4 * 5);
}

#[test]
fn a_piece_enters_a_row_higher_and_steps_down_in_its_second_frame() {
    let mut table = duel();
    let rows = [0, 1, 1, 49, 1].map(|frames| {
        table.wait(frames);
        table.piece().lowest_row()
    });
    assert_eq!(rows, [21, 21, 20, 20, 19]);
}

#[test]
fn gravity_grows_after_two_minutes() {
    let gravity = |frames| Rules::LEAGUE.gravity(frames, 0);
    assert_eq!([0, 7200, 7260].map(gravity), [2400, 2400, 2820]);
}

#[test]
fn it_locks_past_30_frames_or_once_grounded_with_no_resets_left() {
    let mut table = duel();
    table.arrange(0, Board::default(), piece(Shape::T, Facing::North, 4, 0));
    table.wait(30);
    assert_eq!(table.player().tally.pieces, 0);
    table.wait(1);
    assert_eq!(table.player().tally.pieces, 1);
    table.arrange(0, Board::default(), piece(Shape::T, Facing::North, 4, 0));
    let pieces_after = |number: usize| {
        table.tap([LEFT, RIGHT][number % 2]);
        table.player().tally.pieces
    };
    assert_eq!(Vec::from_iter((0..15).map(pieces_after))[13..], [1, 2]);
}

#[test]
fn any_piece_that_is_stuck_after_a_turn_is_a_mini_and_keeps_the_chain() {
    for (rules, settings, spin) in [
        ("league", "", Spin::Mini),
        ("modern", "", Spin::None),
        ("modern", "spins=all", Spin::Mini),
        ("league", "spins=t", Spin::None),
    ] {
        let mut table = Table::with("versus", rules, 2, settings);
        table.arrange(
            0,
            board("#........./#####..###/####..####"),
            piece(Shape::S, Facing::East, 4, 2),
        );
        table.step(taps(&[SOFT_DROP, CLOCKWISE]));
        assert_eq!(table.player().falling.unwrap().spin, spin, "{rules} {settings}");
        table.tap(HARD_DROP);
        assert_eq!(
            (table.player().tally.lines, table.player().streak.chain),
            (2, u16::from(spin == Spin::Mini))
        );
    }
}

#[test]
fn a_piece_that_would_overlap_rises_after_a_clear_and_only_then() {
    for (lines, survives) in [(1, true), (0, false)] {
        let mut table = duel();
        let rows = "...####.../".repeat(25) + &"#########./".repeat(lines);
        table.arrange(0, board(&rows), piece(Shape::I, Facing::West, 9, 2));
        table.tap(HARD_DROP);
        assert_eq!(table.player().falling.map(|it| it.piece.lowest_row()), survives.then_some(25));
    }
}

#[test]
fn a_surge_arrives_as_three_attacks_and_a_quad_that_digs_sends_one_more() {
    let mut table = duel();
    table.player().streak = Streak { clears: 0, back_to_back: true, chain: 9 };
    table.arrange_clear(0, 2);
    table.tap(HARD_DROP);
    assert!(table.events().contains(&CueKind::Surge { lines: 8 }));
    table.player().streak = Streak::default();
    table.arrange(0, board("#........."), piece(Shape::I, Facing::West, 9, 9));
    table.player().field.raise(4, 9);
    table.tap(HARD_DROP);
    table.wait(TRAVEL_FRAMES);
    assert_eq!(
        Vec::from_iter(table.game.player(1).pending.iter().map(|it| it.lines)),
        [3, 3, 2, 1, 5]
    );
    assert_eq!((table.player().tally.surges, table.player().tally.garbage_cleared), (1, 4));
}

#[test]
fn eight_bots_surge_cancel_and_finish_alone_and_in_teams() {
    for (settings, winners) in [("teams=off", 1), ("teams=on", 4)] {
        let setup = setup_with("versus", "league", 8, settings);
        let (mut table, mut bots) =
            (Table::of(&setup), Vec::from_iter((0..8).map(|seat| BlocksBot::new(&setup, seat, 3))));
        while table.game.ending().is_none() && table.game.frame < 30_000 {
            table.step_all(&Vec::from_iter(bots.iter_mut().map(|bot| bot.input(&table.game))));
        }
        assert!(
            matches!(table.game.ending(), Some(tandem_core::sim::Ending::Win(seats)) if seats.len() == winners)
        );
        let total =
            |count: fn(&Player) -> u32| table.game.players().map(|it| count(it.1)).sum::<u32>();
        assert!(
            total(|it| it.tally.surges) > 0
                && total(|it| it.tally.cancelled) > 0
                && total(|it| it.tally.received) > 50
        );
    }
}
