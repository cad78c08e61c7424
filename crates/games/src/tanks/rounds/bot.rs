//! Flies a shell in its mind along each of the eight directions, bounces and all, before it fires.

use tandem_core::motion::{Direction, PIXEL, Point, Rect};
use tandem_core::sim::{Input, Rng};

use super::{Rounds, Shot, Weapon};
use crate::tanks::arena::{CENTRE, TILE};
use crate::tanks::bot::Sight;
use crate::tanks::{FIRE, SUPER_FIRE};

struct Skill {
    /// Frames between two decisions.
    reaction_frames: u32,
    /// Frames between two shots.
    trigger_frames: u32,
    /// How far ahead it follows the shells in flight.
    foresight_frames: usize,
    /// How many bounces it can plan.
    banks: u8,
}

const SKILLS: [Skill; 5] = [
    Skill { reaction_frames: 26, trigger_frames: 150, foresight_frames: 0, banks: 0 },
    Skill { reaction_frames: 18, trigger_frames: 100, foresight_frames: 14, banks: 1 },
    Skill { reaction_frames: 11, trigger_frames: 70, foresight_frames: 22, banks: 1 },
    Skill { reaction_frames: 6, trigger_frames: 45, foresight_frames: 30, banks: 2 },
    Skill { reaction_frames: 3, trigger_frames: 25, foresight_frames: 40, banks: 3 },
];

/// A foe will have moved by the end of a longer flight.
const LONGEST_FLIGHT_FRAMES: u16 = 90;
const CAUTION: i32 = 8 * PIXEL;
const MINE_RANGE: i32 = 4 * TILE;
/// Of the decisions with a foe that near.
const MINE_ODDS: u32 = 25;

pub(in crate::tanks) struct Duellist {
    skill: &'static Skill,
    course: Option<Direction>,
    next_decision: u32,
    next_shot: u32,
}

impl Duellist {
    pub(in crate::tanks) fn new(level: u8) -> Self {
        let skill = &SKILLS[usize::from(level).clamp(1, SKILLS.len()) - 1];
        Self { skill, course: None, next_decision: 0, next_shot: 0 }
    }

    pub(in crate::tanks) fn input(
        &mut self,
        sight: &Sight,
        rounds: &Rounds,
        rng: &mut Rng,
    ) -> Input {
        let (frame, at) = (sight.game.frame, sight.tank.at);
        let driving = |course: Option<Direction>| Input {
            held: course.map_or(0, Direction::buttons),
            ..Input::NONE
        };
        if frame < self.next_decision {
            return driving(self.course);
        }
        self.next_decision = frame + self.skill.reaction_frames + rng.below(3);
        let outlook = Outlook::new(sight, rounds, self.skill);
        let wanted = goal(sight, rounds).and_then(|goal| sight.way_to(goal));
        // A tank that another holds up would push for ever.
        let wanted =
            if rng.below(12) == 0 { Some(sight.ways[rng.below(8) as usize]) } else { wanted };
        let courses = [wanted, None].into_iter().chain(sight.ways.map(Some));
        self.course = courses.min_by_key(|&course| outlook.danger(course)).flatten();
        let is_safe = frame >= self.next_shot && outlook.danger(None) == 0;
        if let Some(way) = is_safe.then(|| self.best_shot(sight, rounds)).flatten() {
            (self.next_shot, self.course) = (frame + self.skill.trigger_frames, None);
            return driving(Some(way)).tap(FIRE);
        }
        let is_pressed =
            self.course.is_some() && sight.foes().any(|foe| foe.is_within(MINE_RANGE, at));
        let lays_mine = is_pressed && self.skill.foresight_frames > 0 && rng.below(MINE_ODDS) == 0;
        if lays_mine { driving(self.course).tap(SUPER_FIRE) } else { driving(self.course) }
    }

    /// The way in which a shell reaches a foe soonest, and no friend before.
    fn best_shot(&self, sight: &Sight, rounds: &Rounds) -> Option<Direction> {
        let (game, weapon) = (sight.game, rounds.kit(sight.seat).weapon);
        let flight = |way: Direction| {
            let mut shot = Shot::new(game, sight.seat, weapon, sight.tank.at, 45 * way as i32);
            for frame in 0..shot.frames_left.min(LONGEST_FLIGHT_FRAMES) {
                shot.fly(game);
                if shot.bounces > self.skill.banks {
                    return None;
                }
                if let Some(victim) = shot.victim(game) {
                    return (!game.terms.are_friends(sight.seat, victim)).then_some((frame, way));
                }
            }
            None
        };
        let aimed = sight.ways.into_iter().filter_map(flight).min_by_key(|&(frames, _)| frames);
        let at_large = sight.foes().next().filter(|_| weapon == Weapon::Seeker);
        aimed.map(|(_, way)| way).or_else(|| sight.way_to(at_large?))
    }
}

/// The centre in a storm, or else the nearest crate or foe.
fn goal(sight: &Sight, rounds: &Rounds) -> Option<Point> {
    let at = sight.tank.at;
    if rounds
        .storm_radius(sight.game)
        .is_some_and(|safe| !at.is_within((safe - 3 * TILE).max(0), CENTRE))
    {
        return Some(CENTRE);
    }
    let crates = rounds.crates.iter().filter(|_| rounds.kit(sight.seat).weapon == Weapon::Shell);
    sight.foes().chain(crates.map(|it| it.at)).min_by_key(|goal| goal.distance(at))
}

/// Where whatever can kill will be.
struct Outlook<'a> {
    sight: &'a Sight<'a>,
    /// By frame.
    shells: Vec<Vec<Point>>,
    mines: Vec<Point>,
}

impl<'a> Outlook<'a> {
    fn new(sight: &'a Sight<'a>, rounds: &Rounds, skill: &Skill) -> Self {
        let (game, mut shells) = (sight.game, vec![Vec::new(); skill.foresight_frames]);
        for &(mut shot) in rounds.shots.iter() {
            for places in shells.iter_mut().take(shot.frames_left.into()) {
                shot.fly(game);
                places.extend(shot.can_hurt(game, sight.seat).then_some(shot.at));
            }
        }
        let mines = rounds.mines.iter().filter(|mine| mine.can_hurt(game, sight.seat));
        Self { sight, shells, mines: mines.map(|mine| mine.at).collect() }
    }

    /// 0 if nothing would hit, and more the sooner something would.
    fn danger(&self, course: Option<Direction>) -> usize {
        let (game, start) = (self.sight.game, self.sight.tank.at);
        let (rules, mut at) = (game.rules(), start);
        let step = course.map_or(Point::ZERO, |way| way.times(rules.player.speed));
        let is_hit = |shells: &Vec<Point>| {
            at = game.hull(at).slide(step, |hull| game.arena.stops_tank(hull));
            let zone = Rect::square(at, rules.tank_size + CAUTION);
            // Leaving a mine that it has just laid is no danger.
            let is_mined = |mine: &Point| {
                mine.is_within(rules.rounds.trigger_radius + CAUTION, at)
                    && mine.distance(at) <= mine.distance(start)
            };
            shells.iter().any(|&shell| Rect::square(shell, rules.shell_size).overlaps(zone))
                || self.mines.iter().any(is_mined)
        };
        self.shells.iter().position(is_hit).map_or(0, |frame| self.shells.len() - frame)
    }
}
