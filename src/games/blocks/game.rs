//! The match: the seats, and the attacks that pass between them.

use serde::{Deserialize, Serialize};

use super::Handling;
use super::cue_kind::CueKind;
use super::garbage::{Attack, TRAVEL_FRAMES};
use super::piece::{Piece, Shape};
use super::player::{Player, SeatFrame};
use super::rules::{Mode, Rules, SPRINT_LINES, ULTRA_FRAMES};
use crate::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, Ending, FRAMES_PER_SECOND, Fate, Game, Input, SeatSet, Setup,
    Stat, StatValue,
};

pub(super) const MAX_PLAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Blocks {
    /// `None` past the seats of this match, which keeps the checksum short.
    pub(super) seats: [Option<Player>; MAX_PLAYERS],
    pub(super) rules: Rules,
    /// How many frames have been played, the countdown's too.
    pub(super) frame: u32,
}

impl Blocks {
    pub(super) fn player(&self, seat: u8) -> &Player {
        self.seats[usize::from(seat)].as_ref().expect("the seat is one of the match's")
    }

    pub(super) fn player_mut(&mut self, seat: u8) -> &mut Player {
        self.seats[usize::from(seat)].as_mut().expect("the seat is one of the match's")
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (u8, &Player)> {
        (0..).zip(self.seats.iter().map_while(Option::as_ref))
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

    /// The seat's attacks under way, each with the frames left of its `TRAVEL_FRAMES`.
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

    fn seat_frame<'a>(&'a mut self, seat: u8, cues: &'a mut Cues) -> Option<SeatFrame<'a>> {
        let player = self.seats[usize::from(seat)].as_mut().filter(|player| player.is_playing())?;
        Some(SeatFrame { player, seat, rules: &self.rules, frame: self.frame, cues })
    }

    fn deliver(&mut self, sender: u8, cues: &mut Cues) {
        let frame = self.frame;
        let attack = std::mem::take(self.player_mut(sender).travelling.slot(frame));
        if attack.lines == 0 {
            return;
        }
        let receiver = self.player_mut(attack.target);
        let lines = receiver.travelling.cancel(frame, sender, attack.lines);
        if receiver.is_playing() {
            if lines > 0 {
                receiver.receive(lines);
            }
            receiver.tally.arrivals += 1;
            let arrival = CueKind::Arrive { sender, lines, blocked: attack.lines - lines };
            cues.push(arrival.cue(attack.target, receiver.tally.arrivals));
        }
    }

    /// Gives this frame's attack, if there is one, to the rival whose turn it is.
    fn aim(&mut self, sender: u8, seats: u8, cues: &mut Cues) {
        let frame = self.frame;
        let lines = self.player_mut(sender).travelling.slot(frame).lines;
        if lines == 0 {
            return;
        }
        let next_rival = |first: u8, alive_within_frames: u32| {
            let mut rivals = (first..first + seats).map(|n| n % seats).filter(|&n| n != sender);
            rivals.find(|&seat| {
                self.player(seat).stopped_at.is_none_or(|at| frame < at + alive_within_frames)
            })
        };
        // A match with no rival left has ended, so `sender` is never chosen.
        let aimed_at =
            next_rival(self.player(sender).last_aim + 1, TRAVEL_FRAMES).unwrap_or(sender);
        let target = next_rival(aimed_at, 0).unwrap_or(aimed_at);
        let player = self.player_mut(sender);
        player.last_aim = aimed_at;
        *player.travelling.slot(frame) = Attack { lines, aimed_at, target };
        cues.push(CueKind::Attack { target, lines }.cue(sender, player.tally.pieces));
    }
}

impl Game for Blocks {
    fn new(setup: &Setup) -> Self {
        let rules = Rules::of(setup);
        let seats = std::array::from_fn(|seat| {
            Some(Player::new(&rules, setup.seed, seat as u8, Handling::of(setup.seats.get(seat)?)))
        });
        Self { seats, rules, frame: 0 }
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        let seats = inputs.len() as u8;
        let time_is_up =
            self.rules.mode == Mode::Ultra && self.frame + 1 == COUNTDOWN_FRAMES + ULTRA_FRAMES;
        (0..seats).for_each(|seat| self.deliver(seat, cues));
        for (seat, &input) in (0..).zip(inputs) {
            if let Some(mut seat_frame) = self.seat_frame(seat, cues) {
                seat_frame.play(input);
                if time_is_up && seat_frame.player.is_playing() {
                    seat_frame.stop(CueKind::Finish);
                }
            }
        }
        (0..seats).for_each(|seat| self.aim(seat, seats, cues));
        self.frame += 1;
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        if let Some(mut seat_frame) = self.seat_frame(seat, cues) {
            seat_frame.stop(CueKind::TopOut);
        }
    }

    fn ending(&self) -> Option<Ending> {
        let playing: SeatSet = self
            .players()
            .filter(|(_, player)| player.is_playing())
            .map(|(seat, _)| seat)
            .collect();
        match (self.rules.mode, playing.len()) {
            (Mode::Versus, 0) => Some(Ending::Draw),
            (Mode::Versus, 1) => Some(Ending::Win(playing)),
            (_, 0) => Some(Ending::Over),
            _ => None,
        }
    }

    fn fate(&self, seat: u8) -> Fate {
        let player = self.player(seat);
        let has_reached_goal = match self.rules.mode {
            Mode::Sprint => player.tally.lines >= SPRINT_LINES,
            Mode::Ultra => self.frames_played(seat) >= ULTRA_FRAMES,
            Mode::Versus | Mode::Marathon => false,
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
    }

    fn score(&self, seat: u8) -> u64 {
        self.player(seat).score
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        use StatValue::{Count, Gauge, Hundredths};
        let Player { tally, field, .. } = self.player(seat);
        let frames = self.frames_played(seat);
        let rate = |count: u32, scale: u32, per: u32| {
            let hundredths = 100 * u64::from(count) * u64::from(scale);
            Hundredths(hundredths.checked_div(per.into()).unwrap_or(0))
        };
        let has_sprinted = self.rules.mode == Mode::Sprint && tally.lines >= SPRINT_LINES;
        let time_ms = u64::from(frames) * 1000 / u64::from(FRAMES_PER_SECOND);
        let always = [
            ("pieces", Count(tally.pieces.into())),
            ("lines", Count(tally.lines.into())),
            ("attack", Count(tally.attack.into())),
            ("received", Count(tally.received.into())),
            ("quads", Count(tally.quads.into())),
            ("spins", Count(tally.spins.into())),
            ("best_combo", Gauge(tally.best_combo.into())),
            ("level", Gauge(self.level(seat).into())),
            ("stack_height", Gauge(field.board.height().into())),
            ("pieces_per_second", rate(tally.pieces, FRAMES_PER_SECOND, frames)),
            ("attack_per_minute", rate(tally.attack, 60 * FRAMES_PER_SECOND, frames)),
            ("keys_per_piece", rate(tally.keys, 1, tally.pieces)),
        ];
        let time = has_sprinted.then_some(("time_ms", Gauge(time_ms)));
        time.into_iter().chain(always).map(|(name, value)| Stat { name, value }).collect()
    }
}
