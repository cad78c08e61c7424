//! A client on screen, from connecting through the room and its matches to leaving.

mod absence;
mod bots;
mod bracket;
mod calm;
mod chat;
mod departure;
mod desync;
mod driver;
mod game_page;
mod hud;
mod lobby;
mod match_screen;
mod night;
mod pause;
mod people;
mod practice;
mod race;
mod rematch;
mod result;
mod room_options;
mod series;
mod share;
mod stats;
mod status;
mod stream;
mod verdict;

use tracing::field::display;

use calm::Calm;
use chat::Chat;
use departure::Departure;
use driver::Driver;
pub(crate) use driver::Reporter;
use lobby::Lobby;
use match_screen::MatchScreen;
pub(super) use race::Race;
use result::Results;

use super::app::App;
use super::input;
use super::notice::Notice;
use super::screen::{Activity, Go, Screen};
use super::start::Door;
use super::widgets::{self, Button, Footer, Ui};
use super::words;
use crate::client::{Client, ClientEvent, Stop, Summary};
use crate::gfx::{Canvas, Rect, theme, vec2};
use crate::room::{self, Access, Command, Person, Room};
use crate::sim::{Line, Name};
use crate::store::recent::{self, Visit};
use crate::transport::Progress;

enum SessionState {
    Connecting,
    Lobby(Box<Lobby>),
    Match(Box<MatchScreen>),
    Result(Box<Results>),
}

impl SessionState {
    fn lobby() -> Self {
        Self::Lobby(Box::default())
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Connecting => "connecting",
            Self::Lobby(lobby) => lobby.name(),
            Self::Match(screen) => screen.name(),
            Self::Result(results) => results.name(),
        }
    }
}

/// What the parts of a session work on.
struct Table<'a> {
    client: &'a mut Client,
    chat: &'a mut Chat,
    app: &'a mut App,
}

impl Table<'_> {
    /// True if it was carried out. If not, the user is told why.
    fn command(&mut self, command: impl Into<Command>) -> bool {
        let done = self.client.command(command);
        self.explain(done)
    }

    fn configure(&mut self, settings: room::RoomSettings) -> bool {
        self.command(room::Edit::Configure(Box::new(settings)))
    }

    fn start(&mut self) -> bool {
        let done = self.client.start();
        self.explain(done)
    }

    /// A broadcast's viewer is online, and in no room.
    fn has_chat(&self) -> bool {
        self.client.is_online() && self.client.roster().is_some()
    }

    fn absences(&self) -> &[room::Absence] {
        self.client.room().map(Room::absences).unwrap_or_default()
    }

    fn explain(&mut self, done: Result<(), room::Refusal>) -> bool {
        let room = self.client.room();
        done.inspect_err(|refusal| self.app.toasts.warn(words::refusal(refusal, room))).is_ok()
    }
}

/// Where a part of the session leads.
enum Exit {
    ToLobby,
    Stream,
    Ask(Departure),
    Go(Go),
}

pub(crate) struct Session {
    driver: Driver,
    parts: Parts,
}

struct Parts {
    stage: SessionState,
    chat: Chat,
    race: Option<Race>,
    /// The finished rounds of the latest series, as far as the same people played them.
    rounds: Vec<Summary>,
    /// With the name of the screen that it was asked on, whose end withdraws it.
    question: Option<(Departure, &'static str)>,
    /// As the settings had it in the last frame.
    person: Person,
    input_delay: Option<u8>,
    /// Whoever typed a command that cannot connect wants its error, not a menu.
    is_from_command_line: bool,
    is_streaming: bool,
    /// The others in the room, as the recent rooms have them.
    company: Vec<Name>,
    /// From where people meet, so that nobody can join.
    is_cut_off: bool,
    /// Whoever opened the room asked for its link, which it does not have yet.
    owes_link: bool,
    door: Option<Door>,
    /// Since the latest press.
    calm: Calm,
}

impl Session {
    /// An offline client should have been started.
    pub(crate) fn new(client: Client, app: &App) -> Self {
        Self::reporting(client, None, app)
    }

    pub(super) fn reporting(client: Client, reporter: Option<Reporter>, app: &App) -> Self {
        let parts = Parts {
            stage: SessionState::Connecting,
            chat: Chat::default(),
            race: None,
            rounds: Vec::new(),
            question: None,
            person: app.person(),
            input_delay: app.settings.input_delay,
            is_from_command_line: reporter.is_some(),
            is_streaming: false,
            company: Vec::new(),
            is_cut_off: false,
            owes_link: false,
            door: None,
            calm: Calm::default(),
        };
        Self { driver: Driver::new(client, reporter, app.now), parts }
    }

