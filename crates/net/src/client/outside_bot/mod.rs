//! A seat played by another program, through its standard input and output.

#[cfg(not(target_family = "wasm"))]
pub mod arena;
#[cfg_attr(not(unix), path = "no_group.rs")]
mod group;
mod link;
mod process;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use link::Link;
use process::Process;
pub use process::read_lines;

use tandem_core::catalogue::GameEntry;
use tandem_core::sim::{FRAMES_PER_SECOND, Input, Pilot, Setup, State};

/// A program and its arguments. No shell runs it.
#[derive(Clone)]
pub struct BotCommand {
    program: String,
    arguments: Vec<String>,
}

/// Set by a shell that catches Ctrl-C and SIGTERM to leave its room. They then end only the bots.
pub static SAYS_GOODBYE: AtomicBool = AtomicBool::new(false);

/// Gives each match a process of its own.
#[derive(Clone)]
pub struct OutsideBot {
    command: BotCommand,
    /// For each piece.
    think: Duration,
    /// The first is started early, so that a wrong command fails before there is a match to lose.
    first: Arc<Mutex<Option<Process>>>,
}

impl BotCommand {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let words = split(text, cfg!(windows))?;
        let (program, arguments) = words.split_first().ok_or("name a program")?;
        Ok(Self { program: program.clone(), arguments: arguments.to_vec() })
    }

    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    fn start(&self) -> Result<Process, String> {
        Process::start(&self.program, &self.arguments)
    }
}

/// As a shell would, but in Windows' paths a backslash escapes nothing.
fn split(text: &str, keeps_backslashes: bool) -> Result<Vec<String>, &'static str> {
    // No argument can hold a NUL, so it can stand in.
    let masked = if keeps_backslashes { text.replace('\\', "\0") } else { text.to_owned() };
    let words = shlex::split(&masked).ok_or("a quote is not closed, or a backslash comes last")?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl OutsideBot {
    pub fn launch(command: &BotCommand, think: Duration) -> Result<Self, String> {
        Ok(Self {
            command: command.clone(),
            think,
            first: Arc::new(Mutex::new(Some(command.start()?))),
        })
    }

    pub(super) fn pilot(&self, game: &GameEntry, setup: &Setup, seat: u8) -> Box<dyn Pilot> {
        Box::new(OutsidePilot { link: self.link(game, setup, seat), think: self.think })
    }

    fn link(&self, game: &GameEntry, setup: &Setup, seat: u8) -> Result<Link, String> {
        let interpreter =
            game.interpreter(&setup.options, seat).map_err(|error| error.to_string())?;
        let first = self.first.lock().ok().and_then(|mut first| first.take());
        let process = first.map_or_else(|| self.command.start(), Ok)?;
        Ok(Link::new(interpreter, process))
    }
}

/// The bot thinks for a time by the clock, and its seat waits as many frames. So a match that is
/// not in real time gives it the same thought and the same pace as one that is.
struct OutsidePilot {
    /// Or why the bot has forfeited.
    link: Result<Link, String>,
    think: Duration,
}

impl OutsidePilot {
    fn link_after_exchange(&mut self, state: &State) -> Option<&mut Link> {
        let link = self.link.as_mut().ok()?;
        let exchanged = link.exchange(state, Duration::ZERO).and_then(|()| {
            let is_due = link.interpreter.is_thinking() && link.told_at.1.elapsed() >= self.think;
            if is_due { link.ask() } else { Ok(()) }
        });
        if let Err(cause) = exchanged {
            self.link = Err(cause);
        }
        self.link.as_mut().ok()
    }
}

impl Pilot for OutsidePilot {
    fn input(&mut self, state: &State) -> Input {
        let frames = (self.think * FRAMES_PER_SECOND).as_secs() as u32;
        match self.link_after_exchange(state) {
            Some(link) if state.frame() < link.told_at.0 + frames => Input::NONE,
            Some(link) => link.interpreter.input(state),
            None => Input::DEPARTED,
        }
    }

    fn is_ready(&mut self, state: &State) -> bool {
        let is_idle = |link: &mut Link| {
            link.interpreter.awaited().is_none() && !link.interpreter.is_thinking()
        };
        state.has_ended() || self.link_after_exchange(state).is_none_or(is_idle)
    }

    fn failure(&self) -> Option<String> {
        self.link.as_ref().err().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#""C:\My Bots\cc.exe" --book \\nas\books\ 'a b'"#, true).unwrap();
        assert_eq!(words, [r"C:\My Bots\cc.exe", "--book", r"\\nas\books\", "a b"]);
        assert_eq!(split(r"my\ bot -x", false).unwrap(), ["my bot", "-x"]);
    }
}
