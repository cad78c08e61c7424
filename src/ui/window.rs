//! Opens the window and runs its frames.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use macroquad::input::{get_dropped_files, is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::miniquad::window::{screen_size, set_ime_enabled};
use macroquad::window::{next_frame, set_fullscreen};
use web_time::Instant;

use super::app::App;
use super::desktop::{Desktop, System};
use super::input::{InputEvent, Keyboard, Pads, Press};
use super::registration;
use super::session::Reporter;
use super::shell::Shell;
use crate::catalogue::Catalogue;
use crate::client::Client;
use crate::gfx::{HEIGHT, WIDTH, paint_icon};
use crate::store::DataDir;
use crate::store::settings::SettingsFile;
use crate::ui::output::Output;

/// After a stall, animations carry on from where they were.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// How often a wait for the next picture looks for a key.
const NAP: Duration = Duration::from_millis(1);

static IS_OPEN: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window: no display with OpenGL was found. Run Tandem from a desktop \
     (on Linux, check DISPLAY), or add --headless, or try `tandem demo`"
)]
pub(crate) struct WindowError;

/// What the window opens on, over the main menu.
pub(crate) enum Opening {
    Menu,
    Client(Box<Client>, Reporter),
    /// In the view for streaming.
    Stream(Box<Client>, Reporter),
    Replay(PathBuf),
    /// An invite.
    Link(String),
}

/// Returns when the window closes, which it also does once it `is_stopped`.
pub(crate) fn run(
    catalogue: &'static Catalogue,
    data_dir: DataDir,
    settings: SettingsFile,
    opening: Opening,
    is_stopped: impl Fn() -> bool + 'static,
) -> Result<(), WindowError> {
    let conf = conf(settings.settings.full_screen);
    let app = App::new(catalogue, data_dir, settings);
    // miniquad has no other way to say that it found no display than to panic.
    let (usual_hook, opener) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) || thread::current().id() != opener {
            usual_hook(panic);
        }
    }));
    let open =
        AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames(app, opening, is_stopped)));
    match panic::catch_unwind(open) {
        Err(bug) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(bug),
        outcome => outcome.map_err(|_| WindowError),
    }
}

pub(super) fn conf(fullscreen: bool) -> Conf {
    Conf {
        window_title: Desktop::prepare(),
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        high_dpi: true,
        icon: Some(Icon { small: paint_icon(), medium: paint_icon(), big: paint_icon() }),
        fullscreen,
        // By this name a desktop finds the entry that `tandem register` writes.
        platform: Platform { linux_wm_class: "tandem", ..Platform::default() },
        ..Conf::default()
    }
}

pub(super) fn frame(
    shell: &mut Shell,
    output: &mut Output,
    keys: Vec<InputEvent>,
    pads: &mut Pads,
) {
    let now = Instant::now();
    let elapsed = (now - std::mem::replace(&mut shell.app.now, now)).min(LONGEST_FRAME);
    let canvas = output.begin(shell.app.look(), elapsed.as_secs_f32());
    shell.frame(canvas, keys.into_iter().chain(pads.poll(now)));
    output.present(shell.app.volumes());
    tracing::trace!(work_us = now.elapsed().as_micros(), "frame");
    shell.log(screen_size().into());
}

async fn frames(mut app: App, opening: Opening, is_stopped: impl Fn() -> bool) {
    IS_OPEN.store(true, Ordering::Relaxed);
    prevent_quit();
    let (mut output, mut keyboard, mut pads) = (Output::new(), Keyboard::new(), Pads::new());
    app.upgrade_settings();
    app.is_registered = registration::is_registered();
    let (mut is_full_screen, mut is_typing) = (app.settings.full_screen, true);
    let mut shell = Shell::new(app, opening);
    let mut due = Instant::now();
    while shell.is_open() && !is_quit_requested() && !is_stopped() {
        let was_registered = shell.app.is_registered;
        let events = keyboard.poll();
        shell.app.given_file = get_dropped_files().into_iter().find_map(|file| file.path);
        // Where the display sets no pace (minimised, or with no vertical sync), this does. Events
        // are read only after a picture, so a key ends the wait, and its own picture has none.
        let is_key = |event: &_| {
            matches!(
                event,
                InputEvent::Press(Press { repeat: false, .. }) | InputEvent::Release(..)
            )
        };
        while let Some(left) = due.checked_duration_since(Instant::now())
            && !events.iter().any(is_key)
            && !keyboard.has_new_keys()
        {
            thread::sleep(left.min(NAP));
        }
        let period = Duration::from_secs(1) / u32::from(shell.app.settings.max_fps);
        due = (due + period).clamp(Instant::now(), Instant::now() + period);
        frame(&mut shell, &mut output, events, &mut pads);
        if is_full_screen != shell.app.settings.full_screen {
            is_full_screen ^= true;
            set_fullscreen(is_full_screen);
        }
        // On Windows an input method would take the letters that play.
        if is_typing != shell.is_typing() {
            is_typing ^= true;
            set_ime_enabled(is_typing);
        }
        if let Some(is_wanted) = shell.app.is_registered.filter(|&it| Some(it) != was_registered)
            && let Err(cause) = registration::set(is_wanted)
        {
            shell.app.toasts.warn(tr!("not-registered", cause = cause.to_string()));
            shell.app.is_registered = was_registered;
        }
        next_frame().await;
    }
    shell.app.save_settings();
    shell.app.learnt.save(&shell.app.data_dir);
}
