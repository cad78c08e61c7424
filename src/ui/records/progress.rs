//! One figure of one mode, match after match.

use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::gauge_text;

use crate::gfx::{theme, vec2};
use crate::store::profile::{Category, Played, Profile};
use crate::ui::app::App;
use crate::ui::plot::{Captions, chart};
use crate::ui::widgets::Ui;
use crate::ui::words::{self, Detail};

/// The trend is the mean of this many matches.
const TREND_MATCHES: usize = 10;
const MIN_HEIGHT: f32 = 180.0;

#[derive(Default)]
pub(super) struct Progress {
    /// Places among the modes that have been played, the latest first, and among the mode's figures.
    category: usize,
    figure: usize,
}

/// The person's own, the oldest first. Records outlast the history.
fn results<'p>(profile: &'p Profile, category: &Category) -> Vec<&'p Played> {
    let history =
        profile.history.iter().rev().filter(|it| it.category == *category && it.bot.is_none());
    let since = profile.history.last().map_or(i64::MAX, |oldest| oldest.unix_time);
    let mut all = Vec::from_iter(
        profile.best(category).iter().filter(|it| it.unix_time < since).chain(history),
    );
    all.sort_by_key(|played| played.unix_time);
    all
}

impl Progress {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &App, profile: &Profile) {
        let mut categories = Vec::new();
        for played in profile.history.iter().filter(|it| it.bot.is_none()) {
            if !categories.contains(&&played.category) {
                categories.push(&played.category);
            }
        }
        self.category = self.category.min(categories.len().saturating_sub(1));
        let Some(&category) = categories.get(self.category) else {
            return ui.nothing_yet(&tr!("records-empty"));
        };
        let name =
            |&place: &usize| words::category(app.catalogue, categories[place], Detail::Brief);
        if ui.choice("mode", "", &mut self.category, &Vec::from_iter(0..categories.len()), name) {
            self.figure = 0;
        }
        let (Ok(game), results) = (app.catalogue.find(&category.game), results(profile, category))
        else {
            return;
        };
        let ranked =
            game.mode(&category.mode).and_then(|mode| mode.ranking.stat()).unwrap_or("score");
        let rates = results.last().into_iter().flat_map(|it| &it.stats).filter(|it| it.1.is_f64());
        let rates =
            rates.map(|it| it.0.as_str()).filter(|name| game.words().has(&format!("stat-{name}")));
        let figures = Vec::from_iter([ranked].into_iter().chain(rates));
        self.figure = self.figure.min(figures.len() - 1);
        let name = |&place: &usize| game.text("stat", figures[place]);
        ui.choice("figure", "", &mut self.figure, &Vec::from_iter(0..figures.len()), name);
        plot(ui, &results, figures[self.figure]);
    }
}

fn plot(ui: &mut Ui<'_>, results: &[&Played], figure: &str) {
    let value = |it: &&Played| {
        if figure == "score" { Some(it.score as f64) } else { it.stats.get(figure)?.as_f64() }
    };
    let (dated, values): (Vec<&Played>, Vec<f64>) =
        results.iter().filter_map(|it| Some((*it, value(it)?))).unzip();
    let [first, .., last] = dated.as_slice() else {
        return ui.nothing_yet(&tr!("progress-needs-two"));
    };
    let (low, high) =
        values.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let point = |place: usize, value: f64| {
        vec2(
            place as f32 / (values.len() - 1) as f32,
            ((value - low) / (high - low).max(0.01)) as f32,
        )
    };
    let mean = |place: usize| {
        let recent = &values[(place + 1).saturating_sub(TREND_MATCHES)..=place];
        recent.iter().sum::<f64>() / recent.len() as f64
    };
    let lines = [
        (theme::MUTED, (0..values.len()).map(|place| point(place, values[place])).collect()),
        (theme::GOLD, (0..values.len()).map(|place| point(place, mean(place))).collect()),
    ];
    let text = |value: f64| {
        if value.fract() == 0.0 { gauge_text(figure, value as u64) } else { format!("{value:.2}") }
    };
    let captions =
        Captions { title: &first.date(), span: &last.date(), top: &text(high), bottom: &text(low) };
    chart(&ui.canvas, ui.strip((ui.height() - 36.0).max(MIN_HEIGHT)), &captions, &lines);
    ui.note(&tr!("progress-note", count = values.len()), theme::MUTED);
}
