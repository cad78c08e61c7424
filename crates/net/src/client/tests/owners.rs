//! The owner is a person and the host is a job, and a reload undoes nothing that people did.

use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::{configure, total};
use tandem_core::room::{
    Closed, Command, Edit, Farewell, Format, Notice, Person, Refusal, RoomSettings, System, Wish,
};
use tandem_core::sim::{ChatText, Name, Outcome};
use tandem_games::{self as games, Choices};

use super::town::{PLAY, Town};
use crate::client::tests::{person, settings};
use crate::client::{Config, Stop};
use crate::store::slot;
use crate::transport::testing::{Way, Weather};

fn gathered(way: Way, players: usize) -> Town {
    let mut town = Town::new(1, way, Weather::clear(100));
    town.gather(RoomSettings { wait_seconds: 30, ..settings("blocks", Some(400)) }, players);
    town.run(seconds(2));
    town
}

fn reload(town: &mut Town, who: usize) {
    town.crash(who);
    town.run(seconds(1));
    town.join(who);
    town.run_until(|town| town.client(who).roster().is_some());
    town.run(seconds(8));
}

fn with_controls(town: &Town) -> Vec<usize> {
    town.running().map(|it| it.0).filter(|&who| town.room(who).has_controls()).collect()
}

#[track_caller]
fn assert_plays(town: &mut Town, owner: usize, players: [usize; 2]) {
    town.start(owner);
    town.finish(players);
    assert!(total(&town.agreed(players).state, "pieces") > 4);
}

#[test]
fn an_organiser_who_reloads_keeps_the_controls_while_a_guest_hosts() {
    let mut town = gathered(Way::Server, 3);
    town.command(0, Edit::SetFormat(Format::SignUp { system: System::Single, entrants: Some(3) }));
    reload(&mut town, 0);
    assert!(town.room(1).is_host() && with_controls(&town) == [0]);
    let award = |winner| Edit::Award { bout: 1, winner };
    assert_eq!(town.try_command(1, award(1)), Err(Refusal::NotOwner));
    town.command(0, award(2));
    town.run(seconds(3));
    assert_eq!(town.client(1).standings().unwrap().bouts[0].winner, person(2).name);
    assert_plays(&mut town, 0, [0, 2]);
}

#[test]
fn after_the_wait_the_host_acts_for_the_owner_until_they_return() {
    let mut town = gathered(Way::Server, 3);
    town.command(0, Edit::SetFormat(Format::SignUp { system: System::Single, entrants: Some(3) }));
    town.crash(0);
    town.run(seconds(25));
    assert_eq!(with_controls(&town), [0; 0]);
    town.run(seconds(15));
    assert_eq!(with_controls(&town), [1]);
    for edit in [Edit::Award { bout: 1, winner: 1 }, Edit::HandOver(town.room(2).me())] {
        assert_eq!(town.try_command(1, edit), Err(Refusal::NotOwner));
    }
    let locked =
        RoomSettings { lock: tandem_core::room::Lock::Locked, ..town.roster(1).settings().clone() };
    town.command(1, configure(locked));
    town.join(0);
    town.run(seconds(5));
    assert_eq!(with_controls(&town), [0]);
    assert!(town.residents[2].notices.ends_with(&[Notice::NewController(person(0).name)]));
}

#[test]
fn an_owner_can_kick_the_host_and_the_room_goes_on() {
    let mut town = gathered(Way::Server, 3);
    reload(&mut town, 0);
    town.command(0, Edit::Kick(town.room(1).me()));
    town.run(seconds(5));
    assert_eq!(town.residents[1].stops, [Stop::Room(Closed::Removed(Farewell::Kicked))]);
    assert_plays(&mut town, 0, [0, 2]);
}

#[test]
fn a_host_who_reloads_while_nobody_is_seated_has_the_controls() {
    let mut town = gathered(Way::Server, 1);
    let spectator = town.arrive(Wish::Watch);
    town.command(0, Edit::Sit(false));
    town.run(seconds(2));
    reload(&mut town, 0);
    assert_eq!(with_controls(&town), [0]);
    town.command(0, Edit::AddBot { level: 1 });
    town.run(seconds(1));
    assert_eq!(town.roster(spectator).lineup().len(), 1);
}

#[test]
fn a_host_who_reloads_alone_reopens_the_room_for_the_link_that_was_sent() {
    for way in [Way::Server, Way::Pool, Way::Stock, Way::Nostr { relays: 1 }] {
        let mut town = gathered(way, 1);
        let chosen = RoomSettings { first_to: 5, ..settings("blocks", Some(400)) };
        town.command(0, configure(chosen.clone()));
        reload(&mut town, 0);
        town.arrive(PLAY);
        town.run_until(|town| town.roster(0).players().count() == 2);
        assert_plays(&mut town, 0, [0, 1]);
        assert_eq!(*town.roster(1).settings(), chosen);
    }
}

#[test]
fn a_hosts_own_sleep_counts_towards_nobodys_wait() {
    let mut town = gathered(Way::Server, 2);
    town.crash(1);
    for (is_asleep, time, players) in
        [(false, 10, 2), (true, 100, 2), (false, 15, 2), (false, 15, 1)]
    {
        town.residents[0].is_frozen = is_asleep;
        town.run(seconds(time));
        assert_eq!(town.roster(0).players().count(), players);
    }
}

