use super::*;
use crate::store::settings::{Layout, Settings};

fn saved(user: &User) -> Settings {
    SettingsFile::load(user.shell.app.data_dir.settings_file(), &crate::games::BUILTIN).settings
}

#[test]
fn a_name_is_edited_at_the_caret_and_saved_on_leaving() {
    let mut user = User::new();
    user.click("settings name");
    user.tap("Backspace Backspace Left");
    user.write("方块");
    user.tap("Home Delete Escape");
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
    user.tap("Space Right Enter Escape Escape");
    let bindings = saved(&user).bindings;
    let (left, keys) = bindings.of("blocks", Layout::Keys).find(|b| b.0.id == "left").unwrap();
    let clashes = keys.iter().map(|&key| bindings.clash(left, key).unwrap().id);
    assert_eq!(clashes.collect::<Vec<_>>(), ["hard_drop", "pause"]);
}

#[test]
fn a_faulty_file_is_shown_first_and_never_overwritten() {
    let text = "language = 'zh-CN'\n[volume]\nmusic = 'loud'\n";
    let mut user = User::with_settings(text);
    assert_eq!(user.screen(), "notice");
    user.tap("Enter");
    user.click("settings music back");
    assert_eq!(std::fs::read_to_string(user.shell.app.data_dir.settings_file()).unwrap(), text);
}
