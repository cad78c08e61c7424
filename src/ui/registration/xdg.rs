//! A desktop entry, an icon and a file type, as freedesktop.org lays them down.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

const ENTRY: &str = include_str!("../../../assets/desktop/tandem.desktop");
const TYPES: [&str; 2] = ["x-scheme-handler/tandem", "application/x-tandem-replay"];

pub(crate) fn is_registered() -> Option<bool> {
    let [.., (path, entry)] = files(&Xdg::new().ok()?).ok()?;
    Some(fs::read_to_string(path).is_ok_and(|stored| stored == entry))
}

pub(super) fn add() -> io::Result<()> {
    let folders = Xdg::new().map_err(io::Error::other)?;
    for (path, text) in files(&folders)? {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all);
        written.and_then(|()| fs::write(&path, text)).map_err(|error| in_file(&path, &error))?;
    }
    // xdg-mime does not make this folder, and then fails in silence.
    fs::create_dir_all(folders.config_dir())?;
    let mut xdg_mime = Command::new("xdg-mime");
    update_types(&folders)
        .and_then(|()| run(xdg_mime.args(["default", "tandem.desktop"]).args(TYPES), "xdg-utils"))
        .inspect_err(|_| _ = remove())
}

pub(super) fn remove() -> io::Result<()> {
    let folders = Xdg::new().map_err(io::Error::other)?;
    let there = Vec::from_iter(files(&folders)?.into_iter().filter(|it| it.0.exists()));
    for (path, _) in &there {
        fs::remove_file(path).map_err(|error| in_file(path, &error))?;
    }
    if there.is_empty() { Ok(()) } else { update_types(&folders) }
}

/// The entry is last.
fn files(folders: &Xdg) -> io::Result<[(PathBuf, String); 3]> {
    let program = env::current_exe()?;
    let exec = program.to_str().and_then(quote).ok_or_else(|| {
        io::Error::other(format!("a desktop entry cannot name {program:?}; move the program"))
    })?;
    let icon = include_str!("../../../assets/desktop/tandem.svg");
    Ok([
        ("icons/hicolor/scalable/apps/tandem.svg", icon.to_owned()),
        ("mime/packages/tandem.xml", include_str!("../../../assets/desktop/tandem.xml").to_owned()),
        ("applications/tandem.desktop", ENTRY.replace("Exec=tandem", &format!("Exec={exec}"))),
    ]
    .map(|(name, text)| (folders.data_dir().join(name), text)))
}

/// Only where it must be, since xdg-open cannot read quotes without a desktop's help.
fn quote(program: &str) -> Option<String> {
    if program.contains(|it: char| it.is_control() || it == '%') {
        return None;
    }
    if program.chars().all(|it| it.is_alphanumeric() || "/._-+".contains(it)) {
        return Some(program.to_owned());
    }
    // Escaped once as an argument, and once more as a value of the file.
    let escape = |it| if r#""`$\"#.contains(it) { format!(r"\{it}") } else { String::from(it) };
    Some(format!(r#""{}""#, String::from_iter(program.chars().map(escape)).replace('\\', r"\\")))
}

fn update_types(folders: &Xdg) -> io::Result<()> {
    run(
        Command::new("update-mime-database").arg(folders.data_dir().join("mime")),
        "shared-mime-info",
    )
}

fn run(command: &mut Command, package: &str) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    let fault = match command.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => format!("failed: {}", String::from_utf8_lossy(&output.stderr).trim()),
        Err(error) => format!("did not start: {error}; install {package}"),
    };
    Err(io::Error::other(format!("{program} {fault}")))
}

fn in_file(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_of_plain_text() {
        assert_eq!(quote("/home/zoë/bin/tandem").unwrap(), "/home/zoë/bin/tandem");
        assert_eq!(quote(r#"/a b/$x"`\"#).unwrap(), r#""/a b/\\$x\\"\\`\\\\""#);
        assert_eq!([quote("/a\nExec=b"), quote("/%u")], [None, None]);
    }
}
