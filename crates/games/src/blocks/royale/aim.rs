//! How a seat comes by its target.

use serde::{Deserialize, Serialize};
use tandem_core::sim::Input;

use super::order::Order;
use super::{Sight, Standing};
use crate::blocks::button;

/// A target that follows the field is chosen anew this often, each seat in another frame.
const REVIEW_FRAMES: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::blocks) enum Aim {
    /// Another rival after each attack.
    Random,
    /// All who aim at the seat.
    Attackers,
    /// The highest stack, with its pending garbage.
    KnockOuts,
    /// The most points.
    Badges,
    /// One board, until it is out.
    Picked,
}

impl Aim {
    /// In the order that the button goes through them.
    pub(in crate::blocks) const CHOICES: [Self; 4] =
        [Self::Random, Self::Attackers, Self::KnockOuts, Self::Badges];

    fn next(self) -> Self {
        *Self::CHOICES.get(self as usize + 1).unwrap_or(&Self::Random)
    }
}

/// The field as one seat knows it.
pub(super) struct Outlook<'a> {
    standings: &'a [Standing],
    seat: u8,
    /// Otherwise it only watches, and may choose a team-mate too.
    is_playing: bool,
}

impl<'a> Outlook<'a> {
    pub(super) fn of(standings: &'a [Standing], seat: u8, is_playing: bool) -> Self {
        Self { standings, seat, is_playing }
    }

    fn allows(&self, target: u8) -> bool {
        let side = self.standings[usize::from(self.seat)].side;
        let is_fair = |it: &Standing| it.is_in && (it.side != side || !self.is_playing);
        target != self.seat && self.standings.get(usize::from(target)).is_some_and(is_fair)
    }

    /// Those that it may choose, round the table from `first`.
    fn choices(&self, first: u8) -> impl DoubleEndedIterator<Item = u8> {
        let seats = self.standings.len() as u8;
        (first.min(seats)..seats).chain(0..first.min(seats)).filter(|&seat| self.allows(seat))
    }

    fn standing(&self, seat: u8) -> &Standing {
        &self.standings[usize::from(seat)]
    }
}

impl Sight {
    /// Takes the frame's presses, and keeps the target true to the aim.
    pub(super) fn steer(&mut self, input: Input, field: &Outlook<'_>, frame: u32) {
        for button in input.pressed() {
            let order = match button {
                button::NEXT_AIM => Some(Order::Aim(self.aim.next())),
                button::PREVIOUS_TARGET => field.choices(self.target).next_back().map(Order::Pick),
                button::NEXT_TARGET => {
                    field.choices(self.target.saturating_add(1)).next().map(Order::Pick)
                }
                _ => self.spelling.hear(button),
            };
            match order {
                Some(Order::Pick(seat)) if field.allows(seat) => {
                    (self.aim, self.target) = (Aim::Picked, seat);
                }
                Some(Order::Aim(aim)) => {
                    self.aim = aim;
                    self.choose(field);
                }
                _ => {}
            }
        }
        let is_due = (frame + u32::from(field.seat)).is_multiple_of(REVIEW_FRAMES);
        if !field.allows(self.target) {
            self.aim = if self.aim == Aim::Picked { Aim::Random } else { self.aim };
            self.choose(field);
        } else if is_due && field.is_playing && self.aim != Aim::Random {
            self.choose(field);
        }
    }

    /// After an attack has left.
    pub(super) fn move_on(&mut self, field: &Outlook<'_>) {
        if self.aim == Aim::Random {
            self.choose(field);
        }
    }

    /// The present target wins a tie. With nothing to go by it stays, or else chance decides.
    fn choose(&mut self, field: &Outlook<'_>) {
        let merit = |seat: u8| match self.aim {
            Aim::Attackers => u8::from(field.standing(seat).target == field.seat),
            Aim::KnockOuts => field.standing(seat).rows,
            Aim::Badges => field.standing(seat).points,
            Aim::Random | Aim::Picked => 0,
        };
        let (mut best, mut count) = (None, 0);
        for seat in field.choices(self.target) {
            count += 1;
            if merit(seat) > best.map_or(0, merit) {
                best = Some(seat);
            }
        }
        let kept = Some(self.target).filter(|&it| self.aim != Aim::Random && field.allows(it));
        let drawn = || field.choices(0).nth(self.rng.below(count) as usize);
        self.target = best.or(kept).or_else(drawn).unwrap_or(self.target);
    }
}
