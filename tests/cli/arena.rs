//! `bot`, `arena`, and what becomes of a bot's children.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::Home;

const TANDEM: &str = env!("CARGO_BIN_EXE_tandem");

fn bot(flags: &str) -> String {
    let command = format!("{} bot {flags}", shlex::try_quote(TANDEM).unwrap());
    format!("--bot-command {}", shlex::try_quote(&command).unwrap())
}

/// Gives the exit code, the messages after `info`, and the complaint.
fn converse(lines: &[String]) -> (Option<i32>, Vec<Value>, String) {
    let mut command = Command::new(TANDEM);
    let mut child = command
        .arg("bot")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(lines.join("\r\n").as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let answers = String::from_utf8_lossy(&done.stdout)
        .lines()
        .skip(1)
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    (done.status.code(), answers, String::from_utf8_lossy(&done.stderr).into_owned())
}

fn start(queue: &str, width: usize) -> String {
    let row = |y| Vec::from_iter((0..width).map(|x| (y < 4 && x < 9).then_some("G")));
    let (queue, board) = (Vec::from_iter(queue.chars()), Vec::from_iter((0..40).map(row)));
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board}).to_string()
}

#[test]
fn the_bot_finds_a_perfect_clear_with_any_number_of_previews() {
    let say = |kind: &str| json!({"type": kind}).to_string();
    for queue in ["I", "OI", "IOTLJSZIOTLJSZ"] {
        let (code, answers, _) = converse(&[
            format!("\u{feff}{}", say("rules")),
            say("unheard_of"),
            String::new(),
            start(queue, 10),
            say("suggest"),
            say("quit"),
        ]);
        let best = &answers[1]["moves"][0]["location"];
        assert_eq!(
            json!([code, answers[0]["type"], best["type"], best["x"]]),
            json!([0, "ready", "I", 9]),
            "{queue}"
        );
    }
    assert_eq!(converse(&[start("", 10), say("suggest")]).1[0]["moves"], json!([]));
}

#[test]
fn the_bot_names_what_is_wrong_with_a_message() {
    let play = |piece, y| {
        json!({"type": "play", "move": {"location": {"type": piece, "orientation": "north", "x": 4, "y": y}, "spin": "none"}}).to_string()
    };
    for (lines, cause) in [
        (vec!["hello".to_owned()], "cannot be read"),
        (vec![start("IO", 9)], "not 10 wide"),
        (vec![start("IX", 10)], "unknown piece"),
        (vec![start("IO", 10), play("T", 4)], "impossible move"),
        (vec![start("IO", 10), play("I", 0)], "impossible move"),
        (vec![start("I", 10), play("I", 4), play("I", 5)], "impossible move"),
    ] {
        let (code, _, complaint) = converse(&lines);
        assert!(code == Some(1) && complaint.contains(cause), "{cause}: {complaint}");
    }
}

#[test]
fn the_stronger_bot_wins_from_both_sides_at_one_pace() {
    for rules in ["--rules modern", "--rules league"] {
        let bots = format!("{} {}", bot("--bot-level 1"), bot(rules));
        let run = Home::new()
            .run(&format!("arena {bots} {rules} --matches 4 --think-ms 0 --jobs 2 --json"))
            .succeeded();
        let arena = run.event("arena");
        assert_eq!(
            json!([arena["wins"], arena["draws"], arena["forfeits"][1]]),
            json!([[0, 4], 0, 0]),
            "{}",
            run.stderr
        );
        // That is how a bot resigns when its stack leaves it none.
        assert!(
            run.stderr.lines().all(|it| it.ends_with("it suggested no move")),
            "{}",
            run.stderr
        );
        let [first, second] = [0, 1].map(|bot| arena["pieces"][bot].as_u64().unwrap());
        assert!(
            first > 40
                && first.abs_diff(second) <= 4
                && arena["attack_per_piece"][1].as_f64() > Some(0.3),
            "{arena}"
        );
    }
}

#[test]
fn a_program_that_fails_forfeits_and_a_wrong_flag_is_refused() {
    let home = Home::new();
    let run = home
        .run(&format!("arena --bot-command true {} --matches 2 --think-ms 1 --json", bot("")))
        .succeeded();
    assert_eq!(run.event("arena")["wins"], json!([0, 2]));
    assert!(
        run.stderr.contains("the first bot forfeits match 2: its program ended"),
        "{}",
        run.stderr
    );
    home.run("arena --bot-command true").failed(2, "--bot-command twice");
    home.run("arena --bot-command true --bot-command ./missing")
        .failed(1, "cannot start ./missing");
    home.run("arena --bot-command true --bot-command true --rules classic")
        .failed(2, "classic rules");
}

#[test]
fn a_wrappers_child_ends_with_the_match_and_on_sigterm() {
    let home = Home::new();
    let is_running = |pid: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !matches!(state.trim_ascii().first(), None | Some(b'Z'))
    };
    let eventually = |holds: &dyn Fn() -> bool| {
        (0..1000).any(|_| {
            holds() || {
                thread::sleep(Duration::from_millis(20));
                false
            }
        })
    };
    for (number, last_words) in ["exit", "kill -TERM $PPID; wait"].into_iter().enumerate() {
        fs::write(
            home.path("wrapper"),
            format!("sleep 60 >/dev/null 2>&1 &\necho $! >child{number}\n{last_words}"),
        )
        .unwrap();
        home.run("play --headless --bots 1 --bot-command 'sh wrapper'");
        let child = fs::read_to_string(home.path(&format!("child{number}"))).unwrap();
        assert!(eventually(&|| !is_running(child.trim())), "{last_words}");
    }
}
