//! `replay diff`: finds the first frame at which another build leaves this one, and the fields.
//!
//! The other build is asked only through its own command line, so it may run under an emulator.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Args;
use serde_json::{Value, json};

use super::printer::{clock, shown};
use super::{Context, Failure, replay};
use crate::client::BotCommand;
use crate::netplay::Mismatch;
use crate::replay::{Replay, Trace};
use crate::sim::{FieldDifference, Line, differences};

/// A day's trace takes 42 MB.
const MAX_ANSWER_BYTES: u64 = 256 << 20;
/// What `tandem` exits with for a command that it does not know, and at a digest that does not match.
const USAGE: Option<i32> = Some(2);
const DESYNC: Option<i32> = Some(3);

#[derive(Args)]
pub(super) struct DiffArgs {
    file: PathBuf,
    /// The other build, with whatever runs it, such as 'wine tandem.exe'
    #[arg(long, value_name = "'PROGRAM ARGS'", value_parser = BotCommand::parse)]
    with: BotCommand,
}

pub(super) fn trace(file: &Path, context: &Context) -> Result<(), Failure> {
    context.printer.raw(json!(Trace::of(&replay::load(file, context)?)));
    Ok(())
}

pub(super) fn run(args: &DiffArgs, context: &Context) -> Result<(), Failure> {
    let (replay, printer) = (replay::load(&args.file, context)?, context.printer);
    let (ours, theirs) = std::thread::scope(|scope| {
        let ours = scope.spawn(|| Trace::of(&replay));
        let theirs = args.ask(&["trace"], USAGE);
        (ours.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), theirs)
    });
    let theirs = theirs?.and_then(|answer| serde_json::from_value::<Trace>(answer).ok());
    let other = Other { args, replay: &replay, has_trace: theirs.is_some() };
    let exact = theirs.filter(|theirs| theirs.has_layout_of(&ours));
    let frame = match &exact {
        Some(theirs) => ours.first_difference(theirs),
        None => {
            printer.note("the other build does not share this one's layout of the state, so only the fields that both have are compared, and a difference that passes may be missed");
            other.bisect()?
        }
    };
    let Some(frame) = frame else {
        let (file, frames) = (&args.file, replay.frames());
        let fields = json!({"file": file.to_string_lossy(), "frames": frames, "every_frame": exact.is_some()});
        printer.emit(
            "same",
            fields,
            format_args!("{} is the same in both builds: {}", shown(file), clock(frames)),
        );
        return Ok(());
    };
    let mut fields = other.compare(frame, exact.is_some())?;
    if fields.is_empty() {
        // The states are alike, so one build has ended the match and the other plays on.
        let has_ended = replay.simulate(frame, |_| {}).frame() < frame;
        fields.push(FieldDifference {
            path: "has_ended()".to_owned(),
            ours: has_ended.into(),
            theirs: (!has_ended).into(),
        });
    }
    printer.mismatch(replay.setup(), &Mismatch { frame, fields }, ["ours", "theirs"]);
    Err(Failure::desync(
        "the two builds differ; `replay dump --frame N` prints the whole state in either",
    ))
}

impl DiffArgs {
    /// The JSON that the other build prints for a `replay` command, or `None` if it exits with `excused`.
    fn ask(&self, words: &[&str], excused: Option<i32>) -> Result<Option<Value>, Failure> {
        let failed = |cause: &dyn std::fmt::Display| {
            Failure::new(format!(
                "the other build gives no answer to `replay {}`: {cause}",
                words[0]
            ))
        };
        let mut command: Command = self.with.command();
        command.args(["--json", "replay"]).args(words).arg("--").arg(&self.file);
        let child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.map_err(|cause| {
            failed(&format_args!("{} cannot be started: {cause}", command.get_program().display()))
        })?;
        // Each pipe is closed once it has given enough, which ends a program that never stops writing.
        let [mut answer, mut complaint] = [Vec::new(), Vec::new()];
        std::thread::scope(|scope| {
            let (out, err) = (child.stdout.take(), child.stderr.take());
            scope.spawn(|| err.map(|it| it.take(MAX_ANSWER_BYTES).read_to_end(&mut complaint)));
            out.map(|it| it.take(MAX_ANSWER_BYTES).read_to_end(&mut answer));
        });
        let status = child.wait().map_err(|cause| failed(&cause))?;
        if status.code() == excused {
            return Ok(None);
        }
        // An emulator may print lines of its own.
        let lines = String::from_utf8_lossy(&answer);
        let json = lines
            .lines()
            .rev()
            .find_map(|line| serde_json::from_str(line).ok())
            .filter(|_| status.success());
        json.map(Some).ok_or_else(|| {
            let complaint = String::from_utf8_lossy(&complaint);
            let cause = complaint
                .lines()
                .rfind(|line| line.starts_with("error"))
                .or(complaint.lines().last());
            failed(&cause.map_or_else(
                || format!("it printed no JSON ({status})"),
                |it| Line::<300>::new(it).to_string(),
            ))
        })
    }
}

struct Other<'a> {
    args: &'a DiffArgs,
    replay: &'a Replay,
    /// A build with no `trace` stops at a digest that does not match.
    has_trace: bool,
}

impl Other<'_> {
    /// The fields that differ at `frame`: all, or only those that both builds have.
    fn compare(&self, frame: u32, takes_all: bool) -> Result<Vec<FieldDifference>, Failure> {
        let words = ["dump", "--frame", &frame.to_string(), "--unchecked"];
        let Some(theirs) = self.args.ask(&words[..3 + usize::from(self.has_trace)], DESYNC)? else {
            let path = "matches_the_digests()".to_owned();
            return Ok(vec![FieldDifference { path, ours: Value::Null, theirs: false.into() }]);
        };
        // Both go through text, so that a float is rounded alike.
        let ours = self.replay.simulate(frame, |_| {}).to_json().to_string();
        let mut fields = differences(&serde_json::from_str(&ours).map_err(Failure::new)?, &theirs);
        fields.retain(|field| takes_all || !field.is_one_sided());
        Ok(fields)
    }

    /// A frame that differs where the one before it does not.
    fn bisect(&self) -> Result<Option<u32>, Failure> {
        let differs = |frame| self.compare(frame, false).map(|fields| !fields.is_empty());
        let (mut low, mut high) = (0, self.replay.frames());
        if !differs(high)? {
            return Ok(None);
        }
        while low < high {
            let middle = low.midpoint(high);
            if differs(middle)? { high = middle } else { low = middle + 1 }
        }
        Ok(Some(high))
    }
}
