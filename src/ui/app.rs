//! What all screens share.

use std::io;
use std::path::{Path, PathBuf};

use web_time::Instant;

use super::input::{Device, Press, legends};
use super::notice::Toasts;
use super::reach::{Reach, RealNetwork};
use super::screen::Activity;
use super::words;
use crate::catalogue::Catalogue;
use crate::client::Config;
use crate::gfx::{Color, Language, Look, Palette, Volumes};
use crate::room::Person;
use crate::store::couch::Couch;
use crate::store::learnt::Learnt;
use crate::store::settings::{
    Control, GENERAL, LanguageChoice, Layout, PaletteChoice, SaveError, Settings, SettingsFile,
};
use crate::store::{self, DataDir};
use crate::ui::page;

/// In a browser, the site that the page came from.
#[derive(Default)]
pub(crate) struct Site {
    pub(crate) page: Option<String>,
    /// Where to meet unless the settings name a place.
    pub(crate) server: Option<String>,
}

pub(crate) struct App {
    pub(crate) catalogue: &'static Catalogue,
    pub(crate) data_dir: DataDir,
    /// In effect at once. `save_settings` writes them.
    pub(crate) settings: Settings,
    pub(crate) settings_file: SettingsFile,
    pub(crate) couch: Couch,
    pub(crate) learnt: Learnt,
    pub(crate) site: Site,
    pub(crate) reach: Box<dyn Reach>,
    /// A finger was used last, not keys or a pad.
    pub(crate) uses_touch: bool,
    /// Of the last press.
    pub(crate) last_device: Device,
    /// The keys and pad buttons that are down, whichever screen heard them go down.
    pub(crate) held: Vec<(Device, Control)>,
    /// The same for the pads' sticks, each with its number.
    pub(crate) tilts: Vec<(Device, usize, crate::gfx::Vec2)>,
    pub(crate) toasts: Toasts,
    /// Of all the open screens, as the last frame left them.
    pub(crate) activity: Activity,
    /// A file that has just been dropped or chosen. Unless a screen takes it, it is a replay or a TETR.IO config.
    pub(crate) given_file: Option<PathBuf>,
    /// Whether the system opens invite links and replays with this program, where it can.
    pub(crate) is_registered: Option<bool>,
    /// When this frame began.
    pub(crate) now: Instant,
    system_language: Language,
}

impl App {
    pub(crate) fn new(
        catalogue: &'static Catalogue,
        data_dir: DataDir,
        settings_file: SettingsFile,
    ) -> Self {
        let mut couch = Couch::load(&data_dir);
        couch.posts.clear();
        let app = Self {
            catalogue,
            couch,
            learnt: Learnt::load(&data_dir),
            data_dir,
            settings: settings_file.settings.clone(),
            settings_file,
            site: Site::default(),
            reach: Box::new(RealNetwork),
            uses_touch: false,
            last_device: Device::Keyboard,
            held: Vec::new(),
            tilts: Vec::new(),
            toasts: Toasts::default(),
            activity: Activity::default(),
            given_file: None,
            is_registered: None,
            now: Instant::now(),
            system_language: Language::of_system(),
        };
        app.language().select();
        app
    }

    /// In a browser, which has no files, terminal or window of its own to speak of.
    pub(crate) fn is_in_page(&self) -> bool {
        self.site.page.is_some()
    }

    pub(crate) fn save_settings(&mut self) {
        let reason = match self.settings_file.save(&self.settings) {
            Ok(()) => return,
            Err(SaveError::Faulty(problem)) => words::problem(&problem, self),
            Err(SaveError::Io(error)) => error.to_string(),
        };
        self.toasts.warn(tr!("settings-not-saved", reason = reason));
    }

    /// Once the layout is known. Keys that somebody chose stay under the same fingers.
    pub(crate) fn upgrade_settings(&mut self) {
        let Settings { version, bindings, .. } = &mut self.settings;
        let went_by_legend = cfg!(target_os = "linux") && *version < Settings::VERSION;
        if went_by_legend && !bindings.has_same_keys(&self.settings_file.defaults.bindings) {
            bindings.move_keys(legends::place_of);
        }
        *version = Settings::VERSION.max(*version);
    }

    pub(crate) fn server(&self) -> Option<&String> {
        let of_site = self.site.server.as_ref().filter(|_| self.settings.relays.is_empty());
        self.settings.server.as_ref().or(of_site)
    }

    pub(crate) fn person(&self) -> Person {
        Person::alone(self.settings.name.clone(), self.settings.seat_options())
    }

    pub(crate) fn client_config(&self) -> Config {
        let usual = Config::new(self.catalogue, self.data_dir.clone(), self.person());
        let Settings { replay_megabytes, privacy, input_delay, .. } = self.settings;
        Config { replay_megabytes, privacy, input_delay, web: self.reach.web(), ..usual }
    }

    /// Hands a file over: as a download in a page, and otherwise in `folder`.
    pub(crate) fn export(&mut self, folder: &Path, ending: &str, bytes: io::Result<Vec<u8>>) {
        match bytes.and_then(|bytes| store::export(folder, ending, &bytes)) {
            Ok(path) if self.is_in_page() => {
                page::download(&path);
                store::replays::delete(&path).ok();
            }
            Ok(path) => self.toasts.tell(tr!("exported", path = path.display().to_string())),
            Err(error) => self.toasts.warn(tr!("not-exported", cause = error.to_string())),
        }
    }

    pub(crate) fn language(&self) -> Language {
        match self.settings.language {
            LanguageChoice::System => self.system_language,
            LanguageChoice::English => Language::English,
            LanguageChoice::Chinese => Language::Chinese,
        }
    }

    pub(crate) fn look(&self) -> Look {
        let Settings { colours, shake, flashes, particles, ghost, grid, .. } = self.settings;
        let mut palette = match self.settings.palette {
            PaletteChoice::House => Palette::HOUSE,
            PaletteChoice::Familiar => Palette::FAMILIAR,
            PaletteChoice::ColourBlind => Palette::COLOR_BLIND,
        };
        for (color, own) in palette.colors.iter_mut().zip(colours) {
            *color = own.map_or(*color, |[r, g, b]| Color::hex(u32::from_be_bytes([0, r, g, b])));
        }
        Look {
            palette,
            shake,
            flashes,
            particles,
            ghost_percent: ghost,
            grid_percent: grid,
            high_contrast: self.settings.high_contrast,
            all_figures: self.settings.all_figures,
        }
    }

    pub(crate) fn volumes(&self) -> Volumes {
        Volumes { effects: self.settings.effects_volume, music: self.settings.music_volume }
    }

    /// The id of the general action, such as `pause`, that a fresh press is bound to.
    pub(crate) fn general_action(&self, press: Press) -> Option<&'static str> {
        let layouts = Layout::of(GENERAL).iter();
        let mut all = layouts.flat_map(|&layout| self.settings.bindings.of(GENERAL, layout));
        all.find(|bound| !press.repeat && bound.1.contains(&press.control)).map(|bound| bound.0.id)
    }

    /// The first key of a general action, for a hint.
    pub(crate) fn general_key(&self, id: &str) -> String {
        let bound = self.settings.bindings.of(GENERAL, Layout::Keys).find(|bound| bound.0.id == id);
        bound.and_then(|bound| bound.1.first()).map_or("?".to_owned(), |&key| words::control(key))
    }
}
