//! Paints a match of bots to look at, with no window.

use tandem_kit::view::{MatchView, Scene, Viewer};

use crate::games::{Choices, find, start};
use crate::gfx::{Frame, Language, Look, Palette, Rect, Vec2, vec2};
use crate::sim::{Cues, Name, Pilot, SeatSet, State};

/// Bots at play, as words such as `game=tanks seats=2` describe it. The words are `game`, `mode`,
/// `rules`, `map`, `level`, `set=KEY:VALUE,..`, `seats`, `bot`, `name`, `seat=0,1` or `seat=all`,
/// `size=800x600`, `part=424x299` of that, `mini=on`, `palette=blind`, `contrast=high` and `figures=all`.
pub(super) struct Show {
    pub(super) state: State,
    bots: Vec<Box<dyn Pilot>>,
    pub(super) view: MatchView,
    pub(super) frame: Frame,
    look: Look,
    viewer: Viewer,
    size: Vec2,
    part: Vec2,
    is_miniature: bool,
}

fn word<'a>(words: &'a str, key: &str) -> Option<&'a str> {
    words.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

fn numbers(text: &str) -> Vec<u32> {
    text.split([',', 'x']).map(|word| word.parse().unwrap()).collect()
}

/// Of the window, and of the part that is drawn on.
fn sizes(words: &str) -> [Vec2; 2] {
    let [size, part] = ["size", "part"]
        .map(|key| word(words, key).map(numbers).map(|it| vec2(it[0] as f32, it[1] as f32)));
    let size = size.unwrap_or(super::DESKTOP);
    [size, part.unwrap_or(size)]
}

impl Show {
    pub(super) fn of(words: &str) -> Self {
        let get = |key| word(words, key);
        let [mode, rules, map] = ["mode", "rules", "map"].map(|key| get(key).map(String::from));
        let level = get("level").map(|it| it.parse().unwrap());
        let choices = Choices { mode, rules, map, level, frame_limit: None };
        let entry = find(get("game").unwrap_or("blocks")).unwrap();
        let [seats, bot] =
            [("seats", 2), ("bot", 3)].map(|it| get(it.0).map_or(it.1, |it| numbers(it)[0] as u8));
        let mut setup = entry.bot_match(&choices, seats.into(), 7).unwrap();
        for (key, value) in get("set").unwrap_or("").split(',').filter_map(|it| it.split_once(':'))
        {
            entry.set(&mut setup, key, value).unwrap();
        }
        for (seat, name) in setup.seats.iter_mut().zip(get("name").into_iter().cycle()) {
            seat.name = Name::new(name);
        }
        let [size, part] = sizes(words);
        Self {
            state: start(&setup).unwrap(),
            bots: (0..seats).map(|seat| (entry.bot)(&setup, seat, bot)).collect(),
            view: MatchView::new(entry, &setup),
            frame: Frame::new(),
            look: Look {
                palette: get("palette").map_or(Palette::HOUSE, |_| Palette::COLOR_BLIND),
                high_contrast: get("contrast").is_some(),
                all_figures: get("figures").is_some(),
                ..Look::default()
            },
            viewer: match get("seat").unwrap_or("0") {
                "all" => Viewer::Everything,
                own => Viewer::Playing(SeatSet::from_iter(numbers(own).iter().map(|&it| it as u8))),
            },
            size,
            part,
            is_miniature: get("mini").is_some(),
        }
    }

    pub(super) fn resize(&mut self, words: &str) {
        [self.size, self.part] = sizes(words);
    }

    /// Plays so many frames, and draws the last.
    pub(super) fn play(&mut self, frames: u32) {
        let (mut cues, mut all) = (Cues::default(), Vec::new());
        for _ in 0..frames {
            let inputs: Vec<_> = self.bots.iter_mut().map(|bot| bot.input(&self.state)).collect();
            self.state.step(&inputs, &mut cues);
            all.extend_from_slice(cues.as_slice());
        }
        let scene = Scene::new(&self.state, &all, self.viewer, frames as f32 / 60.0);
        let canvas = self.frame.begin(self.size, self.look, scene.elapsed);
        let part = self.part / canvas.scale();
        let canvas = canvas.part(Rect::new(0.0, 0.0, part.x, part.y));
        self.view.draw(&if self.is_miniature { canvas.miniature() } else { canvas }, &scene);
    }
}

/// `SHOT="game=tanks seats=2 frames=300,900 out=/tmp/shot"` writes `/tmp/shot-300.png` and so on.
/// It also takes `lang=zh`, and the words of a [`Show`].
#[test]
#[ignore = "writes pictures to look at"]
fn screenshot() {
    let words = std::env::var("SHOT").unwrap_or_default();
    Language::from_tag(word(&words, "lang").unwrap_or("en")).unwrap().select();
    let (mut show, frames) = (Show::of(&words), numbers(word(&words, "frames").unwrap_or("900")));
    for frame in 1..=frames[frames.len() - 1] {
        show.play(1);
        if frames.contains(&frame) {
            let out = word(&words, "out").unwrap_or("target/shot");
            save_png(&show.frame, &format!("{out}-{frame}.png"));
        }
    }
}

pub(super) fn save_png(frame: &Frame, path: &str) {
    let (width, height) = (frame.size.x as u16, frame.size.y as u16);
    let pixels = Vec::from_iter(frame.pixels().map(|[red, green, blue]| [red, green, blue, 255]));
    // macroquad writes the last row first.
    let bytes = pixels.chunks(width.into()).rev().flatten().flatten().copied().collect();
    macroquad::texture::Image { bytes, width, height }.export_png(path);
}
