//! Choosing what to fetch, and fetching it.

use tandem_core::motion::{Direction, PIXEL, Point, Tile};
use tandem_core::sim::Rng;

use super::Intent;
use super::route::Route;
use super::skill::Skill;
use crate::treasure::beetle::{Beetle, Team};
use crate::treasure::loot::{Effect, Kind};
use crate::treasure::map::{Cell, TILE};
use crate::treasure::sight::{Find, Sight};
use crate::treasure::{EAT, GRAB};

const RETHINK_FRAMES: u32 = 40;
/// What a bot expects of a glint in a wall.
const GLINT_VALUE: u32 = 40;
/// Shooting a wall down takes as long as walking this many tiles.
const STEPS_PER_WALL: u32 = 6;
/// Added to every trip, so that a trifle next to the base does not outshine everything.
const STEPS_PER_TRIP: u32 = 25;
/// Food that it craves is worth a detour this long, more than any trip is.
const SNACK_STEPS: u32 = 4;
const SNACK_WORTH: u32 = 3000;
/// A digger this near its place is lined up with the wall.
const DIG_SLACK: i32 = 14 * PIXEL;
/// Lookouts stand on a lattice of this many tiles, closer than a beetle sees.
const LOOKOUT_SPACING: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Deliver,
    Fetch(Find),
    /// From the route's goal, in this direction.
    Dig(Find, Direction),
    Explore,
}

/// A place to explore, and the frame in which it was last in sight.
#[derive(Debug)]
struct Lookout {
    at: Point,
    seen_frame: u32,
}

#[derive(Debug)]
pub(super) struct Errands {
    task: Task,
    route: Route,
    chosen_frame: u32,
    home: Route,
    lookouts: Vec<Lookout>,
}

impl Errands {
    pub(super) fn new(sight: &Sight) -> Self {
        let (terrain, map) = (&sight.terrain, &sight.terrain.map);
        let team = sight.viewer.map_or(Team::Ladybirds, |me| me.team);
        let on_lattice = |place: i32| place % LOOKOUT_SPACING == LOOKOUT_SPACING / 2;
        let lookouts = (map.cells())
            .filter(|&(tile, _)| on_lattice(tile.x) && on_lattice(tile.y) && terrain.is_open(tile))
            .map(|(tile, _)| Lookout { at: map.for_team(team, tile.centre(TILE)), seen_frame: 0 })
            .collect();
        let [route, home] = [(); 2].map(|()| Route::to(map.base(team), terrain));
        Self { task: Task::Explore, route, chosen_frame: 0, home, lookouts }
    }

    pub(super) fn intent(
        &mut self,
        sight: &Sight,
        me: &Beetle,
        skill: &Skill,
        rng: &mut Rng,
    ) -> Intent {
        if self.is_stale(sight, me) {
            self.choose(sight, me, skill, rng);
        }
        let walk = Intent { hurries: true, ..Intent::walk(self.route.heading(me.at)) };
        match self.task {
            Task::Fetch(find) if find.at.is_within(sight.rules.reach * 2 / 3, me.at) => {
                let eats = craves(find.kind, sight, me, skill);
                Intent { taps: Some(if eats { EAT } else { GRAB }), ..walk }
            }
            Task::Dig(_, way) if is_lined_up(me.at - self.route.goal, way) => {
                Intent { fires: true, ..Intent::walk((me.facing != way).then_some(way)) }
            }
            Task::Deliver if craves(me.load, sight, me, skill) => {
                Intent { taps: Some(EAT), ..walk }
            }
            _ => walk,
        }
    }

    fn is_stale(&self, sight: &Sight, me: &Beetle) -> bool {
        let is_gone = match self.task {
            Task::Fetch(find) | Task::Dig(find, _) => !sight.finds.contains(&find),
            Task::Deliver | Task::Explore => false,
        };
        is_gone
            || me.load.is_some() != (self.task == Task::Deliver)
            || sight.frame.abs_diff(self.chosen_frame) >= RETHINK_FRAMES
    }

    fn choose(&mut self, sight: &Sight, me: &Beetle, skill: &Skill, rng: &mut Rng) {
        self.chosen_frame = sight.frame;
        for lookout in self.lookouts.iter_mut().filter(|lookout| is_near(lookout.at, sight, me)) {
            lookout.seen_frame = sight.frame;
        }
        let (task, goal) = if me.load.is_some() {
            (Task::Deliver, self.home.goal)
        } else {
            let from_here = Route::to(me.at, &sight.terrain);
            (self.best_find(sight, me, skill, &from_here))
                .unwrap_or_else(|| (Task::Explore, self.best_lookout(sight, rng)))
        };
        // A new route also takes in the walls that have fallen since the last.
        if (task, goal) != (self.task, self.route.goal) || self.route.steps(me.at).is_none() {
            self.route = Route::to(goal, &sight.terrain);
        }
        self.task = task;
    }

