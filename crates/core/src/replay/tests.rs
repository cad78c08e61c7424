//! The format, and the reader against every kind of bad file.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::format::{self, tag};
use super::*;
use crate::catalogue::Choices;
use crate::sim::{
    Cues, Input, Line, MAX_FRAMES, MAX_SEATS, Outcome, PersonKey, Rng, SeatSet, Setup, State,
    max_frames,
};
use crate::toys::{THRONG, TOYS};

impl Replay {
    /// Reads a replay of a toy game.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        TOYS.read_replay(bytes)
    }
}

/// Plays `setup` to its end, and gives the replay and every state.
pub(crate) fn record(
    setup: &Setup,
    mut input: impl FnMut(u8, &State) -> Input,
) -> (Vec<u8>, Vec<State>) {
    let (mut state, mut cues) = (TOYS.start(setup).unwrap(), Cues::default());
    let (mut writer, mut states) = (Writer::undated(setup), vec![state.clone()]);
    while !state.has_ended() {
        let inputs: Vec<_> = (0..setup.seats.len() as u8).map(|seat| input(seat, &state)).collect();
        state.step(&inputs, &mut cues);
        writer.frame(&inputs, &state);
        states.push(state.clone());
    }
    writer.finish(&state, &MatchResult::new(&state, state.verdict().unwrap()));
    (writer.take(), states)
}

fn setup(frames: u32) -> Setup {
    TOYS.games[0]
        .bot_match(&Choices { frame_limit: Some(frames), ..Choices::default() }, 2, 1)
        .unwrap()
}

fn sample() -> Vec<u8> {
    let setup = setup(400);
    let mut monkeys = TOYS.games[0].monkeys(&setup);
    record(&setup, |seat, _| monkeys[usize::from(seat)].input()).0
}

fn header() -> Vec<u8> {
    Writer::undated(&setup(400)).take()
}

fn check(replay: &Replay) -> Result<bool, Divergence> {
    Checker::new(replay).run(replay, u32::MAX)
}

fn refusal(bytes: &[u8]) -> ReplayError {
    Replay::parse(bytes).err().unwrap()
}

fn any_input() -> impl Strategy<Value = Option<Input>> {
    let raw = any::<(u16, u16)>()
        .prop_map(|(held, presses)| Some(Input { held, presses, ..Input::NONE }));
    let keyed = (0..15_u8, 0..15_u8).prop_map(|(a, b)| Some(Input::NONE.tap(a).press(b)));
    prop_oneof![20 => Just(None), 2 => keyed, 1 => raw]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_inputs_come_back_as_they_were(changes in prop::collection::vec(any_input(), 1..200)) {
        let before = Input::NONE.press(3);
        let sustain = |last: &mut Input, change: Option<Input>| {
            *last = change.unwrap_or(last.sustained());
            Some(*last)
        };
        let word = |input: Input| [input.held, input.presses];
        let given: Vec<_> = changes.into_iter().scan(before, sustain).map(word).collect();
        let (mut read, before) = (vec![[9; 2]; given.len()], word(before));
        prop_assert!(inputs::decode(before, &inputs::encode(before, given.iter().copied()), read.iter_mut()).is_some());
        prop_assert_eq!(&read, &given);
        read.fill([9; 2]);
        prop_assert!(axes::decode(before, &axes::encode(before, given.iter().copied()), read.iter_mut()).is_some());
        prop_assert_eq!(read, given);
    }

    #[test]
    fn records_with_any_content_cause_no_panic(records in prop::collection::vec((0..9_u8, prop::collection::vec(0..40_u8, 0..12)), 0..6)) {
        let bytes: Vec<_> = header().into_iter().chain(records.iter().flat_map(|(tag, payload)| format::record(*tag, payload))).collect();
        match Replay::parse(&bytes) {
            Ok(replay) => prop_assert!(Seeker::new(&replay).state_at(&replay, u32::MAX).frame() <= replay.frames()),
            Err(error) => prop_assert!(error.to_string().contains("damaged")),
        }
    }
}

