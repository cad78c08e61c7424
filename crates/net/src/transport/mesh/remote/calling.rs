//! A remote's WebRTC call, which goes only as far as the room trusts the peer with our address.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tandem_core::netplay::{Binding, Unmet};
use web_time::Instant;

use super::{Remote, Surroundings};
use crate::transport::call::{CallEvent, Transcript};
use crate::transport::cipher::{Lane, Packet};
use crate::transport::link::Path;
use crate::transport::mesh::handshake::{Handshake, Token, Urge};
use crate::transport::mesh::way::{Source, Way};
use crate::transport::platform::Policy;
use crate::transport::{NetworkError, Obstacle};

/// By then the two probably have no fallback relay in common, and WebRTC is tried.
const HOPE: Duration = Duration::from_secs(3);
/// The same where a relay is the only way. A far peer takes several round trips to log in there.
const LAST_HOPE: Duration = Duration::from_secs(10);

/// What the two ends say about WebRTC, under the link's seal.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::transport) enum Talk {
    Call(Transcript),
    Decline(Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) enum Reason {
    /// The room takes no newcomer.
    Shut,
    Hidden,
}

#[derive(Clone, Copy)]
enum Exposure {
    /// The room will know once the two have talked over a relay.
    Undecided,
    Allowed(Policy),
    Refused(Reason),
}

impl Remote {
    fn exposure(&self, now: Instant, around: &Surroundings) -> Exposure {
        let (trust, session) = (around.trust, self.handshake.session());
        let is_among = |sorted: &[Binding]| {
            session.is_some_and(|it| sorted.binary_search(&it.cipher.binding).is_ok())
        };
        let has_pass = |token| trust.pass.is_some_and(|it| token == Some(Token::of(it, self.id)));
        let discreet =
            |why| around.dialer.discreet_policy().map_or(Exposure::Refused(why), Exposure::Allowed);
        let without_relay = match trust.unmet {
            _ if is_among(&trust.friends) => return Exposure::Allowed(Policy::All),
            _ if is_among(&trust.strangers) => return discreet(Reason::Hidden),
            Unmet::Anybody => Exposure::Allowed(Policy::All),
            // An offer gives nothing away until it is answered, and by then we have the peer's card.
            Unmet::WithPass if session.is_none_or(|it| has_pass(it.theirs.token)) => {
                Exposure::Allowed(Policy::All)
            }
            Unmet::WithPass => Exposure::Refused(Reason::Shut),
            Unmet::Nobody => discreet(Reason::Hidden),
        };
        let hope = if matches!(without_relay, Exposure::Refused(_)) { LAST_HOPE } else { HOPE };
        if self.may_find_relay(now, hope, around) { Exposure::Undecided } else { without_relay }
    }

    fn may_find_relay(&self, now: Instant, hope: Duration, around: &Surroundings) -> bool {
        let has_fallback = match &self.detour {
            Some(detour) => !detour.is_hopeless(now, hope, around.fallback),
            None => self.handshake.session().is_none() && around.fallback.key().is_some(),
        };
        around.has_server || self.way.is_some() || has_fallback
    }

    pub(super) fn policy(&self, now: Instant, around: &Surroundings) -> Option<Policy> {
        if let Exposure::Allowed(policy) = self.exposure(now, around) { Some(policy) } else { None }
    }

    /// WebRTC may have died too lately to show, and the room may not ask again until the next beacon.
    pub(in crate::transport::mesh) fn call_unless_heard(&mut self, now: Instant) {
        self.handshake.begun().into_iter().for_each(|begun| begun.try_again(now));
        self.doubted_at = Some(now);
    }

    /// Our addresses or our id have changed, so what has been said so far is void.
    pub(in crate::transport::mesh) fn start_over(&mut self, now: Instant, has_lost_address: bool) {
        self.call.start_over();
        self.handshake.begun().into_iter().for_each(|begun| begun.post_anew());
        self.doubted_at = Some(now).filter(|_| self.link.is_open()).or(self.doubted_at);
        if has_lost_address {
            self.link.suspect_rtc(now);
        }
    }

