//! The layout of what a walk would hardly come by: full rooms, every mode, and things gone wrong.

use super::audit::{Audit, long_name};
use super::*;
use crate::catalogue::GameEntry;
use crate::client::{Client, Plan};
use crate::games::{Choices, TABLE};
use crate::room::{RoomSettings, Wish};
use crate::sim::Name;
use crate::store::couch::Post;
use crate::ui::session::Session;

const READY: Wish = Wish::Play { ready: true };

fn play(user: &mut User, (game, mode): (&'static GameEntry, &str), people: usize, seats: usize) {
    let options =
        game.options(&Choices { mode: Some(mode.into()), ..Choices::default() }, seats).unwrap();
    let plan = Plan { bots: vec![3; seats - people], ..Plan::new(RoomSettings::new(options)) };
    let app = &mut user.shell.app;
    app.settings.other_names[0] = Name::new(&long_name(1));
    app.set_posts(Post::USUAL[..people].to_vec());
    let app = &user.shell.app;
    let mut client = Client::offline(app.party_config(), plan);
    client.set_seed(Some(1));
    client.start().unwrap();
    user.shell.open(Box::new(Session::new(client, app)));
    user.wait_for("match");
}

#[test]
fn every_mode_is_laid_out_in_play_in_its_result_and_in_its_replay() {
    let mut audit = Audit::default();
    for (game, mode) in
        TABLE.iter().flat_map(|&game| game.modes.iter().map(move |mode| (game, mode)))
    {
        let (least, most) = (*mode.seats.start(), *mode.seats.end());
        let mut lineups = vec![(1, least), (1, most), (most.min(2), least.max(most.min(2)))];
        lineups.dedup();
        for (people, seats) in lineups {
            let mut user = User::named(&long_name(0)).in_page();
            user.frame_time *= 12;
            let scene = format!("{}-{}-{people}of{seats}", game.id, mode.id);
            play(&mut user, (game, mode.id), people, seats);
            user.pass(12.0);
            audit.check(&mut user, &scene);
            user.tap("Escape");
            user.click("end-game");
            user.wait_for("result");
            audit.check(&mut user, &format!("{scene}-result"));
            user.click("replay timeline");
            audit.check(&mut user, &format!("{scene}-replay"));
            user.click("back back records history");
            audit.check(&mut user, &format!("{scene}-history"));
            user.click("back replays");
            audit.check(&mut user, &format!("{scene}-list"));
        }
    }
    audit.finish();
}

#[test]
fn a_race_is_laid_out() {
    let (mut audit, mut user) = (Audit::default(), User::named(&long_name(1)));
    user.click("play mode-marathon go");
    user.wait_for("match");
    user.top_out();
    user.click("back race go");
    user.wait_for("match");
    audit.check(&mut user, "race");
    audit.finish();
}

#[test]
fn a_full_room_is_laid_out_from_its_lobby_to_its_result() {
    let (mut audit, mut user) = (Audit::default(), User::named(&long_name(0)));
    user.host("treasure");
    user.click("game first_to use");
    (1..7).for_each(|number| _ = user.invite(&long_name(number), READY));
    let late = user.invite(&long_name(7), Wish::Play { ready: false });
    let watcher = user.invite(&long_name(8), Wish::Watch);
    user.click("chat");
    user.write(&"All work and no play. ".repeat(9));
    user.tap("Enter");
    audit.check(&mut user, "room");
    assert!((0..8).all(|seat| user.place(&format!("person-{seat}")).is_some()), "every seat shows");
    user.as_friend(late, |late| {
        audit.check(late, "room-guest");
        late.click("go");
    });
    user.click("person-1");
    audit.check(&mut user, "room-person");
    user.click("cancel go");
    user.wait_for("match");
    user.as_friend(late, |late| {
        late.tap("Enter");
        late.write(&"Come to the pond! ".repeat(9));
        audit.check(late, "match-chat");
        late.tap("Enter");
    });
    user.pass(0.5);
    audit.check(&mut user, "match-caption");
    user.as_friend(watcher, |watcher| audit.check(watcher, "spectating"));
    user.tap("F3");
    audit.check(&mut user, "match-network");
    user.tap("F3 Escape");
    audit.check(&mut user, "match-pause");
    user.click("end-game");
    audit.check(&mut user, "match-leave");
    user.click("cancel resume");
    user.wait_for("match");
    (0..7).for_each(|friend| user.as_friend(friend, |friend| friend.is_frozen = true));
    user.wait_for("waiting");
    user.pass(2.0);
    audit.check(&mut user, "waiting");
    user.as_friend(watcher, |watcher| audit.check(watcher, "spectating-dry"));
    user.click("stop-waiting");
    user.wait_for("interrupted");
    audit.check(&mut user, "interrupted");
    audit.finish();
}

#[test]
fn a_duel_is_laid_out_up_to_its_desync() {
    let (mut audit, mut user) = (Audit::default(), User::named(&long_name(1)).in_page());
    user.host("blocks");
    user.click("more test use game first_to use");
    let (friend, watcher) =
        (user.invite(&long_name(0), READY), user.invite(&long_name(2), Wish::Watch));
    user.click("go");
    user.wait_for("match");
    audit.check(&mut user, "duel");
    user.as_friend(friend, User::top_out);
    user.wait_for("result");
    user.click("rematch");
    audit.check(&mut user, "duel-result");
    user.as_friend(watcher, |watcher| {
        watcher.wait_for("result");
        audit.check(watcher, "duel-result-watched");
    });
    user.click("rematch");
    user.wait_for("match");
    user.tap(&format!("F3 {}", user.shell.app.general_key("desync")));
    user.wait_for("desync");
    audit.check(&mut user, "desync");
    audit.finish();
}

#[test]
fn an_invited_guest_is_welcomed_and_told_of_a_missing_room() {
    let (mut audit, mut user) = (Audit::default(), User::new().in_page());
    user.follow_link(READY);
    audit.check(&mut user, "welcome");
    user.internet.set_online(user.machine, false);
    user.click("go");
    assert_eq!(user.screen(), "connecting");
    audit.check(&mut user, "connecting");
    user.wait_for("notice");
    audit.check(&mut user, "cannot-connect");
    audit.finish();
}
