//! Other modules' values, in the user's language.

mod network;
mod room;
mod settings;

pub(super) use network::{network_error, progress, route};
pub(super) use room::{
    away_for, bot_level, brief_cause, cause, game, keeping, names, notice, options, profile_error,
    refusal, stop, warning,
};
pub(super) use settings::{action, clash, control, controls, expected, problem};
