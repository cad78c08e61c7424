//! Pages and dialogs: a title, a body that scrolls, and buttons that stay in view.

use super::bar::{Bar, Role};
use super::{Button, GAP, ROW, Ui};
use crate::gfx::{Color, Font, Rect, theme};

const GLOW: Color = Color::hex(0x6A4BFF);
const MAX_PAGE_WIDTH: f32 = 1152.0;
/// With less room between the buttons, the status gets a line of its own.
const MIN_STATUS_WIDTH: f32 = 150.0;

/// The bottom of a page.
#[derive(Default)]
pub(crate) struct Footer {
    pub(crate) buttons: Vec<Button>,
    pub(crate) status: Option<(String, Color)>,
}

impl Footer {
    pub(crate) fn new(buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { buttons: Vec::from_iter(buttons), status: None }
    }

    pub(crate) fn back() -> Self {
        Self::new([Button::back()])
    }
}

impl Ui<'_> {
    pub(crate) fn backdrop(&self) {
        self.canvas.backdrop(GLOW);
        self.canvas.music();
    }

    /// Gives the id of the footer's button that was pressed.
    pub(crate) fn page(
        &mut self,
        title: &str,
        footer: &Footer,
        body: impl FnOnce(&mut Ui<'_>),
    ) -> Option<&'static str> {
        self.title(title);
        self.body(footer, body)
    }

    /// The first half of `page`. Gives the room that is left beside the title.
    pub(crate) fn title(&self, title: &str) -> Rect {
        self.backdrop();
        let (screen, is_compact) = (self.canvas.area(), self.canvas.is_compact());
        let margin = ((screen.w - MAX_PAGE_WIDTH) / 2.0).max(GAP).floor();
        let mut room = Rect { h: screen.h - self.padding(), ..screen.narrowed(margin) };
        let mut header = room.cut_top(if is_compact { ROW + GAP } else { 80.0 });
        self.room.set(room);
        let block = self.padding();
        let emblem = header.cut_left(3.0 * block + block.max(12.0));
        for (x, y) in [(0.0, 0.0), (1.0, 0.0), (1.0, -1.0), (2.0, 0.0)] {
            let rect = Rect::new(emblem.x + x * block, emblem.center().y + y * block, block, block);
            self.canvas.block(rect, theme::ACCENT);
        }
        self.canvas.fit(title, header, Font::Title.color(theme::TEXT).shadowed());
        header.cut_left(self.canvas.text_width(title, Font::Title) + 2.0 * GAP);
        Rect::around(header.center(), header.w, ROW)
    }

    /// A title with a line that says what is played, beside it or else under it.
    pub(crate) fn title_and_line(&self, title: &str, line: &str) {
        let aside = self.title(title);
        if self.canvas.wrap(line, Font::Small, aside.w).len() <= 2 && aside.w >= MIN_STATUS_WIDTH {
            self.canvas.fit(line, aside, Font::Body.color(theme::MUTED).right());
        } else {
            self.note(line, theme::MUTED);
        }
    }

    /// The second half of `page`.
    pub(crate) fn body(
        &mut self,
        footer: &Footer,
        body: impl FnOnce(&mut Ui<'_>),
    ) -> Option<&'static str> {
        self.above(footer, |ui, room| ui.scrolled("page", room, body))
    }

    /// The same for a screen that shares the room over the footer out by itself.
    pub(crate) fn above(
        &mut self,
        footer: &Footer,
        show: impl FnOnce(&mut Ui<'_>, Rect),
    ) -> Option<&'static str> {
        let mut room = self.room.get();
        let (bar, between) = self.lay_out(footer, room.w);
        let area = room.cut_bottom(bar.height());
        if let Some((text, color)) = &footer.status {
            if let Some(between) = between {
                self.centered_label(between.moved(area.x, area.y), text, *color);
            } else {
                let lines = self.canvas.wrap(text, Font::Body, room.w).len() as f32;
                let above =
                    room.cut_bottom(lines * self.canvas.line_height(Font::Body) + GAP / 2.0);
                self.inside(above, |ui| ui.centered_note(text, *color));
            }
        }
        room.cut_bottom(self.padding().min(12.0));
        show(self, room);
        self.bar(&bar, area, &footer.buttons)
    }

    /// Gives the room for a tall picture that stays in view, at the top or the left. `body` gets the rest.
    pub(crate) fn beside_picture(&self) -> Rect {
        self.backdrop();
        let screen = self.canvas.area().inset(self.padding());
        let mut room = screen.narrowed(((screen.w - MAX_PAGE_WIDTH) / 2.0).max(0.0));
        let picture = if room.is_upright() {
            let picture = room.cut_top(0.5 * room.h);
            room.cut_top(GAP);
            picture
        } else {
            let picture = room.cut_left((0.7 * room.h).min(0.38 * room.w));
            room.cut_left(self.padding());
            picture
        };
        self.room.set(room);
        picture
    }

    /// With room to spare, the main button is at the right, the others at the left, and the
    /// status between them if it fits there.
    fn lay_out(&self, footer: &Footer, width: f32) -> (Bar, Option<Rect>) {
        let least = if self.canvas.is_compact() { 104.0 } else { 200.0 };
        let mut between = Rect::new(0.0, 0.0, width, ROW);
        let place = |button: &Button| {
            let w = (self.canvas.text_width(&button.label, Font::Heading) + 3.0 * GAP).max(least);
            match button.role {
                Role::Main => between.cut_right(w + GAP).moved(GAP, 0.0),
                Role::Plain | Role::WayOut => between.cut_left(w + GAP),
            }
        };
        let places =
            footer.buttons.iter().map(place).map(|it| Rect { w: it.w - GAP, ..it }).collect();
        if between.w < MIN_STATUS_WIDTH {
            return (Bar::of(&self.canvas, &footer.buttons, width), None);
        }
        let status = footer.status.as_ref().map_or("", |status| &status.0);
        let fits = self.canvas.wrap(status, Font::Small, between.w).len() <= 2;
        (Bar { font: Font::Heading, places }, fits.then_some(between))
    }

    /// Darkens all that is drawn so far, and opens a panel in the middle, at most `width` wide.
    /// Gives the id of the button that was pressed.
    pub(crate) fn dialog(
        &mut self,
        title: &str,
        width: f32,
        buttons: &[Button],
        body: impl FnOnce(&mut Ui<'_>),
    ) -> Option<&'static str> {
        let (canvas, padding) = (self.canvas, self.padding().max(12.0));
        canvas.cover(canvas.visible(), theme::WELL.alpha(0.72));
        self.placed.clear();
        self.focus.preferred.clear();
        self.dialog = Some(title.to_owned());
        let width = if canvas.is_compact() { 0.75 * width.max(600.0) } else { width };
        let most = canvas.area().inset(GAP);
        let bar = Bar::of(&canvas, buttons, width.min(most.w) - 2.0 * padding);
        let heading = if canvas.is_compact() { 40.0 } else { 60.0 };
        let foot = if buttons.is_empty() { 0.0 } else { bar.height() + padding };
        // Its height is known only once it has been laid out, so its first frame is not shown.
        let known = self.focus.scrolls.get(title).map(|scroll| scroll.height);
        if known.is_none() {
            self.canvas = canvas.clipped(Rect::default());
        }
        let height = known.unwrap_or(0.0).ceil() + heading + foot + 2.0 * padding;
        let rect = Rect::around(most.center(), width.min(most.w), height.min(most.h));
        self.canvas.panel(rect, theme::PANEL, theme::EDGE);
        let mut inner = rect.inset(padding);
        let style = Font::Title.color(theme::TEXT).centered().shadowed();
        self.canvas.fit(title, inner.cut_top(heading).moved(0.0, -GAP / 2.0), style);
        let area = inner.cut_bottom(foot).cut_bottom(bar.height());
        self.scrolled(title, inner, body);
        let pressed = self.bar(&bar, area, buttons);
        self.canvas = canvas;
        pressed
    }

    /// Asks before something is lost. The focus is on Cancel. Gives the answer, once there is one.
    pub(crate) fn ask(&mut self, question: &str, note: &str, yes: String) -> Option<bool> {
        let buttons = [Button::cancel(), Button::new("confirm", yes)];
        let pressed =
            self.dialog(question, 760.0, &buttons, |ui| ui.centered_note(note, theme::TEXT));
        pressed.map(|id| id == "confirm")
    }
}
