//! Sessions on the simulated internet, driven as a game's loop would.

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::{ButtonEntry, Choices, Mode};
use tandem_core::sim::{Axes, Cues, Monkey};
use tempfile::TempDir;

use super::*;
use crate::transport::Role;
use crate::transport::testing::{Internet, Node, Way, Weather};

const CODE: &str = "7KQ2M-X9TB4";
const STEP: Duration = Duration::from_millis(16);

/// Each seat's path, which its stick bends.
#[derive(Clone, Serialize, Deserialize)]
struct Ink(Vec<Vec<[f32; 2]>>);

impl Game for Ink {
    fn new(setup: &Setup) -> Self {
        Self(vec![vec![[0.0; 2]]; setup.seats().len()])
    }

    fn step(&mut self, inputs: &[Input], _: &mut Cues) {
        for (path, input) in self.0.iter_mut().zip(inputs).filter(|it| it.1.is_held(0)) {
            let ([x, y], [dx, dy]) = (path[path.len() - 1], input.axes(Axes::LeftStick));
            path.push([x + dx, y + dy]);
        }
    }
}

impl Playable for Ink {
    const ENTRY: GameEntry =
        GameEntry::of::<Self>("ink", &[Mode::race("race", 1..=7)], &[ButtonEntry::named("draw")])
            .with_axes(&[Axes::LeftStick]);
}

fn table(people: u8, frames: u32) -> Table {
    Table::of(people).choices(Choices { frame_limit: Some(frames), ..Choices::default() })
}

struct Peer {
    session: Option<Session<Ink>>,
    events: Vec<Event>,
    hands: Monkey,
    machine: Node,
    folder: TempDir,
}

struct Party {
    peers: Vec<Peer>,
    internet: Internet,
}

impl Party {
    fn hosting(table: &Table, people: usize) -> Self {
        let internet = Internet::new(1, Weather { loss_percent: 5, ..Weather::clear(150) });
        let peer = |seat| Peer {
            session: None,
            events: Vec::new(),
            hands: Monkey::new(1, seat as u8, 1, Ink::ENTRY.axes),
            machine: internet.machine(),
            folder: TempDir::new().unwrap(),
        };
        let mut party = Self { peers: (0..people).map(peer).collect(), internet };
        let network = party.network(0, Role::Host { chosen_code: false });
        party.peers[0].session =
            Some(Session::host_over(&party.player(0), table, || network).unwrap());
        party.wait_for(0, |event| matches!(event, Event::Opened(invite) if invite.contains(CODE)));
        party
    }

    fn player(&self, who: usize) -> Player {
        Player::new(&format!("p{who}")).folder(self.peers[who].folder.path())
    }

    fn network(&self, who: usize, role: Role) -> Connected {
        Ok(self.internet.network(self.peers[who].machine, role, Way::Server))
    }

    fn visit(&mut self, who: usize, player: &Player, wish: Wish) {
        let session = Session::visit_over(CODE, player, wish, |_| self.network(who, Role::Guest));
        self.peers[who].session = Some(session.unwrap());
    }

    fn join(&mut self, who: usize) {
        self.visit(who, &self.player(who), Wish::Play { ready: true });
    }

    fn session(&mut self, who: usize) -> &mut Session<Ink> {
        self.peers[who].session.as_mut().unwrap()
    }

    fn kill(&mut self, who: usize) {
        self.internet.crash(self.peers[who].machine);
        self.peers[who].session.take().unwrap().client_mut().unwrap().vanish();
    }

    fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.internet.advance(STEP);
            for Peer { session, events, hands, .. } in &mut self.peers {
                let Some(session) = session else { continue };
                session.set_input(hands.input());
                session.tick(1e9 + self.internet.elapsed().as_secs_f64());
                events.extend(std::iter::from_fn(|| session.poll()));
            }
        }
    }

    #[track_caller]
    fn wait_for(&mut self, who: usize, is_it: impl Fn(&Event) -> bool) -> Event {
        for _ in 0..10_000 {
            if let Some(at) = self.peers[who].events.iter().position(&is_it) {
                return self.peers[who].events.remove(at);
            }
            self.run(1);
        }
        panic!("it never came: {:?}", self.peers[who].events);
    }

    fn finish(&mut self, who: usize) -> Finish {
        let Event::Finished(finish) = self.wait_for(who, |it| matches!(it, Event::Finished(_)))
        else {
            unreachable!()
        };
        finish
    }
}

