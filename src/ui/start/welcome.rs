//! Asks a guest who came by a link for a name.

use super::enter;
use crate::gfx::theme;
use crate::room::Wish;
use crate::transport::Invite;
use crate::ui::app::App;
use crate::ui::screen::{Activity, Go, Screen};
use crate::ui::settings::Typed;
use crate::ui::widgets::{Button, Ui};

struct Welcome {
    link: String,
    wish: Wish,
    name: Typed,
}

pub(in crate::ui) fn follow(link: String, app: &mut App) -> Go {
    let wish = if Invite::is_to_watch(&link) { Wish::Watch } else { Wish::Play { ready: false } };
    follow_as(link, wish, app)
}

/// Straight to the room for somebody who has a name, and for a link that only has a fault to report.
pub(in crate::ui) fn follow_as(link: String, wish: Wish, app: &mut App) -> Go {
    let is_sound = crate::client::meet::room_name(&link).is_some();
    if app.settings.chosen_name().is_none() && is_sound {
        Go::open(Welcome { link, wish, name: Typed::own_name(&app.settings) })
    } else {
        enter(&link, wish, app)
    }
}

impl Screen for Welcome {
    fn name(&self) -> &'static str {
        "welcome"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        let go = tr!(if self.wish == Wish::Watch { "watch" } else { "join" });
        let mut is_sent = false;
        let pressed =
            ui.dialog(&tr!("welcome"), 640.0, &[Button::cancel(), Button::main("go", go)], |ui| {
                ui.prefer("name");
                ui.note(&tr!("welcome-note"), theme::TEXT);
                is_sent = self.name.show(ui, ui.row(), ["", &tr!("your-name")], &mut app.settings);
            });
        match pressed.or(is_sent.then_some("go"))? {
            "go" => match enter(&self.link, self.wish, app) {
                Go::Open(screen) => Some(Go::Replace(screen)),
                other => Some(other),
            },
            _ => Some(Go::Back),
        }
    }

    fn activity(&self) -> Activity {
        Activity { follows_link: true, ..Activity::default() }
    }
}
