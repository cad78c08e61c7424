//! `tandem rooms`.

use std::time::Instant;

use serde_json::json;

use super::flags::MeetingFlags;
use super::headless::POLL_INTERVAL;
use super::{Context, Failure};
use crate::client::Directory;
use crate::transport::listing::Listed;
use crate::transport::system_web;

pub(super) fn run(flags: &MeetingFlags, context: &Context) -> Result<(), Failure> {
    let server = flags.meeting(&context.settings()?.settings).server_address()?;
    let (mut directory, began) = (Directory::of(&server, system_web()), Instant::now());
    // Every request ends, if only at its time limit.
    let rooms = loop {
        if let Some(rooms) = directory.poll(began.elapsed()) {
            break rooms;
        }
        std::thread::sleep(POLL_INTERVAL);
    };
    let rooms = rooms.map_err(|fault| {
        Failure::new(format!(
            "{server} gives no list of rooms: {fault}; check the server's address"
        ))
    })?;
    if rooms.is_empty() {
        context.printer.note("No room is listed. `tandem join --quick` opens one and waits.");
    }
    for listed in &rooms {
        let Listed { room, host, game, mode, rules, people, seats, ping_ms, .. } = listed;
        let marks =
            [(listed.custom, ", custom"), (listed.queue, ", queue"), (listed.playing, ", playing")];
        let marks: String = marks.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let what = format!("{game} {mode} {rules}");
        let words = format!(
            "{room}  {people}/{seats}  {ping_ms:>3} ms  {}{marks}  {host}",
            what.trim_end()
        );
        context.printer.emit("listed", json!(listed), words);
    }
    Ok(())
}
