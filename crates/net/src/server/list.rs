//! The rooms that have asked to be listed, and the pairing of those who want any match.

use std::net::IpAddr;
use std::time::Duration;

use tokio::time::Instant;

use super::denial::Denial;
use super::limits::{Limits, PerAddress, Permit};
use super::notary::Notary;
use crate::transport::RoomCode;
use crate::transport::listing::{ADVERTISE_EVERY, Advert, Advice, Code, List, Listed, Seeking};

/// A room stays listed through three lost adverts.
const LIFETIME: Duration = ADVERTISE_EVERY.saturating_mul(4);
/// How long a seat is kept for a seeker who has been sent to it.
const RESERVATION: Duration = Duration::from_secs(12);
const MAX_PER_ADDRESS: u32 = 32;
/// A seeker whom this many rooms of one address have failed is sent to no more of them.
const FAILURES_PER_ADDRESS: usize = 2;

struct Entry {
    vouched_unix_ms: u64,
    from: IpAddr,
    listed: Listed,
    heard: Instant,
    /// When each seeker who is still on the way was sent here.
    expected: Vec<Instant>,
    _place: Permit,
}

pub(super) struct Listings {
    most: usize,
    /// The oldest first.
    entries: Vec<Entry>,
    per_address: PerAddress,
}

impl Entry {
    fn free_seats(&self) -> usize {
        usize::from(self.listed.seats)
            .saturating_sub(usize::from(self.listed.people) + self.expected.len())
    }

    fn suits(&self, Seeking { games, avoids }: &Seeking) -> bool {
        self.free_seats() > 0
            && !self.listed.playing
            && games.contains(&self.listed.game)
            && !avoids.contains(&self.listed.room)
    }
}

impl Listings {
    pub(super) fn new(limits: &Limits) -> Self {
        let per_address = PerAddress::new(MAX_PER_ADDRESS);
        Self { most: limits.max_listed_rooms as usize, entries: Vec::new(), per_address }
    }

    fn forget_old(&mut self, now: Instant) {
        self.entries.retain(|entry| now < entry.heard + LIFETIME);
        self.entries.iter_mut().for_each(|it| it.expected.retain(|&sent| now < sent + RESERVATION));
    }

    pub(super) fn list(&mut self, now: Instant) -> List {
        self.forget_old(now);
        List { rooms: self.entries.iter().map(|entry| entry.listed.clone()).collect() }
    }