    pub(super) fn streaming(mut self, is_streaming: bool) -> Self {
        self.parts.is_streaming = is_streaming;
        self
    }

    pub(super) fn copying_link(mut self) -> Self {
        self.parts.owes_link = true;
        self
    }

    pub(super) fn reached_by(mut self, door: Door) -> Self {
        self.parts.door = Some(door);
        self
    }

    pub(super) fn racing(mut self, race: Option<Race>) -> Self {
        self.parts.race = race;
        self
    }
}

impl Screen for Session {
    fn name(&self) -> &'static str {
        if self.parts.is_streaming { "streaming" } else { self.parts.stage.name() }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let driven = &mut *self.driver.lock();
        driven.frame(app.now);
        for event in driven.events.drain(..) {
            self.parts.hear(event, &mut driven.client, ui, app);
        }
        self.parts.follow_settings(&mut driven.client, app);
        self.parts.remember_company(&driven.client, app);
        self.parts.show(&mut driven.client, ui, app)
    }

    fn wait_beneath(&mut self, canvas: &Canvas<'_>, app: &mut App) {
        let (driven, chat) = (&mut *self.driver.lock(), &mut self.parts.chat);
        if driven.client.is_online() {
            driven.stand_in(app.now);
            driven.events.retain(|event| !chat.hear(event, canvas));
            chat.unread.tell(&mut app.toasts);
        }
    }

    fn intercept(&mut self, event: input::InputEvent, app: &mut App) -> bool {
        let Parts { stage, chat, is_streaming, calm, .. } = &mut self.parts;
        let is_press = match event {
            // Whoever wants out is not playing on.
            input::InputEvent::Press(press) => {
                !press.repeat && app.general_action(press) != Some("pause")
            }
            input::InputEvent::Touch(touch) => touch.phase == input::TouchPhase::Started,
            // A phone's keyboard may send letters with no keys.
            other => matches!(other, input::InputEvent::Char(_)),
        };
        if is_press {
            *calm = Calm::after(app.now);
        }
        let client = &mut self.driver.lock().client;
        let table = &mut Table { client, chat, app };
        match stage {
            _ if *is_streaming => false,
            SessionState::Match(screen) => screen.intercept(event, table),
            SessionState::Result(results) => results.intercept(event, is_press, table),
            SessionState::Connecting | SessionState::Lobby(_) => false,
        }
    }

    fn activity(&self) -> Activity {
        let client = &self.driver.lock().client;
        let room = client.room().filter(|_| client.stopped().is_none());
        Activity {
            follows_link: client.is_online() && client.stopped().is_none(),
            is_in_room: client.is_online() && room.and_then(Room::roster).is_some(),
            is_in_match: room.is_some_and(Room::is_in_live_match),
            keeps_awake: client.is_online() || matches!(self.parts.stage, SessionState::Match(_)),
            ..Activity::default()
        }
    }

    #[cfg(target_family = "wasm")]
    fn vanish(&mut self) {
        let client = &mut self.driver.lock().client;
        if client.is_online() {
            client.vanish();
        }
    }
}

impl Parts {
    /// Passes on what the Settings screen has changed, and leaves what a flag has set otherwise.
    fn follow_settings(&mut self, client: &mut Client, app: &App) {
        let delay = app.settings.input_delay;
        if std::mem::replace(&mut self.input_delay, delay) != delay {
            client.set_input_delay(delay);
        }
        let has_couch =
            client.is_online() || client.room().is_some_and(|it| it.companion_name(1).is_some());
        let before =
            std::mem::replace(&mut self.person, if has_couch { app.party() } else { app.person() });
        let seated = client.room().and_then(|room| room.roster()?.member(room.me()));
        if let Some(seated) = seated.filter(|_| before != self.person) {
            let name =
                if before.name == self.person.name { &seated.name } else { &self.person.name };
            let person = Person { name: name.clone(), ..self.person.clone() };
            client.command(Command::Update(person)).ok();
        }
    }

