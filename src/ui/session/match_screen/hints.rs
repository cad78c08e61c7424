//! A line under the picture with the controls that each person here has yet to use.

use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::sim::{Button, Name, Options, SeatSet, Setup};
use crate::store::settings::Layout;
use crate::ui::app::App;
use crate::ui::input::{ButtonChange, Device, Players};
use crate::ui::prompts::{self, Line, Means};
use crate::ui::touch::{self, STATUS_HEIGHT, Stage};
use crate::ui::widgets::GAP;
use crate::ui::words;

struct Learner {
    name: Name,
    /// What they last played with.
    layout: Layout,
}

pub(super) struct Hints {
    game: &'static GameEntry,
    /// How many buttons the mode has.
    buttons: Button,
    /// By player.
    learners: Vec<Learner>,
    /// Once the line has its room it keeps it, so that the picture stays put.
    has_room: bool,
}

impl Hints {
    pub(super) fn new(
        game: &'static GameEntry,
        (setup, seats): (&Setup, SeatSet),
        players: &Players,
        app: &App,
    ) -> Self {
        let learner = |(player, seat): (usize, u8)| {
            let devices = [app.last_device, Device::Keyboard].into_iter();
            let layout = devices.flat_map(|it| players.users_of(it)).find(|it| it.0 == player);
            Learner {
                name: setup.seats[usize::from(seat)].name.clone(),
                layout: layout.map_or(Layout::Pad, |it| it.1),
            }
        };
        let buttons = game.buttons_in(&setup.options).len() as Button;
        Self {
            game,
            buttons,
            learners: seats.iter().enumerate().map(learner).collect(),
            has_room: false,
        }
    }

    /// `device` is `None` for a finger.
    pub(super) fn hear(
        &mut self,
        changes: &[ButtonChange],
        device: Option<Device>,
        players: &Players,
        app: &mut App,
    ) {
        for &ButtonChange { player, button, .. } in
            changes.iter().filter(|it| it.down && app.settings.key_hints)
        {
            let Some(learner) = self.learners.get_mut(player) else { continue };
            let users = device.map(|it| players.users_of(it)).unwrap_or_default();
            let layout = users.into_iter().find(|it| it.0 == player).map(|it| it.1);
            learner.layout = layout.unwrap_or(learner.layout);
            let means = layout.map_or(Means::Fingers, Means::Bound);
            app.learnt.add(&learner.name, &control(self.game, means, button, app));
        }
    }

    /// Takes the line's room from the bottom of the picture, above any status there.
    pub(super) fn place(&mut self, stage: &mut Stage, has_status: bool, app: &App) -> Option<Rect> {
        self.has_room =
            self.has_room || self.learners.iter().any(|it| !self.unused(it, app).1.is_empty());
        let Stage { picture, status, .. } = stage;
        self.has_room.then(|| {
            if has_status && picture.contains(status.center()) {
                picture.cut_bottom(status.h);
            }
            picture.cut_bottom(STATUS_HEIGHT).narrowed(GAP)
        })
    }

    /// As many as fit. Each that is used makes way for the next.
    pub(super) fn draw(&self, canvas: &Canvas<'_>, rect: Rect, options: &Options, app: &App) {
        let (line, people) = (Line { canvas: *canvas, font: Font::Small }, self.learners.len());
        let wanting = self.learners.iter().map(|it| (&it.name, self.unused(it, app)));
        // Where not all have room, they take turns.
        let wanting = Vec::from_iter(wanting.filter(|it| !it.1.1.is_empty()));
        let columns = people.min((rect.w / 300.0) as usize).max(1);
        for (place, (name, (means, buttons))) in wanting.into_iter().take(columns).enumerate() {
            let mut room = rect.cell(place, [columns, 1], GAP);
            let name = if people > 1 { format!("{}: ", words::short(name)) } else { String::new() };
            let (prompts, indent) = (
                prompts::of(app, (self.game, options), means, &buttons),
                canvas.text_width(&name, line.font),
            );
            let prompts = &prompts[..line.fitting(&prompts, room.w - indent)];
            room = Rect::around(room.center(), indent + line.width(prompts), room.h);
            canvas.text(&name, room.x, room.center().y, line.font.color(theme::ACCENT));
            room.cut_left(indent);
            line.draw(prompts, room);
        }
    }

    fn unused(&self, learner: &Learner, app: &App) -> (Means, Vec<Button>) {
        let means = if app.uses_touch && self.learners.len() == 1 {
            Means::Fingers
        } else {
            Means::Bound(learner.layout)
        };
        let can_be_hinted = |&number: &Button| match means {
            Means::Bound(layout) => app
                .settings
                .bindings
                .of(self.game.id, layout)
                .nth(number.into())
                .is_some_and(|it| !it.1.is_empty()),
            // A button on the screen is its own hint.
            Means::Fingers => {
                let button = &self.game.buttons[usize::from(number)];
                touch::is_direction(self.game, button.id)
                    || button.swipe.is_some() && touch::is_swiped(self.game, app.settings.touch)
            }
        };
        let all = (0..self.buttons).filter(|_| app.settings.key_hints).filter(can_be_hinted);
        (
            means,
            all.filter(|&it| !app.learnt.has(&learner.name, &control(self.game, means, it, app)))
                .collect(),
        )
    }
}

/// What is remembered of a button. One direction that steers stands for all four.
fn control(game: &GameEntry, means: Means, button: Button, app: &App) -> String {
    let id = game.buttons[usize::from(button)].id;
    let device = match means {
        Means::Bound(layout) => layout.id(),
        Means::Fingers if touch::is_swiped(game, app.settings.touch) => "swipes",
        Means::Fingers => "touch",
    };
    format!("{}.{device}.{}", game.id, if touch::is_direction(game, id) { "steering" } else { id })
}