    pub(super) fn tick_call(&mut self, now: Instant, around: &mut Surroundings) {
        let (exposure, policy) = (self.exposure(now, around), self.policy(now, around));
        self.call.keep_to(policy);
        self.is_hidden |= self.link.is_open()
            && matches!(exposure, Exposure::Refused(_) | Exposure::Allowed(Policy::Relay));
        // An offer made in an outage would lack the addresses that STUN gives.
        let is_online =
            self.way.is_some_and(|it| it != Way::Server) || around.rendezvous.is_alive();
        if self.link.hears_rtc(now) {
            self.call.never_mind();
        } else if self
            .doubted_at
            .take_if(|_| is_online)
            .is_some_and(|at| !self.link.has_heard_rtc_since(at))
        {
            self.call.call(now);
            if policy.is_none() {
                self.hail(now, around);
            }
        }
        match exposure {
            Exposure::Allowed(policy) if self.call.wants_to_dial() && is_online => {
                self.call.dial(now, around.me < self.id, policy, around.dialer);
            }
            Exposure::Refused(reason) if self.handshake.session().is_some() => {
                let was_asked = self.call.decline();
                if self.give_up(now, reason) || was_asked {
                    self.talk(now, &Talk::Decline(reason), Urge::News, around);
                }
            }
            _ => {}
        }
        for event in self.call.poll(now) {
            self.heed(now, event, around);
        }
    }

    /// Ends a link that only WebRTC could have opened, and says whether it did.
    fn give_up(&mut self, now: Instant, reason: Reason) -> bool {
        let is_lost = !self.link.is_open() && !self.link.is_ending();
        if is_lost {
            self.setback = Some(match reason {
                Reason::Shut => NetworkError::Shut,
                Reason::Hidden => NetworkError::NoPath(Obstacle::Hidden),
            });
            self.link.close(now);
        }
        is_lost
    }

    pub(super) fn hear_talk(
        &mut self,
        now: Instant,
        bytes: &[u8],
        source: Source,
        around: &Surroundings,
    ) {
        match postcard::from_bytes(bytes) {
            Ok(Talk::Call(theirs)) => self.hear_call(now, theirs, source, around),
            Ok(Talk::Decline(reason)) => {
                self.call.decline();
                self.is_hidden = true;
                self.give_up(now, reason);
            }
            Err(_) => {}
        }
    }

    pub(super) fn hear_call(
        &mut self,
        now: Instant,
        theirs: Transcript,
        source: Source,
        around: &Surroundings,
    ) {
        // An answer sets ICE off, whose packets come from our address.
        self.call.keep_to(self.policy(now, around));
        if self.call.is_new_offer(&theirs) {
            self.offered_by = Some(source);
            self.link.trust();
        }
        self.call.hear(now, theirs);
    }

    fn talk(&mut self, now: Instant, talk: &Talk, urge: Urge, around: &mut Surroundings) {
        self.send_reply(now, true, around);
        let bytes = postcard::to_stdvec(talk).expect("it is plain data");
        // A fallback relay loses nothing while it stays the same, and has no bytes to spare.
        let is_same_way = std::mem::replace(&mut self.said_on, self.way) == self.way;
        if urge == Urge::Repeat && is_same_way && self.is_on_fallback() {
            return;
        }
        let Some(packet) = self.seal(Lane::Call, &bytes) else { return };
        self.link.count_bytes(now, Path::Relay, bytes.len());
        let is_offer = matches!(talk, Talk::Call(ours) if ours.is_offer());
        if !is_offer
            && urge == Urge::News
            && self.offered_by == Some(Source::Place)
            && !self.is_on_fallback()
        {
            self.send(Source::Place, urge, packet, around);
        } else {
            self.dispatch(urge, packet, around);
        }
    }

    fn say(&mut self, now: Instant, ours: Transcript, urge: Urge, around: &mut Surroundings) {
        if let Handshake::Due = self.handshake {
            return self.greet(Some(ours), around);
        } else if ours.is_offer() && urge == Urge::News {
            self.hail(now, around);
        }
        self.talk(now, &Talk::Call(ours), urge, around);
    }

    fn heed(&mut self, now: Instant, event: CallEvent, around: &mut Surroundings) {
        match event {
            CallEvent::Began => self.link.wait_for_call(now),
            CallEvent::Say { transcript, is_repeat } => {
                self.say(
                    now,
                    transcript,
                    if is_repeat { Urge::Repeat } else { Urge::News },
                    around,
                );
            }
            CallEvent::Connected => {
                self.lacks_webrtc = false;
                self.link.rtc_ended();
                self.link.rtc_connected();
            }
            CallEvent::Packet(bytes) => self.receive(now, None, &Packet(bytes), around),
            CallEvent::Disconnected => self.link.rtc_ended(),
            CallEvent::Ended => self.doubt_unless_relayed(now),
            CallEvent::CouldNotStart if self.call.is_connected() => {}
            CallEvent::CouldNotStart => {
                self.lacks_webrtc = true;
                self.doubt_unless_relayed(now);
            }
        }
    }

    fn doubt_unless_relayed(&mut self, now: Instant) {
        if self.way.is_none() {
            self.link.doubt(now);
        }
    }
}