    fn remember_company(&mut self, client: &Client, app: &mut App) -> Option<()> {
        let (room, invite) = (client.room()?, client.invite()?);
        let roster = room
            .roster()
            .filter(|it| it.member(room.me()).is_some_and(|me| me.access != Access::WatchOnly))?;
        let others = roster
            .members()
            .iter()
            .filter(|it| it.id != room.me() && it.access != Access::WatchOnly);
        if others.clone().any(|member| !self.company.contains(&member.name)) {
            self.company = others.map(|member| member.name.clone()).collect();
            let visit = Visit {
                room: Line::new(&invite.room),
                link: Line::new(invite.link.as_ref().unwrap_or(&invite.room)),
                people: self.company.clone(),
                at: jiff::Timestamp::now().as_second(),
            };
            if let Err(error) = recent::remember(&app.data_dir, visit) {
                app.toasts.warn(tr!("recent-not-saved", cause = error.to_string()));
            }
        }
        Some(())
    }

    fn stream(&mut self, ui: &mut Ui<'_>, client: &mut Client) {
        let has_bracket = client.roster().is_some_and(|it| it.tournament().is_some());
        match &mut self.stage {
            SessionState::Match(screen) if !(has_bracket && screen.has_been_seen_out()) => {
                screen.stream(ui, client)
            }
            _ => stream::interlude(ui, client),
        }
        let is_seated = client
            .room()
            .is_some_and(|room| room.roster().and_then(|it| it.seat_of(room.me())).is_some());
        if is_seated || ui.take(widgets::Command::Back) || ui.area("leave-stream", ui.canvas.area())
        {
            self.is_streaming = false;
            ui.start_afresh();
        }
    }

    fn enter(&mut self, stage: SessionState, ui: &mut Ui<'_>) {
        self.chat.is_open &= matches!(stage, SessionState::Result(_));
        self.stage = stage;
        ui.start_afresh();
    }

    fn hear(&mut self, event: ClientEvent, client: &mut Client, ui: &mut Ui<'_>, app: &mut App) {
        match event {
            ClientEvent::Progress(progress) => match progress {
                Progress::MeetingLost | Progress::RelayLost => self.is_cut_off = true,
                Progress::MeetingBack => self.is_cut_off = false,
                _ => words::trouble(&progress).into_iter().for_each(|it| self.chat.add_notice(it)),
            },
            ClientEvent::Notice(_) | ClientEvent::Chat(_) | ClientEvent::Outvoted(..) => {
                self.chat.hear(&event, &ui.canvas);
                if let SessionState::Match(screen) = &mut self.stage {
                    screen.hear(&event, client);
                }
            }
            ClientEvent::Started(header) => {
                client.release_buttons();
                self.race.iter_mut().for_each(Race::restart);
                let screen = MatchScreen::new(&header.setup, client, app);
                self.enter(screen.map_or_else(SessionState::lobby, SessionState::Match), ui);
            }
            ClientEvent::Finished(summary) => {
                let (state, route) = (&summary.state, summary.route.map(display));
                tracing::debug!(frames = state.frame(), hash = %state.checksum(), route, "finished");
                self.rounds.retain(|earlier| is_of_same_series(earlier, &summary));
                self.rounds.extend(summary.header.round.map(|_| Summary::clone(&summary)));
                if let SessionState::Match(screen) = &mut self.stage {
                    screen.finish(*summary);
                }
            }
            ClientEvent::Warning(warning) => app.toasts.warn(words::warning(&warning)),
            ClientEvent::CaughtUp => {
                if let SessionState::Match(screen) = &mut self.stage {
                    screen.jump();
                }
            }
            ClientEvent::Series(_)
            | ClientEvent::Exposure(_)
            | ClientEvent::Queue(_)
            | ClientEvent::Standings(_)
            | ClientEvent::Opened(..)
            | ClientEvent::Stopped(_) => {}
        }
    }

