//! Panels, bars, lines and discs, all made of rectangles.

use super::{Canvas, Color, Rect, Vec2, contrast, theme};

impl Canvas<'_> {
    /// A border inside `rect`.
    pub fn outline(&self, rect: Rect, thickness: f32, color: Color) {
        let edge = self.whole(thickness);
        let Rect { x, y, w, h } = rect;
        self.stroke(Rect::new(x, y, w, edge), [color; 2]);
        self.stroke(Rect::new(x, y + h - edge, w, edge), [color; 2]);
        self.stroke(Rect::new(x, y + edge, edge, h - 2.0 * edge), [color; 2]);
        self.stroke(Rect::new(x + w - edge, y + edge, edge, h - 2.0 * edge), [color; 2]);
    }

    /// The house box: notched corners, a lit top and a shadow below.
    pub fn panel(&self, rect: Rect, fill: Color, border: Color) {
        let fill = if self.look().high_contrast { contrast::ground(fill) } else { fill };
        let edge = self.whole(2.0);
        let inner = rect.inset(edge);
        self.gradient(inner, fill, fill.darker(0.22));
        self.fill(Rect { h: edge, ..inner }, fill.lighter(0.08));
        self.stroke(Rect { y: rect.y, h: edge, ..inner }, [border; 2]);
        self.stroke(Rect { y: inner.bottom(), h: edge, ..inner }, [border.darker(0.3); 2]);
        for x in [rect.x, inner.right()] {
            self.stroke(Rect { x, w: edge, ..inner }, [border, border.darker(0.3)]);
        }
        let shadow = Color::BLACK.alpha(0.4 * f32::from(border.0[3]) / 255.0);
        self.fill(Rect { y: rect.bottom(), h: 2.0 * edge, ..inner }, shadow);
    }

    /// A gauge filled from the left by `share`, from 0 to 1.
    pub fn bar(&self, rect: Rect, share: f32, color: Color) {
        self.fill(rect, theme::WELL);
        self.outline(rect, 1.0, theme::EDGE);
        let inner = rect.inset(self.whole(2.0));
        let filled = Rect { w: inner.w * share.clamp(0.0, 1.0), ..inner };
        self.gradient(filled, color.lighter(0.3), color.darker(0.15));
    }

    /// A stepped line, one rectangle a step.
    pub fn line(&self, from: Vec2, to: Vec2, thickness: f32, color: Color) {
        const MAX_STEPS: f32 = 512.0;
        let pen = self.whole(thickness);
        let steps = ((to - from).abs().min_element() / pen).ceil().clamp(1.0, MAX_STEPS);
        for step in 0..steps as u32 {
            let [start, end] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            let size = (end - start).abs().max(Vec2::splat(pen));
            self.fill(Rect::around((start + end) / 2.0, size.x, size.y), color);
        }
    }

    /// A filled ellipse in coarse rows: shadows, glows and blasts.
    pub fn oval(&self, rect: Rect, color: Color) {
        let rows = (rect.h / 2.0).clamp(1.0, 48.0).round();
        for row in 0..rows as u32 {
            let from_middle = (row as f32 + 0.5) / rows * 2.0 - 1.0;
            let width = rect.w * (1.0 - from_middle * from_middle).sqrt();
            let top = rect.y + rect.h * row as f32 / rows;
            self.fill(Rect::new(rect.center().x - width / 2.0, top, width, rect.h / rows), color);
        }
    }
}
