//! The bytes that were recorded for this protocol version.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::room::message::{PROTOCOL, encode};

const ADVICE: &str =
    "the wire has changed: raise PROTOCOL, and record a new file in tests/data/wire";

/// The bytes and the JSON of each recorded value of a kind.
pub fn recorded(kind: &str) -> Vec<(Vec<u8>, String)> {
    let path = format!("{}/../../tests/data/wire/{PROTOCOL}.txt", env!("CARGO_MANIFEST_DIR"));
    let file = std::fs::read_to_string(path).expect(ADVICE);
    let lines = file.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' '));
    let samples = lines.map(|line| line.split_once(' ').unwrap());
    samples.map(|(bytes, json)| (hex::decode(bytes).unwrap(), json.to_owned())).collect()
}

/// Each sample must read and write as recorded, and each variant of an enum must have one.
pub fn assert_pinned<T: Serialize + DeserializeOwned>(kind: &str) {
    let samples = recorded(kind);
    let mut changed = String::new();
    for (bytes, json) in &samples {
        let value: T = serde_json::from_str(json).expect(ADVICE);
        let (now, spelled) = (hex::encode(encode(&value)), serde_json::to_string(&value).unwrap());
        if now != hex::encode(bytes) {
            changed += &format!("\n{kind} {now} {spelled}");
            continue;
        }
        let decoded: T = postcard::from_bytes(bytes).expect(ADVICE);
        assert_eq!(&serde_json::to_string(&decoded).unwrap(), json, "{ADVICE}");
    }
    assert!(changed.is_empty(), "{ADVICE}. It would have:{changed}");
    assert!(!samples.is_empty(), "no {kind} is recorded");
    // Serde lists an enum's variants when it meets an unknown one.
    let refusal = serde_json::from_str::<T>("\"?\"").err().unwrap().to_string();
    for variant in refusal.split('`').skip(3).step_by(2) {
        let is_of =
            |json: &str| json.trim_start_matches('{').starts_with(&format!("\"{variant}\""));
        assert!(samples.iter().any(|it| is_of(&it.1)), "{kind} {variant} is new: {ADVICE}");
    }
}
