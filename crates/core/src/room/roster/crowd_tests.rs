//! The roster at its largest.

use super::tests::{match_id, member, opened};
use super::*;
use crate::netplay::{Channel, PeerId};
use crate::room::Farewell;
use crate::room::message::{Message, encode};
use crate::room::tests::settings;
use crate::sim::{Line, Name};
use crate::toys::TOYS;

/// Ample for an own map and a playlist.
const MAP_BYTES: usize = 8 * 1024;

fn apply(roster: &mut Roster, edit: Edit) -> Result<(), Refusal> {
    roster.apply(&TOYS, roster.owner(), &edit)
}

fn longest_name(number: u32) -> Name {
    Name::new(&char::from_u32(0x20000 + number).unwrap().to_string().repeat(32))
}

fn arrive(roster: &mut Roster, number: u32, access: Access) -> Result<MemberId, Refusal> {
    let member = Member {
        id: MemberId(u128::MAX - u128::from(number)),
        name: longest_name(number),
        listener: Some(Line::new(&"f".repeat(64))),
        peer: Some(PeerId(u128::MAX)),
        ..member(number as u8 | 1, access)
    };
    let id = member.id;
    apply(roster, Edit::Arrive { member: Box::new(member), is_fresh: true }).map(|()| id)
}

/// Every score and every kick is in use.
fn well_used(settings: RoomSettings, format: Format) -> Roster {
    let mut roster = opened(settings);
    apply(&mut roster, Edit::SetFormat(format)).unwrap();
    for number in 1000..1350 {
        let id = arrive(&mut roster, number, Access::Plays).unwrap();
        apply(&mut roster, Edit::Remove(id, Farewell::Left)).unwrap();
    }
    roster.kicked = vec![PersonKey([0; 32]); MAX_KICKS];
    roster
}

fn fill(roster: &mut Roster, players: u32) {
    (1..players).for_each(|number| _ = arrive(roster, number, Access::Plays).unwrap());
    (players..players + 32).for_each(|number| _ = arrive(roster, number, Access::Watches).unwrap());
}

fn bytes(roster: &Roster) -> usize {
    encode(&Message::Roster(Box::new(roster.clone()))).len()
}

#[test]
fn a_room_takes_99_players_and_32_spectators_and_says_why_it_takes_no_more() {
    let mut roster = opened(settings("throng", None));
    fill(&mut roster, 99);
    roster.assert_valid(&TOYS);
    assert_eq!((roster.players().count(), roster.spectators().count()), (99, 32));
    for (access, why) in
        [(Access::Plays, Farewell::Full), (Access::Watches, Farewell::AudienceFull)]
    {
        assert_eq!(arrive(&mut roster, 200, access), Err(Refusal::TurnedAway(why)));
    }
}

#[test]
fn the_largest_roster_fits_a_message() {
    let mut roster = well_used(settings("throng", None), Format::Fixed);
    fill(&mut roster, 99);
    for id in roster.table().by_seniority() {
        apply(&mut roster, Edit::Couch(id, vec![longest_name(500); MAX_PEOPLE - 1])).unwrap();
    }
    apply(&mut roster, Edit::Begin(match_id(1))).unwrap();
    apply(&mut roster, Edit::End(match_id(1), End::Interrupted)).unwrap();
    let setup = crate::sim::Setup::new(roster.settings.options.clone(), 1, 1, roster.lineup());
    let mut replay = TOYS.read_replay(&crate::replay::Writer::undated(&setup).take()).unwrap();
    replay.header.keys = vec![Some(PersonKey([9; 32])); MAX_SEATS];
    let from = Box::new((setup.options, Resumption::of(&replay, 0)));
    apply(&mut roster, Edit::Resume(from)).unwrap();
    println!("{} bytes", bytes(&roster));
    assert!(bytes(&roster) + MAP_BYTES <= Channel::Reliable.max_bytes());
}

#[test]
fn a_full_room_with_a_round_robin_of_32_fits_a_message() {
    let sign_up = Format::SignUp { system: System::RoundRobin, entrants: None };
    let mut roster = well_used(settings("throng", None), sign_up);
    fill(&mut roster, 99);
    apply(&mut roster, Edit::Draw).unwrap();
    let bouts = roster.tournament().unwrap().bracket().bouts();
    for bout in &bouts {
        let award = Edit::Award { bout: bout.id, winner: bout.entrants().unwrap()[0] };
        apply(&mut roster, award).unwrap();
    }
    // A bout that was played also has its score and first match.
    let bytes = bytes(&roster) + 4 * bouts.len() + MAP_BYTES + 256 * MAX_SEATS;
    assert!(bouts.len() == 496 && bytes <= Channel::Reliable.max_bytes(), "{bytes}");
}

#[test]
fn namesakes_differ_past_the_hundredth() {
    let mut roster = opened(settings("throng", None));
    fill(&mut roster, 99);
    for id in roster.guests() {
        roster.apply(&TOYS, id, &Edit::Rename(longest_name(0))).unwrap();
    }
    roster.assert_valid(&TOYS);
    assert!(roster.members()[130].name.as_str().ends_with(" 130"));
}

#[test]
fn one_edit_sets_the_number_of_bots() {
    let mut roster = opened(settings("throng", None));
    let mut set = |count, level| {
        apply(&mut roster, Edit::SetBots { count, level })?;
        roster.assert_valid(&TOYS);
        Ok(Vec::from_iter(roster.lineup().iter().filter_map(|seat| seat.bot)))
    };
    assert_eq!(set(99, 1), Err(Refusal::NoFreeSeat));
    assert_eq!(set(2, 1), Ok(vec![1, 1]));
    assert_eq!(set(98, 2).unwrap().len(), 98);
    assert_eq!(set(3, 5), Ok(vec![1, 1, 2]));
    assert_eq!(set(4, 0), Err(Refusal::OutOfRange));
    assert_eq!(set(0, 0), Ok(vec![]));
}

#[test]
fn in_a_crowd_alone_a_bot_makes_way_for_a_person() {
    for (game, bots, max_players, admitted) in
        [("throng", 98, 99, 98), ("throng", 98, 3, 2), ("taps", 7, 99, 0)]
    {
        let mut roster = opened(RoomSettings { max_players, ..settings(game, None) });
        apply(&mut roster, Edit::SetBots { count: bots, level: 1 }).unwrap();
        let arrivals = (1..120).filter(|&it| arrive(&mut roster, it, Access::Plays).is_ok());
        assert_eq!(arrivals.count(), admitted);
        roster.assert_valid(&TOYS);
        assert_eq!(roster.table().bots(), usize::from(bots) - admitted);
        assert!(roster.lineup().is_sorted_by_key(|seat| seat.bot));
    }
}

#[test]
#[ignore = "a measurement"]
fn what_an_edit_costs() {
    for players in [8, 32, 99] {
        let mut roster = opened(settings("throng", None));
        fill(&mut roster, players);
        let (ids, began) = (roster.guests(), std::time::Instant::now());
        for (round, &id) in ids.iter().cycle().take(2000).enumerate() {
            apply(&mut roster, Edit::Connected(id, round % 3 == 0)).unwrap();
        }
        println!("{players} players: {:?}", began.elapsed() / 2000);
    }
}
