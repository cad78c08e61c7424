//! Starts `tandem` in a folder of its own and reads its JSON lines, never waiting without a limit.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Only a hang comes near this.
const PATIENCE: Duration = Duration::from_secs(180);

/// A scratch folder that is the working and the data directory of what it runs.
pub struct Home(TempDir);

pub struct Running {
    child: Child,
    lines: Receiver<String>,
    notes: Receiver<String>,
    stdout: Vec<String>,
    stderr: Option<JoinHandle<String>>,
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split as a shell would split them.
    pub fn start(&self, arguments: &str) -> Running {
        let mut child = Command::new(env!("CARGO_BIN_EXE_tandem"))
            .args(shlex::split(arguments).unwrap())
            .arg("--data-dir")
            .arg(self.0.path())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("TANDEM_LOG")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let (sender, notes) = channel();
        let stderr = std::thread::spawn(move || {
            let notes = BufReader::new(stderr).lines().map(|note| note.unwrap() + "\n");
            notes.inspect(|note| drop(sender.send(note.clone()))).collect()
        });
        Running { child, lines, notes, stdout: Vec::new(), stderr: Some(stderr) }
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.start(arguments).finish()
    }

    /// Hosts a headless match on a free port, and gives what a guest passes to `join`.
    pub fn host(&self, arguments: &str) -> (Running, String) {
        let mut host =
            self.start(&format!("host --listen 127.0.0.1:0 --headless --json {arguments}"));
        let room = host.wait_for("room")["room"].as_str().unwrap().to_owned();
        (host, room)
    }

    /// Starts a server and a host on it, and gives both with the invite link. Where WebRTC cannot
    /// start, play goes over the server's relay, which must then outlive the host.
    pub fn host_at_server(&self, arguments: &str) -> (Running, Running, String) {
        let mut server = self.start("serve --listen 127.0.0.1:0 --json");
        let url = &server.wait_for("serving")["url"];
        let mut host = self.start(&format!("host --server {url} --headless --json {arguments}"));
        let link = host.wait_for("room")["link"].to_string();
        (server, host, link)
    }

    /// Checks that the replay of a `result` event verifies to that result's hash.
    pub fn assert_verifies(&self, result: &Value) {
        let file = shlex::try_quote(result["replay"].as_str().unwrap()).unwrap();
        let verified =
            self.run(&format!("replay verify --json {file}")).succeeded().event("verified");
        assert_eq!((&verified["hash"], &verified["frames"]), (&result["hash"], &result["frames"]));
        assert_eq!(verified["complete"], true);
    }
}

impl Running {
    fn next_line(&mut self) -> Option<&String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => self.stdout.push(line),
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {
                panic!("tandem hangs after printing {:?}", self.stdout)
            }
        }
        self.stdout.last()
    }

    pub fn wait_for(&mut self, event: &str) -> Value {
        while let Some(line) = self.next_line() {
            let value: Value = serde_json::from_str(line).unwrap();
            if value["event"] == event {
                return value;
            }
        }
        let stderr = self.stderr.take().unwrap().join();
        panic!("tandem ended with no {event} event: {:#?} {stderr:?}", self.stdout);
    }

    /// Waits for a line on standard error that has these words.
    pub fn wait_for_note(&mut self, words: &str) {
        let mut notes = std::iter::from_fn(|| self.notes.recv_timeout(PATIENCE).ok());
        assert!(notes.any(|note| note.contains(words)), "tandem never said {words:?}");
    }

    /// As `kill -9` does.
    pub fn kill(self) {
        drop(self);
    }

    /// `STOP` freezes it, and `CONT` wakes it.
    #[cfg(unix)]
    pub fn signal(&self, signal: &str) {
        let command = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub fn finish(mut self) -> Finished {
        while self.next_line().is_some() {}
        let code = self.child.wait().unwrap().code();
        let stderr = self.stderr.take().unwrap().join().unwrap();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Finished { code, stdout: self.stdout.join("\n"), stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Finished {
    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited(0)
    }

    /// Checks the exit code, and that there is one error line, which mentions `cause`.
    #[track_caller]
    pub fn failed(self, code: i32, cause: &str) -> Self {
        let errors: Vec<_> =
            self.stderr.lines().filter(|line| line.starts_with("error:")).collect();
        assert!(
            matches!(errors[..], [line] if line.contains(cause)),
            "expected {cause:?} in {self:#?}"
        );
        self.exited(code)
    }

    pub fn lines(&self) -> impl Iterator<Item = Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap())
    }

    pub fn events(&self, event: &str) -> Vec<Value> {
        self.lines().filter(|value| value["event"] == event).collect()
    }

    /// The only event of this name.
    #[track_caller]
    pub fn event(&self, event: &str) -> Value {
        let mut events = self.events(event);
        assert_eq!(events.len(), 1, "{event} in {self:#?}");
        events.remove(0)
    }
}
