use std::collections::BTreeMap;

use fearless_simd::Level;
use serde_json::Value;
use tandem_core::sim::Rng;

use super::*;
use crate::blocks::hands::Hands;
use crate::blocks::movegen::{PairCounter, Placement, Turns, count_placements, placements};
use crate::blocks::perft;
use crate::blocks::piece::Offset;
use crate::blocks::rotation::{Rotation, Spin, Turn};

fn vectors(name: &str) -> Vec<Value> {
    let all: Value =
        serde_json::from_str(include_str!("../../../../../tests/data/blocks-vectors.json"))
            .unwrap();
    all[name].as_array().unwrap().clone()
}

fn sorted_cells(piece: Piece) -> [Offset; 4] {
    let mut cells = piece.cells();
    cells.sort_unstable();
    cells
}

fn generated(board: &Board, shape: Shape, turns: Turns) -> Vec<Placement> {
    let mut found = Vec::new();
    placements(board, shape, turns, &mut found);
    found
}

/// One position at a time, by the moves that the game itself makes: the best spin for each set of cells.
fn plain_search(board: &Board, shape: Shape, turns: Turns) -> BTreeMap<[Offset; 4], Spin> {
    let (rotation, turns) = match turns {
        Turns::Quarter => (Rotation::Kicking, &[Turn::Clockwise, Turn::Anticlockwise][..]),
        Turns::QuarterAndHalf => {
            (Rotation::Kicking, &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half][..])
        }
        Turns::Even => (Rotation::Even, &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half][..]),
        Turns::Pivot => (Rotation::Pivoting, &[Turn::Anticlockwise][..]),
    };
    let mut found = BTreeMap::new();
    let mut seen = [[[false; 64]; 16]; 4];
    let mut open: Vec<_> =
        board.enter(shape).map(|piece| (piece, Spin::None)).into_iter().collect();
    while let Some((piece, spin)) = open.pop() {
        if !board.fits(piece.moved((0, -1))) {
            let best = found.entry(sorted_cells(piece)).or_insert(spin);
            *best = spin.max(*best);
        }
        let seen = &mut seen[piece.facing as usize][(piece.x + 2) as usize][(piece.y + 2) as usize];
        if !std::mem::replace(seen, true) {
            let shifted = [(-1, 0), (1, 0), (0, -1)].map(|by| (piece.moved(by), Spin::None));
            open.extend(shifted.into_iter().filter(|moved| board.fits(moved.0)));
            open.extend(turns.iter().filter_map(|&turn| rotation.turn(board, piece, turn)));
        }
    }
    found
}

/// From loose to dense, mostly of the heights at which the generator changes its grid.
fn random_board(seed: u64) -> Board {
    let mut rng = Rng::new(seed, 0);
    let tallest = if seed.is_multiple_of(4) { 40 } else { 18 };
    let (rows, percent) = (rng.below(tallest + 1), 10 + rng.below(60));
    let mut board = Board::default();
    for column in &mut board.columns {
        let height = if rng.below(3) == 0 { rng.below(rows + 1) } else { rows };
        *column = (0..height).map(|y| u64::from(rng.below(100) < percent) << y).sum();
    }
    board.remove_rows(board.full_rows());
    board
}

fn check_against_plain_search(board: &Board, shape: Shape) {
    for turns in [Turns::Quarter, Turns::QuarterAndHalf, Turns::Even, Turns::Pivot] {
        let (fast, plain) = (generated(board, shape, turns), plain_search(board, shape, turns));
        let by_cells: BTreeMap<_, _> =
            fast.iter().map(|at| (sorted_cells(at.piece), at.spin)).collect();
        assert_eq!((fast.len(), &by_cells), (plain.len(), &plain), "{shape:?} {turns:?} {board:?}");
        if turns == Turns::Quarter {
            assert_eq!(count_placements(board, shape) as usize, plain.len(), "{shape:?} {board:?}");
        }
    }
}

/// Plays the inputs for a placement in the game, and returns what locked.
fn play_out(table: &mut Table, wish: Placement) -> Placement {
    let mut hands = Hands::new(vec![wish]);
    for _ in 0..3000 {
        table.step(hands.input(&table.game, 0));
        match table.events()[..] {
            [CueKind::HardDrop { piece, .. }, _, CueKind::Clear { clear, .. }, ..] => {
                return Placement { piece, spin: clear.spin };
            }
            [CueKind::HardDrop { piece, .. }, ..] => return piece.into(),
            _ => {}
        }
    }
    panic!("{wish:?} was never dropped");
}

/// Returns how many placements it played.
fn check_inputs(board: &Board, shape: Shape, rules: &str, handling: Handling) -> usize {
    let Some(entry) = board.enter(shape) else { return 0 };
    let mut table = Table::new("marathon", rules, 1);
    table.player().handling = handling;
    table.arrange(0, *board, entry);
    let start = table.game.clone();
    let wishes = generated(board, shape, start.rules.rotation.into());
    for &wish in &wishes {
        table.game = start.clone();
        let locked = play_out(&mut table, wish);
        let outcome = |at: Placement| (sorted_cells(at.piece), at.spin);
        assert_eq!(outcome(locked), outcome(wish), "{rules} {wish:?} {board:?}");
    }
    wishes.len()
}

fn check_boards(seeds: u64, played_seeds: u64) {
    let mut played = 0;
    for seed in 0..seeds {
        let board = random_board(seed);
        Shape::ALL.into_iter().for_each(|shape| check_against_plain_search(&board, shape));
        if seed < played_seeds {
            let rules = if seed.is_multiple_of(5) { "classic" } else { "modern" };
            played +=
                check_inputs(&board, Shape::ALL[seed as usize % 7], rules, Handling::default());
        }
    }
    println!("{seeds} boards agree; {played} placements were reached by their inputs");
    assert!(played as u64 > 10 * played_seeds);
}