#[test]
fn a_file_cut_anywhere_plays_to_its_last_whole_record() {
    let (bytes, header_length) = (sample(), header().len());
    let mut longest = 0;
    for length in 1..bytes.len() {
        if length < header_length {
            assert_eq!(refusal(&bytes[..length]), ReplayError::CutOffHeader);
            continue;
        }
        let replay = Replay::parse(&bytes[..length]).unwrap();
        assert!(check(&replay) == Ok(true) && replay.frames() >= longest);
        longest = replay.frames();
    }
    assert_eq!(longest, 400);
}

#[test]
fn a_flipped_bit_in_any_record_is_reported_as_damage() {
    let bytes = sample();
    // The end marker's own length aside, which only makes the marker look cut off.
    for at in (header().len()..bytes.len()).filter(|&at| at != bytes.len() - 3) {
        for bit in [0, 6, 7] {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << bit;
            assert!(
                matches!(refusal(&damaged), ReplayError::Damaged { offset, .. } if offset <= at)
            );
        }
    }
}

#[test]
fn a_changed_header_is_refused_or_played_without_panic() {
    let (bytes, mut rng) = (sample(), Rng::new(1, 0));
    let verified = (0..3000).filter(|_| {
        let mut changed = bytes.clone();
        changed[rng.below(header().len() as u32) as usize] =
            b"0129\"a{],\x1b"[rng.below(10) as usize];
        Replay::parse(&changed).is_ok_and(|replay| check(&replay).is_ok())
    });
    assert!((1..1000).contains(&verified.count()));
}

#[test]
fn it_reads_the_same_a_byte_at_a_time() {
    let bytes = sample();
    let (head, records) = bytes.split_at(header().len());
    let mut replay = Replay::parse(head).unwrap();
    let mut seeker = Seeker::new(&replay);
    for byte in records {
        replay.append(&[*byte]).unwrap();
        assert!(seeker.scan(&replay, 100) && seeker.divergence().is_none());
    }
    assert_eq!(seeker.scanned().checksum(), replay.result.unwrap().hash);
}

#[test]
fn unknown_records_are_skipped_and_trailing_zeros_are_a_cut() {
    let bytes = sample();
    let (head, records) = bytes.split_at(header().len());
    let extended =
        Replay::parse(&[head, &format::record(200, b"from a later version"), records].concat())
            .unwrap();
    assert!(check(&extended) == Ok(true) && extended.result.is_some());
    assert_eq!(Replay::parse(&[head, &[0; 4096]].concat()).unwrap().frames(), 0);
}

#[test]
fn more_than_a_day_is_refused_before_anything_is_allocated() {
    for frames in [MAX_FRAMES + 1, u32::MAX] {
        let mut run = Vec::new();
        format::push_number(&mut run, frames);
        let bytes = [header(), format::record(tag::INPUTS, &[run, vec![0, 0]].concat())].concat();
        let usage =
            allocation_counter::measure(|| assert_eq!(refusal(&bytes), ReplayError::TooLong));
        assert!(usage.bytes_max < 100_000);
    }
    let mut setup = setup(1);
    setup.options.frame_limit = Some(MAX_FRAMES + 1);
    assert_eq!(refusal(&Writer::undated(&setup).take()), ReplayError::TooLong);
}

#[test]
fn a_newer_revision_and_a_text_transfer_are_named() {
    let newer = Setup { revision: 99, ..setup(1) };
    assert!(refusal(&Writer::undated(&newer).take()).to_string().contains("not 99; update Tandem"));
    let unix: Vec<_> = sample().into_iter().filter(|&byte| byte != b'\r').collect();
    assert_eq!(refusal(&unix), ReplayError::LineEndsChanged);
}

#[test]
fn a_forged_result_does_not_verify() {
    let bytes = sample();
    let forgeries: [fn(&mut MatchResult); 2] = [
        |result| result.scores[0] += 1,
        |result| (result.outcome, result.winners) = (Outcome::Win, SeatSet::from_iter([0])),
    ];
    for forge in forgeries {
        let mut replay = Replay::parse(&bytes).unwrap();
        forge(replay.result.as_mut().unwrap());
        assert_eq!(check(&replay), Err(Divergence { last_match: 360, frame: 400 }));
    }
}

