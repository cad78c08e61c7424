//! Where everything is drawn: units that are snapped to the window's pixels.

use std::cell::RefCell;

use super::atlas::{Atlas, Bitmap, Key};
use super::sound::{Effect, HOUSE_SOUNDS, Request, Tune, Volumes};
use super::{Color, Look, Rect, Sound, Sounds, Vec2, contrast, theme, vec2};

/// Of a game's picture, in units.
pub const WIDTH: f32 = 1280.0;
/// Of a game's picture, in units.
pub const HEIGHT: f32 = 720.0;
/// A screen with fewer units either way is compact: it has smaller type and tighter margins.
const ROOMY: Vec2 = vec2(1200.0, 620.0);
/// The least that screens are laid out for, either way up. Only below it does a unit shrink.
const SMALLEST: Vec2 = vec2(568.0, 320.0);
/// On a compact screen, in CSS pixels.
const LEAST_TEXT_HEIGHT: f32 = 12.0;

/// How a canvas treats text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lettering {
    Fixed,
    /// It comes and goes over a board, and keeps off other text.
    Label,
    /// It moves or fades, and so may cross other text.
    Passing,
    None,
}

/// A part of the atlas on a rectangle of whole pixels, multiplied by a colour at the top and the bottom.
#[derive(Clone, Copy)]
pub struct Quad {
    #[doc(hidden)]
    pub target: Rect,
    #[doc(hidden)]
    pub source: Rect,
    #[doc(hidden)]
    pub colors: [Color; 2],
}

#[derive(Clone, Copy)]
pub struct Depth(usize);

/// What one frame shows and plays.
pub struct Frame {
    #[doc(hidden)]
    pub size: Vec2,
    /// Pixels to a CSS pixel.
    pub density: f32,
    /// In pixels.
    pub(super) least_text_height: f32,
    #[doc(hidden)]
    #[cfg(feature = "testing")]
    pub inked: RefCell<Vec<super::snapshot::Inked>>,
    #[cfg(feature = "testing")]
    pub(super) clearances: RefCell<Vec<super::clearance::Clearance>>,
    #[doc(hidden)]
    pub atlas: RefCell<Atlas>,
    /// The atlas as `snapshot` has it. Empty until then.
    pub(super) texture: RefCell<Vec<Color>>,
    #[doc(hidden)]
    pub quads: RefCell<Vec<Quad>>,
    pub(super) sounds: RefCell<Vec<Effect>>,
    pub(super) music: RefCell<Option<&'static Tune>>,
    look: Look,
    seconds: f64,
    elapsed: f32,
}

impl Frame {
    #[doc(hidden)]
    pub fn new() -> Self {
        Self {
            size: vec2(WIDTH, HEIGHT),
            density: 1.0,
            least_text_height: 0.0,
            #[cfg(feature = "testing")]
            inked: RefCell::default(),
            #[cfg(feature = "testing")]
            clearances: RefCell::default(),
            atlas: RefCell::new(Atlas::new()),
            texture: RefCell::default(),
            quads: RefCell::default(),
            sounds: RefCell::default(),
            music: RefCell::default(),
            look: Look::default(),
            seconds: 0.0,
            elapsed: 0.0,
        }
    }

