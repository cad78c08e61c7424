//! A bot that fetches, digs and fights. It decides from its seat's `Sight` alone.

mod combat;
mod errand;
mod route;
mod skill;

use tandem_core::motion::Direction;
use tandem_core::sim::{Bot, Button, COUNTDOWN_FRAMES, Input, Rng, Setup};

use self::combat::Combat;
use self::errand::Errands;
use self::skill::Skill;
use super::beetle::Beetle;
use super::game::Treasure;
use super::sight::Sight;
use super::{FIRE, SPRINT};

/// Longer than any input delay, so that a second press does not undo a first still on its way.
const TAP_GAP_FRAMES: u32 = 8;
/// A bot dawdles, or does not, for this long at a time.
const MOOD_FRAMES: u32 = 20;
/// It stops sprinting well short of being winded, and starts again only with breath to spare.
const SPRINT_STAMINA: std::ops::Range<u16> = 20..120;

/// What a bot means to do in one frame.
#[derive(Clone, Copy, Debug, Default)]
struct Intent {
    heading: Option<Direction>,
    fires: bool,
    hurries: bool,
    taps: Option<Button>,
}

impl Intent {
    fn walk(heading: Option<Direction>) -> Self {
        Self { heading, ..Self::default() }
    }
}

pub(super) struct Forager {
    seat: u8,
    skill: &'static Skill,
    rng: Rng,
    /// Made on the first call, which brings the first state.
    mind: Option<(Sight, Errands)>,
    combat: Combat,
    is_dawdling: bool,
    last_input: Input,
    last_tap_frame: u32,
}

impl Bot for Forager {
    type Game = Treasure;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        Self {
            seat,
            skill: Skill::at(level),
            // The match itself uses the first two streams.
            rng: Rng::new(setup.seed, 2 + u64::from(seat)),
            mind: None,
            combat: Combat::default(),
            is_dawdling: false,
            last_input: Input::NONE,
            last_tap_frame: 0,
        }
    }

    fn input(&mut self, game: &Treasure) -> Input {
        let (sight, errands) = self.mind.get_or_insert_with(|| {
            let sight = Sight::new(game, Some(self.seat));
            let errands = Errands::new(&sight);
            (sight, errands)
        });
        sight.observe(game);
        let frame = sight.frame;
        let Some(me) = sight.viewer.filter(|me| me.is_alive() && frame >= COUNTDOWN_FRAMES) else {
            self.last_input = Input::NONE;
            return Input::NONE;
        };
        if frame.is_multiple_of(MOOD_FRAMES) {
            self.is_dawdling = self.rng.below(100) < self.skill.dawdle_percent;
        }
        let intent = if self.is_dawdling {
            Intent::default()
        } else {
            (self.combat.intent(sight, &me, self.skill))
                .unwrap_or_else(|| errands.intent(sight, &me, self.skill, &mut self.rng))
        };
        self.last_input = self.press(intent, &me, frame);
        self.last_input
    }
}

impl Forager {
    fn press(&mut self, intent: Intent, me: &Beetle, frame: u32) -> Input {
        let needed = if me.is_sprinting { SPRINT_STAMINA.start } else { SPRINT_STAMINA.end };
        let sprints = intent.hurries && self.skill.sprints && me.stamina > needed;
        let held = intent.heading.map_or(0, Direction::buttons)
            | u16::from(sprints) << SPRINT
            | u16::from(intent.fires) << FIRE;
        let input = self.last_input.then_holding(held);
        match intent.taps {
            Some(button) if frame.abs_diff(self.last_tap_frame) >= TAP_GAP_FRAMES => {
                self.last_tap_frame = frame;
                input.tap(button)
            }
            _ => input,
        }
    }
}
