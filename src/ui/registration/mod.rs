//! Has the system open `tandem://` links and `.tandem` files with this program, for this user.

#[cfg_attr(target_os = "linux", path = "xdg.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;

pub(crate) use system::is_registered;

pub(crate) fn set(is_wanted: bool) -> io::Result<()> {
    if is_wanted { system::add() } else { system::remove() }
}
