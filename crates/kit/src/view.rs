//! How a match gets on screen, whatever its game.

use std::any::Any;

use tandem_core::catalogue::coach::Advice;
use tandem_core::catalogue::{GameEntry, SoundLibrary, WordsFor};
use tandem_core::sim::{Button, Cue, Input, Moment, SeatSet, Setup, State};

use crate::gfx::{Canvas, Rect, Sounds, Vec2, Words, theme, vec2};
use crate::presentation::Presentation;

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
    /// Where things are between two frames, and what is confirmed.
    pub moment: Moment<'a>,
    /// The cues since the last scene. Each is given exactly once.
    pub cues: &'a [Cue],
    /// Who is looking.
    pub viewer: Viewer,
    /// Seconds of the match's time since the last scene: none in a pause, more in a fast replay.
    pub elapsed: f32,
    /// A coach's hint, in a game that has one.
    pub advice: Option<&'a Advice>,
}

impl<'a> Scene<'a> {
    /// Exactly at a frame, with no advice.
    pub fn new(state: &'a State, cues: &'a [Cue], viewer: Viewer, elapsed: f32) -> Self {
        Self::at(Moment::at(state), cues, viewer, elapsed)
    }

    /// The same at any instant.
    pub fn at(moment: Moment<'a>, cues: &'a [Cue], viewer: Viewer, elapsed: f32) -> Self {
        Self { state: moment.state(), moment, cues, viewer, elapsed, advice: None }
    }

    /// The seats that are being played at this machine now, whose needs are [kept clear](Canvas::keep_clear).
    pub fn own_seats(&self) -> SeatSet {
        match self.viewer {
            Viewer::Playing(seats) if !self.state.has_ended() => seats,
            _ => SeatSet::EMPTY,
        }
    }

    /// With pieces to draw over a board.
    #[must_use]
    pub fn advised(self, advice: Option<&'a Advice>) -> Self {
        Self { advice, ..self }
    }
}

/// One match's picture and sound.
///
/// A seek replaces the view with a new one, so it keeps only passing effects and draws all else
/// from the state.
///
/// ```
/// # use tandem_core::sim::Setup;
/// # use tandem_kit::{gfx::*, view::{Scene, View}};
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

    /// Where the count at the start and the score of a series may go without hiding what a player
    /// needs, in the units of the canvas that was last drawn on. With none, they go anywhere.
    fn announcement_areas(&self) -> Vec<Rect> {
        Vec::new()
    }

    /// The seat that a spectator follows by a click there, in the units of the canvas that was last drawn on.
    fn seat_at(&self, _at: Vec2) -> Option<u8> {
        None
    }

    /// The buttons that a player's click or tap there presses, in their order. They need not have keys.
    fn presses_at(&self, _at: Vec2) -> Vec<Button> {
        Vec::new()
    }
}

impl<V: View + Default + 'static> WordsFor<V> for Words {
    fn new_view() -> Box<dyn Any> {
        Box::new(Box::new(V::default()) as Box<dyn View>)
    }
}

impl SoundLibrary for Sounds {}

fn new_view(entry: &GameEntry) -> Box<dyn View> {
    let given = entry.looks.and_then(|looks| (looks.view)().downcast().ok());
    given.map_or_else(|| Box::new(Blank) as Box<dyn View>, |view| *view)
}

struct Blank;

impl View for Blank {
    fn draw(&mut self, canvas: &Canvas<'_>, _: &Setup, _: &Scene<'_>) {
        canvas.backdrop(theme::MUTED);
    }
}

/// A match's view, as screens hold it.
pub struct MatchView {
    entry: &'static GameEntry,
    setup: Setup,
    view: Box<dyn View>,
    /// Units of the screen to one of the view's, as last drawn.
    zoom: f32,
    /// Where the view's canvas began on the screen's.
    corner: Vec2,
    /// Of the screen's canvas.
    area: Rect,
}

impl MatchView {
    #[doc(hidden)]
    pub fn new(entry: &'static GameEntry, setup: &Setup) -> Self {
        let (view, corner, area) = (new_view(entry), Vec2::ZERO, Rect::default());
        Self { entry, setup: setup.clone(), view, zoom: 1.0, corner, area }
    }

    #[doc(hidden)]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    #[doc(hidden)]
    pub fn drag_speed(&self, state: &State, held: Input) -> Option<f32> {
        Some(self.view.drag_speed(state, held)? * self.zoom)
    }

    /// [The view's](View::announcement_areas), in the units of the canvas that `draw` was last
    /// given. There is at least one: all of that canvas, if the view names none.
    pub fn announcement_areas(&self) -> Vec<Rect> {
        let placed = |Rect { x, y, w, h }| {
            let corner = self.corner + vec2(x, y) * self.zoom;
            Rect::new(corner.x, corner.y, w * self.zoom, h * self.zoom)
        };
        let areas = Vec::from_iter(self.view.announcement_areas().into_iter().map(placed));
        if areas.is_empty() { vec![self.area] } else { areas }
    }

    /// [The view's](View::seat_at), for a point of the canvas that `draw` was last given.
    pub fn seat_at(&self, at: Vec2) -> Option<u8> {
        self.view.seat_at((at - self.corner) / self.zoom)
    }

    /// [The view's](View::presses_at), likewise.
    pub fn presses_at(&self, at: Vec2) -> Vec<Button> {
        self.view.presses_at((at - self.corner) / self.zoom)
    }

    /// Forgets all effects, as after a seek.
    pub fn reset(&mut self) {
        self.view = new_view(self.entry);
    }

    /// Whether the picture would be shrunk too far for its text.
    pub fn is_compact_on(canvas: &Canvas<'_>) -> bool {
        const LEAST_ZOOM: f32 = 0.9;
        canvas.is_compact() && canvas.picture().scale() < LEAST_ZOOM * canvas.scale()
    }

    /// Draws the match as large as the canvas allows, to the game's music.
    pub fn draw(&mut self, canvas: &Canvas<'_>, scene: &Scene<'_>) {
        let canvas = canvas.with_sounds(self.entry.sounds());
        canvas.music();
        let is_compact = Self::is_compact_on(&canvas);
        let own = if is_compact { canvas } else { canvas.picture() };
        (self.zoom, self.area) = (own.scale() / canvas.scale(), canvas.area());
        let Rect { x, y, .. } = own.rect_on(&canvas, own.area());
        self.corner = vec2(x, y);
        if is_compact {
            self.view.draw_compact(&own, &self.setup, scene);
        } else {
            self.view.draw(&own, &self.setup, scene);
        }
    }

    #[doc(hidden)]
    pub fn draw_inset(&mut self, canvas: &Canvas<'_>, scene: &Scene<'_>) {
        self.view.draw_inset(&canvas.with_sounds(self.entry.sounds()), &self.setup, scene);
    }
}
