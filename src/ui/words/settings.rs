//! Controls, and faults in the settings file.

use tandem_kit::presentation::Presentation;

use crate::store::settings::{Action, Control, Expected, Fault, Problem};
use crate::ui::app::App;
use crate::ui::input::legends;

pub(crate) fn action(action: Action) -> String {
    match action.game {
        Some(game) => game.text("button", action.id),
        None => tr!(format!("action-{}", action.id)),
    }
}

pub(crate) fn control(control: Control) -> String {
    match control.name() {
        name @ ("Space" | "MouseLeft" | "MouseMiddle" | "MouseRight") => tr!(format!("key-{name}")),
        _ => legends::label(control),
    }
}

/// A word joins them, since any mark could be a key itself.
pub(crate) fn controls(all: &[Control]) -> String {
    all.iter().copied().map(control).collect::<Vec<_>>().join(&format!(" {} ", tr!("keys-or")))
}

/// A title and a text. A page has no file that its user could open.
pub(crate) fn problems(app: &App) -> (String, String) {
    let file = &app.settings_file;
    let mut lines = Vec::from_iter(file.problems.iter().map(|it| problem(it, app)));
    lines.dedup();
    let lines = lines.join("\n");
    match app.is_in_page() {
        true => (tr!("stored-problems"), format!("{lines}\n\n{}", tr!("stored-advice"))),
        false => (tr!("settings-problems"), format!("{}\n\n{lines}", file.path().display())),
    }
}

pub(crate) fn problem(problem: &Problem, app: &App) -> String {
    let is_stored = app.is_in_page();
    let fault = match &problem.fault {
        Fault::Unreadable(_) | Fault::Encoding | Fault::TooLarge | Fault::NotToml if is_stored => {
            tr!("stored-ruined")
        }
        Fault::Syntax(_) | Fault::Lookalike(_) if is_stored => tr!("stored-damaged"),
        Fault::Unreadable(reason) => tr!("fault-unreadable", reason = reason),
        Fault::Encoding => tr!("fault-encoding"),
        Fault::TooLarge => tr!("fault-too-large"),
        Fault::NotToml => tr!("fault-not-toml"),
        Fault::Syntax(reason) => tr!("fault-syntax", reason = reason.as_str()),
        Fault::Lookalike(odd) => {
            tr!("fault-lookalike", found = odd.code_point(), plain = odd.plain.to_string())
        }
        Fault::Value { key, expected: wanted, found } => {
            tr!("fault-value", key = key, expected = expected(wanted), found = found.as_str())
        }
        Fault::Repeated(key) => tr!("fault-repeated", key = key),
        Fault::Unknown(key) => tr!("fault-unknown", key = key.as_str()),
        Fault::Clash { control, first, second } => clash(*control, *first, *second),
    };
    match problem.line.filter(|_| !is_stored) {
        Some(line) => tr!("fault-at-line", line = line, fault = fault),
        None => fault,
    }
}

pub(crate) fn clash(key: Control, first: Action, second: Action) -> String {
    tr!("fault-clash", key = control(key), first = action(first), second = action(second))
}

pub(crate) fn expected(expected: &Expected) -> String {
    match expected {
        Expected::Section => tr!("expected-section"),
        Expected::Name => tr!("expected-name"),
        Expected::OneOf(words) => tr!("expected-one-of", words = words),
        Expected::Whole(low, high) => tr!("expected-whole", low = low, high = high),
        Expected::Tenths(low, high) => tr!("expected-tenths", low = low, high = high),
        Expected::WholeOr(low, high, word) => {
            tr!("expected-whole-or", low = low, high = high, word = *word)
        }
        Expected::NoSeparator => tr!("expected-no-separator"),
        Expected::Colour => tr!("expected-colour"),
        Expected::Address(schemes) => tr!("expected-address", schemes = schemes),
        Expected::Keys => tr!("expected-keys"),
        Expected::PadButtons => tr!("expected-pad-buttons"),
    }
}
