//! The user's own part of the registry.

use std::path::PathBuf;
use std::{env, fs, io};

use etcetera::{BaseStrategy, choose_base_strategy};
use windows_registry::CURRENT_USER;

const CLASSES: &str = r"Software\Classes";
const SCHEME: &str = "tandem";
const REPLAY: &str = "Tandem.Replay";
const ENDING: &str = ".tandem";
const OPEN: &str = r"shell\open\command";

pub(crate) fn is_registered() -> Option<bool> {
    let key = CURRENT_USER.open(format!(r"{CLASSES}\{SCHEME}\{OPEN}"));
    Some(key.and_then(|key| key.get_string("")).ok() == Some(command().ok()?))
}

pub(super) fn add() -> io::Result<()> {
    let (classes, icon) = (CURRENT_USER.create(CLASSES)?, icon()?);
    icon.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(&icon, include_bytes!("../../../assets/desktop/tandem.ico"))?;
    for (class, name) in [(SCHEME, "URL:Tandem invite"), (REPLAY, "Tandem replay")] {
        let class = classes.create(class)?;
        class.set_string("", name)?;
        class.create("DefaultIcon")?.set_string("", icon.to_string_lossy())?;
        class.create(OPEN)?.set_string("", command()?)?;
    }
    classes.create(SCHEME)?.set_string("URL Protocol", "")?;
    Ok(classes.create(ENDING)?.set_string("", REPLAY)?)
}

pub(super) fn remove() -> io::Result<()> {
    let classes = CURRENT_USER.create(CLASSES)?;
    for class in [SCHEME, REPLAY, ENDING].into_iter().filter(|it| classes.open(it).is_ok()) {
        classes.remove_tree(class)?;
    }
    fs::remove_file(icon()?).ok();
    Ok(())
}

/// After `--`, a link with a quote in it cannot add a flag.
fn command() -> io::Result<String> {
    Ok(format!(r#""{}" open -- "%1""#, env::current_exe()?.display()))
}

fn icon() -> io::Result<PathBuf> {
    Ok(choose_base_strategy().map_err(io::Error::other)?.data_dir().join(r"tandem\tandem.ico"))
}
