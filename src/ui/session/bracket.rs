//! A tournament's bracket and standings, and the owner's corrections.

use super::Table;
use crate::gfx::{Font, Rect, theme};
use crate::room::{Bout, BoutId, Edit, Manner, Roster, Section, Seed, Side, System, Tournament};
use crate::store::standings;
use crate::ui::widgets::{Button, GAP, Ui};
use crate::ui::words;

const MIN_ROUND_WIDTH: f32 = 156.0;

#[derive(Clone, Copy)]
enum Dialog {
    Award(BoutId),
    End,
}

#[derive(Default)]
pub(super) struct BracketPanel {
    dialog: Option<Dialog>,
}

fn round_name(bout: &Bout, system: System) -> String {
    match bout.stage {
        Section::Upper if system == System::Double => tr!("round-upper", round = bout.round),
        Section::Upper | Section::League => tr!("round-plain", round = bout.round),
        Section::Lower => tr!("round-lower", round = bout.round),
        Section::Final => tr!("round-final"),
        Section::Reset => tr!("round-reset"),
    }
}

impl BracketPanel {
    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// With its buttons. For whoever has the controls, each bout is one too.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, roster: &Roster) {
        let (Some(tournament), Some(room)) = (roster.tournament(), table.client.room()) else {
            return;
        };
        let (me, has_controls) = (tournament.seed_of(room.me()), room.has_controls());
        let chosen = draw(ui, tournament, me, has_controls);
        self.dialog = self.dialog.or(chosen.map(Dialog::Award));
        let buttons = [Button::named("export-standings"), Button::named("end-tournament")];
        match ui.buttons(&buttons[..1 + usize::from(has_controls)]) {
            Some("export-standings") => export(table),
            Some(_) => self.dialog = Some(Dialog::End),
            None => {}
        }
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) {
        let tournament = table.client.roster().and_then(Roster::tournament);
        let answer = match (self.dialog, tournament) {
            (Some(Dialog::End), Some(_)) => ui
                .ask(&tr!("end-tournament-ask"), &tr!("end-tournament-note"), tr!("end-tournament"))
                .map(|is_sure| is_sure.then_some(Edit::EndTournament)),
            (Some(Dialog::Award(bout)), Some(tournament)) => award(ui, tournament, bout),
            _ => Some(None),
        };
        self.dialog.take_if(|_| answer.is_some());
        answer.flatten().into_iter().for_each(|command| _ = table.command(command));
    }
}

/// Gives the answer, once there is one.
fn award(ui: &mut Ui<'_>, tournament: &Tournament, bout: BoutId) -> Option<Option<Edit>> {
    let Some(pair) = tournament.bracket().bouts().get(usize::from(bout)).and_then(Bout::entrants)
    else {
        return Some(None);
    };
    let mut chosen = None;
    let cancelled = ui.dialog(&tr!("award-title"), 640.0, &[Button::cancel()], |ui| {
        ui.prefer("cancel");
        ui.note(&tr!("award-note"), theme::MUTED);
        for (side, winner) in pair.into_iter().enumerate() {
            if ui.button(&format!("winner-{side}"), ui.row(), tournament.name(winner).as_str()) {
                chosen = Some(Edit::Award { bout, winner });
            }
        }
    });
    (cancelled.is_some() || chosen.is_some()).then_some(chosen)
}

fn export(Table { client, app, .. }: &mut Table<'_>) {
    let Some(archive) = client.export_standings() else { return };
    let missing = archive.iter().flat_map(|it| standings::missing_replays(it)).flatten().count();
    app.export(&app.data_dir.tournaments(), "standings.zip", archive);
    if missing > 0 {
        app.toasts.warn(tr!("export-lacks-replays", count = missing));
    }
}

