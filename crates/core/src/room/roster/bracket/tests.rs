use std::collections::BTreeSet;

use super::*;
use crate::sim::Rng;

const SYSTEMS: [System; 3] = [System::Single, System::Double, System::RoundRobin];

fn won_by(winner: Seed, loser: Seed) -> Decision {
    Decision { winner, loser, manner: Manner::Played([2, 1]), first_match: None }
}

/// Plays the bouts that are due in any order. `pick` gives the winner and the loser.
fn play_out(bracket: &mut Bracket, rng: &mut Rng, pick: impl Fn([Seed; 2], &mut Rng) -> [Seed; 2]) {
    for _ in 0..=496 {
        let due = Vec::from_iter(bracket.bouts().iter().filter_map(|it| Some((it.id, it.due()?))));
        if due.is_empty() {
            return assert!(bracket.is_finished());
        }
        let (id, pair) = due[rng.below(due.len() as u32) as usize];
        let [winner, loser] = pick(pair, rng);
        assert!(winner != loser && bracket.decide(id, won_by(winner, loser)));
    }
    panic!("it never ends");
}

fn by_chance([one, other]: [Seed; 2], rng: &mut Rng) -> [Seed; 2] {
    if rng.below(2) == 0 { [one, other] } else { [other, one] }
}

fn by_seed([one, other]: [Seed; 2], _: &mut Rng) -> [Seed; 2] {
    [one.min(other), one.max(other)]
}

#[track_caller]
fn check_finished(bracket: &Bracket) {
    let (count, standings) = (usize::from(bracket.entrants), bracket.standings());
    let (champion, rest) = standings.split_first().unwrap();
    let played = bracket.decisions.len();
    assert!(bracket.is_sound_for(count));
    assert_eq!(BTreeSet::from_iter(standings.iter().map(|it| it.seed)).len(), count);
    assert!(bracket.bouts().iter().all(|bout| !bout.sides.contains(&Side::Open)));
    let lives = match bracket.system {
        System::Single => 1,
        System::Double => 2,
        System::RoundRobin => {
            let pair = |it: &Decision| (it.winner.min(it.loser), it.winner.max(it.loser));
            let pairs = BTreeSet::from_iter(bracket.decisions.values().map(pair));
            assert_eq!((played, pairs.len()), (count * (count - 1) / 2, played));
            return assert!(standings.is_sorted_by_key(|it| Reverse(it.wins)));
        }
    };
    assert!(champion.losses < lives && rest.iter().all(|it| it.losses == lives));
    assert_eq!((champion.place, rest[0].place), (1, 2));
    assert_eq!(played, lives * (count - 1) + champion.losses);
}

#[test]
fn every_system_ends_with_everybody_placed_for_2_to_32() {
    for (system, entrants) in
        SYSTEMS.into_iter().flat_map(|it| Bracket::ENTRANTS.map(move |n| (it, n)))
    {
        for seed in 0..if system == System::RoundRobin { 1 } else { 6 } {
            let mut bracket = Bracket::new(system, entrants);
            play_out(&mut bracket, &mut Rng::new(seed, entrants.into()), by_chance);
            check_finished(&bracket);
        }
    }
}

#[test]
fn where_the_better_seed_always_wins_the_standings_follow_the_seeds() {
    let places = |system, entrants| {
        let mut bracket = Bracket::new(system, entrants);
        play_out(&mut bracket, &mut Rng::new(1, 1), by_seed);
        let mut standings = bracket.standings();
        standings.sort_by_key(|it| it.seed);
        Vec::from_iter(standings.iter().map(|it| it.place))
    };
    assert_eq!(places(System::Single, 8), [1, 2, 3, 3, 5, 5, 5, 5]);
    assert_eq!(places(System::Double, 8), [1, 2, 3, 4, 5, 5, 7, 7]);
    assert_eq!(places(System::RoundRobin, 5), [1, 2, 3, 4, 5]);
    for entrants in Bracket::ENTRANTS {
        assert!(places(System::Single, entrants).is_sorted());
        assert!(places(System::Double, entrants).starts_with(&[1, 2, 3][..3.min(entrants.into())]));
    }
}

#[test]
fn byes_go_to_the_first_seeds_and_nobody_plays_twice_in_a_round() {
    for entrants in Bracket::ENTRANTS {
        let bouts = Bracket::new(System::Single, entrants).bouts();
        let mut rested = Vec::from_iter(bouts.iter().filter(|it| it.is_bye()).map(Bout::outcome));
        rested.sort_by_key(|it| if let Side::Entrant(seed) = it[0] { seed } else { Seed::MAX });
        let first = (0..entrants.next_power_of_two() - entrants).map(Side::Entrant);
        assert_eq!(rested, Vec::from_iter(first.map(|it| [it, Side::Bye])));

        let bouts = Bracket::new(System::RoundRobin, entrants).bouts();
        for round in bouts.chunk_by(|one, other| one.round == other.round) {
            let playing = BTreeSet::from_iter(round.iter().filter_map(Bout::due).flatten());
            assert_eq!(playing.len(), usize::from(entrants / 2 * 2));
        }
    }
}

#[test]
fn a_correction_keeps_just_the_results_that_still_fit() {
    for (system, entrants) in SYSTEMS.into_iter().flat_map(|it| (2..=17).map(move |n| (it, n))) {
        let (mut bracket, mut rng) = (Bracket::new(system, entrants), Rng::new(7, entrants.into()));
        play_out(&mut bracket, &mut rng, by_chance);
        let before = Vec::from_iter(bracket.decided());
        let (bout, wrong) = before[rng.below(before.len() as u32) as usize];
        assert!(bracket.decide(bout.id, won_by(wrong.loser, wrong.winner)));
        let after = bracket.bouts();
        for (old, decision) in before.into_iter().filter(|it| it.0.id != bout.id) {
            let new = after[usize::from(old.id)];
            assert_eq!(new.decision, Some(decision).filter(|it| new.is_decided_by(it)));
            assert!(
                new.decision.is_some() || old.depth > bout.depth && system != System::RoundRobin
            );
        }
        play_out(&mut bracket, &mut rng, by_chance);
        check_finished(&bracket);
    }
}

#[test]
fn a_round_robin_tie_goes_to_whoever_won_their_meeting() {
    let mut bracket = Bracket::new(System::RoundRobin, 4);
    let upsets = [[1, 0], [3, 1]];
    let pick = |pair, rng: &mut Rng| {
        let [better, worse] = by_seed(pair, rng);
        if upsets.contains(&[worse, better]) { [worse, better] } else { [better, worse] }
    };
    play_out(&mut bracket, &mut Rng::new(1, 1), pick);
    let order = Vec::from_iter(bracket.standings().iter().map(|it| (it.seed, it.place, it.wins)));
    assert_eq!(order, [(1, 1, 2), (0, 2, 2), (2, 3, 1), (3, 4, 1)]);
}

#[test]
fn a_decision_between_strangers_to_a_bout_is_refused() {
    let mut bracket = Bracket::new(System::Double, 4);
    for (id, decision) in [(0, won_by(0, 1)), (2, won_by(0, 1)), (99, won_by(0, 3))] {
        assert!(!bracket.decide(id, decision));
    }
    bracket.decisions.insert(0, won_by(0, 200));
    assert!(!bracket.is_sound_for(4));
}
