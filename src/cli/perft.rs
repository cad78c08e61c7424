//! `perft`: counts the placements of a queue of pieces.

use std::time::Instant;

use clap::Args;
use serde_json::json;

use super::{Context, Failure};

#[derive(Args)]
pub(super) struct PerftArgs {
    /// The pieces in order, such as IOLJSZT
    queue: String,
    /// Rows from top to bottom, joined by /, with # filled and . empty [default: empty]
    #[arg(long, value_name = "ROWS")]
    board: Option<String>,
}

pub(super) fn run(args: &PerftArgs, context: &Context) -> Result<(), Failure> {
    let count = context.catalogue.games.iter().find_map(|game| game.count_placements);
    let count = count.ok_or(Failure::usage("no game in this build has pieces to place"))?;
    let printer = context.printer;
    let started = Instant::now();
    let rows = args.board.as_deref().unwrap_or_default();
    let nodes = count(&args.queue, rows).map_err(Failure::usage)?;
    let seconds = started.elapsed().as_secs_f64();
    printer.emit("perft", json!({"nodes": nodes}), nodes);
    let millions = nodes as f64 / 1e6 / seconds;
    printer.note(format_args!("{seconds:.3} s, {millions:.0} million nodes a second"));
    Ok(())
}
