//! `--standings`: a tournament's export, kept up to date on disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use super::printer::shown;
use super::{Context, Failure, Printer, files};
use crate::client::{Client, ClientEvent};
use crate::store::standings::{self, Standings};

pub(super) struct StandingsFile {
    path: PathBuf,
    printer: Printer,
    to_write: Sender<Standings>,
    /// Searching the replay folder can take so long that the room would count this peer as away.
    /// It ends with the replays that its last archive lacks.
    writer: JoinHandle<io::Result<Vec<String>>>,
}

impl StandingsFile {
    /// Leaves an existing file as it is. `record` is a replay outside the replay folder.
    pub(super) fn open(
        path: &Path,
        record: Option<PathBuf>,
        context: &Context,
    ) -> Result<Self, Failure> {
        // A path that cannot be written should not cost an evening.
        files::draft(path).and_then(|it| it.discard()).map_err(|it| Failure::in_file(path, it))?;
        let (data_dir, catalogue, printer) =
            (context.data_dir()?, context.catalogue, context.printer);
        let (to_write, queue) = channel::<Standings>();
        let file = path.to_owned();
        let writer = thread::spawn(move || {
            let mut written = Ok(Vec::new());
            while let Ok(next) = queue.recv() {
                let latest = queue.try_iter().last().unwrap_or(next);
                // A bare draw is not worth an earlier tournament's results.
                if latest.bouts.is_empty() && file.exists() {
                    continue;
                }
                let had_failed = written.is_err();
                let archive = latest.archive_with(record.as_deref(), &data_dir, catalogue);
                written = archive.and_then(|archive| replace(&file, &archive));
                if let (Err(error), false) = (&written, had_failed) {
                    printer.warning(format_args!("{}: {error}; play goes on", shown(&file)));
                }
            }
            written
        });
        Ok(Self { path: path.to_owned(), printer, to_write, writer })
    }

    /// An onlooker's replay may end after its bout has been decided, so that counts as a change too.
    pub(super) fn follow(&self, event: &ClientEvent, client: &Client) {
        if matches!(event, ClientEvent::Standings(_) | ClientEvent::Finished(_)) {
            client.standings().into_iter().for_each(|it| _ = self.to_write.send(it));
        }
    }

    /// Waits for the last write, and says which replays it lacks.
    pub(super) fn close(self) -> Result<(), Failure> {
        drop(self.to_write);
        let written = self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let missing = written.map_err(|error| Failure::in_file(&self.path, error))?;
        if !missing.is_empty() {
            self.printer.warning(format_args!(
                "{} lacks the replays that this machine does not have whole: {}",
                shown(&self.path),
                missing.join(", ")
            ));
        }
        Ok(())
    }
}

fn replace(path: &Path, archive: &[u8]) -> io::Result<Vec<String>> {
    let mut draft = files::draft(path)?;
    draft.write_all(archive)?;
    draft.commit()?;
    standings::missing_replays(archive)
}
