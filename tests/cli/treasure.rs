//! Eight processes in a hub, of which two go away.

use crate::peers::{assert_agree, join, wait_for_frames};
use crate::support::Home;

#[test]
fn six_of_eight_peers_finish_together_after_a_guest_and_then_the_host_vanish() {
    let home = Home::new();
    let (_server, host, room) = home.host_at_server(
        "treasure --players 8 --seed 8 --frames 1500 --wait 4 --name p0 --record p0.tandem",
    );
    let mut guests: Vec<_> = (1..8)
        .map(|peer| join(&home, &room, &format!("p{peer} --record p{peer}.tandem")))
        .collect();
    wait_for_frames(&home, "p0.tandem", 300);
    guests.pop().unwrap().kill();
    wait_for_frames(&home, "p0.tandem", 720);
    host.kill();

    let results: Vec<_> =
        guests.into_iter().map(|peer| peer.finish().succeeded().event("result")).collect();
    assert_agree(&results);
    results.iter().for_each(|result| home.assert_verifies(result));
    assert_eq!(results[0]["frames"], 1500);
    assert!(results.iter().any(|result| result["rollbacks"].as_u64() > Some(0)));
    let team_total = |seat: usize| results[0]["seats"][seat]["team_total"].as_u64().unwrap();
    assert!(team_total(0) > 0 && team_total(1) > 0);

    let info = home.run("replay info --json p1.tandem").succeeded().event("replay");
    let [first, second] = &info["departures"].as_array().unwrap()[..] else { panic!("{info}") };
    assert!(first["frame"].as_u64() < second["frame"].as_u64());
}
