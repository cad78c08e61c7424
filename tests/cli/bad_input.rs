//! Each mistake gets one line with its cause, and the documented exit code.

use std::fs::{self, File};
use std::net::TcpListener;

use crate::support::Home;

#[test]
fn choices_that_a_game_lacks_are_refused_with_those_that_it_has() {
    let home = Home::new();
    for (arguments, cause) in [
        ("play chess", "choose from blocks, tanks, treasure, planes"),
        ("play tanks --mode sprint", "choose from waves, versus"),
        ("play --rules retro", "choose from modern, classic"),
        ("play --map moon", "has no map"),
        ("play --rules classic --level 11", "choose 1 to 10"),
        ("play --mode marathon --bots 1", "versus takes 2 to 8"),
        ("demo planes --players 5", "cannot be played with 5 seats"),
        ("host treasure --players 99 --bots 99", "cannot be played with 198 seats"),
        ("host --mode royale --players 30 --bots 70", "royale takes 2 to 99"),
        ("host --players 100", "choose 1 to 99"),
        ("play --bots 300", "choose 0 to 99"),
        ("play --frames 0", "--frames"),
        ("play --bot-level 7", "choose 1, 2, 3, 4 or 5"),
        ("play tanks --bot-level 6", "choose 1 to 5"),
        ("demo --loss NaN", "from 0 to 90"),
        ("host --listen 127.0.0.1:0 --wait 601", "0..=600"),
        ("demo --wait 601", "0..=600"),
        ("demo --wait=-1", "0..=600"),
        ("play --bots 1 --first-to 0", "--first-to"),
        ("play --mode marathon --first-to 2", "no winner to count"),
        ("play --name ' '", "1 to 32 characters"),
    ] {
        home.run(&format!("{arguments} --headless")).failed(2, cause);
    }
}

#[test]
fn files_that_are_no_replays_are_named_for_what_they_are() {
    let home = Home::new();
    for (name, bytes, cause) in [
        ("empty", &b""[..], "is empty"),
        ("text", b"hello, this is a letter", "not a Tandem replay"),
        ("short", b"TANDEM\r\n\x01\x00\xff", "cut off inside its header"),
        ("newer", b"TANDEM\r\n\x03\x00", "update Tandem"),
    ] {
        fs::write(home.path(name), bytes).unwrap();
        for command in ["verify", "info", "dump", "play"] {
            home.run(&format!("replay {command} {name}")).failed(1, cause);
        }
    }
    fs::write(home.path("huge"), b"TANDEM\r\n\x01\x00").unwrap();
    File::options().write(true).open(home.path("huge")).unwrap().set_len(257 << 20).unwrap();
    home.run("replay info huge").failed(1, "limit of 256 MiB");
    home.run("replay info .").failed(1, "cannot be read");
    home.run("desync explain text").failed(1, "not a desync report");
    assert!(
        !home
            .run("replay info 'a\u{1b}[2Jb'")
            .failed(1, "cannot be read")
            .stderr
            .contains('\u{1b}')
    );
}

#[test]
fn a_port_in_use_and_an_address_with_nobody_are_named() {
    let home = Home::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    home.run(&format!("host --headless --listen {address}")).failed(1, "in use");
    drop(listener);
    home.run(&format!("join {address} --headless")).failed(1, &address.to_string());
}

#[test]
fn a_host_may_refuse_spectators() {
    let home = Home::new();
    let (_host, room) = home.host("--no-spectators");
    home.run(&format!("watch {room} --headless")).failed(1, "turned spectators off");
}

#[cfg(all(target_os = "linux", feature = "gui"))]
#[test]
fn no_display_is_named() {
    let home = Home::new();
    for command in ["", "play"] {
        assert_eq!(home.run(command).failed(1, "display").stderr.lines().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_is_a_failure_that_names_its_cause() {
    let folder = tempfile::TempDir::new().unwrap();
    for arguments in
        ["games", "games --json", "records --name Ann", "--help", "completions bash", "perft I"]
    {
        let done = std::process::Command::new(env!("CARGO_BIN_EXE_tandem"))
            .arg("--data-dir")
            .arg(folder.path())
            .args(arguments.split(' '))
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&done.stderr);
        assert_eq!(done.status.code(), Some(1), "{arguments}: {complaint}");
        assert!(complaint.contains("No space left"), "{arguments}: {complaint}");
    }
}
