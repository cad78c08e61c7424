//! The screens, worked as a user would but with no window and a clock that the test owns.

mod options;
mod play;
mod replays;
mod settings;

use std::time::Duration;

use tempfile::TempDir;

use super::Opening;
use super::app::App;
use super::input::{Device, InputEvent, Press};
use super::shell::Shell;
use crate::gfx::{Frame, HEIGHT, Vec2, WIDTH, vec2};
use crate::store::DataDir;
use crate::store::settings::{Control, SettingsFile};

struct User {
    shell: Shell,
    frame: Frame,
    frame_time: Duration,
    _folder: TempDir,
}

impl User {
    fn new() -> Self {
        Self::with_settings("language = 'en'")
    }

    fn with_settings(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let data_dir = DataDir::at(folder.path());
        std::fs::write(data_dir.settings_file(), text).unwrap();
        let settings = SettingsFile::load(data_dir.settings_file(), &crate::games::BUILTIN);
        let shell = Shell::new(App::new(&crate::games::BUILTIN, data_dir, settings), Opening::Menu);
        let frame_time = Duration::from_secs(1) / 60;
        let mut user = Self { shell, frame: Frame::new(), frame_time, _folder: folder };
        user.send([]);
        user
    }

    fn frame(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.shell.app.now += self.frame_time;
        let (look, seconds) = (self.shell.app.look(), self.frame_time.as_secs_f32());
        self.shell.frame(self.frame.begin(vec2(WIDTH, HEIGHT), look, seconds), events);
    }

    /// And a frame more, for a screen that the events opened.
    fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.frame(events);
        self.frame([]);
    }

    /// Keys or pad buttons, by their names, one after another.
    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.send([down(name), up(name)]);
        }
    }

    fn write(&mut self, text: &str) {
        self.send(text.chars().map(InputEvent::Char));
    }

    /// Widgets by their ids, one after another.
    fn click(&mut self, ids: &str) {
        for id in ids.split(' ') {
            let at = self.place(id).unwrap_or_else(|| panic!("no {id}: {}", self.shell.describe()));
            self.send([InputEvent::Pointer(at), down("MouseLeft"), up("MouseLeft")]);
        }
    }

    fn place(&self, id: &str) -> Option<Vec2> {
        let (x, y) =
            self.word(&format!("{id}@")).split_once(',').map(|(x, y)| (x.parse(), y.parse()))?;
        Some(vec2(x.ok()?, y.ok()?))
    }

    fn screen(&self) -> String {
        self.word("screen=")
    }

    fn focus(&self) -> String {
        self.word("focus=")
    }

    fn word(&self, prefix: &str) -> String {
        let description = self.shell.describe();
        description.split(' ').find_map(|word| word.strip_prefix(prefix)).unwrap_or("").to_owned()
    }
}

fn control(name: &str) -> (Device, Control) {
    let key = Control::key(name).map(|key| (Device::Keyboard, key));
    key.unwrap_or_else(|| (Device::Pad(0), Control::pad_button(name).unwrap()))
}

fn down(name: &str) -> InputEvent {
    let (device, control) = control(name);
    InputEvent::Press(Press { device, control, repeat: false, shift: false, command: false })
}

fn up(name: &str) -> InputEvent {
    let (device, control) = control(name);
    InputEvent::Release(device, control)
}

/// A test fails on any message that it draws and that is missing, but most errors are never drawn.
#[test]
fn every_message_named_in_the_source_exists() {
    let mut folders =
        vec![std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src/ui"))];
    let mut checked = 0;
    while let Some(path) = folders.pop() {
        folders.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        let openings = ["tr!(\"", "=> \""];
        let is_words = path.parent().is_some_and(|folder| folder.ends_with("words"));
        for opening in &openings[..1 + usize::from(is_words)] {
            let quoted = source.split(opening).skip(1).filter_map(|rest| rest.split('"').next());
            // `include_str!` ends the same way.
            for key in quoted.filter(|key| !key.contains('/')) {
                assert!(crate::gfx::HOUSE_WORDS.has(key), "{key} in {}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 200);
}
