//! What must be in view without scrolling, for the layout check.

use super::*;

pub(super) fn faults(_user: &User) -> Vec<String> {
    Vec::new()
}