    pub(super) fn advertise(
        &mut self,
        now: Instant,
        from: IpAddr,
        body: &[u8],
        (notary, unix_ms): (&Notary, u64),
    ) -> Result<Advice, Denial> {
        let Advert { voucher, mut listed, is_withdrawn, seeks } =
            serde_json::from_slice(body).map_err(|_| Denial::Unreadable)?;
        let code = listed.room.as_str().parse::<RoomCode>().map_err(|_| Denial::Unreadable)?;
        let voucher = voucher.filter(|&it| notary.honours(it, code, unix_ms));
        let vouched_unix_ms = voucher.ok_or(Denial::NotHost)?.unix_ms;
        listed.room = Code::new(&code.to_string());
        self.forget_old(now);
        let own = match self.entries.iter().position(|entry| entry.listed.room == listed.room) {
            Some(own) if self.entries[own].vouched_unix_ms > vouched_unix_ms => {
                return Err(Denial::NotLister);
            }
            Some(own) => own,
            None if is_withdrawn => return Ok(Advice::default()),
            None if self.entries.len() >= self.most => return Err(Denial::ListFull),
            None => {
                let _place = self.per_address.take(from).ok_or(Denial::TooManyFromAddress)?;
                let listed = listed.clone();
                self.entries.push(Entry {
                    vouched_unix_ms,
                    from,
                    listed,
                    heard: now,
                    expected: Vec::new(),
                    _place,
                });
                self.entries.len() - 1
            }
        };
        let entry = &mut self.entries[own];
        let arrivals = usize::from(listed.people.saturating_sub(entry.listed.people));
        entry.expected.drain(..arrivals.min(entry.expected.len()));
        (entry.listed, entry.heard, entry.vouched_unix_ms) = (listed, now, vouched_unix_ms);
        // Whoever is expecting somebody stays, or two seekers could each go to the other.
        let seeks = seeks.filter(|_| entry.expected.is_empty() && !is_withdrawn);
        let has_failed =
            |it: &&Entry| seeks.iter().any(|seeks| seeks.avoids.contains(&it.listed.room));
        let failures = Vec::from_iter(self.entries.iter().filter(has_failed).map(|it| it.from));
        let is_shunned =
            |from| failures.iter().filter(|&&it| it == from).count() >= FAILURES_PER_ADDRESS;
        let others = self
            .entries
            .iter_mut()
            .enumerate()
            .filter(|(index, it)| *index != own && !is_shunned(it.from));
        let suitable = others.map(|it| it.1).filter(|it| seeks.iter().any(|seeks| it.suits(seeks)));
        let join = suitable.min_by_key(|entry| entry.free_seats()).map(|entry| {
            entry.expected.push(now);
            entry.listed.room.clone()
        });
        if is_withdrawn || join.is_some() {
            self.entries.remove(own);
        }
        Ok(Advice { join })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tandem_core::sim::{Line, Name};

    const HOME: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

    const NOW_MS: u64 = 100_000;

    fn advert(number: u64, game: &str, seeks: bool) -> Advert {
        let listed = Listed {
            room: Line::new(&format!("00000-{number:05}")),
            host: Name::new("<b>Host</b>"),
            game: Line::new(game),
            mode: Line::new("versus"),
            rules: Line::new("modern"),
            custom: false,
            people: 1,
            seats: 2,
            queue: false,
            playing: false,
            ping_ms: 5,
        };
        let seeks = seeks.then(|| Seeking { games: vec![listed.game.clone()], avoids: Vec::new() });
        Advert {
            voucher: Some(notary().vouch(listed.room.as_str().parse().unwrap(), NOW_MS)),
            listed,
            is_withdrawn: false,
            seeks,
        }
    }

    fn notary() -> Notary {
        Notary(b"secret".into())
    }

    fn post(list: &mut Listings, now: Instant, advert: &Advert) -> Result<Option<String>, Denial> {
        let advice =
            list.advertise(now, HOME, &serde_json::to_vec(advert).unwrap(), (&notary(), NOW_MS))?;
        Ok(advice.join.map(|code| code.to_string()))
    }

    #[test]
    fn seekers_pair_off_by_game_and_no_seat_is_promised_twice() {
        let (now, mut list) = (Instant::now(), Listings::new(&Limits::default()));
        let games = ["blocks", "tanks", "blocks", "blocks", "tanks", "blocks"];
        let sent =
            (0..).zip(games).map(|(n, game)| post(&mut list, now, &advert(n, game, true)).unwrap());
        let sent = Vec::from_iter(sent.map(|code| {
            code.map(|code| code.ends_with('0').then_some(0).or(code[10..].parse().ok()))
        }));
        assert_eq!(sent, [None, None, Some(Some(0)), None, Some(Some(1)), Some(Some(3))]);
        assert_eq!(post(&mut list, now, &advert(6, "blocks", true)), Ok(None));
        assert_eq!(
            post(&mut list, now, &advert(0, "blocks", true)),
            Ok(None),
            "it expects somebody"
        );
        assert_eq!(list.list(now).rooms.len(), 4);
        assert!(list.list(now + LIFETIME).rooms.is_empty());
    }

    #[test]
    fn an_entry_is_its_latest_hosts_and_the_list_has_limits() {
        let (now, mut list) = (Instant::now(), Listings::new(&Limits::default()));
        post(&mut list, now, &advert(1, "blocks", false)).unwrap();
        let withdrawal = Advert { is_withdrawn: true, ..advert(1, "blocks", false) };
        let code = withdrawal.listed.room.as_str().parse().unwrap();
        for (voucher, denial) in [
            (None, Denial::NotHost),
            (advert(2, "blocks", false).voucher, Denial::NotHost),
            (Some(Notary(b"guess".into()).vouch(code, NOW_MS)), Denial::NotHost),
            (Some(notary().vouch(code, NOW_MS - 20_000)), Denial::NotHost),
            (Some(notary().vouch(code, NOW_MS - 1)), Denial::NotLister),
        ] {
            assert_eq!(
                post(&mut list, now, &Advert { voucher, ..withdrawal.clone() }),
                Err(denial)
            );
        }
        assert_eq!(post(&mut list, now, &withdrawal), Ok(None));
        let taken =
            (0..99).take_while(|&n| post(&mut list, now, &advert(n, "blocks", false)).is_ok());
        assert_eq!(taken.count(), MAX_PER_ADDRESS as usize);
        assert_eq!(list.advertise(now, HOME, b"{}", (&notary(), NOW_MS)), Err(Denial::Unreadable));
    }

    #[test]
    fn twenty_dead_rooms_at_one_address_cost_a_seeker_two_tries() {
        let (now, mut list) = (Instant::now(), Listings::new(&Limits::default()));
        (0..20).for_each(|n| _ = post(&mut list, now, &advert(n, "blocks", false)).unwrap());
        let mut seeker = advert(99, "blocks", true);
        let tries = std::iter::from_fn(|| {
            let room = post(&mut list, now, &seeker).unwrap()?;
            seeker.seeks.as_mut().map(|it| it.avoids.push(Line::new(&room)))
        });
        assert_eq!(tries.count(), 2);
    }
}
