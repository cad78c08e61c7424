//! Paints a match of bots to look at, with no window.

use tandem_kit::view::{MatchView, Scene, Viewer};

use crate::games::{Choices, GameEntry, find, start};
use crate::gfx::{Frame, Language, Look, Palette, Vec2, vec2};
use crate::sim::{Cues, Pilot, SeatSet, State};

/// Bots at play, drawn after every step.
struct Show {
    state: State,
    bots: Vec<Box<dyn Pilot>>,
    view: MatchView,
    frame: Frame,
    look: Look,
}

impl Show {
    fn new(
        entry: &'static GameEntry,
        choices: &Choices,
        seats: usize,
        bot_level: u8,
        set: &str,
    ) -> Self {
        let mut setup = entry.bot_match(choices, seats, 7).unwrap();
        for (key, value) in set.split(',').filter_map(|it| it.split_once(':')) {
            entry.set(&mut setup, key, value).unwrap();
        }
        Self {
            state: start(&setup).unwrap(),
            bots: (0..seats as u8).map(|seat| (entry.bot)(&setup, seat, bot_level)).collect(),
            view: MatchView::new(entry, &setup),
            frame: Frame::new(),
            look: Look::default(),
        }
    }

    fn step(&mut self, size: Vec2, viewer: Viewer) {
        let inputs: Vec<_> = self.bots.iter_mut().map(|bot| bot.input(&self.state)).collect();
        let mut cues = Cues::default();
        self.state.step(&inputs, &mut cues);
        let scene = Scene::new(&self.state, cues.as_slice(), viewer, 1.0 / 60.0);
        self.view.draw(&self.frame.begin(size, self.look, scene.elapsed), &scene);
    }
}

/// `SHOT="game=tanks seats=2 frames=300,900 out=/tmp/shot"` writes `/tmp/shot-300.png` and so on.
/// It also takes `mode`, `rules`, `map`, `level`, `set=KEY:VALUE,..`, `bot`, `size=800x600`, `lang=zh`, `seat=all` and `palette=blind`.
#[test]
#[ignore = "writes pictures to look at"]
fn screenshot() {
    let words = std::env::var("SHOT").unwrap_or_default();
    let get =
        |key: &str| words.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    let numbers = |key, default: &'static str| -> Vec<u32> {
        get(key).unwrap_or(default).split([',', 'x']).map(|word| word.parse().unwrap()).collect()
    };
    let [mode, rules, map] = ["mode", "rules", "map"].map(|key| get(key).map(String::from));
    let choices = Choices {
        mode,
        rules,
        map,
        level: get("level").map(|it| it.parse().unwrap()),
        frame_limit: None,
    };
    let entry = find(get("game").unwrap_or("blocks")).unwrap();
    let (seats, bot) = (numbers("seats", "2")[0], numbers("bot", "3")[0]);
    let mut show = Show::new(entry, &choices, seats as usize, bot as u8, get("set").unwrap_or(""));
    if get("palette").is_some() {
        show.look.palette = Palette::COLOR_BLIND;
    }
    Language::from_tag(get("lang").unwrap_or("en")).unwrap().select();
    let seat = get("seat").unwrap_or("0").parse();
    let viewer =
        seat.map_or(Viewer::Everything, |seat| Viewer::Playing(SeatSet::from_iter([seat])));
    let (size, frames) = (numbers("size", "1280x720"), numbers("frames", "900"));
    for frame in 1..=frames[frames.len() - 1] {
        show.step(vec2(size[0] as f32, size[1] as f32), viewer);
        if frames.contains(&frame) {
            save_png(&show.frame, &format!("{}-{frame}.png", get("out").unwrap_or("target/shot")));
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
