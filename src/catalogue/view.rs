//! How a match gets on screen, whatever its game.

use super::coach::Advice;
use super::{GameEntry, GameOption, OptionKind};
use crate::gfx::{Canvas, HOUSE_WORDS, Sounds, Words, theme, tr};
use crate::sim::{Cue, FRAMES_PER_SECOND, Input, SeatSet, Setup, Stat, StatValue, State};

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// The people at this machine, in these seats.
    Playing(SeatSet),
    /// A spectator who sees what this seat sees.
    Following(u8),
    /// A spectator from whom nothing is hidden.
    Everything,
}

impl Viewer {
    /// The seats through whose eyes the match is seen.
    pub fn seats(self) -> SeatSet {
        match self {
            Self::Playing(seats) => seats,
            Self::Following(seat) => SeatSet::from_iter([seat]),
            Self::Everything => SeatSet::EMPTY,
        }
    }
}

/// What there is to show now.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The newest state, which may be a prediction.
    pub state: &'a State,
    /// The cues since the last scene. Each is given exactly once.
    pub cues: &'a [Cue],
    /// Who is looking.
    pub viewer: Viewer,
    /// Seconds of the match's time since the last scene: none in a pause, more in a fast replay.
    pub elapsed: f32,
    pub(crate) advice: Option<&'a Advice>,
}

/// One match's picture and sound, and the only part of a game that may use floats.
///
/// A seek replaces the view with a new one, so it keeps only passing effects and draws all else
/// from the state.
///
/// ```
/// # use tandem::{catalogue::{Scene, View}, gfx::*, sim::Setup};
/// #[derive(Default)]
/// struct Sparks(Effects);
///
/// impl View for Sparks {
///     fn draw(&mut self, canvas: &Canvas<'_>, _: &Setup, scene: &Scene<'_>) {
///         canvas.backdrop(theme::ACCENT);
///         for cue in scene.cues {
///             let at = Vec2::from(cue.at.map(f32::from));
///             self.0.burst(at, canvas.seat_color(cue.seat), Burst::SPARKS);
///         }
///         self.0.advance(scene.elapsed);
///         self.0.draw(canvas);
///     }
/// }
/// ```
pub trait View {
    /// Fills a canvas of 1280 by 720, background and all.
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>);

    /// The same on a screen that is too small for that, such as a phone's. The canvas has any
    /// shape, and a unit is a CSS pixel. By default it shows the whole picture, shrunk.
    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        self.draw(&canvas.picture(), setup, scene);
    }

    /// Shows the viewer's seat alone, on a small canvas of any shape.
    fn draw_inset(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        self.draw(&canvas.miniature(), setup, scene);
    }

    /// Where a finger drags the player's figure instead of tilting a stick: how far it goes in a
    /// frame with these buttons held, in the units of the canvas that was last drawn on.
    fn drag_speed(&self, _state: &State, _held: Input) -> Option<f32> {
        None
    }
}

/// What a game brings for the window.
#[derive(Clone, Copy)]
pub(crate) struct Looks {
    pub(crate) view: fn() -> Box<dyn View>,
    pub(crate) words: &'static Words,
    pub(crate) sounds: &'static Sounds,
}

struct Blank;

impl View for Blank {
    fn draw(&mut self, canvas: &Canvas<'_>, _: &Setup, _: &Scene<'_>) {
        canvas.backdrop(theme::MUTED);
    }
}

static NO_WORDS: Words = Words::new("", "");
static NO_SOUNDS: Sounds = Sounds::new("", "");

impl Looks {
    pub(super) const NONE: Self =
        Self { view: || Box::new(Blank), words: &NO_WORDS, sounds: &NO_SOUNDS };

    pub(crate) fn are_given(&self) -> bool {
        !std::ptr::eq(self.words, &NO_WORDS)
    }
}

/// A match's view, as screens hold it.
pub(crate) struct MatchView {
    entry: &'static GameEntry,
    setup: Setup,
    view: Box<dyn View>,
    /// Units of the screen to one of the view's, as last drawn.
    zoom: f32,
}

