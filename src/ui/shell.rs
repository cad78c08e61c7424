//! The stack of screens, and one frame of the one on top. It needs no window.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::app::App;
use super::first_launch::FirstLaunch;
use super::input::{InputEvent, Touch};
use super::menu::MainMenu;
use super::notice::Notice;
use super::screen::{Activity, Go, Screen};
use super::session::Session;
use super::settings::Import;
use super::touch::Gestures;
use super::widgets::{Focus, Intent, ROW, Ui};
use super::{Opening, start, viewer, words};
use crate::gfx::{Canvas, Vec2};
use crate::store::settings::tetrio;

/// Commands go one to a frame. More than this many waiting are key repeat on a slow machine.
const MAX_WAITING_REPEATS: usize = 4;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

struct Click {
    when: Instant,
    at: Vec2,
    /// The screen, its dialog and its widget.
    target: (&'static str, Option<String>, Option<String>),
}

impl Click {
    /// Whether it is the second half of a double click, and the first has put something else there.
    fn is_stray(&self, first: &Self) -> bool {
        let is_double =
            self.when < first.when + DOUBLE_CLICK && self.at.distance(first.at) < ROW / 2.0;
        is_double && self.target != first.target
    }
}

pub(super) struct Shell {
    pub(super) app: App,
    stack: Vec<(Box<dyn Screen>, Focus)>,
    events: VecDeque<InputEvent>,
    intent: Intent,
    gestures: Gestures,
    last_click: Option<Click>,
    /// Pixels a unit, in the last frame.
    scale: f32,
    presses: u64,
    drawn: String,
    logged: String,
}

impl Shell {
    pub(super) fn new(mut app: App, opening: Opening) -> Self {
        let first: Option<Box<dyn Screen>> = match opening {
            Opening::Menu => FirstLaunch::if_due(&mut app).map(|it| Box::new(it) as _),
            Opening::Client(client, reporter) => {
                Some(Box::new(Session::reporting(*client, Some(reporter), &app)))
            }
            Opening::Stream(client, reporter) => {
                Some(Box::new(Session::reporting(*client, Some(reporter), &app).streaming(true)))
            }
            Opening::Replay(path) => Some(viewer::open(&path, &app)),
            Opening::Link(link) => match start::follow(link, &mut app) {
                Go::Open(screen) => Some(screen),
                _ => None,
            },
        };
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(MainMenu::default())];
        if !app.settings_file.problems.is_empty() {
            let (title, text) = words::problems(&app);
            screens.push(Box::new(Notice::new(title, text)));
            if app.is_in_page() {
                app.settings_file.discard_if_ruined();
            }
        }
        let stack = screens.into_iter().chain(first).map(|screen| (screen, Focus::default()));
        Self {
            app,
            stack: stack.collect(),
            events: VecDeque::new(),
            intent: Intent::default(),
            gestures: Gestures::default(),
            last_click: None,
            scale: 1.0,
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

    pub(super) fn is_typing(&self) -> bool {
        self.stack.last().is_some_and(|(_, focus)| focus.is_on_field())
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
                InputEvent::Touch(touch) => self
                    .events
                    .push_back(InputEvent::Touch(Touch { at: canvas.locate(touch.at), ..touch })),
                InputEvent::Press(press)
                    if press.repeat && self.events.len() > MAX_WAITING_REPEATS => {}
                other => self.events.push_back(other),
            }
        }
        self.events.extend(self.gestures.glide(canvas.elapsed()));
        self.deliver_events();
        (self.scale, self.intent.uses_touch) = (canvas.scale(), self.app.uses_touch);
        let Some(((screen, focus), beneath)) = self.stack.split_last_mut() else { return };
        beneath.iter_mut().for_each(|(screen, _)| screen.wait_beneath(&canvas, &mut self.app));
        let mut ui = Ui::begin(canvas, focus, self.intent.take());
        let go = screen.show(&mut ui, &mut self.app);
        ui.finish();
        self.app.toasts.draw(&canvas);
        if let Some(go) = go {
            self.go(go);
        }
        if let Some(path) = self.app.given_file.take() {
            // Whatever is being played must stop, as when the window goes behind another.
            for (screen, _) in &mut self.stack {
                screen.intercept(InputEvent::FocusLost, &mut self.app);
            }
            let screen = match tetrio::is_named_as_one(&path) {
                true => Box::new(Import::of_file(&path, &mut self.app)),
                false => viewer::open_given(&path, &mut self.app),
            };
            self.open(screen);
        }
        let activities = self.stack.iter().map(|(screen, _)| screen.activity());
        self.app.activity = activities.reduce(Activity::under).unwrap_or_default();
        // Writing a file could cost a match a frame.
        if !self.app.activity.is_in_match {
            self.app.learnt.save(&self.app.data_dir);
        }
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
        let Some((screen, focus)) = self.stack.last_mut() else { return };
        while let Some(event) = self.events.pop_front_if(|_| !self.intent.is_full()) {
            match event {
                InputEvent::PadPlugged(is_in) => {
                    self.app.toasts.tell(tr!(if is_in { "pad-plugged" } else { "pad-unplugged" }));
                }
                InputEvent::Touch(_) => self.app.uses_touch = true,
                // A phone's own keyboard sends keys too.
                InputEvent::Press(press) if !press.is_click() && !focus.is_on_field() => {
                    self.app.uses_touch &= press.control.name() == "Escape";
                }
                _ => {}
            }
            match event {
                InputEvent::Press(press) if !press.repeat => {
                    self.app.last_device = press.device;
                    self.app.held.push((press.device, press.control))
                }
                InputEvent::Release(device, control) => {
                    self.app.held.retain(|&it| it != (device, control))
                }
                InputEvent::Tilt(device, stick, tilt) => {
                    self.app.tilts.retain(|it| (it.0, it.1) != (device, stick));
                    self.app.tilts.push((device, stick, tilt));
                }
                InputEvent::FocusLost => self.app.held.clear(),
                _ => {}
            }
            self.presses += u64::from(matches!(event, InputEvent::Press(press) if !press.repeat));
            let is_taken = screen.intercept(event, &mut self.app);
            match event {
                InputEvent::Press(_)
                | InputEvent::Char(_)
                | InputEvent::Wheel(_)
                | InputEvent::Touch(_)
                    if is_taken => {}
                InputEvent::Touch(touch) => {
                    let events = self.gestures.handle(touch).into_iter().rev();
                    events.for_each(|event| self.events.push_front(event));
                }
                InputEvent::Press(press) if press.is_click() => {
                    let at = self.intent.pointer();
                    let widget = focus.widget_at(at).map(|widget| widget.id.clone());
                    let target = (screen.name(), focus.dialog().map(str::to_owned), widget);
                    let click = Click { when: self.app.now, at, target };
                    if !self.last_click.as_ref().is_some_and(|first| click.is_stray(first)) {
                        self.last_click = Some(click);
                        self.intent.add(event);
                    }
                }
                InputEvent::Press(press)
                    if self.app.general_action(press) == Some("full_screen") =>
                {
                    self.app.settings.full_screen ^= true;
                }
                _ => self.intent.add(event),
            }
        }
    }

    #[cfg(test)]
    pub(super) fn focus(&self) -> &Focus {
        &self.stack.last().expect("the window is open").1
    }

    /// The screen, the focused widget, and for each widget a pixel to click or the way to scroll.
    pub(super) fn describe(&self) -> String {
        let Some((screen, focus)) = self.stack.last() else { return String::new() };
        let name = screen.name();
        let places = focus.widgets().iter().map(|widget| match widget.aim * self.scale {
            at if widget.shown.contains(widget.aim) => {
                format!(" {}@{:.0},{:.0}", widget.id, at.x, at.y)
            }
            _ if widget.aim.y < widget.shown.y => format!(" {}@above", widget.id),
            _ => format!(" {}@below", widget.id),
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
