//! A bot's process, and the conversation with it. An error is the reason why the bot forfeits.

use std::time::Duration;

use tandem_core::catalogue::Interpreter;
use tandem_core::sim::State;
use web_time::Instant;

use super::process::Process;

/// How long a bot may owe a message.
const PATIENCE: Duration = Duration::from_secs(10);
/// More lines than this between two of ours is a flood.
const MOST_LINES_UNASKED: u32 = 1000;
const MOST_LINES_AT_ONCE: usize = 16;

pub(super) struct Link {
    pub(super) interpreter: Box<dyn Interpreter>,
    process: Process,
    spoke_at: Instant,
    /// The frame and the time at which it was last told of a position.
    pub(super) told_at: (u32, Instant),
    lines_unasked: u32,
}

impl Link {
    pub(super) fn new(interpreter: Box<dyn Interpreter>, process: Process) -> Self {
        let now = Instant::now();
        Self { interpreter, process, spoke_at: now, told_at: (0, now), lines_unasked: 0 }
    }

    /// Hears what has come, waiting this long for a message that is owed, and tells of `state`.
    pub(super) fn exchange(&mut self, state: &State, wait: Duration) -> Result<(), String> {
        for _ in 0..MOST_LINES_AT_ONCE {
            let wait = self.interpreter.awaited().map_or(Duration::ZERO, |_| wait);
            let Some(line) = self.process.receive(wait)? else { break };
            self.hear(line.trim_start_matches('\u{FEFF}').trim())?;
        }
        for line in self.interpreter.speak(state) {
            self.send(line)?;
            self.told_at = (state.frame(), self.spoke_at);
        }
        match self.interpreter.awaited() {
            Some(message) if self.spoke_at.elapsed() > PATIENCE => {
                Err(format!("it sent no \"{message}\" message for {} seconds", PATIENCE.as_secs()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn ask(&mut self) -> Result<(), String> {
        let question = self.interpreter.ask();
        self.send(question)
    }

    pub(super) fn set_suspended(&self, is_suspended: bool) {
        self.process.group.set_suspended(is_suspended);
    }

    fn send(&mut self, line: String) -> Result<(), String> {
        (self.spoke_at, self.lines_unasked) = (Instant::now(), 0);
        self.process.send(line)
    }

    fn hear(&mut self, line: &str) -> Result<(), String> {
        self.lines_unasked += 1;
        match line {
            _ if self.lines_unasked > MOST_LINES_UNASKED => {
                Err(format!("it wrote over {MOST_LINES_UNASKED} lines that were not asked for"))
            }
            "" => Ok(()),
            _ => self.interpreter.hear(line),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.set_suspended(false);
        if self.process.send(self.interpreter.farewell()).is_ok() {
            self.process.wait_for_exit();
        }
    }
}
