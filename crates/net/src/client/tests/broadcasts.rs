//! A room's matches by way of a server, to viewers who never meet it.

use tandem_core::replay::Replay;
use tandem_core::room::testing::seconds;
use tandem_core::room::testing::world::total;
use tandem_core::room::{Command, RoomSettings};
use tandem_core::sim::{ChatText, FRAMES_PER_SECOND};

use super::town::Town;
use super::verified;
use crate::client::Stop;
use crate::client::tests::settings;
use crate::transport::testing::{Way, Weather};

fn on_air(settings: RoomSettings, players: usize) -> Town {
    let mut town = Town::new(5, Way::Server, Weather::clear(100));
    town.gather(settings, players);
    town.residents[0].client.as_mut().unwrap().set_broadcast(true).unwrap();
    town.run(seconds(1));
    town
}

fn seen(town: &mut Town, viewer: usize) -> Replay {
    town.residents[viewer].client.as_mut().unwrap().watching().unwrap().replay().clone()
}

#[test]
fn a_viewer_follows_a_series_through_a_restart_of_the_server_to_its_end() {
    let mut town = Town::new(5, Way::Server, Weather::clear(100));
    (town.is_unattended, town.autopilot) = (true, None);
    town.gather(RoomSettings { first_to: 3, ..settings("blocks", None) }, 2);
    town.residents[0].client.as_mut().unwrap().set_broadcast(true).unwrap();
    let early = town.tune_in(0);
    town.finish([0]);
    town.run_to_frame(0, 300);
    town.web.restart();
    let late = town.tune_in(0);
    town.run_until(|town| town.residents.iter().all(|resident| resident.client.is_none()));

    let results = |who: usize| {
        Vec::from_iter(town.residents[who].summaries.iter().map(|it| verified(it).result))
    };
    assert!(results(0).len() >= 3);
    assert_eq!((results(early), &results(late)[..]), (results(0), &results(0)[1..]));
    assert!(total(&town.residents[late].summaries[0].state, "pieces") > 0);
    assert_eq!(town.residents[early].stops, [Stop::OffAir]);
}

#[test]
fn the_next_host_goes_on_publishing_and_no_frame_is_ever_taken_back() {
    let mut town = on_air(RoomSettings { wait_seconds: 5, ..settings("blocks", Some(2400)) }, 3);
    let viewer = town.tune_in(0);
    town.start(0);
    town.run_to_frame(0, 600);
    town.crash(0);
    town.run(seconds(1));
    let before = seen(&mut town, viewer);
    town.finish([1, 2, viewer]);
    assert!(verified(town.agreed([viewer])).header.keys.iter().all(Option::is_none));
    let whole = verified(town.agreed([1, 2, viewer]));
    assert!(before.frames() > 400 && whole.frames() == 2400);
    assert!((0..before.frames()).all(|frame| before.inputs(frame) == whole.inputs(frame)));
}

#[test]
fn a_broadcast_has_the_hosts_delay_and_neither_team_chat_nor_the_code() {
    let mut delayed = RoomSettings { spectator_delay_seconds: 10, ..settings("treasure", None) };
    delayed.spectators = false;
    let mut town = on_air(delayed, 4);
    let viewer = town.tune_in(0);
    town.start(0);
    town.run_to_frame(0, 200);
    for (text, team_only) in [("for all", false), ("our secret", true)] {
        town.command(0, Command::Chat { text: ChatText::new(text), team_only });
    }
    town.run_to_frame(0, 1500);
    let behind =
        town.live_contest(0).unwrap().confirmed_frames() - seen(&mut town, viewer).frames();
    assert!((10 * FRAMES_PER_SECOND..13 * FRAMES_PER_SECOND).contains(&behind), "{behind}");
    let file = std::fs::read(town.client(viewer).replay_path().unwrap()).unwrap();
    let text = String::from_utf8_lossy(&file);
    assert!(text.contains("for all") && !text.contains("our secret") && !text.contains("7KQ2M"));
}
