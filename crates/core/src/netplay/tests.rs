//! The guard and the log against the packets that are known to break ggrs.

use super::*;
use crate::catalogue::Choices;
use crate::replay::Header;
use crate::sim::{Input, Rng, Setup, StatValue};
use crate::toys::TOYS;

const WINDOW_FRAMES: u8 = Setup::USUAL_WINDOW_FRAMES;
const US: MemberId = MemberId(1);
const THEM: MemberId = MemberId(2);

struct Table {
    rollback: Rollback,
    log: ConfirmedLog,
}

impl Table {
    /// Ten frames into a match in which the other peer has said nothing.
    fn new() -> Self {
        let setup = TOYS.games[0].bot_match(&Choices::default(), 2, 1).unwrap();
        let first = TOYS.start(&setup).unwrap();
        let log = ConfirmedLog::new(&Header::new(setup, 0), first);
        let lineup = Lineup {
            takes_rows: false,
            me: US,
            owners: vec![Some(US), Some(THEM)],
            onlookers: Vec::new(),
            window_frames: WINDOW_FRAMES,
        };
        let mut table = Self { rollback: Rollback::new(&lineup, &log).unwrap(), log };
        table.advance(10);
        table
    }

    fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.rollback
                .advance(&mut |_, _| Input::NONE.tap(0), &mut self.log, &mut CueFilter::default())
                .unwrap();
        }
    }

    /// Checks that the match goes on as if the packet had never come.
    fn assert_refuses(mut self, packet: &InputPacket, violation: Violation) {
        assert_eq!(self.rollback.receive(THEM, packet), Err(violation));
        assert_eq!(self.rollback.receive(THEM, &honest()), Ok(()));
        self.advance(1);
        assert_eq!(self.log.frames(), 5);
    }
}

fn honest() -> InputPacket {
    InputPacket {
        acknowledged: 3,
        lead_frames: 2,
        finds_slow: false,
        beat: Default::default(),
        start_frame: 0,
        frames: 5,
        changes: Vec::new(),
    }
}

#[test]
fn two_hundred_frames_at_once_are_refused() {
    Table::new()
        .assert_refuses(&InputPacket { frames: 200, ..honest() }, Violation::ImpossibleFrames);
}

#[test]
fn a_far_start_frame_is_refused() {
    for start_frame in [1, 1000, i32::MAX as u32, u32::MAX] {
        Table::new()
            .assert_refuses(&InputPacket { start_frame, ..honest() }, Violation::ImpossibleFrames);
    }
}

#[test]
fn acknowledging_frames_never_sent_is_refused() {
    Table::new()
        .assert_refuses(&InputPacket { acknowledged: 11, ..honest() }, Violation::ImpossibleFrames);
}

#[test]
fn a_change_outside_the_senders_seats_and_frames_is_refused() {
    Table::new().assert_refuses(
        &InputPacket { changes: vec![(2, [1, 0]), (2, [1, 0])], ..honest() },
        Violation::OutOfRange,
    );
    assert_eq!(Table::new().rollback.receive(MemberId(3), &honest()), Err(Violation::NotAllowed));
}

/// In ggrs's own packet, `[0x80]` as the inputs panics it and seven bytes can ask for a terabyte.
#[test]
fn a_cut_off_number_or_a_huge_length_does_not_decode() {
    let head = postcard::to_stdvec(&honest()).unwrap();
    for changes in [&[0x80][..], &[0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 0x01]] {
        let bytes = [&head[..head.len() - 1], changes].concat();
        let usage = allocation_counter::measure(|| {
            assert!(postcard::from_bytes::<InputPacket>(&bytes).is_err())
        });
        assert!(usage.bytes_max <= 1 << 20);
    }
}

/// The packet has no disconnect flag, which leaves one way to ggrs's disconnect path: 128 frames unacknowledged.
#[test]
fn a_peer_cannot_bring_about_a_false_disconnect() {
    let (mut table, reach) = (Table::new(), reach_frames(WINDOW_FRAMES));
    let refused = (0..200).filter(|&start_frame| {
        table.advance(1);
        table
            .rollback
            .receive(THEM, &InputPacket { acknowledged: 0, start_frame, frames: 1, ..honest() })
            .is_err()
    });
    assert_eq!(refused.count(), 200 - reach as usize);
    assert_eq!((table.log.frames(), table.log.state().has_ended()), (reach, false));
}