/// Gives the bout that was pressed, if they can be.
pub(super) fn draw(
    ui: &mut Ui<'_>,
    tournament: &Tournament,
    me: Option<Seed>,
    is_pressable: bool,
) -> Option<BoutId> {
    let bracket = tournament.bracket();
    if bracket.is_finished() || bracket.system == System::RoundRobin {
        let title = match tournament.is_final() {
            true if bracket.decided().any(|it| it.1.manner == Manner::ByHand) => {
                "standings-by-hand"
            }
            true => "standings-final",
            false => "standings",
        };
        ui.panel(&tr!(title), |ui| places(ui, tournament, me));
    }
    let mut bouts = bracket.bouts();
    // A bye of the first round stays, to show why somebody starts later.
    bouts.retain(|it| !it.is_bye() || (it.stage, it.round) == (Section::Upper, 1));
    bouts.sort_by_key(|it| it.stage == Section::Lower);
    let rounds = Vec::from_iter(
        bouts.chunk_by(|one, other| (one.stage, one.round) == (other.stage, other.round)),
    );
    ui.panel(&tr!("bracket"), |ui| {
        let abreast = ((ui.width() / MIN_ROUND_WIDTH) as usize).clamp(1, 5);
        let halves = rounds.chunk_by(|one, other| {
            (one[0].stage == Section::Lower) == (other[0].stage == Section::Lower)
        });
        let mut pressed = None;
        for rounds in halves.flat_map(|half| half.chunks(abreast)) {
            let titles = ui.strip(ui.canvas.line_height(Font::Label));
            for (column, round) in rounds.iter().enumerate() {
                let title = round_name(&round[0], bracket.system);
                ui.canvas.fit(
                    &title,
                    titles.cell(column, [abreast, 1], GAP),
                    Font::Label.color(theme::MUTED),
                );
            }
            let rows = rounds.iter().map(|round| round.len()).max().unwrap_or(0);
            for (row, place) in ui.list(rows, 2.0 * ui.canvas.line_height(Font::Body) + GAP) {
                for (column, round) in rounds.iter().enumerate() {
                    // Each stands level with the first of the bouts that lead to it.
                    let Some(bout) = round
                        .get(row * round.len() / rows)
                        .filter(|_| row * round.len() % rows < round.len())
                    else {
                        continue;
                    };
                    let place = place.cell(column, [abreast, 1], GAP);
                    if is_pressable && bout.entrants().is_some() {
                        pressed = pressed
                            .or(ui.tile(&format!("bout-{}", bout.id), place).then_some(bout.id));
                    } else {
                        ui.canvas.panel(place, theme::WELL, theme::EDGE);
                    }
                    pairing(ui, place, tournament, bout, me);
                }
            }
        }
        pressed
    })
}

fn pairing(ui: &Ui<'_>, place: Rect, tournament: &Tournament, bout: &Bout, me: Option<Seed>) {
    if tournament.on_stage() == Some(bout.id) {
        ui.canvas.fill(Rect { w: 4.0, ..place }, theme::GOOD);
    }
    for (index, side) in bout.sides.into_iter().enumerate() {
        let line = place.inset(GAP / 2.0).narrowed(GAP / 2.0).cell(index, [1, 2], 0.0);
        let Side::Entrant(seed) = side else {
            ui.label(
                line,
                &if side == Side::Bye { tr!("bye") } else { "…".to_owned() },
                theme::MUTED,
            );
            continue;
        };
        let (score, color) = match bout.decision {
            Some(it) if it.won_by() == Some(seed) => match it.manner {
                Manner::Played([won, _]) => (won.to_string(), theme::GOLD),
                Manner::ByHand => (tr!("awarded-by-hand"), theme::GOLD),
                _ => (tr!("awarded"), theme::GOLD),
            },
            Some(it) => (it.score().map(|it| it[1].to_string()).unwrap_or_default(), theme::MUTED),
            None => (String::new(), if me == Some(seed) { theme::ACCENT } else { theme::TEXT }),
        };
        let mut line = line;
        let figure = line.cut_right(ui.canvas.text_width(&score, Font::Body) + GAP);
        ui.canvas.fit(&score, figure, Font::Body.color(color).right());
        ui.label(line, tournament.name(seed).as_str(), color);
    }
}

fn places(ui: &mut Ui<'_>, tournament: &Tournament, me: Option<Seed>) {
    let standings = tournament.bracket().standings();
    for (index, row) in ui.list(standings.len(), ui.canvas.line_height(Font::Body)) {
        let it = standings[index];
        let color = if me == Some(it.seed) { theme::ACCENT } else { theme::TEXT };
        let name = format!("{}. {}", it.place, words::short(tournament.name(it.seed)));
        ui.figure(row, &name, (&tr!("won-lost", won = it.wins, lost = it.losses), color));
    }
}
