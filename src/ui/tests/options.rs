//! A game's own options and a player's own maps, on the Play screen.

use std::fs;

use super::*;
use crate::games;
use crate::sim::Options;
use crate::store::replays;

const FORT: &str = include_str!("../../../crates/games/src/tanks/assets/fort.txt");

/// Starts the match, and gives what its replay says.
fn started(user: &mut User) -> Options {
    user.click("go");
    user.send([]);
    let files = replays::list(&user.shell.app.data_dir.replays());
    replays::load(&files[0], &games::BUILTIN).unwrap().setup().options.clone()
}

#[test]
fn every_option_can_be_set_by_pad_in_both_languages() {
    for (language, game) in ["en", "zh-CN"].into_iter().cycle().zip(games::TABLE) {
        let mut user = User::with_settings(&format!("language = '{language}'"));
        user.click(&format!("play {} options", game.id));
        let declared: Vec<_> = game
            .options_of(&crate::ui::start::options::usual(game, 2))
            .filter(|it| it.seat.is_none_or(|seat| seat < 2))
            .collect();
        for option in &declared {
            assert_eq!(user.focus(), option.id);
            user.tap("DPadRight DPadDown");
        }
        user.tap("East");
        assert_eq!((user.screen(), user.focus()), ("play".to_owned(), "options".to_owned()));
        assert_eq!(started(&mut user).values.len(), declared.len());
    }
}

#[test]
fn each_mode_keeps_options_of_its_own() {
    let mut user = User::new();
    user.click("play tanks options wave lives done mode-versus");
    user.reads("As usual");
    user.click("mode-waves");
    assert_eq!(started(&mut user).values.len(), 2);
}

#[test]
fn maps_come_from_the_folder_or_the_page_and_a_faulty_one_is_left_out() {
    let mut user = User::new();
    let folder = user.shell.app.data_dir.maps(games::find("tanks").unwrap());
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("broken.txt"), FORT.replace('1', "?")).unwrap();
    fs::write(folder.join("Moat.TXT"), FORT.replace('B', "~")).unwrap();
    user.click("play tanks map map map");
    assert_eq!(started(&mut user).own_map.unwrap().name.as_str(), "Moat");

    let mut user = User::new();
    user.click("play tanks");
    user.shell.app.given_file = Some(folder.join("Moat.TXT"));
    user.send([]);
    assert!(started(&mut user).own_map.unwrap().rows.contains('~'));
    assert!(user.shell.app.data_dir.maps(games::find("tanks").unwrap()).join("Moat.TXT").exists());
}
