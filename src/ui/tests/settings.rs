use super::audit::Audit;
use super::first_minutes::reopen;
use super::*;
use crate::store::settings::{Layout, Settings, SettingsFile};
use crate::ui::input::{Press, legends};
use crate::ui::{Opening, clipboard};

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

#[test]
fn contrast_and_figures_are_settings_and_each_figure_is_explained() {
    let mut user = User::new();
    user.click("settings picture high_contrast all_figures");
    let look = user.shell.app.look();
    assert!(look.high_contrast && look.all_figures);
    let audit = Audit::default().checked(&mut user, "picture-settings");
    user.click("high_contrast figures");
    user.reads("Also called PPS");
    audit.checked(&mut user, "figures").finish();
    user.click("back back");
    assert!(saved(&user).all_figures && !saved(&user).high_contrast);
    let mut unexplained = User::of_game(tandem_core::toys::TUG, "language = 'en'");
    unexplained.click("settings picture");
    assert_eq!(unexplained.place("figures"), None);
}

#[test]
fn a_page_speaks_of_no_file_and_can_save_after_ruined_settings() {
    let clash = b"language = 'en'\ndas = 7,5\ncontrols.blocks.keys.left = ['Space']";
    for (stored, words) in [(&clash[..], "does both"), (b"\xFF\xFE", "cannot be read")] {
        let mut user = User::new().in_page();
        std::fs::write(user.shell.app.data_dir.settings_file(), stored).unwrap();
        reopen(&mut user, Opening::Menu);
        user.reads(words);
        assert!(
            ["file", "line", "TOML"].iter().all(|it| !user.text().contains(it)),
            "{}",
            user.text()
        );
        user.click("ok settings picture shake back");
        assert!(!saved(&user).shake);
    }
}

const CONFIG: &str = r#"{"controls": {"style": "custom", "custom": {"moveLeft": ["KEYJ", "BUTTON_14"],
    "hold": ["TAB"]}}, "handling": {"das": 6.5, "arr": 0, "sdf": 41, "dcd": 99}}"#;

fn das(user: &User) -> u16 {
    saved(user).seat_settings.iter().find(|it| it.option.id == "das").unwrap().value
}

#[test]
fn a_tetrio_config_comes_by_a_drop_a_path_a_url_or_its_text() {
    for way in ["drop", "path", "url", "text"] {
        let mut user = User::new();
        let path = user.shell.app.data_dir.settings_file().with_file_name("My config.TTC");
        std::fs::write(&path, CONFIG).unwrap();
        if way == "drop" {
            user.shell.app.given_file = Some(path);
            user.send([]);
            Audit::default().checked(&mut user, "imported").finish();
        } else if way == "path" {
            user.click("settings handling import path");
            user.write(&format!("\"{}\"", path.display()));
            user.tap("Enter");
        } else {
            let url = url::Url::from_file_path(&path).unwrap();
            clipboard::set(if way == "url" { url.as_str() } else { CONFIG });
            user.click("settings controls import paste");
        }
        assert_eq!((user.screen().as_str(), das(&user)), ("imported", 65), "{way}");
        for words in ["BUTTON_14 is no key here", "cannot be 99", "Tab does \"Hold\"", "Left J"] {
            user.reads(words);
        }
    }
}

#[test]
fn a_bad_config_names_its_fault_and_another_may_follow() {
    let mut user = User::new().in_page();
    user.click("settings handling import");
    assert!(user.place("open-file").is_some() && user.place("path").is_none());
    let before = user.shell.app.settings.clone();
    let path = user.shell.app.data_dir.settings_file().with_file_name("config.json");
    for (text, words) in [
        (&CONFIG[..100], "not JSON, from line 2"),
        ("[]", "no handling and no keys"),
        (CONFIG, "Carried over"),
    ] {
        assert!(user.shell.app.settings == before);
        std::fs::write(&path, text).unwrap();
        user.shell.app.given_file = Some(path.clone());
        user.send([]);
        user.reads(words);
        if text == "[]" {
            Audit::default().checked(&mut user, "import-refused").finish();
        }
    }
}
