//! `tandem doctor`.

use serde_json::json;

use super::flags::MeetingFlags;
use super::signals::Signals;
use super::{Context, Failure};
use crate::sim::Line;
use crate::transport::checkup;

pub(super) fn run(flags: &MeetingFlags, context: &Context) -> Result<(), Failure> {
    let printer = context.printer;
    let plan = flags.meeting(&context.settings()?.settings).host_plan()?;
    printer.note("checking this network, which can take 20 seconds");
    // Until a port is borrowed, Ctrl-C ends the process at once.
    let mut signals = None;
    let hold_signals = || signals = Signals::catch().ok();
    let verdict = checkup::examine(&plan, hold_signals, |check| {
        let mark = match check.ok {
            true => "ok",
            false if check.check.is_optional() => "no",
            false => "FAILED",
        };
        let target = check.target.as_ref().map(|url| format!("{url}: ")).unwrap_or_default();
        // A derived `Display` takes no width.
        let subject = check.check.to_string();
        let words = Line::<2000>::new(&format!("{mark:<7}{subject:<9}{target}{}", check.detail));
        printer.emit("check", json!(check), words);
    })?;
    if signals.is_some_and(|it| it.ask_to_stop()) {
        return Err(Failure::new("the checks were interrupted"));
    }
    let lan = if verdict.lan { "will work" } else { "needs a network" };
    let words = format!("\nNAT: {}.\nPlay on this network {lan}.", verdict.nat);
    if verdict.routes.is_empty() {
        printer.emit("doctor", json!(verdict), words);
        return Err(Failure::new(verdict.advice));
    }
    printer.emit("doctor", json!(verdict), format_args!("{words}\n{}.", verdict.advice));
    Ok(())
}
