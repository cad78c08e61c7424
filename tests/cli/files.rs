//! No command destroys a file that it was not asked to replace.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::peers::join_as;
use crate::support::Home;

const FORT: &str = include_str!("../../crates/games/src/tanks/assets/fort.txt");
const HOST: &str = "host --listen 127.0.0.1:0 --headless";
/// Weak bots under this gravity soon top out.
const KNOCKOUT: &str = "--tournament single --entrants 3 --level 20 --bot-level 1 --name p0";

#[test]
fn an_output_may_not_be_an_input() {
    let home = Home::new();
    home.run("play --bots 1 --headless --frames 200 --record x.tandem").succeeded();
    fs::create_dir_all(home.path("maps/tanks")).unwrap();
    for name in ["map.txt", "maps/tanks/moat.txt", "y.desync.json", "bot.sh"] {
        fs::write(home.path(name), FORT).unwrap();
    }
    fs::write(home.path("settings.toml"), "name = 'Ann'").unwrap();
    let profiles = fs::read_dir(home.path("profiles")).unwrap().map(|it| it.unwrap().file_name());
    let profile = format!("profiles/{}", profiles.min().unwrap().display());
    let map = "play tanks --headless --map";
    for (command, file, cause) in [
        (format!("{HOST} --from x.tandem --frame 150 --record"), "x.tandem", "--from"),
        (format!("{map} map.txt --record"), "map.txt", "--map"),
        (format!("{map} moat --record"), "maps/tanks/moat.txt", "--map"),
        ("demo tanks --map map.txt --record".to_owned(), "map.txt", "--map"),
        (format!("{HOST} tanks {KNOCKOUT} --map map.txt --standings"), "map.txt", "--map"),
        (
            "join 127.0.0.1:9 --bot-command 'sh bot.sh' --record".to_owned(),
            "bot.sh",
            "--bot-command",
        ),
        ("watch 127.0.0.1:9 --headless --record".to_owned(), "settings.toml", "own data"),
        ("play --headless --record".to_owned(), &profile, "own data"),
    ] {
        let before = fs::read(home.path(file)).unwrap();
        home.run(&format!("{command} {file}")).failed(2, cause);
        assert_eq!(fs::read(home.path(file)).unwrap(), before, "{command}");
    }
    home.run(&format!("{map} y.desync.json --record y.tandem")).failed(2, "the desync report");
    home.run(&format!("{map} map.txt --frames 1 --record x.tandem")).succeeded();
}

#[cfg(unix)]
#[test]
fn a_link_or_another_spelling_is_the_same_file() {
    use std::os::unix::fs::symlink;

    let home = Home::new();
    fs::write(home.path("map.txt"), FORT).unwrap();
    fs::hard_link(home.path("map.txt"), home.path("hard")).unwrap();
    for (target, link) in [("map.txt", "soft"), (".", "here"), ("a.zip", "ahead"), ("loop", "loop")]
    {
        symlink(target, home.path(link)).unwrap();
    }
    let absolute = home.path("map.txt").display().to_string();
    for record in ["./map.txt", "hard", "soft", "here/map.txt", "new/../map.txt", &absolute] {
        home.run(&format!("play tanks --headless --map map.txt --record '{record}'"))
            .failed(2, "--record would write over the file of --map");
    }
    assert_eq!(fs::read_to_string(home.path("map.txt")).unwrap(), FORT);
    for record in ["a.zip", "here/a.zip", "ahead", "new/../a.zip"] {
        home.run(&format!("{HOST} {KNOCKOUT} --standings a.zip --record {record}"))
            .failed(2, "--standings would write over --record");
    }
    assert!(!home.path("a.zip").exists() && !home.path("new").exists());
    let looped = home.run("play --headless --frames 1 --record loop").succeeded();
    assert!(looped.stderr.contains("the replay cannot be saved"), "{looped:?}");
}

fn exported(path: &Path) -> Option<Value> {
    let mut zip = zip::ZipArchive::new(fs::File::open(path).ok()?).ok()?;
    serde_json::from_reader(zip.by_name("standings.json").ok()?).ok()
}

#[test]
fn standings_that_cannot_be_written_are_refused_before_hosting() {
    let home = Home::new();
    fs::create_dir(home.path("folder")).unwrap();
    home.run(&format!("{HOST} {KNOCKOUT} --standings folder")).failed(1, "no regular file");
    home.run(&format!("{HOST} {KNOCKOUT} --standings gone/a.zip")).failed(1, "gone/a.zip");
}

#[test]
fn standings_replace_a_file_only_after_a_bout_and_outlast_a_crash() {
    let (home, others) = (Home::new(), Home::new());
    fs::write(home.path("a.zip"), "last week").unwrap();
    let (mut host, room) = home.host(&format!("{KNOCKOUT} --standings a.zip --record 1.tandem"));
    let _guests = ["p1", "p2"].map(|name| join_as(&others, &room, name, "--bot-level 1"));
    host.wait_for("started");
    assert_eq!(fs::read(home.path("a.zip")).unwrap(), b"last week");
    let is_whole = (0..3600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        exported(&home.path("a.zip")).is_some_and(|it| it["missing_replays"] == json!([]))
    });
    host.kill();
    let left = exported(&home.path("a.zip")).unwrap();
    assert!(is_whole && left["finished"] == false, "{left}");
    assert_eq!(left["bouts"][0]["replays"], json!(["replays/bout-001-match-01.tandem"]));
}

#[test]
fn standings_say_which_replays_they_lack() {
    let (home, other) = (Home::new(), Home::new());
    fs::write(home.path("replays"), "a file where the folder should be").unwrap();
    let (host, room) = home.host(&format!("{} --standings a.zip", KNOCKOUT.replace('3', "2")));
    let _guest = join_as(&other, &room, "p1", "--bot-level 1");
    let (host, lacking) = (host.finish().succeeded(), "replays/bout-001-match-01.tandem");
    let warning = host.stderr.lines().find(|line| line.starts_with("warning: a.zip lacks"));
    assert!(warning.is_some_and(|line| line.contains(lacking)), "{}", host.stderr);
    let standings = exported(&home.path("a.zip")).unwrap();
    assert!(standings["finished"] == true && standings["missing_replays"][0] == lacking);
}
