//! The simulator's evenings of 5 to 30 people, whose matches go through a hub.

use tandem_core::room::Edit;

use super::*;
use crate::client::tests::in_mode;
use crate::client::tests::town::PLAY;

#[test]
fn no_fault_splits_a_crowd_or_takes_back_a_final_row() {
    let tally = Mutex::new(Tally::default());
    run_seeds(scale(vec![1, 2, 3, 4, 11], (0..200).collect()), |seed| {
        simulate(seed, gather, &tally)
    });
    let it = tally.into_inner().unwrap();
    println!("{it:#?}");
    let counts = [it.reliefs, it.new_hosts, it.finished_together, it.drop_ins];
    let has_play = it.rollbacks > 10_000 && it.late_frames > 100;
    assert!(it.seeds == 1 || counts.iter().all(|&count| count >= 1) && has_play);
}

fn gather(seed: u64, is_unattended: bool, rng: &mut Rng) -> Town {
    let mut millis = |most| Duration::from_millis(rng.below(most).into());
    let (round_trip, jitter) = (millis(350), millis(50));
    let weather =
        Weather { round_trip, jitter, loss_percent: rng.below(8), duplicate_percent: rng.below(5) };
    let (game, mode, most) = match rng.below(10) {
        0 => ("blocks", "royale", 12),
        1 => ("drift", "versus", 8),
        2..4 => ("throng", "choir", 12),
        4..7 => ("throng", "crowd", 12),
        _ => ("throng", "crowd", 30),
    };
    let people = 5 + rng.below(most - 4) as usize;
    let way =
        pick(rng, &[Way::Server, Way::Server, Way::Pool, Way::Stock, Way::Nostr { relays: 3 }]);
    let way = if people > 12 { Way::Server } else { way };
    let settings = RoomSettings {
        first_to: rng.below(2) as u8,
        wait_seconds: pick(rng, &[0, 6, 12, 20, LONGEST_WAIT as u16]),
        ..in_mode(game, mode, Some(600 + rng.below(1200)))
    };
    let mut town = Town::new(seed, way, weather);
    if seed % 7 == 3 && way == Way::Server {
        town.privacies = vec![Privacy::Hide, Privacy::Direct, Privacy::HideFromStrangers];
    }
    town.note(format_args!(
        "{people} by {way:?} in {weather:?}: {settings:?}, {:?}",
        town.privacies.clone()
    ));
    (town.is_unattended, town.autopilot) = (is_unattended, None);
    town.gather(settings, people);
    let has_free_seats = !is_unattended && mode == "choir";
    if has_free_seats {
        let settings = RoomSettings { max_players: 20, ..town.roster(0).settings().clone() };
        town.command(0, Edit::Configure(Box::new(settings)));
        town.command(0, Edit::SetBots { count: 3, level: 1 });
        town.run(seconds(2));
    }
    if !is_unattended {
        town.start(0);
    }
    town.run_until(|town| town.roster(0).in_match());
    if has_free_seats {
        town.arrive(PLAY);
    }
    town
}
