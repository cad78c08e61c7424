//! A child process that is spoken to in lines, and can never block its parent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

use tandem_core::sim::Line;

use super::group::Group;

const MAX_LINE_BYTES: usize = 256 << 10;
/// How many lines may wait in each direction.
const QUEUED_LINES: usize = 64;
/// A program that has been asked to exit is given this many waits of `EXIT_POLL`.
const EXIT_POLLS: usize = 40;
const EXIT_POLL: Duration = Duration::from_millis(5);

/// It is killed when dropped.
pub(super) struct Process {
    child: Child,
    pub(super) group: Group,
    to_child: SyncSender<String>,
    from_child: Receiver<Result<String, String>>,
}

impl Process {
    pub(super) fn start(program: &str, arguments: &[String]) -> Result<Self, String> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command).map_err(|error| {
            format!("cannot start {}: {error}; check --bot-command", Line::<300>::new(program))
        })?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (to_child, outgoing) = sync_channel::<String>(QUEUED_LINES);
        thread::spawn(move || {
            outgoing.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        Ok(Self { child, group, to_child, from_child: read_lines(stdout) })
    }

    /// A closed pipe is left to `receive`, which has the program's last words first.
    pub(super) fn send(&self, line: String) -> Result<(), String> {
        match self.to_child.try_send(line + "\n") {
            Err(TrySendError::Full(_)) => Err("it does not read its input".to_owned()),
            _ => Ok(()),
        }
    }

    pub(super) fn receive(&mut self, patience: Duration) -> Result<Option<String>, String> {
        match self.from_child.recv_timeout(patience) {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_for_exit() {
                Some(status) => format!("its program ended ({status})"),
                None => "its program closed its output".to_owned(),
            }),
        }
    }

    pub(super) fn wait_for_exit(&mut self) -> Option<std::process::ExitStatus> {
        (0..EXIT_POLLS).find_map(|_| {
            thread::sleep(EXIT_POLL);
            self.child.try_wait().ok()?
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// On a thread of their own. An error stands for a line that is too long.
pub fn read_lines(source: impl Read + Send + 'static) -> Receiver<Result<String, String>> {
    let (sender, receiver) = sync_channel(QUEUED_LINES);
    thread::spawn(move || pass_on_lines(source, &sender));
    receiver
}

/// Until the source ends or nobody listens.
fn pass_on_lines(source: impl Read, lines: &SyncSender<Result<String, String>>) -> io::Result<()> {
    let mut reader = BufReader::new(source);
    loop {
        let mut bytes = Vec::new();
        let line =
            match (&mut reader).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? {
                0 => return Ok(()),
                1..=MAX_LINE_BYTES => Ok(String::from_utf8_lossy(&bytes).into_owned()),
                _ => Err(format!("it wrote a line of over {} KiB", MAX_LINE_BYTES >> 10)),
            };
        lines.send(line).map_err(io::Error::other)?;
    }
}