    /// Starts the next frame, `elapsed` seconds after the last, for a window of `size` pixels.
    /// The canvas has the whole window. A unit is a CSS pixel, or more in a window over 1280 by 720.
    pub fn begin(&mut self, size: Vec2, look: Look, elapsed: f32) -> Canvas<'_> {
        self.size = size.max(Vec2::ONE);
        (self.look, self.elapsed) = (look, elapsed);
        self.seconds += f64::from(elapsed);
        self.atlas.get_mut().make_room();
        self.quads.get_mut().clear();
        self.sounds.get_mut().clear();
        #[cfg(feature = "testing")]
        {
            self.inked.get_mut().clear();
            self.clearances.get_mut().clear();
        }
        let sides = vec2(self.size.max_element(), self.size.min_element());
        let scale = (self.size / vec2(WIDTH, HEIGHT)).min_element().max(self.density);
        let scale = scale.min((sides / SMALLEST).min_element());
        let is_compact = (self.size / scale).cmplt(ROOMY).any();
        self.least_text_height = if is_compact { LEAST_TEXT_HEIGHT * scale } else { 0.0 };
        Canvas {
            frame: self,
            origin: Vec2::ZERO,
            scale,
            size: self.size / scale,
            clip: Rect::new(0.0, 0.0, self.size.x, self.size.y),
            dimming: 0.0,
            sounds: Some(&HOUSE_SOUNDS),
            is_compact,
            lettering: Lettering::Fixed,
        }
    }

    /// What this frame asks of a [`Mixer`](super::Mixer).
    pub fn sound_request(&self, volumes: Volumes) -> Request {
        Request { sounds: self.sounds.borrow().clone(), music: *self.music.borrow(), volumes }
    }

    /// The sounds that this frame plays, each with whether there is such a sound.
    pub fn played(&self) -> Vec<(&'static str, bool)> {
        self.sounds.borrow().iter().map(|(sound, tones)| (sound.name, !tones.is_empty())).collect()
    }
}

/// What a view draws on and plays through. It is cheap to copy.
///
/// A picture is [`WIDTH`] by [`HEIGHT`] units in any window, and every edge is snapped to a pixel.
///
/// ```
/// # use tandem_kit::gfx::{Canvas, Font, Rect, theme};
/// fn scoreboard(canvas: &Canvas<'_>, score: u32) {
///     let rect = Rect::new(560.0, 16.0, 160.0, 56.0);
///     canvas.panel(rect, theme::PANEL, theme::EDGE);
///     let style = Font::Title.color(theme::GOLD).centered();
///     canvas.text(&score.to_string(), rect.center().x, rect.center().y, style);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub(super) frame: &'a Frame,
    /// In pixels, like `clip`.
    origin: Vec2,
    /// Pixels a unit.
    scale: f32,
    size: Vec2,
    pub(super) clip: Rect,
    pub(super) dimming: f32,
    /// `None` for a silent one.
    sounds: Option<&'static Sounds>,
    is_compact: bool,
    pub(super) lettering: Lettering,
}

