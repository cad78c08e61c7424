//! The bot protocol (TBP). As its front end, we are told places and press the keys.

mod position;
mod terms;
mod thinker;

use position::Position;
use serde_json::Value;
use tandem_core::catalogue::{Interpreter, Protocol};
use tandem_core::sim::{Input, Line, Options, State};
use tbp::data::{self, Move};
use tbp::frontend_msg::{NewPiece, Play, Quit, Rules as RulesMessage, Stop, Suggest};
use tbp::randomizer::RandomizerRule;
use tbp::{FrontendMessage, bot_msg};

use super::game::Blocks;
use super::garbage::TRAVEL_FRAMES;
use super::hands::Hands;
use super::movegen::Placement;
use super::options::{HOLD, RANDOMISER};
use super::player::Player;

/// A bot that has only just begun may have no move yet, and is asked again this many times.
const EMPTY_ANSWERS_ALLOWED: u32 = 200;
/// Of a longer list, the rest is not looked at.
const MOST_MOVES: usize = 128;

pub(super) static TBP: Protocol = Protocol {
    interpreter,
    thinker: thinker::new,
    // With the same pieces, two like bots would only cancel each other.
    arena: &[("gravity", "0"), ("lock_delay", "120"), ("same_pieces", "off"), ("soft_drop", "5")],
    settling_frames: TRAVEL_FRAMES,
};

/// The protocol takes kicks, hold and bags for granted, so there is none without them.
fn interpreter(options: &Options, seat: u8) -> Option<Box<dyn Interpreter>> {
    let conversation = Conversation { seat, awaited: Some("info"), outbox: Vec::new(), turn: None };
    let is_usual = !super::CLASSIC.is_chosen(options)
        && HOLD.is_on(options)
        && RANDOMISER.of(options) == 0
        && options.own_map().is_none();
    is_usual.then(|| Box::new(conversation) as _)
}

struct Conversation {
    seat: u8,
    awaited: Option<&'static str>,
    outbox: Vec<FrontendMessage>,
    turn: Option<Turn>,
}

/// One piece, from when the bot is told of it until it locks.
struct Turn {
    piece: u32,
    position: Position,
    empty_answers: u32,
    /// The suggestions that are possible, the best first.
    moves: Vec<(Move, Placement)>,
    hands: Option<Hands>,
}

impl Interpreter for Conversation {
    fn hear(&mut self, line: &str) -> Result<(), String> {
        let message: Value = serde_json::from_str(line)
            .map_err(|_| format!("it wrote a line that is not JSON: {}", quoted(line)))?;
        match message["type"].as_str() {
            Some("error") => {
                return Err(format!("it refused to play: {}", quoted(&message["reason"])));
            }
            kind if kind.is_none() || kind != self.awaited => {}
            Some("info") => {
                let mut rules = RulesMessage::new();
                rules.randomizer = RandomizerRule::SevenBag;
                self.outbox.push(rules.into());
                self.awaited = Some("ready");
            }
            _ => {
                self.awaited = None;
                if let Some(turn) = &mut self.turn {
                    turn.take_suggestion(message)?;
                }
            }
        }
        Ok(())
    }

    fn speak(&mut self, state: &State) -> Vec<String> {
        if let (None, Some(game)) = (self.awaited, state.game()) {
            let is_new = |player: &Player| {
                player.falling.is_some()
                    && self.turn.as_ref().is_none_or(|it| it.piece != player.tally.pieces)
            };
            if is_new(Blocks::player(game, self.seat)) {
                self.begin_turn(game);
            }
        }
        self.outbox.drain(..).map(line).collect()
    }

    fn is_thinking(&self) -> bool {
        self.awaited.is_none() && self.turn.as_ref().is_some_and(|turn| turn.hands.is_none())
    }

    fn ask(&mut self) -> String {
        self.awaited = Some("suggestion");
        line(Suggest::new().into())
    }

    fn awaited(&self) -> Option<&'static str> {
        self.awaited
    }

    fn input(&mut self, state: &State) -> Input {
        match (state.game::<Blocks>(), &mut self.turn) {
            (Some(game), Some(Turn { piece, hands: Some(hands), .. }))
                if *piece == game.player(self.seat).tally.pieces =>
            {
                hands.input(game, self.seat)
            }
            _ => Input::NONE,
        }
    }

    fn farewell(&self) -> String {
        line(Quit::new().into())
    }
}

impl Conversation {
    /// Tells the bot of its move, or starts it afresh if garbage or gravity had a say as well.
    fn begin_turn(&mut self, game: &Blocks) {
        let Some(position) = Position::of(game, self.seat) else { return };
        let played = self.turn.as_ref().and_then(|last| {
            last.moves.iter().find_map(|(suggested, placement)| {
                Some((suggested, last.position.revealed(*placement, &position)?))
            })
        });
        if let Some((suggested, revealed)) = played {
            self.outbox.push(Play::new(suggested.clone()).into());
            let pieces = revealed.iter().map(|&shape| data::Piece::from(shape).into());
            self.outbox.extend(pieces.map(|piece| FrontendMessage::from(NewPiece::new(piece))));
        } else {
            self.outbox.extend(self.turn.is_some().then(|| Stop::new().into()));
            self.outbox.push(position.start().into());
        }
        self.turn = Some(Turn {
            piece: game.player(self.seat).tally.pieces,
            position,
            empty_answers: 0,
            moves: Vec::new(),
            hands: None,
        });
    }
}

impl Turn {
    fn take_suggestion(&mut self, message: Value) -> Result<(), String> {
        let bot_msg::Suggestion { moves, .. } = serde_json::from_value(message)
            .map_err(|error| format!("its suggestion cannot be read: {}", quoted(error)))?;
        let Some(first) = moves.first() else {
            self.empty_answers += 1;
            let gave_up = self.empty_answers > EMPTY_ANSWERS_ALLOWED;
            return if gave_up { Err("it suggested no move".to_owned()) } else { Ok(()) };
        };
        let possible =
            |suggested: &Move| Some((suggested.clone(), self.position.allows(suggested)?));
        self.moves = moves.iter().take(MOST_MOVES).filter_map(possible).collect();
        if self.moves.is_empty() {
            let place = serde_json::json!(first.location);
            return Err(format!("it suggested an impossible move: {}", quoted(place)));
        }
        self.hands = Some(Hands::new(self.moves.iter().map(|(_, placement)| *placement).collect()));
        Ok(())
    }
}

fn line(message: FrontendMessage) -> String {
    serde_json::to_string(&message).expect("a message is plain data")
}

fn quoted(text: impl ToString) -> Line<100> {
    Line::new(&text.to_string())
}