impl MatchView {
    pub(crate) fn new(entry: &'static GameEntry, setup: &Setup) -> Self {
        Self { entry, setup: setup.clone(), view: (entry.looks.view)(), zoom: 1.0 }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn drag_speed(&self, state: &State, held: Input) -> Option<f32> {
        Some(self.view.drag_speed(state, held)? * self.zoom)
    }

    /// Forgets all effects, as after a seek.
    pub(crate) fn reset(&mut self) {
        self.view = (self.entry.looks.view)();
    }

    /// Whether the picture would be shrunk too far for its text.
    pub(crate) fn is_compact_on(canvas: &Canvas<'_>) -> bool {
        const LEAST_ZOOM: f32 = 0.9;
        canvas.is_compact() && canvas.picture().scale() < LEAST_ZOOM * canvas.scale()
    }

    /// Draws the match as large as the canvas allows, to the game's music.
    pub(crate) fn draw(&mut self, canvas: &Canvas<'_>, scene: &Scene<'_>) {
        let canvas = canvas.with_sounds(self.entry.looks.sounds);
        canvas.music();
        if Self::is_compact_on(&canvas) {
            self.zoom = 1.0;
            self.view.draw_compact(&canvas, &self.setup, scene);
        } else {
            self.zoom = canvas.picture().scale() / canvas.scale();
            self.view.draw(&canvas.picture(), &self.setup, scene);
        }
    }

    pub(crate) fn draw_inset(&mut self, canvas: &Canvas<'_>, scene: &Scene<'_>) {
        self.view.draw_inset(&canvas.with_sounds(self.entry.looks.sounds), &self.setup, scene);
    }
}

impl GameEntry {
    pub(crate) fn name(&self) -> String {
        if self.looks.are_given() { self.looks.words.get("name") } else { self.id.to_owned() }
    }

    /// The game's message `KIND-ID`, or else the house's. The kinds are `mode`, `rules`, `map`,
    /// `button`, `option` and `stat`.
    pub(crate) fn text(&self, kind: &str, id: &str) -> String {
        let (key, own) = (format!("{kind}-{id}"), self.looks.words);
        if own.has(&key) || !HOUSE_WORDS.has(&key) { own.get(&key) } else { tr!(key) }
    }

    /// The game in one line.
    pub(crate) fn about(&self) -> String {
        self.looks.words.get("about")
    }

    /// The rules, in paragraphs.
    pub(crate) fn help(&self) -> String {
        self.looks.words.get("help")
    }

    pub(crate) fn option_note(&self, option: &GameOption) -> Option<String> {
        let key = format!("option-{}-note", option.id);
        self.looks.words.has(&key).then(|| self.looks.words.get(&key))
    }

    pub(crate) fn option_value(&self, option: &GameOption, value: u16) -> String {
        let (key, words) = (format!("option-{}-value", option.id), self.looks.words);
        let word = |word| words.get(&format!("option-{}-{word}", option.id));
        match option.kind {
            OptionKind::Switch => tr!(if value == 0 { "off" } else { "on" }),
            OptionKind::Choice(_) => word(option.typed(value)),
            _ if value == 0 && option.zero.is_some() => word(option.typed(value)),
            OptionKind::Frames
                if value == 0 && words.has(&format!("option-{}-zero", option.id)) =>
            {
                word("zero".into())
            }
            OptionKind::Frames if value == 0 => tr!("instant"),
            OptionKind::Frames => {
                let millis = (u32::from(value) * 100 + FRAMES_PER_SECOND / 2) / FRAMES_PER_SECOND;
                format!("{}F {millis}ms", option.typed(value))
            }
            OptionKind::Number if words.has(&key) => words.format(&key, &[("value", value.into())]),
            OptionKind::Tenths if words.has(&key) => {
                words.format(&key, &[("value", option.typed(value).into())])
            }
            OptionKind::Number | OptionKind::Tenths => option.typed(value),
        }
    }
}

/// Such as `1:05`, or `1:02:05` from an hour on.
pub(crate) fn clock(frames: u32) -> String {
    clock_of_seconds((frames / FRAMES_PER_SECOND).into())
}

fn clock_of_seconds(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A gauge whose name ends in `_ms` is shown as a time.
pub(crate) fn gauge_text(name: &str, value: u64) -> String {
    if name.ends_with("_ms") {
        format!("{}.{:03}", clock_of_seconds(value / 1000), value % 1000)
    } else {
        value.to_string()
    }
}

pub(crate) fn stat_text(Stat { name, value }: Stat) -> String {
    match value {
        StatValue::Count(count) => count.to_string(),
        StatValue::Gauge(value) => gauge_text(name, value),
        StatValue::Hundredths(rate) => format!("{}.{:02}", rate / 100, rate % 100),
    }
}
