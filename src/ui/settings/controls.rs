//! Rebinding.

use crate::gfx::{Rect, theme, tr};
use crate::store::settings::{Action, Bindings, Control, GENERAL, Layout};
use crate::ui::app::App;
use crate::ui::input::{Device, InputEvent};
use crate::ui::widgets::{Command, Ui, columns};
use crate::ui::words;

/// Every key can be bound, Escape too, so waiting is the way out.
const PROMPT_SECONDS: f32 = 5.0;

struct Capture {
    action: Action,
    slot: usize,
    seconds_left: f32,
}

pub(super) struct Controls {
    group: &'static str,
    layout: Layout,
    capture: Option<Capture>,
}

impl Controls {
    pub(super) fn new(app: &App) -> Self {
        Self { group: app.catalogue.games[0].id, layout: Layout::Keys, capture: None }
    }

    /// Returns a clash to point out, if there is one.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, area: Rect, app: &mut App) -> Option<String> {
        let (catalogue, bindings) = (app.catalogue, &mut app.settings.bindings);
        let [left, right] = columns(area, [1.0, 1.7]);
        let mut rows = ui.panel(left, "");
        let groups: Vec<_> = catalogue.games.iter().map(|game| game.id).chain([GENERAL]).collect();
        ui.choice("group", rows.row(), "", &mut self.group, &groups, |group| {
            catalogue.find(group).map_or_else(|_| tr!("controls-general"), |game| game.name())
        });
        let layouts = Layout::of(self.group);
        if !layouts.contains(&self.layout) {
            self.layout = Layout::Keys;
        }
        ui.choice("layout", rows.row(), "", &mut self.layout, layouts, |layout| {
            tr!(format!("controls-{}", layout.id()))
        });
        if ui.button("reset", rows.row(), &tr!("controls-reset")) {
            for (action, controls) in
                app.settings_file.defaults.bindings.of(self.group, self.layout)
            {
                bindings.set(action, controls.to_vec());
            }
        }
        ui.note(&mut rows, &tr!("controls-note"), theme::MUTED);

        let bound =
            bindings.of(self.group, self.layout).map(|(a, controls)| (a, controls.to_vec()));
        let bound: Vec<_> = bound.collect();
        let area = ui.panel(right, "").0;
        for (index, row) in ui.list("actions", area, bound.len()) {
            self.action_row(ui, row, bindings, bound[index].0, &bound[index].1);
        }
        let mut pairs =
            bound.iter().flat_map(|(action, all)| all.iter().map(move |&one| (*action, one)));
        pairs.find_map(|(action, control)| {
            bindings.clash(action, control).map(|other| words::clash(control, action, other))
        })
    }

    fn action_row(
        &mut self,
        ui: &mut Ui<'_>,
        row: Rect,
        bindings: &mut Bindings,
        action: Action,
        controls: &[Control],
    ) {
        let [name, slots] = columns(row, [1.0, 1.8]);
        ui.label(name, &words::action(action), theme::TEXT);
        let shown = (controls.len() + 1).clamp(3, Bindings::MAX_CONTROLS);
        for slot in 0..=controls.len().min(Bindings::MAX_CONTROLS - 1) {
            let pitch = slots.w / shown as f32;
            let rect = Rect { x: slots.x + slot as f32 * pitch, w: pitch - 6.0, ..slots };
            let id = format!("{}-{slot}", action.id);
            if ui.row(&id, rect) {
                self.capture = Some(Capture { action, slot, seconds_left: PROMPT_SECONDS });
            }
            let (text, color) = match controls.get(slot) {
                Some(&bound) if bindings.clash(action, bound).is_some() => {
                    (format!("! {}", words::control(bound)), theme::DANGER)
                }
                Some(&bound) => (words::control(bound), theme::GOLD),
                None => ("+".to_owned(), theme::MUTED),
            };
            ui.centered_label(rect.inset(4.0), &text, color);
            if ui.has_focus(&id) && (ui.take(Command::Backspace) || ui.take(Command::Delete)) {
                bindings.set(action, rebound(controls, slot, None));
            }
        }
    }

    pub(super) fn prompt(&mut self, ui: &Ui<'_>) {
        let Some(capture) = &mut self.capture else { return };
        let mut rows = ui.dialog(760.0, 180.0, &words::action(capture.action));
        let wanted =
            if capture.action.layout == Layout::Pad { "press-button" } else { "press-key" };
        ui.centered_label(rows.row(), &tr!(wanted), theme::TEXT);
        ui.canvas.bar(rows.strip(14.0), capture.seconds_left / PROMPT_SECONDS, theme::ACCENT);
        capture.seconds_left -= ui.canvas.elapsed();
        self.capture.take_if(|capture| capture.seconds_left <= 0.0);
    }

    pub(super) fn intercept(&mut self, event: InputEvent, bindings: &mut Bindings) -> bool {
        let Some(Capture { action, slot, .. }) = self.capture else { return false };
        if let InputEvent::Press(press) = event
            && !press.repeat
        {
            self.capture = None;
            // A press on the other kind of device backs out.
            if (press.device == Device::Keyboard) != (action.layout == Layout::Pad) {
                let bound = bindings.of(action.group(), action.layout).find(|b| b.0 == action);
                let controls = bound.map(|bound| rebound(bound.1, slot, Some(press.control)));
                bindings.set(action, controls.unwrap_or_default());
            }
        }
        true
    }
}

fn rebound(controls: &[Control], slot: usize, new: Option<Control>) -> Vec<Control> {
    let mut controls = controls.to_vec();
    if new.is_none_or(|new| !controls.contains(&new)) {
        controls.splice(slot.min(controls.len())..(slot + 1).min(controls.len()), new);
    }
    controls
}
