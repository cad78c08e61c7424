use tandem_core::sim::{Bot, Rng};

use super::button::HARD_DROP;
use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::garbage::{TRAVEL_FRAMES, Travelling};

/// Each seat with a clear of this many lines makes it in one frame, with no streak behind it.
fn clear(table: &mut Table, lines_by_seat: &[usize]) {
    let inputs: Vec<_> = (0..)
        .zip(lines_by_seat)
        .map(|(seat, &lines)| {
            if lines == 0 {
                return Input::NONE;
            }
            table.arrange_clear(seat, lines);
            table.game.player_mut(seat).streak = Default::default();
            taps(&[HARD_DROP])
        })
        .collect();
    table.step_all(&inputs);
}

fn pending(table: &Table) -> Vec<u32> {
    table.game.players().map(|(_, player)| player.pending.lines()).collect()
}

#[test]
fn an_attack_travels_for_20_frames() {
    let mut table = Table::new("versus", "modern", 2);
    clear(&mut table, &[4]);
    table.wait(19);
    assert_eq!(pending(&table), [0, 0]);
    table.wait(1);
    assert_eq!(pending(&table), [0, 4]);
}

#[test]
fn an_attack_first_cancels_pending_lines_oldest_first() {
    let mut table = Table::new("versus", "modern", 2);
    [1, 2].into_iter().for_each(|lines| table.player().receive(lines));
    let newer = table.player().pending.iter().last().unwrap();
    clear(&mut table, &[3]);
    assert_eq!(
        table.player().pending.iter().map(|batch| (batch.lines, batch.hole)).collect::<Vec<_>>(),
        [(1, newer.hole)]
    );
    clear(&mut table, &[4]);
    table.wait(TRAVEL_FRAMES);
    assert_eq!(pending(&table), [0, 3]);
}

#[test]
fn garbage_enters_on_a_lock_that_clears_nothing_8_lines_at_most() {
    let mut table = Table::new("versus", "modern", 2);
    [5, 6].into_iter().for_each(|lines| table.player().receive(lines));
    let holes: Vec<_> = table.player().pending.iter().map(|batch| batch.hole as i8).collect();
    clear(&mut table, &[1]);
    assert_eq!(table.player().tally.received, 0);
    table.tap(HARD_DROP);
    assert_eq!((table.player().tally.received, pending(&table)[0]), (8, 3));
    table.tap(HARD_DROP);
    let board = table.player().field.board;
    for y in 0..11 {
        let empty: Vec<_> = (0..10).filter(|&x| !board.is_filled((x, y))).collect();
        assert_eq!(empty, [holes[usize::from(y < 6)]]);
    }
}

#[test]
fn no_line_is_lost_when_many_attacks_wait() {
    let mut table = Table::new("versus", "modern", 2);
    (0..40).for_each(|_| table.player().receive(2));
    assert_eq!(pending(&table), [80, 0]);
}

#[test]
fn crossing_attacks_cancel_whenever_they_were_sent() {
    for (first, second, left) in [([4, 0], [0, 3], [0, 2]), ([0, 2], [4, 0], [0, 3])] {
        for gap in 0..TRAVEL_FRAMES + 2 {
            let mut table = Table::new("versus", "modern", 2);
            clear(&mut table, &first);
            table.wait(gap);
            clear(&mut table, &second);
            table.wait(TRAVEL_FRAMES);
            assert_eq!(pending(&table), left, "{gap} frames apart");
        }
    }
    let mut table = Table::new("versus", "modern", 2);
    clear(&mut table, &[3, 4]);
    table.wait(TRAVEL_FRAMES);
    assert_eq!(pending(&table), [2, 0]);
}

