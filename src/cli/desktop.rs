//! `tandem open` and `tandem register`.

use std::path::Path;

use url::Url;

use super::{Context, Failure, window};

/// Faults are shown in the window, since a click has no terminal.
pub(super) fn open(target: Option<&Path>, context: &Context) -> Result<(), Failure> {
    let Some(target) = target else { return window::menu(context) };
    let text = target.to_string_lossy();
    // Some file managers hand a file over as a URL.
    let file = Url::parse(&text).ok().filter(|url| url.scheme() == "file");
    match file.and_then(|url| url.to_file_path().ok()) {
        Some(file) => window::replay(&file, context),
        None if text.contains("://") => window::link(&text, context),
        None => window::replay(target, context),
    }
}

#[cfg(feature = "gui")]
pub(super) fn register(is_wanted: bool, context: &Context) -> Result<(), Failure> {
    crate::ui::registration::set(is_wanted).map_err(Failure::new)?;
    let words = match is_wanted {
        true => {
            "Tandem now opens tandem:// links and .tandem files. Register again if you move it."
        }
        false => "Tandem no longer opens tandem:// links and .tandem files.",
    };
    context.printer.emit("registration", serde_json::json!({ "registered": is_wanted }), words);
    Ok(())
}
