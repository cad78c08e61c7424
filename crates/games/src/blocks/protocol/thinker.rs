//! The built-in bot's side of the protocol. Level 6 searches ever wider until it is asked.

use serde_json::Value;
use tandem_core::catalogue::Thinker;
use tandem_core::sim::{Line, Options, Rng};
use tbp::bot_msg::{Info, Ready, Suggestion};
use tbp::frontend_msg::Start;
use tbp::randomizer::RandomizerState;
use tbp::{BotMessage, FrontendMessage, MaybeUnknown};

use super::terms::{placement, shape};
use crate::blocks::LEAGUE;
use crate::blocks::board::{Board, WIDTH};
use crate::blocks::bot::skill::Skill;
use crate::blocks::engine::{Beam, Search, Situation, Style, Weights};
use crate::blocks::movegen::{Placement, Turns};
use crate::blocks::piece::Shape;
use crate::blocks::rules::Rules;
use crate::blocks::scoring::Streak;

const POSITIONS_A_STEP: usize = 16;
/// Level 6 starts here, and each search is this many times as wide as the last.
const FIRST_WIDTH: usize = 25;
const GROWTH: usize = 3;
/// Past this it rests, which bounds its memory at about 30 MB.
const LAST_WIDTH: usize = 60_000;
const MOST_PREVIEWS: usize = 1000;
const MOST_SUGGESTIONS: usize = 16;

struct Mind {
    skill: Skill,
    style: Style,
    rng: Rng,
    situation: Option<Situation>,
    counts_bags: bool,
    /// With its width.
    search: Option<(Search, usize)>,
    /// Of the widest search that has ended, with its width.
    ranking: Option<(Vec<Placement>, usize)>,
    has_quit: bool,
}

pub(super) fn new(options: &Options, level: u8) -> Box<dyn Thinker> {
    let (skill, is_league) = (Skill::at(level), LEAGUE.is_chosen(options));
    let usual = if is_league { Rules::LEAGUE } else { Rules::MODERN }.style();
    // Other front ends have no half turns.
    let turns = if is_league { usual.turns } else { Turns::Quarter };
    let (style, rng) =
        (Style { turns, has_hold: skill.uses_hold, ..usual }, Rng::new(0, level.into()));
    Box::new(Mind {
        skill,
        style,
        rng,
        situation: None,
        counts_bags: false,
        search: None,
        ranking: None,
        has_quit: false,
    })
}

fn line(message: impl Into<BotMessage>) -> String {
    serde_json::to_string(&message.into()).expect("a message is plain data")
}

impl Thinker for Mind {
    fn greeting(&self) -> String {
        line(Info::new(
            "Tandem".into(),
            env!("CARGO_PKG_VERSION").into(),
            "Tandem".into(),
            Vec::new(),
        ))
    }

