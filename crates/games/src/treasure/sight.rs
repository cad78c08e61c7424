//! What one pair of eyes knows of a match. The screen, the small map, effects, sounds and bots all
//! work from a `Sight` and never from the state, so `Sight::sees` alone decides what is hidden.

use tandem_core::motion::{Point, Pool, Tile};

use super::MAX_SEATS;
use super::beetle::{Beetle, Team};
use super::fight::Shot;
use super::game::Treasure;
use super::loot::Kind;
use super::map::{Cell, TILE, Terrain};
use super::rules::Rules;
use super::tornado::{MAX_TORNADOES, Tornado};

/// Treasure where it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Find {
    pub(super) at: Point,
    /// `None` for a glint in a wall.
    pub(super) kind: Option<Kind>,
}

#[derive(Clone, Debug)]
pub(super) struct Sight {
    pub(super) rules: &'static Rules,
    pub(super) frame: u32,
    /// Whose eyes these are, alive or not. `None` for a spectator who sees all.
    pub(super) viewer: Option<Beetle>,
    /// The living: the viewer's whole team, and the enemies in sight. Their shots are in `shots`.
    pub(super) beetles: Vec<Beetle>,
    /// Each with the seat that fired it.
    pub(super) shots: Vec<(u8, Shot)>,
    pub(super) finds: Vec<Find>,
    /// Each wall as it was last seen.
    pub(super) terrain: Terrain,
    /// The tile of each, by its number.
    walls: Vec<Tile>,
    teams: [Team; MAX_SEATS],
    /// All of them, since one just out of sight may cover a beetle within it.
    tornadoes: Pool<Tornado, MAX_TORNADOES>,
}

impl Sight {
    pub(super) fn new(game: &Treasure, seat: Option<u8>) -> Self {
        let walls = game.terrain.map.cells().filter(|(_, cell)| matches!(cell, Cell::Earth(_)));
        let mut sight = Self {
            rules: game.rules(),
            frame: game.frame,
            viewer: seat.map(|seat| game.seats[usize::from(seat)]),
            beetles: Vec::new(),
            shots: Vec::new(),
            finds: Vec::new(),
            terrain: Terrain::new(game.terrain.id, game.terrain.map, game.rules().earth_hits),
            walls: walls.map(|(tile, _)| tile).collect(),
            teams: game.seats.map(|beetle| beetle.team),
            tornadoes: game.tornadoes,
        };
        sight.observe(game);
        sight
    }

    /// Whether something at a place can be seen. `owner` is the team that it would give away.
    pub(super) fn sees(&self, at: Point, owner: Option<Team>) -> bool {
        self.viewer.as_ref().is_none_or(|viewer| {
            let is_enemy = owner.is_some_and(|team| team != viewer.team);
            at.is_within(self.rules.sight_range, viewer.at)
                && !(is_enemy && self.is_under_tornado(at))
        })
    }

    pub(super) fn is_under_tornado(&self, at: Point) -> bool {
        self.tornadoes.iter().any(|tornado| at.is_within(self.rules.tornado_radius, tornado.at))
    }

    /// Team-mates always know where each other are.
    pub(super) fn sees_beetle(&self, team: Team, at: Point) -> bool {
        self.viewer.is_some_and(|viewer| viewer.team == team) || self.sees(at, Some(team))
    }

    pub(super) fn team_of(&self, seat: u8) -> Team {
        self.teams[usize::from(seat)]
    }

    pub(super) fn is_viewer(&self, seat: u8) -> bool {
        self.viewer.is_some_and(|viewer| viewer.seat == seat)
    }

    pub(super) fn tornadoes_in_sight(&self) -> impl Iterator<Item = &Tornado> {
        let range = self.rules.sight_range + self.rules.tornado_radius;
        let is_near = move |at: Point| self.viewer.is_none_or(|me| at.is_within(range, me.at));
        self.tornadoes.iter().filter(move |tornado| is_near(tornado.at))
    }

    /// Takes in what is in sight now, and keeps its memory of the rest.
    pub(super) fn observe(&mut self, game: &Treasure) {
        self.frame = game.frame;
        self.viewer = self.viewer.map(|viewer| game.seats[usize::from(viewer.seat)]);
        self.tornadoes = game.tornadoes;
        self.observe_beetles(game);
        self.observe_treasure(game);
        for (wall, tile) in self.walls.iter().enumerate() {
            let hits_left = game.terrain.earth[wall];
            if self.terrain.earth[wall] != hits_left && self.sees(tile.centre(TILE), None) {
                self.terrain.earth[wall] = hits_left;
            }
        }
    }

    fn observe_beetles(&mut self, game: &Treasure) {
        self.beetles.clear();
        self.shots.clear();
        for beetle in &game.seats {
            let team = beetle.team;
            if beetle.is_alive() && self.sees_beetle(team, beetle.at) {
                self.beetles.push(Beetle { shots: Pool::default(), ..*beetle });
            }
            for &shot in beetle.shots.iter() {
                if self.sees(shot.at, Some(team)) {
                    self.shots.push((beetle.seat, shot));
                }
            }
        }
    }

    fn observe_treasure(&mut self, game: &Treasure) {
        let mut finds = std::mem::take(&mut self.finds);
        finds.retain(|find| !self.sees(find.at, None));
        let in_sight = game.field.iter().filter(|item| self.sees(item.at, None));
        finds.extend(
            in_sight.map(|item| Find { at: item.at, kind: (!item.is_buried).then_some(item.kind) }),
        );
        self.finds = finds;
    }
}
