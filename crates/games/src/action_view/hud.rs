//! Health bars, labelled figures and announcements.

use tandem_kit::gfx::{Canvas, Color, Font, Rect, Vec2, theme};

const BANNER_SECONDS: f32 = 1.8;

pub(crate) fn health_color(share: f32) -> Color {
    match share {
        ..=0.25 => theme::DANGER,
        ..=0.5 => theme::GOLD,
        _ => theme::GOOD,
    }
}

/// The thin bar that floats over something, about `center`. `share` is from 0 to 1.
pub(crate) fn health_bar(canvas: &Canvas<'_>, center: Vec2, width: f32, share: f32) {
    let rect = Rect::around(center, width, 4.0);
    canvas.fill(rect.inset(-1.0), theme::WELL.alpha(0.85));
    canvas.fill(Rect { w: width * share.clamp(0.0, 1.0), ..rect }, health_color(share));
}

/// A label at the left of a row and its value at the right.
pub(crate) fn figure(canvas: &Canvas<'_>, row: Rect, label: &str, value: impl ToString) {
    let y = row.center().y;
    let taken =
        canvas.text(&value.to_string(), row.right(), y, Font::Label.color(theme::TEXT).right());
    canvas.fit(label, Rect { w: row.w - taken - 4.0, ..row }, Font::Label.color(theme::MUTED));
}

/// A ribbon of words across the field, which opens, stays a moment and closes.
#[derive(Default)]
pub(crate) struct Banner {
    text: String,
    color: Color,
    seconds_left: f32,
}

impl Banner {
    pub(crate) fn show(&mut self, text: String, color: Color) {
        *self = Self { text, color, seconds_left: BANNER_SECONDS };
    }

    /// Moves on by `seconds`, draws it on `ribbon`, and gives the place of its words.
    pub(crate) fn draw(&mut self, canvas: &Canvas<'_>, ribbon: Rect, seconds: f32) -> Option<Rect> {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        let openness = (self.seconds_left.min(BANNER_SECONDS - self.seconds_left) * 8.0).min(1.0);
        if openness <= 0.0 || canvas.is_wordless() {
            return None;
        }
        let open = Rect::around(ribbon.center(), ribbon.w, ribbon.h * openness);
        canvas.fill(open, self.color.darker(0.85).alpha(0.55));
        for y in [open.y, open.bottom() - 2.0] {
            canvas.fill(Rect { y, h: 2.0, ..open }, self.color.alpha(0.8));
        }
        let style = Font::Title.color(self.color).centered().shadowed();
        let words = if openness < 1.0 { canvas.passing() } else { canvas.labels() };
        words.clipped(open).fit(&self.text, ribbon, style);
        let width = canvas.text_width(&self.text, Font::Title).min(ribbon.w);
        Some(Rect::around(ribbon.center(), width, ribbon.h))
    }
}

/// A panel headed by a player's name and score. Answers with where its further rows go.
pub(crate) fn seat_card(
    canvas: &Canvas<'_>,
    card: Rect,
    color: Color,
    name: &str,
    score: u32,
) -> impl Fn(u8) -> Rect + use<> {
    const ROW_HEIGHT: f32 = 33.0;
    let inner = card.inset(14.0);
    canvas.panel(card, theme::PANEL, color.darker(0.25));
    canvas.fill(Rect { h: 40.0, ..card.inset(2.0) }, color.alpha(0.16));
    let x = card.center().x;
    canvas.fit(
        name,
        Rect { y: card.y + 2.0, h: 40.0, ..inner },
        Font::Body.color(color).centered(),
    );
    let digits = score.to_string();
    let font = if canvas.text_width(&digits, Font::Title) <= inner.w {
        Font::Title
    } else {
        Font::Heading
    };
    canvas.text(&digits, x, card.y + 72.0, font.color(theme::TEXT).centered().shadowed());
    move |row| Rect { y: card.y + 98.0 + ROW_HEIGHT * f32::from(row), h: ROW_HEIGHT, ..inner }
}
