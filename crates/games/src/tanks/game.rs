//! The state of a match, and the order of things in a frame.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Point, Pool, Rect};
use tandem_core::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, Ending, Fate, Game, Input, Rng, SeatSet, Setup, Stat, StatValue,
};

use super::arena::{Arena, CENTRE};
use super::cue_kind::CueKind;
use super::enemy::Enemy;
use super::options::Terms;
use super::player::Player;
use super::rounds::Rounds;
use super::rules::Rules;
use super::shell::Shell;
use super::wave::{Checkpoint, Waves, built_in_arena};
use super::{MAX_PLAYERS, ROUNDS, WAVES};
use crate::CLOSING_FRAMES;

pub(super) const MAX_ENEMIES: usize = 20;
const MAX_SHELLS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tanks {
    revision: u32,
    #[serde(skip)]
    pub(super) terms: Terms,
    pub(super) seed: u64,
    pub(super) frame: u32,
    pub(super) seat_count: u8,
    pub(super) seats: [Player; MAX_PLAYERS],
    pub(super) arena: Arena,
    pub(super) waves: Option<Waves>,
    pub(super) checkpoint: Option<Checkpoint>,
    pub(super) rounds: Option<Rounds>,
    pub(super) enemies: Pool<Enemy, MAX_ENEMIES>,
    /// Each side has a pool, so that enemies can never crowd out a player's shot.
    pub(super) shells: Pool<Shell, MAX_SHELLS>,
    pub(super) enemy_shells: Pool<Shell, MAX_SHELLS>,
    pub(super) pack_return_frames: u16,
    /// Frames since the match was decided.
    pub(super) closing_frames: u16,
}

impl Tanks {
    pub(super) fn rules(&self) -> &'static Rules {
        Rules::at(self.revision)
    }

    pub(super) fn player(&self, seat: u8) -> &Player {
        &self.seats[usize::from(seat)]
    }

    pub(super) fn player_mut(&mut self, seat: u8) -> &mut Player {
        &mut self.seats[usize::from(seat)]
    }

    /// The health pack, while it is on its track.
    pub(super) fn pack(&self) -> Option<Rect> {
        let rules = &self.rules().pack;
        // On a fixed timetable it would pass one corner just as the first duels end.
        let first_angle =
            if self.has_dealt_starts() { Rng::new(self.seed, 0).between(0, 359) } else { 0 };
        let angle = first_angle + (self.frame / rules.frames_per_degree) as i32;
        (self.pack_return_frames == 0 && !self.is_overtime() && self.rounds.is_none())
            .then(|| Rect::square(CENTRE + Point::on_circle(angle, rules.track_radius), rules.size))
    }

    /// Time has run out: health drains until the match is decided.
    pub(super) fn is_overtime(&self) -> bool {
        let rules = self.rules();
        match self.waves {
            Some(waves) => waves.number == rules.waves.last && waves.frames_left == 0,
            None => self.rounds.is_none() && self.frame >= self.terms.overtime_frame,
        }
    }

    pub(super) fn has_beaten_the_last_wave(&self) -> bool {
        self.waves.is_some_and(|waves| waves.is_cleared && waves.number == self.rules().waves.last)
    }

    pub(super) fn seats_in_play(&self) -> SeatSet {
        let is_in = |&seat: &u8| match &self.rounds {
            Some(rounds) => self.player(seat).is_present && !rounds.has_lost(self, seat),
            None => self.player(seat).is_in_play(),
        };
        (0..self.seat_count).filter(is_in).collect()
    }

    /// Whether these are all friends, as nobody and one seat alone are too.
    pub(super) fn are_one_side(&self, seats: SeatSet) -> bool {
        seats.iter().zip(seats.iter().skip(1)).all(|(one, next)| self.terms.are_friends(one, next))
    }

    fn is_decided(&self) -> bool {
        let playing = self.seats_in_play();
        match self.waves {
            Some(_) => playing.is_empty() || self.has_beaten_the_last_wave(),
            None => self.are_one_side(playing),
        }
    }

    /// Who moves first takes turns, so that no seat wins every race for a gap or a prize.
    pub(super) fn turn_order(&self) -> impl Iterator<Item = u8> + use<> {
        let (frame, count) = (self.frame, u32::from(self.seat_count));
        (0..count).map(move |turn| ((frame + turn) % count) as u8)
    }

    /// The seats in an order that the seed and `stream` decide.
    pub(super) fn dealt_seats(&self, stream: u64) -> impl Iterator<Item = u8> + use<> {
        let mut seats: [u8; MAX_PLAYERS] = std::array::from_fn(|seat| seat as u8);
        Rng::new(self.seed, stream).shuffle(&mut seats[..self.seat_count.into()]);
        seats.into_iter().take(self.seat_count.into())
    }

    /// Those who are out share in their team's win, unless they have left.
    pub(super) fn side_of(&self, survivor: u8) -> SeatSet {
        let is_in =
            |&seat: &u8| self.player(seat).is_present && self.terms.are_friends(survivor, seat);
        (0..self.seat_count).filter(is_in).collect()
    }

    fn step_enemies(&mut self, cues: &mut Cues) {
        for slot in 0..MAX_ENEMIES {
            if let Some(mut enemy) = self.enemies[slot] {
                self.step_enemy(&mut enemy, cues);
                self.enemies[slot] = Some(enemy);
            }
        }
    }

    fn step_shells(&mut self, cues: &mut Cues) {
        self.step_pool(|game| &mut game.shells, cues);
        self.step_pool(|game| &mut game.enemy_shells, cues);
    }

    fn step_pool(
        &mut self,
        pool: impl Fn(&mut Self) -> &mut Pool<Shell, MAX_SHELLS>,
        cues: &mut Cues,
    ) {
        for slot in 0..MAX_SHELLS {
            let Some(shell) = &mut pool(self)[slot] else { continue };
            let before = *shell;
            shell.at += shell.step;
            if self.is_spent(before, cues) {
                pool(self)[slot] = None;
            }
        }
    }

    fn play(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.pack_return_frames = self.pack_return_frames.saturating_sub(1);
        for seat in self.turn_order() {
            self.step_player(seat, inputs[usize::from(seat)], cues);
        }
        self.step_enemies(cues);
        self.step_shells(cues);
        if let Some(mut waves) = self.waves {
            self.step_waves(&mut waves, cues);
            self.waves = Some(waves);
        }
        if self.is_overtime() && self.frame.is_multiple_of(self.rules().drain_frames) {
            for seat in 0..self.seat_count {
                self.hurt_player(seat, 1, cues);
            }
        }
        self.go_back_if_beaten(cues);
    }
}

