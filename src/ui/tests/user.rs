//! Somebody at a window, and their friends at theirs, on a simulated internet.

use std::time::Duration;

use tempfile::TempDir;

use crate::catalogue::Catalogue;
use crate::client::meet::Meeting;
use crate::gfx::{Frame, Vec2, vec2};
use crate::replay::Replay;
use crate::room::Wish;
use crate::server::simulated::SimulatedWeb;
use crate::store::profile::{Profile, Profiles};
use crate::store::settings::{Control, SettingsFile};
use crate::store::{DataDir, replays};
use crate::transport::testing::{Internet, Node, Way, Weather};
use crate::transport::{Nearby, Network, NetworkError, Role};
use crate::ui::app::App;
use crate::ui::input::{Device, InputEvent, Press, Touch, TouchPhase};
use crate::ui::reach::Reach;
use crate::ui::shell::Shell;
use crate::ui::{Opening, start};

pub(super) const DESKTOP: Vec2 = vec2(1280.0, 720.0);
pub(super) const UPRIGHT: Vec2 = vec2(390.0, 844.0);
pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

struct Wire(Internet, Node);

impl Reach for Wire {
    fn host(&self, _: &Meeting, _: &str) -> Result<Box<dyn Network>, NetworkError> {
        Ok(self.0.network(self.1, Role::Host { chosen_code: true }, Way::Server))
    }

    fn join(&self, _: &Meeting, _: &str) -> Result<Box<dyn Network>, NetworkError> {
        Ok(self.0.network(self.1, Role::Guest, Way::Server))
    }

    fn nearby(&self) -> Option<Nearby> {
        None
    }

    fn web(&self) -> std::sync::Arc<dyn crate::transport::Web> {
        std::sync::Arc::new(WEB.with(SimulatedWeb::clone))
    }
}

thread_local! {
    /// One for each test.
    static WEB: SimulatedWeb = SimulatedWeb::new();
}

pub(super) struct User {
    pub(super) shell: Shell,
    pub(super) frame: Frame,
    pub(super) size: Vec2,
    pub(super) frame_time: Duration,
    /// Their process has stopped, as in a phone's pocket.
    pub(super) is_frozen: bool,
    pub(super) internet: Internet,
    pub(super) machine: Node,
    /// The latest line of the chat, which the layout check wants in view.
    pub(super) awaited_line: Option<&'static str>,
    friends: Vec<User>,
    _folder: TempDir,
}

impl User {
    pub(super) fn new() -> Self {
        Self::with_settings("language = 'en'")
    }

    pub(super) fn named(name: &str) -> Self {
        Self::with_settings(&format!("language = 'en'\nname = '{name}'"))
    }

    /// With no text, the data folder is empty.
    pub(super) fn with_settings(text: &str) -> Self {
        Self::on(Internet::new(1, Weather::clear(40)), &crate::games::BUILTIN, text)
    }

    pub(super) fn of_game(game: crate::catalogue::GameEntry, settings: &str) -> Self {
        Self::on(
            Internet::new(1, Weather::clear(40)),
            Box::leak(Box::new(Catalogue::of(game))),
            settings,
        )
    }

    fn on(internet: Internet, catalogue: &'static Catalogue, settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let data_dir = DataDir::at(folder.path());
        if !settings.is_empty() {
            std::fs::write(data_dir.settings_file(), settings).unwrap();
        }
        let settings = SettingsFile::load(data_dir.settings_file(), catalogue);
        let (mut app, machine) = (App::new(catalogue, data_dir, settings), internet.machine());
        app.is_registered = Some(false);
        app.reach = Box::new(Wire(internet.clone(), machine));
        // Far ahead of the real clock, so that no frame is ever late and no ticker stands in.
        app.now += Duration::from_secs(86_400);
        let (shell, frame, friends) = (Shell::new(app, Opening::Menu), Frame::new(), Vec::new());
        let mut user = Self {
            shell,
            frame,
            size: DESKTOP,
            frame_time: TICK,
            is_frozen: false,
            internet,
            machine,
            awaited_line: None,
            friends,
            _folder: folder,
        };
        user.draw(Duration::ZERO, []);
        user
    }

