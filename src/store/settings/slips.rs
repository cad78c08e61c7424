//! Lines that are no TOML. Each is hidden from the parser as a comment, so that it costs only itself.

use std::ops::Range;

use toml_edit::{Document, TomlError};

use super::lookalike::Lookalike;
use super::{Fault, Problem};
use crate::sim::Line;

/// A private-use character, so that no comment of the user's starts like this.
const MASK: &str = "#\u{E000}";
/// Each clash between lines costs a parse of the whole file.
const MAX_CLASHES: usize = 20;

/// The text with its slips hidden, on the same lines, and what they were. Fails past the limit.
pub(super) fn mask(text: &str) -> Result<(String, Vec<Problem>), Problem> {
    if Document::parse(text).is_ok() {
        return Ok((text.to_owned(), Vec::new()));
    }
    let (bom, text) = text.split_at(text.len() - text.trim_start_matches('\u{FEFF}').len());
    let mut statements = statements(text);
    let mut problems = Vec::new();
    for index in 0..statements.len() {
        let Statement { text, line, is_masked } = statements[index];
        if !is_masked && let Err(error) = Document::parse(text) {
            problems.push(problem(text, line, &error));
            hide(&mut statements[index..]);
        }
    }
    for clashes in 0.. {
        let whole: String = statements.iter().map(Statement::shown).collect();
        let Err(error) = Document::parse(whole.as_str()) else {
            return Ok((format!("{bom}{whole}"), problems));
        };
        let found = problem(&whole, 1, &error);
        let index = statements.iter().rposition(|it| Some(it.line) <= found.line);
        match index.filter(|_| clashes < MAX_CLASHES) {
            Some(index) => hide(&mut statements[index..]),
            None => break,
        }
        problems.push(found);
    }
    Err(Problem { line: None, fault: Fault::NotToml })
}

pub(super) fn unmask(text: &str) -> String {
    text.replace(MASK, "")
}

/// A header or a key, with the lines up to the next one.
#[derive(Clone, Copy)]
struct Statement<'a> {
    text: &'a str,
    line: usize,
    is_masked: bool,
}

impl Statement<'_> {
    fn shown(&self) -> String {
        let mask = if self.is_masked { MASK } else { "" };
        self.text.split_inclusive('\n').flat_map(|line| [mask, line]).collect()
    }
}

fn is_header(text: &str) -> bool {
    text.trim_start().starts_with(['[', '【', '［'])
}

fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut ranges: Vec<(Range<usize>, usize)> = Vec::new();
    let (mut start, mut is_in_list) = (0, false);
    for (line, content) in (1..).zip(text.split_inclusive('\n')) {
        let syntax = content.split(['"', '\'', '#']).next().unwrap_or_default();
        let end = start + content.len();
        is_in_list &= !is_header(content) && !syntax.contains('=');
        match ranges.last_mut() {
            Some((range, _)) if is_in_list => range.end = end,
            _ => ranges.push((start..end, line)),
        }
        is_in_list = (is_in_list || syntax.contains('[')) && !content.contains(']');
        start = end;
    }
    let statement = |(range, line)| Statement { text: &text[range], line, is_masked: false };
    ranges.into_iter().map(statement).collect()
}

/// Hides the first. A header takes its keys along, or they would land in the section before.
fn hide(statements: &mut [Statement<'_>]) {
    let Some((first, rest)) = statements.split_first_mut() else { return };
    first.is_masked = true;
    let section = rest.iter_mut().take_while(|it| is_header(first.text) && !is_header(it.text));
    section.for_each(|statement| statement.is_masked = true);
}

fn problem(text: &str, first_line: usize, error: &TomlError) -> Problem {
    let at = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
    let fault = Lookalike::on_line(text, at)
        .map_or_else(|| Fault::Syntax(Line::new(error.message())), Fault::Lookalike);
    let lines_before = text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    Problem { line: Some(first_line + lines_before), fault }
}
