//! Who has beaten whom, and who is the same person as before.

use tandem_core::sim::{Outcome, SeatSet, Setup, State, Verdict};
use tandem_games::{self as games, Choices};

use super::Standing::{Drew, Finished as Neither, Lost, Won};
use super::*;

struct Table(Setup, State);

impl Table {
    /// Each letter of `names` is a person.
    fn new(game: &str, mode: Option<&str>, names: &str) -> Self {
        let choices = Choices { mode: mode.map(str::to_owned), ..Choices::default() };
        let mut setup = games::find(game).unwrap().bot_match(&choices, names.len(), 1).unwrap();
        for (seat, name) in setup.seats.iter_mut().zip(names.chars()) {
            (seat.name, seat.bot) = (Name::new(&name.to_string()), None);
        }
        let state = games::start(&setup).unwrap();
        Self(setup, state)
    }

    fn versus(names: &str) -> Self {
        Self::new("blocks", Some("versus"), names)
    }

    fn ended(&self, outcome: Outcome, winners: &[u8], left: &[u8], away: &[u8]) -> Finished<'_> {
        let set = |seats: &[u8]| seats.iter().copied().collect();
        Finished {
            game: games::find(&self.0.options.game).unwrap(),
            setup: &self.0,
            state: &self.1,
            verdict: Verdict { outcome, winners: set(winners) },
            keys: &[],
            left: set(left),
            away: set(away),
            stood_in: SeatSet::EMPTY,
            replay: None,
            autopilot: None,
        }
    }
}

/// The seat's standing, and its result against each opponent.
fn told(finished: &Finished, seat: u8) -> String {
    let each = finished.opponents(seat).map(|(other, result)| format!(", {result} {}", other.name));
    format!("{}{}", finished.played(seat).standing, each.collect::<String>())
}

fn against(finished: &Finished, seat: u8, other: u8) -> Option<Standing> {
    let name = &finished.setup.seats[usize::from(other)].name;
    finished.opponents(seat).find(|(opponent, _)| opponent.name == name).map(|(_, result)| result)
}

#[test]
fn a_leaver_has_lost_but_only_to_a_side_that_is_certain() {
    let leaves = |table: Table| told(&table.ended(Outcome::Forfeit, &[], &[0], &[]), 0);
    assert_eq!(leaves(Table::versus("AB")), "lost, lost B");
    assert_eq!(leaves(Table::versus("ABC")), "lost");
    assert_eq!(leaves(Table::new("treasure", None, "ABCD")), "lost, lost B, lost D");
    assert_eq!(
        told(&Table::versus("ABC").ended(Outcome::Win, &[1], &[0], &[]), 1),
        "won, won A, won C"
    );
}

#[test]
fn a_leaver_has_lost_even_if_the_team_wins() {
    let table = Table::new("treasure", None, "ABCD");
    let finished = table.ended(Outcome::Win, &[0, 2], &[0], &[]);
    assert_eq!(
        [0, 1, 2].map(|seat| told(&finished, seat)),
        ["lost, lost B, lost D", "lost, won A, lost C", "won, won B, won D"]
    );
}

#[test]
fn a_winner_who_was_away_has_beaten_nobody() {
    let table = Table::versus("ABC");
    let finished = table.ended(Outcome::Win, &[0], &[2], &[0]);
    assert_eq!([0, 1, 2].map(|seat| told(&finished, seat)), ["finished", "lost", "lost"]);
}

#[test]
fn a_draw_is_between_those_who_stayed() {
    let table = Table::versus("ABC");
    let finished = table.ended(Outcome::Draw, &[], &[2], &[]);
    assert_eq!([0, 2].map(|seat| told(&finished, seat)), ["drew, drew B", "lost"]);
}

#[test]
fn nobody_wins_or_loses_a_co_operative_game() {
    for table in [Table::new("planes", None, "AB"), Table::new("tanks", Some("waves"), "AB")] {
        let finished = table.ended(Outcome::Forfeit, &[1], &[0], &[]);
        assert_eq!([0, 1].map(|seat| told(&finished, seat)), ["finished"; 2]);
    }
}

