//! Spins, attack and score.

use super::button::*;
use super::*;
use crate::blocks::rotation::Spin;
use crate::blocks::scoring::{Clear, Streak};

fn alone(lines: u8, spin: Spin) -> Clear {
    Streak::default().lock(lines, spin, false, Rules::MODERN.scoring())
}

fn spin_after(rules: &str, rows: &str, start: Piece, keys: &[Button]) -> Spin {
    let mut table = Table::new("marathon", rules, 1);
    table.arrange(0, board(rows), start);
    table.step(taps(keys));
    table.tap(HARD_DROP);
    let spin =
        |event| if let CueKind::Clear { clear, .. } = event { Some(clear.spin) } else { None };
    table.events().into_iter().find_map(spin).unwrap_or_default()
}

#[test]
fn a_spin_needs_three_corners_and_a_turn_as_its_last_action() {
    let (slot, upright) = ("##......../#...######/##.#######", piece(Shape::T, Facing::West, 2, 1));
    assert_eq!(spin_after("modern", slot, upright, &[ANTICLOCKWISE]), Spin::Full);
    assert_eq!(
        spin_after("modern", slot, upright, &[ANTICLOCKWISE, LEFT]),
        Spin::Full,
        "a blocked shift"
    );
    assert_eq!(spin_after("modern", slot, upright, &[CLOCKWISE]), Spin::Mini, "one front corner");
    assert_eq!(spin_after("modern", slot, upright, &[]), Spin::None);
    assert_eq!(spin_after("classic", slot, upright, &[ANTICLOCKWISE]), Spin::None);
    assert_eq!(
        spin_after("modern", &slot[11..], upright, &[ANTICLOCKWISE]),
        Spin::None,
        "two corners"
    );

    let at_the_wall = piece(Shape::T, Facing::North, 1, 1);
    assert_eq!(spin_after("modern", ".#########", at_the_wall, &[CLOCKWISE]), Spin::Mini);
    let higher = at_the_wall.moved((0, 1));
    assert_eq!(spin_after("modern", ".#########", higher, &[CLOCKWISE, LEFT]), Spin::None);
    let ledge = ".#......../........../........../........../.#........";
    assert_eq!(
        spin_after("modern", ledge, piece(Shape::T, Facing::North, 1, 1), &[CLOCKWISE]),
        Spin::Mini
    );
}

#[test]
fn each_clear_has_its_attack_and_its_points() {
    let table = [
        (Spin::None, &[(0, 0), (0, 100), (1, 300), (2, 500), (4, 800)][..]),
        (Spin::Mini, &[(0, 100), (0, 200), (1, 400)]),
        (Spin::Full, &[(0, 400), (2, 800), (4, 1200), (6, 1600)]),
    ];
    for (spin, by_lines) in table {
        for (lines, &(attack, points)) in (0..).zip(by_lines) {
            assert_eq!(
                (alone(lines, spin).attack(), alone(lines, spin).points(3)),
                (attack, 3 * points)
            );
        }
    }
}

#[test]
fn back_to_back_lasts_until_a_plain_clear() {
    let mut streak = Streak::default();
    let locks = [
        (4, Spin::None),
        (2, Spin::Full),
        (0, Spin::Full),
        (1, Spin::Mini),
        (1, Spin::None),
        (4, Spin::None),
    ];
    let worth = locks.map(|(lines, spin)| {
        let clear = streak.lock(lines, spin, false, Rules::MODERN.scoring());
        streak.lock(0, Spin::None, false, Rules::MODERN.scoring());
        (clear.attack(), clear.points(1))
    });
    assert_eq!(worth, [(4, 800), (5, 1800), (0, 400), (1, 300), (0, 100), (4, 800)]);
}

#[test]
fn a_combo_grows_until_a_lock_clears_nothing() {
    let mut streak = Streak::default();
    let clears: Vec<_> =
        (0..300).map(|_| streak.lock(1, Spin::None, false, Rules::MODERN.scoring())).collect();
    let attacks: Vec<_> = clears.iter().map(|clear| clear.attack()).collect();
    assert_eq!(attacks[..13], [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
    assert_eq!((attacks[299], clears[3].points(2)), (5, 2 * (100 + 3 * 50)));
    streak.lock(0, Spin::None, false, Rules::MODERN.scoring());
    assert_eq!(streak.lock(1, Spin::None, false, Rules::MODERN.scoring()).combo, 0);
}

#[test]
fn a_perfect_clear_sends_10_and_a_hard_drop_scores_2_a_row_at_any_level() {
    let mut table = Table::new("versus", "modern", 2);
    table.game.rules.first_level = 3;
    table.arrange(0, board("######...."), piece(Shape::I, Facing::North, 7, 12));
    table.tap(HARD_DROP);
    assert!(table.events().contains(&CueKind::Attack { target: 1, lines: 10 }));
    assert_eq!(table.player().score, 3 * 100 + 2 * 12);
}

#[test]
fn classic_sends_1_2_or_4_with_no_bonuses() {
    let mut table = Table::new("versus", "classic", 2);
    for lines in [1, 2, 3, 4, 4] {
        table.arrange_clear(0, lines);
        table.tap(HARD_DROP);
    }
    let sent: Vec<_> = table.game.travelling(0).map(|(attack, _)| attack.lines).collect();
    assert_eq!(sent, [1, 2, 4, 4]);
}

#[test]
fn a_clear_tells_the_view_its_rows() {
    let mut table = Table::solo();
    let rows = board("#########./.########./#########./.#########");
    table.arrange(0, rows, piece(Shape::I, Facing::West, 9, 10));
    table.tap(HARD_DROP);
    let landed = piece(Shape::I, Facing::West, 9, 3);
    let clear = CueKind::Clear { clear: alone(2, Spin::None), lowest_row: 1, rows: 0b101 };
    assert_eq!(
        table.events(),
        [CueKind::HardDrop { piece: landed, rows: 7 }, CueKind::Lock(landed), clear]
    );
}