    fn hear(&mut self, text: &str) -> Result<Option<String>, String> {
        let unreadable = |error: serde_json::Error| {
            format!("a message cannot be read: {}", Line::<100>::new(&error.to_string()))
        };
        let value: Value = serde_json::from_str(text).map_err(unreadable)?;
        match value["type"].as_str() {
            // Whatever the randomiser, it can play.
            Some("rules") => return Ok(Some(line(Ready::new()))),
            Some("start" | "stop" | "suggest" | "play" | "new_piece" | "quit") => {}
            _ => return Ok(None),
        }
        match (serde_json::from_value(value).map_err(unreadable)?, &mut self.situation) {
            (FrontendMessage::Suggest(_), _) => return Ok(Some(self.suggestion())),
            (FrontendMessage::Start(start), _) => self.start(start).ok_or("start has an unknown piece, over 1000 of them, or a board that is not 10 wide and at most 40 high")?,
            (FrontendMessage::Play(play), Some(situation)) => {
                let is_possible = |it: &Placement| {
                    let at_hand = situation.queue.first().into_iter().chain(situation.hold.as_ref().or(situation.queue.get(1)));
                    !situation.queue.is_empty() && at_hand.into_iter().any(|&shape| shape == it.piece.shape) && situation.board.fits(it.piece)
                };
                let mut played = placement(&play.mv).filter(is_possible).ok_or("play names an impossible move")?;
                played.spin = self.style.spins.judge(&situation.board, played.piece, played.spin);
                situation.play(played);
            }
            (FrontendMessage::NewPiece(new), Some(situation)) if situation.queue.len() < MOST_PREVIEWS => {
                situation.reveal(shape(new.piece).ok_or("new_piece names an unknown piece")?);
                if !self.counts_bags {
                    situation.bag = Shape::ALL.into();
                }
            }
            (FrontendMessage::NewPiece(_), Some(_)) => return Err(format!("the queue has over {MOST_PREVIEWS} pieces")),
            (FrontendMessage::Quit(_), _) => self.has_quit = true,
            _ => self.situation = None,
        }
        (self.search, self.ranking) = (None, None);
        Ok(None)
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn think(&mut self) -> bool {
        if self.search.is_none() {
            self.search = self.next_search();
        }
        let Some((search, width)) = &mut self.search else { return false };
        if !search.advance(POSITIONS_A_STEP) {
            self.ranking = Some((search.ranking(), *width));
            self.search = None;
        }
        true
    }
}

impl Mind {
    fn start(&mut self, start: Start) -> Option<()> {
        let mut board = Board::default();
        let is_sound = start.board.len() <= 40
            && start.board.iter().all(|row| row.len() == WIDTH)
            && start.queue.len() <= MOST_PREVIEWS;
        for row in is_sound.then_some(start.board)?.iter().rev().filter(|row| row.contains(&None)) {
            board
                .columns
                .iter_mut()
                .zip(row)
                .for_each(|(column, cell)| *column = *column << 1 | u64::from(cell.is_some()));
        }
        let bag = match start.randomizer {
            RandomizerState::SevenBag(bag) => {
                Some(Vec::from_iter(bag.bag_state.into_iter().filter_map(shape)))
            }
            _ => None,
        };
        self.counts_bags = bag.is_some();
        let is_left =
            |shape: &Shape| bag.as_ref().is_none_or(|bag| bag.is_empty() || bag.contains(shape));
        let known = |piece: MaybeUnknown<_>| shape(piece);
        self.situation = Some(Situation {
            board,
            hold: start.hold.map_or(Some(None), |piece| known(piece).map(Some))?,
            queue: start.queue.into_iter().map(known).collect::<Option<_>>()?,
            bag: Shape::ALL.into_iter().filter(is_left).collect(),
            streak: Streak {
                clears: start.combo.try_into().unwrap_or(u8::MAX),
                back_to_back: start.back_to_back,
                chain: start.back_to_back.into(),
            },
            incoming: 0,
            rival_rows: 0,
            style: self.style,
        });
        Some(())
    }

    fn next_search(&mut self) -> Option<(Search, usize)> {
        let (situation, Skill { beam, is_expert, blur, .. }) =
            (self.situation.as_ref()?, self.skill);
        let width = match &self.ranking {
            None if is_expert => FIRST_WIDTH,
            None => beam.width,
            Some((_, last)) => Some(GROWTH * last).filter(|&it| is_expert && it <= LAST_WIDTH)?,
        };
        let weights = if is_expert { Weights::expert } else { Weights::casual }(self.style.scoring);
        let first_moves = situation.moves().into_iter().map(|it| (it, self.rng.below(blur) as i32));
        Some((Search::new(situation, weights, Beam { width, ..beam }, first_moves), width))
    }

    /// The first search takes under a millisecond, so it is always finished.
    fn suggestion(&mut self) -> String {
        while self.ranking.is_none() && self.think() {}
        let best = self.ranking.iter().flat_map(|it| &it.0).take(MOST_SUGGESTIONS);
        line(Suggestion::new(best.map(|&it| it.into()).collect()))
    }
}
