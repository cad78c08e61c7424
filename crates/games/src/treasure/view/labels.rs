//! The words over the field: the goal, what lies within reach, and names.

use tandem_core::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND, Setup};
use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme, vec2};

use super::WORDS;
use super::pane::Pane;
use crate::action_view::Overlay;
use crate::treasure::beetle::Beetle;
use crate::treasure::sight::Sight;

/// The goal stays up until this frame.
pub(super) const GOAL_FRAMES: u32 = COUNTDOWN_FRAMES + 4 * FRAMES_PER_SECOND;

/// At the top of the first strip that has room. Gives its place.
pub(super) fn goal(canvas: &Canvas<'_>, strips: &[Rect]) -> Option<Rect> {
    const PADDING: f32 = 6.0;
    let text = WORDS.get("goal");
    let width = (canvas.area().w - 6.0 * PADDING)
        .min(canvas.text_width(&text, Font::Body) + 1.0)
        .min(900.0);
    let lines = canvas.wrap(&text, Font::Body, width).len() as f32;
    let height = lines * canvas.line_height(Font::Body);
    let strip = strips.iter().find(|strip| strip.h > height + 3.0 * PADDING)?;
    let words =
        Rect::around(vec2(strip.center().x, strip.y + PADDING + height / 2.0), width, height);
    let card = words.inset(-PADDING).narrowed(-PADDING);
    canvas.panel(card, theme::PANEL, theme::GOLD);
    let style = Font::Body.color(theme::TEXT).centered().within(width);
    canvas.passing().paragraph(&text, words.center().x, words.y, style);
    Some(card)
}

/// What the viewer may need comes before other beetles' names.
pub(super) fn of_pane(overlay: &mut Overlay<'_>, pane: &Pane, setup: &Setup) {
    if let Some((me, figure)) = pane.own_figure() {
        let hints = hints(&pane.sight, me);
        if !hints.is_empty() {
            overlay.label(figure, Font::Label, &hints);
        }
    }
    overlay.avoid(pane.figures().map(|(_, figure)| figure));
    for (beetle, figure) in pane.figures().filter(|it| !pane.sight.is_viewer(it.0.seat)) {
        if let Some(seat) = setup.seats.get(usize::from(beetle.seat)) {
            let name = (seat.name.to_string(), beetle.team.color().lighter(0.45));
            overlay.label(figure, Font::Small, &[name]);
        }
    }
}

/// Whether the viewer is hidden, and what lies within its reach.
fn hints(sight: &Sight, me: &Beetle) -> Vec<(String, Color)> {
    let mut lines = Vec::new();
    if sight.is_under_tornado(me.at) {
        lines.push((WORDS.get("hidden"), theme::ACCENT));
    }
    let within_reach = (sight.finds.iter())
        .filter(|find| me.load.is_none() && find.at.is_within(sight.rules.reach, me.at))
        .filter_map(|find| Some((find.at, find.kind?)))
        .min_by_key(|&(spot, _)| (spot - me.at).length_squared());
    if let Some((_, kind)) = within_reach {
        lines.extend(kind.effect().map(|effect| (effect.name(), effect.color())));
        lines.push((format!("{} {}", kind.name(), sight.rules.value(kind)), theme::GOLD));
    }
    lines
}
