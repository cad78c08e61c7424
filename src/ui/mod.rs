//! The window: a stack of screens over `client`, with no rules of its own.

#[macro_use]
mod house_words;

mod about;
mod app;
#[cfg(target_family = "wasm")]
mod browser;
pub(crate) mod clip;
mod clipboard;
mod couch;
mod desktop;
mod editor;
mod first_launch;
mod help;
mod input;
mod lesson;
mod menu;
mod notice;
mod output;
mod page;
mod plot;
mod prompts;
mod reach;
mod records;
pub(crate) mod registration;
mod rehearsal;
mod replays;
mod review;
mod screen;
mod session;
mod settings;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod touch;
mod viewer;
mod widgets;
mod window;
mod words;

#[cfg(target_family = "wasm")]
pub(crate) use browser::offer_to_page;
pub(crate) use window::{Opening, run};