#[test]
fn a_host_who_starts_a_match_on_waking_gives_way_to_its_successors() {
    let mut town = Town::new(1, Way::Server, Weather::clear(100));
    town.gather(RoomSettings { wait_seconds: 0, ..settings("blocks", Some(400)) }, 3);
    town.run(seconds(2));
    town.residents[0].is_frozen = true;
    town.run_until(|town| town.roster(1).players().count() == 2);
    town.start(1);
    town.run_to_frame(2, 10);
    town.thaw(0);
    town.start(0);
    town.run(seconds(60));
    assert!(total(&town.agreed([1, 2]).state, "pieces") > 4);
    assert_eq!(town.residents[0].summaries[0].result.outcome, Outcome::Interrupted);
    for (who, resident) in town.residents.iter().enumerate() {
        let blames = |it: &Notice| matches!(it, Notice::Parted(_, Farewell::Stalling));
        assert!(!resident.notices.iter().any(blames) && resident.stops.is_empty(), "p{who}");
        assert_eq!(town.roster(who).members().len(), 3);
    }
}

#[test]
fn somebody_who_is_kicked_while_cut_off_does_not_keep_a_room_of_their_own() {
    let mut town = gathered(Way::Server, 3);
    town.set_online(2, false);
    town.run(seconds(10));
    town.command(0, Edit::Kick(town.room(2).me()));
    town.set_online(2, true);
    town.run_until(|town| !town.residents[2].stops.is_empty());
    assert_eq!(town.residents[2].stops, [Stop::Room(Closed::Removed(Farewell::Kicked))]);
}

#[test]
fn a_host_who_has_left_in_good_order_reopens_nothing() {
    let mut town = gathered(Way::Server, 1);
    town.leave(0);
    town.run(seconds(2));
    town.join(0);
    town.run_until(|town| town.residents[0].stops.len() == 2);
    assert!(town.residents[0].stops[1].to_string().contains("nobody is hosting"));
}

#[test]
fn a_guest_who_gives_up_a_co_operative_game_does_not_become_the_host() {
    let choices = Choices { mode: Some("waves".into()), ..Choices::default() };
    let waves = RoomSettings::new(games::find("tanks").unwrap().options(&choices, 2).unwrap());
    for (round_trip, quitter) in [(0, 1), (20, 1), (100, 1), (0, 0), (100, 0)] {
        let mut town = Town::new(1, Way::Server, Weather::clear(round_trip));
        town.gather(waves.clone(), 2);
        town.start(0);
        town.run_to_frame(0, 300);
        town.command(quitter, Command::Pause);
        town.run(seconds(1));
        town.command(quitter, Command::EndGame);
        town.finish(0..2);
        town.run(seconds(2));
        assert!(
            town.residents
                .iter()
                .all(|it| it.notices.iter().all(|it| !matches!(it, Notice::NewHost(_))))
        );
        assert_eq!(town.roster(1).score_by_side(), [0, 0]);
    }
}

#[test]
fn a_new_name_outlasts_a_reload_and_results_are_filed_under_it() {
    let mut town = gathered(Way::Server, 2);
    town.command(1, Command::Update(Person { name: Name::new("Zed"), ..person(1) }));
    town.crash(1);
    let name = slot::rejoinable(&town.data_dir(1)).unwrap().name;
    let config = Config { person: Person { name, ..person(1) }, ..town.config(1) };
    town.join_as(1, config);
    town.run(seconds(5));
    assert_plays(&mut town, 0, [0, 1]);
    assert_eq!(town.roster(0).lineup()[1].name.as_str(), "Zed");
    assert_eq!(["Zed", "p1"].map(|name| town.profile_of(1, name).history.len()), [1, 0]);
}

#[test]
fn whoever_reloads_gets_the_chat_that_was_meant_for_them_once() {
    let say = |text, team_only| Command::Chat { text: ChatText::new(text), team_only };
    for victim in [0, 1] {
        let mut town = Town::new(1, Way::Server, Weather::clear(100));
        town.gather(settings("treasure", None), 4);
        town.run(seconds(2));
        town.command(victim, say("before", false));
        town.run(seconds(1));
        town.crash(victim);
        town.residents[victim].chat.clear();
        town.command(3, say("meanwhile", false));
        (2..4).for_each(|who| town.command(who, say("team", true)));
        town.run(seconds(1));
        town.join(victim);
        let newcomer = town.arrive(Wish::Watch);
        town.run(seconds(10));
        town.residents[victim].chat.sort();
        let mut expected = [
            format!("p{victim}: before"),
            "p3: meanwhile".into(),
            format!("p{}: team", victim + 2),
        ];
        expected.sort();
        assert_eq!(town.residents[victim].chat, expected);
        assert_eq!([2, 3, newcomer].map(|who| town.residents[who].chat.len()), [3, 3, 0]);
    }
}

#[test]
fn a_reload_gives_no_new_pauses() {
    let mut town = Town::playing(Way::Server, settings("blocks", None), 2);
    for command in vec![[Command::Pause, Command::Resume]; 5].concat() {
        town.command(1, command);
    }
    reload(&mut town, 1);
    assert_eq!(town.try_command(1, Command::Pause), Err(Refusal::NoPausesLeft));
}
