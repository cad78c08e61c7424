//! Asks which seat to play on from, and against whom.

use tandem_kit::presentation::clock;
use tandem_kit::view::Viewer;

use crate::client::{Client, Opponents, Playback};
use crate::gfx::theme;
use crate::replay::{Replay, TakeOver};
use crate::sim::{COUNTDOWN_FRAMES, Fate};
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::session::Session;
use crate::ui::widgets::{Button, Ui};
use crate::ui::words;

pub(super) struct TakeOverForm {
    /// Those that are still in the match.
    seats: Vec<u8>,
    seat: u8,
    opponents: Opponents,
}

impl TakeOverForm {
    /// `None` if the match has ended by the frame on show.
    pub(super) fn new(playback: &Playback, viewer: Viewer) -> Option<Self> {
        let (state, all) = (playback.state(), playback.replay().setup().seats.len() as u8);
        let seats: Vec<_> = (0..all)
            .filter(|&seat| !state.departed().contains(seat) && state.fate(seat) == Fate::Playing)
            .collect();
        let followed = seats.iter().find(|&&seat| viewer.seats().contains(seat));
        let seat = *followed.or(seats.first()).filter(|_| !state.has_ended())?;
        Some(Self { seats, seat, opponents: Opponents::Recorded })
    }

    /// `Go::Back` closes only the form.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        app: &mut App,
        playback: &Playback,
    ) -> Option<Go> {
        let (replay, frame) = (playback.replay(), playback.state().frame());
        let buttons = [Button::cancel(), Button::main("start", tr!("play"))];
        let pressed = ui.dialog(&tr!("take-over"), 720.0, &buttons, |ui| {
            let shown = replay.shown_setup(frame);
            let name = |&seat: &u8| shown.seats[usize::from(seat)].name.to_string();
            ui.choice("seat", &tr!("take-over-seat"), &mut self.seat, &self.seats, name);
            if replay.setup().seats.len() > 1 {
                let levels = app
                    .catalogue
                    .find(&replay.setup().options.game)
                    .into_iter()
                    .flat_map(|it| it.bot_levels());
                let bots = levels.map(|level| Opponents::Bots { level });
                let all: Vec<_> = [Opponents::Recorded].into_iter().chain(bots).collect();
                ui.choice("others", &tr!("take-over-others"), &mut self.opponents, &all, describe);
            }
            let time = clock(frame.saturating_sub(COUNTDOWN_FRAMES));
            ui.note(&tr!("take-over-note", time = time), theme::MUTED);
        });
        let from = TakeOver { frame, seat: self.seat };
        let started = (pressed? == "start").then(|| start(replay, from, self.opponents, app));
        Some(started.flatten().unwrap_or(Go::Back))
    }
}

/// If it cannot be done, the user is told why.
pub(in crate::ui) fn start(
    replay: &Replay,
    from: TakeOver,
    opponents: Opponents,
    app: &mut App,
) -> Option<Go> {
    let mut client = Client::take_over(app.client_config(), replay.clone(), from, opponents);
    client.start().inspect_err(|refusal| app.toasts.warn(words::refusal(refusal, None))).ok()?;
    Some(Go::open(Session::new(client, app)))
}

fn describe(opponents: &Opponents) -> String {
    match *opponents {
        Opponents::Recorded => tr!("take-over-recorded"),
        Opponents::Bots { level } => tr!("records-bot", level = level),
    }
}
