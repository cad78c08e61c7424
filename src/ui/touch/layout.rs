//! How a match shares the screen with its touch buttons, so that none covers the picture.

use tandem_kit::view::MatchView;

use super::swipes::Ruler;
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Rect};
use crate::sim::{Axes, Button};
use crate::store::settings::{Side, TouchSettings};
use crate::ui::input::is_aimed;
use crate::ui::widgets::ROW;

/// In the order of a stick's axes and their ends.
pub(super) const DIRECTIONS: [[&str; 2]; 2] = [["left", "right"], ["up", "down"]];
/// For practice, each with its key.
pub(in crate::ui) const TOOLS: [(&str, &str); 3] = [("undo", "U"), ("redo", "Y"), ("hint", "H")];
const TOOL_WIDTH: f32 = 104.0;
const GAP: f32 = 6.0;
pub(in crate::ui) const STATUS_HEIGHT: f32 = 21.0;
const CORNER_WIDTH: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Key {
    Game(Button),
    /// By its id among the general actions.
    General(&'static str),
}

/// What has buttons besides the game. All but the first have Pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Extras {
    NotEvenPause,
    None,
    Chat,
    Tools,
}

#[derive(Clone, Default)]
pub(in crate::ui) struct Stage {
    pub(in crate::ui) picture: Rect,
    /// For chat, absences and the ping: one line, or two.
    pub(in crate::ui) status: Rect,
    pub(super) keys: Vec<(Key, Rect)>,
    /// Free for the thumb that steers.
    pub(super) steering: Option<Rect>,
    /// A finger that comes down to the right of this aims, in a game that is aimed.
    pub(super) aims_from: Option<f32>,
    /// While fingers off the buttons swipe.
    pub(super) swipes: Option<Ruler>,
}

/// A game with axes, or that moves in all four directions, is steered. Any other has buttons for both thumbs.
pub(in crate::ui) fn is_steered(game: &GameEntry) -> bool {
    has_directions(game) || !game.axes.is_empty()
}

pub(super) fn has_directions(game: &GameEntry) -> bool {
    DIRECTIONS.as_flattened().iter().all(|&id| game.buttons.iter().any(|button| button.id == id))
}

/// Whether steering works this button.
pub(in crate::ui) fn is_direction(game: &GameEntry, id: &str) -> bool {
    has_directions(game) && DIRECTIONS.as_flattened().contains(&id)
}

pub(in crate::ui) fn is_swiped(game: &GameEntry, settings: TouchSettings) -> bool {
    settings.swipes && has_swipes(game)
}

pub(in crate::ui) fn has_swipes(game: &GameEntry) -> bool {
    !is_steered(game) && game.buttons.iter().any(|it| it.swipe.is_some())
}

/// Where the touch buttons may go.
struct Zones {
    /// The moving thumb's, and the other's.
    thumbs: [Rect; 2],
    /// For Pause and Chat.
    corners: [Rect; 2],
    /// How many buttons go abreast.
    columns: usize,
}

impl Stage {
    pub(in crate::ui) fn of_picture(picture: Rect) -> Self {
        Self { picture, ..Self::default() }
    }

    /// For keys and pads.
    pub(in crate::ui) fn bare(canvas: &Canvas<'_>, has_status: bool, extras: Extras) -> Self {
        if extras == Extras::Tools {
            let mut stage = Self::of_picture(canvas.area());
            let (area, shape) = match stage.picture.is_upright() {
                true => (stage.picture.cut_top(ROW + 2.0 * GAP), [TOOLS.len(), 1]),
                false => (
                    stage.picture.cut_left(TOOL_WIDTH).cut_top(3.0 * (ROW + GAP) + GAP),
                    [1, TOOLS.len()],
                ),
            };
            stage.add_tools([0, 1, 2].map(|place| area.inset(GAP).cell(place, shape, GAP)));
            return stage;
        }
        let mut rest = canvas.area();
        let status = rest.cut_bottom(STATUS_HEIGHT).narrowed(GAP);
        // A whole picture leaves its bottom line free.
        let picture =
            if has_status && MatchView::is_compact_on(canvas) { rest } else { canvas.area() };
        Self { picture, status, ..Self::default() }
    }

