//! Other modules' values, in the user's language.

mod games;
mod network;
mod room;
mod settings;

pub(super) use games::{
    Detail, category, changed_options, figure, fumen_error, listed_title, map, map_error, note,
    place, title, winners,
};
pub(super) use network::{network_error, progress, route, trouble};
pub(super) use room::{
    away_for, bot_level, brief_cause, cause, exemption, first_few, keeping, names, notice,
    profile_error, refusal, regulars, short, standstill, stop, team, warning,
};
pub(super) use settings::{action, clash, control, controls, expected, problem, problems};
