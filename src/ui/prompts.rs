//! Names a game's controls as the player has them: a key cap, and what it does.

use tandem_kit::presentation::Presentation;

use super::app::App;
use super::widgets::GAP;
use super::{touch, words};
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::sim::{Button, Options};
use crate::store::settings::Layout;

/// What somebody plays with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Means {
    Bound(Layout),
    Fingers,
}

enum Cap {
    Text(String),
    Icon(&'static str),
}

pub(super) struct Prompt {
    cap: Cap,
    action: String,
}

/// One for each of `buttons`, but the directions that steer share one.
pub(super) fn of(
    app: &App,
    (game, options): (&GameEntry, &Options),
    means: Means,
    buttons: &[Button],
) -> Vec<Prompt> {
    let entry = |number: Button| &game.buttons[usize::from(number)];
    let key = |layout, number: Button| {
        let bound = app.settings.bindings.of(game.id, layout).nth(number.into());
        bound.and_then(|it| it.1.first()).map_or(tr!("prompt-unbound"), |&it| words::control(it))
    };
    let (mut directions, others): (Vec<Button>, Vec<_>) =
        buttons.iter().partition(|&&it| touch::is_direction(game, entry(it).id));
    // As in "W A S D".
    directions.sort_by_key(|&it| {
        ["up", "left", "down"].iter().take_while(|&&id| id != entry(it).id).count()
    });
    let steering = (!directions.is_empty()).then(|| {
        let cap = match means {
            Means::Bound(layout) => {
                Vec::from_iter(directions.iter().map(|&it| key(layout, it))).join(" ")
            }
            Means::Fingers => tr!("prompt-drag"),
        };
        Prompt { cap: Cap::Text(cap), action: tr!("prompt-move") }
    });
    let is_swiped = touch::is_swiped(game, app.settings.touch);
    let single = |number| {
        let button = entry(number);
        let cap = match (means, button.swipe.filter(|_| is_swiped), button.icon) {
            (Means::Bound(layout), ..) => Cap::Text(key(layout, number)),
            (_, Some(swipe), _) => Cap::Text(tr!(format!("swipe-{swipe:?}"))),
            (_, None, Some(icon)) => Cap::Icon(icon),
            (_, None, None) => Cap::Text(tr!("prompt-press")),
        };
        Prompt { cap, action: game.button(options, button.id) }
    };
    steering.into_iter().chain(others.into_iter().map(single)).collect()
}

/// Prompts side by side, in one font.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) font: Font,
}

impl Line<'_> {
    const SPACE: f32 = 2.0 * GAP;

    pub(super) fn height(self) -> f32 {
        self.canvas.line_height(self.font) + if self.font == Font::Small { 2.0 } else { GAP }
    }

    /// How many of the first fit in `width`. One always does.
    pub(super) fn fitting(self, prompts: &[Prompt], width: f32) -> usize {
        let fits = |&count: &usize| count == 1 || self.width(&prompts[..count]) <= width;
        (1..=prompts.len()).take_while(fits).count()
    }

    pub(super) fn width(self, prompts: &[Prompt]) -> f32 {
        let each =
            prompts.iter().map(|it| self.cap_width(it) + self.action_width(it) + Self::SPACE);
        each.sum::<f32>() - Self::SPACE
    }

    /// From the left of `rect`.
    pub(super) fn draw(self, prompts: &[Prompt], rect: Rect) {
        let (canvas, mut rest) = (self.canvas, Rect::around(rect.center(), rect.w, self.height()));
        for prompt in prompts {
            let cap = rest.cut_left(self.cap_width(prompt));
            canvas.fill(cap, theme::RAISED);
            canvas.outline(cap, 1.0, theme::GOLD.alpha(0.7));
            match &prompt.cap {
                Cap::Text(text) => canvas.fit(text, cap, self.font.color(theme::GOLD).centered()),
                Cap::Icon(icon) => touch::draw_icon(&canvas, icon, cap.inset(2.0), theme::GOLD),
            }
            let action = rest.cut_left(self.action_width(prompt) + Self::SPACE);
            let style = self.font.color(theme::TEXT);
            canvas.text(&prompt.action, action.x + 0.75 * GAP, action.center().y, style);
        }
    }

    fn cap_width(self, prompt: &Prompt) -> f32 {
        match &prompt.cap {
            Cap::Text(text) => {
                (self.canvas.text_width(text, self.font) + 1.5 * GAP).max(self.height())
            }
            Cap::Icon(_) => self.height() + GAP,
        }
    }

    fn action_width(self, prompt: &Prompt) -> f32 {
        0.75 * GAP + self.canvas.text_width(&prompt.action, self.font)
    }
}
