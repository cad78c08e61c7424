//! Names the fields in which two states differ, with no table of fields to maintain.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldDifference {
    /// As Rust would spell it: `seats[1].piece.x`.
    pub path: String,
    pub ours: Value,
    pub theirs: Value,
}

pub(crate) fn differences(ours: &Value, theirs: &Value) -> Vec<FieldDifference> {
    let mut found = Vec::new();
    compare("", ours, theirs, &mut found);
    found
}

fn compare(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<FieldDifference>) {
    match (ours, theirs) {
        _ if ours == theirs => {}
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => {
            let dot = if path.is_empty() { "" } else { "." };
            for ((key, ours), theirs) in ours.iter().zip(theirs.values()) {
                compare(&format!("{path}{dot}{key}"), ours, theirs, found);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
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
}
