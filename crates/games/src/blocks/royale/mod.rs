//! Royale: up to 99 boards, each of which knows the others only as they were a whole travel ago.

mod aim;
pub(super) mod order;

pub(super) use aim::Aim;
use order::Spelling;
use serde::{Deserialize, Deserializer, Serialize};
use tandem_core::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, FRAMES_PER_SECOND, Input, Rng, SeatSet, Setup,
};

use super::cue_kind::CueKind;
use super::garbage::ByFrame;
use super::player::Player;
use super::rules::Rules;

/// The target of a seat that has yet to choose.
const NOBODY: u8 = u8::MAX;
/// The target of an attack that goes to all who aim at its sender.
pub(super) const EVERY_ATTACKER: u8 = u8::MAX - 1;
/// The first of the generator streams that choose targets.
const AIM_STREAM: u64 = 3000;

/// The points that each badge takes.
const BADGE_POINTS: [u8; 4] = [2, 6, 14, 30];
pub(super) const PERCENT_A_BADGE: u32 = 25;
/// The lines added to an attack, by the number of seats that aim at its sender.
const GANG_LINES: [u8; 7] = [0, 0, 1, 3, 5, 7, 9];

const FRAMES_A_LEVEL: u32 = 60 * FRAMES_PER_SECOND;
/// Of the usual garbage, while the field is full.
const FIRST_PERCENT: u32 = 50;
/// The levels, and the percent of garbage, that would be added with everybody out.
const THINNING_LEVELS: u32 = 4;
const THINNING_PERCENT: u32 = 50;
/// From here on garbage also grows by a percent a second, so that the best players finish too.
const OVERTIME_FRAME: u32 = 240 * FRAMES_PER_SECOND;
const MOST_PERCENT: u32 = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Royale {
    pub(super) seats: Vec<Player>,
    /// By seat. They are apart from the boards, so that a search through them stays in the cache.
    pub(super) standings: Vec<Standing>,
    pub(super) sights: Vec<Sight>,
    /// How many seats are known to be out.
    fallen: u8,
    first_level: u8,
}

/// What every seat knows of one. It all follows from frames that are a whole travel old.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub(super) is_in: bool,
    side: u8,
    pub(super) target: u8,
    /// Of its stack and its pending garbage.
    rows: u8,
    /// How many seats aim at it.
    pub(super) attackers: u8,
    pub(super) points: u8,
    pub(super) knock_outs: u8,
}

/// Whom a seat aims at now. Once it is out, that is the board that it watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sight {
    pub(super) aim: Aim,
    pub(super) target: u8,
    /// Each target, in the slot of the frame from which the others know it.
    targets: ByFrame<u8>,
    spelling: Spelling,
    rng: Rng,
    /// Its tally of attack at the end of the last frame.
    attack: u32,
    /// Before badges and the growth of garbage.
    strength: u32,
}

impl Standing {
    pub(super) fn badges(&self) -> u8 {
        BADGE_POINTS.iter().filter(|&&points| self.points >= points).count() as u8
    }

    pub(super) fn gang_lines(&self) -> u8 {
        GANG_LINES[usize::from(self.attackers).min(GANG_LINES.len() - 1)]
    }
}

impl Royale {
    pub(super) fn new(rules: &Rules, setup: &Setup) -> Self {
        let all = 0..setup.seats.len() as u8;
        let seats = Vec::from_iter(all.clone().map(|seat| Player::new(rules, setup, seat)));
        let standing = |player: &Player| Standing {
            is_in: true,
            side: player.side,
            target: NOBODY,
            rows: 0,
            attackers: 0,
            points: 0,
            knock_outs: 0,
        };
        let sight = |(seat, player): (u8, &Player)| Sight {
            aim: Aim::Random,
            target: NOBODY,
            targets: ByFrame::filled(NOBODY),
            spelling: Spelling::default(),
            rng: Rng::new(setup.seed, AIM_STREAM + u64::from(seat)),
            attack: 0,
            strength: player.strength,
        };
        Self {
            standings: seats.iter().map(standing).collect(),
            sights: all.zip(&seats).map(sight).collect(),
            seats,
            fallen: 0,
            first_level: rules.first_level,
        }
    }

    /// The other modes write nothing in its place, so their bytes end before it.
    pub(super) fn if_any<'de, D: Deserializer<'de>>(bytes: D) -> Result<Option<Self>, D::Error> {
        Ok(Option::deserialize(bytes).unwrap_or(None))
    }

