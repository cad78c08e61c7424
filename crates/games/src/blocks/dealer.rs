//! The order of the pieces. Each seat has a dealer of its own, and with one generator all deal alike.

use serde::{Deserialize, Serialize};
use tandem_core::sim::Rng;

use super::piece::Shape;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Dealer {
    pub(super) rng: Rng,
    /// The next piece first.
    pub(super) upcoming: [Shape; 5],
    pub(super) deals_bags: bool,
    pub(super) bag: [Shape; 7],
    pub(super) left_in_bag: u8,
    /// How many pieces of the script it has drawn.
    scripted: u16,
}

impl Dealer {
    pub(super) fn new(rng: Rng, rules: &Rules) -> Self {
        let (upcoming, deals_bags) = ([Shape::I; 5], rules.deals_bags);
        let mut dealer =
            Self { rng, upcoming, deals_bags, bag: Shape::ALL, left_in_bag: 0, scripted: 0 };
        upcoming.iter().for_each(|_| _ = dealer.deal(rules));
        dealer
    }

    pub(super) fn deal(&mut self, rules: &Rules) -> Shape {
        let ([next, a, b, c, d], scripted) = (self.upcoming, self.script_to_come(rules).next());
        self.scripted += u16::from(scripted.is_some());
        let drawn = scripted.unwrap_or_else(|| match self.draw() {
            drawn if rules.redraws_repeats && drawn == d => self.draw(),
            drawn => drawn,
        });
        self.upcoming = [a, b, c, d, drawn];
        next
    }

    pub(super) fn script_to_come<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = Shape> + use<'a> {
        rules.script.0.iter().skip(self.scripted.into()).map_while(|shape| *shape)
    }

    /// The shapes that can come after the previews, in an order that gives nothing away.
    pub(super) fn next_draws(&self, rules: &Rules) -> Vec<Shape> {
        let unseen = self.upcoming[rules.previews.into()..]
            .iter()
            .chain(&self.bag[..self.left_in_bag.into()]);
        let in_bag = if self.deals_bags && rules.script.0[0].is_none() {
            unseen.clone().count() % self.bag.len()
        } else {
            0
        };
        let is_left =
            |shape: &Shape| in_bag == 0 || unseen.clone().take(in_bag).any(|it| it == shape);
        Shape::ALL.into_iter().filter(is_left).collect()
    }

    fn draw(&mut self) -> Shape {
        if !self.deals_bags {
            return Shape::ALL[self.rng.below(Shape::ALL.len() as u32) as usize];
        }
        if self.left_in_bag == 0 {
            self.rng.shuffle(&mut self.bag);
            self.left_in_bag = self.bag.len() as u8;
        }
        self.left_in_bag -= 1;
        self.bag[usize::from(self.left_in_bag)]
    }
}
