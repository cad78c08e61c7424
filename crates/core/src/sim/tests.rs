//! States of any shape, as JSON and as a layout.

#![allow(dead_code, reason = "only the shapes of these types count")]

use std::collections::BTreeMap;
use std::num::NonZero;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::*;

#[derive(Clone, Serialize, Deserialize)]
enum Shot<T> {
    Spent,
    Beam(T),
    Arc(i8, T),
    Homing { target: NonZero<u8>, then: Option<Box<Shot<T>>> },
}

#[derive(Clone, Serialize, Deserialize)]
struct Odd {
    name: String,
    mines: BTreeMap<(i16, i16), u32>,
    shots: Vec<Shot<i32>>,
    floats: [f32; 5],
    wide: u128,
    score: u64,
}

impl Game for Odd {
    fn new(_: &Setup) -> Self {
        let homing =
            Shot::Homing { target: NonZero::<u8>::MAX, then: Some(Box::new(Shot::Beam(-300))) };
        Self {
            name: "é".repeat(100),
            mines: BTreeMap::from([((-1, 2), 70_000)]),
            shots: vec![Shot::Spent, Shot::Arc(-4, 6), homing],
            floats: [0.1, -0.0, f32::NAN, f32::NEG_INFINITY, 1e-40],
            wide: u128::MAX,
            score: 8,
        }
    }

    fn step(&mut self, _: &[Input], _: &mut Cues) {}
}

fn odd() -> State {
    State::new::<Odd>(&crate::toys::TAPS.bot_match(&Default::default(), 2, 1).unwrap())
}

#[test]
fn json_shows_every_bit_of_a_float_and_takes_any_key() {
    let shown = odd().to_json();
    assert_eq!(shown["floats"], json!([0.1, "-0.0", "NaN 0x7fc00000", "-inf", 1e-40]));
    assert_eq!(shown["mines"], json!({"[-1,2]": 70_000}));
    assert_eq!(shown["wide"], json!(u128::MAX.to_string()));
    assert_eq!(shown["shots"], json!(odd().game::<Odd>().unwrap().shots));
}

#[test]
fn a_flipped_bit_changes_its_field_alone() {
    let cases = [
        ("/mines/[-1,2]", "mines.[-1,2]", json!(70_001)),
        ("/shots/1/Arc/0", "shots[1].Arc[0]", json!(-3)),
        ("/shots/2/Homing/then/Beam", "shots[2].Homing.then.Beam", json!(-299)),
        ("/floats/2", "floats[2]", json!("NaN 0x7fc00001")),
        ("", "score", json!(9)),
    ];
    for (pointer, path, value) in cases {
        let flipped = odd().with_bit_flipped(pointer).unwrap();
        let found = differences(&odd().to_json(), &flipped.to_json());
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| (&*it.path, &it.theirs))),
            [(path, &value)]
        );
    }
    assert!(odd().with_bit_flipped("/name").is_none());
}

#[test]
fn a_layout_follows_the_type_into_empty_lists_and_rare_variants() {
    #[derive(Deserialize)]
    struct Renamed {
        points: u32,
    }
    #[derive(Deserialize)]
    struct Scored {
        score: u32,
    }
    #[derive(Deserialize)]
    enum Rare<T> {
        First,
        Second,
        Last(Shot<T>),
    }
    let layouts = [
        layout::of::<Odd>(),
        layout::of::<Vec<Rare<Scored>>>(),
        layout::of::<Vec<Rare<Renamed>>>(),
        layout::of::<Vec<Rare<u32>>>(),
        layout::of::<Vec<Rare<i32>>>(),
        layout::of::<[Rare<i32>; 1]>(),
    ];
    assert_eq!(std::collections::BTreeSet::from_iter(layouts.map(Option::unwrap)).len(), 6);
    // Replays hold it, so it must not change between releases or platforms.
    assert_eq!(layout::of::<Odd>(), Some(1_164_598_169));
}
