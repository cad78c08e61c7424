//! The controls on a touch screen, with a sketch of where they then are.

use crate::gfx::theme;
use crate::store::settings::{Side, TOUCH_SIZES};
use crate::ui::app::App;
use crate::ui::touch::{self, Extras, Stage};
use crate::ui::widgets::Ui;

pub(super) fn show(ui: &mut Ui<'_>, app: &mut App) {
    let (games, settings) = (app.catalogue.games, &mut app.settings.touch);
    let swiped = games.iter().find(|game| touch::has_swipes(game));
    if swiped.is_some() {
        ui.switch("swipes", &tr!("touch-swipes"), &mut settings.swipes);
        ui.note(&tr!("help-touch-swiped"), theme::MUTED);
    }
    ui.slider("touch-size", &tr!("touch-size"), &mut settings.size, (TOUCH_SIZES, 20), |it| {
        format!("{it}%")
    });
    let name = |side: &Side| tr!(format!("thumb-{side:?}"));
    ui.choice(
        "moving_thumb",
        &tr!("touch-thumb"),
        &mut settings.moving_thumb,
        &[Side::Left, Side::Right],
        name,
    );
    let (game, screen) = (swiped.unwrap_or(&games[0]), ui.canvas.area());
    let sketch = ui.canvas.fitted(ui.strip(0.4 * screen.h), screen.w, screen.h);
    Stage::for_thumbs(screen, (game, *settings), false, Extras::None).sketch(&sketch, game);
}