    /// Before the boards play: all learn what happened a travel ago, and what follows from it.
    pub(super) fn hear(&mut self, rules: &mut Rules, frame: u32, cues: &mut Cues) {
        for seat in 0..self.seats.len() {
            let (player, standing) = (&self.seats[seat], &mut self.standings[seat]);
            standing.attackers = 0;
            if !standing.is_in {
                continue;
            }
            standing.target = self.sights[seat].targets.at(frame);
            standing.rows = player.heights.at(frame);
            if player.stopped_at.is_some_and(|at| rules.arrival(at) <= frame) {
                self.knock_out(seat, cues);
            }
        }
        for seat in 0..self.seats.len() {
            let target = usize::from(self.standings[seat].target);
            if let Some(target) = self.standings.get_mut(target) {
                target.attackers += 1;
            }
        }
        let played = frame.saturating_sub(COUNTDOWN_FRAMES);
        let thinned = |most: u32| most * u32::from(self.fallen) / self.seats.len() as u32;
        let level =
            u32::from(self.first_level) + played / FRAMES_A_LEVEL + thinned(THINNING_LEVELS);
        rules.first_level = level.try_into().unwrap_or(u8::MAX);
        let overtime = played.saturating_sub(OVERTIME_FRAME) / FRAMES_PER_SECOND;
        let percent = (FIRST_PERCENT + thinned(THINNING_PERCENT) + overtime).min(MOST_PERCENT);
        for ((player, standing), sight) in
            self.seats.iter_mut().zip(&self.standings).zip(&self.sights)
        {
            let badges = 100 + PERCENT_A_BADGE * u32::from(standing.badges());
            player.strength = sight.strength / 100 * percent * badges / 100;
        }
    }

    /// Its points and one more go to the seat whose attack reached it last.
    fn knock_out(&mut self, seat: usize, cues: &mut Cues) {
        let (standing, victor) = (&mut self.standings[seat], self.seats[seat].last_attacker);
        (standing.is_in, standing.target) = (false, NOBODY);
        let points = standing.points;
        self.fallen += 1;
        if usize::from(victor) != seat {
            let standing = &mut self.standings[usize::from(victor)];
            standing.points = standing.points.saturating_add(points).saturating_add(1);
            standing.knock_outs += 1;
            cues.push(CueKind::KnockOut { victim: seat as u8 }.cue(victor, seat as u32));
        }
    }

    /// After the boards have played: each seat aims, and its attack leaves.
    pub(super) fn fire(&mut self, inputs: &[Input], rules: &Rules, frame: u32, cues: &mut Cues) {
        let arrival = rules.arrival(frame);
        for (seat, &input) in (0..self.seats.len()).zip(inputs) {
            let (player, sight) = (&mut self.seats[seat], &mut self.sights[seat]);
            // The piece that tops it out may still attack.
            let has_played = player.stopped_at.is_none_or(|at| at == frame);
            let view = aim::Outlook::of(&self.standings, seat as u8, has_played);
            sight.steer(input, &view, frame);
            if player.tally.attack != sight.attack {
                player.strike([self.standings[seat].gang_lines().into()], rules, frame);
                sight.attack = player.tally.attack;
                let attack = player.travelling.slot(arrival);
                let goes_back = sight.aim == Aim::Attackers && self.standings[seat].attackers > 1;
                attack.aimed_at = sight.target;
                attack.target = if goes_back { EVERY_ATTACKER } else { sight.target };
                if attack.lines > 0 {
                    let event = CueKind::Attack { target: sight.target, lines: attack.lines };
                    cues.push(event.cue(seat as u8, player.tally.pieces));
                    sight.move_on(&view);
                }
            }
            *sight.targets.slot(arrival) = if player.is_playing() { sight.target } else { NOBODY };
            if player.is_playing() {
                *player.heights.slot(arrival) = player.rows();
            }
        }
    }

    /// Those that are known to aim at the seat.
    pub(super) fn attackers(&self, seat: u8) -> SeatSet {
        (0..).zip(&self.standings).filter(|it| it.1.target == seat).map(|it| it.0).collect()
    }

    /// The place of the seat's team, or its own. While that plays on, it is the last that is left.
    /// Those who go out in one frame share the worse place, so that ending a match wins nothing.
    pub(super) fn place(&self, seat: u8) -> u8 {
        let end = |player: &Player| player.stopped_at.unwrap_or(u32::MAX);
        let side = self.seats[usize::from(seat)].side;
        let own = self.seats.iter().filter(|it| it.side == side).map(end).max().unwrap_or(0);
        let outlasts = |it: &&Player| it.side != side && end(it) >= own;
        1 + self.seats.iter().filter(outlasts).map(|it| it.side).collect::<SeatSet>().len() as u8
    }

    /// Once the seat is out, with all its team.
    pub(super) fn final_place(&self, seat: u8) -> Option<u8> {
        let side = self.standings[usize::from(seat)].side;
        self.seats.iter().all(|it| it.side != side || !it.is_playing()).then(|| self.place(seat))
    }

    /// How many teams, or seats, began.
    pub(super) fn sides(&self) -> usize {
        self.standings.iter().map(|it| it.side).collect::<SeatSet>().len()
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        for (standing, sight) in self.standings.iter().zip(&self.sights) {
            digest.number(standing.points);
            digest.number(sight.target);
            digest.rng(&sight.rng);
        }
    }
}
