//! Between a game and bots that speak in lines of text. Neither side here knows a process or a clock.

use crate::sim::{Input, Options, State};

pub struct Protocol {
    /// From the options and the seat; `None` under rules that the protocol cannot describe.
    pub interpreter: fn(&Options, u8) -> Option<Box<dyn Interpreter>>,
    /// The built-in bot of this level, as a program would be.
    pub thinker: fn(&Options, u8) -> Box<dyn Thinker>,
    /// The settings under which a match goes piece for piece, and hurries nobody.
    pub arena: &'static [(&'static str, &'static str)],
    /// After which all that a piece has sent has arrived.
    pub settling_frames: u32,
}

/// The conversation with one bot for one match. An error is the reason why the bot forfeits.
pub trait Interpreter: Send {
    /// Takes a line that the bot wrote.
    fn hear(&mut self, line: &str) -> Result<(), String>;

    /// The lines to send now that the match has come to `state`.
    fn speak(&mut self, state: &State) -> Vec<String>;

    /// Whether the bot knows of its turn, and has still to be asked for its move.
    fn is_thinking(&self) -> bool;

    /// The line that asks for it.
    fn ask(&mut self) -> String;

    /// The name of the message that the bot owes, if it owes one.
    fn awaited(&self) -> Option<&'static str>;

    fn input(&mut self, state: &State) -> Input;

    /// The line that asks the bot to exit.
    fn farewell(&self) -> String;
}

/// The bot's side of the conversation.
pub trait Thinker {
    fn greeting(&self) -> String;

    /// Gives the answer, if the line asks for one. An error says what is wrong with the line.
    fn hear(&mut self, line: &str) -> Result<Option<String>, String>;

    fn has_quit(&self) -> bool;

    /// Works for a few hundredths of a millisecond. False if there is nothing to think about.
    fn think(&mut self) -> bool;
}
