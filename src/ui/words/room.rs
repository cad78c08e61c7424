//! What happens in rooms and matches.

use super::network_error;
use crate::client::{Stop, Warning};
use crate::games;
use crate::gfx::tr;
use crate::room::{Closed, Farewell, Notice, Refusal, Roster};
use crate::sim::{Name, Options};
use crate::store::profile::ProfileError;

pub(crate) fn game(id: &str) -> String {
    games::find(id).map_or_else(|_| id.to_owned(), |game| game.name())
}

pub(crate) fn options(options: &Options) -> String {
    let mode = games::find(&options.game).map(|game| game.text("mode", &options.mode));
    format!("{} · {}", game(&options.game), mode.unwrap_or_default())
}

pub(crate) fn bot_level(level: u8) -> String {
    tr!("bot-level-name", level = level)
}

pub(crate) fn names(names: &[Name]) -> String {
    names.iter().map(Name::as_str).collect::<Vec<_>>().join(", ")
}

pub(crate) fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Joined(name) => tr!("notice-joined", name = name.as_str()),
        Notice::Parted(name, why) => parting(name.as_str(), why),
        _ => notice.to_string(),
    }
}

fn parting(name: &str, why: &Farewell) -> String {
    let key = match why {
        Farewell::Left => "parted-left",
        Farewell::Disconnected | Farewell::Replaced => "parted-disconnected",
        Farewell::Silent => "parted-silent",
        Farewell::Stalling => "parted-stalling",
        Farewell::Unreachable => "parted-unreachable",
        Farewell::Nonsense(kind) => {
            return tr!("parted-nonsense", name = name, kind = format!("{kind:?}"));
        }
        Farewell::Kicked => "parted-kicked",
        Farewell::Full => "parted-full",
        Farewell::NoSpectators => "parted-no-spectators",
        Farewell::Protocol { .. } | Farewell::Rules(_) => "parted-version",
    };
    tr!(key, name = name)
}

pub(crate) fn stop(stop: &Stop) -> String {
    match stop {
        Stop::Network(error) => network_error(error),
        Stop::Feed(error) => tr!("closed-feed", cause = error.to_string()),
        Stop::Room(Closed::Left) => tr!("closed-left"),
        Stop::Room(Closed::Fault(fault)) => tr!("closed-fault", cause = fault.to_string()),
        Stop::Room(Closed::HostGone(why)) => {
            tr!("closed-host-gone", cause = parting(&tr!("the-host"), why))
        }
        Stop::Room(Closed::Removed(why)) => match why {
            Farewell::Full => tr!("closed-full"),
            Farewell::NoSpectators => tr!("closed-no-spectators"),
            Farewell::Kicked => tr!("closed-kicked"),
            Farewell::Protocol { .. } | Farewell::Rules(_) => tr!("closed-version"),
            _ => tr!("closed-dropped", cause = parting(&tr!("this-machine"), why)),
        },
    }
}

pub(crate) fn refusal(refusal: &Refusal, roster: Option<&Roster>) -> String {
    tr!(match refusal {
        Refusal::NotReady(name) => return tr!("refused-not-ready", name = name.as_str()),
        Refusal::Connecting(name) => return tr!("refused-connecting", name = name.as_str()),
        Refusal::Setup(error) => return roster.and_then(wrong_seats).unwrap_or(error.to_string()),
        Refusal::Fault(fault) => return tr!("closed-fault", cause = fault.to_string()),
        Refusal::Away(_) | Refusal::Waiting | Refusal::NothingToPlayOn =>
            return refusal.to_string(),
        Refusal::NotInRoom => "room-closed",
        Refusal::NotHost => "refused-not-host",
        Refusal::InMatch => "refused-in-match",
        Refusal::NotPlaying => "refused-not-playing",
        Refusal::NoFreeSeat => "refused-no-free-seat",
        Refusal::NoRoomToWatch => "refused-no-room-to-watch",
        Refusal::NoTeam => "refused-no-team",
        Refusal::ChattingTooFast => "refused-too-fast",
        Refusal::NoPausesLeft => "refused-no-pauses",
        Refusal::NotATestRoom => "refused-not-a-test",
        Refusal::NothingToTakeOver => "refused-nothing-to-take-over",
        Refusal::OutOfRange => "refused-out-of-range",
    })
}

/// The widgets offer only what a game has, so the number of seats is all that can be wrong.
fn wrong_seats(roster: &Roster) -> Option<String> {
    let seats = &roster.game().mode(&roster.settings.options.mode)?.seats;
    Some(match roster.seats.len() {
        few if few < *seats.start() => tr!("refused-too-few"),
        _ => tr!("refused-too-many", most = seats.end()),
    })
}

pub(crate) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::ReplayNotSaved { place, cause } => {
            tr!("warning-replay", place = place.as_str(), cause = cause)
        }
        Warning::ReportNotSaved { cause } => tr!("warning-report", cause = cause),
        Warning::Slot(error) => error.to_string(),
        Warning::Profile(error) => profile_error(error),
        Warning::BotFailed { name, cause } => {
            tr!("warning-bot", name = name.as_str(), cause = cause)
        }
    }
}

pub(crate) fn profile_error(error: &ProfileError) -> String {
    let text = |path: &std::path::Path| path.display().to_string();
    match error {
        ProfileError::Io { path, cause } => {
            tr!("profile-io", path = text(path), cause = cause.to_string())
        }
        ProfileError::Newer(path) => tr!("profile-newer", path = text(path)),
        ProfileError::SetAside { kept, .. } => tr!("profile-set-aside", path = text(kept)),
    }
}
