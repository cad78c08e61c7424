//! Who learns an address, a key or a word.

use tandem_core::netplay::Privacy;
use tandem_core::room::testing::seconds;
use tandem_core::room::{
    Approach, Closed, Command, Edit, Exposure, Farewell, Lock, Notice, RoomSettings, Wish,
};
use tandem_core::sim::{ChatText, Line};

use super::town::{GALLERY, PLAY, Town};
use super::verified;
use crate::client::tests::settings;
use crate::client::{Config, Stop};
use crate::transport::testing::{Outfit, Way, Weather};
use crate::transport::{NetworkError, Obstacle, Route};

const NOSTR: Way = Way::Nostr { relays: 1 };

fn town(way: Way, has_fallbacks: bool, has_turn: bool) -> Town {
    let town = Town::new(1, way, Weather::clear(100));
    town.internet.set_outfit(Outfit { has_fallbacks, has_turn, ..Outfit::default() });
    town
}

fn short() -> RoomSettings {
    settings("blocks", Some(300))
}

fn configure(town: &mut Town, change: impl FnOnce(&mut RoomSettings)) {
    let mut settings = town.roster(0).settings().clone();
    change(&mut settings);
    town.command(0, Edit::Configure(Box::new(settings)));
    town.run(seconds(1));
}

/// Those who have seen another's address, or been seen.
fn exposed(town: &Town) -> Vec<usize> {
    let seen = Vec::from_iter(town.internet.sightings().into_iter().flat_map(<[_; 2]>::from));
    (0..town.residents.len()).filter(|&who| seen.contains(&town.residents[who].machine)).collect()
}

fn route_to_host(town: &Town, who: usize) -> Option<Route> {
    town.client(who).route(town.room(0).me())
}

fn play(town: &mut Town, who: impl IntoIterator<Item = usize> + Clone) {
    town.start(0);
    town.finish(who.clone());
    assert_eq!(town.agreed(who).result.frames, 300);
}

#[track_caller]
fn refusal(town: &mut Town, who: usize) -> Stop {
    town.run_until(|town| !town.residents[who].stops.is_empty());
    town.residents[who].stops[0].clone()
}

#[test]
fn a_listed_room_plays_through_turn_or_the_relay() {
    for (has_turn, route) in [(false, Route::Relay), (true, Route::Turn)] {
        let mut town = town(Way::Server, false, has_turn);
        town.gather(RoomSettings { is_listed: true, ..short() }, 3);
        play(&mut town, 0..3);
        assert_eq!((route_to_host(&town, 2), exposed(&town)), (Some(route), Vec::new()));
        assert!((0..3).all(|who| town.client(who).exposure() == Some(Exposure::Nobody)));
    }
}

#[test]
fn a_room_that_has_been_listed_keeps_its_friends_direct_and_shows_newcomers_nothing() {
    let mut town = town(Way::Server, false, false);
    town.gather(short(), 2);
    configure(&mut town, |it| (it.is_listed, it.max_players) = (true, 4));
    town.fill_to(3);
    configure(&mut town, |it| it.is_listed = false);
    town.fill_to(4);
    town.crash(1);
    town.join(1);
    town.run(seconds(5));
    play(&mut town, 0..4);
    assert_eq!((route_to_host(&town, 1), exposed(&town)), (Some(Route::Direct), vec![0, 1]));
    assert_eq!(town.client(1).exposure(), Some(Exposure::OldFriends));

    let late = town.arrive(Wish::Watch);
    town.crash(late);
    let config = Config { approach: Approach::List, ..town.config(late) };
    town.join_as(late, config);
    assert_eq!(refusal(&mut town, late), Stop::Room(Closed::Removed(Farewell::NotListed)));
}

#[test]
fn a_locked_room_refuses_with_no_address_and_still_takes_its_members_back() {
    for (way, has_fallbacks) in
        [(Way::Server, false), (NOSTR, true), (NOSTR, false), (Way::Stock, false)]
    {
        let mut town = town(way, has_fallbacks, false);
        town.gather(short(), 2);
        configure(&mut town, |it| it.lock = Lock::Locked);
        let outsider = town.arrive(PLAY);
        let has_relay = way == Way::Server || has_fallbacks;
        let expected = if has_relay {
            Stop::Room(Closed::Removed(Farewell::Locked))
        } else {
            Stop::Network(NetworkError::Shut)
        };
        assert_eq!(refusal(&mut town, outsider), expected);
        town.crash(1);
        town.join(1);
        town.run(seconds(5));
        play(&mut town, 0..2);
        assert_eq!((route_to_host(&town, 1), exposed(&town)), (Some(Route::Direct), vec![0, 1]));
    }
}

#[test]
fn a_watch_link_shows_no_address_and_no_key() {
    for (way, has_fallbacks) in [(Way::Server, false), (NOSTR, true)] {
        let mut town = town(way, has_fallbacks, false);
        town.gather(RoomSettings { gallery: Some(Line::new(GALLERY)), ..short() }, 2);
        let watcher = town.arrive_by(GALLERY, Wish::Watch);
        town.run_until(|town| town.client(watcher).roster().is_some());
        play(&mut town, 0..3);
        assert_eq!(
            (route_to_host(&town, watcher), exposed(&town)),
            (Some(Route::Relay), vec![0, 1])
        );
        let keys = |who: usize| verified(&town.residents[who].summaries[0]).header.keys;
        assert_eq!(keys(watcher), [None; 2]);
        let known = town.room(watcher).all_it_was_told();
        assert!(keys(0).iter().all(|key| !known.contains(&format!("{:?}", key.unwrap()))));
        assert!(
            keys(0)
                .iter()
                .all(|key| town.room(1).all_it_was_told().contains(&format!("{:?}", key.unwrap())))
        );
    }
}