impl Game for Tanks {
    fn new(setup: &Setup) -> Self {
        let terms = Terms::of(setup);
        let own_arena =
            setup.options.own_map().map(|it| Arena::parse(it).expect("maps are checked"));
        let waves = Waves { number: terms.first_wave - 1, ..Waves::default() };
        let mut game = Self {
            revision: setup.revision,
            terms,
            seed: setup.seed,
            frame: 0,
            seat_count: setup.seats.len() as u8,
            seats: Default::default(),
            arena: own_arena.unwrap_or_else(|| built_in_arena(terms.map.unwrap_or(0))),
            waves: WAVES.is_chosen(&setup.options).then_some(waves),
            checkpoint: None,
            rounds: None,
            enemies: Pool::default(),
            shells: Pool::default(),
            enemy_shells: Pool::default(),
            pack_return_frames: 0,
            closing_frames: 0,
        };
        for seat in 0..game.seat_count {
            game.player_mut(seat).is_present = true;
            *game.spares_mut(seat) = terms.spare_tanks;
        }
        let cues = &mut Cues::default();
        if ROUNDS.is_chosen(&setup.options) {
            game.rounds = Some(Rounds::first(&mut game, cues));
        } else if game.has_dealt_starts() {
            game.dealt_seats(u64::MAX).for_each(|seat| game.respawn(seat, cues));
        } else {
            (0..game.seat_count).for_each(|seat| game.respawn(seat, cues));
        }
        game
    }

    fn copy_fixed(&mut self, from: &Self) {
        self.terms = from.terms;
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        let was_overtime = self.is_overtime();
        self.frame += 1;
        if self.is_decided() {
            self.closing_frames += 1;
            (self.shells, self.enemy_shells) = Default::default();
        } else if self.frame > COUNTDOWN_FRAMES
            && let Some(mut rounds) = self.rounds
        {
            rounds.play(self, inputs, cues);
            self.rounds = Some(rounds);
        } else if self.frame > COUNTDOWN_FRAMES {
            self.play(inputs, cues);
            if self.is_overtime() && !was_overtime {
                cues.push(CueKind::Overtime.cue(0, 0, CENTRE));
            }
        }
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        let player = self.player_mut(seat);
        (player.is_present, player.respawn_frames) = (false, None);
        if let Some(tank) = player.tank.take() {
            cues.push(CueKind::PlayerDestroyed.cue(seat, tank.id.into(), tank.at));
        }
        self.go_back_if_beaten(cues);
    }

    fn ending(&self) -> Option<Ending> {
        (self.closing_frames >= CLOSING_FRAMES).then(|| self.decision()).flatten()
    }

    fn decision(&self) -> Option<Ending> {
        self.is_decided().then(|| match self.seats_in_play().iter().next() {
            _ if self.waves.is_some() => Ending::Over,
            None => Ending::Draw,
            Some(survivor) => Ending::Win(self.side_of(survivor)),
        })
    }

    fn fate(&self, seat: u8) -> Fate {
        match self.seats_in_play().contains(seat) {
            false => Fate::Out,
            true if self.waves.is_some() && self.has_beaten_the_last_wave() => Fate::Finished,
            true => Fate::Playing,
        }
    }

    fn digest(&self, digest: &mut Digest) {
        for player in &self.seats[..usize::from(self.seat_count)] {
            digest.number(player.score);
            digest.number(player.kills);
            digest.number(player.deaths);
        }
        digest.number(self.waves.map_or(0, |waves| waves.number));
        digest.number(self.pack_return_frames);
        self.tanks().for_each(|tank| tank.digest(digest));
        self.enemies.iter().for_each(|enemy| digest.rng(&enemy.rng));
        self.shells
            .iter()
            .chain(self.enemy_shells.iter())
            .for_each(|shell| shell.at.digest(digest));
        for row in &self.arena.rows {
            digest.number(row.iter().fold(0, |packed, &ground| packed << 3 | ground as u64));
        }
        self.rounds.iter().for_each(|rounds| rounds.digest(digest));
    }

    fn score(&self, seat: u8) -> u64 {
        self.player(seat).score.into()
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let player = self.player(seat);
        let counts =
            [("kills", player.kills), ("deaths", player.deaths.into()), ("shots", player.shots)];
        let counts =
            counts.map(|(name, count)| Stat { name, value: StatValue::Count(count.into()) });
        let wave = self
            .waves
            .map(|waves| Stat { name: "wave", value: StatValue::Gauge(waves.number.into()) });
        let of_rounds = self.rounds.iter().flat_map(|rounds| {
            let kit = rounds.kit(seat);
            [("rounds", kit.wins.into()), ("ricochets", kit.ricochets.into())]
                .map(|(name, count)| Stat { name, value: StatValue::Count(count) })
        });
        counts.into_iter().chain(wave).chain(of_rounds).collect()
    }
}
