//! `cargo bench --bench beside_cobra -- PROGRAM` times `tandem perft` beside Cobra Movegen's benchmark.

use std::process::Command;
use std::time::Instant;

/// Each shape is last or last but one, where nearly all the work is.
const QUEUES: [&str; 7] = ["JITLOZ", "IOLJSZ", "TSZLJO", "SZTIOL", "LOSTJI", "ZJILST", "OZITLJ"];
const RUNS: usize = 7;

/// The seconds from its start to its exit, and what it printed.
fn run(program: &str, arguments: &[&str]) -> (f64, String) {
    let started = Instant::now();
    let output = Command::new(program).args(arguments).output().expect("the program starts");
    (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
}

fn main() {
    let cobra = std::env::args().nth(1).filter(|it| it != "--bench").expect("name Cobra's program");
    let mut product = 1.0;
    for queue in QUEUES {
        let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
        for _ in 0..RUNS {
            let (our_time, count) = run(env!("CARGO_BIN_EXE_tandem"), &["perft", queue]);
            let (their_time, report) = run(&cobra, &[queue]);
            assert!(
                report.contains(&format!("Nodes: {} ", count.trim())),
                "{count} against {report}"
            );
            (ours, theirs) = (ours.min(our_time), theirs.min(their_time));
        }
        println!(
            "{queue}: {:.0} ms against {:.0} ms, {:.2} times its speed",
            1e3 * ours,
            1e3 * theirs,
            theirs / ours
        );
        product *= theirs / ours;
    }
    println!("geometric mean: {:.2}", product.powf(1.0 / QUEUES.len() as f64));
}
