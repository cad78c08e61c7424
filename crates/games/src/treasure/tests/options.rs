//! Options, teams that the seats choose, and maps that players write.

use tandem_core::sim::Ending;

use super::*;
use crate::treasure::FIRE;
use crate::treasure::beetle::Team;
use crate::treasure::options::Terms;

const GARDEN: &str = include_str!("../assets/garden.txt");

#[test]
fn a_seat_plays_for_its_own_team_whatever_its_number() {
    let mut setup = setup("garden", 8, 1);
    setup
        .seats
        .iter_mut()
        .zip([1, 1, 1, 1, 1, 1, 0, 1])
        .for_each(|(it, team)| it.team = Some(team));
    let mut game = *ENTRY.start(&setup).unwrap().game::<Treasure>().unwrap();
    for beetle in &game.seats {
        let team = if beetle.seat == 6 { Team::Ladybirds } else { Team::StinkBeetles };
        assert!(game.terrain.is_home(team, beetle.body(game.rules())));
    }
    game.depart(6, &mut Cues::default());
    assert_eq!(game.ending(), Some(Ending::Win([0, 1, 2, 3, 4, 5, 7].into_iter().collect())));
}

#[test]
fn friendly_fire_kills_but_earns_nothing() {
    for has_friendly_fire in [false, true] {
        let mut game = staged(&[lane(400), lane(1200), lane(500)]);
        game.terms = Terms { has_friendly_fire, ..game.terms };
        game.run(200, &[Input::NONE.press(FIRE)]);
        assert_eq!(game.seats[2].tally.deaths, u32::from(has_friendly_fire));
        assert_eq!((game.seats[0].tally.kills, game.on_the_ground()), (0, vec![]));
    }
}

#[test]
fn a_short_calm_match_ends_on_time_with_no_tornado() {
    let mut setup = setup("garden", 2, 1);
    ENTRY.set(&mut setup, "time_limit", "30").unwrap();
    ENTRY.set(&mut setup, "tornadoes", "off").unwrap();
    let game = play(&setup, [3; 2], |_, _| None, |_, _| {});
    assert_eq!((game.frame - COUNTDOWN_FRAMES, game.tornadoes_formed), (1800, 0));
}

#[test]
fn an_own_copy_of_the_garden_plays_as_the_garden_however_it_was_saved() {
    let clean = ENTRY.read_map("mine", GARDEN.as_bytes()).unwrap();
    let saved = format!("\u{feff}\r\n{}\r\n; the end\r\n\r\n", GARDEN.replace('\n', " \r\n"));
    assert_eq!(ENTRY.read_map("mine", saved.as_bytes()).as_ref(), Ok(&clean));
    assert_eq!(ENTRY.read_map("mine", GARDEN.replace('\n', "\r").as_bytes()).as_ref(), Ok(&clean));
    let mut own = setup("burrow", 4, 5);
    own.options.play_on(ENTRY.read_map("mine", GARDEN.to_lowercase().as_bytes()).unwrap());
    assert_eq!(Treasure::new(&own), Treasure::new(&setup("garden", 4, 5)));
    assert!(ENTRY.read_map("burrow", include_bytes!("../assets/burrow.txt")).is_ok());
}

#[test]
fn a_faulty_map_names_its_line_in_the_file() {
    let fault = |text: String| ENTRY.read_map("mine", text.as_bytes()).unwrap_err().to_string();
    let changed = |from, to| fault(GARDEN.replacen(from, to, 1));
    assert_eq!(changed("#%%...*", "\n\n#%%..?*"), "line 8: '?' in column 6 is no tile");
    assert_eq!(changed("#%%...*", "#%%..*"), "line 6: 48 tiles, but the first row has 49");
    assert!(changed("#.AAA", "#..AA").starts_with("line 21: column 47 is a base"));
    assert_eq!(
        changed(
            "#&%%.......##....*....%&%.....~~....%&%......%%&#\n#%%",
            "#&#%.......##....*....%&%.....~~....%&%......%%&#\n##%"
        ),
        "line 5: column 2 is walled off from base A"
    );
    assert_eq!(fault(GARDEN.replace(['A', 'B'], ".")), "line 34: the map has no base A");
    assert!(fault(GARDEN.replace('.', "%")).ends_with("the map has over 224 walls of earth"));
    assert!(fault(GARDEN.replace('.', "$")).contains("the map needs 1 to 120 treasures"));
    assert_eq!(fault(String::new()), "line 1: the map has no rows");
    assert!(fault(GARDEN.repeat(3)).starts_with("it is too large"));
    assert!(
        fault(GARDEN.chars().flat_map(|it| [it, '\0']).collect()).starts_with("it is not UTF-8")
    );
}
