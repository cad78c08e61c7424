//! Words over a field, placed so that they hide neither each other nor a player's own figure.

use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme};

const GAP: f32 = 2.0;
const PADDING: f32 = 3.0;

/// All lengths are in the units of the screen, since text does not shrink with a field.
pub(crate) struct Overlay<'a> {
    canvas: Canvas<'a>,
    /// Labels stay inside it.
    pub(crate) field: Rect,
    /// The figures and tags of those who play here.
    own: Vec<Rect>,
    /// Other labels and panels.
    taken: Vec<Rect>,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(canvas: &Canvas<'a>, field: Rect) -> Self {
        Self { canvas: canvas.labels(), field, own: Vec::new(), taken: Vec::new() }
    }

    /// No label will go here.
    pub(crate) fn avoid(&mut self, rects: impl IntoIterator<Item = Rect>) {
        self.taken.extend(rects);
    }

    /// Nothing at all may go here.
    pub(crate) fn keep_clear(&mut self, what: &'static str, rect: Rect) {
        self.canvas.keep_clear(what, rect);
        self.own.push(rect);
    }

    /// Writes beside a figure, above it if there is room, and gives the place. In a crush it writes nothing.
    pub(crate) fn label(
        &mut self,
        figure: Rect,
        font: Font,
        lines: &[(String, Color)],
    ) -> Option<Rect> {
        let canvas = self.canvas;
        if canvas.is_wordless() || !self.field.crosses(figure) {
            return None;
        }
        let most = canvas.text_width("W", font) * if canvas.is_compact() { 11.0 } else { 16.0 };
        let widest = lines.iter().map(|line| canvas.text_width(&line.0, font)).fold(0.0, f32::max);
        let pitch = canvas.line_height(font) - 1.0;
        let plate =
            self.place(figure, widest.min(most) + 2.0 * PADDING, pitch * lines.len() as f32)?;
        canvas.fill(plate, theme::WELL.alpha(if canvas.look().high_contrast { 1.0 } else { 0.6 }));
        for (index, (text, color)) in lines.iter().enumerate() {
            let middle = plate.cell(index, [1, lines.len()], 0.0).center();
            canvas.text(text, middle.x, middle.y, font.color(*color).centered().within(most));
        }
        self.taken.push(plate);
        Some(plate)
    }

    fn place(&self, figure: Rect, w: f32, h: f32) -> Option<Rect> {
        let (field, on_top) = (self.field, Rect::around(figure.center(), w, h));
        let x = on_top.x.min(field.right() - w).max(field.x);
        let (above, below) = (figure.y - h - GAP, figure.bottom() + GAP);
        let corners = [
            (x, above),
            (x, below),
            (figure.right() + GAP, on_top.y),
            (figure.x - w - GAP, on_top.y),
            (x, above - h - GAP),
            (x, below + h + GAP),
        ];
        corners.into_iter().map(|(x, y)| Rect::new(x, y, w, h)).find(|it| {
            let inside = field.overlap(*it);
            inside.w + inside.h > w + h - 0.1
                && !self.own.iter().chain(&self.taken).any(|other| other.inset(-1.0).crosses(*it))
        })
    }

    /// The strips of `area`, from the top down, that cross nothing that is kept clear.
    pub(crate) fn free_strips(&self, mut area: Rect) -> Vec<Rect> {
        let mut own = Vec::from_iter(self.own.iter().map(|it| it.inset(-GAP)));
        own.sort_by(|one, other| one.y.total_cmp(&other.y));
        let mut strips = Vec::new();
        for it in own {
            strips.push(area.cut_top((it.y - area.y).max(0.0).min(area.h)));
            area.cut_top((it.bottom() - area.y).max(0.0).min(area.h));
        }
        strips.push(area);
        strips
    }

    /// The tallest of those, for [`View::announcement_areas`](tandem_kit::view::View::announcement_areas).
    pub(crate) fn room_to_announce(&self, area: Rect) -> Vec<Rect> {
        Vec::from_iter(self.free_strips(area).into_iter().max_by(|a, b| a.h.total_cmp(&b.h)))
    }
}
