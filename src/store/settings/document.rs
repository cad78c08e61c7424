//! Reads settings from TOML text and writes them into it, leaving all else as it stands.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::control::same_word;
use super::problem::Excerpt;
use super::slot::{CONTROLS, KeyPath, SEAT, Slot};
use super::{Expected, Fault, Problem, Settings, slips};

pub(super) const TEMPLATE: &str = include_str!("../../../assets/settings.toml");
/// Past this, one more would tell the user nothing.
const MAX_REMARKS: usize = 20;

pub(super) fn read(text: &str, defaults: &Settings) -> (Settings, Vec<Problem>) {
    let mut settings = defaults.clone();
    let (text, mut problems) = match slips::mask(text) {
        Ok(masked) => masked,
        Err(problem) => return (settings, vec![problem]),
    };
    problems.truncate(MAX_REMARKS);
    let mut reader = Reader { text: &text, problems, set: Vec::new() };
    if let Ok(document) = Document::parse(&text) {
        reader.table(document.as_table(), &[], &mut settings.slots());
    }
    reader.clashes(&settings, defaults);
    reader.problems.sort_by_key(|problem| (!problem.costs_a_setting(), problem.line));
    (settings, reader.problems)
}

struct Reader<'a> {
    text: &'a str,
    problems: Vec<Problem>,
    /// The settings that the file has given so far, and where.
    set: Vec<(KeyPath, Option<Range<usize>>)>,
}

impl Reader<'_> {
    fn table(&mut self, table: &dyn TableLike, parent: &[&str], slots: &mut [(KeyPath, Slot)]) {
        let depth = parent.len();
        for (key, item) in table.iter() {
            let span = table.key(key).and_then(|key| key.span());
            let leads_to = |path: &KeyPath| path.starts_with(parent) && same_word(path[depth], key);
            let Some((path, slot)) = slots.iter_mut().find(|(path, _)| leads_to(path)) else {
                if !(item.is_table_like() && is_of_other_game(parent, key, slots)) {
                    let name = [parent, &[key]].concat().join(".");
                    self.report(span, Fault::Unknown(Excerpt::new(&name)));
                }
                continue;
            };
            let here = path[..=depth].to_vec();
            if here == *path {
                self.value(here, slot, item, span);
            } else if let Some(inner) = item.as_table_like() {
                self.table(inner, &here, slots);
            } else {
                self.refuse(&here, Expected::Section, item, span);
            }
        }
    }

    fn value(&mut self, path: KeyPath, slot: &mut Slot, item: &Item, span: Option<Range<usize>>) {
        if self.set.iter().any(|(earlier, _)| *earlier == path) {
            return self.report(span, Fault::Repeated(path.join(".")));
        }
        let value = item.as_value().ok_or(slot.expected());
        let read = value.and_then(|value| slot.read(value, self.written(item)));
        if let Err(expected) = read {
            self.refuse(&path, expected, item, span.clone());
        }
        self.set.push((path, span));
    }

    fn written(&self, item: &Item) -> &str {
        item.span().and_then(|span| self.text.get(span)).unwrap_or("")
    }

    fn refuse(&mut self, path: &[&str], expected: Expected, item: &Item, at: Option<Range<usize>>) {
        let found = Excerpt::new(self.written(item));
        self.report(at, Fault::Value { key: path.join("."), expected, found });
    }

    /// Each clash once, on a line that the user changed.
    fn clashes(&mut self, settings: &Settings, defaults: &Settings) {
        let mut reported = Vec::new();
        for ((first, controls), (_, usual)) in settings.bindings.all().zip(defaults.bindings.all())
        {
            for &control in controls.iter().filter(|control| !usual.contains(control)) {
                let Some(second) = settings.bindings.clash(first, control) else { continue };
                // A file may be older than the default key of a mode's button, and must not be faulted for it.
                let theirs = [CONTROLS, second.group(), second.layout.id(), second.id];
                let yields = second.is_of_one_mode() && self.set.iter().all(|set| set.0 != theirs);
                if !yields && !reported.contains(&(second, control)) {
                    reported.push((first, control));
                    let path = [CONTROLS, first.group(), first.layout.id(), first.id];
                    let span = self.set.iter().find(|set| set.0 == path).and_then(|s| s.1.clone());
                    self.report(span, Fault::Clash { control, first, second });
                }
            }
        }
    }

    fn report(&mut self, span: Option<Range<usize>>, fault: Fault) {
        let mut problem = Problem { line: None, fault };
        let alike = |other: &&Problem| other.costs_a_setting() == problem.costs_a_setting();
        if self.problems.iter().filter(alike).count() < MAX_REMARKS {
            let before = span.map(|span| self.text.bytes().take(span.start));
            problem.line = before.map(|bytes| 1 + bytes.filter(|&byte| byte == b'\n').count());
            self.problems.push(problem);
        }
    }
}

