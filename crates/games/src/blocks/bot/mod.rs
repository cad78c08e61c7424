//! The built-in opponent: it searches while a piece enters, then presses the keys.

pub(super) mod critic;
mod pace;
mod sight;
pub(super) mod skill;
mod tactics;

use pace::Pace;
use skill::Skill;
use tactics::Tactics;
use tandem_core::sim::{Bot, Input, Rng, Setup};

use super::ROYALE;
use super::engine::Search;
use super::falling::Falling;
use super::game::Blocks;
use super::hands::Hands;
use super::movegen::Placement;
use super::rules::Mode;

/// The generator stream of the first seat's bot, clear of the game's own.
const FIRST_STREAM: u64 = 100;
/// A stack, with its pending garbage, presses on a bot from this height.
const CALM_ROWS: u32 = 6;
/// With no rival, only the levels above this one press.
const CALM_MARATHON_LEVEL: u32 = 10;

pub(super) struct BlocksBot {
    seat: u8,
    skill: Skill,
    pace: Pace,
    rng: Rng,
    /// In a royale.
    tactics: Option<Tactics>,
    /// The number of the piece that `task` is about.
    piece: u32,
    /// The garbage rows that its board had taken when `task` last looked.
    received: u32,
    task: Task,
    /// The frame of its next key.
    due_frame: u32,
}

enum Task {
    Waiting,
    Thinking { search: Box<Search>, positions_per_frame: usize },
    Placing(Hands),
}

impl Bot for BlocksBot {
    type Game = Blocks;

    const TOP_LEVEL: u8 = skill::TOP_LEVEL;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        let pace = Pace::of(&setup.options);
        let mut rng = Rng::new(setup.seed, FIRST_STREAM + u64::from(seat));
        Self {
            seat,
            skill: pace.quicken(Skill::at(level)),
            pace,
            tactics: ROYALE.is_chosen(&setup.options).then(|| Tactics::new(&mut rng)),
            rng,
            piece: 0,
            received: 0,
            task: Task::Waiting,
            due_frame: 0,
        }
    }

    fn input(&mut self, game: &Blocks) -> Input {
        let player = game.player(self.seat);
        let Some(falling) = player.falling else { return Input::NONE };
        if std::mem::replace(&mut self.piece, player.tally.pieces) != player.tally.pieces {
            self.task = Task::Waiting;
            self.pace.piece_locked(game.frame);
        }
        if let (Task::Placing(hands), rows @ 1..) =
            (&mut self.task, player.tally.received.saturating_sub(self.received))
        {
            hands.raise(rows as i8);
            self.received += rows;
        }
        let is_due = game.frame >= self.due_frame || falling.ground_frames >= hurry_frames(game);
        match &mut self.task {
            Task::Waiting
                if falling.ground_frames == 0
                    && game
                        .royale
                        .as_ref()
                        .is_some_and(|it| !tactics::may_start(it, self.seat, game.frame)) => {}
            Task::Waiting => self.start_thinking(game, falling),
            Task::Thinking { search, positions_per_frame } => {
                search.advance(*positions_per_frame);
                let is_paced =
                    self.pace.may_steer(game.frame, &self.skill) || falling.ground_frames > 0;
                if is_due && is_paced {
                    let ranking = search.ranking();
                    self.task = Task::Placing(Hands::new(self.with_slip(game, ranking)));
                }
            }
            Task::Placing(hands) if hands.is_ready_to_lock() && !self.pace.may_lock(game.frame) => {
            }
            Task::Placing(hands) if is_due || hands.is_dropping() => {
                // Keys keep their pace only while gravity takes under half a row between two.
                let pace = self
                    .skill
                    .frames_per_key
                    .min(game.rules.row() / 2 / game.gravity(self.seat).max(1));
                self.due_frame = game.frame + pace;
                return hands.input(game, self.seat);
            }
            Task::Placing(_) => {}
        }
        let crowd = self.tactics.as_ref().zip(game.royale.as_ref());
        crowd.map_or(Input::NONE, |(tactics, royale)| tactics.input(royale, self.seat))
    }
}

/// A piece that has lain this long gets its keys at once, whatever the bot's pace.
fn hurry_frames(game: &Blocks) -> u8 {
    game.rules.lock_frames / 3
}

impl BlocksBot {
    fn start_thinking(&mut self, game: &Blocks, falling: Falling) {
        let board = &game.player(self.seat).field.board;
        let gravity = game.gravity(self.seat).max(1);
        self.received = game.player(self.seat).tally.received;
        let frames_to_land = board.drop_distance(falling.piece) as u32 * game.rules.row() / gravity;
        let frames = self.skill.think_frames.min(frames_to_land + u32::from(hurry_frames(game)));
        self.due_frame = game.frame + frames;

        let rows_meanwhile =
            (gravity * (frames + 1) / game.rules.row()).try_into().unwrap_or(i8::MAX);
        let first_moves =
            sight::within_reach(game, self.seat, rows_meanwhile, self.skill.uses_hold)
                .into_iter()
                .map(|placement| (placement, self.rng.below(self.skill.blur) as i32));
        let skill = game.royale.as_ref().map_or(self.skill, |it| tactics::in_crowd(self.skill, it));
        let (is_expert, beam) = (skill.is_expert, skill.beam);
        let mut situation = sight::situation(game, self.seat, is_expert);
        situation.style.has_hold &= self.skill.uses_hold;
        let search =
            Box::new(Search::new(&situation, game.rules.weights(is_expert), beam, first_moves));
        self.task =
            Task::Thinking { search, positions_per_frame: skill.positions_per_frame(frames) };
    }

    /// Now and then puts the best move one column off. That happens more as the stack and the
    /// level rise, as it does to people. A race against the clock is always finished.
    fn with_slip(&mut self, game: &Blocks, mut ranking: Vec<Placement>) -> Vec<Placement> {
        let player = game.player(self.seat);
        let board = &player.field.board;
        let rows = u32::from(board.height()) + player.pending.lines();
        let calm_level = match game.rules.mode {
            Mode::Versus => 1,
            Mode::Royale => self.tactics.as_ref().map_or(1, |it| it.calm_level),
            Mode::Marathon => CALM_MARATHON_LEVEL,
            _ => u32::MAX,
        };
        let pressure =
            rows.saturating_sub(CALM_ROWS) * game.level(self.seat).saturating_sub(calm_level);
        if self.rng.below(1000) < self.skill.slips + self.skill.slips_under_pressure * pressure
            && let Some(best) = ranking.first()
        {
            let side = if self.rng.below(2) == 0 { -1 } else { 1 };
            let aside = best.piece.moved((side, board.height() as i8 - best.piece.lowest_row()));
            if board.fits(aside) {
                ranking.insert(0, board.dropped(aside).into());
            }
        }
        ranking
    }
}
