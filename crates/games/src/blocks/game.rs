//! The match: the seats, and the attacks that pass between them.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, Ending, Fate, Game, Input, SeatSet, Setup, Stat,
};

use super::cue_kind::CueKind;
use super::garbage::Attack;
use super::piece::{Piece, Shape};
use super::player::Player;
use super::royale::{EVERY_ATTACKER, Royale};
use super::rules::{Mode, Rules, ULTRA_FRAMES};
use super::seat_frame::SeatFrame;

/// In any mode but royale.
pub(super) const MAX_PLAYERS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Blocks {
    /// `None` past the seats of this match, which keeps the checksum short. A royale has its own.
    pub(super) seats: [Option<Player>; MAX_PLAYERS],
    pub(super) rules: Rules,
    /// How many frames have been played, the countdown's too.
    pub(super) frame: u32,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "Royale::if_any")]
    pub(super) royale: Option<Royale>,
}

impl Blocks {
    pub(super) fn player(&self, seat: u8) -> &Player {
        match &self.royale {
            Some(royale) => &royale.seats[usize::from(seat)],
            None => self.seats[usize::from(seat)].as_ref().expect("the seat is one of the match's"),
        }
    }

    pub(super) fn player_mut(&mut self, seat: u8) -> &mut Player {
        self.player_and_rules(seat).0
    }

