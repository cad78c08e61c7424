//! Four bugs are planted in Trails, and the tools must name each by frame and field with no network.
//!
//! With `PLANT` set, this program is itself the arcade that has that bug.

#[path = "../examples/trails/bot.rs"]
mod bot;
#[path = "../examples/trails/game.rs"]
mod game;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use game::{CRASH, TURN, Trails};
use libtest_mimic::{Arguments, Trial};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tandem::catalogue::{ButtonEntry, GameEntry, Mode};
use tandem::sim::{Bot, Cues, Digest, Ending, Game, Input, Setup, StatValue};
use tempfile::TempDir;

static PLANT: LazyLock<String> = LazyLock::new(|| std::env::var("PLANT").unwrap_or_default());

/// Another `Spare` gives it another layout.
#[derive(Clone, Serialize, Deserialize)]
struct Planted<Spare> {
    trails: Trails,
    spare: Spare,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Old {
    shared: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct New {
    shared: u8,
    added: u8,
}

trait Spare: Clone + Default + Send + Sync + Serialize + serde::de::DeserializeOwned + 'static {}
impl Spare for Old {}
impl Spare for New {}

impl<S: Spare> Game for Planted<S> {
    fn new(setup: &Setup) -> Self {
        Self { trails: Trails::new(setup), spare: S::default() }
    }

    /// The digest leaves out `round`.
    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        static TURNS: AtomicU32 = AtomicU32::new(0);
        let trails = &mut self.trails;
        trails.step(inputs, cues);
        let has = |kind| cues.as_slice().iter().any(|cue| cue.kind == kind);
        let is_late = || matches!(trails.stats(0)[0].value, StatValue::Count(301..));
        match PLANT.trim_start_matches("new-") {
            "counter" if has(TURN) => trails.round += TURNS.fetch_add(1, Ordering::Relaxed) % 97,
            "late-counter" if has(TURN) && is_late() => {
                trails.round += TURNS.fetch_add(1, Ordering::Relaxed) % 97
            }
            "waits" if has(CRASH) => trails.wait_frames += 1,
            "outside-digest" if has(CRASH) => trails.round += 10,
            _ => {}
        }
    }

    fn ending(&self) -> Option<Ending> {
        self.trails.ending()
    }

    fn digest(&self, digest: &mut Digest) {
        self.trails.digest(digest);
    }

    fn score(&self, seat: u8) -> u64 {
        self.trails.score(seat)
    }
}

struct Navigator<S>(bot::Navigator, std::marker::PhantomData<S>);

impl<S: Spare> Bot for Navigator<S> {
    type Game = Planted<S>;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        Self(bot::Navigator::new(setup, seat, level), Default::default())
    }

    fn input(&mut self, game: &Planted<S>) -> Input {
        self.0.input(&game.trails)
    }
}

const fn entry<S: Spare>() -> GameEntry {
    const MODES: &[Mode] = &[Mode::versus("duel", 2..=2)];
    const BUTTONS: &[ButtonEntry] =
        &[ButtonEntry::UP, ButtonEntry::RIGHT, ButtonEntry::DOWN, ButtonEntry::LEFT];
    GameEntry::new::<Navigator<S>>("trails", MODES, BUTTONS)
        .with_options(&[game::ROUNDS, game::PACE])
}

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        _ if PLANT.is_empty() => return run_tests(),
        ["suite"] => tandem::conformance::check(entry::<Old>()),
        ["suite", file] => {
            tandem::conformance::check_replay(entry::<Old>(), &std::fs::read(file).unwrap())
        }
        _ if PLANT.starts_with("new-") => return tandem::Arcade::of(entry::<New>()).run(),
        _ => return tandem::Arcade::of(entry::<Old>()).run(),
    }
    ExitCode::SUCCESS
}

