//! What is drawn over a match can be read, and hides nothing that a player needs.

use std::collections::BTreeSet;

use tandem_kit::presentation::Presentation;

use super::audit::{DESKS, PHONES, long_name, picture_faults};
use super::screenshot::Show;
use super::*;
use crate::games::{Choices, TABLE, find};
use crate::gfx::{Color, Frame, Inked, Language, Palette, Rect, theme};

/// The smallest phone and an upright one, less their touch buttons.
const SIDEWAYS: &str = "size=568x320 part=424x299";
const STANDING: &str = "size=390x844 part=390x650";

fn shown(words: &str, frames: u32) -> Show {
    let mut show = Show::of(words);
    (0..frames / 5).for_each(|_| show.play(5));
    show
}

fn texts(show: &Show) -> Vec<String> {
    show.frame.inked.borrow().iter().map(|it| it.text.clone()).collect()
}

fn has(show: &Show, text: &str) -> bool {
    texts(show).iter().any(|it| it == text)
}

fn kept(show: &Show, what: &str) -> Option<Rect> {
    show.frame.kept_clear().into_iter().find(|it| it.0 == what).map(|it| it.1)
}

fn pixels_in(frame: &Frame, rects: &[Rect]) -> Vec<Vec<Color>> {
    let all =
        Vec::from_iter(frame.pixels().map(|[red, green, blue]| Color([red, green, blue, 255])));
    let of = |rect: &Rect| {
        let rows =
            all.chunks(frame.size.x as usize).take(rect.bottom() as usize).skip(rect.y as usize);
        rows.flat_map(|row| &row[rect.x as usize..rect.right() as usize]).copied().collect()
    };
    rects.iter().map(of).collect()
}

