//! `replay play`, `info`, `verify` and `dump`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::printer::{clock, outcome_words, shown, stand_in_words, with_values};
use super::{Context, Failure, Printer, coach, diff, window};
use crate::replay::{Checker, Divergence, Replay};
use crate::store::replays;

/// The progress bar moves after this many frames.
const PROGRESS_FRAMES: u32 = 50_000;

#[derive(Subcommand)]
pub(super) enum ReplayCommand {
    /// Open a replay in the viewer
    Play { file: PathBuf },
    /// Describe a replay without simulating it
    Info { file: PathBuf },
    /// Simulate replays against what they recorded
    Verify {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Simulate a replay here and in another build, and name the first frame and fields that differ
    Diff(diff::DiffArgs),
    /// Print every frame's checksum, for `replay diff` in another build
    Trace { file: PathBuf },
    /// Print the state at a frame as JSON
    Dump {
        file: PathBuf,
        /// How many frames to play first [default: all]
        #[arg(long, value_name = "N")]
        frame: Option<u32>,
        /// Go on past a digest that does not match
        #[arg(long)]
        unchecked: bool,
    },
    /// Print a board as fumen or, with no frame, a page for each piece
    Fumen {
        #[command(flatten)]
        of: coach::SeatOfReplay,
        /// How many frames to play first
        #[arg(long, value_name = "N")]
        frame: Option<u32>,
    },
    /// Have the bot rate each of a seat's moves
    Review(coach::SeatOfReplay),
    /// Write a stretch as an animated GIF
    #[cfg(feature = "gui")]
    Clip(super::clip::ClipArgs),
}

pub(super) fn run(command: ReplayCommand, context: &Context) -> Result<(), Failure> {
    match command {
        ReplayCommand::Play { file } => {
            load(&file, context).and_then(|_| window::replay(&file, context))
        }
        ReplayCommand::Info { file } => info(&file, context),
        ReplayCommand::Verify { files } => verify_all(&files, context),
        ReplayCommand::Diff(args) => diff::run(&args, context),
        ReplayCommand::Trace { file } => diff::trace(&file, context),
        ReplayCommand::Dump { file, frame, unchecked } => dump(&file, frame, unchecked, context),
        ReplayCommand::Fumen { of, frame } => coach::fumen(&of, frame, context),
        ReplayCommand::Review(of) => coach::review(&of, context),
        #[cfg(feature = "gui")]
        ReplayCommand::Clip(args) => super::clip::run(&args, context),
    }
}

pub(super) fn load(file: &Path, context: &Context) -> Result<Replay, Failure> {
    replays::load(file, context.catalogue).map_err(|error| Failure::in_file(file, error))
}

/// The frame asked for, or the last.
pub(super) fn frame_in(file: &Path, replay: &Replay, frame: Option<u32>) -> Result<u32, Failure> {
    match frame.unwrap_or(replay.frames()) {
        frame if frame <= replay.frames() => Ok(frame),
        frame => Err(Failure::in_file(
            file,
            format_args!("there is no frame {frame}; choose one from 0 to {}", replay.frames()),
        )),
    }
}

fn info(file: &Path, context: &Context) -> Result<(), Failure> {
    let printer = context.printer;
    let replay = load(file, context)?;
    let (header, setup, result) = (&replay.header, replay.setup(), replay.result.as_ref());
    let credit = replay.credit();
    let score = |seat: usize| result.map(|result| result.scores[seat]);
    let seats = setup.seats.iter().enumerate();
    let options = &setup.options;
    let fields = json!({
        "file": file.to_string_lossy(), "game": options.game, "mode": options.mode, "rules": options.rules, "map": options.map_label(), "options": options.values,
        "level": options.level, "revision": setup.revision, "seed": setup.seed, "started_at": header.started_at,
        "tandem": header.tandem, "taken_over": header.taken_over, "resumed_at": header.resumed_at, "frames": replay.frames(), "complete": result.is_some(),
        "outcome": credit.map(|it| it.outcome), "winners": credit.map(|it| it.winners).unwrap_or_default(),
        "stood_in": replay.stood_in(),
        "hash": result.map(|result| result.hash), "departures": replay.departures, "epochs": replay.epochs, "chat": replay.chat,
        "seats": seats.clone().map(|(index, seat)| json!({"name": seat.name, "score": score(index), "bot": seat.bot, "team": seat.team})).collect::<Vec<_>>(),
    });

    let map = Some(options.map_label()).filter(|map| !map.is_empty());
    let map = map.map(|map| format!(", map {map}")).unwrap_or_default();
    let mut lines = vec![
        format!("File    {}", shown(file)),
        format!(
            "Game    {} {}, {} rules (revision {}){map}, level {}{}",
            options.game,
            options.mode,
            options.rules,
            setup.revision,
            options.level,
            with_values(&options.values)
        ),
        format!("Seed    {}", setup.seed),
        format!(
            "Played  {} with Tandem {}",
            replays::local_time(header.started_at, "%Y-%m-%d %H:%M"),
            header.tandem
        ),
        format!("Length  {}", clock(replay.frames())),
        format!(
            "Result  {}",
            credit.map_or("none: the file is cut off".to_owned(), |it| outcome_words(
                &replay.shown_setup(u32::MAX),
                it
            ))
        ),
    ];
    lines.extend(
        header.taken_over.map(|from| {
            format!("Origin  seat {} was taken over at {}", from.seat, clock(from.frame))
        }),
    );
    lines.extend(header.resumed_at.map(|frame| format!("Origin  played on from {}", clock(frame))));
    for (index, seat) in seats {
        let score = score(index).map(|score| format!(", score {score}")).unwrap_or_default();
        let departure =
            replay.departures.iter().find(|departure| usize::from(departure.seat) == index);
        let left = departure
            .map(|departure| format!(", left at {}", clock(departure.frame)))
            .unwrap_or_default();
        let stand_in = stand_in_words(replay.stood_in(), index as u8);
        lines.push(format!("Seat {index}  {}{score}{stand_in}{left}", seat.name));
    }
    lines.extend(
        replay
            .chat
            .iter()
            .map(|chat| format!("Chat    {} <{}> {}", clock(chat.frame), chat.name, chat.text)),
    );
    printer.emit("replay", fields, lines.join("\n"));
    Ok(())
}

pub(super) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} frames");
    ProgressBar::no_length().with_style(style.expect("the template is fixed"))
}

