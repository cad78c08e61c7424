//! The state of a match, and the order of things within a frame.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Pool, Tile};
use tandem_core::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, Ending, Game, Input, Rng, Setup, Stat, StatValue,
};

use super::FIRE;
use super::MAX_SEATS;
use super::beetle::{Beetle, Life, Tally, Team};
use super::loot::{Hoard, Item, Kind};
use super::map::{TILE, Terrain};
use super::map_file::{MapFile, Spot};
use super::options::Terms;
use super::rules::Rules;
use super::tornado::{MAX_TORNADOES, Tornado};

/// On the ground, in walls and carried, together. The maps leave room for some forty shells.
pub(super) const MAX_ITEMS: usize = 144;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Treasure {
    pub(super) revision: u32,
    #[serde(skip)]
    pub(super) terms: Terms,
    pub(super) frame: u32,
    pub(super) seats: [Beetle; MAX_SEATS],
    pub(super) terrain: Terrain,
    pub(super) field: Pool<Item, MAX_ITEMS>,
    /// By team.
    pub(super) bases: [Hoard; 2],
    pub(super) eaten: Hoard,
    /// How many shells the dead have added to the map's treasure.
    pub(super) shells_left: u16,
    pub(super) rng: Rng,
    /// The tornadoes' own generator. No input reaches it, so no rollback moves one.
    pub(super) weather: Rng,
    pub(super) tornadoes: Pool<Tornado, MAX_TORNADOES>,
    pub(super) tornadoes_formed: u32,
}

impl Treasure {
    pub(super) fn rules(&self) -> &'static Rules {
        Rules::at(self.revision)
    }

    pub(super) fn loads(&self) -> impl Iterator<Item = Kind> {
        self.seats.iter().filter_map(|beetle| beetle.load)
    }

    /// How many things are still to be brought home.
    pub(super) fn treasure_left(&self) -> usize {
        self.field.len() + self.loads().count()
    }

    pub(super) fn total(&self, team: Team) -> u32 {
        let counts = self.bases[team as usize].counts();
        counts.map(|(kind, count)| self.rules().value(kind) * u32::from(count)).sum()
    }

    pub(super) fn frames_left(&self) -> u32 {
        self.terms.match_frames.saturating_sub(self.frame.saturating_sub(COUNTDOWN_FRAMES))
    }

    /// The seats of a team that have not left.
    fn members(&self, team: Team) -> impl Iterator<Item = u8> {
        let is_member = move |beetle: &&Beetle| beetle.team == team && beetle.life != Life::Absent;
        self.seats.iter().filter(is_member).map(|beetle| beetle.seat)
    }

    /// Spots pair up from both ends of the list, and a pair that is alike gets one kind.
    fn scatter(&mut self, spots: &[(Tile, Spot)]) {
        let rules = self.rules();
        for (place, &(tile, spot)) in spots.iter().enumerate() {
            let kinds = match spot {
                Spot::Food => rules.food,
                Spot::Common => rules.common,
                Spot::Rich => rules.rich,
                Spot::Buried => rules.buried,
            };
            let opposite = spots.len() - 1 - place;
            let twin = self.field[opposite].filter(|_| spots[opposite].1 == spot).map(|it| it.kind);
            let kind = twin.unwrap_or_else(|| kinds[self.rng.below(kinds.len() as u32) as usize]);
            self.field.spawn(Item { kind, at: tile.centre(TILE), is_buried: spot == Spot::Buried });
        }
    }

    fn act(&mut self, seat: usize, input: Input, cues: &mut Cues) {
        let (rules, terrain) = (self.rules(), &self.terrain);
        let beetle = &mut self.seats[seat];
        beetle.age(&terrain.map, rules, cues);
        if !beetle.is_alive() {
            return;
        }
        beetle.walk(input, terrain, rules, cues);
        if input.is_held(FIRE) || input.was_pressed(FIRE) {
            beetle.fire(rules, cues);
        }
        if self.frame.is_multiple_of(rules.heal_frames)
            && terrain.is_home(beetle.team, beetle.body(rules))
        {
            beetle.health = rules.health.min(beetle.health + 1);
        }
    }
}

