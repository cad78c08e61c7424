//! A compact screen: the field as large as fits, and a small badge where a picture has a card.

use tandem_kit::gfx::{Canvas, Color, Font, Rect, Sprite, Vec2, theme, vec2};

const SIZE: Vec2 = vec2(118.0, 48.0);
/// For more than `FEW` badges, where it leaves a larger field.
const TIGHT_SIZE: Vec2 = vec2(92.0, 32.0);
const FEW: usize = 5;
const MAX_WIDTH: f32 = 220.0;

/// Two lines of text over thin bars.
#[derive(Default)]
pub(crate) struct Badge {
    pub(crate) color: Color,
    pub(crate) title: String,
    /// On the left of the second line.
    pub(crate) counts: Vec<(Sprite, usize)>,
    /// On its right.
    pub(crate) figure: String,
    /// Each from 0 to 1.
    pub(crate) bars: Vec<(f32, Color)>,
    pub(crate) is_out: bool,
}

impl Badge {
    fn draw(&self, canvas: &Canvas<'_>, rect: Rect) {
        let canvas = canvas.dimmed(if self.is_out { 0.5 } else { 0.0 });
        let border = self.color.darker(0.35);
        let (mut inside, pitch, bar_height) = if rect.h < SIZE.y - 2.5 {
            canvas.fill(rect, theme::PANEL);
            canvas.outline(rect, 1.0, border);
            (rect.inset(1.0).narrowed(2.0), 13.0, 2.0)
        } else {
            canvas.panel(rect, theme::PANEL, border);
            (rect.inset(2.0).narrowed(2.0), 18.0, 5.0)
        };
        canvas.fit(&self.title, inside.cut_top(pitch), Font::Small.color(self.color).centered());
        let mut line = inside.cut_top(pitch);
        for &(icon, count) in &self.counts {
            let side = pitch.min(15.0);
            canvas.sprite(
                icon,
                line.cut_left(side + 1.0).center(),
                side / icon.size().max_element(),
            );
            let taken = canvas.text(
                &count.to_string(),
                line.x + 1.0,
                line.center().y,
                Font::Small.color(theme::TEXT),
            );
            line.cut_left(taken + 3.0);
        }
        let font = if pitch < 18.0 { Font::Small } else { Font::Label };
        canvas.fit(&self.figure, line, font.color(theme::GOLD).right());
        for (index, &(share, color)) in self.bars.iter().enumerate() {
            let bar = inside.cell(index, [self.bars.len(), 1], 3.0).cut_top(bar_height);
            canvas.fill(bar, theme::WELL);
            canvas.fill(Rect { w: bar.w * share.clamp(0.0, 1.0), ..bar }, color);
        }
    }
}

/// Where a field and its badges go.
struct Plan {
    field: Rect,
    block: Rect,
    /// Columns and rows of badges.
    shape: [usize; 2],
}

impl Plan {
    /// Above the field or beside it, whichever leaves it larger.
    fn new(screen: Rect, size: Vec2, count: usize, badge: Vec2) -> Self {
        let area = vec2(screen.w, screen.h);
        let along = |side: f32, each: f32| ((side / each) as usize).clamp(1, count);
        let (rows, columns) =
            (count.div_ceil(along(area.x, badge.x)), count.div_ceil(along(area.y, badge.y)));
        let taken = [vec2(0.0, rows as f32 * badge.y), vec2(columns as f32 * badge.x, 0.0)];
        let [above, beside] = taken.map(|taken| ((area - taken) / size).min_element());
        let field = size * above.max(beside).max(0.01);
        let middle = screen.center();
        let (mut whole, shape, block);
        if above >= beside {
            shape = [count.div_ceil(rows), rows];
            whole =
                Rect::around(middle, area.x.min(shape[0] as f32 * MAX_WIDTH), field.y + taken[0].y);
            block = whole.cut_top(taken[0].y);
        } else {
            shape = [columns, count.div_ceil(columns)];
            whole = Rect::around(middle, area.x.min(field.x + columns as f32 * MAX_WIDTH), field.y);
            block =
                Rect { y: 0.0, h: shape[1] as f32 * badge.y, ..whole.cut_left(whole.w - field.x) };
        }
        Self { field: Rect::around(whole.center(), field.x, field.y), block, shape }
    }
}

/// Draws the badges above a field of this `size` or beside it, and gives the field's place.
/// Where there are no words, the field is alone.
pub(crate) fn around_field(canvas: &Canvas<'_>, size: Vec2, badges: &[Badge]) -> Rect {
    let area = canvas.area();
    if canvas.is_wordless() {
        let field = size * (vec2(area.w, area.h) / size).min_element();
        return Rect::around(area.center(), field.x, field.y);
    }
    let [roomy, tight] = [SIZE, TIGHT_SIZE].map(|it| Plan::new(area, size, badges.len(), it));
    let is_crowded = badges.len() > FEW && tight.field.w > 1.05 * roomy.field.w;
    let Plan { field, block, shape } = if is_crowded { tight } else { roomy };
    for (index, badge) in badges.iter().enumerate() {
        badge.draw(canvas, block.cell(index, shape, 0.0).inset(1.0));
    }
    field
}
