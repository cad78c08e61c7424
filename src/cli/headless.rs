//! Runs a client with no window, through one match or one series.

use std::time::{Duration, Instant};

use super::printer::shown;
use super::signals::Signals;
use super::{Failure, Printer};
use crate::client::{Client, ClientEvent, Stop, Summary, Unattended};
use crate::netplay::TICK;
use crate::room::{Closed, Command};
use crate::sim::Outcome;

/// Well under a tick, so that packets wait little and ticks come evenly.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// `observe` sees each event once it has been printed.
pub(super) fn run(
    mut client: Client,
    printer: Printer,
    observe: impl Fn(&ClientEvent, &Client),
) -> Result<(), Failure> {
    let signals = Signals::catch()?;
    let (epoch, mut now) = (Instant::now(), Duration::ZERO);
    let (mut unattended, mut goes_on) = (Unattended::default(), true);
    while goes_on {
        if client.is_online() {
            std::thread::sleep(POLL_INTERVAL);
            now = epoch.elapsed();
        } else if client.bots_are_ready() {
            now += TICK;
        } else {
            std::thread::sleep(POLL_INTERVAL);
        }
        if signals.ask_to_stop() {
            client.command(Command::Leave)?;
            goes_on = false;
        } else {
            client.tick(now);
            goes_on = unattended.step(&mut client)?;
        }
        while let Some(event) = client.poll() {
            printer.client_event(&event);
            observe(&event, &client);
        }
    }
    verdict(&client)
}

/// Whether the command has succeeded, once its client is done.
pub(super) fn verdict(client: &Client) -> Result<(), Failure> {
    match (client.summary(), client.stopped()) {
        (_, Some(stop)) if client.standings().is_some_and(|it| !it.finished) => {
            Err(Failure::new(stop))
        }
        (Some(Summary { divergence: Some(divergence), .. }), _) => Err(Failure::desync(format!(
            "{divergence}; keep the replay, and compare this build with the host's"
        ))),
        (Some(summary), _) if summary.result.outcome == Outcome::Desync => Err(Failure::desync(
            "the match ended in a desync; keep the players' replays and reports, and see docs/desyncs.md",
        )),
        (Some(_), None | Some(Stop::Room(Closed::HostGone(_)) | Stop::OffAir)) | (None, None) => {
            Ok(())
        }
        (_, Some(stop)) => Err(match client.replay_path() {
            Some(path) => Failure::new(format!("{stop}; the match so far is in {}", shown(&path))),
            None => Failure::new(stop),
        }),
    }
}
