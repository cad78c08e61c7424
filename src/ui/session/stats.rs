//! A match's figures: the three that matter, and the table of all, in which seats that find no room
//! side by side go on below.

use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::{clock, stat_text};

use crate::catalogue::GameEntry;
use crate::client::Summary;
use crate::gfx::{Font, Rect, theme};
use crate::sim::{COUNTDOWN_FRAMES, SeatSet, Setup, Stat, StatValue, TABLE_SEATS};
use crate::ui::widgets::{GAP, ROW, Ui};
use crate::ui::words;

/// Holds a name of twenty letters in two lines.
const MIN_COLUMN: f32 = 96.0;
const MAX_COLUMN: f32 = 300.0;
const HIGHLIGHTS: usize = 3;
/// The best of a crowd that its result lists.
const PODIUM: usize = 3;
/// How many of a game's rates compare the rounds of a series.
const RATES_A_ROUND: usize = 3;

struct Row {
    stat: &'static str,
    label: String,
    /// By seat.
    figures: Vec<String>,
    winners: SeatSet,
}

/// The seats in the order of their places. Of a crowd, only the best `most` and the people here.
fn listed(summary: &Summary, most: usize) -> Vec<usize> {
    let all = summary.state.seats_by_place();
    let is_listed = |&(rank, &seat): &(usize, &u8)| {
        all.len() <= TABLE_SEATS || rank < most || summary.own_seats.contains(seat)
    };
    all.iter().enumerate().filter(is_listed).map(|it| usize::from(*it.1)).collect()
}

/// By stat and then by seat, the score first. Seats that are not listed are blank.
fn rows(game: &GameEntry, summary: &Summary, listed: &[usize]) -> Vec<Row> {
    let (state, seats) = (&summary.state, summary.header.setup.seats.len());
    let mut rows: Vec<(_, Vec<String>)> = Vec::new();
    for &seat in listed {
        let score = Stat { name: "score", value: StatValue::Count(state.score(seat as u8)) };
        for stat in [score].into_iter().chain(state.stats(seat as u8)) {
            let row = rows.iter().position(|row| row.0 == stat.name).unwrap_or_else(|| {
                rows.push((stat.name, vec![String::new(); seats]));
                rows.len() - 1
            });
            rows[row].1[seat] =
                summary.time_text(stat).filter(|_| seats == 1).unwrap_or_else(|| stat_text(stat));
        }
    }
    // Where the time is what counts, it leads.
    rows.sort_by_key(|row| !row.0.ends_with("_ms"));
    let winners = summary.credit.winners;
    rows.into_iter()
        .map(|(name, figures)| Row { stat: name, label: game.text("stat", name), figures, winners })
        .collect()
}

impl Row {
    fn is_all_zero(&self) -> bool {
        self.figures.iter().all(|figure| figure.chars().all(|it| matches!(it, '0' | '.')))
    }
}

/// Without what nobody did, and with what the names mean.
pub(super) fn table(ui: &Ui<'_>, game: &GameEntry, summary: &Summary) {
    let listed = listed(summary, PODIUM);
    let mut rows = rows(game, summary, &listed);
    rows.retain(|row| row.stat == "score" || !row.is_all_zero());
    draw(ui, summary, listed, &rows);
    for Row { stat, label, .. } in &rows {
        let note = words::note(game, "stat", stat);
        note.inspect(|note| ui.note(&tr!("figure-note", name = label, note = note), theme::MUTED));
    }
    if summary.header.setup.seats.len() > TABLE_SEATS {
        ranking(ui, game, summary, usize::MAX);
    }
}

/// The mode's three. Where it lacks one, as a run that was not finished lacks its time, the next stands in.
pub(super) fn highlights(ui: &Ui<'_>, game: &GameEntry, summary: &Summary) {
    ranking(ui, game, summary, PODIUM);
}

fn ranking(ui: &Ui<'_>, game: &GameEntry, summary: &Summary, most: usize) {
    let (setup, winners) = (&summary.shown_setup, summary.credit.winners);
    let mut order = listed(summary, most);
    let wanted = game.mode(&setup.options.mode).map_or(&[][..], |mode| mode.highlights);
    let mut rows = rows(game, summary, &order);
    rows.sort_by_key(|row| wanted.iter().position(|&it| it == row.stat).unwrap_or(usize::MAX));
    rows.truncate(HIGHLIGHTS);
    let (canvas, count) = (&ui.canvas, rows.len());
    let share = if setup.seats.len() == 1 { 1.0 } else { 0.66 };
    let cell =
        |mut line: Rect, column| line.cut_right(share * line.w).cell(column, [count, 1], GAP / 2.0);
    let labels = Vec::from_iter(rows.iter().map(|row| row.label.clone()));
    let heading = ui.lines(&labels, (share * ui.width() + GAP / 2.0) / count as f32 - GAP / 2.0);
    for (column, label) in labels.iter().enumerate() {
        canvas.fit(label, cell(heading, column), Font::Small.color(theme::MUTED).centered());
    }
    if summary.state.place(0).is_none() {
        order.sort_by_key(|&seat| (!winners.contains(seat as u8), setup.seats[seat].team));
    }
    let (font, height) = match order.len() {
        1 => (Font::Title, 1.25 * ROW),
        2..=4 => (Font::Heading, ROW - GAP / 2.0),
        _ => (Font::Label, ROW - 1.5 * GAP),
    };
    for &seat in &order {
        let line = Rect { h: height, ..ui.strip(height - 0.75 * GAP) };
        let has_won = winners.contains(seat as u8) || order.len() == 1;
        if order.len() > 1 {
            let color = canvas.seat_color(seat as u8);
            let stands_out =
                setup.seats.len() > TABLE_SEATS && summary.own_seats.contains(seat as u8);
            canvas.fill(line, if stands_out { theme::EDGE } else { theme::RAISED.alpha(0.45) });
            canvas.fill(Rect { w: 4.0, ..line }, color);
            let place = Rect { w: (1.0 - share) * line.w, ..line }.narrowed(GAP);
            ui.label(place, &name(setup, winners, seat), color.lighter(0.3));
        }
        let style = font.color(if has_won { theme::GOLD } else { theme::TEXT }).centered();
        for (column, row) in rows.iter().enumerate() {
            canvas.fit(&row.figures[seat], cell(line, column), style);
        }
    }
    ui.strip(-GAP / 4.0);
}

