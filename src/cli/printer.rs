//! All that commands print: JSON lines for scripts, or plain words for people.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use serde_json::{Map, Value, json};

use super::Failure;
use crate::client::{ClientEvent, Queue, Summary};
use crate::netplay::{DesyncReport, Mismatch};
use crate::replay::{Credit, Header};
use crate::room::{Notice, SeriesResult};
use crate::sim::{
    FRAMES_PER_SECOND, Line, Name, Outcome, SeatSet, Setup, StatValue, State, TABLE_SEATS, Values,
};
use crate::transport::live::Station;
use crate::transport::{Invite, Route};

#[derive(Clone, Copy)]
pub(super) struct Printer {
    pub(super) json: bool,
}

/// Why standard output could not be written, the first time.
static OUTPUT_FAULT: OnceLock<String> = OnceLock::new();

fn write_line(mut stream: impl Write, text: &str) -> io::Result<()> {
    writeln!(stream, "{text}").and_then(|()| stream.flush())
}

/// For a message that quotes a path or an argument.
fn one_line(text: impl Display) -> Line<2000> {
    Line::new(&text.to_string())
}

/// The options that differ from their defaults, to follow the rest of a match's description.
pub(super) fn with_values(values: &Values) -> String {
    values.iter().map(|(key, value)| format!(", {key}={value}")).collect()
}

impl Printer {
    /// One outcome of a command, in whichever form was asked for. `event` is its JSON name.
    pub(super) fn emit(self, event: &str, fields: Value, words: impl Display) {
        if self.json {
            // Spliced in so that `event` comes first, whatever order the map keeps.
            let fields = fields.to_string();
            let comma = if fields == "{}" { "" } else { "," };
            self.raw(format_args!("{{\"event\":{}{comma}{}", json!(event), &fields[1..]));
        } else {
            self.raw(words);
        }
    }

    /// Standard output as it is, for text that holds nothing from a user.
    pub(super) fn raw(self, text: impl Display) {
        Self::note_output(write_line(io::stdout().lock(), &text.to_string()));
    }

