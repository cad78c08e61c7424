//! The stats that a game plots over the match, a line for each seat or for a few of a crowd.

use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::clock;

use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Color, Font, Rect, Vec2, theme, vec2};
use crate::sim::{COUNTDOWN_FRAMES, SeatSet, Setup, StatValue, State, TABLE_SEATS};

/// Past this many, every other sample goes and the next ones come half as often.
const MAX_SAMPLES: usize = 160;
const FIRST_INTERVAL_FRAMES: u32 = 15;
const GAP: f32 = 16.0;
const CAPTION: f32 = 28.0;

struct Sample {
    /// Since the countdown ended.
    frames: u32,
    /// By plot, then in the order of `seats`.
    values: Vec<Vec<f32>>,
}

pub(crate) struct Plots {
    game: &'static GameEntry,
    seats: SeatSet,
    interval_frames: u32,
    samples: Vec<Sample>,
}

impl Plots {
    /// Of a crowd, only the first of `chosen` get a line.
    pub(crate) fn new(game: &'static GameEntry, setup: &Setup, chosen: SeatSet) -> Self {
        let is_plotted = |&seat: &u8| setup.seats.len() <= TABLE_SEATS || chosen.contains(seat);
        let seats = (0..setup.seats.len() as u8).filter(is_plotted).take(TABLE_SEATS).collect();
        Self { game, seats, interval_frames: FIRST_INTERVAL_FRAMES, samples: Vec::new() }
    }

    /// Takes a sample if one is due. The last state of the match always is one.
    pub(crate) fn observe(&mut self, state: &State) {
        let frames = state.frame().saturating_sub(COUNTDOWN_FRAMES);
        let wait = if state.has_ended() { 1 } else { self.interval_frames };
        if self.samples.last().is_some_and(|last| frames < last.frames + wait) {
            return;
        }
        if self.samples.len() == MAX_SAMPLES {
            self.samples = self.samples.drain(..).step_by(2).collect();
            self.interval_frames *= 2;
        }
        let of_seats = |&name| self.seats.iter().map(|seat| value(state, seat, name)).collect();
        let values = self.game.plots.iter().map(of_seats).collect();
        self.samples.push(Sample { frames, values });
    }

    /// Those in which some line leaves zero.
    fn telling(&self) -> Vec<usize> {
        let rises = |&plot: &usize| {
            self.samples.iter().any(|sample| sample.values[plot].iter().any(|&value| value > 0.0))
        };
        (0..self.game.plots.len()).filter(rises).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.samples.len() < 2 || self.telling().is_empty()
    }

    /// The plots side by side, or one above the other in a tall area.
    pub(crate) fn draw(&self, canvas: &Canvas<'_>, area: Rect) {
        let (game, plots) = (self.game, self.telling());
        let grid = if area.h > 0.7 * area.w { [1, plots.len()] } else { [plots.len(), 1] };
        for (place, &plot) in plots.iter().enumerate() {
            let title = game.text("stat", game.plots[plot]);
            self.draw_plot(canvas, area.cell(place, grid, GAP), plot, &title);
        }
    }

    fn draw_plot(&self, canvas: &Canvas<'_>, rect: Rect, plot: usize, title: &str) {
        let [first, .., last] = self.samples.as_slice() else { return };
        let values = self.samples.iter().flat_map(|sample| &sample.values[plot]);
        let top = values.fold(1.0, |top: f32, &value| top.max(value)).ceil();
        let line = |(index, seat): (usize, u8)| {
            let point = |sample: &Sample| {
                let along =
                    (sample.frames - first.frames) as f32 / (last.frames - first.frames) as f32;
                vec2(along, sample.values[plot][index] / top)
            };
            (canvas.look().palette.seat(seat), self.samples.iter().map(point).collect())
        };
        let captions =
            Captions { title, span: &clock(last.frames), top: &top.to_string(), bottom: "0" };
        let mut lines = Vec::from_iter(self.seats.iter().enumerate().map(line));
        lines.reverse();
        chart(canvas, rect, &captions, &lines);
    }
}

pub(super) struct Captions<'a> {
    pub(super) title: &'a str,
    /// Of the whole width.
    pub(super) span: &'a str,
    pub(super) top: &'a str,
    pub(super) bottom: &'a str,
}

/// Points run from 0 to 1, rightwards and up.
pub(super) fn chart(
    canvas: &Canvas<'_>,
    rect: Rect,
    captions: &Captions<'_>,
    lines: &[(Color, Vec<Vec2>)],
) {
    // The scale stands outside the paper, where it cannot be taken for a line's value.
    let (caption, middle) = (Font::Small.color(theme::MUTED).right(), rect.y + CAPTION / 2.0);
    let mut paper = Rect { y: rect.y + CAPTION, h: rect.h - CAPTION, ..rect };
    let width = |text| canvas.text_width(text, Font::Small);
    let scale = paper.cut_left(width(captions.top).max(width(captions.bottom)) + 8.0);
    canvas.panel(paper, theme::WELL, theme::RAISED);
    let span = canvas.text(captions.span, rect.right(), middle, caption);
    let heading = Rect { w: rect.w - span - 8.0, h: CAPTION, ..rect };
    canvas.fit(captions.title, heading, Font::Body.color(theme::ACCENT));
    let chart = paper.inset(8.0);
    for (down, label) in [(0.0, captions.top), (0.5, ""), (1.0, captions.bottom)] {
        let y = chart.y + down * chart.h;
        canvas.fill(Rect { x: paper.x - 4.0, y, w: paper.w - 4.0, h: 1.0 }, theme::EDGE);
        canvas.text(label, scale.right() - 8.0, y, caption);
    }
    let place = |point: Vec2| vec2(chart.x + point.x * chart.w, chart.bottom() - point.y * chart.h);
    for (color, points) in lines {
        points.windows(2).for_each(|pair| canvas.line(place(pair[0]), place(pair[1]), 2.0, *color));
    }
}

fn value(state: &State, seat: u8, name: &str) -> f32 {
    match state.stats(seat).into_iter().find(|stat| stat.name == name).map(|stat| stat.value) {
        Some(StatValue::Count(value) | StatValue::Gauge(value)) => value as f32,
        Some(StatValue::Hundredths(value)) => value as f32 / 100.0,
        None if name == "score" => state.score(seat) as f32,
        None => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Choices, blocks};
    use crate::sim::{Cues, Input};

    #[test]
    fn a_long_match_keeps_few_samples_from_its_start_to_its_last_frame() {
        let choices = Choices { frame_limit: Some(5001), ..Choices::default() };
        let setup = blocks::ENTRY.bot_match(&choices, 2, 1).unwrap();
        let (mut state, mut plots) = (
            blocks::ENTRY.start(&setup).unwrap(),
            Plots::new(&blocks::ENTRY, &setup, SeatSet::EMPTY),
        );
        for _ in 0..5100 {
            state.step(&[Input::NONE; 2], &mut Cues::default());
            plots.observe(&state);
        }
        let [first, .., last] = plots.samples.as_slice() else { panic!("too few samples") };
        assert!((MAX_SAMPLES / 2..=MAX_SAMPLES).contains(&plots.samples.len()));
        assert_eq!((first.frames, last.frames), (0, state.frame() - COUNTDOWN_FRAMES));
        assert!(last.values[1][0] > 0.0 && last.values[1][0] == value(&state, 0, "stack_height"));
    }
}