#[test]
fn text_from_a_file_cannot_steer_a_terminal() {
    let chat = br#"{"frame":0,"name":"\u001b]0;x\u0007","text":"a\r\u009b2Jb","team_only":false}"#;
    let replay = Replay::parse(&[header(), format::record(tag::CHAT, chat)].concat()).unwrap();
    assert_eq!(
        (&replay.chat[0].name, &replay.chat[0].text),
        (&Line::new("]0;x"), &Line::new("a 2Jb"))
    );
    let result = br#"{"frames":0,"hash":"0","outcome":"\u001b[2J"}"#;
    assert!(
        !refusal(&[header(), format::record(tag::RESULT, result)].concat())
            .to_string()
            .contains('\u{1b}')
    );
}

fn crowd() -> Setup {
    THRONG.bot_match(&Choices::default(), MAX_SEATS, 1).unwrap()
}

#[test]
fn a_match_of_99_is_written_read_verified_and_sought() {
    let mut setup = crowd();
    setup.seats.iter_mut().for_each(|seat| seat.name = Line::new(&"𠀀".repeat(32)));
    let header =
        Header { keys: vec![Some(PersonKey([7; 32])); MAX_SEATS], ..Header::new(setup.clone(), 0) };
    let (mut state, mut cues) = (TOYS.start(&setup).unwrap(), Cues::default());
    let (mut writer, mut rng) = (Writer::new(&header), Rng::new(1, 0));
    let mut checksums = vec![state.checksum()];
    while !state.has_ended() {
        let input = |seat| match seat {
            70 if state.frame() >= 300 => Input::DEPARTED,
            // The last seat taps most, and wins.
            _ if rng.below(if seat == 98 { 6 } else { 30 }) == 0 => Input::NONE.tap(0),
            _ => Input::NONE,
        };
        let inputs = Vec::from_iter((0..MAX_SEATS).map(input));
        state.step(&inputs, &mut cues);
        writer.frame(&inputs, &state);
        checksums.push(state.checksum());
        if state.frame() == 301 {
            let mut seats = vec![PlayedBy::Person; MAX_SEATS];
            seats[90] = PlayedBy::StandIn;
            writer.departure(Departure { frame: 300, seat: 70, reason: DepartureReason::Left });
            writer.epoch(&state, &EpochRecord { number: 1, frame: 301, seats });
        }
    }
    writer.finish(&state, &MatchResult::new(&state, state.verdict().unwrap()));
    let replay = Replay::parse(&writer.take()).unwrap();
    assert!(replay.header == header && check(&replay) == Ok(true));
    let Credit { winners, absent, .. } = replay.credit().unwrap();
    assert_eq!([winners, absent].map(Vec::from), [vec![98], vec![70, 90]]);
    assert_eq!([300, 301].map(|frame| Vec::from(replay.departed_by(frame))), [vec![], vec![70]]);
    let mut seeker = Seeker::new(&replay);
    for frame in [replay.frames(), 0, 599, 301] {
        assert_eq!(seeker.state_at(&replay, frame).checksum(), checksums[frame as usize]);
    }
}

#[test]
fn the_busiest_second_of_99_seats_fits_a_record() {
    // Odd frames set every button at once, and even ones tap four and release the rest one by one.
    let taps = (0..4).fold(Input { held: 0xF, ..Input::NONE }, Input::tap);
    let buttons = [[0x7FFF, 0], [taps.held, taps.presses]].into_iter().cycle().take(60);
    let moves = [[0x8000; 2], [0; 2]].into_iter().cycle().take(60);
    let seat = inputs::encode([0; 2], buttons).len() + 3 * axes::encode([0; 2], moves).len();
    assert!(MAX_SEATS * (2 + seat) + 2 <= format::MAX_RECORD_BYTES as usize, "{seat}");
}

#[test]
fn a_crowd_claims_no_more_memory_than_a_day_of_eight() {
    let mut run = Vec::new();
    format::push_number(&mut run, max_frames(MAX_SEATS) + 1);
    run.extend([0; MAX_SEATS]);
    let bytes = [Writer::undated(&crowd()).take(), format::record(tag::INPUTS, &run)].concat();
    assert_eq!(refusal(&bytes), ReplayError::TooLong);
}
