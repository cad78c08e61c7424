//! Things to choose between that need a sentence each. A card is chosen only by a press.

use super::{GAP, Ui};
use crate::gfx::{Font, Rect, theme};

pub(crate) struct Card {
    pub(crate) id: String,
    pub(crate) title: String,
    /// A word or two beside the title.
    pub(crate) tag: String,
    pub(crate) note: String,
    pub(crate) is_chosen: bool,
}

impl Ui<'_> {
    /// Gives the place of the one that was pressed. Read-only, it shows the chosen one alone.
    pub(crate) fn cards(&mut self, cards: &[Card]) -> Option<usize> {
        let shown = cards.iter().enumerate().filter(|it| it.1.is_chosen || !self.is_read_only);
        let shown = Vec::from_iter(shown);
        let least = if self.canvas.is_compact() { 172.0 } else { 264.0 };
        let most = (((self.width() + GAP) / (least + GAP)) as usize).max(1);
        let abreast = shown.len().div_ceil(shown.len().div_ceil(most).max(1)).max(1);
        let mut pressed = None;
        for row in shown.chunks(abreast) {
            let width = (self.width() + GAP) / abreast as f32 - GAP;
            let height = row.iter().map(|it| self.card_height(it.1, width)).fold(0.0, f32::max);
            let strip = self.strip(height);
            for (column, &(place, card)) in row.iter().enumerate() {
                if self.card(card, strip.cell(column, [abreast, 1], GAP)) {
                    pressed = Some(place);
                }
            }
        }
        pressed
    }

    fn card_title_height(&self) -> f32 {
        if self.canvas.is_compact() { 24.0 } else { 30.0 }
    }

    fn card_height(&self, card: &Card, width: f32) -> f32 {
        let lines = self.canvas.wrap(&card.note, Font::Small, width - 3.0 * GAP).len().max(1);
        self.card_title_height() + lines as f32 * self.canvas.line_height(Font::Small) + 1.5 * GAP
    }

    fn card(&mut self, card: &Card, rect: Rect) -> bool {
        let fill = if card.is_chosen { theme::EDGE.mix(theme::RAISED, 0.4) } else { theme::PANEL };
        let is_pressed = if self.is_read_only {
            self.canvas.panel(rect, theme::PANEL, theme::RAISED);
            false
        } else {
            self.tinted(&card.id, rect, ("", Font::Small), fill)
        };
        let (title, note) =
            if card.is_chosen { (theme::GOLD, theme::TEXT) } else { (theme::TEXT, theme::MUTED) };
        if card.is_chosen {
            self.canvas.fill(Rect { w: 4.0, ..rect.inset(2.0) }, theme::GOLD);
        }
        let mut inside = rect.narrowed(1.5 * GAP).moved(0.0, 0.75 * GAP);
        let mut head = inside.cut_top(self.card_title_height());
        let tag = head.cut_right(self.canvas.text_width(&card.tag, Font::Small) + 1.0);
        self.canvas.fit(&card.tag, tag, Font::Small.color(theme::MUTED).right());
        head.cut_right(GAP / 2.0);
        self.canvas.fit(&card.title, head, Font::Heading.color(title));
        let style = Font::Small.color(note).within(inside.w);
        self.canvas.paragraph(&card.note, inside.x, inside.y, style);
        is_pressed
    }

    /// A dialog of cards. Gives the answer once there is one, which is `None` for Cancel.
    pub(crate) fn pick(&mut self, title: &str, cards: &[Card]) -> Option<Option<usize>> {
        let mut pressed = None;
        let cancelled = self.dialog(title, 960.0, &[super::Button::cancel()], |ui| {
            cards.iter().filter(|it| it.is_chosen).for_each(|it| ui.prefer(&it.id));
            pressed = ui.cards(cards);
        });
        (cancelled.is_some() || pressed.is_some()).then_some(pressed)
    }
}