    pub(in crate::ui) fn for_thumbs(
        screen: Rect,
        (game, settings): (&GameEntry, TouchSettings),
        has_status: bool,
        extras: Extras,
    ) -> Self {
        let (is_steered, is_swiped) = (is_steered(game), is_swiped(game, settings));
        let in_order = |place: Button| *game.touch_order.get(usize::from(place)).unwrap_or(&place);
        let is_shown = |&number: &Button| {
            let button = &game.buttons[usize::from(number)];
            !(is_direction(game, button.id) || is_swiped && button.swipe.is_some())
        };
        let count =
            if game.touch_order.is_empty() { game.buttons.len() } else { game.touch_order.len() };
        let buttons = (0..count as Button).map(in_order).filter(is_shown);
        let buttons = Vec::from_iter(buttons.map(Key::Game));
        let (moving, other) =
            buttons.split_at(if is_steered || is_swiped { 0 } else { buttons.len() / 2 });
        let (mut stage, size) = (Self::of_picture(screen), f32::from(settings.size) / 100.0);
        let Zones { mut thumbs, corners, columns } = if screen.is_upright() {
            stage.cut_upright(other.len(), size, extras)
        } else {
            stage.cut_sideways(other.len(), size, is_steered, has_status)
        };
        // In a game that is aimed, each thumb has its own stick.
        if settings.moving_thumb == Side::Right && !is_aimed(game) {
            for rect in thumbs.iter_mut().chain([&mut stage.picture]) {
                rect.x = screen.x + screen.right() - rect.right();
            }
        }
        for (hand, (keys, zone)) in [moving, other].into_iter().zip(thumbs).enumerate() {
            let rows = keys.len().div_ceil(columns);
            for (index, &key) in keys.iter().enumerate() {
                // The other thumb's rows run from the right.
                let mirrored = index / columns * columns + columns - 1 - index % columns;
                stage.keys.push((key, zone.cell([index, mirrored][hand], [columns, rows], GAP)));
            }
        }
        let general = ["pause", "chat"].map(Key::General).into_iter().zip(corners);
        stage.keys.extend(general.take(match extras {
            Extras::NotEvenPause => 0,
            Extras::None | Extras::Tools => 1,
            Extras::Chat => 2,
        }));
        if extras == Extras::Tools {
            let ([first, last], pitch) = (corners, CORNER_WIDTH + GAP);
            stage.add_tools([first.moved(pitch, 0.0), last.moved(-pitch, 0.0), last]);
        }
        let moves = has_directions(game) || game.axes.contains(&Axes::LeftStick);
        stage.aims_from = is_aimed(game).then(|| if moves { screen.center().x } else { f32::MIN });
        stage.steering = ((moves || is_swiped) && screen.is_upright()).then_some(thumbs[0]);
        stage.swipes = is_swiped.then(|| Ruler::new(screen, size));
        stage
    }

    fn add_tools(&mut self, places: [Rect; 3]) {
        self.keys.extend(TOOLS.map(|tool| Key::General(tool.0)).into_iter().zip(places));
    }

    /// `most` is the number of buttons under one thumb, and `size` is 1 for the usual.
    fn cut_upright(&mut self, most: usize, size: f32, extras: Extras) -> Zones {
        const HEIGHT: f32 = 62.0;
        let top = if extras == Extras::NotEvenPause { 0.0 } else { ROW + GAP };
        let mut top = self.picture.cut_top(top).inset(GAP / 2.0);
        let corners = [top.cut_left(CORNER_WIDTH), top.cut_right(CORNER_WIDTH)];
        self.status = top.narrowed(GAP);
        let rows = most.div_ceil(2).max(1) as f32;
        let mut bottom = self.picture.cut_bottom(rows * (size * HEIGHT + GAP) + GAP).inset(GAP);
        let width = (bottom.w / 2.0 - GAP).min(size * 200.0);
        Zones { thumbs: [bottom.cut_left(width), bottom.cut_right(width)], corners, columns: 2 }
    }

    fn cut_sideways(
        &mut self,
        most: usize,
        size: f32,
        is_steered: bool,
        has_status: bool,
    ) -> Zones {
        self.status =
            self.picture.cut_bottom(if has_status { STATUS_HEIGHT } else { 0.0 }).narrowed(GAP);
        let pitch = size * (0.17 * self.picture.h).clamp(CORNER_WIDTH, 90.0) + GAP;
        let room = self.picture.h - ROW - 2.0 * GAP;
        let columns = if is_steered && most as f32 * (ROW + GAP) <= room { 1 } else { 2 };
        // The corners' buttons need their width, and the picture needs its own.
        let width = columns as f32 * pitch.min(0.14 * self.picture.w).max(CORNER_WIDTH + GAP) + GAP;
        let left = self.picture.cut_left(if is_steered { CORNER_WIDTH + 2.0 * GAP } else { width });
        let mut zones = [left, self.picture.cut_right(width)].map(|side| side.inset(GAP));
        let [mut first, mut second] = zones.each_mut().map(|zone| zone.cut_top(ROW));
        let height = (most.div_ceil(columns) as f32 * pitch).min(room) - GAP;
        let corners = [first.cut_left(CORNER_WIDTH), second.cut_right(CORNER_WIDTH)];
        Zones { thumbs: zones.map(|mut zone| zone.cut_bottom(height)), corners, columns }
    }
}
