//! The controls that each player has used in a match, and so needs no hint for.

use super::{DataDir, json};
use crate::sim::Name;

/// Past this the oldest go, which only brings their hints back.
const MAX_ENTRIES: usize = 1000;

pub(crate) struct Learnt {
    /// Each is a control and a name, the latest last.
    entries: Vec<String>,
    is_saved: bool,
}

impl Learnt {
    pub(crate) fn load(data_dir: &DataDir) -> Self {
        Self { entries: json::read(&data_dir.learnt()).unwrap_or_default(), is_saved: true }
    }

    pub(crate) fn has(&self, name: &Name, control: &str) -> bool {
        self.entries.contains(&entry(name, control))
    }

    pub(crate) fn add(&mut self, name: &Name, control: &str) {
        if !self.has(name, control) {
            self.entries.push(entry(name, control));
            self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
            self.is_saved = false;
        }
    }

    /// If there is anything new. A failure costs a few hints in the next run, so nobody is told.
    pub(crate) fn save(&mut self, data_dir: &DataDir) {
        if !std::mem::replace(&mut self.is_saved, true) {
            json::update(&data_dir.learnt(), |saved: &mut Vec<String>| {
                saved.clone_from(&self.entries)
            })
            .ok();
        }
    }
}

fn entry(name: &Name, control: &str) -> String {
    format!("{control} {name}")
}