/// Builds with different games share the file. A name close to one of our games is a slip instead.
fn is_of_other_game(parent: &[&str], key: &str, slots: &[(KeyPath, Slot)]) -> bool {
    const MAX_SLIPS: usize = 2;
    let key = key.to_lowercase();
    let mut ours = slots.iter().filter(|(path, _)| path[0] == CONTROLS).map(|(path, _)| path[1]);
    match parent {
        [] => key == SEAT,
        [CONTROLS | SEAT] => ours.all(|game| strsim::osa_distance(game, &key) > MAX_SLIPS),
        _ => false,
    }
}

/// Writes what differs between `old` and `new`, or everything if there is no `old`.
pub(super) fn write(document: &mut DocumentMut, old: Option<&Settings>, new: &Settings) {
    let old = old.map(values);
    for (index, (path, value)) in values(new).into_iter().enumerate() {
        if old.as_ref().is_none_or(|old| old[index].1.to_string() != value.to_string()) {
            put(document.as_table_mut(), &path, value);
        }
    }
}

fn values(settings: &Settings) -> Vec<(KeyPath, Value)> {
    settings.clone().slots().into_iter().map(|(path, slot)| (path, slot.value())).collect()
}

fn put(table: &mut dyn TableLike, path: &[&str], mut value: Value) {
    let Some((step, rest)) = path.split_first() else { return };
    let spellings = || table.iter().filter(|(key, _)| same_word(key, step));
    let found = spellings().find(|(_, item)| holds(item, rest)).or_else(|| spellings().next());
    let key = found.map_or(*step, |(key, _)| key).to_owned();
    if !table.contains_key(&key) {
        let mut section = Table::new();
        section.set_implicit(true);
        table.insert(&key, if rest.is_empty() { value.clone().into() } else { section.into() });
    }
    let Some(item) = table.get_mut(&key) else { return };
    // A setting that is changed on screen replaces whatever wrongly stood in its place.
    if rest.is_empty() && !item.is_value() {
        *item = value.clone().into();
    } else if !rest.is_empty() && !item.is_table_like() {
        *item = toml_edit::InlineTable::new().into();
    }
    if let (false, Some(inner)) = (rest.is_empty(), item.as_table_like_mut()) {
        put(inner, rest, value);
    } else if let Some(old) = item.as_value_mut() {
        *value.decor_mut() = old.decor().clone();
        keep_inner_comments(old, &mut value);
        *old = value;
    }
}

fn holds(item: &Item, path: &[&str]) -> bool {
    path.split_first().is_none_or(|(step, rest)| {
        let mut entries = item.as_table_like().into_iter().flat_map(TableLike::iter);
        entries.any(|(key, inner)| same_word(key, step) && holds(inner, rest))
    })
}

/// A list written over several lines may have comments between its items. They move to its end.
fn keep_inner_comments(old: &Value, new: &mut Value) {
    let (Some(old), Some(new)) = (old.as_array(), new.as_array_mut()) else { return };
    let around = old.iter().flat_map(|item| [item.decor().prefix(), item.decor().suffix()]);
    let gaps = around.flatten().chain([old.trailing()]).filter_map(|gap| gap.as_str());
    let comments: String = gaps.filter(|gap| gap.contains('#')).collect();
    new.set_trailing(comments);
}