    pub(super) fn in_page(mut self) -> Self {
        self.shell.app.site.page = Some("https://example.org/".to_owned());
        self
    }

    /// Gives their number, for `as_friend`.
    pub(super) fn befriend(&mut self, name: &str) -> usize {
        self.befriend_with(&format!("language = 'en'\nname = '{name}'"))
    }

    pub(super) fn befriend_with(&mut self, settings: &str) -> usize {
        self.friends.push(Self::on(self.internet.clone(), self.shell.app.catalogue, settings));
        self.friends.len() - 1
    }

    /// Meanwhile all the others' windows go on.
    pub(super) fn as_friend<T>(&mut self, friend: usize, act: impl FnOnce(&mut Self) -> T) -> T {
        let swap = |user: &mut Self| {
            let mut friends = std::mem::take(&mut user.friends);
            std::mem::swap(user, &mut friends[friend]);
            user.friends = friends;
        };
        swap(self);
        let done = act(self);
        swap(self);
        done
    }

    pub(super) fn host(&mut self, game: &str) {
        self.click(&format!("host {game} go"));
        self.wait_for("room");
    }

    /// On Play: a friend takes the right half of the keyboard.
    pub(super) fn share_keyboard(&mut self) {
        self.click("couch join-right back");
    }

    pub(super) fn say(&mut self, line: &str) {
        self.click("chat");
        self.write(line);
        self.tap("Enter");
    }

    pub(super) fn follow_link(&mut self, wish: Wish) {
        let go = start::follow_as("7KQ2M-X9TB4".to_owned(), wish, &mut self.shell.app);
        self.shell.go(go);
        self.send([]);
    }

    /// A new friend comes into the room, and is ready if they play.
    pub(super) fn invite(&mut self, name: &str, wish: Wish) -> usize {
        let friend = self.befriend(name);
        self.as_friend(friend, |friend| {
            friend.follow_link(wish);
            friend.wait_until(|friend| friend.screen() != "connecting");
        });
        self.pass(0.5);
        friend
    }

    pub(super) fn draw(&mut self, elapsed: Duration, events: impl IntoIterator<Item = InputEvent>) {
        self.shell.app.now += elapsed;
        if !self.is_frozen {
            let canvas = self.frame.begin(self.size, self.shell.app.look(), elapsed.as_secs_f32());
            self.shell.frame(canvas, events);
        }
    }

    pub(super) fn frame(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        let elapsed = self.frame_time;
        self.internet.advance(elapsed);
        self.friends.iter_mut().for_each(|friend| friend.draw(elapsed, []));
        self.draw(elapsed, events);
    }

