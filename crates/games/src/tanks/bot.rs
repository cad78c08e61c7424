//! Drives towards the nearest foe, lines up on one of the eight directions, and fires.

use tandem_core::motion::{Direction, PIXEL, Point, Rect, Tile};
use tandem_core::sim::{Bot, Input, Rng, Setup};

use super::arena::TILE;
use super::game::Tanks;
use super::rounds::bot::Duellist;
use super::tank::Tank;
use super::{FIRE, SUPER_FIRE};

struct Skill {
    /// Frames between two decisions.
    reaction_frames: u32,
    /// Frames between two shots.
    trigger_frames: u32,
    /// How far off it notices a shell, in frames.
    foresight_frames: i32,
    /// It goes for the pack at this health or less.
    heals_at: u8,
}

const SKILLS: [Skill; 5] = [
    Skill { reaction_frames: 30, trigger_frames: 90, foresight_frames: 0, heals_at: 0 },
    Skill { reaction_frames: 20, trigger_frames: 55, foresight_frames: 0, heals_at: 0 },
    Skill { reaction_frames: 11, trigger_frames: 34, foresight_frames: 0, heals_at: 20 },
    Skill { reaction_frames: 6, trigger_frames: 16, foresight_frames: 16, heals_at: 40 },
    Skill { reaction_frames: 3, trigger_frames: 9, foresight_frames: 26, heals_at: 60 },
];

/// With a foe in its sights this near, it stands and fires.
const STAND_OFF: i32 = 200 * PIXEL;
const SUPER_FIRE_RANGE: i32 = 110 * PIXEL;
const DETOUR_FRAMES: u32 = 20;
/// How far it will drive to line up a shot, in frames.
const LINE_UP_FRAMES: [i32; 4] = [4, 9, 15, 22];

pub(super) struct TankBot {
    seat: u8,
    skill: &'static Skill,
    rng: Rng,
    ways: [Direction; 8],
    duellist: Duellist,
    course: Option<Direction>,
    next_decision: u32,
    next_shot: u32,
    /// Where it last stood still or was seen to move, and when.
    progress: (Point, u32),
}

impl Bot for TankBot {
    type Game = Tanks;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        let (mut rng, mut ways) = (Rng::new(setup.seed, seat.into()), Direction::ALL);
        rng.shuffle(&mut ways);
        Self {
            seat,
            skill: &SKILLS[usize::from(level).clamp(1, SKILLS.len()) - 1],
            rng,
            ways,
            duellist: Duellist::new(level),
            course: None,
            next_decision: 0,
            next_shot: 0,
            progress: (Point::ZERO, 0),
        }
    }

    fn input(&mut self, game: &Tanks) -> Input {
        let Some(tank) = game.player(self.seat).tank else { return Input::NONE };
        let sight = Sight { game, seat: self.seat, tank, ways: self.ways };
        if let Some(rounds) = &game.rounds {
            return self.duellist.input(&sight, rounds, &mut self.rng);
        }
        if game.frame >= self.next_decision {
            self.decide(&sight);
        }
        let mut input = Input { held: self.course.map_or(0, Direction::buttons), ..Input::NONE };
        if game.frame >= self.next_shot
            && sight.foe_along(tank.at, self.course.unwrap_or(tank.facing)).is_some()
        {
            self.next_shot = game.frame + self.skill.trigger_frames;
            input = input.tap(FIRE);
        }
        let is_charged = game.player(self.seat).recharge_frames == 0;
        if is_charged
            && self.next_decision == game.frame + 1
            && sight.foes().any(|foe| foe.is_within(SUPER_FIRE_RANGE, tank.at))
            && !sight.friends_at_risk().any(|it| it.is_within(2 * SUPER_FIRE_RANGE, tank.at))
        {
            input = input.tap(SUPER_FIRE);
        }
        input
    }
}

impl TankBot {
    fn decide(&mut self, sight: &Sight) {
        let (frame, at) = (sight.game.frame, sight.tank.at);
        if self.course.is_none() || !at.is_within(TILE / 2, self.progress.0) {
            self.progress = (at, frame);
        }
        if frame > self.progress.1 + 2 * DETOUR_FRAMES {
            self.course = Some(Direction::North.turned(self.rng.between(0, 7)));
            (self.next_decision, self.progress) = (frame + DETOUR_FRAMES, (at, frame));
            return;
        }
        self.next_decision = frame + self.skill.reaction_frames + self.rng.below(3);
        let pack = sight.game.pack().filter(|_| sight.tank.health <= self.skill.heals_at);
        let urgent =
            sight.dodge(self.skill.foresight_frames).or_else(|| sight.way_to(pack?.centre));
        self.course = urgent.or_else(|| sight.attack());
    }
}

