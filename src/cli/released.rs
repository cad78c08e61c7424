//! A front that the first release made public.

use std::process::ExitCode;

/// The `tandem` program, as [`Arcade::builtin().run()`](crate::Arcade::run) is.
pub fn main() -> ExitCode {
    super::run(&crate::games::BUILTIN)
}