/// A bad file does not stop the rest; the exit code is that of the worst.
fn verify_all(files: &[PathBuf], context: &Context) -> Result<(), Failure> {
    let printer = context.printer;
    let progress = progress_bar();
    let failures = files.iter().enumerate().filter_map(|(index, file)| {
        progress.set_prefix(format!("file {} of {}", index + 1, files.len()));
        verify(file, context, &progress)
            .inspect_err(|failure| progress.suspend(|| printer.failure(failure)))
            .err()
    });
    let worst = failures.max_by_key(Failure::exit_code);
    progress.finish_and_clear();
    worst.map_or(Ok(()), |failure| Err(failure.already_printed()))
}

pub(super) fn verify(
    file: &Path,
    context: &Context,
    progress: &ProgressBar,
) -> Result<(), Failure> {
    let (replay, printer) = (load(file, context)?, context.printer);
    let mut checker = Checker::new(&replay);
    progress.set_length(replay.frames().into());
    while !checker
        .run(&replay, PROGRESS_FRAMES)
        .map_err(|divergence| mismatch(file, divergence, printer))?
    {
        progress.set_position(checker.state().frame().into());
    }
    let (frames, hash, complete) =
        (replay.frames(), checker.state().checksum(), replay.result.is_some());
    let (recorded, every_field) =
        (replay.result.as_ref().map(|it| it.hash), replay.has_our_layout());
    let fields = json!({"file": file.to_string_lossy(), "frames": frames, "hash": hash, "complete": complete, "every_field": every_field});
    let extent = match recorded {
        None => " as far as it goes (it is cut off)".to_owned(),
        Some(recorded) if recorded == hash => String::new(),
        Some(recorded) => {
            format!(" by its digests (its own hash, {recorded}, is of another layout of the state)")
        }
    };
    progress.suspend(|| {
        printer.emit(
            "verified",
            fields,
            format_args!("{} verifies{extent}: {}, hash {hash}", shown(file), clock(frames)),
        )
    });
    Ok(())
}

pub(super) fn mismatch(file: &Path, divergence: Divergence, printer: Printer) -> Failure {
    if printer.json {
        let fields = json!({"file": file.to_string_lossy(), "frame": divergence.frame, "last_match": divergence.last_match});
        printer.emit("mismatch", fields, "");
    }
    Failure::desync(format!(
        "{}: {divergence}; it was changed, or recorded by a build that plays differently, and `replay diff` then names the fields",
        shown(file)
    ))
}

fn dump(
    file: &Path,
    frame: Option<u32>,
    unchecked: bool,
    context: &Context,
) -> Result<(), Failure> {
    let printer = context.printer;
    let replay = load(file, context)?;
    let frame = frame_in(file, &replay, frame)?;
    let mut checker = Checker::by_digests(&replay);
    let state = match checker.run(&replay, frame) {
        Ok(_) => checker.state().to_json(),
        Err(_) if unchecked => replay.simulate(frame, |_| {}).to_json(),
        Err(divergence) => return Err(mismatch(file, divergence, printer)),
    };
    printer.raw(if printer.json { format!("{state}") } else { format!("{state:#}") });
    Ok(())
}
