//! A program written against the first release. It uses every item that was public then, so it is
//! only ever added to.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::process::ExitCode;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tandem::games::blocks::{self, PerftError};
use tandem::games::{self, Choices, GameEntry, SetupError, TABLE};
#[allow(unused_imports)]
use tandem::netplay;
use tandem::replay::{Checker, Divergence, Replay, ReplayError, Seeker, Writer};
use tandem::sim::{Checksum, Cues, Handling, Input, Options, Pilot, Seat, Setup, State};

const SETUP: &str = r#"{"options":{"game":"treasure","mode":"teams","rules":"standard","map":"garden",
    "level":1,"frame_limit":300},"revision":1,"seed":7,"seats":[
    {"name":"a","bot":null,"handling":{"das_tenths":100,"arr_tenths":20,"soft_drop":20}},
    {"name":"b","bot":3,"handling":{"das_tenths":100,"arr_tenths":20,"soft_drop":0}}]}"#;

struct Idle;

impl Pilot for Idle {
    fn input(&mut self, _: &State) -> Input {
        Input { held: 0, presses: 0 }
    }
}

#[test]
fn types_have_the_traits_that_they_had() {
    fn data<T: Clone + Debug + Eq + Send + Sync + Serialize + DeserializeOwned>() {}
    fn small<T: Copy + Default>() {}
    fn error<T: Error + Clone + Eq + Send + Sync>() {}
    fn shared<T: Send + Sync>() {}
    fn hash<T: Copy + Display + TryFrom<String> + Into<String>>() {}
    fn bits<T: bytemuck::Pod>() {}
    let _ = [data::<Setup>, data::<Options>, data::<Seat>, data::<Handling>, data::<Input>];
    let _ = [data::<Checksum>, hash::<Checksum>, small::<Handling>, small::<Input>, bits::<Input>];
    let _ = [error::<SetupError>, error::<ReplayError>, error::<PerftError>, error::<Divergence>];
    let _ = [shared::<GameEntry>, shared::<State>, shared::<Replay>, shared::<Seeker>];
    let _ = [shared::<Checker>, shared::<Writer>, shared::<Cues>, shared::<Choices>];
    let _: fn() -> ExitCode = tandem::cli::main;
    let _ = |Divergence { last_match, frame }| last_match + frame;
    let _ = |options: &Options| Choices::from(options);
    let usual = r#"{"das_tenths":100,"arr_tenths":20,"soft_drop":20}"#;
    assert_eq!(serde_json::to_string(&Handling::default()).unwrap(), usual);
}

#[test]
fn a_match_is_played_written_and_read_back() -> Result<(), Box<dyn Error>> {
    let entry: &'static GameEntry = games::find("blocks")?;
    assert_eq!([entry.id, TABLE[0].id], [blocks::ENTRY.id; 2]);
    let choices =
        Choices { mode: None, rules: None, map: None, level: None, frame_limit: Some(300) };
    for setup in [entry.bot_match(&choices, 2, 1)?, serde_json::from_str(SETUP)?] {
        let mut pilots: [Box<dyn Pilot>; 2] = [(entry.bot)(&setup, 0, 3), Box::new(Idle)];
        let (mut state, mut writer) = (games::start(&setup)?, Writer::undated(&setup));
        while !state.has_ended() {
            assert!(pilots[0].is_ready(&state) && pilots[0].failure().is_none());
            let inputs = pilots.each_mut().map(|pilot| pilot.input(&state));
            state.step(&inputs, &mut Cues::default());
            writer.frame(&inputs, &state);
        }
        let replay = Replay::parse(&writer.take())?.clone();
        let (mut checker, mut seeker) = (Checker::new(&replay), Seeker::new(&replay));
        assert!(checker.run(&replay, u32::MAX)? && seeker.scan(&replay, u32::MAX));
        assert_eq!((replay.frames(), state.frame()), (300, 300));
        assert_eq!(checker.state().clone().checksum(), state.checksum());
        assert_eq!(seeker.state_at(&replay, 300).checksum(), state.checksum());
    }
    Ok(())
}

#[test]
fn errors_have_the_variants_that_they_had() {
    use PerftError::{FullRow, NotACell, NotAPiece, QueueLength, RowLength, TooHigh};
    use ReplayError::*;
    assert_eq!(blocks::perft("I", ""), Ok(17));
    match blocks::perft("?", "").unwrap_err() {
        NotAPiece(piece) => assert_eq!(piece, "?"),
        QueueLength(_) | FullRow(_) | TooHigh(_) => panic!(),
        NotACell { row: _, found: _ } | RowLength { row: _, cells: _ } => panic!(),
    }
    let damaged = Damaged { offset: 0, what: String::new() };
    let unknown: ReplayError = games::find("?").err().unwrap().into();
    assert!(matches!(unknown, Setup(_)));
    let others =
        [NotAReplay, LineEndsChanged, NewerVersion(9), CutOffHeader, TooLarge, TooLong, damaged];
    let empty = Replay::parse(&[]).err().unwrap();
    assert!(empty == Empty && !others.contains(&empty));
}
