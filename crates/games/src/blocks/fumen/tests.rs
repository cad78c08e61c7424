use serde_json::{Value, json};
use tandem_core::diagram::*;
use tandem_core::sim::Rng;

use crate::blocks::fumen::{self, FumenError, Page};

const SAMPLES: &str = include_str!("../../../../../tests/data/fumens.json");

fn samples(json: &str) -> Vec<Value> {
    serde_json::from_str(json).unwrap()
}

fn first_sample() -> String {
    samples(SAMPLES)[1]["fumen"].as_str().unwrap().to_owned()
}

/// As `tests/fumen/reference.js` describes a page.
fn described(page: &Page) -> Value {
    let cells = page.cells.as_flattened().iter().map(|it| it.map_or('.', Mino::letter));
    let piece = page.piece.map(|Placed { mino, mut cells }| {
        cells.sort_unstable();
        json!([mino.letter(), cells])
    });
    let text = page.quiz.as_ref().map_or(page.comment.to_string(), |quiz| {
        let [hold, queue] = [quiz.hold.as_slice(), &quiz.queue].map(Supply::letters);
        format!("{hold}:{queue}")
    });
    json!({"cells": String::from_iter(cells), "piece": piece, "text": text})
}

/// Gives each fumen as we write it.
fn check(samples: &[Value]) -> Vec<String> {
    let rewritten = |sample: &Value| {
        let pages = fumen::read(sample["fumen"].as_str().unwrap()).unwrap();
        assert_eq!(
            Value::from_iter(pages.iter().map(described)),
            sample["pages"],
            "{}",
            sample["fumen"]
        );
        let page = |page: &Page| match page.quiz.clone() {
            Some(supply) => Page::new(Diagram { cells: page.cells, supply }, page.piece),
            None => page.clone(),
        };
        let text = fumen::write(&Vec::from_iter(pages.iter().map(page)));
        assert_eq!(
            Value::from_iter(fumen::read(&text).unwrap().iter().map(described)),
            sample["pages"]
        );
        text
    };
    samples.iter().map(rewritten).collect()
}

#[test]
fn reads_and_writes_what_the_reference_wrote() {
    assert_eq!(check(&samples(SAMPLES)).len(), 8);
    assert_eq!(fumen::write(&[Page::default()]), "v115@vhAAgH");
}

#[test]
#[ignore = "tests/fumen/run gives it its input, and checks its output"]
fn exchange_with_the_reference() {
    let theirs = std::fs::read_to_string("../../target/fumen/theirs.json").unwrap();
    std::fs::write("../../target/fumen/ours.txt", check(&samples(&theirs)).join("\n")).unwrap();
}

#[test]
fn a_fumen_is_the_same_however_it_was_passed_on() {
    let text = first_sample();
    assert!(text.contains('?'));
    let encoded = percent_encoding::utf8_percent_encode(&text, percent_encoding::NON_ALPHANUMERIC);
    for pasted in [
        text.replace('?', ""),
        text.replace('?', "?\r\n  "),
        format!("\u{feff} {} \n", text.replacen('v', "V", 1)),
        format!("https://example.org/fumen/?{}#english.js", text.replacen('v', "m", 1)),
        format!("see <https://me@example.org/#?d={encoded}&mode=1>."),
        format!("[fumen]{}[/fumen]", text.replacen('v', "d", 1)),
    ] {
        assert_eq!(fumen::read(&pasted), Ok(fumen::read(&text).unwrap()), "{pasted}");
    }
}

#[test]
fn a_bad_fumen_is_refused_with_its_cause() {
    for (text, error) in [
        ("", FumenError::Foreign),
        ("方块@ me@example.org", FumenError::Foreign),
        ("v110@7eAA4G", FumenError::Version(110)),
        ("v115@", FumenError::CutOff(1)),
        ("v115@vhAAg", FumenError::CutOff(1)),
        ("v115@vhBAgH", FumenError::CutOff(2)),
        ("v115@vhA*gH", FumenError::Stray('*')),
        ("v115@//AAgH", FumenError::Damaged(1)),
        ("v115@vhABAA", FumenError::Damaged(1)),
        (&format!("v115@{}", "vhAAgH".repeat(fumen::MAX_PAGES + 1)), FumenError::TooLarge),
        (&"A".repeat(fumen::MAX_BYTES + 1), FumenError::TooLarge),
    ] {
        assert_eq!(fumen::read(text), Err(error), "{:.40}", text);
    }
}

#[test]
fn no_change_to_a_fumen_causes_a_panic() {
    let (text, mut rng, mut read) = (first_sample(), Rng::new(1, 0), 0);
    for _ in 0..5000 {
        let mut bytes = text.clone().into_bytes();
        let at = rng.below(bytes.len() as u32) as usize;
        bytes[at] = b'+' + rng.below(80) as u8;
        if let Ok(pages) = fumen::read(&String::from_utf8_lossy(&bytes)) {
            assert_eq!(fumen::read(&fumen::write(&pages)).unwrap().len(), pages.len());
            read += 1;
        }
    }
    assert!((100..4900).contains(&read), "{read}");
}

#[test]
fn a_position_is_read_back_from_its_rows_and_a_fault_has_its_line() {
    let diagram = Diagram::parse("Hold t\nqueue i, o s\nz.........\n#########.").unwrap();
    assert_eq!(diagram.to_string(), "hold T\nqueue IOS\nZ.........\n#########.\n");
    assert_eq!(diagram.cells[1][0], Some(Mino::Z));
    let tall = "..........\n".repeat(ROWS + 1);
    let faulty = ["hold TT", "queue I\nqueue X", "#########", "....x.....", &tall];
    assert_eq!(faulty.map(|text| Diagram::parse(text).unwrap_err().0), [0, 1, 0, 0, ROWS]);
}
