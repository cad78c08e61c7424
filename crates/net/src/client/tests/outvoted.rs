//! A desync that leaves a majority does not end the match.

use tandem_core::netplay::Injection;
use tandem_core::room::testing::seconds;
use tandem_core::sim::Outcome;

use super::town::Town;
use super::{in_mode, settings};
use crate::store::reports;
use crate::transport::testing::Way;

/// Gives the frame that will differ.
fn spoil(town: &mut Town, who: usize) -> u32 {
    let room = town.residents[who].client.as_mut().unwrap().source.room_mut().unwrap();
    let contest = room.contest_mut().unwrap();
    contest.inject_desync_now();
    contest.state().frame() + 1
}

#[test]
fn whoever_differs_is_named_and_put_right_while_the_rest_play_on() {
    // In a mesh and in a hub: a guest, a deputy and the host.
    for (people, odd) in [(3, 1), (4, 3), (4, 0), (7, 6), (7, 2), (7, 0)] {
        let mut town = Town::playing(Way::Server, settings("treasure", Some(900)), people);
        let frame = spoil(&mut town, odd);
        town.finish(0..people);
        let summary = town.agreed(0..people);
        assert!(summary.result.outcome == Outcome::Limit && summary.credit.stood_in.is_empty());
        let witness = if odd == 0 { 1 } else { 0 };
        for resident in [odd, witness].map(|who| &town.residents[who]) {
            let [report] = &resident.reports[..] else { panic!("{:?}", resident.reports) };
            assert_eq!(
                (report.frame, report.alone.as_ref().unwrap().as_str()),
                (frame, &*format!("p{odd}"))
            );
            assert!(report.fields()[0].path.contains("score"), "{report}");
            let saved = reports::beside(resident.summaries[0].replay.as_ref().unwrap());
            assert_eq!(&reports::load(&saved).unwrap(), report);
        }
        assert!(town.residents.iter().all(|it| it.summaries[0].stats.stalled_ticks == 0));
    }
}

#[test]
fn a_second_difference_costs_the_seat() {
    for (people, odd) in [(4, 2), (4, 0), (7, 6), (7, 0)] {
        let mut town = Town::playing(Way::Server, settings("treasure", Some(1500)), people);
        spoil(&mut town, odd);
        town.run(seconds(4));
        spoil(&mut town, odd);
        let rest = || (0..people).filter(move |&who| who != odd);
        town.finish(rest());
        let summary = town.agreed(rest());
        assert_eq!(summary.result.outcome, Outcome::Limit);
        assert!(summary.credit.stood_in.iter().eq([odd as u8]), "{people}, {odd}");
        assert_eq!(town.residents[odd].summaries[0].result.outcome, Outcome::Desync);
    }
}

#[test]
fn with_no_majority_all_stop() {
    let mut town = Town::playing(Way::Server, settings("treasure", Some(900)), 4);
    for who in [0, 1] {
        let room = town.residents[who].client.as_mut().unwrap().source.room_mut().unwrap();
        room.contest_mut().unwrap().inject_desync_at(500);
    }
    town.finish(0..4);
    assert!(town.residents.iter().all(|it| it.summaries[0].desync.as_ref().unwrap().frame == 500));
}

#[test]
fn a_hub_whose_voters_have_no_majority_stops_for_its_guests_too() {
    let mut town = Town::playing(Way::Server, in_mode("throng", "crowd", Some(900)), 7);
    // From frame 500 on, the five voters have three states.
    for (who, seat) in [(0, 0), (1, 0), (2, 1)] {
        let room = town.residents[who].client.as_mut().unwrap().source.room_mut().unwrap();
        room.contest_mut()
            .unwrap()
            .inject(Injection::flipping(500, format!("/seats/{seat}/score")));
    }
    town.finish(0..7);
    for summary in town.residents.iter().map(|it| &it.summaries[0]) {
        assert_eq!(summary.result.outcome, Outcome::Desync);
        assert_eq!(summary.desync.as_ref().unwrap().frame, 500);
    }
}
