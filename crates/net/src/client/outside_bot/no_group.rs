//! Where there are no process groups, only the bot itself is ended, and none can be suspended.

use std::io;
use std::process::{Child, Command};

pub(super) struct Group;

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self))
    }

    pub(super) fn set_suspended(&self, _: bool) {}
}
