//! One match, played or watched.

mod announcement;
mod controls;
mod hints;
mod sideline;

use tandem_kit::view::{MatchView, Scene, Viewer};

use hints::Hints;

use super::absence::{self, Choice, Wait};
use super::chat::Chat;
use super::hud::{self, Countdown};
use super::result::{self, Results};
use super::{Exit, Race, Table, night, pause, status, stream};
use crate::catalogue::GameEntry;
use crate::client::{Client, ClientEvent, Summary};
use crate::gfx::{Canvas, Rect, Vec2, theme};
use crate::room::{Command, Notice, PauseStatus, Room};
use crate::sim::{SeatSet, Setup, State};
use crate::store::replays;
use crate::ui::app::App;
use crate::ui::input::{Analog, Players};
use crate::ui::plot::Plots;
use crate::ui::rehearsal::Rehearsal;
use crate::ui::touch::{Extras, Stage, Thumbs};
use crate::ui::viewer::{Deck, Wish};
use crate::ui::widgets::Ui;

/// The last explosion plays out, and keys pressed in the heat of it reach no button.
const ENDING_SECONDS: f32 = 1.8;

enum Role {
    Playing { view: MatchView, seats: SeatSet },
    Watching(Deck),
}

pub(super) struct MatchScreen {
    game: &'static GameEntry,
    role: Role,
    players: Players,
    people: usize,
    hints: Hints,
    thumbs: Thumbs,
    analog: Analog,
    /// It has undo, redo and hints.
    is_practice: bool,
    /// Whether keys reached the match in the last frame.
    was_listening: bool,
    chat_place: Rect,
    pointer: Vec2,
    /// While it is there, it has the keys and the picture.
    practice: Option<Box<Rehearsal>>,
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
    pub(super) fn new(setup: &Setup, client: &mut Client, app: &App) -> Option<Box<Self>> {
        let catalogue = app.catalogue;
        let game = catalogue.find(&setup.options.game).ok()?;
        let delay = client.scoreboard().delay_seconds;
        let (role, seats) = if let Some(playback) = client.watching() {
            (Role::Watching(Deck::new(playback, catalogue).delayed(delay)), SeatSet::EMPTY)
        } else {
            let contest = client.contest()?;
            let seats = contest.seats_of(client.room().map(Room::me)?);
            (Role::Playing { view: MatchView::new(game, &contest.shown_setup()), seats }, seats)
        };
        let numbers = client.room().map(Room::people_here).unwrap_or_default();
        let posts =
            Vec::from_iter(numbers.iter().filter_map(|&it| app.couch.posts.get(it).copied()));
        let people = seats.len();
        let players = if posts.len() == people {
            Players::at(game.id, posts)
        } else {
            Players::new(game.id, people)
        };
        let players = players.with_buttons(game.buttons_in(&setup.options).len());
        Some(Box::new(Self {
            game,
            role,
            hints: Hints::new(game, (setup, seats), &players, app),
            players,
            people,
            thumbs: Thumbs::new(game),
            analog: Analog::new(game, people),
            is_practice: client.is_practising(),
            was_listening: false,
            chat_place: Rect::default(),
            pointer: Vec2::NAN,
            practice: None,
            plots: Plots::new(game, setup, seats),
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

    /// A newcomer's seat takes their name.
    pub(super) fn hear(&mut self, event: &ClientEvent, client: &Client) {
        if let (
            ClientEvent::Notice(Notice::DroppedIn { .. }),
            Role::Playing { view, .. },
            Some(contest),
        ) = (event, &mut self.role, client.contest())
        {
            *view = MatchView::new(self.game, &contest.shown_setup());
        }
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
        let plotted = summary.own_seats.iter().chain(summary.result.winners.iter()).collect();
        let mut plots = Plots::new(self.game, &summary.shown_setup, plotted);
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
        self.adopt_held_keys(table);
        self.send_axes(table, ui.canvas.elapsed());
        let roster = table.client.roster();
        let has_status =
            table.client.is_online() || roster.is_some_and(|it| it.settings().first_to > 0);
        let has_thumbs = table.app.uses_touch && self.people > 0;
        let extras = match table.has_chat() {
            true => Extras::Chat,
            false if self.is_practice => Extras::Tools,
            false => Extras::None,
        };
        self.thumbs.stage = match has_thumbs {
            true => Stage::for_thumbs(
                ui.canvas.area(),
                (self.game, table.app.settings.touch),
                has_status,
                extras,
            ),
            false => Stage::bare(&ui.canvas, has_status, extras),
        };
        let hints = self.hints.place(&mut self.thumbs.stage, has_status, table.app);
        let Stage { mut picture, status, .. } = self.thumbs.stage;
        let is_covered = self.shows_menu() || self.wait.is_some() || table.chat.is_open;
        ui.canvas.fill(ui.canvas.visible(), theme::WELL);
        let mut is_at_end = true;
        let is_practising = self.draw_practice(&ui.canvas.part(picture), table.client, table.app);
        match &mut self.role {
            Role::Playing { .. } if is_practising => {}
            Role::Playing { .. } => self.draw_play(&ui.canvas.part(picture), table.client, race),
            Role::Watching(deck) => {
                let (playback, area) = (table.client.watching()?, Rect { h: status.y, ..picture });
                self.has_own_menu |=
                    ui.beneath(is_covered, |ui| deck.show(ui, area, playback)) == Some(Wish::Leave);
                (is_at_end, picture) = (playback.state().frame() >= playback.end(), deck.stage);
            }
        }
        if let Some(line) = hints.filter(|_| !is_covered && !self.has_finished()) {
            self.hints.draw(&ui.canvas, line, &self.setup().options, table.app);
        }
        self.send_thumbs(table);
        // Chat by a pad has its keyboard where the touch buttons are.
        let has_keypad = table.chat.is_open && ui.uses_pad();
        let tool = ui.beneath(self.shows_menu() || has_keypad, |ui| {
            self.thumbs.draw(ui, &self.setup().options, !table.app.uses_touch)
        });
        if let Some(tool) = tool.filter(|_| self.is_practice && !is_covered) {
            table.use_tool(tool);
        }
        if is_covered && !table.chat.is_open {
            table.chat.unread.tell_what_is_said(&mut table.app.toasts);
        }
        if has_status {
            let standing = self.standing(table.client, table.app);
            status::draw(&ui.canvas, status, table, standing);
        }
        let canvas = ui.canvas.part(picture);
        if self.shows_network {
            hud::network(&canvas, table);
        }
        self.is_stalled = hud::stall_notice(&canvas, table.client);
        self.show_absences(ui, table, is_at_end.then_some(&canvas));
        if let Some(summary) = self.summary.as_ref().filter(|_| is_at_end) {
            result::banner(&canvas, summary, self.seconds_since_end);
            self.seconds_since_end += ui.canvas.elapsed().max(f32::EPSILON);
        }
        let (was_writing, mut exit) = (table.chat.is_open, None);
        if self.shows_menu() {
            let was_practising = self.is_sidelined(table.client).then_some(is_practising);
            let mut practises = was_practising;
            let (about, own) = ((self.pause.as_ref(), self.people), &mut self.has_own_menu);
            exit = ui.beneath(was_writing, |ui| pause::menu(ui, table, about, own, &mut practises));
            if practises != was_practising {
                self.toggle_practice(table.client, table.app);
            }
        }
        self.chat_place = Chat::place(self.thumbs.stage.picture, ui.canvas.is_compact());
        if was_writing {
            table.chat_overlay(ui, self.chat_place);
        }
        exit
    }

    /// What the picture does not tell the people here about their own part in it.
    fn standing(&self, client: &Client, app: &App) -> Option<String> {
        let (room, roster) = (client.room()?, client.room()?.roster()?);
        match self.role {
            Role::Playing { seats, .. }
                if self.is_sidelined(client) && !has_left(seats, client.state()?) =>
            {
                let key =
                    if app.uses_touch { tr!("action-pause") } else { app.general_key("restart") };
                Some(tr!(
                    if self.practice.is_some() { "standing-practising" } else { "standing-out" },
                    key = key
                ))
            }
            Role::Playing { seats, .. } if !seats.is_empty() => {
                has_left(seats, client.state()?).then(|| tr!("standing-left"))
            }
            _ if roster.seat_of(room.me()).is_some() => Some(tr!("standing-next")),
            _ => night::own_place(client).map(|(text, _)| text),
        }
    }

    pub(super) fn has_been_seen_out(&self) -> bool {
        self.seconds_since_end > 2.0 * ENDING_SECONDS
    }

    /// The match under its scoreboard, and nothing else.
    pub(super) fn stream(&mut self, ui: &mut Ui<'_>, client: &mut Client) {
        let setup = self.setup().clone();
        let is_at_end = client.watching().is_none_or(|it| it.state().frame() >= it.end());
        let result = self.summary.as_ref().filter(|_| is_at_end).map(|it| it.credit.winners);
        let mut area = ui.canvas.area();
        ui.canvas.fill(ui.canvas.visible(), theme::WELL);
        stream::scoreboard(&ui.canvas, &mut area, client, &setup, result.unwrap_or(SeatSet::EMPTY));
        let canvas = ui.canvas.part(area);
        match (&mut self.role, client.watching()) {
            (Role::Watching(deck), Some(playback)) => deck.play(&canvas, playback),
            _ => self.draw_play(&canvas, client, None),
        }
        if let Some(summary) = self.summary.as_ref().filter(|_| is_at_end) {
            result::banner(&canvas, summary, self.seconds_since_end);
            self.seconds_since_end += ui.canvas.elapsed().max(f32::EPSILON);
        }
    }

    /// `end` is the picture, if it shows all that there is so far.
    fn show_absences(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, end: Option<&Canvas<'_>>) {
        let (absences, now) = (table.absences(), table.app.now);
        let holds_up_feed =
            self.people == 0 && absences.iter().any(|absence| !absence.has_stand_in);
        match (&mut self.wait, end) {
            _ if self.summary.is_some() => {}
            (Some(wait), _) => {
                match ui.beneath(table.chat.is_open, |ui| wait.show(ui, absences, now)) {
                    Some(Choice::Chat) => {
                        self.let_go(table.client);
                        table.chat.open(None, ui.uses_pad());
                    }
                    Some(Choice::StopWaiting) => drop(table.command(Command::EndGame)),
                    None => {}
                }
            }
            (None, Some(canvas)) if holds_up_feed => absence::card(canvas, absences),
            (None, _) => {}
        }
    }

    fn draw_play(&mut self, canvas: &Canvas<'_>, client: &mut Client, race: Option<&mut Race>) {
        client.look_ahead();
        let cues = client.take_cues();
        let elapsed = if self.is_halted() { 0.0 } else { canvas.elapsed() };
        let (Role::Playing { view, seats }, Some(contest)) = (&mut self.role, client.contest())
        else {
            return;
        };
        let (state, moment) = (contest.state(), contest.moment());
        let viewer = viewer(*seats, view.setup(), state);
        let [own, inset] = if race.is_some() { Race::place(canvas) } else { [*canvas; 2] };
        self.analog.place(&own);
        view.draw(&own, &Scene::at(moment, &cues, viewer, elapsed).advised(client.hint()));
        race.into_iter().for_each(|race| race.show(&inset, state.frame(), elapsed));
        self.plots.observe(state);
        self.thumbs.advance(view.drag_speed(state, self.thumbs.held()), elapsed);
        if self.summary.is_none() && self.wait.is_none() {
            let areas = view.announcement_areas();
            self.countdown.show(&own, &areas, state.frame(), self.pause.as_ref());
            let is_starting =
                self.countdown.is_running() && self.people > 0 && self.pause.is_none();
            if let Some(roster) = client.roster().filter(|_| is_starting) {
                announcement::draw(&own, &areas, roster);
            }
        }
    }

    fn setup(&self) -> &Setup {
        match &self.role {
            Role::Playing { view, .. } => view.setup(),
            Role::Watching(deck) => deck.setup(),
        }
    }

    fn shows_menu(&self) -> bool {
        self.has_own_menu || matches!(self.pause, Some(PauseStatus::Paused { .. }))
    }

    fn is_halted(&self) -> bool {
        self.pause.is_some() || self.wait.is_some()
    }
}

fn has_left(own: SeatSet, state: &State) -> bool {
    !own.is_empty() && !state.has_ended() && own.iter().all(|seat| state.departed().contains(seat))
}

/// Whoever has left a team sees what a team-mate sees, and so learns nothing to pass on.
fn viewer(own: SeatSet, setup: &Setup, state: &State) -> Viewer {
    let is_mate = |&seat: &u8| {
        !state.departed().contains(seat) && own.iter().any(|it| setup.side(it) == setup.side(seat))
    };
    match (0..setup.seats.len() as u8).find(is_mate) {
        _ if own.is_empty() => Viewer::Everything,
        Some(mate) if has_left(own, state) => Viewer::Following(mate),
        _ => Viewer::Playing(own),
    }
}
