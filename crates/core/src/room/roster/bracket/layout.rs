//! Who meets whom in each system, before anybody has played.

use super::{Section, System};

/// Where one side of a pairing comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// From 0. A seed past the last entrant is a bye.
    Seed(u8),
    WinnerOf(usize),
    LoserOf(usize),
}

pub(super) struct Pairing {
    pub(super) stage: Section,
    /// From 1, within its stage.
    pub(super) round: u8,
    /// Counts the rounds of all stages, in the order of play.
    pub(super) depth: u8,
    pub(super) sources: [Source; 2],
}

#[derive(Default)]
struct Layout(Vec<Pairing>);

impl Layout {
    /// Gives the round's winners and its losers.
    fn round(
        &mut self,
        stage: Section,
        pairs: impl Iterator<Item = [Source; 2]>,
    ) -> (Vec<Source>, Vec<Source>) {
        let round = self.0.iter().rfind(|it| it.stage == stage).map_or(1, |it| it.round + 1);
        let (depth, first) = (self.0.last().map_or(0, |it| it.depth + 1), self.0.len());
        self.0.extend(pairs.map(|sources| Pairing { stage, round, depth, sources }));
        (first..self.0.len()).map(|index| (Source::WinnerOf(index), Source::LoserOf(index))).unzip()
    }

    fn knock_out(&mut self, entrants: u8, has_lower: bool) {
        let (mut upper, mut lower) = self.round(Section::Upper, neighbours(&seeded(entrants)));
        while upper.len() > 1 {
            let mut fallen;
            (upper, fallen) = self.round(Section::Upper, neighbours(&upper));
            if has_lower {
                lower = self.round(Section::Lower, neighbours(&lower)).0;
                // Crossing over every other time puts off rematches.
                if self.0.last().is_some_and(|it| it.round % 4 == 1) {
                    fallen.reverse();
                }
                lower = self.round(Section::Lower, fallen.into_iter().zip(lower).map(Into::into)).0;
            }
        }
        if has_lower {
            let (winner, loser) = self.round(Section::Final, [[upper[0], lower[0]]].into_iter());
            self.round(Section::Reset, [[winner[0], loser[0]]].into_iter());
        }
    }

    /// The circle method: the last seed stands still while the others turn.
    fn all_play_all(&mut self, entrants: u8) {
        let turning = entrants.next_multiple_of(2) - 1;
        for turn in 0..turning {
            let across = |step| [(turn + step) % turning, (turn + turning - step) % turning];
            let pairs = [[turn, turning]].into_iter().chain((1..=turning / 2).map(across));
            self.round(Section::League, pairs.map(|pair| pair.map(Source::Seed)));
        }
    }
}

fn neighbours(sources: &[Source]) -> impl Iterator<Item = [Source; 2]> + '_ {
    sources.as_chunks().0.iter().copied()
}

/// The first seeds get the byes, and meet each other as late as they can.
fn seeded(entrants: u8) -> Vec<Source> {
    let mut seeds = vec![0, 1];
    while seeds.len() < entrants.into() {
        let last = 2 * seeds.len() as u8 - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(Source::Seed).collect()
}

/// In the order of play. Each draws only on those before it.
pub(super) fn pairings(system: System, entrants: u8) -> Vec<Pairing> {
    let mut layout = Layout::default();
    match system {
        System::Single => layout.knock_out(entrants, false),
        System::Double => layout.knock_out(entrants, true),
        System::RoundRobin => layout.all_play_all(entrants),
    }
    layout.0
}
