//! The keys of a TETR.IO config: its two presets, or the player's own.

use serde_json::Value;

use super::{Loss, Report, spelling};
use crate::sim::Line;
use crate::store::settings::{Action, Bindings, Control, GENERAL, Layout};

/// Its action, ours, and its keys in the styles "guideline" and "wasd".
const ACTIONS: [(&str, &str, [&str; 2]); 9] = [
    ("moveLeft", "left", ["Left Kp4", "A Kp4"]),
    ("moveRight", "right", ["Right Kp6", "D Kp6"]),
    ("softDrop", "soft_drop", ["Down Kp2", "W Kp8"]),
    ("hardDrop", "hard_drop", ["Space Kp8", "S Kp5"]),
    ("rotateCW", "clockwise", ["Up X Kp1 Kp5 Kp9", "Right Kp9"]),
    ("rotateCCW", "anticlockwise", ["Z LeftControl Kp3 Kp7", "Left Kp7"]),
    ("rotate180", "half_turn", ["A", "Up Kp2"]),
    ("hold", "hold", ["C LeftShift Kp0", "LeftShift KpEnter"]),
    ("retry", "restart", ["R", "R"]),
];
/// Real lists have a handful.
const MAX_LISTED: usize = 16;

pub(super) fn import(controls: &Value, bindings: &mut Bindings, report: &mut Report) {
    let preset = match &controls["style"] {
        Value::Null => None,
        style => match spelling(style).to_ascii_lowercase().as_str() {
            "custom" => None,
            "guideline" => Some(0),
            "wasd" => Some(1),
            _ => return report.losses.push(Loss::Style(Line::new(&spelling(style)))),
        },
    };
    let mut imported = Vec::new();
    for (theirs, ours, presets) in ACTIONS {
        let names = match (preset, &controls["custom"][theirs]) {
            (Some(style), _) => presets[style].split(' ').map(str::to_owned).collect(),
            (None, Value::Null) => continue,
            (None, Value::Array(names)) => names.iter().take(MAX_LISTED).map(key_name).collect(),
            (None, name) => vec![key_name(name)],
        };
        let groups = [report.game.id, GENERAL].into_iter();
        let found = groups.flat_map(|it| bindings.of(it, Layout::Keys)).find(|it| it.0.id == ours);
        let Some((action, _)) = found else { continue };
        let mut losses = Vec::new();
        if bind(action, &names, bindings, &imported, &mut losses) {
            imported.push(action);
            // Its old keys, which others may have taken, no longer matter.
            report.losses.retain(|it| !matches!(it, Loss::Clash(loser, ..) if *loser == action));
        }
        losses.retain(|it| !report.losses.contains(it));
        report.losses.append(&mut losses);
    }
    report.has_keys = !imported.is_empty();
}

/// A bare number is no digit's key.
fn key_name(value: &Value) -> String {
    value.as_str().map_or_else(|| format!("#{value}"), str::to_owned)
}

/// False if no name could be used, which leaves the action its keys. No key ends up doing two things.
fn bind(
    action: Action,
    names: &[String],
    bindings: &mut Bindings,
    imported: &[Action],
    losses: &mut Vec<Loss>,
) -> bool {
    let mut keys = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty()) {
        let Some(key) = control(name) else {
            losses.push(Loss::UnknownKey(action, Line::new(name)));
            continue;
        };
        // Pause is the way out of a match, and a general action takes no key from any game.
        let stays = |other: &Action| {
            imported.contains(other) || other.id == "pause" || action.game.is_none()
        };
        match bindings.clash(action, key).filter(stays) {
            _ if keys.contains(&key) => {}
            Some(other) => losses.push(Loss::Clash(action, key, other)),
            None if keys.len() == Bindings::MAX_CONTROLS => losses.push(Loss::Surplus(action, key)),
            None => keys.push(key),
        }
    }
    if keys.is_empty() && !losses.is_empty() {
        return false;
    }
    for &key in &keys {
        while let Some(other) = bindings.clash(action, key) {
            bindings.take_away(other, key);
            losses.push(Loss::Clash(other, key, action));
        }
    }
    bindings.set(action, keys);
    true
}

/// It names a key by the browser's `code` in capitals, and in older files by its `key`.
fn control(name: &str) -> Option<Control> {
    let name = name.to_ascii_uppercase();
    let ours = match name.as_str() {
        " " => "Space".to_owned(),
        "QUOTE" => "Apostrophe".to_owned(),
        "BACKQUOTE" => "GraveAccent".to_owned(),
        "INTLBACKSLASH" => if cfg!(windows) { "World2" } else { "World1" }.to_owned(),
        "CONTEXTMENU" => "Menu".to_owned(),
        "SHIFT" | "CONTROL" | "ALT" => format!("LEFT{name}"),
        _ => {
            let name = name.replace("NUMPAD", "KP").replace("META", "SUPER");
            let bare = ["ARROW", "KEY", "DIGIT"].iter().find_map(|it| name.strip_prefix(it));
            let sided = |side| Some(format!("{side}{}", name.strip_suffix(side)?));
            bare.map(str::to_owned).or(sided("LEFT")).or(sided("RIGHT")).unwrap_or(name)
        }
    };
    Control::key(&ours)
}
