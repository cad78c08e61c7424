//! `replay fumen` and `replay review`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::printer::clock;
use super::{Context, Failure, replay};
use crate::catalogue::coach::{Coach, Lapse};
use crate::games::blocks::fumen::{self, Page};
use crate::games::blocks::review::{self, Review, Reviewed};
use crate::replay::{Checker, Replay};
use crate::sim::{COUNTDOWN_FRAMES, StatValue, State};

#[derive(Args)]
pub(super) struct SeatOfReplay {
    file: PathBuf,
    /// Counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: u8,
}

impl SeatOfReplay {
    fn load(&self, context: &Context) -> Result<(Replay, &'static dyn Coach), Failure> {
        let replay = replay::load(&self.file, context)?;
        let (game, last) = (&replay.setup().options.game, replay.setup().seats.len() - 1);
        let no_coach =
            Failure::in_file(&self.file, format_args!("{game} has no boards to show or review"));
        let coach = context.catalogue.find(game)?.coach.ok_or(no_coach)?;
        if usize::from(self.seat) > last {
            return Err(Failure::usage(format!(
                "there is no seat {}; choose one from 0 to {last}",
                self.seat
            )));
        }
        Ok((replay, coach))
    }

    /// The state at `frame`, once all up to there has matched its digests.
    fn verify(&self, replay: &Replay, frame: u32, context: &Context) -> Result<State, Failure> {
        let mut checker = Checker::new(replay);
        checker
            .run(replay, frame)
            .map_err(|it| replay::mismatch(&self.file, it, context.printer))?;
        Ok(checker.state().clone())
    }
}

pub(super) fn fumen(
    of: &SeatOfReplay,
    frame: Option<u32>,
    context: &Context,
) -> Result<(), Failure> {
    let (replay, coach) = of.load(context)?;
    let state = of.verify(&replay, replay::frame_in(&of.file, &replay, frame)?, context)?;
    let text = fumen::write(&match frame {
        Some(_) => vec![Page::new(coach.diagram(&state, of.seat), None)],
        None => review::pages(coach, &replay, of.seat),
    });
    context.printer.emit("fumen", json!({"fumen": text}), &text);
    Ok(())
}

pub(super) fn review(of: &SeatOfReplay, context: &Context) -> Result<(), Failure> {
    let (replay, coach) = of.load(context)?;
    of.verify(&replay, replay.frames(), context)?;
    let (mut review, progress) = (Review::new(coach, &replay, of.seat), replay::progress_bar());
    progress.set_length(replay.frames().into());
    while review.advance(&replay) {
        progress.set_position(review.frame().into());
    }
    progress.finish_and_clear();
    let finesse = review.finesse().and_then(|stat| match stat.value {
        StatValue::Hundredths(share) => Some(share as f64 / 100.0),
        _ => None,
    });
    let mark = |it: &Reviewed| json!({"frame": it.frame, "piece": it.number, "kind": it.rating.lapse, "loss": f64::from(it.rating.loss) / 100.0});
    let fields = json!({
        "seat": of.seat, "pieces": review.turns().len(), "accuracy": review.accuracy(), "finesse": finesse,
        "turned_at": review.turning_point().map(|it| it.frame), "marks": Vec::from_iter(review.marks().map(mark)),
    });
    let name = &replay.setup().seats[usize::from(of.seat)].name;
    let mut words = format!("{name}: {} pieces", review.turns().len());
    words.extend(review.accuracy().map(|share| format!(", accuracy {share}%")));
    words.extend(finesse.map(|share| format!(", finesse {share:.0}%")));
    let time = |it: &Reviewed| clock(it.frame.saturating_sub(COUNTDOWN_FRAMES));
    let kind = |lapse: Lapse| lapse.to_string().replace('_', " ");
    for it in review.marks() {
        let (lapse, loss) =
            (it.rating.lapse.map(kind).unwrap_or_default(), f64::from(it.rating.loss) / 100.0);
        words += &format!(
            "\n  {}  piece {}, frame {}: {lapse}, {loss:.1} lines lost",
            time(it),
            it.number,
            it.frame
        );
    }
    words.extend(
        review
            .turning_point()
            .map(|it| format!("\nIt turned at {}, with piece {}.", time(it), it.number)),
    );
    context.printer.emit("review", fields, words);
    Ok(())
}
