//! How the host makes a match of the roster.

use std::time::Duration;

use super::contest::Entry;
use super::epoch::{Start, is_hub};
use super::inside::Inside;
use super::local::Local;
use super::matches::Matches;
use super::pledge::Pledge;
use super::{Edit, Holder, Refusal, Roster, builds};
use crate::catalogue::{GameEntry, SeatOptions};
use crate::netplay::{ConfirmedLog, MemberId};
use crate::replay::{Header, Replay};
use crate::sim::{Seat, Setup};

/// A match that is about to begin.
pub(super) struct Opening {
    header: Header,
    /// Each seat's member, or `None` for a bot.
    owners: Vec<Option<MemberId>>,
    log: ConfirmedLog,
}

pub(super) fn next_match(
    inside: &Inside,
    seed: u64,
    started_at: i64,
    local: &Local,
) -> Result<Opening, Refusal> {
    let (roster, from) = (&inside.roster, inside.resumed());
    let (options, owners) = (roster.settings().options.clone(), roster.table().owners());
    let seats = seats_for(local.catalogue.find(&options.game)?, roster, local);
    let old = from.map(|(replay, _)| replay.setup());
    let revision = builds::shared_revision(roster, &options, old.map(|it| it.revision), local)?;
    let setup = match old {
        None => Setup {
            // A row makes a round trip.
            window_frames: match is_hub(&owners) {
                true => Setup::WIDEST_WINDOW_FRAMES,
                false => inside.window_frames(local),
            },
            ..Setup::new(options, revision, seed, seats)
        },
        // The window and a seat's options are part of what the earlier frames were played with.
        Some(old) => {
            let keep =
                |(Seat { name, bot, .. }, old): (_, &Seat)| Seat { name, bot, ..old.clone() };
            Setup {
                options,
                seats: seats.into_iter().zip(&old.seats).map(keep).collect(),
                ..old.clone()
            }
        }
    };
    let mut header = Header {
        round: roster.next_round(),
        resumed_at: from.map(|from| from.1),
        ..Header::new(setup, started_at)
    };
    if owners.iter().flatten().any(|&owner| owner != local.me) {
        // A companion has no key, and is known by name.
        let sitter = |seat| roster.players().find(|it| roster.seat_of(it.id) == Some(seat));
        header.keys = (0..owners.len()).map(|seat| Some(sitter(seat)?.key)).collect();
    }
    Opening::of(header, owners, from, local)
}

/// The roster would not hold everybody's options for every game, so they come from the links.
fn seats_for(game: &GameEntry, roster: &Roster, local: &Local) -> Vec<Seat> {
    let (of_bots, mut seats) = (SeatOptions::of_bots(&[game]), roster.lineup());
    for (seat, place) in seats.iter_mut().zip(roster.table().seats()) {
        let person = |id| Some(&local.arrival_of(id)?.person);
        let chosen = match place.holder {
            Holder::Member(id) => person(id).map(|it| &it.seat_options),
            Holder::Companion { owner, number, .. } => person(owner)
                .and_then(|it| Some(&it.couch.get(usize::from(number) - 1)?.seat_options)),
            Holder::Bot { .. } | Holder::Vacant => None,
        };
        seat.values = chosen.unwrap_or(&of_bots).for_seat(game);
    }
    seats
}

impl Opening {
    pub(super) fn of(
        header: Header,
        owners: Vec<Option<MemberId>>,
        from: Option<(&Replay, u32)>,
        local: &Local,
    ) -> Result<Self, Refusal> {
        let game = local.catalogue.find(&header.setup.options.game)?;
        let mut log = ConfirmedLog::new(&header, game.start(&header.setup)?);
        from.into_iter().for_each(|(replay, frame)| log.follow(replay, frame));
        Ok(Self { header, owners, log })
    }

    pub(super) fn open(
        self,
        inside: &mut Inside,
        matches: &mut Matches,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        let (mut members, mut round_trip) = (vec![local.identity.credential], Duration::ZERO);
        for guest in inside.roster.table().by_seniority().into_iter().filter(|&id| id != local.me) {
            let name = inside.roster.member(guest).map(|it| it.name.clone()).unwrap_or_default();
            members.push(
                local.links.get(guest).ok_or(Refusal::Connecting(name))?.introduction.credential,
            );
            round_trip = round_trip.max(local.links.ping(guest).unwrap_or_default());
        }
        let start = Start {
            nonce: local.door.nonce(),
            header: self.header,
            members,
            witness: local.witnesses.steadiest().filter(|_| !is_hub(&self.owners)),
            owners: self.owners,
            wait_seconds: inside.roster.settings().wait_seconds,
            first_frame: self.log.frames(),
            checksum: self.log.state().checksum(),
        };
        let pledge = Pledge::new(start, local.catalogue);
        inside.submit(Edit::Begin(pledge.id), local)?;
        inside.publish(local);
        // The host starts when the news has had time to reach the others.
        let wait = (round_trip / 2).min(Duration::from_secs(1));
        matches.begin(pledge, Entry::WithLog(Box::new(self.log)), wait, local)
    }
}
