//! What sets the five levels apart.

#[derive(Debug)]
pub(super) struct Skill {
    /// The share of its time in which it stands and does nothing.
    pub(super) dawdle_percent: u32,
    /// How long an enemy is in its sights before it acts.
    pub(super) reaction_frames: u32,
    /// How much of a target's movement it allows for.
    pub(super) lead_percent: i32,
    pub(super) sprints: bool,
    pub(super) eats: bool,
    pub(super) dodges: bool,
}

const fn skill(level: u8, dawdle_percent: u32, reaction_frames: u32, lead_percent: i32) -> Skill {
    let (sprints, eats, dodges) = (level >= 3, level >= 2, level >= 5);
    Skill { dawdle_percent, reaction_frames, lead_percent, sprints, eats, dodges }
}

static LEVELS: [Skill; 5] = [
    skill(1, 40, 45, 0),
    skill(2, 25, 32, 0),
    skill(3, 15, 22, 40),
    skill(4, 6, 12, 70),
    skill(5, 0, 4, 100),
];

impl Skill {
    pub(super) fn at(level: u8) -> &'static Self {
        &LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1]
    }
}
