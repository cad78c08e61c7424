//! A bot with all that it starts, such as a wrapper script's child. They are one process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::Ordering;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::SAYS_GOODBYE;

static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// A group of its own gets no signal from the terminal, so whatever ends Tandem must end it too.
static WATCH: LazyLock<io::Result<()>> = LazyLock::new(|| {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let live = live();
            live.iter().for_each(|&group| _ = kill_process_group(group, Signal::KILL));
            if !(SAYS_GOODBYE.load(Ordering::SeqCst) && [SIGINT, SIGTERM].contains(&signal)) {
                emulate_default_handler(signal).ok();
            }
        }
    });
    Ok(())
});

fn live() -> MutexGuard<'static, Vec<Pid>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is killed when dropped.
pub(super) struct Group(Pid);

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        WATCH.as_ref().map_err(io::Error::kind)?;
        let mut live = live();
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        live.push(leader);
        Ok((child, Self(leader)))
    }

    pub(super) fn set_suspended(&self, is_suspended: bool) {
        kill_process_group(self.0, if is_suspended { Signal::STOP } else { Signal::CONT }).ok();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        kill_process_group(self.0, Signal::KILL).ok();
        live().retain(|&leader| leader != self.0);
    }
}