/// The layout check of a screen sees one instant. This sees half a minute of play.
fn assert_stays_legible(matches: &[&str]) {
    let sizes = DESKS.into_iter().chain(PHONES).map(|it| format!("size={}x{}", it.x, it.y));
    let mut faults = BTreeSet::new();
    for size in sizes.chain([SIDEWAYS, STANDING].map(String::from)) {
        for (words, language) in
            matches.iter().flat_map(|it| Language::ALL.map(|language| (it, language)))
        {
            language.select();
            let mut show =
                Show::of(&format!("{words} {size} name={}", long_name(language as usize)));
            while show.state.frame() < 1800 && !show.state.has_ended() {
                show.play(15);
                let mut found = picture_faults(&show.frame);
                for (what, needed, _) in show.frame.kept_clear() {
                    let is_in_area = |area: &Rect| area.crosses(needed.inset(1.0));
                    if what != "the beetle's sight"
                        && show.view.announcement_areas().iter().any(is_in_area)
                    {
                        found.push(format!("the count may cover {what}"));
                    }
                }
                faults.extend(
                    found.iter().map(|fault| format!("{words} {size} {language:?}: {fault}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn blocks_stays_legible_in_play() {
    assert_stays_legible(&[
        "mode=versus rules=league",
        "mode=versus rules=league figures=all",
        "mode=versus rules=modern seats=4 figures=all",
        "mode=versus rules=league seat=0,1",
        "mode=finesse seats=1",
        "mode=sprint seats=1 figures=all",
    ]);
}

#[test]
fn tanks_stays_legible_in_play() {
    assert_stays_legible(&[
        "game=tanks mode=waves seats=4",
        "game=tanks mode=versus seats=8 set=teams:on seat=0,2",
        "game=tanks mode=rounds seats=8 set=teams:on seat=all",
        "game=tanks mode=rounds seats=3",
    ]);
}

#[test]
fn treasure_stays_legible_in_play() {
    assert_stays_legible(&[
        "game=treasure seats=8 set=time_limit:30",
        "game=treasure seats=4 seat=0,1 set=time_limit:60",
        "game=treasure seats=4 seat=0,1,2,3 set=time_limit:30",
        "game=treasure seats=8 seat=all",
    ]);
}

#[test]
fn planes_stays_legible_in_play() {
    assert_stays_legible(&["game=planes seats=4 seat=0,1"]);
}

#[test]
fn blocks_has_three_plain_figures_until_all_are_asked_for() {
    let labels = |words: &str| {
        let show = shown(&format!("mode=versus rules=league {words}"), 5);
        let is_label =
            |it: &String| it.starts_with(char::is_uppercase) && it != "Hold" && it != "Next";
        Vec::from_iter(BTreeSet::from_iter(texts(&show).into_iter().filter(is_label))).join(", ")
    };
    assert_eq!(labels(""), "Attack, Lines, Time");
    assert_eq!(
        labels("figures=all"),
        "Attack + digging, Attack a minute, Attack a piece, Garbage cleared, Pieces a second, \
         Quad/spin streak, Time"
    );
    assert_eq!(labels(STANDING), "Attack 0, Lines 0");
    assert_eq!(find("blocks").unwrap().words().get("back-to-back"), "Streak");
}

#[test]
fn three_boards_leave_the_bottom_line_free() {
    let show = shown("mode=versus seats=3 seat=0,1,2", 5);
    assert!(show.frame.inked.borrow().iter().all(|it| it.rect.bottom() < 699.0));
    assert!(has(&show, "Lines 0"));
}

#[test]
fn each_figure_of_blocks_that_is_no_plain_count_or_time_has_a_note() {
    let blocks = find("blocks").unwrap();
    for stat in Show::of("mode=versus rules=league").state.stats(0) {
        let has_note = blocks.words().has(&format!("stat-{}-note", stat.name));
        assert!(has_note || ["pieces", "lines"].contains(&stat.name), "{}", stat.name);
    }
}

#[test]
fn tanks_of_one_team_have_one_colour_and_no_letter() {
    let show = shown(&format!("game=tanks mode=versus seats=8 set=teams:on {STANDING}"), 5);
    let pixels = pixels_in(&show.frame, &[Rect::new(0.0, 0.0, 390.0, 650.0)]).concat();
    let palette = Palette::HOUSE;
    let seen = Vec::from_iter((0..7).filter(|&seat| pixels.contains(&palette.seat(seat))));
    assert_eq!(seen, [0, 1]);
    assert!(!has(&show, "A") && has(&show, "A: bot 1"), "{:?}", texts(&show));
}

#[test]
fn eight_tanks_leave_most_of_a_small_phone_to_the_arena() {
    let show = shown(&format!("game=tanks mode=versus seats=8 seat=all {SIDEWAYS}"), 5);
    let arena = show.view.announcement_areas()[0];
    assert!(arena.w >= 330.0 && arena.h >= 245.0, "{arena:?}");
}

#[test]
fn a_tank_at_the_top_keeps_its_tag_under_the_banner_of_a_wave() {
    for size in ["", SIDEWAYS, STANDING] {
        let show = shown(&format!("game=tanks mode=waves {size}"), 215);
        assert!(has(&show, "Wave 1") && kept(&show, "the tag of the player's tank").is_some());
        assert_eq!(picture_faults(&show.frame), [""; 0]);
    }
}

#[test]
fn treasure_opens_with_its_goal() {
    const GOAL: &str = "Carry treasure to your base. The richer team wins.";
    for words in ["", SIDEWAYS, STANDING, "seat=0,1 size=568x320 part=424x299"] {
        let says_goal = |frames| {
            texts(&shown(&format!("game=treasure {words}"), frames)).join(" ").contains(GOAL)
        };
        assert!(says_goal(5) && says_goal(300) && !says_goal(400), "{words}");
    }
}

#[test]
fn treasure_has_rosters_only_where_they_hide_nothing() {
    let has_rosters =
        |words: &str| has(&shown(&format!("game=treasure seats=8 {words}"), 400), "Ladybirds");
    assert!(has_rosters("") && has_rosters("seat=all") && has_rosters("seat=all size=390x844"));
    assert!(!has_rosters(STANDING) && !has_rosters("seat=all size=800x600"));
}

#[test]
fn a_small_preview_has_no_panels_but_those_that_hold_pieces() {
    for (game, size) in
        TABLE.iter().flat_map(|game| ["390x844", "1280x720"].map(|it| (game.id, it)))
    {
        let show = shown(&format!("game={game} seat=all mini=on size={size} part=380x214"), 215);
        let quads = show.frame.quads.borrow();
        let panels = quads.iter().filter(|it| it.colors[0].0[..3] == theme::PANEL.0[..3]).count();
        assert_eq!(
            (panels, texts(&show).len()),
            (if game == "blocks" { 4 } else { 0 }, 0),
            "{game}"
        );
    }
}

/// The least contrast ratio of a text's lightest pixel to the ground between its strokes.
fn faintest_text(frame: &Frame) -> (f32, String) {
    let inked = frame.inked.borrow();
    let whole =
        |it: &&Inked| it.rect.overlap(it.clip) == it.rect && (!it.is_passing || it.is_label);
    let texts = Vec::from_iter(inked.iter().filter(whole));
    let pixels = pixels_in(frame, &Vec::from_iter(texts.iter().map(|it| it.rect)));
    let ratio = |(text, pixels): (&&Inked, Vec<Color>)| {
        let mut light = Vec::from_iter(pixels.iter().map(|it| it.luminance() + 0.05));
        light.sort_by(f32::total_cmp);
        (light[light.len() - 1] / light[light.len() / 6], text.text.clone())
    };
    texts.iter().zip(pixels).map(ratio).min_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}

#[test]
fn in_high_contrast_every_text_of_every_game_has_a_ratio_of_seven() {
    let faintest = |contrast: &str| {
        let of_size = |size: &'static str| {
            TABLE
                .iter()
                .map(move |game| shown(&format!("game={} seats=4 {size} {contrast}", game.id), 215))
        };
        let shows = ["", STANDING].into_iter().flat_map(of_size);
        shows.map(|show| faintest_text(&show.frame)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    let [usual, high] = ["", "contrast=high"].map(faintest);
    assert!(usual.0 < 7.0 && high.0 >= 7.0, "{usual:?} {high:?}");
}

#[test]
fn a_button_is_named_for_what_it_does_in_the_mode() {
    let tanks = find("tanks").unwrap();
    let name = |mode: &str, id| {
        let choices = Choices { mode: Some(mode.into()), ..Choices::default() };
        tanks.button(&tanks.options(&choices, 2).unwrap(), id)
    };
    assert_eq!(name("rounds", "super_fire"), "Mine");
    assert_eq!(name("versus", "super_fire"), "Super fire");
    assert_eq!(name("rounds", "fire"), "Fire");
}

#[test]
fn in_high_contrast_every_text_of_the_menus_has_a_ratio_of_seven() {
    for size in [DESKTOP, UPRIGHT] {
        for path in ["help back", "play", "host", "settings", "records", "help"] {
            let mut user = User::named("Ann");
            (user.size, user.shell.app.settings.high_contrast) = (size, true);
            user.send([]);
            user.click(path);
            let (ratio, text) = faintest_text(&user.frame);
            assert!(ratio >= 7.0, "{text:?} has {ratio} after {path} at {size}");
        }
    }
}

#[test]
fn in_half_a_small_phone_no_panel_hides_a_beetle_at_the_bottom_wall() {
    use crate::store::couch::Post;
    let mut user = User::named("Ann");
    user.shell.app.couch.posts = vec![Post::LeftKeys, Post::RightKeys];
    user.click("play treasure go");
    user.wait_for("match");
    user.send(["S", "Down"].map(down));
    user.pass(8.0);
    super::audit::Audit::default().checked(&mut user, "treasure-halves").finish();
}
