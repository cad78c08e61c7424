//! People at windows, who do whatever those let them, at any moment.

use tandem_core::netplay::MemberId;
use tandem_core::room::{
    Command, Companion, Edit, Format, Lock, Person, Refusal, RoomSettings, Roster, Rotation, System,
};
use tandem_core::sim::{ChatText, Line, Name, Options, Rng};
use tandem_games::Choices;

use super::faults::Tainted;
use super::{LONGEST_WAIT, pick};
use crate::client::Client;
use crate::client::tests::GAMES;
use crate::client::tests::town::{GALLERY, Town};
use crate::client::tests::{person, settings};
use crate::store::replays;

pub(super) struct People {
    rng: Rng,
    pub(super) commands: usize,
    pub(super) refusals: usize,
    pub(super) format_changes: usize,
    /// Those to whom the room may have been handed on.
    heirs: Vec<MemberId>,
    /// For how many of their turns to act the tournament has stood still.
    stuck_for: u32,
}

pub(super) fn format(rng: &mut Rng, entrants: Option<u8>, turns_left: Option<u32>) -> Format {
    let queue = |rotation| Format::Queue { rotation, turns_left };
    let sign_up = |system| Format::SignUp { system, entrants };
    let (single, double, league) = (System::Single, System::Double, System::RoundRobin);
    let formats = [queue(Rotation::WinnerStays), queue(Rotation::Rotate), Format::Fixed];
    pick(
        rng,
        &[formats, [single, single, double].map(sign_up), [single, double, league].map(sign_up)]
            .concat(),
    )
}

fn options(rng: &mut Rng) -> Options {
    let game = pick(rng, &["blocks", "blocks", "blocks", "tanks", "treasure", "planes"]);
    let game = GAMES.find(game).unwrap();
    let mode = pick(rng, &[None, None, Some(())])
        .map(|()| game.modes[rng.below(game.modes.len() as u32) as usize].id.to_owned());
    game.options(
        &Choices { mode, frame_limit: Some(200 + rng.below(500)), ..Choices::default() },
        2,
    )
    .unwrap()
}

fn changed(mut it: RoomSettings, rng: &mut Rng) -> RoomSettings {
    match rng.below(16) {
        0..4 => it.options = options(rng),
        4..6 => it.playlist = vec![it.options.clone(), options(rng), options(rng)],
        6 => it.playlist.clear(),
        7..9 => it.max_players = pick(rng, &[1, 2, 2, 3, 8]),
        9 => (it.first_to, it.win_by_two) = (rng.below(3) as u8, rng.below(4) == 0),
        10 => (it.spectators, it.spectator_delay_seconds) = (rng.below(3) > 0, pick(rng, &[0, 10])),
        11 => it.wait_seconds = pick(rng, &[0, 5, 15, LONGEST_WAIT as u16]),
        12 => it.lock = pick(rng, &[Lock::Open, Lock::AtFirstMatch, Lock::Locked]),
        13 => it.gallery = it.gallery.xor(Some(Line::new(GALLERY))),
        14 => it.test ^= true,
        _ => it.is_listed ^= true,
    }
    it
}

fn any_command(who: usize, roster: &Roster, rng: &mut Rng) -> Command {
    let seats = roster.table().seats().len() as u32 + 1;
    let (seat, other) = (rng.below(seats) as usize, rng.below(seats) as usize);
    let (member, is_on) = (pick(rng, roster.members()).id, rng.below(2) == 0);
    let edit = match rng.below(64) {
        0..12 => Edit::Configure(Box::new(changed(roster.settings().clone(), rng))),
        12..17 => Edit::SetFormat(format(rng, None, None)),
        17..23 => Edit::AddBot { level: 1 },
        23..28 => Edit::Sit(is_on || roster.seat_of(member).is_some()),
        28 => Edit::TakeSeat(seat),
        29..31 => Edit::SetTeam { seat, team: rng.below(3) as u8 },
        31..33 => Edit::ClearSeat(seat),
        33..35 => Edit::SwapSeats(seat, other),
        35 if is_on => Edit::Kick(member),
        36..42 => Edit::Draw,
        42..45 => Edit::Award { bout: rng.below(4) as u16, winner: rng.below(4) as u8 },
        45 if is_on => Edit::EndTournament,
        46 => Edit::HandOver(member),
        61 if is_on => Edit::PassHost(member),
        62 => Edit::SetBots { count: rng.below(12) as u8, level: 1 },
        47..51 => {
            let companion = |number| Companion {
                name: Name::new(&format!("c{who} {number}")),
                seat_options: Default::default(),
            };
            let couch = (0..rng.below(4)).map(companion).collect();
            let name = Name::new(&format!("p{who}{}", if is_on { "" } else { " again" }));
            return Command::Update(Person { name, couch, ..person(who) });
        }
        51..54 => return Command::Chat { text: ChatText::new("gl hf"), team_only: is_on },
        54 => return Command::Mute(member, is_on),
        55 => return Command::Pause,
        56..58 => return Command::Resume,
        58..60 => return Command::EndGame,
        60 => return Command::InjectDesync,
        _ => return Command::Ready(is_on),
    };
    edit.into()
}

impl People {
    pub(super) fn new(rng: Rng) -> Self {
        Self { rng, commands: 0, refusals: 0, format_changes: 0, heirs: Vec::new(), stuck_for: 0 }
    }