fn run_tests() -> ExitCode {
    macro_rules! trials {
        ($($test:ident),*) => {
            vec![$(Trial::test(stringify!($test), || {
                $test(&Bench::new());
                Ok(())
            })),*]
        };
    }
    let trials = trials![
        a_sound_build_passes_every_tool,
        a_static_counter_is_named,
        a_counter_after_300_cells_is_named_through_bots_and_through_a_replay,
        a_build_that_waits_a_frame_more_is_named,
        a_field_outside_the_digest_fails_verifying_and_is_named,
        another_layout_verifies_and_is_compared_by_its_shared_fields,
        a_program_that_is_no_build_is_refused_with_the_cause
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A folder with `match.tandem`, which a sound build has recorded.
struct Bench(TempDir);

struct Ran {
    code: i32,
    /// The last line of standard output.
    event: Value,
    errors: String,
}

impl Bench {
    fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        let played =
            bench.run("none", "play --headless --bot-level 5 --seed 4 --record match.tandem");
        assert!(played.event["frames"].as_u64() > Some(3000), "{}", played.errors);
        bench
    }

    fn run(&self, plant: &str, words: &str) -> Ran {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.current_dir(&self.0).env("PLANT", plant).env("RUST_BACKTRACE", "0");
        if !words.starts_with("suite") {
            command.args(["--json", "--data-dir", "."]);
        }
        let output = command.args(shlex::split(words).unwrap()).output().unwrap();
        let [lines, errors] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let event =
            lines.lines().last().map_or(Value::Null, |it| serde_json::from_str(it).unwrap());
        Ran { code: output.status.code().unwrap(), event, errors }
    }

    fn diff(&self, ours: &str, theirs: &str) -> Ran {
        let program = std::env::current_exe().unwrap();
        let other = shlex::try_join(["env", &format!("PLANT={theirs}"), program.to_str().unwrap()])
            .unwrap();
        self.run(
            ours,
            &format!("replay diff match.tandem --with {}", shlex::try_quote(&other).unwrap()),
        )
    }

    fn state(&self, frame: u64) -> Value {
        self.run("none", &format!("replay dump match.tandem --frame {frame}")).event["trails"]
            .take()
    }

    /// Fails unless the match's first crash is in this frame.
    fn assert_first_crash(&self, frame: u64) {
        let has_crashed =
            |state: &Value| [0, 1].iter().any(|&seat| state["seats"][seat]["has_crashed"] == true);
        let [before, after] = [frame - 1, frame].map(|it| self.state(it));
        assert!(before["round"] == 1 && !has_crashed(&before) && has_crashed(&after));
    }
}

impl Ran {
    /// The frame of a desync in this one field.
    #[track_caller]
    fn desync_in(&self, field: &str) -> u64 {
        let paths = Vec::from_iter(
            self.event["fields"].as_array().into_iter().flatten().map(|it| &it["path"]),
        );
        assert_eq!(
            (self.code, &self.event["event"], paths),
            (3, &json!("desync"), vec![&json!(field)]),
            "{}",
            self.errors
        );
        self.event["frame"].as_u64().unwrap()
    }

    /// The same, as the suite panics with it.
    #[track_caller]
    fn fault_in(&self, field: &str) -> u64 {
        let (frame, fields) = self
            .errors
            .split_once("differs at frame ")
            .expect(&self.errors)
            .1
            .split_once(':')
            .unwrap();
        assert!(fields.starts_with(&format!("\n  {field}: ")), "{fields}");
        frame.parse().unwrap()
    }
}

fn a_sound_build_passes_every_tool(bench: &Bench) {
    for words in ["suite", "suite match.tandem", "synctest", "synctest --replay match.tandem"] {
        assert_eq!(bench.run("none", words).code, 0, "{words}");
    }
    assert_eq!(bench.run("none", "replay verify match.tandem").event["every_field"], true);
    let same = bench.diff("none", "none");
    assert_eq!(
        (same.code, &same.event["event"], &same.event["every_frame"]),
        (0, &json!("same"), &json!(true))
    );
}

fn a_static_counter_is_named(bench: &Bench) {
    assert!(bench.run("counter", "suite").fault_in("trails.round") < 200);
    assert!(bench.run("counter", "synctest --seed 1").desync_in("trails.round") < 200);
}

fn a_counter_after_300_cells_is_named_through_bots_and_through_a_replay(bench: &Bench) {
    assert!(bench.run("late-counter", "suite").fault_in("trails.round") > 1500);
    assert!(bench.run("late-counter", "synctest --seed 1").desync_in("trails.round") > 1500);
    let frame =
        bench.run("late-counter", "synctest --replay match.tandem").desync_in("trails.round");
    assert_eq!(bench.run("late-counter", "suite match.tandem").fault_in("trails.round"), frame);
    assert!((301..330).contains(&bench.state(frame)["seats"][0]["distance"].as_u64().unwrap()));
}

fn a_build_that_waits_a_frame_more_is_named(bench: &Bench) {
    for (ours, theirs, values) in [("none", "waits", [90, 91]), ("waits", "none", [91, 90])] {
        let found = bench.diff(ours, theirs);
        bench.assert_first_crash(found.desync_in("trails.wait_frames"));
        assert_eq!(["ours", "theirs"].map(|it| found.event["fields"][0][it].clone()), values);
    }
}

fn a_field_outside_the_digest_fails_verifying_and_is_named(bench: &Bench) {
    let verified = bench.run("outside-digest", "replay verify match.tandem");
    assert_eq!((verified.code, &verified.event["event"]), (3, &json!("mismatch")));
    let frame = bench.diff("none", "outside-digest").desync_in("trails.round");
    bench.assert_first_crash(frame);
    assert!(
        verified.event["last_match"].as_u64() < Some(frame)
            && Some(frame) <= verified.event["frame"].as_u64()
    );
    // It can still be watched and looked into.
    assert_eq!(bench.run("outside-digest", "replay dump match.tandem").code, 0);
}

fn another_layout_verifies_and_is_compared_by_its_shared_fields(bench: &Bench) {
    let verified = bench.run("new-none", "replay verify match.tandem");
    assert_eq!((verified.code, &verified.event["every_field"]), (0, &json!(false)));
    assert_eq!(bench.diff("none", "new-none").event["every_frame"], false);
    bench.assert_first_crash(bench.diff("none", "new-waits").desync_in("trails.wait_frames"));
}

fn a_program_that_is_no_build_is_refused_with_the_cause(bench: &Bench) {
    let stock = Path::new(env!("CARGO_BIN_EXE_tandem")).display().to_string();
    for (program, cause) in [
        ("no-such-program", "cannot be started"),
        ("true", "printed no JSON"),
        (&stock, "has no game \"trails\""),
    ] {
        let ran = bench.run("none", &format!("replay diff match.tandem --with '{program}'"));
        assert!(ran.code == 1 && ran.errors.contains(cause), "{}", ran.errors);
    }
}