impl Game for Treasure {
    fn new(setup: &Setup) -> Self {
        let rules = Rules::at(setup.revision);
        let (id, MapFile { map, spots, .. }) = MapFile::of(&setup.options);
        let terrain = Terrain::new(id, map, rules.earth_hits);
        let mut seats =
            std::array::from_fn(|seat| Beetle { seat: seat as u8, ..Beetle::default() });
        for beetle in seats.iter_mut().take(setup.seats.len()) {
            let side = setup.side(beetle.seat);
            beetle.team = Team::BOTH[usize::from(side)];
            beetle.berth = (0..beetle.seat).filter(|&seat| setup.side(seat) == side).count() as u8;
            beetle.spawn(&terrain.map, rules);
        }
        let mut game = Self {
            revision: setup.revision,
            terms: Terms::of(&setup.options),
            frame: 0,
            seats,
            terrain,
            field: Pool::default(),
            bases: Default::default(),
            eaten: Hoard::default(),
            shells_left: 0,
            rng: Rng::new(setup.seed, 0),
            weather: Rng::new(setup.seed, 1),
            tornadoes: Pool::default(),
            tornadoes_formed: 0,
        };
        game.scatter(&spots);
        game
    }

    fn copy_fixed(&mut self, from: &Self) {
        (self.terms, self.terrain.map) = (from.terms, from.terrain.map);
        for (beetle, same) in self.seats.iter_mut().zip(&from.seats) {
            (beetle.team, beetle.berth) = (same.team, same.berth);
        }
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.frame += 1;
        if self.frame <= COUNTDOWN_FRAMES {
            return;
        }
        for (seat, &input) in inputs.iter().enumerate() {
            self.act(seat, input, cues);
        }
        self.handle_treasure(inputs, cues);
        self.fly_shots(cues);
        if self.terms.has_tornadoes {
            self.blow(cues);
        }
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        self.drop_load(seat.into(), cues);
        self.seats[usize::from(seat)].vanish(Life::Absent);
    }

    fn ending(&self) -> Option<Ending> {
        let [first, second] = Team::BOTH.map(|team| self.members(team).next().is_some());
        let is_bare = || self.field.is_empty() && self.loads().next().is_none();
        let lead = if first != second {
            first.cmp(&second)
        } else if self.frames_left() == 0 || is_bare() {
            self.total(Team::Ladybirds).cmp(&self.total(Team::StinkBeetles))
        } else {
            return None;
        };
        Some(match lead {
            Ordering::Greater => Ending::Win(self.members(Team::Ladybirds).collect()),
            Ordering::Less => Ending::Win(self.members(Team::StinkBeetles).collect()),
            Ordering::Equal => Ending::Draw,
        })
    }

    fn digest(&self, digest: &mut Digest) {
        digest.rng(&self.rng);
        digest.rng(&self.weather);
        for beetle in self.seats.iter().filter(|beetle| beetle.life != Life::Absent) {
            beetle.at.digest(digest);
            digest.number(beetle.score);
            digest.number(beetle.health);
            digest.number(beetle.stamina);
            digest.number(beetle.load.map_or(0, |kind| self.rules().value(kind)));
            beetle.shots.iter().for_each(|shot| shot.at.digest(digest));
        }
        for item in self.field.iter() {
            item.at.digest(digest);
            digest.number(self.rules().value(item.kind));
        }
        self.tornadoes.iter().for_each(|tornado| tornado.at.digest(digest));
        let walls = &self.terrain.earth[..self.terrain.map.walls];
        walls.iter().for_each(|&hits_left| digest.number(hits_left));
    }

    fn score(&self, seat: u8) -> u64 {
        self.seats[usize::from(seat)].score.into()
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let Tally { deliveries, shells, kills, deaths, hits, walls, meals, .. } =
            self.seats[usize::from(seat)].tally;
        let counts = [
            ("deliveries", deliveries),
            ("shells", shells),
            ("kills", kills),
            ("deaths", deaths),
            ("hits", hits),
            ("walls_dug", walls),
            ("eaten", meals),
        ];
        let total = StatValue::Gauge(self.total(self.seats[usize::from(seat)].team).into());
        let counts =
            counts.map(|(name, count)| Stat { name, value: StatValue::Count(count.into()) });
        [Stat { name: "team_total", value: total }].into_iter().chain(counts).collect()
    }
}