#[test]
fn two_hosts_who_share_a_watch_link_keep_their_seats_when_they_meet() {
    for (way, sleep) in
        [Way::Server, NOSTR].into_iter().flat_map(|it| (8..50).step_by(4).map(move |n| (it, n)))
    {
        let mut town = town(way, true, false);
        town.internet.make_relays_strict();
        town.gather(RoomSettings { gallery: Some(Line::new(GALLERY)), ..short() }, 2);
        town.run(seconds(5));
        town.residents[0].is_frozen = true;
        town.internet.change_address(town.residents[0].machine);
        town.run(seconds(sleep));
        assert!(town.room(0).is_host() && town.room(1).is_host());
        town.residents[0].is_frozen = false;
        town.run_until(|town| town.roster(0) == town.roster(1));
        let mut notices = town.residents.iter().flat_map(|it| &it.notices);
        assert!(!notices.any(|it| matches!(it, Notice::Parted(..))));
        town.run(seconds(2));
        play(&mut town, 0..2);
    }
}

#[test]
fn two_hosts_who_come_to_hear_each_other_in_the_gallery_do_not_link_there() {
    for (round_trip_ms, outage) in
        [100, 300, 500].into_iter().flat_map(|it| (7..15).map(move |n| (it, n)))
    {
        let mut town = Town::new(1, Way::Pool, Weather::clear(round_trip_ms));
        town.privacies = vec![Privacy::Hide];
        town.gather(RoomSettings { gallery: Some(Line::new(GALLERY)), ..short() }, 2);
        town.run(seconds(5));
        town.set_online(0, false);
        town.run(seconds(outage));
        assert!(town.room(0).is_host() && town.room(1).is_host());
        town.set_online(0, true);
        town.run_until(|town| town.roster(0) == town.roster(1));
        let mut notices = town.residents.iter().flat_map(|it| &it.notices);
        assert!(!notices.any(|it| matches!(it, Notice::Parted(..))), "{round_trip_ms} {outage}");
        town.run(seconds(5));
        play(&mut town, 0..2);
    }
}

#[test]
fn whoever_hides_waits_for_a_far_relay_to_let_them_in() {
    for (way, seed) in [Way::Stock, NOSTR].into_iter().flat_map(|it| (0..8).map(move |n| (it, n))) {
        let mut town = Town::new(seed, way, Weather { loss_percent: 8, ..Weather::clear(750) });
        town.internet.set_outfit(Outfit { has_fallbacks: true, ..Outfit::default() });
        town.privacies = vec![Privacy::Hide];
        town.gather(short(), 2);
        play(&mut town, 0..2);
        assert_eq!((route_to_host(&town, 1), exposed(&town)), (Some(Route::Relay), Vec::new()));
    }
}

#[test]
fn hiding_with_no_relay_is_refused_in_words_and_direct_overrides_it() {
    let mut town = town(NOSTR, false, false);
    town.privacies = vec![Privacy::Direct];
    town.gather(RoomSettings { gallery: Some(Line::new(GALLERY)), ..short() }, 1);
    town.privacies = vec![Privacy::Hide];
    for code in ["7KQ2M-X9TB4", GALLERY] {
        let who = town.arrive_by(code, Wish::Watch);
        assert_eq!(refusal(&mut town, who), Stop::Network(NetworkError::NoPath(Obstacle::Hidden)));
    }
    assert!(exposed(&town).is_empty());
    town.privacies = vec![Privacy::Direct];
    let watcher = town.arrive_by(GALLERY, Wish::Watch);
    town.run_until(|town| town.client(watcher).roster().is_some());
    assert_eq!(route_to_host(&town, watcher), Some(Route::Direct));
}

#[test]
fn no_place_hears_a_name_a_line_a_code_or_a_key() {
    for (way, has_fallbacks) in [(Way::Server, false), (Way::Stock, true), (NOSTR, true)] {
        let mut town = town(way, has_fallbacks, false);
        town.privacies = vec![Privacy::Hide];
        town.internet.wiretap();
        town.gather(settings("blocks", Some(300)), 2);
        town.run(seconds(2));
        town.command(1, Edit::Rename(Line::new("Bartholomew")));
        town.command(1, Command::Chat { text: ChatText::new("meet at noon"), team_only: false });
        play(&mut town, 0..2);
        assert!(town.residents[0].chat[0].ends_with("meet at noon"));
        let heard = town.internet.wiretap();
        assert!(heard.len() > 10_000, "{}", heard.len());
        let key = verified(&town.residents[0].summaries[0]).header.keys[1].unwrap().0;
        for secret in
            [b"Bartholomew".as_slice(), b"at noon", b"X9TB4", &key, hex::encode(key).as_bytes()]
        {
            assert!(!heard.windows(secret.len()).any(|it| it == secret), "{way:?}");
        }
    }
}
