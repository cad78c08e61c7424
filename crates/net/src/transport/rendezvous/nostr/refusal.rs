//! What a relay means when it refuses an event: NIP-01's prefixes, and the usual words about dates.

use super::skew::Misdated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooFast,
    Date(Misdated),
    /// A fault of its own, which may pass.
    Trouble,
    /// It wants proof of work, a login or payment, or does not want us.
    Policy,
}

impl Refusal {
    /// khatru says this of an ephemeral event that nobody was listening for.
    pub(super) fn is_harmless(reason: &str) -> bool {
        reason.starts_with("mute:")
    }

    pub(super) fn read(reason: &str) -> Self {
        let reason = reason.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        match reason.split_once(':').map(|(prefix, _)| prefix) {
            Some("rate-limited") => Self::TooFast,
            Some("pow" | "auth-required" | "restricted") => Self::Policy,
            _ if has(&["event expired", "too early", "too old", "the past"]) => {
                Self::Date(Misdated::Early)
            }
            // nostr-rs-relay gives the range, as in "(+1800sec)". Most set only its upper end.
            _ if has(&["out of the acceptable range"]) => {
                Self::Date(if has(&["+"]) { Misdated::Late } else { Misdated::Early })
            }
            _ if has(&["too late", "the future"]) => Self::Date(Misdated::Late),
            Some("error") | None => Self::Trouble,
            Some(_) => Self::Policy,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_strfry_and_noteguard_say() {
        for (reason, meaning) in [
            ("invalid: ephemeral event expired", Refusal::Date(Misdated::Early)),
            ("invalid: created_at too early", Refusal::Date(Misdated::Early)),
            ("invalid: created_at too late", Refusal::Date(Misdated::Late)),
            (
                "invalid: The event created_at field is out of the acceptable range (+1800sec) for this relay.",
                Refusal::Date(Misdated::Late),
            ),
            (
                "invalid: The event created_at field is out of the acceptable range (-600sec) for this relay.",
                Refusal::Date(Misdated::Early),
            ),
            ("rate-limited: you note too much", Refusal::TooFast),
            ("pow: 28 bits needed", Refusal::Policy),
            ("blocked: kind not allowed", Refusal::Policy),
            ("restricted: ask again in the future", Refusal::Policy),
            ("error: internal error", Refusal::Trouble),
            ("", Refusal::Trouble),
        ] {
            assert_eq!(Refusal::read(reason), meaning, "{reason}");
        }
    }
}
