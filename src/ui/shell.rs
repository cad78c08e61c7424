//! The stack of screens, and one frame of the one on top. It needs no window.

use std::collections::VecDeque;

use super::app::App;
use super::input::InputEvent;
use super::menu::MainMenu;
use super::notice::Notice;
use super::screen::{Go, Screen, Stake};
use super::session::Session;
use super::widgets::{Focus, Intent, Ui};
use super::{Opening, viewer, words};
use crate::gfx::{Canvas, Vec2, tr};

/// Commands go one to a frame. More than this many waiting are key repeat on a slow machine.
const MAX_WAITING_REPEATS: usize = 4;

pub(super) struct Shell {
    pub(super) app: App,
    stack: Vec<(Box<dyn Screen>, Focus)>,
    events: VecDeque<InputEvent>,
    intent: Intent,
    presses: u64,
    drawn: String,
    logged: String,
}

impl Shell {
    pub(super) fn new(app: App, opening: Opening) -> Self {
        let first: Option<Box<dyn Screen>> = match opening {
            Opening::Menu => None,
            Opening::Client(client, reporter) => {
                Some(Box::new(Session::reporting(*client, Some(reporter), &app)))
            }
            Opening::Replay(path) => Some(viewer::open(&path, &app)),
        };
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(MainMenu::default())];
        let problems: Vec<_> = app.settings_file.problems.iter().map(words::problem).collect();
        if !problems.is_empty() {
            let text = format!("{}\n\n{}", app.settings_file.path().display(), problems.join("\n"));
            screens.push(Box::new(Notice::new(tr!("settings-problems"), text)));
        }
        let stack = screens.into_iter().chain(first).map(|screen| (screen, Focus::default()));
        Self {
            app,
            stack: stack.collect(),
            events: VecDeque::new(),
            intent: Intent::default(),
            presses: 0,
            drawn: String::new(),
            logged: String::new(),
        }
    }

    pub(super) fn open(&mut self, screen: Box<dyn Screen>) {
        self.stack.push((screen, Focus::default()));
    }

    pub(super) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(super) fn frame(
        &mut self,
        canvas: Canvas<'_>,
        events: impl IntoIterator<Item = InputEvent>,
    ) {
        self.app.language().select();
        for event in events {
            match event {
                InputEvent::Pointer(pixel) => {
                    self.events.push_back(InputEvent::Pointer(canvas.locate(pixel)))
                }
                InputEvent::Press(press)
                    if press.repeat && self.events.len() > MAX_WAITING_REPEATS => {}
                other => self.events.push_back(other),
            }
        }
        self.deliver_events();
        let Some((screen, focus)) = self.stack.last_mut() else { return };
        let mut ui = Ui::begin(canvas, focus, self.intent.take());
        let go = screen.show(&mut ui, &mut self.app);
        ui.finish();
        self.app.toasts.draw(&canvas);
        if let Some(go) = go {
            self.go(go);
        }
        if let Some(path) = self.app.given_file.take() {
            self.open(viewer::open(&path, &self.app));
        }
        let stakes = self.stack.iter().map(|(screen, _)| screen.stake());
        self.app.stake = stakes.fold(Stake::default(), |all, one| Stake {
            is_in_room: all.is_in_room || one.is_in_room,
            is_in_match: all.is_in_match || one.is_in_match,
        });
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn vanish(&mut self) {
        self.stack.iter_mut().for_each(|(screen, _)| screen.vanish());
    }

    pub(super) fn go(&mut self, go: Go) {
        match go {
            Go::Open(screen) => self.open(screen),
            Go::Replace(screen) => {
                self.stack.pop();
                self.open(screen);
            }
            Go::Back => drop(self.stack.pop()),
            Go::Quit => self.stack.clear(),
        }
    }

    fn deliver_events(&mut self) {
        let Some((screen, _)) = self.stack.last_mut() else { return };
        while let Some(event) = self.events.pop_front_if(|_| !self.intent.is_full()) {
            if let InputEvent::PadPlugged(is_in) = event {
                self.app.toasts.tell(tr!(if is_in { "pad-plugged" } else { "pad-unplugged" }));
            }
            self.presses += u64::from(matches!(event, InputEvent::Press(press) if !press.repeat));
            let is_taken = screen.intercept(event, &mut self.app);
            match event {
                InputEvent::Press(_) | InputEvent::Char(_) | InputEvent::Wheel(_) if is_taken => {}
                InputEvent::Press(press)
                    if self.app.general_action(press) == Some("full_screen") =>
                {
                    self.app.settings.full_screen ^= true;
                }
                _ => self.intent.add(event),
            }
        }
    }

    /// The screen, the focused widget and the middle of every widget.
    pub(super) fn describe(&self) -> String {
        let Some((screen, focus)) = self.stack.last() else { return String::new() };
        let name = screen.name();
        let places = focus.widgets().iter().map(|(id, rect)| {
            let middle = rect.center();
            format!(" {id}@{:.0},{:.0}", middle.x, middle.y)
        });
        format!("screen={name} focus={}{}", focus.id(), places.collect::<String>())
    }

    /// Scripts wait on this line, so it comes a frame late, when its picture is on screen.
    pub(super) fn log(&mut self, size: Vec2) {
        if tracing::enabled!(tracing::Level::DEBUG) {
            let (language, presses, Vec2 { x, y }) =
                (self.app.language().tag(), self.presses, size);
            let line =
                format!("{} size={x}x{y} language={language} presses={presses}", self.describe());
            let shown = std::mem::replace(&mut self.drawn, line);
            if shown != self.logged {
                tracing::debug!("{shown}");
                self.logged = shown;
            }
        }
    }
}
