//! Setting up a match for a crowd, what a hub tells its people, and a room that is full.

use tempfile::TempDir;

use super::audit::{Audit, long_name};
use super::*;
use crate::client::{Client, Config};
use crate::room::{Person, Wish};
use crate::sim::Name;
use crate::store::DataDir;
use crate::transport::Role;
use crate::transport::testing::Way;

const READY: Wish = Wish::Play { ready: true };

fn bot_levels(user: &User) -> Vec<u8> {
    user.replays()[0].setup().seats.iter().filter_map(|seat| seat.bot).collect()
}

#[test]
fn play_fills_a_royale_with_bots_and_any_number_is_a_few_presses_away() {
    let (mut user, mut audit) = (User::named("Ann"), Audit::default());
    user.click("play mode-royale tanks blocks");
    user.reveal("bots-most");
    audit.check(&mut user, "play-crowd");
    for (presses, bots) in [("go", 98), ("bots-least bots-more bots-more bots go", 22)] {
        user.click(presses);
        user.wait_for("match");
        user.tap("Escape");
        assert_eq!(bot_levels(&user).len(), bots);
        user.leave_match();
    }
    audit.finish();
}

#[test]
fn a_room_takes_and_drops_98_bots_at_once_by_touch_keys_or_pad() {
    let (mut ann, mut audit) = (User::named(&long_name(0)), Audit::default());
    ann.click("host blocks mode-royale go");
    ann.wait_for("room");
    (ann.size, ann.shell.app.uses_touch) = (UPRIGHT, true);
    ann.send([]);
    ann.click("set-bots bots-most");
    audit.check(&mut ann, "room-bots");
    ann.click("cancel");
    ann.reveal("set-bots");
    ann.reads("Bots: 0");
    ann.click("set-bots bots-most use");
    ann.reads("Bots: 98");
    audit.check(&mut ann, "room-of-bots");

    (ann.size, ann.shell.app.uses_touch) = (DESKTOP, false);
    ann.send([]);
    ann.click("set-bots");
    ann.tap("Left DPadDown South");
    ann.click("use");
    ann.reads("Bots: 87");
    let bob = ann.invite(&long_name(1), Wish::Play { ready: false });
    ann.reads("Seats 89/99");
    ann.reads("1 of 2 ready");
    ann.click("more players-fewer");
    audit.check(&mut ann, "room-options-crowd");
    ann.click("use set-bots bot-level use");
    ann.as_friend(bob, |bob| {
        audit.check(bob, "room-of-bots-guest");
        bob.click("go");
    });
    ann.click("go");
    ann.wait_for("match");
    assert_eq!(bot_levels(&ann), [4; 87]);
    audit.finish();
}

#[test]
fn a_game_for_few_gets_rid_of_a_crowd_of_bots_at_once() {
    let mut ann = User::named("Ann");
    ann.click("host blocks mode-royale go");
    ann.wait_for("room");
    ann.click("set-bots bots-most use game tanks use set-bots bots-least use");
    ann.reads("Seats 1/8");
}

#[test]
fn a_room_of_99_people_and_32_spectators_can_be_read_to_its_end() {
    let (mut ann, mut audit) = (User::named(&long_name(0)), Audit::default());
    ann.click("host blocks mode-royale go");
    ann.wait_for("room");
    ann.click("game-night format-rotate use");
    let folder = TempDir::new().unwrap();
    let guest = |number: usize| {
        let person = Person::alone(Name::new(&format!("Guest {number}")), Default::default());
        let data_dir = DataDir::at(&folder.path().join(number.to_string()));
        let config = Config::new(ann.shell.app.catalogue, data_dir, person);
        let wish = if number < 99 { Wish::Play { ready: false } } else { Wish::Watch };
        let network = ann.internet.network(ann.internet.machine(), Role::Guest, Way::Server);
        Client::join_over(config, wish, "7KQ2M-X9TB4", |_| Ok(network)).unwrap()
    };
    let mut guests = Vec::from_iter((1..131).map(guest));
    for tick in 0..90 {
        ann.frame([]);
        guests.iter_mut().for_each(|guest| guest.tick(TICK * tick));
    }
    assert!(guests.iter().all(|it| it.roster().is_some_and(|it| it.members().len() == 131)));
    ann.reads("Seats 2/2, 129 watching");
    audit.check(&mut ann, "room-of-131");
    (0..20).for_each(|_| ann.tap("PageDown"));
    assert!(ann.place("person-131").is_some());
    audit.check(&mut ann, "room-of-131-end");
    audit.finish();
}

#[test]
fn a_hub_tells_of_a_newcomer_a_desync_and_a_thin_line_and_its_host_passes_the_job_on() {
    let (mut ann, mut audit) = (User::named("Ann"), Audit::default());
    ann.host("treasure");
    ann.click("more test use");
    let guests = ["Bob", "Cat", "Dan", "Eve"].map(|name| ann.invite(name, READY));
    ann.click("add-bot level-3 go");
    ann.wait_for("match");
    let told = |words: &'static str| move |user: &User| user.text().contains(words);

    let fay = ann.invite("Fay", READY);
    ann.wait_until(told("Fay has taken a seat"));
    audit.check(&mut ann, "hub-newcomer");
    ann.as_friend(guests[3], |eve| {
        eve.tap(&format!("F3 {}", eve.shell.app.general_key("desync")));
        eve.wait_until(told("The game of Eve differed"));
        eve.reads("Late frames");
        audit.check(eve, "hub-outvoted");
    });
    ann.internet.choke(ann.machine, 40);
    ann.wait_until(told("is overloaded"));
    audit.check(&mut ann, "hub-overloaded");
    ann.internet.choke(ann.machine, 0);

    let give_up = |user: &mut User| {
        user.tap("Escape");
        user.click("end-game confirm");
    };
    guests.into_iter().for_each(|guest| ann.as_friend(guest, give_up));
    give_up(&mut ann);
    ann.wait_for("result");
    ann.as_friend(fay, |fay| {
        fay.wait_for("result");
        fay.reads("★B·Fay");
        audit.check(fay, "hub-newcomers-result");
        fay.click("back back confirm replays replay-0");
        fay.reads("bot 6");
        fay.tap("End");
        fay.reads("Fay");
        fay.does_not_read("bot");
    });
    ann.click("back person-1 pass-host");
    ann.wait_until(told("Bob is the host now"));
    audit.finish();
}
