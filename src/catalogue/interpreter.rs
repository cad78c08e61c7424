//! Between a game and an outside bot that speaks in lines of text.

use crate::sim::{Input, State};

/// The conversation with one bot for one match. It knows no process and no clock.
/// An error is the reason why the bot forfeits.
pub(crate) trait Interpreter: Send {
    /// Takes a line that the bot wrote.
    fn hear(&mut self, line: &str) -> Result<(), String>;

    /// The lines to send now that the match has come to `state`.
    fn speak(&mut self, state: &State) -> Vec<String>;

    /// The name of the message that the bot owes, if it owes one.
    fn awaited(&self) -> Option<&'static str>;

    fn input(&mut self, state: &State) -> Input;

    /// The line that asks the bot to exit.
    fn farewell(&self) -> String;
}