    fn player_and_rules(&mut self, seat: u8) -> (&mut Player, &Rules) {
        let player = match &mut self.royale {
            Some(royale) => &mut royale.seats[usize::from(seat)],
            None => self.seats[usize::from(seat)].as_mut().expect("the seat is one of the match's"),
        };
        (player, &self.rules)
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (u8, &Player)> {
        let crowd = self.royale.as_ref().map_or(&[][..], |royale| &royale.seats);
        (0..).zip(self.seats.iter().map_while(Option::as_ref).chain(crowd))
    }

    pub(super) fn previews(&self, seat: u8) -> &[Shape] {
        &self.player(seat).dealer.upcoming[..usize::from(self.rules.previews)]
    }

    /// Where the piece would land, under rules that show it.
    pub(super) fn ghost(&self, seat: u8) -> Option<Piece> {
        let player = self.player(seat);
        let falling = player.falling.filter(|_| self.rules.has_ghost)?;
        Some(player.field.board.dropped(falling.piece))
    }

    /// The seat's attacks under way, each with the frames left of its travel.
    pub(super) fn travelling(&self, seat: u8) -> impl Iterator<Item = (Attack, u32)> {
        self.player(seat).travelling.iter(self.frame)
    }

    /// The seat's clock, which runs from the end of the countdown until it stops playing.
    pub(super) fn frames_played(&self, seat: u8) -> u32 {
        let end = self.player(seat).stopped_at.map_or(self.frame, |frame| frame + 1);
        end.saturating_sub(COUNTDOWN_FRAMES)
    }

    pub(super) fn level(&self, seat: u8) -> u32 {
        self.rules.level(self.frames_played(seat), self.player(seat).tally.lines)
    }

    pub(super) fn gravity(&self, seat: u8) -> u32 {
        self.rules.gravity(self.frames_played(seat), self.player(seat).tally.lines)
    }

    fn seat_frame<'a>(&'a mut self, seat: u8, cues: &'a mut Cues) -> Option<SeatFrame<'a>> {
        let frame = self.frame;
        let (player, rules) = self.player_and_rules(seat);
        player.is_playing().then_some(SeatFrame {
            player,
            seat,
            rules,
            frame,
            cues,
            input: Input::NONE,
            repeat: 0,
        })
    }

    /// Attacks arrive, each seat plays its part, and its attacks leave.
    fn play(
        &mut self,
        inputs: &[Input],
        cues: &mut Cues,
        part: impl Fn(&mut SeatFrame<'_>, Input),
    ) {
        let seats = inputs.len() as u8;
        if let Some(royale) = &mut self.royale {
            royale.hear(&mut self.rules, self.frame, cues);
        }
        (0..seats).for_each(|seat| self.deliver(seat, cues));
        for (seat, &input) in (0..).zip(inputs) {
            if let Some(mut seat_frame) = self.seat_frame(seat, cues) {
                part(&mut seat_frame, input);
            }
        }
        if let Some(royale) = &mut self.royale {
            royale.fire(inputs, &self.rules, self.frame, cues);
        } else {
            (0..seats).for_each(|seat| self.aim(seat, cues));
            self.note_heights();
        }
        self.frame += 1;
    }

    fn deliver(&mut self, sender: u8, cues: &mut Cues) {
        let frame = self.frame;
        let attack = std::mem::take(self.player_mut(sender).travelling.slot(frame));
        if attack.lines == 0 {
            return;
        }
        for target in self.targets(sender, attack).iter() {
            self.hit(sender, Attack { target, ..attack }, cues);
        }
    }

    /// Whom the attack would reach if it arrived now.
    pub(super) fn targets(&self, sender: u8, attack: Attack) -> SeatSet {
        match &self.royale {
            Some(royale) if attack.target == EVERY_ATTACKER => {
                royale.attackers(sender).iter().chain([attack.aimed_at]).collect()
            }
            _ => SeatSet::from_iter([attack.target]),
        }
    }

    fn hit(&mut self, sender: u8, attack: Attack, cues: &mut Cues) {
        let frame = self.frame;
        let receiver = self.player_mut(attack.target);
        let lines = receiver.travelling.cancel(frame, sender, attack.lines);
        if receiver.is_playing() {
            Attack { lines, ..attack }.parts().for_each(|part| receiver.receive(part));
            receiver.last_attacker = sender;
            receiver.tally.cancelled += u32::from(attack.lines - lines);
            receiver.tally.arrivals += 1;
            let arrival = CueKind::Arrive { sender, lines, blocked: attack.lines - lines };
            cues.push(arrival.cue(attack.target, receiver.tally.arrivals));
        }
    }
}

impl Game for Blocks {
    fn new(setup: &Setup) -> Self {
        let rules = Rules::of(setup);
        let royale = (rules.mode == Mode::Royale).then(|| Royale::new(&rules, setup));
        let seats = std::array::from_fn(|seat| {
            (royale.is_none() && seat < setup.seats.len())
                .then(|| Player::new(&rules, setup, seat as u8))
        });
        Self { seats, rules, frame: 0, royale }
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        let time_is_up =
            self.rules.mode == Mode::Ultra && self.frame + 1 == COUNTDOWN_FRAMES + ULTRA_FRAMES;
        self.play(inputs, cues, |seat_frame, input| {
            seat_frame.play(input);
            if time_is_up && seat_frame.player.is_playing() {
                seat_frame.stop(CueKind::Finish);
            }
        });
    }

    fn preview(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.play(inputs, cues, |seat_frame, input| seat_frame.preview(input));
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        if let Some(mut seat_frame) = self.seat_frame(seat, cues) {
            seat_frame.stop(CueKind::TopOut);
        }
    }

    fn ending(&self) -> Option<Ending> {
        let seats = || self.players().map(|it| it.0);
        if !self.rules.mode.has_attacks() && self.seats[1].is_some() {
            let first: SeatSet =
                seats().filter(|&seat| self.fate(seat) == Fate::Finished).collect();
            return match first.len() {
                0 if self.players().any(|it| it.1.is_playing()) => None,
                1 => Some(Ending::Win(first)),
                _ => Some(Ending::Draw),
            };
        }
        let mut sides = self.players().filter(|it| it.1.is_playing()).map(|it| it.1.side);
        match (self.rules.mode.has_attacks(), sides.next()) {
            (true, None) => Some(Ending::Draw),
            (true, Some(last)) if sides.all(|side| side == last) => Some(Ending::Win(
                self.players().filter(|it| it.1.side == last).map(|it| it.0).collect(),
            )),
            (_, None) => Some(Ending::Over),
            _ => None,
        }
    }

    fn fate(&self, seat: u8) -> Fate {
        let player = self.player(seat);
        let has_reached_goal = match self.rules.mode {
            Mode::Ultra => self.frames_played(seat) >= ULTRA_FRAMES,
            _ => player.has_reached_goal(&self.rules),
        };
        match (player.is_playing(), has_reached_goal) {
            (true, _) => Fate::Playing,
            (false, true) => Fate::Finished,
            (false, false) => Fate::Out,
        }
    }

    fn digest(&self, digest: &mut Digest) {
        for (seat, player) in self.players() {
            digest.rng(&player.dealer.rng);
            digest.rng(&player.hole_rng);
            digest.number(player.score);
            digest.number(player.tally.pieces);
            digest.number(player.tally.lines);
            player.field.board.columns.into_iter().for_each(|column| digest.number(column));
            let piece = player.falling.map(|falling| falling.piece);
            for (x, y) in piece.map_or([(-1, -1); 4], Piece::cells) {
                digest.number(x);
                digest.number(y);
            }
            digest.number(player.hold.map_or(-1, |shape| shape as i8));
            digest.number(player.pending.lines());
            digest.number(self.travelling(seat).map(|(a, _)| u32::from(a.lines)).sum::<u32>());
        }
        self.royale.iter().for_each(|royale| royale.digest(digest));
    }

    fn score(&self, seat: u8) -> u64 {
        self.player(seat).score
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        super::stats::of(self, seat)
    }

    fn copy_fixed(&mut self, from: &Self) {
        self.rules.script = from.rules.script;
    }
}
