//! The touch controls of a match, which stand for the keys that its actions are bound to.

use crate::catalogue::GameEntry;
use crate::gfx::page::{TouchButton, TouchControls};
use crate::gfx::tr;
use crate::store::settings::{Action, Bindings, Control, GENERAL, Layout};

/// A spectator has no `game` to play.
pub(super) fn controls(
    bindings: &Bindings,
    game: Option<&GameEntry>,
    drag_speed: Option<f32>,
    is_online: bool,
) -> TouchControls {
    let button = |(action, keys): (Action, &[Control]), label| {
        Some(TouchButton { id: action.id, label, key: keys.first()?.name() })
    };
    let of_game = game.into_iter().flat_map(|game| {
        let bound = bindings.of(game.id, Layout::Keys);
        bound.filter_map(move |bound| button(bound, game.text("button", bound.0.id)))
    });
    let general = bindings
        .of(GENERAL, Layout::Keys)
        .filter(|(action, _)| action.id == "pause" || (action.id == "chat" && is_online))
        .filter_map(|bound| button(bound, tr!(format!("action-{}", bound.0.id))));
    TouchControls { game: of_game.collect(), general: general.collect(), drag_speed }
}