#[test]
fn either_player_is_killed_and_rejoins_and_a_spectator_and_the_replays_agree() {
    for victim in [0, 1] {
        let mut party = Party::hosting(&table(2, 900), 3);
        party.run(200);
        assert!(party.session(0).picture().is_none(), "it waits for the second player");
        party.join(1);
        party.wait_for(1, |it| *it == Event::Started);
        party.run(300);
        party.visit(2, &party.player(2), Wish::Watch);
        party.run(120);
        party.kill(victim);
        party.wait_for(1 - victim, |it| *it == Event::Away(format!("p{victim}")));
        party.join(victim);
        party.wait_for(1 - victim, |it| *it == Event::Back(format!("p{victim}")));
        party.session(1).chat("gg").unwrap();
        party.wait_for(2, |it| *it == Event::Chat("p1".into(), "gg".into()));
        let finishes = [0, 1, 2].map(|who| party.finish(who));
        for Finish { frames, hash, replay, .. } in &finishes {
            assert_eq!((*frames, *hash), (900, finishes[0].hash));
            let file = std::fs::read(replay.as_ref().unwrap()).unwrap();
            assert_eq!(Session::<Ink>::verify(&file), Ok(*hash));
        }
        party.run(200);
        for (who, seats) in [&[0][..], &[1], &[]].into_iter().enumerate() {
            let session = party.session(who);
            assert_eq!(Vec::from(session.seats()), seats);
            assert!(session.picture().unwrap().0.iter().all(|path| path.len() > 200));
        }
    }
}

#[test]
fn a_crowd_waits_for_no_guest_and_outlives_its_host() {
    let mut party = Party::hosting(&table(7, 1500), 7);
    (1..7).for_each(|who| party.join(who));
    party.wait_for(6, |it| *it == Event::Started);
    party.run(400);
    party.kill(6);
    let before = party.session(1).state().unwrap().frame();
    party.run(125);
    let played = party.session(1).state().unwrap().frame() - before;
    assert!(played >= 115, "{played} frames in 2 s, where a mesh would stall");
    party.kill(0);
    let finishes = [1, 2, 3, 4, 5].map(|who| party.finish(who));
    for Finish { frames, hash, replay, .. } in &finishes {
        assert_eq!((*frames, *hash), (1500, finishes[0].hash));
        let file = std::fs::read(replay.as_ref().unwrap()).unwrap();
        assert_eq!(Session::<Ink>::verify(&file), Ok(*hash));
    }
    assert!(party.session(1).picture().unwrap().0[1..6].iter().all(|path| path.len() > 200));
}

#[test]
fn a_rematch_waits_for_everybody_and_two_may_share_a_machine() {
    let mut party = Party::hosting(&table(3, 200), 2);
    party.visit(1, &party.player(1).and("sofa"), Wish::Play { ready: true });
    for asker in [0, 1] {
        party.wait_for(0, |it| *it == Event::Started);
        party.session(0).rematch();
        assert_eq!(party.finish(0).hash, party.finish(1).hash);
        assert_eq!(Vec::from(party.session(1).seats()), [1, 2]);
        party.session(asker).rematch();
        party.run(300);
        assert!(!party.peers[0].events.contains(&Event::Started));
        party.session(1 - asker).rematch();
    }
}

#[test]
fn a_desync_names_its_field() {
    let mut party = Party::hosting(&table(2, 900).for_testing(), 2);
    party.join(1);
    party.wait_for(1, |it| *it == Event::Started);
    party.session(1).inject_desync().unwrap();
    let desync = party.wait_for(0, |it| matches!(it, Event::Desync { report: Some(_), .. }));
    assert!(desync.to_string().contains("; [0]"), "{desync}");
}