impl Canvas<'_> {
    /// The area to lay things out in.
    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// All that can be seen, for backgrounds. In a window that is not 16:9 it is larger than `area`.
    pub fn visible(&self) -> Rect {
        let corner = self.locate(vec2(self.clip.x, self.clip.y));
        Rect::new(corner.x, corner.y, self.clip.w / self.scale, self.clip.h / self.scale)
    }

    /// Whether it is on a small screen, such as a phone's, where type is smaller.
    pub fn is_compact(&self) -> bool {
        self.is_compact
    }

    /// The player's settings for the picture.
    pub fn look(&self) -> &Look {
        &self.frame.look
    }

    /// The seat's colour, in the player's own palette.
    pub fn seat_color(&self, seat: u8) -> Color {
        self.look().palette.seat(seat)
    }

    /// Seconds since the window opened, wrapped each hour to stay precise.
    pub fn time(&self) -> f32 {
        (self.frame.seconds % 3600.0) as f32
    }

    /// Seconds since the last frame.
    pub fn elapsed(&self) -> f32 {
        self.frame.elapsed
    }

    /// The point under a pixel of the window, as mouse events give it.
    pub fn locate(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    /// A rectangle of this canvas, in the units of `other`.
    pub fn rect_on(&self, other: &Self, rect: Rect) -> Rect {
        let corner = other.locate(self.origin + vec2(rect.x, rect.y) * self.scale);
        let zoom = self.scale / other.scale;
        Rect::new(corner.x, corner.y, rect.w * zoom, rect.h * zoom)
    }

    /// The largest length up to `units` that is a whole number of pixels, so that tiles come out even.
    pub fn whole(&self, units: f32) -> f32 {
        (units * self.scale + 0.01).floor().max(1.0) / self.scale
    }

    /// The same coordinates, showing only what is inside `rect`.
    pub fn clipped(&self, rect: Rect) -> Self {
        Self { clip: self.clip.overlap(self.to_pixels(rect)), ..*self }
    }

    /// Everything drawn on it lands `offset` further: for cameras and shake.
    pub fn shifted(&self, offset: Vec2) -> Self {
        Self { origin: self.origin + (offset * self.scale).round(), ..*self }
    }

    /// A canvas of `width` by `height` units, as large as fits in the middle of `rect` and clipped to `rect`.
    pub fn fitted(&self, rect: Rect, width: f32, height: f32) -> Self {
        let size = vec2(width, height);
        let scale = (self.scale * (rect.w / width).min(rect.h / height)).max(f32::EPSILON);
        let origin = (self.origin + rect.center() * self.scale - size * scale / 2.0).round();
        Self { origin, scale, size, ..self.clipped(rect) }
    }

    /// A canvas of its own for `rect`, in the same units.
    pub fn part(&self, rect: Rect) -> Self {
        self.fitted(rect, rect.w.max(1.0), rect.h.max(1.0))
    }

    /// A game's picture of `WIDTH` by `HEIGHT`, as large as fits.
    pub fn picture(&self) -> Self {
        Self { is_compact: false, ..self.fitted(self.area(), WIDTH, HEIGHT) }
    }

    /// A picture to glance at. A small one has no type small enough, and so [gets none](Self::is_wordless).
    pub fn miniature(&self) -> Self {
        const LEAST_ZOOM_FOR_TEXT: f32 = 0.5;
        let picture = self.picture();
        let is_small = self.is_compact || picture.scale < LEAST_ZOOM_FOR_TEXT * self.scale;
        Self { lettering: if is_small { Lettering::None } else { Lettering::Passing }, ..picture }
    }

    /// Whether text is left out, as in a small preview. Leave out the panels that it stands on too.
    pub fn is_wordless(&self) -> bool {
        self.lettering == Lettering::None
    }

    /// For text that comes and goes over a board. The layout check keeps it off the canvas's edge
    /// and off all that was written before it.
    pub fn labels(&self) -> Self {
        match self.lettering {
            Lettering::Fixed => Self { lettering: Lettering::Label, ..*self },
            _ => *self,
        }
    }

    /// For text that moves or fades, which the layout check lets cross other text.
    pub fn passing(&self) -> Self {
        if self.is_wordless() { *self } else { Self { lettering: Lettering::Passing, ..*self } }
    }

    /// Fills `rect` to hide what is drawn there, which the layout check then forgets.
    pub fn cover(&self, rect: Rect, color: Color) {
        #[cfg(feature = "testing")]
        {
            let covered = self.to_pixels(rect);
            self.frame.inked.borrow_mut().retain(|it| {
                it.rect.overlap(covered).is_empty() && it.clip.overlap(covered) != it.clip
            });
            // With its shadow.
            let reach = covered.inset(-4.0 * self.scale);
            self.frame.clearances.borrow_mut().retain(|it| !it.rect.crosses(reach));
        }
        self.fill(rect, color);
    }

    /// Notes how much is drawn so far, for `under`.
    pub fn depth(&self) -> Depth {
        Depth(self.frame.quads.borrow().len())
    }

    /// Draws behind all that came after `depth`: a box whose size only its contents could tell.
    pub fn under(&self, depth: Depth, draw: impl FnOnce(&Self)) {
        let before = self.depth().0;
        draw(self);
        self.frame.quads.borrow_mut()[depth.0..].rotate_left(before - depth.0);
        #[cfg(feature = "testing")]
        for it in
            self.frame.clearances.borrow_mut().iter_mut().filter(|it| it.quads.start > depth.0)
        {
            let added = self.depth().0 - before;
            it.quads = it.quads.start + added..it.quads.end.saturating_add(added);
        }
    }

    /// Its colours sink into the ground by `share`, from 0 to 1.
    pub fn dimmed(&self, share: f32) -> Self {
        Self { dimming: 1.0 - (1.0 - self.dimming) * (1.0 - share), ..*self }
    }

    /// It ignores `play` and `music`.
    pub fn silent(&self) -> Self {
        Self { sounds: None, ..*self }
    }

    /// It plays these, unless it is silent.
    pub(crate) fn with_sounds(&self, sounds: &'static Sounds) -> Self {
        Self { sounds: self.sounds.and(Some(sounds)), ..*self }
    }

    /// Plays one of the game's [`Sounds`], given as a name or a [`Sound`].
    pub fn play(&self, sound: impl Into<Sound>) {
        if let Some(sounds) = self.sounds {
            let sound = sound.into();
            self.frame.sounds.borrow_mut().push((sound, sounds.tones(sound.name)));
        }
    }

    /// Loops its sounds' tune until another is asked for. Asking for the one that plays changes nothing.
    pub fn music(&self) {
        if let Some(sounds) = self.sounds {
            self.frame.music.replace(sounds.library().tune.as_ref());
        }
    }

    /// Covers `rect`, letting through what the colour's opacity allows.
    pub fn fill(&self, rect: Rect, color: Color) {
        self.gradient(rect, color, color);
    }

    /// The same, in a colour that changes from top to bottom.
    pub fn gradient(&self, rect: Rect, top: Color, bottom: Color) {
        let colors = [top, bottom];
        let colors = if self.look().high_contrast { colors.map(contrast::surface) } else { colors };
        self.push(self.to_pixels(rect), Atlas::WHITE, colors);
    }

    /// A part of a border, which high contrast makes light however dark it was.
    pub(super) fn stroke(&self, rect: Rect, colors: [Color; 2]) {
        let colors = if self.look().high_contrast { colors.map(contrast::edge) } else { colors };
        self.push(self.to_pixels(rect), Atlas::WHITE, colors);
    }

    #[doc(hidden)]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub(super) fn to_pixel(self, point: Vec2) -> Vec2 {
        // The nudge keeps a row of edges at exactly half a pixel from rounding different ways.
        (self.origin + point * self.scale + 0.49).floor()
    }

    /// Neighbours share their edges, and nothing thin vanishes.
    #[doc(hidden)]
    pub fn to_pixels(self, rect: Rect) -> Rect {
        let start = self.to_pixel(vec2(rect.x, rect.y));
        let size = self.to_pixel(vec2(rect.right(), rect.bottom())) - start;
        let at_least_one =
            |pixels: f32, units: f32| if units > 0.0 { pixels.max(1.0) } else { 0.0 };
        Rect::new(start.x, start.y, at_least_one(size.x, rect.w), at_least_one(size.y, rect.h))
    }

    /// Draws an image on `target`, in pixels, painting it first if the atlas lacks it.
    pub(super) fn image(
        &self,
        target: Rect,
        color: Color,
        key: Key,
        paint: impl FnOnce() -> Bitmap,
    ) {
        let shown = target.overlap(self.clip);
        if shown.w * shown.h > 0.0
            && let Some(source) = self.frame.atlas.borrow_mut().place(key, paint)
        {
            self.push(target, source, [color; 2]);
        }
    }

    /// Clips here and not with the scissor test, which would cost a draw call for each area.
    fn push(&self, whole: Rect, source: Rect, [top, bottom]: [Color; 2]) {
        let target = whole.overlap(self.clip);
        if target.w * target.h <= 0.0 || top.0[3] | bottom.0[3] == 0 {
            return;
        }
        let mut quad = Quad { target, source, colors: [top, bottom] };
        if target != whole {
            let (left, above) = ((target.x - whole.x) / whole.w, (target.y - whole.y) / whole.h);
            let (wide, high) = (target.w / whole.w, target.h / whole.h);
            let Rect { x, y, w, h } = source;
            quad.source = Rect::new(x + left * w, y + above * h, wide * w, high * h);
            quad.colors = [above, above + high].map(|share| top.mix(bottom, share));
        }
        if self.dimming > 0.0 {
            let [red, green, blue, _] = theme::GROUND.0;
            quad.colors =
                quad.colors.map(|c| c.mix(Color([red, green, blue, c.0[3]]), self.dimming));
        }
        self.frame.quads.borrow_mut().push(quad);
    }
}
