//! `replay clip`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use serde_json::json;

use super::files::{self, Files};
use super::printer::shown;
use super::replay::{frame_in, load, progress_bar};
use super::{Context, Failure};
use crate::ui::clip::{self, Clip, Film};

#[derive(Args)]
pub(super) struct ClipArgs {
    file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "GIF")]
    out: PathBuf,
    /// Where it begins [default: so that it shows the deciding moment]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// How long it is, up to 30
    #[arg(long, value_name = "S", default_value_t = clip::USUAL_SECONDS)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(*clip::SECONDS.start())..=i64::from(*clip::SECONDS.end())))]
    seconds: u32,
}

impl ClipArgs {
    pub(super) fn list_files(&self, files: &mut Files) {
        files.reads("the replay itself", [&self.file]);
        files.writes("--out", [&self.out]);
    }
}

pub(super) fn run(args: &ClipArgs, context: &Context) -> Result<(), Failure> {
    let replay = load(&args.file, context)?;
    frame_in(&args.file, &replay, args.frame)?;
    let mut clip = Clip::new(replay, context.catalogue, args.frame, args.seconds);
    let bytes = write(&mut clip, args).map_err(|error| Failure::in_file(&args.out, error))?;
    let frames = clip.frames();
    let fields = json!({"file": args.out.to_string_lossy(), "frame": frames.start, "frames": frames.len(), "bytes": bytes});
    let words = format!("Wrote frames {} to {} to {}", frames.start, frames.end, shown(&args.out));
    context.printer.emit("clip", fields, words);
    Ok(())
}

fn write(clip: &mut Clip, args: &ClipArgs) -> io::Result<usize> {
    let (mut file, progress) = (files::draft(&args.out)?, progress_bar());
    progress.set_length(clip.frames().len() as u64);
    let mut film = Film::of(clip, Default::default())?;
    while let Some(done) = film.add_picture(clip)? {
        progress.set_position(done.into());
    }
    progress.finish_and_clear();
    let bytes = film.finish()?;
    file.write_all(&bytes)?;
    file.commit().map(|()| bytes.len())
}
