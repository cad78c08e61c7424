use super::*;
use crate::store::settings::{Layout, Settings, SettingsFile};
use crate::ui::input::{Press, legends};

fn saved(user: &User) -> Settings {
    SettingsFile::load(user.shell.app.data_dir.settings_file(), &crate::games::BUILTIN).settings
}

#[test]
fn a_name_is_edited_at_the_caret_and_saved_on_leaving() {
    let mut user = User::new();
    user.click("settings name");
    user.tap("Backspace Backspace Left");
    user.write("方块");
    user.tap("Home Delete Enter Escape");
    assert_eq!((user.screen().as_str(), saved(&user).name.as_str()), ("menu", "la方块y"));
}

#[test]
fn a_pad_alone_reaches_a_field_and_types_in_it() {
    let mut user = User::new();
    user.tap("DPadUp DPadUp South DPadDown");
    assert_eq!(user.focus(), "name");
    user.tap("South West DPadDown South DPadUp DPadUp South DPadUp South Start East");
    assert_eq!((user.screen().as_str(), saved(&user).name.as_str()), ("menu", "playeqA"));
}

#[test]
fn a_value_that_will_not_do_is_not_taken() {
    let mut user = User::new();
    user.click("settings network network-server");
    user.write("http://example.org");
    user.click("network-ice");
    user.write("stun:a  stun:b");
    user.click("back");
    assert_eq!(
        (saved(&user).server, saved(&user).ice),
        (None, vec!["stun:a".into(), "stun:b".into()])
    );
}

#[test]
fn a_key_is_rebound_and_its_clash_is_found() {
    let mut user = User::new();
    user.click("settings controls left-0");
    user.tap("Space Right Enter");
    user.click("Escape back");
    let bindings = saved(&user).bindings;
    let (left, keys) = bindings.of("blocks", Layout::Keys).find(|b| b.0.id == "left").unwrap();
    let clashes = keys.iter().map(|&key| bindings.clash(left, key).unwrap().id);
    assert_eq!(clashes.collect::<Vec<_>>(), ["hard_drop", "pause"]);
}

#[test]
fn escape_or_a_click_cancels_the_prompt() {
    let mut user = User::new();
    let before = user.shell.app.settings.clone();
    user.click("settings controls left-0");
    user.tap("Escape");
    user.click("left-0");
    user.press_at(vec2(20.0, 20.0));
    assert_eq!((user.screen().as_str(), user.shell.focus().dialog()), ("settings", None));
    assert!(user.shell.app.settings == before);
}

#[test]
fn a_name_is_never_saved_by_halves() {
    let mut user = User::named("Ann");
    user.click("settings name");
    user.write("a L");
    user.send([InputEvent::Pointer(user.place("music").unwrap())]);
    assert_eq!(user.shell.app.settings.name.as_str(), "Ann");
    user.write("ee");
    user.click("back settings name");
    assert_eq!(saved(&user).name.as_str(), "Anna Lee");
    (0..8).for_each(|_| user.tap("Backspace"));
    user.click("back");
    assert_eq!(saved(&user).name.as_str(), "Anna Lee");
}

#[test]
fn a_slip_in_the_file_is_shown_first_costs_one_line_and_stays_to_be_mended() {
    let mut user = User::with_settings("language = 'en'\nname = 'Ann'\n[handling]\ndas = 7,5\n");
    user.reads("Line 4");
    user.tap("Enter");
    user.click("settings language back");
    let text = std::fs::read_to_string(user.shell.app.data_dir.settings_file()).unwrap();
    assert!(text.contains("das = 7,5") && text.contains("zh-CN"), "{text}");
    assert_eq!(saved(&user).name.as_str(), "Ann");
}

#[test]
fn a_page_names_no_file_terminal_or_frame_limit() {
    let mut user = User::new().in_page();
    for way in ["settings picture", "network", "back help general", "back about"] {
        user.click(way);
        for word in ["settings.toml", "doctor", "Frame limit", "UPnP"] {
            assert!(!user.text().contains(word), "{word} in {}", user.text());
        }
    }
}

/// The browser's tests press each of them.
#[test]
fn the_list_of_default_keys_is_current() {
    let settings = User::new().shell.app.settings.clone();
    let mut list = String::new();
    for (action, keys) in settings.bindings.all() {
        let is_listed =
            action.layout != Layout::Pad && action.group() != crate::store::settings::GENERAL;
        for key in keys.iter().filter(|_| is_listed) {
            list += &format!(
                "{} {} {} {}\n",
                action.group(),
                action.layout.id(),
                action.number,
                key.name()
            );
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/default-keys.txt");
    assert!(list == std::fs::read_to_string(path).unwrap_or_default(), "{path} should be:\n{list}");
}

#[test]
fn keys_that_version_1_stored_stay_under_the_same_fingers_and_move_only_once() {
    let keys = |settings: &Settings, id| {
        let bound = settings.bindings.of("blocks", Layout::Keys).find(|it| it.0.id == id);
        Vec::from_iter(bound.unwrap().1.iter().map(|key| key.name())).join(" ")
    };
    legends::tests::plug_in(legends::tests::FRENCH);
    let own = "controls.blocks.keys.left = ['Q', 'Left']";
    let moved = if cfg!(target_os = "linux") { ["A Left", "Q"] } else { ["Q Left", "A"] };
    for (stored, wanted) in [
        (format!("version = 1\n{own}"), moved),
        (format!("version = 2\n{own}"), ["Q Left", "A"]),
        ("version = 1\ncontrols.blocks.pad.left = []".to_owned(), ["Left", "A"]),
    ] {
        let mut user = User::with_settings(&stored);
        for _ in 0..2 {
            user.shell.app.upgrade_settings();
            user.shell.app.save_settings();
            let settings = saved(&user);
            assert_eq!([keys(&settings, "left"), keys(&settings, "half_turn")], wanted);
            assert_eq!(settings.version, 2);
        }
    }
}

#[test]
fn help_shows_the_layouts_legends_and_a_shortcut_goes_by_its_letter() {
    legends::tests::plug_in(legends::tests::FRENCH);
    let mut user = User::with_settings("language = 'en'\ncontrols.blocks.keys.left = ['Q', 'M']");
    user.click("help");
    user.reads("A or ,");
    user.click("back settings name");
    let with_control = |key| InputEvent::Press(Press { command: true, ..Press::of_key(key) });
    user.send([with_control("A"), up("A"), InputEvent::Char('s')]);
    user.reads("players");
    user.send([with_control("Q"), up("Q"), InputEvent::Char('é')]);
    user.click("back");
    assert_eq!(saved(&user).name.as_str(), "é");
}
