//! Rebinding.

use tandem_kit::presentation::Presentation;

use crate::gfx::theme;
use crate::store::settings::{Action, Bindings, Control, GENERAL, Layout};
use crate::ui::app::App;
use crate::ui::input::{Device, InputEvent, Press};
use crate::ui::widgets::{Button, Command, GAP, Ui};
use crate::ui::words;

/// Every pad button can be bound, so for a pad alone, waiting is the way out.
const PAD_PROMPT_SECONDS: f32 = 5.0;

/// One of an action's controls, or the place for one more.
#[derive(Clone, Copy)]
struct Slot(Action, usize);

enum Dialog {
    Prompt { slot: Slot, seconds_left: f32 },
    Remove(Slot),
    Reset,
}

pub(super) struct Controls {
    group: &'static str,
    layout: Layout,
    dialog: Option<Dialog>,
}

impl Slot {
    fn controls(self, bindings: &Bindings) -> &[Control] {
        let mut bound = bindings.of(self.0.group(), self.0.layout);
        bound.find(|bound| bound.0 == self.0).map_or(&[], |bound| bound.1)
    }

    fn bind(self, bindings: &mut Bindings, control: Option<Control>) {
        bindings.set(self.0, rebound(self.controls(bindings), self.1, control));
    }
}

impl Controls {
    pub(super) fn new(app: &App) -> Self {
        Self { group: app.catalogue.games[0].id, layout: Layout::Keys, dialog: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &App) {
        let (catalogue, bindings) = (app.catalogue, &app.settings.bindings);
        let mut columns = ui.columns([1.0, 1.7]);
        columns.panel(ui, "", |ui| {
            let groups: Vec<_> =
                catalogue.games.iter().map(|game| game.id).chain([GENERAL]).collect();
            ui.choice("group", "", &mut self.group, &groups, |group| {
                catalogue.find(group).map_or_else(|_| tr!("controls-general"), |game| game.name())
            });
            let layouts = Layout::of(self.group);
            if !layouts.contains(&self.layout) {
                self.layout = Layout::Keys;
            }
            ui.choice("layout", "", &mut self.layout, layouts, |it| {
                tr!(format!("controls-{}", it.id()))
            });
            if ui.button("reset", ui.row(), &tr!("controls-reset")) {
                self.dialog = Some(Dialog::Reset);
            }
            ui.note(&tr!("controls-note"), theme::MUTED);
        });
        columns.panel(ui, "", |ui| {
            for (action, controls) in bindings.of(self.group, self.layout) {
                self.action_row(ui, bindings, action, controls);
            }
        });
    }

    pub(super) fn clash(&self, app: &App) -> Option<String> {
        let bindings = &app.settings.bindings;
        let bound = bindings.of(self.group, self.layout);
        let mut pairs = bound.flat_map(|(action, all)| all.iter().map(move |&one| (action, one)));
        pairs.find_map(|(action, control)| {
            bindings.clash(action, control).map(|other| words::clash(control, action, other))
        })
    }

    fn action_row(
        &mut self,
        ui: &mut Ui<'_>,
        bindings: &Bindings,
        action: Action,
        controls: &[Control],
    ) {
        let mut slots = ui.row();
        ui.label(slots.cut_left(0.3 * slots.w), &words::action(action), theme::TEXT);
        let shown = (controls.len() + 1).clamp(3, Bindings::MAX_CONTROLS);
        for place in 0..=controls.len().min(Bindings::MAX_CONTROLS - 1) {
            let (rect, slot) = (slots.cell(place, [shown, 1], GAP / 2.0), Slot(action, place));
            let id = format!("{}-{place}", action.id);
            if ui.tile(&id, rect) {
                self.dialog = Some(Dialog::Prompt { slot, seconds_left: PAD_PROMPT_SECONDS });
            }
            let (text, color) = match controls.get(place) {
                Some(&bound) if bindings.clash(action, bound).is_some() => {
                    (format!("! {}", words::control(bound)), theme::DANGER)
                }
                Some(&bound) => (words::control(bound), theme::GOLD),
                None => ("+".to_owned(), theme::MUTED),
            };
            ui.centered_label(rect.narrowed(2.0), &text, color);
            if ui.has_focus(&id) && (ui.take(Command::Backspace) || ui.take(Command::Delete)) {
                self.dialog = controls.get(place).map(|_| Dialog::Remove(slot));
            }
        }
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let bindings = &mut app.settings.bindings;
        let is_done = match &mut self.dialog {
            None => false,
            Some(Dialog::Prompt { slot, seconds_left }) => {
                prompt(ui, *slot, seconds_left, bindings)
            }
            Some(Dialog::Remove(slot)) => {
                let key = words::control(slot.controls(bindings)[slot.1]);
                let note = tr!("controls-remove-note", key = key, action = words::action(slot.0));
                let answer = ui.ask(&tr!("controls-remove"), &note, tr!("remove"));
                if answer == Some(true) {
                    slot.bind(bindings, None);
                }
                answer.is_some()
            }
            Some(Dialog::Reset) => {
                let answer = ui.ask(
                    &tr!("controls-reset-ask"),
                    &tr!("controls-reset-note"),
                    tr!("controls-reset"),
                );
                let usual = app.settings_file.defaults.bindings.of(self.group, self.layout);
                for (action, controls) in usual.filter(|_| answer == Some(true)) {
                    bindings.set(action, controls.to_vec());
                }
                answer.is_some()
            }
        };
        self.dialog.take_if(|_| is_done);
    }

    pub(super) fn intercept(&mut self, event: InputEvent, bindings: &mut Bindings) -> bool {
        let (Some(Dialog::Prompt { slot, .. }), InputEvent::Press(press)) = (&self.dialog, event)
        else {
            return false;
        };
        if press.is_click() {
            return false;
        }
        // Escape backs out, as does a press on the other kind of device.
        let is_wanted = (press.device == Device::Keyboard) != (slot.0.layout == Layout::Pad);
        if !press.repeat && is_wanted && press.control.name() != "Escape" {
            slot.bind(bindings, Some(press.control));
        }
        self.dialog.take_if(|_| !press.repeat);
        true
    }
}

/// True once it is over. The two controls that cancel it have buttons, so that they can be bound too.
fn prompt(ui: &mut Ui<'_>, slot: Slot, seconds_left: &mut f32, bindings: &mut Bindings) -> bool {
    let is_pad = slot.0.layout == Layout::Pad;
    let mut buttons = vec![Button::cancel()];
    buttons.extend(slot.controls(bindings).get(slot.1).map(|_| Button::named("remove")));
    for key in ["Escape", "MouseLeft"].into_iter().filter(|_| !is_pad) {
        buttons.push(Button::new(
            key,
            tr!("controls-use", key = words::control(Press::of_key(key).control)),
        ));
    }
    let pressed = ui.dialog(&words::action(slot.0), 760.0, &buttons, |ui| {
        ui.centered_note(&tr!(if is_pad { "press-button" } else { "press-key" }), theme::TEXT);
        if is_pad {
            ui.canvas.bar(ui.strip(14.0), *seconds_left / PAD_PROMPT_SECONDS, theme::ACCENT);
            *seconds_left -= ui.canvas.elapsed();
        }
    });
    match pressed {
        Some("cancel") => {}
        Some("remove") => slot.bind(bindings, None),
        Some(key) => slot.bind(bindings, Control::key(key)),
        None => return *seconds_left <= 0.0 || ui.take(Command::Click),
    }
    true
}

fn rebound(controls: &[Control], slot: usize, new: Option<Control>) -> Vec<Control> {
    let mut controls = controls.to_vec();
    if new.is_none_or(|new| !controls.contains(&new)) {
        controls.splice(slot.min(controls.len())..(slot + 1).min(controls.len()), new);
    }
    controls
}
