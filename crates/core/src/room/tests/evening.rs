//! What people do in a room: chat, pause, rematch, change seats and games.

use super::seconds;
use super::wires::{Parcel, Weather};
use super::world::World;
use super::{person, settings, verified};
use crate::netplay::Channel;
use crate::room::Edit;
use crate::room::pause::{MAX_PAUSE, PAUSES_PER_PLAYER};
use crate::room::testing::world::configure;
use crate::room::{Closed, Command, Farewell, PauseStatus, Refusal, RoomSettings, Wish};
use crate::sim::{ChatText, Name, Outcome};

fn say(text: &str, team_only: bool) -> Command {
    Command::Chat { text: ChatText::new(text), team_only }
}

fn heard(world: &World, peer: usize) -> Vec<String> {
    world.peers[peer].chat.iter().map(|line| format!("{}: {}", line.name, line.text)).collect()
}

#[test]
fn chat_reaches_everyone_once_unless_muted() {
    let mut world = World::playing(1, Weather::new(60, 5), settings("taps", Some(600)), 3);
    let spectator = world.join(Wish::Watch);
    world.run(seconds(2));
    world.command(2, Command::Mute(world.member(spectator), true));
    world.command(1, say("你好 привет", false));
    world.run(seconds(1));
    world.command(spectator, say("go!", false));
    world.finish();
    for peer in [0, 1, spectator] {
        assert_eq!(heard(&world, peer), ["p1: 你好 привет", "p3: go!"]);
        assert_eq!(verified(&world.peers[peer].recorded).0.chat.len(), 2);
    }
    assert_eq!(heard(&world, 2), ["p1: 你好 привет"]);
    assert_eq!(world.try_command(1, say("psst", true)), Err(Refusal::NoTeam));
    assert_eq!(
        (0..20).find_map(|_| world.try_command(1, say("spam", false)).err()),
        Some(Refusal::ChattingTooFast)
    );
}

#[test]
fn team_chat_reaches_no_opponents_or_spectators_socket() {
    let mut world = World::playing(2, Weather::new(60, 0), settings("tug", Some(300)), 4);
    world.join(Wish::Watch);
    world.tap = Some(Vec::new());
    world.run(seconds(2));
    world.command(0, say("secret of the ladybirds", true));
    world.command(3, say("secret of the beetles", true));
    world.finish();
    world.run(seconds(1));
    let leaks = |bytes: &[u8]| bytes.windows(6).any(|window| window == b"secret");
    let carried: Vec<_> = world
        .tap
        .iter()
        .flatten()
        .filter(|tapped| leaks(&tapped.bytes))
        .map(|tapped| (tapped.from, tapped.to))
        .collect();
    assert_eq!(carried, [(0, 2), (3, 1)]);
    assert_eq!(
        [heard(&world, 1), heard(&world, 2)],
        [["p3: secret of the beetles"], ["p0: secret of the ladybirds"]]
    );
    assert_eq!(
        (0..5).map(|peer| verified(&world.peers[peer].recorded).0.chat.len()).collect::<Vec<_>>(),
        [1, 1, 1, 1, 0]
    );
}

#[test]
fn a_pause_names_its_author_and_resuming_counts_down() {
    let mut world = World::playing(3, Weather::new(100, 5), settings("taps", Some(600)), 3);
    world.run_to_frame(200);
    world.command(2, Command::Pause);
    world.run(seconds(1));
    let frame = world.contest(0).state().frame();
    world.run(seconds(40));
    for peer in 0..3 {
        assert!(
            matches!(world.contest(peer).pause_status(), Some(PauseStatus::Paused { by, .. }) if by == Name::new("p2"))
        );
    }
    world.command(1, Command::Resume);
    world.run(seconds(2));
    assert!(matches!(world.contest(0).pause_status(), Some(PauseStatus::Resuming { .. })));
    assert_eq!(world.contest(0).state().frame(), frame);
    world.finish();
    assert!(world.agreed(0..3).state.departed().is_empty());
}

#[test]
fn nobody_can_pause_for_ever() {
    let mut world = World::playing(4, Weather::new(40, 0), settings("taps", Some(600)), 2);
    for _ in 0..PAUSES_PER_PLAYER {
        world.command(1, Command::Pause);
        world.run(MAX_PAUSE + seconds(4));
        assert_eq!(world.contest(0).pause_status(), None);
    }
    assert_eq!(world.try_command(1, Command::Pause), Err(Refusal::NoPausesLeft));
    world.finish();
    assert_eq!(world.agreed(0..2).result.outcome, Outcome::Limit);
}

