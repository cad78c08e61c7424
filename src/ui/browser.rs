//! The browser build's entry points, which `web/main.js` calls.

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use macroquad::window::{next_frame, set_fullscreen};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use wasm_bindgen::prelude::*;

use super::app::{App, Site};
use super::input::{InputEvent, Keyboard, Pads, Press, legends};
use super::screen::Go;
use super::shell::Shell;
use super::{Opening, start, window};
use crate::catalogue::Catalogue;
use crate::replay::{Checker, MAX_FILE_BYTES};
use crate::store::profile::Profiles;
use crate::store::settings::{Control, SettingsFile};
use crate::store::{DataDir, slot};
use crate::ui::output::Output;
use crate::ui::page::{self, Request};

static CATALOGUE: OnceLock<&Catalogue> = OnceLock::new();

/// The module runs `main` as it loads, before the page calls anything here.
pub(crate) fn offer_to_page(catalogue: &'static Catalogue) {
    CATALOGUE.get_or_init(|| catalogue);
}

fn catalogue() -> &'static Catalogue {
    CATALOGUE.get().expect("`main` runs an `Arcade`")
}

/// `page` is the page's address, `link` the same with its fragment if it has one, `server` where
/// the site says to meet, and `log` a filter such as `tandem=debug`. `was_in_room` is true after a
/// reload in a room.
#[wasm_bindgen]
pub fn start(
    page: String,
    link: Option<String>,
    was_in_room: bool,
    server: Option<String>,
    log: &str,
) {
    let lines = tracing_subscriber::fmt::layer().without_time().with_ansi(false);
    let filter: Targets = log.parse().unwrap_or_default();
    tracing_subscriber::registry().with(lines.with_writer(|| Console)).with(filter).init();
    let data_dir = DataDir::at(Path::new(""));
    Profiles::at(&data_dir).link_replays(catalogue());
    let mut app = App::new(
        catalogue(),
        data_dir.clone(),
        SettingsFile::load(data_dir.settings_file(), catalogue()),
    );
    app.site = Site { page: Some(page), server };
    // A page may fill the screen only when its user asks.
    app.settings.full_screen = false;
    macroquad::Window::from_config(window::conf(false), frames(app, link, was_in_room));
}

/// Simulates a replay against its digests, as `tandem replay verify` does, and gives its last hash.
#[wasm_bindgen]
pub fn verify(replay: &[u8]) -> Result<String, JsError> {
    let replay = catalogue().read_replay(replay)?;
    let mut checker = Checker::new(&replay);
    checker.run(&replay, u32::MAX)?;
    Ok(checker.state().checksum().to_string())
}

#[wasm_bindgen(js_name = maxReplayBytes)]
pub fn max_replay_bytes() -> usize {
    MAX_FILE_BYTES
}

async fn frames(mut app: App, link: Option<String>, was_in_room: bool) {
    let (mut output, mut keyboard, mut pads) = (Output::new(), Keyboard::new(), Pads::new());
    app.upgrade_settings();
    let ticket = slot::rejoinable(&app.data_dir).filter(|_| was_in_room);
    let opening = link.filter(|_| ticket.is_none()).map_or(Opening::Menu, Opening::Link);
    let mut shell = Shell::new(app, opening);
    if let Some(ticket) = ticket {
        let go = start::rejoin::rejoin(&ticket, &mut shell.app);
        shell.go(go);
    }
    let mut is_full_screen = false;
    loop {
        let mut events = keyboard.poll();
        for request in page::take_requests() {
            match request {
                Request::Open(path) => shell.app.given_file = Some(path),
                Request::Back => {
                    let escape = Press::of_key("Escape");
                    let release = InputEvent::Release(escape.device, escape.control);
                    events.extend([InputEvent::Press(escape), release]);
                }
                Request::FullScreen(is_on) => {
                    (is_full_screen, shell.app.settings.full_screen) = (is_on, is_on);
                }
                Request::Legend(place, typed) => {
                    Control::key(&place).inspect(|&place| legends::learn(place, typed));
                }
                Request::Touch => shell.app.uses_touch = true,
                Request::Close => {
                    shell.vanish();
                    shell.app.learnt.save(&shell.app.data_dir);
                    shell.go(Go::Quit);
                }
            }
        }
        window::frame(&mut shell, &mut output, events, &mut pads);
        page::set_activity(&serde_json::to_string(&shell.app.activity).expect("it has only flags"));
        page::end_frame(shell.app.language().tag());
        if is_full_screen != shell.app.settings.full_screen {
            is_full_screen ^= true;
            set_fullscreen(is_full_screen);
        }
        // A tab can close at any moment.
        if shell.app.settings != shell.app.settings_file.settings {
            shell.app.save_settings();
        }
        next_frame().await;
    }
}

struct Console;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn debug(line: &str);
}

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        debug(String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
