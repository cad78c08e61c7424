//! What the targets in `fuzz/` run. Each takes any bytes, and fails by panicking.

use crate::games::blocks::fumen;
use crate::games::{BUILTIN, Choices, TABLE};
use crate::sim::{COUNTDOWN_FRAMES, Cues};
use crate::{room, transport};

/// A room's reliable messages, one after another.
pub fn room_message(bytes: &[u8]) {
    room::fuzzing::messages(&BUILTIN, bytes);
}

/// A room's datagrams, one after another.
pub fn datagram(bytes: &[u8]) {
    room::fuzzing::datagrams(&BUILTIN, bytes);
}

/// The packets of a link.
pub fn link_frame(bytes: &[u8]) {
    transport::fuzzing::link_frames(bytes);
}

/// A code, an address or a link.
pub fn invite(bytes: &[u8]) {
    transport::fuzzing::invite(&String::from_utf8_lossy(bytes));
}

/// A map file. Bots play a moment on one that a game takes.
pub fn map(bytes: &[u8]) {
    for (game, map) in
        TABLE.iter().filter_map(|game| Some((game, game.read_map("map", bytes).ok()?)))
    {
        let mut setup = game.bot_match(&Choices::default(), 2, 1).expect("two can play");
        setup.options.play_on(map);
        let (mut state, mut cues) = (game.start(&setup).expect("it was checked"), Cues::default());
        let mut bots = [0, 1].map(|seat| (game.bot)(&setup, seat, 5));
        for _ in 0..COUNTDOWN_FRAMES + 120 {
            state.step(&bots.each_mut().map(|bot| bot.input(&state)), &mut cues);
        }
    }
}

/// A fumen, or a link that holds one.
pub fn fumen(bytes: &[u8]) {
    if let Ok(pages) = fumen::read(&String::from_utf8_lossy(bytes)) {
        fumen::write(&pages);
        map(fumen::position(&pages).to_string().as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::room::testing::pins::recorded;

    #[test]
    fn the_recorded_messages_cause_no_panic() {
        recorded("Message").iter().for_each(|sample| room_message(&sample.0));
        recorded("Datagram").iter().for_each(|sample| datagram(&sample.0));
        for (frame, _) in recorded("Header") {
            link_frame(&[&[2 * frame.len() as u8], &frame[..]].concat());
        }
        map(include_bytes!("../crates/games/src/tanks/assets/fort.txt"));
        invite(b"tandem://join#room=7KQ2M-X9TB4,server=wss://games.example.org");
    }

    #[test]
    fn what_fuzzing_has_found_causes_no_panic() {
        let targets = [room_message, datagram, link_frame, invite, map, fumen];
        for file in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/fuzzed")).unwrap()
        {
            let bytes = fs::read(file.unwrap().path()).unwrap();
            targets.iter().for_each(|target| target(&bytes));
        }
    }
}