#[test]
fn an_offline_match_takes_any_clock_and_its_replay_plays_and_seeks() {
    let folder = TempDir::new().unwrap();
    let me = Player::new("Ann").and("Bob").folder(folder.path());
    let mut session = Session::<Ink>::offline(me, table(3, 120)).unwrap();
    session.set_input_of(1, Input::NONE.press(0).with_axes(Axes::LeftStick, [1.0, 0.0]));
    session.set_input_of(99, Input::NONE);
    let play = |session: &mut Session<Ink>, from: u32| {
        [f64::NAN, f64::INFINITY].into_iter().for_each(|odd| session.tick(odd));
        (from..from + 200).for_each(|frame| session.tick(f64::from(frame) / 60.0));
        session.tick(-5.0);
        std::iter::from_fn(|| session.poll()).last().unwrap()
    };
    let Event::Finished(finish) = play(&mut session, 0) else { panic!() };
    assert_eq!(Vec::from_iter(session.picture().unwrap().0.iter().map(Vec::len)), [1, 121, 1]);

    let mut replay =
        Session::<Ink>::replay(&std::fs::read(finish.replay.as_ref().unwrap()).unwrap()).unwrap();
    let again = Event::Finished(Finish { replay: None, ..finish });
    assert_eq!(play(&mut replay, 0), again);
    replay.playback().unwrap().seek(30);
    assert_eq!(replay.picture().unwrap().0[1].last(), Some(&[30.0, 0.0]));
    assert_eq!(play(&mut replay, 200), again);
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let folder = TempDir::new().unwrap();
    let ann = || Player::new("Ann").folder(folder.path());
    let refusals = [
        (Session::<Ink>::offline(ann(), Table::of(9)), "race takes 1 to 7"),
        (Session::offline(ann().and("Bob"), Table::of(1)), "no room for the 2"),
        (Session::offline(ann().and(" "), Table::of(2)), "each with a name"),
        (Session::offline(ann(), Table::of(1).bot(9)), "no bots of level 9"),
        (Session::offline(ann(), Table::of(1).set("lives", "2")), "no option \"lives\""),
        (Session::join("not a room!", ann()), "is not a room code"),
        (Session::replay(b"hello"), "not a Tandem replay"),
    ];
    for (refusal, cause) in refusals {
        let refusal = refusal.err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// Keys change at the same times, often twice within a tick, and a bot plays the other seat.
#[test]
fn the_same_keys_give_the_same_hash_at_any_rate_of_pictures() {
    for game in tandem_games::TABLE {
        let hash_at = |rate: u32| {
            let folder = TempDir::new().unwrap();
            let mut config =
                Player::new("Ann").folder(folder.path()).config(&tandem_games::BUILTIN).unwrap();
            config.seed = Some(1);
            let plan = crate::client::Plan::new(tandem_games::BUILTIN.settings(game.id, Some(600)));
            let mut client = Client::offline(config, crate::client::Plan { bots: vec![3], ..plan });
            client.start().unwrap();
            let mut rng = tandem_core::sim::Rng::new(1, 0);
            let mut change = |step: u32| {
                let time =
                    Duration::from_micros(u64::from(step * 50_000 + 1000 + rng.below(15_000)));
                (time, rng.below(game.buttons.len() as u32) as u8, rng.below(2) == 0)
            };
            let mut changes = Vec::from_iter((0..400).map(|step| change(step / 2)));
            changes.sort_by_key(|change| change.0);
            let mut changes = VecDeque::from(changes);
            // Every tick has a picture too, since keys are read only for a picture.
            let pictures = (0..11 * rate).map(|picture| Duration::from_secs(picture.into()) / rate);
            let mut times = Vec::from_iter(
                pictures.chain((0..660).map(|tick| tandem_core::netplay::TICK * tick)),
            );
            times.sort();
            for now in times {
                while let Some((_, button, down)) = changes.pop_front_if(|it| it.0 <= now) {
                    client.set_button(0, button, down);
                }
                client.tick(now);
                if rate > 0 {
                    client.look_ahead();
                }
            }
            client.summary().unwrap().result.hash
        };
        assert_eq!([30, 60, 144, 240].map(hash_at), [hash_at(0); 4], "{}", game.id);
    }
}