#[test]
fn the_generator_agrees_with_a_plain_search_and_its_inputs_reach_each_placement() {
    check_boards(500, 150);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn the_generator_agrees_on_100_000_boards() {
    check_boards(100_000, 100_000);
}

#[test]
fn an_instant_soft_drop_waits_for_gravity_to_reach_a_ledge() {
    let ledge = board("###......./........../###......./###......./###.......");
    assert_eq!(
        check_inputs(
            &ledge,
            Shape::I,
            "modern",
            Handling { soft_drop: Handling::INSTANT_SOFT_DROP, ..Handling::default() }
        ),
        17 + 3
    );
}

#[test]
fn a_spin_gets_its_longer_route_where_a_plain_one_reaches_the_same_cells() {
    let board = Board { columns: [2, 134, 64, 48, 2, 224, 0, 0, 193, 0] };
    let mini = Placement { piece: piece(Shape::T, Facing::West, 4, 6), spin: Spin::Mini };
    let mut table = Table::solo();
    table.arrange(0, board, Piece::entering(Shape::T));
    assert_eq!(play_out(&mut table, mini), mini);
}

#[test]
fn perft_gives_the_known_counts() {
    for (pieces, nodes) in (1..).zip([17, 153, 5_266, 188_374, 3_497_187]) {
        assert_eq!(perft(&"IOLJS"[..pieces], ""), Ok(nodes));
    }
}

#[test]
#[ignore = "takes two seconds with --release"]
fn perft_gives_the_known_counts_for_six_and_seven_pieces() {
    assert_eq!(perft("IOLJSZ", ""), Ok(67_002_200));
    assert_eq!(perft("IOLJSZT", ""), Ok(2_647_076_135));
}

/// Those that this processor has. Listing placements uses none of them.
fn vector_levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.push(Level::new());
    levels
}

#[test]
fn counting_pairs_in_vectors_agrees_with_placing_each_piece() {
    for seed in 0..600 {
        let (board, first, second) =
            (random_board(seed), Shape::ALL[seed as usize % 7], Shape::ALL[seed as usize / 7 % 7]);
        let boards =
            generated(&board, first, Turns::Quarter).into_iter().map(|at| board.after(at.piece).0);
        let pairs: usize =
            boards.map(|board| generated(&board, second, Turns::Quarter).len()).sum();
        let row =
            |y| board.columns.map(|column| if column >> y & 1 == 0 { "." } else { "#" }).concat();
        let rows: Vec<_> = (0..board.height()).rev().map(row).collect();
        let queue = String::from_iter([first.letter(), second.letter()]);
        assert_eq!(perft(&queue, &rows.join("/")), Ok(pairs as u64), "{queue} {rows:?}");
        for level in vector_levels() {
            let mut counter = PairCounter::new([first, second], level);
            assert!(
                !counter.add(&board) || counter.total() == pairs as u64,
                "{level:?} {queue} {rows:?}"
            );
        }
    }
}

#[test]
fn every_placement_vector_holds() {
    let vectors = vectors("placements");
    assert_eq!(vectors.len(), 16);
    for vector in vectors {
        let rows = vector["board"].as_str().unwrap();
        for (queue, count) in vector["counts"].as_object().unwrap() {
            assert_eq!(perft(queue, rows).ok(), count.as_u64(), "{queue} on {rows}");
        }
    }
}

#[test]
fn every_t_spin_vector_holds() {
    let vectors = vectors("t_spins");
    assert_eq!(vectors.len(), 5);
    for vector in vectors {
        let board = board(vector["board"].as_str().unwrap());
        let facing = Facing::ALL["0R2L".find(vector["turn"].as_str().unwrap()).unwrap()];
        let [x, y] = [0, 1].map(|axis| vector["centre"][axis].as_i64().unwrap() as i8);
        let spin = if vector["spin"] == "full" { Spin::Full } else { Spin::Mini };
        let wish = Placement { piece: piece(Shape::T, facing, x, y), spin };
        assert!(generated(&board, Shape::T, Turns::Quarter).contains(&wish), "{vector}");

        let mut table = Table::solo();
        table.arrange(0, board, Piece::entering(Shape::T));
        assert_eq!(play_out(&mut table, wish), wish, "{vector}");
        assert_eq!(vector["lines"], table.player().tally.lines);
        table.tap(button::HARD_DROP);
        assert_eq!(table.player().tally.spins, 1);
    }
}

#[test]
fn perft_reads_what_people_type_and_names_what_is_wrong() {
    assert_eq!(
        perft(" i, o\n", "\u{FEFF}#.........\r\n##........ /"),
        perft("IO", "#........./##........")
    );
    let too_high = "........../".repeat(41);
    for (queue, rows, cause) in [
        ("", "", "has 0 pieces"),
        ("IOLJSZTIOLJ", "", "has 11 pieces"),
        ("IX", "", "\"X\" is not a piece"),
        ("I\u{1b}", "", "\"\\u{1b}\" is not a piece"),
        ("I", "........../...", "row 2 of the board has 3 cells"),
        ("I", "....é.....", "row 1 of the board has \"é\""),
        ("I", "##########", "row 1 of the board is full"),
        ("I", &too_high, "has 41 rows"),
    ] {
        let error = perft(queue, rows).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(perft("IO", &"#########./".repeat(40)), Ok(0), "the piece cannot enter");
}
