//! One match, played or watched.

use web_time::Instant;

use super::absence::{self, Choice, Wait};
use super::hud::{self, Countdown};
use super::result::{self, Results};
use super::{Exit, Race, Table, pause};
use crate::catalogue::view::{MatchView, Scene, Viewer};
use crate::catalogue::{Catalogue, GameEntry};
use crate::client::{Client, Summary};
use crate::gfx::Canvas;
use crate::gfx::page::{self, Offer, TouchControls};
use crate::room::{Command, Contest, PauseStatus, Room};
use crate::sim::{SeatSet, Setup};
use crate::store::replays;
use crate::ui::input::{ButtonChange, Device, InputEvent, Players, Press};
use crate::ui::plot::Plots;
use crate::ui::touch;
use crate::ui::viewer::{Deck, Wish};
use crate::ui::widgets::Ui;

/// The last explosion plays out, and keys pressed in the heat of it reach no button.
const ENDING_SECONDS: f32 = 1.8;
/// A spectator's chat sits above the timeline.
const DECK_HEIGHT: f32 = 144.0;

enum Role {
    Playing { view: MatchView, seats: SeatSet },
    Watching(Deck),
}

pub(super) struct MatchScreen {
    game: &'static GameEntry,
    role: Role,
    players: Players,
    plots: Plots,
    /// Some frames were never on this screen, or have been taken back, so the plots are wrong.
    has_jumped: bool,
    countdown: Countdown,
    pause: Option<PauseStatus>,
    wait: Option<Wait>,
    /// The menu is up without a pause: for a spectator, or a player with no pauses left.
    has_own_menu: bool,
    shows_network: bool,
    is_stalled: bool,
    summary: Option<Summary>,
    seconds_since_end: f32,
}

impl MatchScreen {
    pub(super) fn new(
        setup: &Setup,
        client: &mut Client,
        catalogue: &Catalogue,
    ) -> Option<Box<Self>> {
        let game = catalogue.find(&setup.options.game).ok()?;
        let (role, people) = if let Some(playback) = client.watching() {
            (Role::Watching(Deck::new(playback, catalogue)), 0)
        } else {
            let seats = client.contest()?.seats_of(client.room().map(Room::me)?);
            (Role::Playing { view: MatchView::new(game, setup), seats }, seats.len())
        };
        Some(Box::new(Self {
            game,
            role,
            players: Players::new(game.id, people),
            plots: Plots::new(game, setup),
            has_jumped: false,
            countdown: Countdown::default(),
            pause: None,
            wait: None,
            has_own_menu: false,
            shows_network: false,
            is_stalled: false,
            summary: None,
            seconds_since_end: 0.0,
        }))
    }

