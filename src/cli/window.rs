//! Opens the window for a command.

use std::path::Path;

use super::{Context, Failure};
use crate::client::Client;
use crate::store::settings::SettingsFile;

#[cfg(feature = "gui")]
pub(super) use with_gui::{client, link, menu, replay};
#[cfg(not(feature = "gui"))]
pub(super) use without_gui::{client, link, menu, replay};

#[cfg(feature = "gui")]
mod with_gui {
    use std::sync::mpsc;

    use super::*;
    use crate::cli::signals::Signals;
    use crate::client::{ClientEvent, Stop};
    use crate::room::Closed;
    use crate::ui::{self, Opening};

    pub(in crate::cli) fn menu(context: &Context) -> Result<(), Failure> {
        open(Opening::Menu, context.settings()?, context)
    }

    pub(in crate::cli) fn replay(file: &Path, context: &Context) -> Result<(), Failure> {
        open(Opening::Replay(file.to_owned()), context.settings()?, context)
    }

    pub(in crate::cli) fn link(link: &str, context: &Context) -> Result<(), Failure> {
        open(Opening::Link(link.to_owned()), context.settings()?, context)
    }

    /// Prints what a headless client would. The command fails if its room did.
    pub(in crate::cli) fn client(
        client: Client,
        is_clean: bool,
        settings: SettingsFile,
        context: &Context,
    ) -> Result<(), Failure> {
        let (printer, (failed, failures)) = (context.printer, mpsc::channel());
        let reporter = Box::new(move |event: &ClientEvent| match event {
            ClientEvent::Stopped(Stop::Room(Closed::Left | Closed::HostGone(_)) | Stop::OffAir) => {
            }
            ClientEvent::Stopped(stop) => drop(failed.send(Failure::new(stop))),
            _ => printer.client_event(event),
        });
        let opening = if is_clean { Opening::Stream } else { Opening::Client };
        open(opening(Box::new(client), reporter), settings, context)?;
        failures.try_recv().map_or(Ok(()), Err)
    }

    fn open(opening: Opening, settings: SettingsFile, context: &Context) -> Result<(), Failure> {
        let signals = Signals::catch()?;
        let is_stopped = move || signals.ask_to_stop();
        ui::run(context.catalogue, context.data_dir()?, settings, opening, is_stopped)
            .map_err(Failure::new)
    }
}

#[cfg(not(feature = "gui"))]
mod without_gui {
    use super::*;

    pub(in crate::cli) fn menu(_: &Context) -> Result<(), Failure> {
        Err(Failure::new(
            "this build has no window; use --headless, or build with the `gui` feature",
        ))
    }

    pub(in crate::cli) fn replay(_: &Path, context: &Context) -> Result<(), Failure> {
        menu(context)
    }

    pub(in crate::cli) fn link(_: &str, context: &Context) -> Result<(), Failure> {
        menu(context)
    }

    pub(in crate::cli) fn client(
        _: Client,
        _: bool,
        _: SettingsFile,
        context: &Context,
    ) -> Result<(), Failure> {
        menu(context)
    }
}
