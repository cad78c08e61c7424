//! The words that tell people which tank is theirs.

use tandem_core::sim::Setup;
use tandem_kit::gfx::{Canvas, Font, Rect, Vec2};
use tandem_kit::view::{Scene, Viewer};

use super::{WORDS, color_of};
use crate::action_view::Overlay;
use crate::tanks::game::Tanks;

/// Of a tank with its health bar.
const SIDE: f32 = 54.0;

/// `players` has each seat that has a tank, and its place in the arena.
pub(super) fn draw(
    overlay: &mut Overlay<'_>,
    [screen, arena]: [&Canvas<'_>; 2],
    (setup, game): (&Setup, &Tanks),
    scene: &Scene<'_>,
    players: &[(u8, Vec2)],
) {
    let figure = |at| arena.rect_on(screen, Rect::around(at, SIDE, SIDE).overlap(arena.area()));
    let name = |seat: u8| setup.seats[usize::from(seat)].name.to_string();
    let own = scene.own_seats();
    let ours = players.iter().filter(|player| own.contains(player.0));
    ours.clone().for_each(|&(_, at)| overlay.keep_clear("the player's tank", figure(at)));
    // Starts are dealt, so people must find their tanks. Two here may also have one colour.
    let are_alike = game.terms.has_teams && own.len() > 1;
    for &(seat, at) in ours.filter(|player| are_alike || game.player(player.0).shield_frames > 0) {
        let (text, font) = if own.len() == 1 {
            (WORDS.get("you"), Font::Label)
        } else {
            (name(seat), Font::Small)
        };
        if let Some(tag) = overlay.label(figure(at), font, &[(text, color_of(screen, game, seat))])
        {
            overlay.keep_clear("the tag of the player's tank", tag);
        }
    }
    if game.terms.has_teams && !matches!(scene.viewer, Viewer::Playing(_)) && !screen.is_compact() {
        for &(seat, at) in players {
            overlay.label(figure(at), Font::Small, &[(name(seat), color_of(screen, game, seat))]);
        }
    }
}
