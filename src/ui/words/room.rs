//! What happens in rooms and matches.

use std::time::Duration;

use tandem_kit::presentation::Presentation;

use super::network_error;
use crate::client::{Exemption, Stop, Warning};
use crate::room::{Absence, Cause, Closed, Farewell, Notice, Refusal, Room, Roster, Standstill};
use crate::sim::Name;
use crate::store::profile::ProfileError;
use crate::store::slot::SlotError;

pub(crate) fn bot_level(level: u8) -> String {
    tr!("bot-level-name", level = level)
}

pub(crate) fn names(names: &[Name]) -> String {
    first_few(names.iter().map(Name::to_string))
}

/// All of a table, and of a crowd as many with the number of the rest.
pub(crate) fn first_few(names: impl Iterator<Item = String>) -> String {
    let mut names = Vec::from_iter(names);
    if let Some(more @ 1..) = names.len().checked_sub(crate::sim::TABLE_SEATS) {
        names.truncate(crate::sim::TABLE_SEATS);
        names.push(format!("+{more}"));
    }
    names.join(", ")
}

/// For a sentence that has one line: as much of a name as eight Chinese characters take.
pub(crate) fn short(name: &Name) -> String {
    const MAX_HALVES: usize = 16;
    let mut halves = 0;
    let fits = |&letter: &char| {
        halves += if letter.is_ascii() { 1 } else { 2 };
        halves <= MAX_HALVES
    };
    match name.as_str().chars().take_while(fits).collect::<String>() {
        whole if whole == name.as_str() => whole,
        start => format!("{}…", start.trim_end()),
    }
}

/// The first few, and how many more there are.
pub(crate) fn regulars(people: &[Name]) -> String {
    const SHOWN: usize = 2;
    let first = Vec::from_iter(people.iter().take(SHOWN).map(short)).join(", ");
    if people.len() > SHOWN { format!("{first} +{}", people.len() - SHOWN) } else { first }
}

pub(crate) fn team(team: u8) -> String {
    char::from(b'A' + team).to_string()
}

pub(crate) fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Joined(name) => tr!("notice-joined", name = name.as_str()),
        Notice::Parted(name, why) => parting(name.as_str(), why),
        Notice::Away(absence) => {
            let (name, cause) = (absence.name.as_str(), cause(absence.cause));
            tr!("notice-away", name = name, cause = cause, keeping = keeping(absence))
        }
        Notice::Back { name, .. } => tr!("notice-back", name = name.as_str()),
        Notice::DroppedIn { name, .. } => tr!("notice-dropped-in", name = name.as_str()),
        Notice::Overloaded => tr!("notice-overloaded"),
        Notice::NewHost(name) => tr!("notice-new-host", name = name.as_str()),
        Notice::NewController(name) => tr!("notice-new-controller", name = name.as_str()),
        Notice::Unshared { name, game } => {
            tr!("not-shared", name = name.as_str(), game = game.name())
        }
        Notice::TurnedAway(why) => parting(&tr!("a-newcomer"), why),
    }
}

/// It follows a name.
pub(crate) fn cause(cause: Cause) -> String {
    tr!(match cause {
        Cause::Silent => "away-silent",
        Cause::Disconnected => "away-disconnected",
        Cause::OurConnection => "away-our-connection",
        Cause::MeetingPlace => "away-meeting-place",
        Cause::Unreachable => "away-unreachable",
        Cause::Returning => "away-returning",
        Cause::Slow => "away-slow",
    })
}

pub(crate) fn brief_cause(cause: Cause) -> String {
    tr!(match cause {
        Cause::Silent => "away-silent-brief",
        Cause::Disconnected => "away-disconnected-brief",
        Cause::OurConnection => "away-our-connection-brief",
        Cause::MeetingPlace => "away-meeting-place-brief",
        Cause::Unreachable => "away-unreachable-brief",
        Cause::Returning => "away-returning-brief",
        Cause::Slow => "away-slow-brief",
    })
}

