//! Names the fields in which two states differ, with no table of fields to maintain.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A field with its two values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldDifference {
    /// As Rust would spell it: `seats[1].piece.x`.
    pub path: String,
    /// In this peer or build, or the first time.
    pub ours: Value,
    /// In the other.
    pub theirs: Value,
}

impl FieldDifference {
    /// Whether one of the two states has no such field or key.
    pub fn is_one_sided(&self) -> bool {
        self.ours == ABSENT || self.theirs == ABSENT
    }
}

const ABSENT: &str = "(absent)";
/// More would only repeat the point, and could fill a report.
const MAX_DIFFERENCES: usize = 1000;

/// The fields in which two results of [`State::to_json`](super::State::to_json) differ.
pub fn differences(ours: &Value, theirs: &Value) -> Vec<FieldDifference> {
    let mut found = Vec::new();
    compare("", ours, theirs, &mut found);
    found
}

fn compare(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<FieldDifference>) {
    let dot = if path.is_empty() { "" } else { "." };
    match (ours, theirs) {
        _ if found.len() == MAX_DIFFERENCES || ours == theirs => {}
        // With no key in common they are two variants of an enum.
        (Value::Object(ours), Value::Object(theirs))
            if ours.keys().any(|it| theirs.contains_key(it)) =>
        {
            let absent = ABSENT.into();
            for key in BTreeSet::from_iter(ours.keys().chain(theirs.keys())) {
                let [ours, theirs] = [ours, theirs].map(|it| it.get(key).unwrap_or(&absent));
                compare(&format!("{path}{dot}{key}"), ours, theirs, found);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            compare(&format!("{path}{dot}len()"), &ours.len().into(), &theirs.len().into(), found);
            for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                compare(&format!("{path}[{index}]"), ours, theirs, found);
            }
        }
        _ => found.push(FieldDifference {
            path: path.to_owned(),
            ours: ours.clone(),
            theirs: theirs.clone(),
        }),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn names_each_leaf_and_stops_where_the_shapes_part() {
        let ours = json!({"seats": [{"piece": {"x": 3}}, {"piece": {"x": 4}}], "wind": null});
        let theirs = json!({"seats": [{"piece": {"x": 3}}, {"piece": {"x": 5}}], "wind": {"x": 1}});
        assert_eq!(
            json!(differences(&ours, &theirs)),
            json!([
                {"path": "seats[1].piece.x", "ours": 4, "theirs": 5},
                {"path": "wind", "ours": null, "theirs": {"x": 1}},
            ])
        );
    }

    #[test]
    fn a_longer_list_is_named_by_its_length_and_a_key_by_its_absence() {
        let ours = json!({"shots": [1, 2, 3], "mines": {"a": 1, "b": 2}});
        let theirs = json!({"shots": [1, 5], "mines": {"a": 1}});
        let found = differences(&ours, &theirs);
        let named = Vec::from_iter(found.iter().map(|it| (&*it.path, it.is_one_sided())));
        assert_eq!(named, [("mines.b", true), ("shots.len()", false), ("shots[1]", false)]);
    }
}
