//! A crowd on screen: aiming, going out, the result, the records and the viewer.

use std::collections::BTreeSet;

use super::audit::{Audit, DESKS, PHONES, long_name, picture_faults};
use super::screenshot::Show;
use super::*;
use crate::client::{Client, Plan};
use crate::games::{Choices, blocks};
use crate::gfx::Language;
use crate::room::{Edit, RoomSettings};
use crate::ui::session::Session;

/// Ann against bots of the first level, which take least time.
fn in_royale(size: Vec2, bots: usize) -> User {
    let mut user = User::named("Ann");
    (user.size, user.shell.app.uses_touch) = (size, PHONES.contains(&size));
    let choices = Choices { mode: Some("royale".into()), ..Choices::default() };
    let settings = RoomSettings::new(blocks::ENTRY.options(&choices, 2).unwrap());
    let mut client = Client::offline(user.shell.app.client_config(), Plan::new(settings));
    (0..bots).for_each(|_| client.command(Edit::AddBot { level: 1 }).unwrap());
    client.set_seed(Some(1));
    client.start().unwrap();
    user.shell.open(Box::new(Session::new(client, &user.shell.app)));
    user.wait_for("match");
    user
}

impl User {
    fn middle_of(&self, text: &str) -> Vec2 {
        let inked = self.frame.inked.borrow();
        let found = inked.iter().find(|it| it.text == text);
        found.unwrap_or_else(|| panic!("no {text:?} in {}", self.text())).rect.center()
    }

    /// The number in the name of the bot that is aimed at.
    fn target(&self) -> u8 {
        let inked = self.frame.inked.borrow();
        inked.iter().find_map(|it| it.text.strip_prefix("→ bot ")?.parse().ok()).unwrap()
    }

    fn go_out(&mut self) {
        while !self.text().contains("Pick a board") {
            self.tap("Space");
        }
    }
}

#[test]
fn play_names_the_keys_that_aim_only_in_a_royale() {
    let mut user = User::named("Ann");
    user.click("play blocks mode-royale");
    user.reads("Change aim");
    user.click("mode-versus");
    user.does_not_read("Change aim");
}

#[test]
fn a_key_that_was_somebodys_own_before_royale_had_it_is_no_fault() {
    let own = "language = 'en'\nname = 'Ann'\ncontrols.blocks.keys.hold = ['Key1']";
    let faults = |text: &str| User::with_settings(text).shell.app.settings_file.problems.len();
    assert_eq!(faults(own), 0);
    assert_eq!(faults(&format!("{own}\ncontrols.blocks.keys.next_aim = ['Key1']")), 1);
}

#[test]
fn keys_a_pad_and_the_mouse_aim() {
    let mut user = in_royale(DESKTOP, 98);
    user.reads("99 left");
    Audit::default().checked(&mut user, "royale").finish();
    user.press_at(vec2(25.0, 110.0));
    assert_eq!(user.target(), 2);
    user.tap("Key3 RightTrigger2 Key3 LeftTrigger2");
    assert_eq!(user.target(), 4);
    user.press_at(user.middle_of("K.O.s"));
    // A small window names only the aim in use.
    user.size = DESKS[1];
    for (control, aim) in [("F12", "K.O.s"), ("Key1", "Badges"), ("West", "Random")] {
        user.tap(control);
        user.reads(aim);
        user.does_not_read("Attackers →");
    }
}

#[test]
fn a_finger_aims_either_way_up() {
    for size in [UPRIGHT, PHONES[0]] {
        let mut user = in_royale(size, 98);
        assert_eq!(user.place("touch-next_aim"), None);
        user.press_at(user.middle_of("Random"));
        user.does_not_read("Random");
        user.press_at(user.middle_of("99 left") + vec2(0.0, 60.0));
        user.reads("Picked");
    }
}

