//! Connecting, and failing to. The remedies name the window's settings, not flags.

use crate::transport::{NetworkError, Obstacle, Progress, Route};

pub(crate) fn route(route: Route) -> String {
    tr!(format!("route-{route}"))
}

/// On the way into a room.
pub(crate) fn progress(progress: &Progress) -> String {
    tr!(match progress {
        Progress::HostAway => "progress-host-away",
        Progress::Slowed => "progress-slowed",
        Progress::Contacting | Progress::MeetingLost | Progress::MeetingBack =>
            "progress-contacting",
        Progress::Searching => "progress-searching",
        _ => "progress-connecting",
    })
}

/// In a room, only what somebody there can do something about. The list of people shows each route.
pub(crate) fn trouble(progress: &Progress) -> Option<String> {
    match progress {
        Progress::GuestBlocked(cause) => {
            Some(tr!("progress-guest-blocked", obstacle = obstacle(*cause)))
        }
        Progress::FallbackLost(_) => Some(tr!("progress-fallback-lost")),
        Progress::Crowded => Some(tr!("progress-crowded")),
        Progress::Throttled(_) => Some(tr!("progress-throttled")),
        _ => None,
    }
}

fn obstacle(obstacle: Obstacle) -> String {
    tr!("net-obstacle", kind = format!("{obstacle:?}"))
}

pub(crate) fn network_error(error: &NetworkError) -> String {
    use NetworkError as E;
    match error {
        E::CodeLength { text, length } => {
            tr!("net-code-length", text = text.as_str(), length = length)
        }
        E::CodeCharacter { text, character } => {
            tr!("net-code-character", text = text.as_str(), character = character.to_string())
        }
        E::BadLink { text } => tr!("net-bad-link", text = text.as_str()),
        E::BadAddress { text } => tr!("net-bad-address", text = text.as_str()),
        E::BadUrl { text } => tr!("net-bad-url", text = text.as_str()),
        E::BadPage { text } => tr!("net-bad-page", text = text.as_str()),
        E::Insecure { url } => tr!("net-insecure", url = url.as_str()),
        E::BadIce { text } => tr!("net-bad-ice", text = text.as_str()),
        E::TurnNeedsLogin { url } => tr!("net-turn-needs-login", url = url.as_str()),
        E::MixedTurnLogins => tr!("net-mixed-turn-logins"),
        E::TooManyServers { most } => tr!("net-too-many-servers", most = most),
        E::NeedsServer => tr!("net-needs-server"),
        E::NotForTwo => tr!("net-not-for-two"),
        E::IsBroadcast => tr!("net-is-broadcast"),
        E::TwoWaysToMeet => tr!("net-two-ways"),
        E::PortInUse { address } => tr!("net-port-in-use", address = address.as_str()),
        E::CannotListen { address, cause } => {
            tr!("net-cannot-listen", address = address.as_str(), cause = cause.as_str())
        }
        E::NobodyAt { address, cause } => {
            tr!("net-nobody-at", address = address.as_str(), cause = cause.as_str())
        }
        E::ServerUnreachable { url, cause } => {
            tr!("net-server-unreachable", url = url.as_str(), cause = cause.as_str())
        }
        E::RelaysUnreachable(causes) => tr!("net-relays-unreachable", causes = causes.to_string()),
        E::RelaysRefuse(causes) => tr!("net-relays-refuse", causes = causes.to_string()),
        E::NoSuchRoomAtTheRest { code, causes } => {
            tr!(
                "net-no-such-room-at-the-rest",
                code = code.to_string(),
                causes = causes.to_string()
            )
        }
        E::NoSuchRoom { code } => tr!("net-no-such-room", code = code.to_string()),
        E::OtherVersion { code } => tr!("net-other-version", code = code.to_string()),
        E::CodeTaken { code } => tr!("net-code-taken", code = code.to_string()),
        E::Refused(refusal) => tr!("net-refused", reason = format!("{refusal:?}")),
        E::HostSilent => tr!("net-host-silent"),
        E::NoPath(cause) => tr!("net-no-path", obstacle = obstacle(*cause)),
        E::NoPathNorFallback(cause, causes) => tr!(
            "net-no-path-nor-fallback",
            obstacle = obstacle(*cause),
            causes = causes.to_string()
        ),
        E::BadFallback { text } => tr!("net-bad-fallback", text = text.as_str()),
        E::IsWatchLink => tr!("closed-watch-only"),
        E::Shut => tr!("net-shut"),
        E::Tampered => tr!("net-tampered"),
        E::NoWebRtc => tr!("net-no-webrtc"),
    }
}
