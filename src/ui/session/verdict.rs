//! Who won, in a headline, and what a result means for the records.

use tandem_kit::presentation::stat_text;

use crate::catalogue::{GameEntry, Ranking};
use crate::client::{Record, Summary};
use crate::gfx::{Canvas, Color, Font, Rect, theme};
use crate::replay::Credit;
use crate::sim::{Outcome, SeatSet};
use crate::ui::widgets::GAP;
use crate::ui::words::{self, Detail};

/// The headline, its colour and its sound.
pub(super) fn headline(summary: &Summary) -> (String, Color, &'static str) {
    let (setup, own) = (&summary.shown_setup, summary.own_seats);
    let Credit { outcome, winners, absent, stood_in, is_unclaimed, .. } = summary.credit;
    let has_won = own.iter().any(|seat| winners.contains(seat));
    let is_alone = own.len() == 1;
    let is_absent = is_alone && own.iter().all(|seat| absent.contains(seat));
    let time = summary
        .state
        .stats(0)
        .into_iter()
        .find(|stat| ["time_ms", "survived_ms"].contains(&stat.name));
    let place = summary.state.place(own.iter().next().unwrap_or(0));
    let time = time.filter(|_| place.is_none());
    let own_place = place.filter(|_| is_alone && own.iter().all(|seat| !stood_in.contains(seat)));
    if let Some(place) =
        own_place.filter(|_| !matches!(outcome, Outcome::Desync | Outcome::Interrupted))
    {
        let (color, sound) = if has_won { (theme::GOLD, "win") } else { (theme::ACCENT, "lose") };
        return (words::place(place), color, sound);
    }
    match outcome {
        Outcome::Desync => (tr!("result-desync"), theme::DANGER, "menu-error"),
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING, "menu-pause"),
        Outcome::Draw => (tr!("result-draw"), theme::ACCENT, "lose"),
        _ if is_unclaimed => (tr!("result-no-winner"), theme::ACCENT, "lose"),
        _ if is_absent && summary.state.is_versus() => (tr!("result-lost"), theme::DANGER, "lose"),
        _ if summary.is_cleared() || winners.is_empty() && time.is_some() => {
            (time.map_or_else(|| tr!("result-finished"), stat_text), theme::GOLD, "win")
        }
        Outcome::Limit if winners.is_empty() => (tr!("result-limit"), theme::ACCENT, "go"),
        _ if winners.is_empty() => (tr!("result-over"), theme::ACCENT, "lose"),
        _ if is_alone && has_won => (tr!("result-won"), theme::GOLD, "win"),
        _ if is_alone => (tr!("result-lost"), theme::DANGER, "lose"),
        _ => (words::winners(setup, winners, Detail::Whole), theme::GOLD, "win"),
    }
}

/// Says who was not at the controls, where the headline and the figures would hide it.
pub(super) fn absence(summary: &Summary) -> Option<String> {
    let Credit { absent, stood_in, is_unclaimed, .. } = summary.credit;
    let seats = &summary.shown_setup.seats;
    let names = |set: SeatSet| {
        let names =
            set.iter().filter_map(|it| Some(words::short(&seats.get(usize::from(it))?.name)));
        words::first_few(names)
    };
    let is_partner = |&seat: &u8| {
        !summary.own_seats.contains(seat)
            && seats.get(usize::from(seat)).is_some_and(|it| it.bot.is_none())
    };
    let partners: SeatSet = absent.iter().filter(is_partner).collect();
    if !stood_in.is_empty() {
        Some(tr!("result-stood-in", names = names(stood_in)))
    } else if !partners.is_empty() && (is_unclaimed || !summary.state.is_versus()) {
        Some(tr!("result-left", names = names(partners)))
    } else {
        None
    }
}

/// A band that opens across the match, `seconds` after its end.
pub(super) fn banner(canvas: &Canvas<'_>, summary: &Summary, seconds: f32) {
    let (text, color, sound) = headline(summary);
    if seconds == 0.0 {
        canvas.play(sound);
    }
    let (area, is_interrupted) = (canvas.area(), summary.result.outcome == Outcome::Interrupted);
    let note = if is_interrupted { Some(tr!("interrupted-note")) } else { absence(summary) };
    let heights =
        [if canvas.is_compact() { 84.0 } else { 150.0 }, if note.is_some() { 48.0 } else { 0.0 }];
    let mut whole = Rect::around(area.center(), area.w - 2.0 * GAP, heights[0] + heights[1]);
    let band =
        Rect::around(area.center(), area.w, whole.h * ((seconds - 0.3) * 6.0).clamp(0.0, 1.0));
    let canvas = canvas.clipped(band).passing();
    canvas.fill(band, theme::WELL.alpha(0.88));
    for y in [band.y, band.bottom() - 4.0] {
        canvas.fill(Rect { y, h: 4.0, ..band }, color);
    }
    canvas.fit(&text, whole.cut_top(heights[0]), Font::Huge.color(color).centered());
    if let Some(note) = note {
        canvas.fit(&note, whole.moved(0.0, -GAP), Font::Body.color(theme::TEXT).centered());
    }
}

/// The places that the people here have taken among their best.
pub(super) fn records(summary: &Summary) -> Vec<String> {
    let line = |&Record { seat, place }: &Record| {
        let name = words::short(&summary.shown_setup.seats[usize::from(seat)].name);
        match (place, summary.own_seats.len()) {
            (1, 1) => Some(tr!("result-record")),
            (1, _) => Some(tr!("result-record-of", name = name)),
            (_, 1) if !summary.state.is_versus() => Some(tr!("result-place", place = place)),
            _ => None,
        }
    };
    summary.records.iter().filter_map(line).collect()
}

/// Why there are none. A defeat needs no telling.
pub(super) fn no_record(game: &GameEntry, summary: &Summary) -> Option<String> {
    let Summary { header, state, credit, own_seats, records, .. } = summary;
    let is_void = matches!(credit.outcome, Outcome::Desync | Outcome::Interrupted);
    let seat = own_seats.iter().next().filter(|_| records.is_empty() && !is_void)?;
    let has_stat = |name| state.stats(seat).iter().any(|it| it.name == name);
    Some(match (summary.exemption, game.mode(&header.setup.options.mode)?.ranking) {
        (Some(why), _) => words::exemption(why),
        _ if credit.stood_in.contains(seat) => tr!("no-record-stood-in"),
        _ if state.is_versus() => return None,
        (_, ranking) if ranking.stat().is_some_and(|it| !has_stat(it)) => {
            tr!("no-record-unfinished")
        }
        (_, Ranking::HighestScore) if state.score(seat) == 0 => tr!("no-record-no-score"),
        _ => tr!("no-record-outside"),
    })
}