    fn show(&mut self, client: &mut Client, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        if let Some(stop) = client.stopped() {
            let title = match &self.stage {
                SessionState::Connecting if self.is_from_command_line => return Some(Go::Quit),
                SessionState::Connecting if leaves_watching(stop) => Some("no-seat"),
                SessionState::Connecting => Some("cannot-connect"),
                SessionState::Match(screen) if screen.has_finished() => None,
                SessionState::Lobby(_) | SessionState::Match(_) => Some("out-of-room"),
                SessionState::Result(_) => None,
            };
            if let Some(title) = title {
                ui.backdrop();
                ui.canvas.play("menu-error");
                let door = self.door.take().filter(|_| leaves_watching(stop));
                return Some(Go::replace(
                    Notice::new(tr!(title), words::stop(stop)).offering(door),
                ));
            }
        }
        // Whoever comes back to a match goes straight to it, once its log is here.
        let is_in = |room: &Room| room.roster().is_some() && !room.is_in_live_match();
        if client.room().is_some_and(is_in) && matches!(self.stage, SessionState::Connecting) {
            self.enter(SessionState::lobby(), ui);
        }
        // A quick match may trade its room for another.
        if matches!(self.stage, SessionState::Lobby(_)) && client.roster().is_none() {
            self.enter(SessionState::Connecting, ui);
        }
        if let Some(invite) = client.invite().filter(|_| self.owes_link) {
            self.owes_link = false;
            share::copy_link(invite, &mut app.toasts);
        }
        if self.is_streaming {
            self.stream(ui, client);
            return None;
        }
        self.question.take_if(|question| question.1 != self.stage.name());
        let table = &mut Table { client, chat: &mut self.chat, app };
        let has_chat = table.has_chat();
        let mut exit = ui.beneath(self.question.is_some(), |ui| match &mut self.stage {
            SessionState::Connecting => connecting(ui, table.client),
            SessionState::Lobby(lobby) => lobby.show(ui, table, self.is_cut_off),
            SessionState::Result(results) => results.show(ui, table, &self.rounds),
            SessionState::Match(screen) => screen.show(ui, table, self.race.as_mut()),
        });
        if let Some((departure, _)) = self.question
            && let Some(is_sure) = departure.ask(ui, table.client)
        {
            self.question = None;
            exit = is_sure.then(|| departure.carry_out(table)).flatten();
        }
        if matches!(self.stage, SessionState::Lobby(_) | SessionState::Result(_)) {
            table.chat.unread.tell(&mut table.app.toasts);
        }
        if let SessionState::Match(screen) = &mut self.stage
            && let Some(results) = screen.take_results(table)
        {
            self.calm.advance(table.app.now);
            self.enter(SessionState::Result(Box::new(results.once(self.calm))), ui);
        }
        match exit? {
            Exit::Go(go) => return Some(go),
            Exit::Stream => {
                self.is_streaming = true;
                app.toasts.tell(tr!("stream-way-out"));
            }
            Exit::ToLobby if !has_chat => return Some(Go::Back),
            Exit::ToLobby => self.enter(SessionState::lobby(), ui),
            Exit::Ask(departure) => self.question = Some((departure, self.stage.name())),
        }
        None
    }
}

/// Whether it was only a seat that could not be had.
fn leaves_watching(stop: &Stop) -> bool {
    use room::Farewell::{Full, Unreachable, WatchOnly};
    matches!(stop, Stop::Room(room::Closed::Removed(Full | Unreachable | WatchOnly)))
}

fn is_of_same_series(one: &Summary, other: &Summary) -> bool {
    let mark = |Summary { header, .. }: &Summary| {
        (
            header.round.map(|it| it.series),
            Vec::from_iter(header.setup.seats.iter().map(|it| it.name.clone())),
        )
    };
    mark(one) == mark(other)
}

fn connecting(ui: &mut Ui<'_>, client: &Client) -> Option<Exit> {
    let is_in = client.room().is_some_and(Room::is_in_live_match);
    let text = match client.progress() {
        _ if is_in => tr!("progress-catching-up"),
        Some(progress) => words::progress(progress),
        None if client.station().is_some() => tr!("broadcast-waiting"),
        None => tr!("progress-contacting"),
    };
    ui.page(&tr!("connecting"), &Footer::new([Button::cancel()]), |ui| {
        let above = ui.strip(ui.height() / 2.0);
        for index in 0..7 {
            let hop = (ui.canvas.time() * 5.0 - index as f32 * 0.6).sin().max(0.0);
            let at = vec2(
                above.center().x + (index as f32 - 3.0) * 40.0,
                above.bottom() - 32.0 - 24.0 * hop,
            );
            ui.canvas.piece_block(Rect::around(at, 32.0, 32.0), index, 1.0);
        }
        ui.centered_note(&text, theme::TEXT);
    })?;
    Some(if is_in { Exit::Ask(Departure::Leave) } else { Exit::Go(Go::Back) })
}
