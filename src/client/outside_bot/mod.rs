//! A seat played by another program, through its standard input and output.

mod process;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use process::Process;
use web_time::Instant;

use crate::catalogue::{GameEntry, Interpreter};
use crate::sim::{Input, Pilot, Setup, State};

/// How long a bot may owe a message.
const PATIENCE: Duration = Duration::from_secs(10);
/// More lines than this between two of ours is a flood.
const MOST_LINES_UNASKED: u32 = 1000;
const MOST_LINES_A_FRAME: usize = 16;

/// A program and its arguments. No shell runs it.
#[derive(Clone)]
pub(crate) struct BotCommand {
    program: String,
    arguments: Vec<String>,
}

/// Gives each match a process of its own.
#[derive(Clone)]
pub(crate) struct OutsideBot {
    command: BotCommand,
    /// The first is started early, so that a wrong command fails before there is a match to lose.
    first: Arc<Mutex<Option<Process>>>,
}

impl BotCommand {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let words = shlex::split(text).ok_or("a quote is not closed, or a backslash comes last")?;
        let (program, arguments) = words.split_first().ok_or("name a program")?;
        Ok(Self { program: program.clone(), arguments: arguments.to_vec() })
    }

    fn start(&self) -> Result<Process, String> {
        Process::start(&self.program, &self.arguments)
    }
}

impl OutsideBot {
    pub(crate) fn launch(command: &BotCommand) -> Result<Self, String> {
        Ok(Self { command: command.clone(), first: Arc::new(Mutex::new(Some(command.start()?))) })
    }

    pub(super) fn pilot(&self, game: &GameEntry, setup: &Setup, seat: u8) -> Box<dyn Pilot> {
        Box::new(OutsidePilot(self.link(game, setup, seat)))
    }

    fn link(&self, game: &GameEntry, setup: &Setup, seat: u8) -> Result<Link, String> {
        let interpreter =
            game.interpreter(&setup.options, seat).map_err(|error| error.to_string())?;
        let first = self.first.lock().ok().and_then(|mut first| first.take());
        let process = first.map_or_else(|| self.command.start(), Ok)?;
        Ok(Link { interpreter, process, spoke_at: Instant::now(), lines_unasked: 0 })
    }
}

/// The link, or why the bot has forfeited.
struct OutsidePilot(Result<Link, String>);

struct Link {
    interpreter: Box<dyn Interpreter>,
    process: Process,
    spoke_at: Instant,
    lines_unasked: u32,
}

impl OutsidePilot {
    fn link_after_exchange(&mut self, state: &State) -> Option<&mut Link> {
        if let Err(cause) = self.0.as_mut().ok()?.exchange(state) {
            self.0 = Err(cause);
        }
        self.0.as_mut().ok()
    }
}

impl Pilot for OutsidePilot {
    fn input(&mut self, state: &State) -> Input {
        self.link_after_exchange(state)
            .map_or(Input::DEPARTED, |link| link.interpreter.input(state))
    }

    fn is_ready(&mut self, state: &State) -> bool {
        state.has_ended()
            || self
                .link_after_exchange(state)
                .is_none_or(|link| link.interpreter.awaited().is_none())
    }

    fn failure(&self) -> Option<String> {
        self.0.as_ref().err().cloned()
    }
}

impl Drop for OutsidePilot {
    fn drop(&mut self) {
        if let Ok(Link { interpreter, process, .. }) = &mut self.0
            && process.send(interpreter.farewell()).is_ok()
        {
            process.wait_for_exit();
        }
    }
}

impl Link {
    fn exchange(&mut self, state: &State) -> Result<(), String> {
        for _ in 0..MOST_LINES_A_FRAME {
            let Some(line) = self.process.receive()? else { break };
            self.hear(line.trim_start_matches('\u{FEFF}').trim())?;
        }
        for line in self.interpreter.speak(state) {
            self.process.send(line)?;
            (self.spoke_at, self.lines_unasked) = (Instant::now(), 0);
        }
        match self.interpreter.awaited() {
            Some(message) if self.spoke_at.elapsed() > PATIENCE => {
                Err(format!("it sent no \"{message}\" message for {} seconds", PATIENCE.as_secs()))
            }
            _ => Ok(()),
        }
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
