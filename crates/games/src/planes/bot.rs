//! Tries each of the nine moves a little way ahead, and takes the safest that nears a target.

use tandem_core::motion::{Direction, PIXEL, Point, Rect};
use tandem_core::sim::{Bot, Input, Rng, Setup};

use super::BOMB;
use super::game::Planes;
use super::rules::WIDTH;

struct Skill {
    /// Frames between two decisions.
    reaction_frames: u32,
    foresight_frames: i32,
    /// How often a decision overlooks all danger.
    lapse_percent: u32,
    bombs: bool,
}

const SKILLS: [Skill; 5] = [
    Skill { reaction_frames: 16, foresight_frames: 16, lapse_percent: 85, bombs: false },
    Skill { reaction_frames: 12, foresight_frames: 18, lapse_percent: 70, bombs: false },
    Skill { reaction_frames: 9, foresight_frames: 20, lapse_percent: 55, bombs: true },
    Skill { reaction_frames: 6, foresight_frames: 24, lapse_percent: 25, bombs: true },
    Skill { reaction_frames: 3, foresight_frames: 30, lapse_percent: 0, bombs: true },
];

/// Added round its core, for input delay and for enemies that turn.
const CAUTION: i32 = 14 * PIXEL;
/// It looks at the future this many frames at a time.
const STRIDE_FRAMES: i32 = 3;
/// It goes for a pick-up that has fallen this far.
const PICKUP_LINE: i32 = 260 * PIXEL;

pub(super) struct PlaneBot {
    seat: u8,
    skill: &'static Skill,
    rng: Rng,
    course: Option<Direction>,
    next_decision: u32,
}

impl Bot for PlaneBot {
    type Game = Planes;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        let skill = &SKILLS[usize::from(level).clamp(1, SKILLS.len()) - 1];
        Self { seat, skill, rng: Rng::new(setup.seed, seat.into()), course: None, next_decision: 0 }
    }

    fn input(&mut self, game: &Planes) -> Input {
        let is_cornered = game.frame >= self.next_decision && self.decide(game);
        let input = Input { held: self.course.map_or(0, Direction::buttons), ..Input::NONE };
        if is_cornered && self.skill.bombs && game.fighter(self.seat).shield_frames == 0 {
            input.tap(BOMB)
        } else {
            input
        }
    }
}

impl PlaneBot {
    /// Answers whether even the best move is about to be hit.
    fn decide(&mut self, game: &Planes) -> bool {
        self.next_decision = game.frame + self.skill.reaction_frames;
        let is_alert = self.rng.below(100) >= self.skill.lapse_percent;
        let goal = self.goal(game);
        let judged = [None].into_iter().chain(Direction::ALL.map(Some)).map(|course| {
            let danger = if is_alert { self.danger(game, course) } else { 0 };
            (
                danger,
                self.place_after(game, course, self.skill.reaction_frames as i32).distance(goal),
                course,
            )
        });
        let (danger, _, course) =
            judged.min_by_key(|&(danger, distance, _)| (danger, distance)).unwrap_or_default();
        self.course = course;
        danger >= self.skill.foresight_frames - STRIDE_FRAMES
    }

    /// A friend who has bailed out, a pick-up in reach, or else the spot below the enemy that is easiest to get under.
    fn goal(&self, game: &Planes) -> Point {
        let (at, home) = (game.fighter(self.seat).at, game.start_of(self.seat));
        let pickups =
            game.pickups.iter().map(|pickup| pickup.at).filter(|pickup| pickup.y > PICKUP_LINE);
        let targets =
            game.all_enemies().filter(|enemy| enemy.age > 0 && enemy.at.y < at.y - WIDTH / 8);
        let lanes = targets.map(|enemy| {
            let lead_frames = (at.y - enemy.at.y) / game.rules().fighter.shot_speed;
            // Two bots take a flank each of anything wide.
            let flank = (home.x - WIDTH / 2).signum() * game.body(enemy).half.x / 3;
            let reach =
                i32::from(game.ship(self.seat).reach_frames) * game.rules().fighter.shot_speed;
            Point::new(
                enemy.at.x + flank + enemy.step.x * lead_frames / 2,
                home.y.min(enemy.at.y + reach),
            )
        });
        // Counting the way home too keeps two bots on their own sides.
        let effort = |goal: &Point| 2 * goal.distance(at) + goal.distance(home);
        let fallen = (0..game.seat_count).filter(|&seat| game.has_bailed_out(seat));
        let urgent = fallen.map(|seat| game.fighter(seat).at).min_by_key(effort);
        urgent
            .or_else(|| pickups.min_by_key(effort))
            .or_else(|| lanes.min_by_key(effort))
            .unwrap_or(home)
    }

    fn place_after(&self, game: &Planes, course: Option<Direction>, frames: i32) -> Point {
        let step = course.map_or(Point::ZERO, |way| way.times(game.ship(self.seat).speed * frames));
        game.flown(game.fighter(self.seat).at, step)
    }

    /// 0 if nothing would come near, and more the sooner something would.
    fn danger(&self, game: &Planes, course: Option<Direction>) -> i32 {
        let rules = game.rules();
        let is_hit_after = |&frames: &i32| {
            let core = Rect::square(
                self.place_after(game, course, frames),
                rules.fighter.core_size + CAUTION,
            );
            let bullets = game
                .bullets
                .iter()
                .map(|bullet| (Rect::square(bullet.at, rules.bullet_size), bullet.step));
            let mut threats =
                bullets.chain(game.all_enemies().map(|enemy| (game.body(enemy), enemy.step)));
            threats.any(|(body, step)| body.moved(step.scaled(frames, 1)).overlaps(core))
        };
        let mut times =
            (STRIDE_FRAMES..self.skill.foresight_frames).step_by(STRIDE_FRAMES as usize);
        times.find(is_hit_after).map_or(0, |frames| self.skill.foresight_frames - frames)
    }
}