    /// The most value for each step of the trip there and home.
    fn best_find(
        &self,
        sight: &Sight,
        me: &Beetle,
        skill: &Skill,
        from_here: &Route,
    ) -> Option<(Task, Point)> {
        let worth = |&find: &Find| {
            let (task, goal, steps) = match find.kind {
                Some(_) => (Task::Fetch(find), find.at, from_here.steps(find.at)?),
                None => dig_site(find, sight, from_here)?,
            };
            let value = find.kind.map_or(GLINT_VALUE, |kind| sight.rules.value(kind));
            let as_the_crow_flies = || (goal.distance(self.home.goal) / TILE) as u32;
            let steps_home = self.home.steps(goal).unwrap_or_else(as_the_crow_flies);
            // The way there counts double, since others may get there first.
            let mut worth = 1000 * value / (2 * steps + steps_home + STEPS_PER_TRIP);
            if is_contested(find.at, sight, me) {
                worth *= 2;
            }
            if steps <= SNACK_STEPS && craves(find.kind, sight, me, skill) {
                worth = SNACK_WORTH;
            }
            if is_left_to_a_friend(find.at, sight, me) {
                worth /= 3;
            }
            if task == self.task {
                worth += worth / 4;
            }
            Some((worth, task, goal))
        };
        let best = sight.finds.iter().filter_map(worth).max_by_key(|&(worth, ..)| worth);
        best.map(|(_, task, goal)| (task, goal))
    }

    /// Keeps on to the lookout that it has chosen, and else draws one, favouring those long unseen.
    fn best_lookout(&self, sight: &Sight, rng: &mut Rng) -> Point {
        let unseen_frames = |lookout: &Lookout| sight.frame.saturating_sub(lookout.seen_frame);
        let is_chosen = |lookout: &&Lookout| lookout.at == self.route.goal;
        (self.lookouts.iter().find(is_chosen).filter(|lookout| unseen_frames(lookout) > 0))
            .or_else(|| {
                self.lookouts.iter().max_by_key(|lookout| rng.below(unseen_frames(lookout)))
            })
            .map_or(self.home.goal, |lookout| lookout.at)
    }
}

fn is_near(at: Point, sight: &Sight, me: &Beetle) -> bool {
    at.is_within(sight.rules.sight_range / 2, me.at)
}

fn is_lined_up(offset: Point, way: Direction) -> bool {
    let (along, across) =
        if way.signs().0 == 0 { (offset.y, offset.x) } else { (offset.x, offset.y) };
    across.abs() < DIG_SLACK && along.abs() < TILE / 2
}

/// The handiest open tile from which a straight tunnel reaches the glint, and its cost in steps.
fn dig_site(find: Find, sight: &Sight, from_here: &Route) -> Option<(Task, Point, u32)> {
    let tunnel = |outwards: Direction| {
        let (mut tile, mut walls) = (Tile::at(find.at, TILE), 0);
        while let Cell::Earth(_) = sight.terrain.cell(tile) {
            (tile, walls) = (tile.next(outwards), walls + 1);
        }
        let site = tile.centre(TILE);
        let steps = from_here.steps(site)? + walls * STEPS_PER_WALL;
        Some((Task::Dig(find, outwards.turned(4)), site, steps))
    };
    Direction::ALL.into_iter().step_by(2).filter_map(tunnel).min_by_key(|&(.., steps)| steps)
}

/// Treasure close to home can wait. What the other team might take first counts for both totals.
fn is_contested(at: Point, sight: &Sight, me: &Beetle) -> bool {
    let distances = Team::BOTH.map(|team| sight.terrain.map.base(team).distance(at));
    5 * distances[me.team as usize] > 2 * distances.iter().sum::<i32>()
}

fn is_left_to_a_friend(at: Point, sight: &Sight, me: &Beetle) -> bool {
    let rank = |beetle: &Beetle| ((beetle.at - at).length_squared(), beetle.seat);
    let is_free_friend = |other: &&Beetle| other.team == me.team && other.load.is_none();
    sight.beetles.iter().filter(is_free_friend).any(|friend| rank(friend) < rank(me))
}

/// Whether eating it now beats carrying it home.
fn craves(kind: Option<Kind>, sight: &Sight, me: &Beetle, skill: &Skill) -> bool {
    let sees_an_enemy = || sight.beetles.iter().any(|other| other.team != me.team);
    match kind.and_then(Kind::effect).filter(|_| skill.eats) {
        Some(Effect::Health) => me.health <= sight.rules.health / 2,
        Some(Effect::Haste) => me.timers.haste == 0,
        Some(Effect::Shield) => me.timers.shield == 0 && sees_an_enemy(),
        Some(Effect::RapidFire) => me.timers.rapid == 0 && sees_an_enemy(),
        None => false,
    }
}