    /// No fault is a reason to stop a match, and a closed pipe, as after `| head`, is no fault.
    pub(super) fn note_output(written: io::Result<()>) {
        if let Some(error) = written.err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe) {
            OUTPUT_FAULT.get_or_init(|| error.to_string());
        }
    }

    /// Fails if some output was lost.
    pub(super) fn check_output(self) -> Result<(), Failure> {
        OUTPUT_FAULT.get().map_or(Ok(()), |cause| {
            Err(Failure::new(format!("standard output cannot be written: {cause}")))
        })
    }

    /// For people only, so always on standard error.
    pub(super) fn note(self, text: impl Display) {
        write_line(io::stderr().lock(), one_line(text).as_str()).ok();
    }

    pub(super) fn warning(self, text: impl Display) {
        self.note(format_args!("warning: {text}"));
    }

    pub(super) fn failure(self, failure: &Failure) {
        failure.message.iter().for_each(|message| self.note(format_args!("error: {message}")));
    }

    /// A stop is left out: it decides how the command ends.
    pub(super) fn client_event(self, event: &ClientEvent) {
        match event {
            ClientEvent::Progress(progress) => self.note(progress),
            ClientEvent::Exposure(exposure) => self.note(exposure),
            ClientEvent::Opened(invite, station) => self.room(invite, station.as_ref()),
            ClientEvent::Notice(notice) => self.notice(notice),
            ClientEvent::Chat(line) => self.note(format_args!("<{}> {}", line.name, line.text)),
            ClientEvent::Started(header) => self.started(header),
            ClientEvent::Outvoted(report, file) => self.desync(report, file.as_deref()),
            ClientEvent::Finished(summary) => self.summary(summary),
            ClientEvent::Series(series) => self.series(series),
            ClientEvent::Queue(Queue { seated, waiting }) => {
                let words = format!("Seated: {}; waiting: {}", listed(seated), listed(waiting));
                self.emit("queue", json!({"seated": seated, "waiting": waiting}), words);
            }
            ClientEvent::Standings(standings) => {
                self.emit("standings", json!(standings), standings)
            }
            ClientEvent::Warning(warning) => self.warning(warning),
            ClientEvent::CaughtUp | ClientEvent::Stopped(_) => {}
        }
    }

    fn notice(self, notice: &Notice) {
        let (event, fields) = match notice {
            Notice::Away(away) => ("away", json!({"seat": away.seat, "name": away.name})),
            Notice::Back { name, seat } => ("back", json!({"seat": seat, "name": name})),
            Notice::DroppedIn { name, seat } => ("dropped_in", json!({"seat": seat, "name": name})),
            Notice::Overloaded => ("overloaded", json!({})),
            Notice::NewHost(name) => ("host", json!({"name": name})),
            Notice::NewController(name) => ("controls", json!({"name": name})),
            Notice::Joined(_)
            | Notice::Parted(..)
            | Notice::Unshared { .. }
            | Notice::TurnedAway(_) => {
                return self.note(notice);
            }
        };
        if self.json {
            self.emit(event, fields, "");
        }
        self.note(notice);
    }

    pub(super) fn series(self, SeriesResult { winners, wins, names, .. }: &SeriesResult) {
        let score = wins.iter().map(u32::to_string).collect::<Vec<_>>().join("-");
        let champions = (0..).zip(names).filter(|(seat, _)| winners.contains(*seat));
        let words = match champions.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ") {
            nobody if nobody.is_empty() => format!("The series ends undecided at {score}"),
            champions => format!("The series goes to {champions}, {score}"),
        };
        self.emit("series", json!({"winners": winners, "wins": wins}), words);
    }

    fn room(self, Invite { room, link, watch_link }: &Invite, station: Option<&Station>) {
        let broadcast = station.map(Station::to_string);
        let by_link: String =
            [("Or send this link", link), ("To watch", watch_link), ("The broadcast", &broadcast)]
                .iter()
                .filter_map(|(purpose, link)| {
                    Some(format!("\n{purpose}: {}", one_line(link.as_ref()?)))
                })
                .collect();
        let words =
            format_args!("The room is open. To join it: tandem join {}{by_link}", one_line(room));
        self.emit(
            "room",
            json!({"room": room, "link": link, "watch_link": watch_link, "broadcast": broadcast}),
            words,
        );
    }

    fn started(self, Header { setup, .. }: &Header) {
        let (options, seats) = (&setup.options, setup.seats.len());
        let fields =
            json!({"game": options.game, "seed": setup.seed, "seats": seats, "mode": options.mode});
        self.emit(
            "started",
            fields,
            format_args!(
                "Started {} {} with seed {}: {}",
                options.game,
                options.mode,
                setup.seed,
                names(setup, 0..seats as u8)
            ),
        );
    }

    pub(super) fn summary(self, summary: &Summary) {
        let Summary { shown_setup: setup, result, credit, stats, .. } = summary;
        summary.desync.iter().for_each(|report| self.desync(report, summary.report.as_deref()));
        if let Some(divergence) = summary.divergence {
            self.emit("desync", json!({"frame": divergence.frame, "fields": [], "report": null, "last_match": divergence.last_match}), divergence);
        }
        let place = summary.own_seats.iter().next().and_then(|seat| summary.state.place(seat));
        let role = if summary.own_seats.is_empty() { "spectator" } else { "player" };
        let fields = json!({
            "role": role, "game": setup.options.game, "mode": setup.options.mode, "seed": setup.seed,
            "frames": result.frames, "hash": result.hash, "outcome": credit.outcome, "winners": credit.winners,
            "stood_in": credit.stood_in,
            "rollbacks": stats.rollbacks, "max_rollback": stats.max_rollback, "stalled_ticks": stats.stalled_ticks,
            "late_frames": stats.late_frames, "place": place.map(|it| it[0]),
            "record": summary.best_place(), "cleared": summary.is_cleared(),
            // Offline, nothing stands between the seats.
            "route": summary.route.unwrap_or(Route::Direct),
            "ping_ms": stats.ping.map(|it| it.as_millis()),
            "replay": summary.replay.as_deref().map(Path::to_string_lossy), "seats": seats_json(setup, &summary.state),
        });
        let viewer = if summary.own_seats.is_empty() {
            "a spectator".to_owned()
        } else {
            names(setup, summary.own_seats.iter())
        };
        let stats_of_first = summary.state.stats(0).into_iter().filter(|_| setup.seats.len() == 1);
        let times =
            Vec::from_iter(stats_of_first.filter_map(|it| Some((it.name, summary.time_text(it)?))));
        let (whole, splits): (Vec<_>, Vec<_>) = times.into_iter().partition(|it| it.0 == "time_ms");
        let mut words = format!(
            "Result for {viewer}: {} after {}, hash {}",
            whole.first().map_or_else(
                || outcome_words(setup, *credit),
                |it| format!("finished in {},", it.1)
            ),
            clock(result.frames),
            result.hash
        );
        if let Some([place, entrants]) = place {
            words += &format!("\n  place {place} of {entrants}");
        }
        for (name, time) in splits {
            words += &format!("\n  {}: {time}", name.trim_end_matches("_ms").replace('_', " "));
        }
        for (rank, seat) in summary.state.seats_by_place().into_iter().enumerate() {
            let (sitter, score) = (&setup.seats[usize::from(seat)], summary.state.score(seat));
            // Of a crowd, the best and the people. The JSON has all.
            if rank < TABLE_SEATS || sitter.bot.is_none() || summary.own_seats.contains(seat) {
                let place = summary.state.place(seat).map(|it| format!("{}. ", it[0]));
                let (place, note) =
                    (place.unwrap_or_default(), stand_in_words(credit.stood_in, seat));
                words += &format!("\n  {place}{}: {score}{note}", sitter.name);
            }
        }
        if let Some(route) = summary.route {
            let (count, deepest, stalls, late) =
                (stats.rollbacks, stats.max_rollback, stats.stalled_ticks, stats.late_frames);
            words += &format!(
                "\n  route {route}, {count} rollbacks (deepest {deepest}), {stalls} stalled ticks, {late} late frames"
            );
        }
        summary
            .best_place()
            .iter()
            .for_each(|place| words += &format!("\n  number {place} in your records"));
        summary.replay.iter().for_each(|file| words += &format!("\n  replay {}", shown(file)));
        self.emit("result", fields, words);
    }

    pub(super) fn desync(self, report: &DesyncReport, file: Option<&Path>) {
        let fields = json!({"frame": report.frame, "fields": report.fields(), "report": file.map(Path::to_string_lossy), "alone": report.alone});
        let saved = file.map(|file| format!("\nReport: {}", shown(file))).unwrap_or_default();
        self.emit("desync", fields, format_args!("{report}{saved}"));
    }

    /// A desync that was found with no network, between two simulations of these names.
    pub(super) fn mismatch(
        self,
        setup: &Setup,
        Mismatch { frame, fields }: &Mismatch,
        [ours, theirs]: [&str; 2],
    ) {
        let (game, seed) = (&setup.options.game, setup.seed);
        let mut words = format!("Desync in {game} (seed {seed}) at frame {frame}:");
        for it in fields {
            words += &format!(
                "\n  {}",
                one_line(format_args!("{}: {ours} {}, {theirs} {}", it.path, it.ours, it.theirs))
            );
        }
        if fields.is_empty() {
            words += "\n  no field differs, so the order of the state's bytes is not fixed, as in a hash map";
        }
        let fields = json!({"game": game, "seed": seed, "frame": frame, "fields": fields, "report": null, "alone": null});
        self.emit("desync", fields, words);
    }
}