/// The match as one tank sees it.
pub(super) struct Sight<'a> {
    pub(super) game: &'a Tanks,
    pub(super) seat: u8,
    pub(super) tank: Tank,
    /// The order in which it tries them. With one order for all, bots would drift to one side.
    pub(super) ways: [Direction; 8],
}

impl Sight<'_> {
    /// Where the other players' tanks are, of friends or of rivals.
    fn players(&self, are_friends: bool) -> impl Iterator<Item = Point> {
        let others = (0..self.game.seat_count).filter(move |&seat| {
            seat != self.seat && self.game.terms.are_friends(self.seat, seat) == are_friends
        });
        others.filter_map(|seat| Some(self.game.player(seat).tank?.at))
    }

    pub(super) fn foes(&self) -> impl Iterator<Item = Point> {
        self.players(false).chain(self.game.enemies.iter().map(|enemy| enemy.tank.at))
    }

    fn friends_at_risk(&self) -> impl Iterator<Item = Point> {
        self.players(true).filter(|_| self.game.terms.has_friendly_fire)
    }

    /// The distance to the nearest foe that a shell would hit.
    fn foe_along(&self, from: Point, way: Direction) -> Option<i32> {
        let shell = Rect::square(from, self.game.rules().shell_size);
        let in_line =
            self.foes().filter(|&foe| shell.crosses(way.times(12 * TILE), self.game.hull(foe)));
        let distance = in_line.map(|foe| foe.distance(from)).min()?;
        let path = way.times(distance);
        let is_clear = self.game.arena.wall_in_the_way(shell, path).is_none()
            && !self.friends_at_risk().any(|friend| shell.crosses(path, self.game.hull(friend)));
        is_clear.then_some(distance)
    }

    fn best_shot(&self, from: Point) -> Option<(i32, Direction)> {
        let shots = self.ways.into_iter().filter_map(|way| Some((self.foe_along(from, way)?, way)));
        shots.min_by_key(|&(distance, _)| distance)
    }

    /// Where it would be after driving so long, if nothing is in the way.
    fn after(&self, way: Direction, frames: i32) -> Option<Point> {
        let step = way.times(self.game.rules().player.speed * frames);
        let path = self.game.hull(self.tank.at).swept(step);
        (!self.game.arena.stops_tank(path)).then_some(self.tank.at + step)
    }

    fn attack(&self) -> Option<Direction> {
        let at = self.tank.at;
        if let Some((distance, way)) = self.best_shot(at) {
            return (way != self.tank.facing || distance > STAND_OFF).then_some(way);
        }
        let mut moves =
            LINE_UP_FRAMES.into_iter().flat_map(|frames| self.ways.map(|way| (way, frames)));
        let lined_up = moves.find(|&(way, frames)| {
            self.after(way, frames).and_then(|there| self.best_shot(there)).is_some()
        });
        let nearest = self.foes().min_by_key(|&foe| foe.distance(at));
        lined_up.map(|(way, _)| way).or_else(|| self.way_to(nearest?))
    }

    pub(super) fn way_to(&self, goal: Point) -> Option<Direction> {
        let here = Tile::at(self.tank.at, TILE);
        let way = self.game.arena.paths_to(Tile::at(goal, TILE)).downhill_by(here, self.ways);
        Direction::along(way.map_or(goal, |way| here.next(way).centre(TILE)) - self.tank.at)
    }

    /// The move that fewest shells would meet, if any would meet it standing.
    fn dodge(&self, frames: i32) -> Option<Direction> {
        let game = self.game;
        let rivals = game
            .shells
            .iter()
            .filter(|shell| shell.seat.is_some_and(|seat| game.terms.can_hurt(seat, self.seat)));
        let shells: Vec<_> = rivals.chain(game.enemy_shells.iter()).collect();
        let hits = |velocity: Point| {
            let would_hit = |at, step: Point| {
                let path = (step - velocity).scaled(frames, 1);
                Rect::square(at, 2 * game.rules().shell_size).crosses(path, game.hull(self.tank.at))
            };
            shells.iter().filter(|shell| would_hit(shell.at, shell.step)).count()
        };
        let standing = hits(Point::ZERO);
        let open = self
            .ways
            .into_iter()
            .filter(|&way| frames > 0 && self.after(way, frames / 2).is_some());
        let scored = open.map(|way| (hits(way.times(game.rules().player.speed)), way));
        scored
            .filter(|&(hits, _)| hits < standing)
            .min_by_key(|&(hits, _)| hits)
            .map(|(_, way)| way)
    }
}