#[test]
fn a_place_shows_at_once_leads_the_result_and_is_kept() {
    let mut user = in_royale(DESKTOP, 98);
    user.go_out();
    user.reads("Place 99");
    user.pass(3.0);
    user.press_at(vec2(25.0, 110.0));
    user.reads("bot 2 ");
    Audit::default().checked(&mut user, "royale-out").finish();
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    assert!(user.text().starts_with("Place 99 of 99"), "{}", user.text());
    let audit = Audit::default().checked(&mut user, "royale-result");
    user.click("figures");
    let audit = audit.checked(&mut user, "royale-figures");
    user.click("done replay");
    user.reads("View: the action");
    user.pass(3.0);
    let audit = audit.checked(&mut user, "royale-viewer");
    user.tap("F F");
    user.reads("View: bot 3");
    user.press_at(vec2(140.0, 300.0));
    user.reads("View: bot ");
    user.does_not_read("View: bot 3 ");
    let audit = audit.checked(&mut user, "royale-following");
    user.press_at(vec2(140.0, 300.0));
    user.reads("View: the action");
    user.click("back back records");
    user.reads("Place 99 of 99");
    let audit = audit.checked(&mut user, "royale-records");
    user.click("history");
    audit.checked(&mut user, "royale-history").finish();
}

#[test]
fn ending_a_match_takes_the_last_place_that_is_left() {
    let mut user = in_royale(DESKTOP, 9);
    user.tap("Escape");
    user.click("end-game");
    user.wait_for("result");
    user.reads("Place 10 of 10");
}

#[test]
fn whoever_is_out_online_practises_and_stops_nobody() {
    let mut user = User::named("Ann");
    user.click("host blocks mode-royale go");
    user.wait_for("room");
    user.click("set-bots bots-more use");
    user.click("go");
    user.wait_for("match");
    user.go_out();
    user.reads("You are out. R: practise");
    user.tap("R");
    user.does_not_read("Pick a board");
    let before = user.text();
    user.tap("Space");
    assert_ne!(user.text(), before, "a hard drop scores");
    let audit = Audit::default().checked(&mut user, "royale-practice");
    user.tap("Escape");
    user.does_not_read("Paused");
    audit.checked(&mut user, "royale-menu").finish();
    user.click("watch-on");
    user.reads("Pick a board");
}

/// With the part of the screen that a phone's touch buttons leave.
const SIZES: [&str; 6] = [
    "1280x720",
    "800x600",
    "390x844 part=390x650",
    "844x390 part=544x369",
    "568x320 part=292x299",
    "320x568 part=320x376",
];

#[test]
fn every_rival_has_a_board_to_pick_and_ones_own_stays_large() {
    for size in SIZES {
        let mut show = Show::of(&format!("mode=royale seats=99 bot=1 size={size}"));
        show.play(1);
        let points = (0..720 * 320).map(|it| vec2((it % 640 * 2) as f32, (it / 640 * 2) as f32));
        let seats = BTreeSet::from_iter(points.filter_map(|at| show.view.seat_at(at)));
        assert_eq!(seats, (1..99).collect(), "{size}");
        let well = show.view.announcement_areas()[0];
        assert!(show.frame.kept_clear().iter().any(|it| it.0 == "the next queue"), "{size}");
        assert!(well.h >= 0.38 * show.frame.size.y, "{size}: {well:?}");
    }
}

#[test]
fn a_royale_stays_legible_to_its_end() {
    let mut faults = BTreeSet::new();
    for (number, words) in
        ["seats=26", "seats=9 seat=all set=teams:3", "seats=14 seat=0,1", "seats=8 seat=0,1,2,3"]
            .into_iter()
            .enumerate()
    {
        Language::ALL[number % 2].select();
        let name = long_name(number);
        let mut show = Show::of(&format!("mode=royale bot=1 level=9 name={name} {words}"));
        for size in SIZES.into_iter().cycle() {
            show.resize(&format!("size={size}"));
            show.play(20);
            faults.extend(
                picture_faults(&show.frame).iter().map(|it| format!("{words} {size}: {it}")),
            );
            if show.state.has_ended() {
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}
