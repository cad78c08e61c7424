//! The strip beside a match, which covers no board: who is away or slow, what is said, and the ping.

use std::collections::VecDeque;

use super::{Table, absence, hud, series};
use crate::gfx::{Canvas, Color, Font, Rect, theme};
use crate::room::Contest;
use crate::ui::notice::Toasts;
use crate::ui::widgets::GAP;
use crate::ui::words;

const SECONDS_A_PAGE: f32 = 3.0;
/// The last page stays this much longer, unless something newer waits.
const LINGER_SECONDS: f32 = 5.0;
/// More than this are left to the chat's log.
const MAX_WAITING: usize = 4;
/// In a narrower strip, a caption takes the place of the ping.
const SHARED_WIDTH: f32 = 700.0;

/// Something too long for the strip goes by in pages, each under its author's name.
struct Caption {
    author: String,
    text: String,
    color: Color,
}

impl Caption {
    fn pages(&self, canvas: &Canvas<'_>, strip: Rect) -> Vec<Vec<String>> {
        let rows = ((strip.h / canvas.line_height(Font::Small)) as usize).max(1);
        let indent = canvas.text_width(&self.author, Font::Small);
        let (mut lines, mut rest) = (Vec::new(), self.text.trim());
        while !rest.is_empty() {
            let (author, indent) =
                if lines.len() % rows == 0 { (&*self.author, indent) } else { ("", 0.0) };
            let line = canvas.wrap(rest, Font::Small, strip.w - indent)[0];
            lines.push(format!("{author}{line}"));
            rest = rest[line.len()..].trim_start();
        }
        lines.chunks(rows).map(<[_]>::to_vec).collect()
    }

    /// Round and round. Gives how long one round takes.
    fn draw(&self, canvas: &Canvas<'_>, strip: Rect, seconds: f32) -> f32 {
        let pages = self.pages(canvas, strip);
        let Some(page) = pages.get((seconds / SECONDS_A_PAGE) as usize % pages.len().max(1)) else {
            return 0.0;
        };
        for (row, line) in page.iter().enumerate() {
            backed(canvas, line, strip.cell(row, [1, page.len()], 0.0), self.color);
        }
        pages.len() as f32 * SECONDS_A_PAGE
    }
}

/// What has been said since the chat was last on screen, one after the other.
#[derive(Default)]
pub(super) struct Captions {
    waiting: VecDeque<Caption>,
    seconds: f32,
}

impl Captions {
    pub(super) fn add(&mut self, author: String, text: String, color: Color) {
        if self.waiting.len() == MAX_WAITING {
            self.waiting.remove(1);
        }
        self.waiting.push_back(Caption { author, text, color });
    }

    /// For a screen with no strip, while its chat is out of sight.
    pub(super) fn tell(&mut self, toasts: &mut Toasts) {
        self.waiting.drain(..).for_each(|it| toasts.tell(it.author + &it.text));
    }

    /// For a dialog that dims the strip. It says for itself who is away, so notices are left out.
    pub(super) fn tell_what_is_said(&mut self, toasts: &mut Toasts) {
        self.waiting.retain(|it| !it.author.is_empty());
        self.tell(toasts);
    }

    fn draw(&mut self, canvas: &Canvas<'_>, strip: Rect) {
        let Some(first) = self.waiting.front() else { return };
        let round = first.draw(canvas, strip, self.seconds);
        self.seconds += canvas.elapsed();
        if self.seconds > round + if self.waiting.len() == 1 { LINGER_SECONDS } else { 0.0 } {
            self.waiting.pop_front();
            self.seconds = 0.0;
        }
    }
}

fn backed(canvas: &Canvas<'_>, text: &str, row: Rect, color: Color) {
    let w = canvas.text_width(text, Font::Small).min(row.w);
    canvas.fill(Rect { w, ..row }.narrowed(-GAP / 2.0), theme::WELL.alpha(0.8));
    canvas.fit(text, row, Font::Small.color(color));
}

/// `standing` is what holds for this machine's people, if it is not plain to see.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    mut strip: Rect,
    table: &mut Table<'_>,
    standing: Option<String>,
) {
    let away = absence::in_turn(canvas, table.absences(), 1).first().map(|absence| Caption {
        author: format!("{} · ", words::short(&absence.name)),
        text: format!("{} · {}", words::brief_cause(absence.cause), words::keeping(absence)),
        color: theme::WARNING,
    });
    let slow = table.client.contest().map(Contest::slow).filter(|names| !names.is_empty());
    let slow = slow.map(|names| (tr!("hud-slow", names = words::names(&names)), theme::WARNING));
    let plain = slow.or(standing.map(|text| (text, theme::GOLD)));
    let lasting =
        away.or(plain.map(|(text, color)| Caption { author: String::new(), text, color }));
    let is_said = !table.chat.unread.waiting.is_empty();
    if strip.w >= SHARED_WIDTH || !is_said && lasting.is_none() {
        let (mut figures, has_rows) =
            (figures(table), strip.h >= 2.0 * canvas.line_height(Font::Small));
        figures.truncate(if has_rows { 2 } else { 3 });
        for (row, (text, color)) in figures.iter().enumerate() {
            let width = canvas.text_width(text, Font::Small);
            let mut place = strip.cut_right(if has_rows && row + 1 < figures.len() {
                0.0
            } else {
                width + 2.0 * GAP
            });
            place = if has_rows { place.cell(row, [1, figures.len()], 0.0) } else { place };
            backed(canvas, text, place.cut_right(width), *color);
        }
    }
    match lasting {
        Some(caption) if !is_said => drop(caption.draw(canvas, strip, canvas.time())),
        _ => table.chat.unread.draw(canvas, strip),
    }
}

/// The series' score, the worst ping, and the size of the audience.
fn figures(table: &Table<'_>) -> Vec<(String, Color)> {
    let client = &*table.client;
    let Some((room, roster)) = client.room().zip(client.roster()) else {
        return Vec::new();
    };
    let slowest = roster.players().map(|member| member.id).max_by_key(|&peer| room.ping(peer));
    let ping = slowest.filter(|_| room.is_playing()).and_then(|peer| hud::link(client, peer));
    let audience = Some(roster.spectators().count()).filter(|&count| count > 0);
    let score = series::running_score(roster, room.me()).map(|score| (score, theme::GOLD));
    score
        .into_iter()
        .chain(ping)
        .chain(audience.map(|count| (tr!("hud-watching", count = count), theme::MUTED)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Frame, Look, vec2};

    #[test]
    fn every_page_of_a_long_line_has_its_author_and_nothing_is_left_out() {
        let mut frame = Frame::new();
        let canvas = frame.begin(vec2(390.0, 844.0), Look::default(), 0.0);
        for text in ["one two three ".repeat(14), "w".repeat(200), "好".repeat(200)] {
            for strip in [Rect::new(0.0, 0.0, 250.0, 44.0), Rect::new(0.0, 0.0, 550.0, 21.0)] {
                let caption =
                    Caption { author: "Ann Lee: ".into(), text: text.clone(), color: theme::TEXT };
                let pages = caption.pages(&canvas, strip);
                assert!(pages.len() > 1);
                assert!(
                    pages.iter().flatten().all(|it| canvas.text_width(it, Font::Small) <= strip.w)
                );
                let said = pages
                    .iter()
                    .map(|page| page.concat().strip_prefix("Ann Lee: ").unwrap().to_owned());
                assert_eq!(said.collect::<String>().replace(' ', ""), text.replace(' ', ""));
            }
        }
    }
}
