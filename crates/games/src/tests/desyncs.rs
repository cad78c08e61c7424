//! A flipped bit is named in every game.

use serde_json::Value;
use tandem_core::netplay::Injection;
use tandem_core::room::testing::wires::Weather;
use tandem_core::room::testing::{for_each_seed, seconds};
use tandem_core::sim::{Name, Outcome, Rng};

use super::{playing, settings};

/// Every number in a state, as a JSON pointer and as a report names it.
fn numbers(value: &Value, pointer: &str, path: &str, found: &mut Vec<(String, String)>) {
    let dot = if path.is_empty() { "" } else { "." };
    match value {
        Value::Number(_) => found.push((pointer.to_owned(), path.to_owned())),
        Value::Array(items) => items.iter().zip(0..).for_each(|(item, i)| {
            numbers(item, &format!("{pointer}/{i}"), &format!("{path}[{i}]"), found)
        }),
        Value::Object(fields) => fields.iter().for_each(|(key, item)| {
            numbers(item, &format!("{pointer}/{key}"), &format!("{path}{dot}{key}"), found)
        }),
        _ => {}
    }
}

#[test]
fn any_field_flipped_in_any_frame_is_named_within_two_seconds() {
    for_each_seed(24, 400, |seed| {
        let mut rng = Rng::new(seed, 0);
        let (game, frame) =
            (crate::TABLE[seed as usize % crate::TABLE.len()].id, 30 + rng.below(300));
        // A game need not survive a broken invariant, so the match ends with the flipped frame.
        let new_world = || playing(seed, Weather::new(200, 10), settings(game, Some(frame)), 2);
        let mut rehearsal = new_world();
        rehearsal.finish();
        let mut fields = Vec::new();
        numbers(&rehearsal.agreed(0..2).state.to_json(), "", "", &mut fields);
        let (pointer, path) = fields.swap_remove(rng.below(fields.len() as u32) as usize);

        let mut world = new_world();
        world.peers[rng.below(2) as usize]
            .room
            .contest_mut()
            .unwrap()
            .inject(Injection::flipping(frame, pointer));
        world.run_until(|world| world.contest(0).state().frame() >= frame);
        world.run(seconds(2));
        for peer in &world.peers {
            let report = peer.conclusions[0].desync.as_ref().unwrap();
            assert_eq!(
                (report.frame, report.fields().iter().map(|field| &field.path).collect::<Vec<_>>()),
                (frame, vec![&path])
            );
        }
    });
}

#[test]
fn in_mid_match_the_first_frame_and_the_odd_peer_are_named_in_every_game() {
    for entry in crate::TABLE {
        let players = entry.max_seats().min(3);
        let mut world = playing(1, Weather::new(200, 10), settings(entry.id, None), players);
        world.peers[1].room.contest_mut().unwrap().inject_desync_at(311);
        world.run_until(|world| world.contest(1).state().frame() >= 311);
        world.run(seconds(2));
        for peer in &world.peers {
            let stopped = peer.conclusions.first();
            let report = stopped.map_or(peer.reports.first(), |it| it.desync.as_ref()).unwrap();
            let outcome = stopped.map(|it| it.result.outcome);
            assert_eq!((outcome, report.frame), ((players < 3).then_some(Outcome::Desync), 311));
            assert_eq!(report.fields()[0].path, "seats[0].score");
            assert_eq!(report.alone, (players == 3).then(|| Name::new("p1")));
        }
    }
}
