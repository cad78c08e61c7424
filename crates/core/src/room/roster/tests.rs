//! The roster alone, with no network: any edits from anybody.

use super::*;
use crate::catalogue::Choices;
use crate::room::epoch::MatchId;
use crate::room::identity::{Identity, Statement};
use crate::room::testing::world::configure;
use crate::room::testing::{run_seeds, scale};
use crate::room::tests::settings;
use crate::room::{Cause, Farewell};
use crate::sim::{Line, Name, Rng, SeatSet};
use crate::toys::TOYS;

fn identity(number: u8) -> Identity {
    Identity::new([number; 32], 0)
}

pub(super) fn member(number: u8, access: Access) -> Member {
    let credential = identity(number).credential;
    Member::new(credential.id(), credential.key, Name::new(&format!("p{}", number % 7)), access)
}

pub(super) fn opened(settings: RoomSettings) -> Roster {
    let game = settings.check(&TOYS).unwrap();
    Roster::new(RoomId(1), crate::netplay::Pass(1), member(0, Access::Plays), game, settings)
}

pub(super) fn match_id(number: u32) -> MatchId {
    serde_json::from_value(number.into()).unwrap()
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

fn any_settings(old: &RoomSettings, rng: &mut Rng) -> RoomSettings {
    let options = |rng: &mut Rng| {
        let game = pick(rng, TOYS.games);
        let mode = Some(game.modes[rng.below(game.modes.len() as u32) as usize].id.to_owned());
        game.options(&Choices { mode, ..Choices::default() }, 2).unwrap()
    };
    let mut new = old.clone();
    match rng.below(7) {
        0 => new.options = options(rng),
        1 => new.options = settings("taps", None).options,
        2 => new.playlist = (0..rng.below(10)).map(|_| options(rng)).collect(),
        3 => new.max_players = rng.below(10) as u8,
        4 => (new.first_to, new.win_by_two) = (rng.below(3) as u8, rng.below(4) == 0),
        5 => new.spectators ^= true,
        _ => new.lock = pick(rng, &[Lock::Open, Lock::Open, Lock::AtFirstMatch, Lock::Locked]),
    }
    new
}

/// Mostly of a kind that could be taken, so that rooms fill and tournaments are played.
fn any_edit(roster: &Roster, people: &[(Member, Identity)], actor: usize, rng: &mut Rng) -> Edit {
    let (other, _) = pick(rng, people);
    let (seat, number, is_on) = (rng.below(10) as usize, rng.below(8) as u8, rng.below(2) == 0);
    let last = roster.last_match().map_or(match_id(0), |it| it.id);
    let tournament = roster.tournament();
    let (id, signer) = (tournament.map_or(0, Tournament::id), &people[actor].1);
    let proposal = tournament.and_then(|it| it.proposal_for(it.seed_of(people[actor].0.id)?));
    match rng.below(44) {
        _ if is_on && let Some(it) = proposal => {
            Edit::Vote(id, Vote::Sign(signer.sign(&it.statement(id))))
        }
        0 => Edit::Ready(is_on.then_some(roster.edition)),
        1 | 2 => Edit::Sit(is_on),
        3 => Edit::TakeSeat(seat),
        4 => Edit::SetTeam { seat, team: number % 3 },
        5 => Edit::Rename(other.name),
        6 => Edit::Listen(Line::new(if is_on { "10.0.0.1:3536" } else { "é" })),
        7 => Edit::TakeOver { has_mandate: is_on, nonce: rng.next_u32().into() },
        8..12 => configure(any_settings(&roster.settings, rng)),
        12..15 => {
            let system = pick(rng, &[System::Single, System::Double, System::RoundRobin]);
            let (rotation, turns_left) =
                (pick(rng, &[Rotation::Rotate, Rotation::WinnerStays]), is_on.then_some(3));
            let sign_up = Format::SignUp { system, entrants: is_on.then_some(number) };
            Edit::SetFormat(pick(
                rng,
                &[Format::Fixed, Format::Queue { rotation, turns_left }, sign_up],
            ))
        }
        15 if is_on => Edit::AddBot { level: number },
        15 => Edit::SetBots { count: seat as u8, level: number },
        16 => Edit::ClearSeat(seat),
        17 => Edit::SwapSeats(seat % 4, number.into()),
        18 if number == 0 => Edit::Kick(other.id),
        19 => Edit::Draw,
        20 => Edit::Award { bout: seat as u16, winner: number },
        21 if number == 0 => Edit::EndTournament,
        22 => Edit::HandOver(other.id),
        23 => {
            let away = Away { cause: Cause::Silent, seconds_left: None, has_stand_in: false };
            Edit::Away(other.id, (number < 3).then_some(away))
        }
        24 => Edit::Couch(other.id, vec![other.name; usize::from(number % 5)]),
        25 => Edit::Remove(other.id, if is_on { Farewell::Left } else { Farewell::Silent }),
        26..30 => Edit::Begin(match_id(rng.next_u32())),
        30..35 => {
            let winners = SeatSet::from_iter((0..number % 3).map(|_| rng.below(3) as u8));
            let played = End::Played { winners, is_whole: number > 1 };
            let desync = End::Desync { alone: is_on.then_some(other.id) };
            Edit::End(
                last,
                pick(rng, &[played, played, played, desync, End::Interrupted, End::CalledOff]),
            )
        }
        35 => Edit::Epoch(number.into()),
        36 if number == 0 => Edit::Vote(
            id,
            Vote::Goodbye(
                0,
                signer.sign(&Statement::Withdrawal { tournament: id, last_signed: 0 }),
            ),
        ),
        37 if number == 0 => {
            let setup = pick(rng, TOYS.games).bot_match(&Choices::default(), 2, 1).unwrap();
            let replay = TOYS.read_replay(&crate::replay::Writer::undated(&setup).take()).unwrap();
            Edit::Resume(Box::new((setup.options, Resumption::of(&replay, 0))))
        }
        _ => {
            let access = pick(
                rng,
                &[Access::Plays, Access::Plays, Access::Plays, Access::Watches, Access::WatchOnly],
            );
            Edit::Arrive { member: Box::new(Member { access, ..other }), is_fresh: is_on }
        }
    }
}

#[test]
fn any_edits_from_anybody_leave_a_valid_roster() {
    let people = Vec::from_iter((0..10).map(|it| (member(it, Access::Plays), identity(it))));
    let totals = std::sync::Mutex::new([0; 3]);
    run_seeds((0..scale(150, 5000)).collect(), |seed| {
        let (mut rng, mut roster) = (Rng::new(seed, 0), opened(settings("taps", None)));
        let mut counts = [0; 3];
        for _ in 0..600 {
            let anyone = pick(&mut rng, &people).0.id;
            let actor = pick(&mut rng, &[roster.host(), roster.controller(), anyone]);
            let index = people.iter().position(|it| it.0.id == actor).unwrap();
            let (edit, before) = (any_edit(&roster, &people, index, &mut rng), roster.clone());
            let done = roster.apply(&TOYS, actor, &edit);
            roster.assert_valid(&TOYS);
            assert!(done.is_ok() || roster == before, "{edit:?}");
            // What has happened cannot be refused.
            let is_fact = actor == before.host()
                && match edit {
                    Edit::Away(id, _) | Edit::Remove(id, _) => {
                        id != actor && before.member(id).is_some()
                    }
                    Edit::End(..) => before.in_match(),
                    _ => false,
                };
            assert!(done.is_ok() || !is_fact, "{edit:?}: {done:?} in {before:#?}");
            let needs_controls = matches!(
                edit,
                Edit::Configure(_) | Edit::Kick(_) | Edit::Award { .. } | Edit::SetFormat(_)
            );
            assert!(done.is_err() || !needs_controls || actor == before.controller());
            assert!(
                roster.owner == before.owner
                    || actor == before.owner() && matches!(edit, Edit::HandOver(_))
            );
            counts[usize::from(done.is_ok())] += 1;
            counts[2] += usize::from(roster.steps > before.steps);
        }
        totals.lock().unwrap().iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    });
    let [refused, taken, steps] = totals.into_inner().unwrap();
    println!("{taken} edits taken, {refused} refused, {steps} signed steps");
    assert!(
        std::env::var_os("TANDEM_SEED").is_some()
            || taken > 20_000 && refused > 20_000 && steps > 30
    );
}
