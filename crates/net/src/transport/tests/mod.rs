//! Whole meshes on the simulated internet.

mod carriers;
mod crowds;
mod fallbacks;
mod meeting;
mod peers;
mod pins;
mod pools;
mod recovery;
mod relays;
mod testimony;

use super::testing::{Internet, Node, Outfit, Way, Weather};

/// A greeting for the room of `code`, with any text for its offer.
pub(crate) fn greeting_with_offer(code: &str, offer: &str) -> Vec<u8> {
    use super::cipher::{Greeting, Secret};
    let offer = serde_json::json!({"attempt": 1, "signals": [{"Offer": offer}], "unable": false});
    let card = serde_json::json!({"session": 1, "offer": offer});
    let card: super::mesh::Card = serde_json::from_value(card).unwrap();
    let secret = Secret::of(code.parse().unwrap());
    Greeting::new(&secret, &postcard::to_stdvec(&card).unwrap()).unwrap().packet.0
}