/// What becomes of the seat, and for how long.
pub(crate) fn keeping(absence: &Absence) -> String {
    match (absence.has_stand_in, absence.time_left.map(whole_seconds)) {
        (true, Some(seconds)) => tr!("away-stand-in-for", seconds = seconds),
        (true, None) => tr!("away-stand-in"),
        (false, Some(seconds)) => tr!("away-kept-for", seconds = seconds),
        (false, None) => tr!("away-kept"),
    }
}

pub(crate) fn away_for(time_left: Option<Duration>) -> String {
    match time_left {
        Some(left) => tr!("status-away-for", seconds = whole_seconds(left)),
        None => tr!("status-away"),
    }
}

/// Rounded up, so that 0 means that the time is over.
fn whole_seconds(time: Duration) -> u32 {
    time.as_secs_f32().ceil() as u32
}

fn parting(name: &str, why: &Farewell) -> String {
    let key = match why {
        Farewell::Left => "parted-left",
        Farewell::Disconnected => "parted-disconnected",
        Farewell::Replaced => "parted-replaced",
        Farewell::Silent => "parted-silent",
        Farewell::Stalling => "parted-stalling",
        Farewell::Unreachable => "parted-unreachable",
        Farewell::Violation(kind) => {
            return tr!("parted-nonsense", name = name, kind = format!("{kind:?}"));
        }
        Farewell::Kicked => "parted-kicked",
        Farewell::Full => "parted-full",
        Farewell::Locked => "parted-locked",
        Farewell::NotListed => "parted-not-listed",
        Farewell::WatchOnly => "parted-watch-only",
        Farewell::AudienceFull => "parted-audience-full",
        Farewell::NoSpectators => "parted-no-spectators",
        Farewell::Protocol { .. } => "parted-version",
        Farewell::Rules(game) | Farewell::Lacks(game) => {
            return tr!("not-shared", name = name, game = game.as_str());
        }
    };
    tr!(key, name = name)
}

pub(crate) fn stop(stop: &Stop) -> String {
    match stop {
        Stop::Network(error) => network_error(error),
        Stop::Feed(error) => tr!("closed-feed", cause = error.to_string()),
        Stop::Standstill(why) => standstill(why),
        Stop::OffAir => tr!("closed-off-air"),
        Stop::NoBroadcast(fault) => tr!("closed-no-broadcast", cause = fault.to_string()),
        Stop::Room(Closed::Left) => tr!("closed-left"),
        Stop::Room(Closed::Fault(fault)) => tr!("closed-fault", cause = fault.to_string()),
        Stop::Room(Closed::HostGone(why)) => {
            tr!("closed-host-gone", cause = parting(&tr!("the-host"), why))
        }
        Stop::Room(Closed::Removed(why)) => match why {
            Farewell::Full => tr!("closed-full"),
            Farewell::Locked => tr!("closed-locked"),
            Farewell::NotListed => tr!("closed-not-listed"),
            Farewell::WatchOnly => tr!("closed-watch-only"),
            Farewell::AudienceFull => tr!("closed-audience-full", most = Roster::MAX_SPECTATORS),
            Farewell::NoSpectators => tr!("closed-no-spectators"),
            Farewell::Kicked => tr!("closed-kicked"),
            Farewell::Unreachable => tr!("closed-unreachable"),
            Farewell::Replaced => tr!("closed-replaced"),
            Farewell::Protocol { .. } | Farewell::Rules(_) => tr!("closed-version"),
            Farewell::Lacks(game) => tr!("closed-lacks", game = game.as_str()),
            _ => tr!("closed-dropped", cause = parting(&tr!("this-machine"), why)),
        },
    }
}

