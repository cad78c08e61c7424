//! The files that a command is told to read and write, and the check that no output destroys another file.

use std::io;
use std::path::{Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::is_same_file;

use super::printer::shown;
use super::{Context, Failure};

/// Linux gives up on a path after this many symbolic links.
const MAX_LINKS: u8 = 40;

/// Each path comes with the words that name it in an error, such as its flag.
#[derive(Default)]
pub(super) struct Files {
    inputs: Vec<(&'static str, PathBuf)>,
    outputs: Vec<(&'static str, PathBuf)>,
}

impl Files {
    /// A folder stands for the files that are in it.
    pub(super) fn reads(
        &mut self,
        name: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) {
        self.inputs.extend(paths.into_iter().map(|path| (name, path.as_ref().to_owned())));
    }

    pub(super) fn writes(
        &mut self,
        name: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) {
        self.outputs.extend(paths.into_iter().map(|path| (name, path.as_ref().to_owned())));
    }

    /// Refuses an output that is an input, a file of the data folder's own, or another output.
    pub(super) fn check(mut self, context: &Context) -> Result<(), Failure> {
        let stored = context.data_dir().into_iter().flat_map(|it| it.own_files());
        self.reads("Tandem's own data", stored);
        for (index, (name, output)) in self.outputs.iter().enumerate() {
            let mut others = self.inputs.iter().chain(&self.outputs[..index]);
            if let Some((other, _)) = others.find(|(_, other)| overwrites(output, other)) {
                return Err(Failure::usage(format!(
                    "{}: {name} would write over {other}; choose another file",
                    shown(output)
                )));
            }
        }
        Ok(())
    }
}

fn overwrites(output: &Path, other: &Path) -> bool {
    let (output, other) = (resolve(output), resolve(other));
    if !output.is_file() {
        // A device such as /dev/null loses nothing, and opening a pipe to compare it would block.
        output == other && !output.exists()
    } else {
        let is_same = |it: &Path| it.is_file() && is_same_file(&output, it).unwrap_or(false);
        let mut inside = other.read_dir().into_iter().flatten().flatten();
        output.starts_with(&other) || is_same(&other) || inside.any(|it| is_same(&it.path()))
    }
}

/// A draft that takes the place of the file at `path` when it is committed. A link stays a link.
pub(super) fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    match path.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is no regular file; name one")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::other("it is read-only; name another file"))
        }
        _ => AtomicWriteFile::open(resolve(path)),
    }
}

/// Where writing to `path` would go. Unlike `canonicalize`, it works before the file or its folder exists.
fn resolve(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: &mut u8) -> PathBuf {
        let mut place = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => _ = place.pop(),
                part => place.push(part),
            }
            if let Ok(real) = place.canonicalize() {
                place = real;
            } else if let (Ok(target), 1..) = (place.read_link(), *links_left) {
                *links_left -= 1;
                place.pop();
                place = follow(&place.join(target), links_left);
            }
        }
        place
    }
    follow(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut { MAX_LINKS })
}
