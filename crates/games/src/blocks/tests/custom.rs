//! What a host's options do.

use tandem_core::sim::Bot;

use super::button::*;
use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::garbage::TRAVEL_FRAMES;

fn versus(seats: usize, settings: &str) -> Table {
    Table::with("versus", "modern", seats, settings)
}

/// Sends a plain quad from `seat`, and lets it arrive.
fn quad(table: &mut Table, seat: u8) {
    table.arrange_clear(seat, 4);
    table.game.player_mut(seat).streak = Default::default();
    let mut inputs = vec![Input::NONE; usize::from(seat)];
    inputs.push(taps(&[HARD_DROP]));
    table.step_all(&inputs);
    table.wait(TRAVEL_FRAMES);
}

fn pending(table: &Table) -> Vec<u32> {
    table.game.players().map(|(_, player)| player.pending.lines()).collect()
}

#[test]
fn gravity_lock_delay_and_hold_follow_their_options() {
    let rows_fallen = |settings| {
        let mut table = versus(2, settings);
        let before = table.piece().y;
        table.wait(120);
        before - table.piece().y
    };
    assert_eq!(["gravity=0", "", "gravity=500"].map(rows_fallen), [0, 2, 10]);
    let mut table = versus(2, "lock_delay=60 hold=off");
    table.arrange(0, Board::default(), piece(Shape::T, Facing::North, 4, 0));
    table.tap(HOLD);
    table.wait(58);
    assert_eq!((table.player().hold, table.player().tally.pieces), (None, 0));
    table.wait(1);
    assert_eq!(table.player().tally.pieces, 1);
}

#[test]
fn randomisers_differ_in_their_repeats_and_queues_may_be_separate() {
    let dealt = |settings: &str, seat: u8| {
        let game = versus(2, settings).game;
        let mut dealer = game.player(seat).dealer;
        Vec::from_iter((0..4900).map(|_| dealer.deal(&game.rules)))
    };
    let repeats =
        |settings| dealt(settings, 0).windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert!(
        (600..800).contains(&repeats("randomiser=random"))
            && (60..140).contains(&repeats("randomiser=few_repeats"))
    );
    assert_eq!(dealt("", 0), dealt("", 1));
    assert_ne!(dealt("same_pieces=off", 0), dealt("same_pieces=off", 1));
}

#[test]
fn the_multiplier_and_a_handicap_scale_an_attack_and_lose_no_fraction() {
    for (settings, seat, lines) in
        [("garbage=150", 0, 30), ("handicap_1=85", 0, 3), ("handicap_1=85", 1, 20)]
    {
        let mut table = versus(2, settings);
        (0..5).for_each(|_| quad(&mut table, seat));
        assert_eq!(pending(&table)[usize::from(1 - seat)], lines, "{settings}");
    }
}

#[test]
fn the_cap_and_messiness_shape_what_enters() {
    for (settings, lines, changes) in
        [("garbage_cap=3", 3, 0), ("garbage_cap=12 messiness=100", 12, 11)]
    {
        let mut table = versus(2, settings);
        table.player().receive(14);
        table.tap(HARD_DROP);
        let board = table.player().field.board;
        let holes = Vec::from_iter((0..lines).map(|y| (0..10).find(|&x| !board.is_filled((x, y)))));
        assert_eq!(table.player().tally.received, lines as u32);
        assert_eq!(holes.windows(2).filter(|pair| pair[0] != pair[1]).count(), changes);
    }
}

#[test]
fn each_targeting_finds_its_rival_and_spares_the_team() {
    let mut table = versus(4, "teams=on");
    (0..4).for_each(|_| quad(&mut table, 0));
    assert_eq!(pending(&table), [0, 8, 0, 8]);

    let mut table = versus(4, "targeting=payback");
    quad(&mut table, 3);
    (0..3).for_each(|_| quad(&mut table, 0));
    assert_eq!(pending(&table), [0, 0, 0, 8]);

    let mut table = versus(4, "targeting=knock_out");
    table.game.player_mut(2).field.raise(5, 0);
    table.wait(TRAVEL_FRAMES);
    table.game.player_mut(3).field.raise(8, 0);
    quad(&mut table, 0);
    assert_eq!(pending(&table), [0, 0, 4, 0], "it goes by the boards of 20 frames ago");

    let mut table = versus(4, "targeting=random gravity=0");
    let aim = |_| {
        quad(&mut table, 0);
        table.player().last_aim
    };
    let aims = Vec::from_iter((0..30).map(aim));
    assert!((1..4).all(|rival| aims.windows(2).any(|pair| pair == [rival; 2])), "{aims:?}");
}

#[test]
fn bots_clear_lines_under_the_oddest_options() {
    for rules in ["modern", "league"] {
        for settings in [
            "gravity=0 hold=off previews=1",
            "gravity=1000 lock_delay=10 randomiser=random spins=none",
        ] {
            let setup = setup_with("marathon", rules, 1, settings);
            let (mut table, mut bot) = (Table::of(&setup), BlocksBot::new(&setup, 0, 4));
            (0..2000).for_each(|_| table.step(bot.input(&table.game)));
            assert!(
                table.player().tally.lines >= 20,
                "{rules} {settings}: {:?}",
                table.player().tally
            );
        }
    }
}
