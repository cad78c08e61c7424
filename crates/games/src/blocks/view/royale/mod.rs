//! A royale on screen: one board large, or those of the people here, and the field round it.

mod hud;
mod plan;
mod tile;

use std::cmp::Reverse;

use plan::Plan;
use tandem_core::sim::{Button, SeatSet, Setup};
use tandem_kit::gfx::{Canvas, Rect, Vec2};
use tandem_kit::view::{Scene, Viewer};

use super::Station;
use crate::blocks::game::Blocks;
use crate::blocks::royale::Royale;
use crate::blocks::royale::order::Order;

/// A board that has gone out stays large this long.
const FAREWELL_SECONDS: f32 = 2.5;
/// The action stays with one board at least this long.
const SCENE_SECONDS: f32 = 8.0;
/// Each time that the field has thinned to one of these, the boards that are left grow.
const FIELD_SIZES: [usize; 4] = [6, 12, 24, 50];

#[derive(Default)]
pub(super) struct Arena {
    /// The small boards, as last drawn.
    pub(super) tiles: Vec<(u8, Rect)>,
    /// What a click on the aims presses.
    chips: Vec<(Rect, Vec<Button>)>,
    /// Whom the action is with.
    star: Option<u8>,
    seconds_with_star: f32,
    /// Since the boards that the viewer came for were last in play.
    seconds_out: f32,
}

/// The match as one picture has it.
#[derive(Clone, Copy)]
struct Field<'a> {
    setup: &'a Setup,
    game: &'a Blocks,
    royale: &'a Royale,
    /// Who is out, and in which place, is taken from here.
    confirmed: &'a Royale,
}

impl Field<'_> {
    fn is_in(&self, seat: u8) -> bool {
        self.confirmed.seats[usize::from(seat)].is_playing()
    }

    fn seats(&self) -> std::ops::Range<u8> {
        0..self.royale.seats.len() as u8
    }

    fn left(&self) -> usize {
        self.seats().filter(|&seat| self.is_in(seat)).count()
    }

    /// Those that have lasted longest, in the order of their seats.
    fn shown(&self, without: SeatSet) -> Vec<u8> {
        let (left, all) = (self.left(), self.royale.seats.len());
        let size = FIELD_SIZES.into_iter().find(|&size| size >= left).unwrap_or(all);
        let end = |seat: u8| self.confirmed.seats[usize::from(seat)].stopped_at.unwrap_or(u32::MAX);
        let outlasting =
            |seat| self.seats().filter(|&it| (end(it), it) > (end(seat), seat)).count();
        let is_shown = |&seat: &u8| self.is_in(seat) || outlasting(seat) < size;
        self.seats().filter(is_shown).filter(|&seat| !without.contains(seat)).collect()
    }

    /// Where most is at stake, and a person's board sooner than a bot's.
    fn most_gripping(&self) -> Option<u8> {
        let grip = |&seat: &u8| {
            let standing = self.royale.standings[usize::from(seat)];
            let is_person = self.setup.seats[usize::from(seat)].bot.is_none();
            let stakes =
                3 * (standing.badges() + standing.attackers.min(6) + 3 * u8::from(is_person));
            Reverse(stakes + self.game.player(seat).rows().min(20))
        };
        self.seats().filter(|&seat| self.is_in(seat)).min_by_key(grip)
    }
}

impl Arena {
    /// Draws all but the large boards, and gives those.
    pub(super) fn draw<'a>(
        &mut self,
        canvas: &Canvas<'_>,
        setup: &Setup,
        (scene, game): (&Scene<'_>, &'a Blocks),
    ) -> Option<Vec<Station<'a>>> {
        let confirmed = scene.moment.confirmed().game::<Blocks>()?.royale.as_ref()?;
        let field = Field { setup, game, royale: game.royale.as_ref()?, confirmed };
        let own = if let Viewer::Playing(own) = scene.viewer { own } else { SeatSet::EMPTY };
        let large = self.large_boards(field, scene);
        let shown = field.shown(own);
        let plan = Plan::new(canvas, large.len(), shown.len());
        let station = |(seat, &layout)| {
            let station = Station::new(canvas, (scene, game), seat, layout);
            let color = setup.seats[usize::from(seat)].team.map(|team| canvas.seat_color(team));
            let place = confirmed.final_place(seat);
            Station { is_watched: true, place, color: color.unwrap_or(station.color), ..station }
        };
        let stations = Vec::from_iter(large.iter().zip(&plan.boards).map(station));
        self.tiles = shown.into_iter().zip(plan.tiles.iter().copied()).collect();
        self.tiles.iter().for_each(|&(seat, rect)| tile::draw(canvas, field, seat, rect));
        stations.iter().for_each(|it| tile::ties(canvas, field, it, &self.tiles, stations.len()));
        self.chips = hud::draw(canvas, field, &plan, (own, large));
        Some(stations)
    }

    /// Never empty.
    fn large_boards(&mut self, field: Field<'_>, scene: &Scene<'_>) -> SeatSet {
        let one = |seat| SeatSet::from_iter([seat]);
        let wanted = self.star.map(one).filter(|_| scene.viewer.seats().is_empty());
        let wanted = wanted.unwrap_or(scene.viewer.seats());
        let is_in = wanted.iter().any(|seat| field.is_in(seat));
        self.seconds_out = if is_in { 0.0 } else { self.seconds_out + scene.elapsed };
        self.seconds_with_star += scene.elapsed;
        let is_over = self.seconds_out > FAREWELL_SECONDS;
        match (scene.viewer, wanted.iter().next()) {
            (Viewer::Following(_), _) => wanted,
            (Viewer::Playing(_), Some(first)) => {
                let watched = field.royale.sights[usize::from(first)].target;
                if is_over && field.seats().contains(&watched) { one(watched) } else { wanted }
            }
            (_, Some(_)) if !is_over && (!is_in || self.seconds_with_star < SCENE_SECONDS) => {
                wanted
            }
            (_, before) => {
                let star = field.most_gripping().or(before).unwrap_or(0);
                (self.star, self.seconds_with_star) = (Some(star), 0.0);
                one(star)
            }
        }
    }

    pub(super) fn seat_at(&self, at: Vec2) -> Option<u8> {
        self.tiles.iter().find(|tile| tile.1.contains(at)).map(|tile| tile.0)
    }

    pub(super) fn presses_at(&self, at: Vec2) -> Vec<Button> {
        let chip = self.chips.iter().find(|chip| chip.0.contains(at)).map(|chip| chip.1.clone());
        chip.or(self.seat_at(at).map(|seat| Order::Pick(seat).presses())).unwrap_or_default()
    }
}
