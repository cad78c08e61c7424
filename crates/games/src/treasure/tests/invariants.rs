//! What holds through any match.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tandem_core::sim::Rng;

use super::*;
use crate::treasure::beetle::Team;
use crate::treasure::loot::Hoard;

/// Field, walls, loads, bases and what was eaten, without the shells that the dead added.
fn census(game: &Treasure) -> [u16; Kind::ALL.len()] {
    let mut counts = [0; Kind::ALL.len()];
    let loose =
        game.field.iter().map(|item| (item.kind, 1)).chain(game.loads().map(|kind| (kind, 1)));
    let stored = game.bases.iter().chain([&game.eaten]).flat_map(Hoard::counts);
    loose.chain(stored).for_each(|(kind, count)| counts[kind as usize] += count);
    counts[Kind::Shell as usize] -= game.shells_left;
    counts
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(8), ..Default::default() })]

    /// Bots bring the beetles to treasure and to each other; random presses and a leaver do the rest.
    #[test]
    fn treasure_is_never_duplicated_or_lost(
        seed: u64,
        map in 0..2usize,
        seats in 4..=8usize,
        leaving_frame in 0..4000u32,
    ) {
        let setup = setup(ENTRY.maps[map], seats, seed);
        let (mut game, mut rng) = (Treasure::new(&setup), Rng::new(seed, 99));
        let mut bots: Vec<_> = (0..seats as u8).map(|seat| Forager::new(&setup, seat, 4)).collect();
        let at_the_start = census(&game);
        while game.frame < 4000 {
            if game.frame == leaving_frame {
                game.depart(rng.below(seats as u32) as u8, &mut Cues::default());
            }
            let noise = Input { held: rng.next_u32() as u16 >> 1, presses: rng.next_u32() as u16, ..Input::NONE };
            let is_noisy = rng.below(12) == 0;
            let inputs: Vec<_> =
                bots.iter_mut().map(|bot| if is_noisy { noise } else { bot.input(&game) }).collect();
            game.run(1, &inputs);
            prop_assert_eq!(census(&game), at_the_start);
            let scores: u32 = game.seats.iter().map(|beetle| beetle.score).sum();
            prop_assert_eq!(scores, Team::BOTH.map(|team| game.total(team)).iter().sum::<u32>());
        }
        prop_assert!(Team::BOTH.iter().all(|&team| game.total(team) > 0));
    }
}

#[test]
fn no_two_cues_of_a_match_share_a_name() {
    let mut names = std::collections::BTreeSet::new();
    let watch = |_: &Treasure, cues: &[Cue]| {
        assert!(cues.iter().all(|cue| names.insert((cue.seat, cue.kind, cue.serial))));
    };
    play(&setup("burrow", 8, 5), [3, 5], |_, _| None, watch);
    assert!(names.len() > 1000);
}