    /// Now and then, somebody who is in the room and awake.
    fn somebody<'a>(
        &mut self,
        town: &'a mut Town,
        odds: u32,
        needs_controls: bool,
    ) -> Option<(usize, &'a mut Client)> {
        (self.rng.below(odds) == 0).then_some(())?;
        let is_able = |(who, client): &(usize, &Client)| {
            let room =
                client.room().filter(|it| it.roster().is_some() && !town.residents[*who].is_frozen);
            room.is_some_and(|it| it.has_controls() || !needs_controls)
        };
        let able = Vec::from_iter(town.running().filter(is_able).map(|it| it.0));
        let who = *able.get(self.rng.below(able.len() as u32) as usize)?;
        Some((who, town.residents[who].client.as_mut()?))
    }

    pub(super) fn meddle(&mut self, town: &mut Town, tainted: &mut Tainted) {
        let needs_controls = self.rng.below(3) > 0;
        let Some((who, client)) = self.somebody(town, 12, needs_controls) else { return };
        let before = client.roster().unwrap().clone();
        let (what, done) = match self.rng.below(40) {
            0 => ("broadcast".to_owned(), client.set_broadcast(before.broadcast().is_none())),
            1 => ("start".to_owned(), client.start()),
            3 => (
                "five bots".to_owned(),
                (0..5).try_for_each(|_| client.command(Edit::AddBot { level: 1 })),
            ),
            2 => {
                let is_sound =
                    |it: &tandem_core::replay::Replay| !tainted.contains_key(&it.setup().seed);
                let replay = client.replay_path().and_then(|it| replays::load(&it, &GAMES).ok());
                let Some(replay) = replay.filter(is_sound) else { return };
                let frame = self.rng.below(replay.frames());
                ("play on".to_owned(), client.play_on_from(replay, frame))
            }
            _ => {
                let command = any_command(who, &before, &mut self.rng);
                let done = client.command(command.clone());
                match command {
                    _ if done.is_err() => {}
                    Command::Edit(Edit::SetFormat(_) | Edit::Draw | Edit::EndTournament) => {
                        self.format_changes += 1
                    }
                    Command::Edit(Edit::HandOver(heir)) => self.heirs.push(heir),
                    Command::InjectDesync => {
                        if let Some(contest) = client.contest() {
                            tainted.entry(contest.header().setup.seed).or_default().insert(who);
                        }
                    }
                    _ => {}
                }
                (format!("{command:?}"), done)
            }
        };
        (self.commands, self.refusals) =
            (self.commands + 1, self.refusals + usize::from(done.is_err()));
        town.note(format_args!("p{who}: {what:.200}: {done:?}"));
    }

    /// They get ready, and whoever has the controls starts the match.
    pub(super) fn keep_playing(&mut self, town: &mut Town) {
        let Some((_, client)) = self.somebody(town, 20, false) else { return };
        if client.start().is_err() && client.roster().is_some_and(|it| !it.in_match()) {
            client.command(Command::Ready(true)).ok();
        }
    }

    pub(super) fn resume(&mut self, town: &mut Town) {
        self.somebody(town, 60, false).into_iter().for_each(|it| _ = it.1.command(Command::Resume));
    }

    /// Whoever has the controls does what the room's status line asks for.
    pub(super) fn put_things_right(&mut self, town: &mut Town) {
        let Some((who, client)) = self.somebody(town, 60, true) else { return };
        let (room, roster) = (client.room().unwrap(), client.roster().unwrap().clone());
        let refusal = room.check_start().err();
        let is_stuck = matches!(refusal, Some(Refusal::Standstill(_) | Refusal::EntrantsAway));
        self.stuck_for = if is_stuck { self.stuck_for + 1 } else { 0 };
        let duel =
            RoomSettings { first_to: roster.settings().first_to, ..settings("blocks", Some(300)) };
        let seats = roster.table().seats().len();
        let edits = match (&refusal, roster.tournament()) {
            (_, Some(tournament)) if self.stuck_for > 10 => {
                let bouts = tournament.bracket().bouts().into_iter();
                let open =
                    bouts.filter_map(|it| Some((it.id, it.entrants()?, it.decision.is_none())));
                let (bout, pair, _) = open.max_by_key(|it| it.2).unwrap();
                pair.map(|winner| Edit::Award { bout, winner }).to_vec()
            }
            (Some(Refusal::NotDrawn), _) => vec![Edit::Draw, Edit::SetFormat(Format::Fixed)],
            (Some(Refusal::Finished), None) => vec![Edit::SetFormat(Format::Fixed)],
            (Some(Refusal::Setup(_)), None) if roster.settings().options != duel.options => {
                vec![Edit::Configure(Box::new(duel))]
            }
            (Some(Refusal::Setup(_)), None) if seats < 2 => vec![Edit::AddBot { level: 1 }],
            _ => return,
        };
        let done = edits.into_iter().find(|edit| client.command(edit.clone()).is_ok());
        town.note(format_args!("p{who} answers {refusal:?} with {done:?}"));
    }

    pub(super) fn assert_owner_has_controls(&self, town: &Town) {
        let with_controls = Vec::from_iter(
            town.running().map(|it| it.0).filter(|&who| town.room(who).has_controls()),
        );
        let Some((first, _)) = town.running().next() else { return };
        let [who] = with_controls[..] else { panic!("{with_controls:?} have the controls") };
        let has_owner = first == 0 && self.heirs.is_empty();
        assert!(!has_owner || who == 0, "the owner has lost the controls");
        let owner = town.roster(who).owner();
        assert!(town.running().all(|(it, _)| it == who || town.room(it).me() != owner));
    }
}