pub(crate) fn refusal(refusal: &Refusal, room: Option<&Room>) -> String {
    tr!(match refusal {
        Refusal::NotReady(name) => return tr!("refused-not-ready", name = name.as_str()),
        Refusal::Connecting(name) => return tr!("refused-connecting", name = name.as_str()),
        Refusal::Setup(error) => return room.and_then(wrong_seats).unwrap_or(error.to_string()),
        Refusal::Fault(fault) => return tr!("closed-fault", cause = fault.to_string()),
        Refusal::Away(name) => return tr!("refused-away", name = name.as_str()),
        Refusal::NotShared { name, game } => {
            return tr!("not-shared", name = name.as_str(), game = game.as_str());
        }
        Refusal::Waiting => "refused-waiting",
        Refusal::NothingToPlayOn => "refused-nothing-to-play-on",
        Refusal::NotInRoom => "room-closed",
        Refusal::Standstill(why) => return standstill(why),
        Refusal::TurnedAway(why) => return parting(&tr!("a-newcomer"), why),
        Refusal::NotHost => "refused-not-host",
        Refusal::NotOwner => "refused-not-owner",
        Refusal::InBout => "refused-in-bout",
        Refusal::AlreadyWon => "refused-already-won",
        Refusal::EntrantsAway => "refused-entrants-away",
        Refusal::InMatch => "refused-in-match",
        Refusal::NotPlaying => "refused-not-playing",
        Refusal::NoFreeSeat => "refused-no-free-seat",
        Refusal::NoRoomToWatch => "refused-no-room-to-watch",
        Refusal::NoTeam => "refused-no-team",
        Refusal::ChattingTooFast => "refused-too-fast",
        Refusal::NoRightToPause => "refused-no-right-to-pause",
        Refusal::NoPausesLeft => "refused-no-pauses",
        Refusal::NotATestRoom => "refused-not-a-test",
        Refusal::NothingToTakeOver => "refused-nothing-to-take-over",
        Refusal::WatchOnly => "refused-watch-only",
        Refusal::InTournament => "refused-in-tournament",
        Refusal::NoDuel => "refused-no-duel",
        Refusal::TooFewEntrants => "refused-too-few-entrants",
        Refusal::NotDrawn => "refused-not-drawn",
        Refusal::Finished => "refused-finished",
        Refusal::OutOfRange => "refused-out-of-range",
    })
}

pub(crate) fn standstill(why: &Standstill) -> String {
    match why {
        Standstill::TooFewVoters => tr!("standstill-too-few"),
        Standstill::Unsigned(name) => tr!("standstill-unsigned", name = short(name)),
        Standstill::Disputed => tr!("standstill-disputed"),
    }
}

/// The widgets offer only what a game has, so the seats and their teams are all that can be wrong.
fn wrong_seats(room: &Room) -> Option<String> {
    let roster = room.roster()?;
    let seats = &room.game()?.mode(&roster.settings().options.mode)?.seats;
    Some(match roster.table().seats().len() {
        few if few < *seats.start() => tr!("refused-too-few"),
        many if many > *seats.end() => tr!("refused-too-many", most = seats.end()),
        _ => tr!("refused-one-team"),
    })
}

pub(crate) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::ReplayNotSaved { place, cause } => {
            tr!("warning-replay", place = place.as_str(), cause = cause)
        }
        Warning::ReplaysNotTrimmed { cause } => tr!("replays-not-trimmed", cause = cause),
        Warning::ReportNotSaved { cause } => tr!("warning-report", cause = cause),
        Warning::NotBroadcast(fault) => tr!("warning-broadcast", cause = fault.to_string()),
        Warning::NotListed(fault) => tr!("warning-listed", cause = fault.to_string()),
        Warning::Slot(error) => slot_error(error),
        Warning::Profile(error) => profile_error(error),
        Warning::BotFailed { name, cause } => {
            tr!("warning-bot", name = name.as_str(), cause = cause)
        }
    }
}

fn slot_error(error: &SlotError) -> String {
    match error {
        SlotError::Io { path, cause } => {
            tr!("profile-io", path = path.display().to_string(), cause = cause.to_string())
        }
        SlotError::AllTaken => tr!("slot-all-taken"),
        SlotError::KeySetAside { kept } => {
            tr!("slot-key-set-aside", path = kept.display().to_string())
        }
        SlotError::TooLarge => tr!("slot-too-large"),
        #[cfg(target_family = "wasm")]
        SlotError::Browser => tr!("slot-browser"),
        SlotError::ForThisRun(cause) => tr!("slot-for-this-run", cause = slot_error(cause)),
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

pub(crate) fn exemption(why: Exemption) -> String {
    tr!(match why {
        Exemption::PlayedOn | Exemption::NotKept => "no-record-from-replay",
        Exemption::DroppedIn => "no-record-dropped-in",
        Exemption::FromPosition => "no-record-from-position",
        Exemption::Helped => "no-record-helped",
    })
}