    /// And two frames more, for a screen or a dialog that the events opened.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.frame(events);
        self.frame([]);
        self.frame([]);
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        (0..(seconds / self.frame_time.as_secs_f32()).ceil() as u32).for_each(|_| self.frame([]));
    }

    pub(super) fn wait_until(&mut self, is_there: impl Fn(&Self) -> bool) {
        for _ in 0..12_000 {
            if is_there(self) {
                return self.send([]);
            }
            self.frame([]);
        }
        panic!("waited in vain: {}\n{}", self.shell.describe(), self.text());
    }

    pub(super) fn wait_for(&mut self, screen: &str) {
        self.wait_until(|user| user.screen() == screen);
    }

    /// Keys or pad buttons, by their names, one after another.
    pub(super) fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.send([down(name), up(name)]);
        }
    }

    pub(super) fn write(&mut self, text: &str) {
        self.send(text.chars().map(InputEvent::Char));
    }

    /// Widgets by their ids, one after another, with the mouse or with a finger if that was used last.
    pub(super) fn click(&mut self, ids: &str) {
        for id in ids.split(' ') {
            let at = self.reveal(id);
            self.press_at(at);
            // Or the next would be the second half of a double click.
            self.pass(0.4);
        }
    }

    pub(super) fn press_at(&mut self, at: Vec2) {
        if self.shell.app.uses_touch {
            self.send([TouchPhase::Started, TouchPhase::Ended].map(|phase| finger(0, phase, at)));
        } else {
            self.send([InputEvent::Pointer(at), down("MouseLeft"), up("MouseLeft")]);
        }
    }

    pub(super) fn reveal(&mut self, id: &str) -> Vec2 {
        self.reveal_if_there(id).unwrap_or_else(|| panic!("no {id}: {}", self.shell.describe()))
    }

    /// Scrolls until the widget is in view.
    pub(super) fn reveal_if_there(&mut self, id: &str) -> Option<Vec2> {
        for _ in 0..60 {
            let notches = match self.word(&format!("{id}@")).as_str() {
                "above" => 1.0,
                "below" => -1.0,
                _ => break,
            };
            self.send([InputEvent::Pointer(vec2(1.0, 1.0)), InputEvent::Wheel(notches)]);
        }
        self.place(id)
    }

    pub(super) fn place(&self, id: &str) -> Option<Vec2> {
        let (x, y) =
            self.word(&format!("{id}@")).split_once(',').map(|(x, y)| (x.parse(), y.parse()))?;
        Some(vec2(x.ok()?, y.ok()?))
    }

    pub(super) fn screen(&self) -> String {
        self.word("screen=")
    }

    pub(super) fn focus(&self) -> String {
        self.word("focus=")
    }

    fn word(&self, prefix: &str) -> String {
        let description = self.shell.describe();
        description.split(' ').find_map(|word| word.strip_prefix(prefix)).unwrap_or("").to_owned()
    }

    /// All that is written on the screen.
    pub(super) fn text(&self) -> String {
        Vec::from_iter(self.frame.inked.borrow().iter().map(|it| it.text.clone())).join(" ")
    }

    #[track_caller]
    pub(super) fn reads(&self, words: &str) {
        assert!(self.text().contains(words), "no {words:?} in {:?}", self.text());
    }

    #[track_caller]
    pub(super) fn does_not_read(&self, words: &str) {
        assert!(!self.text().contains(words), "{words:?} in {:?}", self.text());
    }

    /// Offline, from its pause to the screen that it was started on.
    pub(super) fn leave_match(&mut self) {
        self.click("end-game");
        self.wait_for("result");
        self.click("back");
    }

    /// Newest first.
    pub(super) fn replays(&self) -> Vec<Replay> {
        let paths = replays::list(&self.shell.app.data_dir.replays());
        paths.iter().map(|path| replays::load(path, self.shell.app.catalogue).unwrap()).collect()
    }

    pub(super) fn profile(&self) -> Profile {
        Profiles::at(&self.shell.app.data_dir).load(&self.shell.app.settings.name)
    }

    pub(super) fn top_out(&mut self) {
        (0..60).for_each(|_| self.tap(if self.screen() == "match" { "Space" } else { "F12" }));
        self.wait_for("result");
    }
}

fn control(name: &str) -> (Device, Control) {
    let key = Control::key(name).map(|key| (Device::Keyboard, key));
    key.unwrap_or_else(|| (Device::Pad(0), Control::pad_button(name).unwrap()))
}

pub(super) fn down(name: &str) -> InputEvent {
    let (device, control) = control(name);
    InputEvent::Press(Press { device, control, repeat: false, shift: false, command: false })
}

pub(super) fn up(name: &str) -> InputEvent {
    let (device, control) = control(name);
    InputEvent::Release(device, control)
}

pub(super) fn finger(finger: u64, phase: TouchPhase, at: Vec2) -> InputEvent {
    InputEvent::Touch(Touch { finger, phase, at })
}