fn name(setup: &Setup, winners: SeatSet, seat: usize) -> String {
    let star = if winners.contains(seat as u8) { "★" } else { "" };
    let team = setup.seats[seat].team.map(|team| words::team(team) + "·");
    format!("{star}{}{}", team.unwrap_or_default(), setup.seats[seat].name)
}

/// A row for each round, with the game's first rates or else the score.
pub(super) fn rounds(ui: &Ui<'_>, game: &GameEntry, rounds: &[Summary]) {
    let Some(last) = rounds.last() else { return };
    let listed = listed(last, PODIUM);
    let figures = |round: &Summary, seat: u8| {
        let rates = round
            .state
            .stats(seat)
            .into_iter()
            .filter(|it| matches!(it.value, StatValue::Hundredths(_)));
        let score = Stat { name: "score", value: StatValue::Count(round.state.score(seat)) };
        Some(Vec::from_iter(rates.take(RATES_A_ROUND)))
            .filter(|it| !it.is_empty())
            .unwrap_or(vec![score])
    };
    let row = |round: &Summary| {
        let (winners, number) =
            (round.credit.winners, round.header.round.map_or(0, |it| it.number));
        let of_seat = |seat| {
            let texts = Vec::from_iter(figures(round, seat).into_iter().map(stat_text));
            let star = if winners.contains(seat) { "★ " } else { "" };
            let bot = round.credit.stood_in.contains(seat).then(|| tr!("round-stood-in"));
            format!("{star}{}", Vec::from_iter(texts.into_iter().chain(bot)).join(" · "))
        };
        let time = clock(round.result.frames.saturating_sub(COUNTDOWN_FRAMES));
        let of_listed =
            |seat| if listed.contains(&seat) { of_seat(seat as u8) } else { String::new() };
        let figures = (0..last.header.setup.seats.len()).map(of_listed).collect();
        Row {
            stat: "",
            label: tr!("round-and-time", number = number, time = time),
            figures,
            winners,
        }
    };
    ui.note(
        &Vec::from_iter(figures(last, 0).iter().map(|it| game.text("stat", it.name))).join(" · "),
        theme::MUTED,
    );
    draw(ui, last, listed.clone(), &Vec::from_iter(rounds.iter().map(row)));
}

fn draw(ui: &Ui<'_>, summary: &Summary, mut order: Vec<usize>, rows: &[Row]) {
    let (canvas, setup, winners) = (&ui.canvas, &summary.shown_setup, summary.credit.winners);
    let widest = |font, texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|it| canvas.text_width(it, font)).fold(0.0, f32::max) + GAP
    };
    let labels = widest(Font::Body, &mut rows.iter().map(|row| &row.label)) + GAP;
    let least = widest(Font::Small, &mut rows.iter().flat_map(|row| &row.figures)).max(MIN_COLUMN);
    let abreast = (((ui.width() - labels) / least) as usize).max(1);
    let abreast = order.len().div_ceil(order.len().div_ceil(abreast));
    let width = ((ui.width() - labels) / abreast as f32).min(MAX_COLUMN);
    let cell = |mut row: Rect, column| {
        row.cut_right(width * abreast as f32).cell(column, [abreast, 1], GAP / 2.0)
    };
    // A team's columns stand together.
    order.sort_by_key(|&seat| setup.seats[seat].team);
    for group in order.chunks(abreast) {
        let heading = Rect { h: ROW, ..ui.strip(ROW - GAP) };
        for (column, &seat) in group.iter().enumerate() {
            let (mut place, color) = (cell(heading, column), canvas.seat_color(seat as u8));
            canvas.fill(place.cut_bottom(3.0), color);
            ui.centered_label(place, &name(setup, winners, seat), color.lighter(0.3));
        }
        for (index, Row { label, figures, winners, .. }) in rows.iter().enumerate() {
            let line = ui.line();
            canvas.fill(line, theme::RAISED.alpha(0.45 * ((index + 1) % 2) as f32));
            ui.label(line.narrowed(GAP), label, theme::MUTED);
            for (column, &seat) in group.iter().enumerate() {
                let color = if winners.contains(seat as u8) { theme::GOLD } else { theme::TEXT };
                ui.centered_label(cell(line, column), &figures[seat], color);
            }
        }
        ui.strip(0.0);
    }
}
