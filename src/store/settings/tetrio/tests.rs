use serde_json::json;

use super::*;
use crate::store::settings::{GENERAL, Layout};

const CONFIG: &str = r#"{
  "controls": {"style": "custom", "sensitivity": 0.5, "custom": {
    "moveLeft": ["KEYA", "ARROWLEFT", "LEFT"], "moveRight": ["DIGIT1", "NUMPAD6"],
    "softDrop": ["SEMICOLON", "QUOTE"], "hardDrop": ["BRACKETLEFT", " "],
    "rotateCCW": ["CONTROL", "CONTROLLEFT", "ALTRIGHT"], "rotateCW": ["X", "NUMPADENTER"],
    "rotate180": [], "hold": ["SHIFTRIGHT", "CAPSLOCK"], "retry": ["BACKQUOTE"], "chat": ["KEYT"]}},
  "handling": {"arr": 0, "das": 7.300000000000001, "dcd": "1.5", "sdf": 41, "safelock": false,
    "cancel": true, "may20g": false, "irs": "hold", "ihs": "off"},
  "volume": {"music": 0.2}
}"#;

fn imported(bytes: impl AsRef<[u8]>) -> (Settings, Result<Report, Refusal>) {
    let mut settings = Settings::default();
    let outcome = import(bytes.as_ref(), &mut settings);
    for (action, keys) in settings.bindings.all() {
        assert!(keys.iter().all(|&key| settings.bindings.clash(action, key).is_none()), "{action}");
    }
    (settings, outcome)
}

fn keys(settings: &Settings, group: &str) -> String {
    let names = |keys: &[Control]| Vec::from_iter(keys.iter().map(|it| it.name())).join(" ");
    Vec::from_iter(settings.bindings.of(group, Layout::Keys).map(|it| names(it.1))).join(", ")
}

#[test]
fn handling_and_own_keys_are_carried_over() {
    let (settings, report) = imported(CONFIG);
    let report = report.unwrap();
    let options =
        report.options.iter().map(|(it, value)| format!("{}={}", it.id, it.typed(*value)));
    assert_eq!(
        Vec::from_iter(options).join(" "),
        "das=7.3 arr=0.0 dcd=1.5 soft_drop=instant cancel_das=on prefer_soft_drop=off hard_drop_guard=off irs=hold ihs=off"
    );
    assert_eq!(
        keys(&settings, "blocks"),
        "A Left, Key1 Kp6, Semicolon Apostrophe, LeftBracket Space, X KpEnter, LeftControl RightAlt, , RightShift CapsLock, , Key2, Key3"
    );
    assert!(keys(&settings, GENERAL).contains("GraveAccent"));
    assert!(matches!(report.losses[..], [Loss::Clash(loser, ..)] if loser.id == "next_aim"));
}

#[test]
fn a_preset_outranks_the_custom_keys_that_the_file_still_holds() {
    let (wasd, report) = imported(CONFIG.replacen("custom", "wasd", 1));
    assert!(keys(&wasd, "blocks").starts_with("A Kp4, D Kp6, W Kp8, S Kp5, Right Kp9, Left Kp7"));
    assert_eq!(report.unwrap().losses, []);
    let (_, report) = imported(CONFIG.replacen("custom", "guideline", 1));
    assert!(matches!(report.unwrap().losses[..], [Loss::Surplus(..)]));
    let (other, report) = imported(CONFIG.replacen("custom", "vim", 1));
    assert!(other.bindings == Settings::default().bindings);
    assert_eq!(report.unwrap().losses, [Loss::Style(Line::new("vim"))]);
}

#[test]
fn what_cannot_be_carried_over_is_named_and_no_key_does_two_things() {
    let custom = json!({"moveLeft": ["ESCAPE"], "moveRight": ["KEYR", 7], "hardDrop": ["KEYR", "KEYC"], "retry": ["KEYF"]});
    let config =
        json!({"controls": {"custom": custom}, "handling": {"das": -1, "sdf": 0, "irs": {}}});
    let (settings, report) = imported(config.to_string());
    assert_eq!(
        keys(&settings, "blocks"),
        "Left, R, Down, C, Up X, Z, A, LeftShift, Key1, Key2, Key3"
    );
    assert_eq!(settings.seat_settings, Settings::default().seat_settings);
    let name = |loss: &Loss| match loss {
        Loss::Value(option, found) => format!("{} {found}", option.id),
        Loss::UnknownKey(action, found) => format!("{} {found}", action.id),
        Loss::Clash(loser, key, _) => format!("{} {key}", loser.id),
        other => format!("{other:?}"),
    };
    assert_eq!(
        Vec::from_iter(report.unwrap().losses.iter().map(name)).join(", "),
        "das -1, soft_drop 0, irs {}, left Escape, right #7, restart R, hard_drop R, hold C, restart F"
    );
}

#[test]
fn any_way_of_saving_it_gives_the_same() {
    let windows = format!("\u{FEFF}{}\r\n", CONFIG.replace('\n', "\r\n"));
    for bytes in [windows, CONFIG.replace('\n', "\r")] {
        assert!(imported(bytes).0 == imported(CONFIG).0);
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let deep = "[".repeat(10_000);
    for (bytes, refusal) in [
        (&b" \n"[..], Refusal::Empty),
        (b"\x89PNG", Refusal::NotText),
        (b"\xFF\xFE{\0}\0", Refusal::NotText),
        (b"{\n\"handling\": {\"das\": 7,5}}", Refusal::NotJson { line: 2, column: 23 }),
        (deep.as_bytes(), Refusal::NotJson { line: 1, column: 128 }),
        (b"{\"handling\": 3, \"controls\": []}", Refusal::NothingToTake),
        (&[b' '; MAX_BYTES + 1], Refusal::TooLarge),
    ] {
        let (settings, outcome) = imported(bytes);
        assert_eq!(outcome.unwrap_err(), refusal);
        assert!(settings == Settings::default());
    }
    let folder = import_file(Path::new(env!("CARGO_MANIFEST_DIR")), &mut Settings::default());
    assert!(matches!(folder, Err(Refusal::Unreadable(_))));
}