    pub(super) fn name(&self) -> &'static str {
        match self.role {
            _ if self.wait.is_some() => "waiting",
            _ if self.shows_menu() => "pause",
            _ if self.pause.is_some() => "resuming",
            Role::Watching(_) => "spectating",
            _ if self.has_finished() => "ending",
            _ if self.is_stalled => "stalled",
            _ if self.countdown.is_running() => "countdown",
            Role::Playing { .. } => "match",
        }
    }

    pub(super) fn finish(&mut self, summary: Summary) {
        self.summary = Some(summary);
        self.has_own_menu = false;
    }

    pub(super) fn jump(&mut self) {
        if let Role::Playing { view, .. } = &mut self.role {
            view.reset();
            self.has_jumped = true;
        }
    }

    pub(super) fn has_finished(&self) -> bool {
        self.summary.is_some()
    }

    /// Once the ending has been seen.
    pub(super) fn take_results(
        &mut self,
        Table { client, app, .. }: &mut Table<'_>,
    ) -> Option<Results> {
        let summary = self.summary.take_if(|_| self.seconds_since_end > ENDING_SECONDS)?;
        let mut plots = Plots::new(self.game, &summary.header.setup);
        let replay = match client.watching() {
            Some(playback) => Some(playback.replay().clone()),
            None if self.has_jumped || summary.header.resumed_at.is_some() => {
                summary.replay.as_ref().and_then(|path| replays::load(path, app.catalogue).ok())
            }
            None => {
                return Some(Results::new(
                    self.game,
                    summary,
                    std::mem::replace(&mut self.plots, plots),
                ));
            }
        };
        if let Some(replay) = replay {
            Race::new(self.game, replay).run(|state| plots.observe(state));
        }
        Some(Results::new(self.game, summary, plots))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        race: Option<&mut Race>,
    ) -> Option<Exit> {
        self.follow_halts(ui, table.client, table.app.now);
        let is_covered = self.shows_menu() || self.wait.is_some() || table.chat.is_open;
        let mut is_at_end = true;
        let mut lift = 0.0;
        match &mut self.role {
            Role::Playing { .. } => self.draw_play(&ui.canvas, table.client, race),
            Role::Watching(deck) => {
                let playback = table.client.watching()?;
                if is_covered {
                    deck.watch(&ui.canvas, playback);
                } else if deck.show(ui, playback) == Some(Wish::Leave) {
                    self.has_own_menu = true;
                }
                (is_at_end, lift) = (playback.state().frame() >= playback.end(), DECK_HEIGHT);
            }
        }
        hud::connection(ui, table, self.shows_network);
        self.is_stalled = hud::stall_notice(&ui.canvas, table.client);
        self.show_absences(ui, table, is_at_end);
        if let Some(summary) = self.summary.as_ref().filter(|_| is_at_end) {
            result::banner(&ui.canvas, summary, self.seconds_since_end);
            self.seconds_since_end += ui.canvas.elapsed().max(f32::EPSILON);
        }
        let mut exit = None;
        if self.shows_menu() {
            let (status, own) = (self.pause.as_ref(), &mut self.has_own_menu);
            exit = ui.beneath(table.chat.is_open, |ui| pause::menu(ui, table, status, own));
        }
        if !is_covered && !self.has_finished() {
            page::offer(|| Offer::Touch(self.touch_controls(table)));
        }
        table.chat_overlay(ui, lift);
        exit
    }

    fn show_absences(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, is_at_end: bool) {
        let (absences, now) = (table.absences(), table.app.now);
        let has_run_dry = matches!(self.role, Role::Watching(_))
            && is_at_end
            && absences.iter().any(|absence| !absence.has_stand_in);
        match &mut self.wait {
            _ if self.summary.is_some() => {}
            None if has_run_dry => absence::card(&ui.canvas, absences),
            None => absence::strip(&ui.canvas, absences),
            Some(wait) => match ui.beneath(table.chat.is_open, |ui| wait.show(ui, absences, now)) {
                Some(Choice::Chat) => {
                    self.let_go(table.client);
                    table.chat.open(false, ui.uses_pad());
                }
                Some(Choice::StopWaiting) => drop(table.command(Command::EndGame)),
                None => {}
            },
        }
    }

    fn touch_controls(&self, table: &Table<'_>) -> TouchControls {
        let view = match &self.role {
            Role::Playing { view, .. } => Some(view),
            Role::Watching(_) => None,
        };
        let speed = view.zip(table.client.state()).and_then(|(view, state)| view.drag_speed(state));
        let (bindings, is_online) = (&table.app.settings.bindings, table.client.is_online());
        touch::controls(bindings, view.map(MatchView::entry), speed, is_online)
    }

    fn draw_play(&mut self, canvas: &Canvas<'_>, client: &mut Client, race: Option<&mut Race>) {
        let cues = client.take_cues();
        let elapsed = if self.is_halted() { 0.0 } else { canvas.elapsed() };
        let (Role::Playing { view, seats }, Some(state)) = (&mut self.role, client.state()) else {
            return;
        };
        let viewer = if seats.is_empty() { Viewer::Everything } else { Viewer::Playing(*seats) };
        view.draw(canvas, &Scene { state, cues: &cues, viewer, elapsed });
        race.into_iter().for_each(|race| race.show(canvas, state.frame(), elapsed));
        self.plots.observe(state);
        if self.summary.is_none() && self.wait.is_none() {
            self.countdown.show(canvas, state.frame(), self.pause.as_ref());
        }
    }

    fn shows_menu(&self) -> bool {
        self.has_own_menu || matches!(self.pause, Some(PauseStatus::Paused { .. }))
    }

    fn is_halted(&self) -> bool {
        self.pause.is_some() || self.wait.is_some()
    }

    /// A pause or a wait lets go of all keys. Those held through its end go down as play resumes.
    fn follow_halts(&mut self, ui: &Ui<'_>, client: &mut Client, now: Instant) {
        let (had_menu, was_halted) = (self.shows_menu(), self.is_halted());
        self.pause = client.contest().and_then(Contest::pause_status);
        if !client.contest().is_some_and(Contest::is_stopped) {
            self.wait = None;
        } else if self.wait.is_none() {
            (self.wait, self.has_own_menu) = (Some(Wait::new(now)), false);
            client.forget_presses();
        }
        if self.shows_menu() && !had_menu {
            ui.canvas.play("menu-pause");
            self.let_go(client);
        } else if was_halted && !self.is_halted() {
            send(client, self.players.held());
        }
    }

    fn let_go(&mut self, client: &mut Client) {
        self.players.release_all();
        client.release_buttons();
    }

    pub(super) fn intercept(&mut self, event: InputEvent, table: &mut Table<'_>) -> bool {
        if table.chat.is_open {
            return false;
        }
        if let Some(wait) = &mut self.wait {
            self.players.handle(table.app.now, &table.app.settings.bindings, event);
            if let InputEvent::Press(press) = event {
                wait.hear_press(table.app.now);
                self.shows_network ^= table.app.general_action(press) == Some("overlay");
            }
            return !wait.has_buttons();
        }
        let is_playing = !self.shows_menu() && matches!(self.role, Role::Playing { .. });
        if is_playing {
            let changes = self.players.handle(table.app.now, &table.app.settings.bindings, event);
            let is_the_games = matches!(event, InputEvent::Press(_)) && !changes.is_empty();
            if self.pause.is_none() {
                send(table.client, changes);
            }
            if is_the_games {
                return true;
            }
        }
        match event {
            InputEvent::FocusLost if is_playing && !table.client.is_online() => {
                self.open_menu(table)
            }
            InputEvent::Press(press) if self.general_action(press, table) => return true,
            InputEvent::Press(press) if table.app.general_action(press).is_some() => return false,
            _ => {}
        }
        is_playing
    }

    fn general_action(&mut self, press: Press, table: &mut Table<'_>) -> bool {
        let is_online = table.client.is_online();
        match table.app.general_action(press) {
            Some("pause") if !self.shows_menu() => self.open_menu(table),
            Some("restart") if !is_online => drop(table.start()),
            Some("overlay") => self.shows_network ^= true,
            Some("desync") if self.shows_network => drop(table.command(Command::InjectDesync)),
            Some(id @ ("chat" | "team_chat")) if is_online && !self.shows_menu() => {
                self.let_go(table.client);
                let team_only = id == "team_chat" && table.has_team();
                table.chat.open(team_only, press.device != Device::Keyboard);
            }
            _ => return false,
        }
        true
    }

    fn open_menu(&mut self, table: &mut Table<'_>) {
        self.let_go(table.client);
        match self.role {
            Role::Playing { .. } if self.has_finished() => {}
            Role::Playing { .. } => self.has_own_menu = !table.command(Command::Pause),
            Role::Watching(_) => self.has_own_menu = true,
        }
    }
}

fn send(client: &mut Client, changes: Vec<ButtonChange>) {
    for ButtonChange { player, button, down } in changes {
        client.set_button(player, button, down);
    }
}
