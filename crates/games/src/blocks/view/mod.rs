//! Blocks on screen.

mod advice;
mod attacks;
mod callout;
mod figures;
mod layout;
mod panels;
mod reactions;
mod royale;
mod well;

use layout::Layout;
use reactions::Reactions;
use royale::Arena;
use tandem_core::sim::{Button, Fate, Setup};
use tandem_kit::gfx::{Canvas, Color, Effects, Rect, Sounds, Vec2, Words};
use tandem_kit::view::{Scene, View};

use super::game::Blocks;
use super::piece::Shape;
use super::player::Player;
use super::position;
use super::rules::{Mode, ULTRA_FRAMES};

pub(super) static WORDS: Words =
    Words::new(include_str!("../assets/en.ftl"), include_str!("../assets/zh-CN.ftl"));
pub(super) static SOUNDS: Sounds =
    Sounds::new(include_str!("../assets/sounds.txt"), include_str!("../assets/music.txt"));

const SKY: Color = Color::hex(0x8A4DFF);
/// The stack and the garbage that waits for it are dangerous from this height.
const DANGER_ROWS: u32 = 16;

#[derive(Default)]
pub(super) struct BlocksView {
    seats: Vec<Option<Reactions>>,
    /// Of the viewer's own seats, or of all for a spectator.
    wells: Vec<Rect>,
    arena: Arena,
}

/// One seat and where it is drawn.
#[derive(Clone, Copy)]
struct Station<'a> {
    game: &'a Blocks,
    seat: u8,
    player: &'a Player,
    /// As it is confirmed to be.
    fate: Fate,
    /// In a royale, once it is settled.
    place: Option<u8>,
    layout: Layout,
    color: Color,
    /// Its every move is heard, and not only its clears.
    is_watched: bool,
}

impl View for BlocksView {
    fn draw(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some(game) = scene.state.game::<Blocks>() else { return };
        let watched = scene.viewer.seats();
        canvas.backdrop(SKY);
        let stations = self.arena.draw(canvas, setup, (scene, game)).unwrap_or_else(|| {
            let places = layout::arrange(canvas, setup.seats.len() as u8, watched).into_iter();
            places.map(|(seat, layout)| Station::new(canvas, (scene, game), seat, layout)).collect()
        });
        let own = stations.iter().filter(|it| it.is_watched || watched.is_empty());
        self.wells = own.map(|it| it.layout.well).collect();
        self.draw_stations(canvas, setup, scene, &stations);
    }

    fn draw_compact(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        self.draw(canvas, setup, scene);
    }

    fn draw_inset(&mut self, canvas: &Canvas<'_>, setup: &Setup, scene: &Scene<'_>) {
        let Some(game) = scene.state.game::<Blocks>() else { return };
        let seat = scene.viewer.seats().iter().next().unwrap_or(0);
        let station =
            Station::new(canvas, (scene, game), seat, Layout::best(canvas, canvas.area()));
        let station = Station { is_watched: true, ..station };
        self.draw_stations(canvas, setup, scene, &[station]);
    }

    fn announcement_areas(&self) -> Vec<Rect> {
        self.wells.clone()
    }

    fn seat_at(&self, at: Vec2) -> Option<u8> {
        self.arena.seat_at(at)
    }

    fn presses_at(&self, at: Vec2) -> Vec<Button> {
        self.arena.presses_at(at)
    }
}

impl BlocksView {
    fn draw_stations(
        &mut self,
        canvas: &Canvas<'_>,
        setup: &Setup,
        scene: &Scene<'_>,
        stations: &[Station<'_>],
    ) {
        self.seats.resize_with(setup.seats.len(), || None);
        for (seat, reactions) in (0..).zip(&mut self.seats) {
            reactions.take_if(|_| stations.iter().all(|it| it.seat != seat));
        }
        for station in stations {
            let seat = usize::from(station.seat);
            let reactions = self.seats[seat].get_or_insert_with(|| Reactions::new(station));
            reactions.advance(canvas, station, scene);
            let advice = scene.advice.filter(|advice| advice.seat == station.seat);
            let shows_piece = advice.is_none_or(|advice| advice.played.is_none());
            well::draw(&reactions.moved(canvas), station, reactions, shows_piece);
            advice.inspect(|advice| advice::draw(&canvas.passing(), station, advice));
        }
        self.effects().for_each(|effects| effects.draw(canvas));
        attacks::draw(canvas, stations, &self.arena.tiles, scene.moment.frames_ahead());
        // Sparks and attacks fly behind the trays.
        for station in stations {
            let trays = panels::draw(canvas, station, setup);
            if station.is_playing() && scene.own_seats().contains(station.seat) {
                trays.into_iter().for_each(|(what, tray)| canvas.keep_clear(what, tray));
            }
        }
        for station in stations {
            figures::draw(canvas, station, setup.seats.len());
            advice::finesse(&canvas.passing(), station);
            let reactions = self.seats[usize::from(station.seat)].iter();
            reactions.for_each(|reactions| reactions.callout.draw(&canvas.labels(), station));
        }
    }

    fn effects(&self) -> impl Iterator<Item = &Effects> {
        self.seats.iter().flatten().map(|reactions| &reactions.effects)
    }
}

impl<'a> Station<'a> {
    fn new(
        canvas: &Canvas<'_>,
        (scene, game): (&Scene<'_>, &'a Blocks),
        seat: u8,
        layout: Layout,
    ) -> Self {
        let (fate, is_watched) =
            (scene.moment.confirmed().fate(seat), scene.viewer.seats().contains(seat));
        let color = canvas.look().palette.seat(seat);
        Self { game, seat, player: game.player(seat), fate, place: None, layout, color, is_watched }
    }

    fn frames_played(&self) -> u32 {
        self.game.frames_played(self.seat)
    }

    /// How much of the mode's goal or time is still to play, and how much there was.
    fn goal(&self) -> Option<(u32, u32)> {
        let (done, whole) = match self.game.rules.mode {
            Mode::Ultra => (self.frames_played(), ULTRA_FRAMES),
            _ => self.player.progress(&self.game.rules)?,
        };
        Some((whole.saturating_sub(done), whole))
    }

    fn is_out(&self) -> bool {
        self.fate == Fate::Out
    }

    fn is_playing(&self) -> bool {
        self.fate == Fate::Playing
    }

    fn is_in_danger(&self) -> bool {
        let rows = u32::from(self.player.field.board.height()) + self.player.pending.lines();
        self.is_playing() && rows >= DANGER_ROWS
    }
}

/// The shape's place in the palette.
fn color_index(shape: Shape) -> usize {
    position::mino(shape) as usize
}

fn color_of(canvas: &Canvas<'_>, shape: Shape) -> Color {
    canvas.look().palette.colors[color_index(shape)]
}