#[test]
fn attacks_go_in_turn_to_the_living() {
    let mut table = Table::new("versus", "modern", 4);
    (0..4).for_each(|_| clear(&mut table, &[2]));
    table.wait(TRAVEL_FRAMES);
    assert_eq!(pending(&table), [0, 2, 1, 1]);
    table.game.depart(2, &mut table.cues);
    clear(&mut table, &[4]);
    table.wait(TRAVEL_FRAMES);
    assert_eq!(pending(&table), [0, 2, 1, 5]);
    (0..4).for_each(|_| clear(&mut table, &[2]));
    table.wait(TRAVEL_FRAMES);
    assert_eq!(pending(&table), [0, 4, 1, 7]);
}

/// All of a seat but its attacks under way, which a rival's attack can meet.
fn own_side(game: &Blocks, seat: u8) -> Player {
    let mut player = *game.player(seat);
    player.travelling = Travelling::default();
    player
}

#[test]
fn a_top_out_that_just_happened_does_not_change_what_an_attack_cancels() {
    let [with, without] = [true, false].map(|has_left| {
        let mut table = Table::new("versus", "modern", 3);
        clear(&mut table, &[0, 0, 4]);
        table.wait(10);
        if has_left {
            table.game.depart(1, &mut table.cues);
        }
        clear(&mut table, &[4]);
        table.wait(10);
        own_side(&table.game, 0)
    });
    assert_eq!(with, without);
}

/// From every few frames of bots' matches, the rivals' next 20 frames go another way: they mash
/// keys, are handed quads or leave. The seat's own side must not notice.
#[test]
fn ping_never_touches_your_board() {
    let (mut compared, mut arrivals) = (0, 0);
    for seed in 0..26 {
        let (seats, rules) = match seed {
            ..12 => (2 + seed as u8 % 3, "modern"),
            12..14 => (2, "classic"),
            _ => (3 + seed as u8 % 6, "league"),
        };
        let mut setup = setup("versus", rules, seats.into(), seed);
        if rules == "league" {
            let targeting = ["in_turn", "random", "payback", "knock_out"][seed as usize % 4];
            for (key, value) in [
                ("targeting", targeting),
                ("teams", ["on", "off", "off"][seed as usize % 3]),
                ("messiness", "30"),
            ] {
                ENTRY.set(&mut setup, key, value).unwrap();
            }
        }
        setup.window_frames =
            [Setup::USUAL_WINDOW_FRAMES, 32, Setup::WIDEST_WINDOW_FRAMES][seed as usize % 3];
        let mut table = Table::of(&setup);
        let mut bots: Vec<_> = (0..seats).map(|seat| BlocksBot::new(&setup, seat, 3)).collect();
        let mut log = Vec::new();
        while table.game.ending().is_none() && log.len() < 2000 {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&table.game)).collect();
            log.push((table.game.clone(), inputs.clone()));
            table.step_all(&inputs);
        }
        let mut rng = Rng::new(seed, 0);
        for window in log.windows(usize::from(setup.window_frames) + 2).step_by(3) {
            let own = rng.below(seats.into()) as u8;
            table.game = window[0].0.clone();
            for pair in window.windows(2) {
                let mut inputs = pair[0].1.clone();
                for rival in (0..seats).filter(|&seat| seat != own) {
                    inputs[usize::from(rival)] = misbehave(&mut table, rival, &mut rng);
                }
                if table.game.ending().is_some() {
                    break;
                }
                table.step_all(&inputs);
                assert_eq!(own_side(&table.game, own), own_side(&pair[1].0, own), "seed {seed}");
                compared += 1;
            }
            arrivals +=
                table.game.player(own).tally.arrivals - window[0].0.player(own).tally.arrivals;
        }
    }
    assert!(compared > 50_000 && arrivals > 300, "{compared} frames, {arrivals} arrivals");
}

pub(super) fn misbehave(table: &mut Table, rival: u8, rng: &mut Rng) -> Input {
    match rng.below(60) {
        0 => table.game.depart(rival, &mut table.cues),
        1..6 if table.game.player(rival).is_playing() => {
            table.arrange_clear(rival, 4);
            return taps(&[HARD_DROP]);
        }
        _ => {}
    }
    Input { held: rng.next_u32() as u16, presses: rng.next_u32() as u16, ..Input::NONE }
}