#[test]
fn no_two_profiles_contradict_each_other() {
    let subsets = || (0..16).map(|bits| (0..4).filter(|seat| bits >> seat & 1 == 1).collect());
    let subsets: Vec<Vec<u8>> = subsets().collect();
    let mirrored = |result| match result {
        Won => Lost,
        Lost => Won,
        Drew | Neither => result,
    };
    let tables =
        [(Table::versus("ABCD"), &[1][..]), (Table::new("treasure", None, "ABCD"), &[1, 3])];
    for (table, winners) in &tables {
        let endings = [(Outcome::Win, *winners), (Outcome::Draw, &[]), (Outcome::Limit, &[])];
        let absences = subsets.iter().flat_map(|left| subsets.iter().map(move |away| (left, away)));
        for ((left, away), (outcome, winners)) in absences.flat_map(|a| endings.map(|e| (a, e))) {
            let end = table.ended(outcome, winners, left, away);
            for (seat, other) in (0..4).flat_map(|seat| (0..4).map(move |other| (seat, other))) {
                let theirs = against(&end, other, seat).map(mirrored);
                assert_eq!(against(&end, seat, other), theirs);
                if left.contains(&seat) {
                    let on_leaving = table.ended(Outcome::Forfeit, &[], &[seat], &[]);
                    assert!(matches!(against(&on_leaving, seat, other), None | Some(Lost)));
                    assert!(matches!(theirs, None | Some(Lost)));
                }
            }
        }
    }
}

/// Seat 0, whose key is 0, beats each of these in turn. Gives the rivals with their keys and losses.
fn after_beating(opponents: &[(char, Option<u8>)]) -> Vec<(String, Option<u8>, u32)> {
    let mut profile = Profile::default();
    for (name, key) in opponents {
        let table = Table::versus(&format!("A{name}"));
        let keys = [Some(0), *key].map(|key| key.map(|byte| PersonKey([byte; 32])));
        let finished = Finished { keys: &keys, ..table.ended(Outcome::Win, &[0], &[], &[]) };
        profile.add(&finished, 0, finished.played(0));
        profile = serde_json::from_str(&serde_json::to_string(&profile).unwrap()).unwrap();
    }
    let row =
        |rival: &Rival| (profile.distinct_name(rival), rival.key.map(|key| key.0[0]), rival.wins);
    profile.rivals.iter().map(row).collect()
}

#[test]
fn a_rival_goes_by_key_and_shows_the_latest_name() {
    assert_eq!(after_beating(&[('B', Some(1)), ('C', Some(1))]), [("C".into(), Some(1), 2)]);
}

#[test]
fn only_the_first_key_adopts_a_rival_kept_by_name() {
    assert_eq!(
        after_beating(&[('b', None), ('B', Some(1)), ('B', Some(2)), ('B', None)]),
        [("B".into(), None, 1), ("B #0202".into(), Some(2), 1), ("B #0101".into(), Some(1), 2)]
    );
}

#[test]
fn opponents_with_our_own_key_go_by_name() {
    assert_eq!(
        after_beating(&[('B', Some(0)), ('C', Some(0)), ('B', None)]),
        [("B".into(), None, 2), ("C".into(), None, 1)]
    );
}

/// Seat 0's rivals after one match, each as its bot's level, wins, losses and draws.
fn rivals_after(finished: &Finished) -> Vec<(Option<u8>, [u32; 3])> {
    let mut profile = Profile::default();
    profile.add(finished, 0, finished.played(0));
    let row = |it: &Rival| (it.bot, [it.wins, it.losses, it.draws]);
    let mut rows = Vec::from_iter(profile.rivals.iter().map(row));
    rows.sort();
    rows
}

#[test]
fn a_match_counts_once_against_the_bots_of_one_level() {
    let mut table = Table::new("treasure", None, "ABCDEF");
    for (seat, level) in [(1, 3), (3, 3), (5, 4)] {
        table.0.seats[seat].bot = Some(level);
    }
    for (outcome, winners, left, score) in [
        (Outcome::Win, &[1, 3, 5][..], &[][..], [0, 1, 0]),
        (Outcome::Forfeit, &[], &[0], [0, 1, 0]),
        (Outcome::Win, &[0, 2, 4], &[], [1, 0, 0]),
        (Outcome::Draw, &[], &[], [0, 0, 1]),
        (Outcome::Win, &[1, 3, 5], &[1], [0, 1, 0]),
    ] {
        let rivals = rivals_after(&table.ended(outcome, winners, left, &[]));
        assert_eq!(rivals, [(Some(3), score), (Some(4), score)], "{outcome:?} {winners:?}");
    }
}

#[test]
fn two_windows_with_one_key_are_one_rival_and_two_names_are_two() {
    let table = Table::versus("ABCDE");
    let keys = [Some(0), Some(1), Some(1), None, None].map(|it| it.map(|it| PersonKey([it; 32])));
    let finished = Finished { keys: &keys, ..table.ended(Outcome::Win, &[0], &[], &[]) };
    assert_eq!(rivals_after(&finished), [(None, [1, 0, 0]); 3]);
}