#[test]
fn a_log_is_believed_only_where_it_fits_ours_and_our_own_moves() {
    let mut table = Table::new();
    table.rollback.receive(THEM, &honest()).unwrap();
    table.advance(1);
    let mut longer = table.log.tail();
    longer.frames += 1;
    longer.words.extend_from_within(..2);
    let mut next = table.log.continuation(&longer).unwrap()[0].to_vec();
    assert!(table.rollback.vouches_for(0, &next) && !table.rollback.vouches_for(20, &next));
    next[0] = Input::DEPARTED;
    assert!(!table.rollback.vouches_for(0, &next));

    longer.words[5] = [1, 0];
    assert_eq!(table.log.continuation(&longer), Err(Violation::ForgedLog));
    assert_eq!(
        table.log.continuation(&LogTail { frames: u32::MAX, ..longer }),
        Err(Violation::ImpossibleFrames)
    );
}

#[test]
fn an_input_that_would_be_mispredicted_leaves_in_its_own_tick() {
    let mut table = Table::new();
    let mut theirs = guard::Exchange::new(1, WINDOW_FRAMES);
    let idle = theirs.due_packet(1, 0, true).unwrap();
    table.rollback.receive(THEM, &InputPacket { beat: idle.beat, frames: 20, ..honest() }).unwrap();
    let (held, tapped) = (Input::NONE.press(0).sustained(), Input::NONE.tap(0));
    let inputs = [tapped, Input::NONE, held, held, held, Input::NONE, tapped, tapped, Input::NONE];
    let sent = inputs.map(|input| {
        let Table { rollback, log } = &mut table;
        rollback.advance(&mut |_, _| input, log, &mut CueFilter::default()).unwrap();
        rollback.packets(1).count()
    });
    assert_eq!(sent, [1, 0, 1, 0, 0, 1, 1, 1, 0]);
}

/// The game sees every press once and in order, whatever the delay does meanwhile.
#[test]
fn a_delay_that_keeps_changing_loses_and_repeats_no_press() {
    let (setup, mut rng) =
        (TOYS.games[0].bot_match(&Choices::default(), 2, 1).unwrap(), Rng::new(1, 0));
    let mut tables = [US, THEM].map(|me| {
        let log = ConfirmedLog::new(&Header::new(setup.clone(), 0), TOYS.start(&setup).unwrap());
        let (owners, onlookers) = (vec![Some(US), Some(THEM)], Vec::new());
        let lineup =
            Lineup { me, owners, onlookers, window_frames: WINDOW_FRAMES, takes_rows: false };
        Table { rollback: Rollback::new(&lineup, &log).unwrap(), log }
    });
    let mut presses = [0; 2];
    for tick in 0..2000 {
        for (side, from) in [US, THEM].into_iter().enumerate() {
            let Table { rollback, log } = &mut tables[side];
            if rng.below(20) == 0 {
                rollback.set_delay(rng.below(u32::from(MAX_DELAY_FRAMES) + 1) as u8);
            }
            let is_pressed = (300..1800).contains(&tick) && rng.below(20) == 0;
            let mut source = |_, _: &_| {
                presses[side] += u64::from(is_pressed);
                Input::NONE.press_if(0, is_pressed)
            };
            rollback.advance(&mut source, log, &mut CueFilter::default()).unwrap();
            for (_, packet) in Vec::from_iter(rollback.packets(1)) {
                tables[1 - side].rollback.receive(from, &packet).unwrap();
            }
        }
    }
    for Table { log, .. } in &tables {
        let taps = [0, 1].map(|seat| log.state().stats(seat)[0].value);
        assert_eq!(taps, presses.map(StatValue::Count));
    }
    assert!(presses.iter().all(|&count| count > 50));
}