#[test]
fn the_host_starts_only_when_all_are_ready_and_the_seats_fit() {
    let mut world = World::new(5, Weather::new(40, 0), settings("taps", None), 1);
    assert!(matches!(world.try_start(), Err(Refusal::Setup(_))));
    let guest = world.join(Wish::Play { ready: false });
    world.run(seconds(1));
    assert_eq!(world.try_start(), Err(Refusal::NotReady(Name::new("p1"))));
    assert_eq!(world.try_command(guest, Edit::AddBot { level: 3 }), Err(Refusal::NotOwner));
    world.command(guest, Command::Update(person(0)));
    (0..6).for_each(|_| world.command(0, Edit::AddBot { level: 2 }));
    assert_eq!(world.try_command(0, Edit::AddBot { level: 2 }), Err(Refusal::NoFreeSeat));
    let fifth = world.join(Wish::Play { ready: true });
    world.run(seconds(1));
    world.rematch();
    assert_eq!(world.peers[fifth].closed.as_ref(), Some(&Closed::Removed(Farewell::Full)));
    let names: Vec<_> =
        world.contest(guest).header().setup.seats.iter().map(|seat| seat.name.as_str()).collect();
    assert_eq!((&names[..4], names.len()), (&["p0", "p0 2", "bot 3", "bot 4"][..], 8));

    assert_eq!(world.try_command(0, Edit::Kick(world.member(guest))), Err(Refusal::InMatch));
    world.command(guest, Command::EndGame);
    world.finish();
    world.command(0, Edit::Kick(world.member(guest)));
    world.run(seconds(1));
    assert_eq!(world.peers[guest].closed.as_ref(), Some(&Closed::Removed(Farewell::Kicked)));
}

#[test]
fn a_series_keeps_score_and_another_game_starts_a_new_one() {
    let mut world = World::new(
        6,
        Weather::new(40, 0),
        RoomSettings { first_to: 2, ..settings("taps", None) },
        2,
    );
    let wins =
        |world: &World| world.roster(1).contestants().iter().map(|it| it.wins).collect::<Vec<_>>();
    for (loser, score, champions) in
        [(0, [0, 1], vec![]), (1, [1, 1], vec![]), (0, [1, 2], vec![1]), (1, [1, 0], vec![])]
    {
        world.rematch();
        world.command(loser, Command::EndGame);
        world.run(seconds(1));
        assert_eq!(
            (
                wins(&world),
                world.roster(1).series_result().map_or(vec![], |result| result.winners.into())
            ),
            (score.to_vec(), champions)
        );
    }
    world.command(0, configure(settings("maze", Some(300))));
    world.run(seconds(1));
    world.rematch();
    world.finish();
    assert_eq!(
        (world.agreed(0..2).header.setup.options.game.as_str(), wins(&world)),
        ("maze", vec![0, 0])
    );
}

#[test]
fn a_hundred_rematches_ignore_old_packets_and_keep_no_memory() {
    let mut world = World::new(
        7,
        Weather { jitter_ms: 40, ..Weather::new(80, 5) },
        settings("taps", Some(200)),
        2,
    );
    let mut play = |matches| {
        let mut old_packets = Vec::new();
        for _ in 0..matches {
            world.tap = Some(Vec::new());
            world.rematch();
            while world.peers.iter().any(|peer| peer.room.is_playing()) {
                if let Some((from, to, bytes)) = old_packets.pop() {
                    world.wires.send(
                        world.now,
                        from,
                        to,
                        Parcel::Message(Channel::Unreliable, bytes),
                    );
                }
                world.step();
            }
            assert!(
                world.agreed(0..2).result.outcome == Outcome::Limit
                    && world.contest(0).stats().rollbacks > 0
            );
            world.peers.iter_mut().for_each(|peer| peer.conclusions.clear());
            let datagrams = world
                .tap
                .take()
                .unwrap()
                .into_iter()
                .filter(|tapped| tapped.channel == Channel::Unreliable);
            old_packets =
                datagrams.take(300).map(|tapped| (tapped.from, tapped.to, tapped.bytes)).collect();
        }
        // Packets on their way are no part of a room.
        world.run(seconds(1));
    };
    play(10);
    let kept = allocation_counter::measure(|| play(90)).bytes_current;
    println!("{kept} bytes more after 100 matches than after 10");
    assert!(kept < 2000);
}

#[test]
fn an_ending_stands_for_those_who_missed_a_last_word() {
    let mut world = World::playing(8, Weather::new(100, 0), settings("taps", Some(300)), 3);
    world.run_until(|world| world.contest(2).confirmed_frames() == 300);
    world.wires.cut(1, 2, world.now + seconds(2));
    world.run(seconds(1));
    assert_eq!(world.agreed(0..3).result.frames, 300);
    world.rematch();
    world.finish();
    assert!(
        world.peers.iter().all(|peer| peer
            .conclusions
            .iter()
            .map(|end| end.result.outcome)
            .eq([Outcome::Limit; 2]))
    );
}

#[test]
fn a_winner_who_walks_out_unheard_is_given_no_win() {
    let (mut interrupted, mut won) = (0, 0);
    for steps in 0..24 {
        let mut world = World::playing(8, Weather::new(100, 0), settings("taps", None), 3);
        world.run_to_frame(240);
        (0..2).for_each(|peer| world.command(peer, Command::EndGame));
        (0..steps).for_each(|_| world.step());
        // What the last player has sent so far arrives, but not their goodbye.
        world.peers[2].running = false;
        world.run(seconds(1));
        (0..2).for_each(|peer| world.wires.cut(peer, 2, seconds(3600)));
        world.command(2, Command::Leave);
        world.drain(2);
        world.finish();
        let has_lost = world.peers[2].conclusions[0].left.contains(2);
        let theirs = &world.peers[0].conclusions[0];
        assert_eq!(theirs.result, world.peers[1].conclusions[0].result);
        assert!(!(has_lost && theirs.credit.winners.contains(2)), "after {steps} steps");
        interrupted += usize::from(theirs.result.outcome == Outcome::Interrupted);
        won += usize::from(theirs.credit.winners.contains(2));
    }
    assert!(interrupted > 0 && won > 0, "{interrupted} interrupted, {won} won");
}
