//! macOS hands links only to an application bundle, which Tandem is not.

use std::io;

pub(crate) fn is_registered() -> Option<bool> {
    None
}

pub(super) fn add() -> io::Result<()> {
    Err(io::Error::other("only Linux and Windows can do this; paste the link into Join instead"))
}

pub(super) fn remove() -> io::Result<()> {
    Ok(())
}
