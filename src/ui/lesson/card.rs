//! The band above a lesson's picture: what to do, and with what.

use super::course::Phase;
use crate::gfx::{Font, Rect, theme};
use crate::ui::prompts::{Line, Prompt};
use crate::ui::widgets::{GAP, ROW, Ui};

const MAX_WIDTH: f32 = 920.0;
const PROGRESS_HEIGHT: f32 = 6.0;

pub(super) struct Card {
    /// Each step's text and controls. The band has room for any, so the picture stays put.
    pub(super) steps: Vec<(String, Vec<Prompt>)>,
    pub(super) place: usize,
    pub(super) phase: Phase,
    /// From 1 to 0, after a step is done.
    pub(super) glow: f32,
    pub(super) skip: String,
}

impl Card {
    /// Cuts it from the top of `screen`. True if Skip was pressed.
    pub(super) fn show(&self, ui: &mut Ui<'_>, screen: &mut Rect) -> bool {
        let (canvas, font) = (ui.canvas, if ui.is_short() { Font::Small } else { Font::Body });
        let line = Line { canvas, font };
        let skip_width = canvas.text_width(&self.skip, Font::Heading) + 3.0 * GAP;
        let width = (screen.w - 2.0 * GAP).min(MAX_WIDTH);
        let text_width = width - skip_width - GAP;
        let lines = self.steps.iter().map(|it| canvas.wrap(&it.0, font, text_width).len()).max();
        let text_height = lines.unwrap_or(1) as f32 * canvas.line_height(font);
        // On an upright phone, the controls need the width under Skip too.
        let is_narrow = screen.is_upright();
        let upper = if is_narrow { text_height.max(ROW) } else { text_height } + GAP / 2.0;
        let mut band =
            screen.cut_top(PROGRESS_HEIGHT + (upper + line.height()).max(ROW) + 2.0 * GAP);
        canvas.fill(band, theme::PANEL.mix(theme::GOOD, 0.35 * self.glow));
        self.draw_progress(ui, band.cut_bottom(PROGRESS_HEIGHT));
        let mut inside = Rect::around(band.center(), width, band.h - 2.0 * GAP);
        let skip = Rect { x: inside.right() - skip_width, w: skip_width, h: ROW, ..inside };
        let (text, prompts) = &self.steps[self.place];
        let top = inside.cut_top(upper);
        canvas.paragraph(text, top.x, top.y, font.color(theme::TEXT).within(text_width));
        let verdict = |text: String, color| {
            canvas.fit(&text, Rect { w: text_width, ..inside }, Font::Heading.color(color))
        };
        match self.phase {
            Phase::Trying => {
                let fits = line.width(prompts) <= if is_narrow { width } else { text_width };
                Line { font: if fits { font } else { Font::Small }, ..line }.draw(prompts, inside);
            }
            Phase::Done(_) => verdict(tr!("lesson-good"), theme::GOOD),
            Phase::Missed(_) => verdict(tr!("lesson-missed"), theme::WARNING),
            Phase::Finished => {}
        }
        ui.button("skip", skip, &self.skip)
    }

    fn draw_progress(&self, ui: &Ui<'_>, track: Rect) {
        for place in 0..self.steps.len() {
            let color = match self.phase {
                _ if place > self.place => theme::EDGE,
                Phase::Trying | Phase::Missed(_) | Phase::Finished if place == self.place => {
                    theme::GOLD
                }
                _ => theme::GOOD,
            };
            ui.canvas.fill(track.cell(place, [self.steps.len(), 1], GAP / 2.0), color);
        }
    }
}