/// A path that cannot steer the terminal.
pub(super) fn shown(path: &Path) -> impl Display {
    one_line(path.display())
}

/// Minutes and seconds, with the count of frames.
pub(super) fn clock(frames: u32) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02} ({frames} frames)", seconds / 60, seconds % 60)
}

fn listed(names: &[Name]) -> String {
    match names {
        [] => "nobody".to_owned(),
        names => names.iter().map(Name::as_str).collect::<Vec<_>>().join(", "),
    }
}

fn names(setup: &Setup, seats: impl Iterator<Item = u8>) -> String {
    seats.map(|seat| setup.seats[usize::from(seat)].name.as_str()).collect::<Vec<_>>().join(", ")
}

/// To follow a seat's score.
pub(super) fn stand_in_words(stood_in: SeatSet, seat: u8) -> &'static str {
    if stood_in.contains(seat) { ", a bot stood in" } else { "" }
}

pub(super) fn outcome_words(setup: &Setup, credit: Credit) -> String {
    let winners = names(setup, credit.winners.iter());
    match credit.outcome {
        _ if credit.is_unclaimed => "no winner, as an absent seat came first".to_owned(),
        Outcome::Win => format!("won by {winners}"),
        Outcome::Forfeit if winners.is_empty() => "left unfinished".to_owned(),
        Outcome::Forfeit => format!("won by {winners} through a forfeit"),
        Outcome::Draw => "a draw".to_owned(),
        Outcome::Over => "game over".to_owned(),
        Outcome::Limit => "stopped at the frame limit".to_owned(),
        Outcome::Desync => "a desync".to_owned(),
        Outcome::Interrupted => "interrupted".to_owned(),
    }
}

fn seats_json(setup: &Setup, state: &State) -> Vec<Map<String, Value>> {
    let describe = |(seat, name)| {
        let stats = state.stats(seat).into_iter().map(|stat| match stat.value {
            StatValue::Count(value) | StatValue::Gauge(value) => (stat.name, json!(value)),
            StatValue::Hundredths(value) => (stat.name, json!(value as f64 / 100.0)),
        });
        let fields = stats.chain([("name", json!(name)), ("score", json!(state.score(seat)))]);
        fields.map(|(key, value)| (key.to_owned(), value)).collect()
    };
    (0..).zip(setup.seats.iter().map(|seat| &seat.name)).map(describe).collect()
}
