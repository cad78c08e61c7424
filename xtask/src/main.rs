//! `cargo xtask web [CRATE]` makes the browser build: a static folder, `target/web`.
//! CRATE is the folder of another program that runs a `tandem::Arcade`, or a `Session` in macroquad.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// As on a Linux main thread. The linker's default is 1 MiB, and game states are copied by value.
const STACK_BYTES: usize = 8 << 20;
/// Stands in `index.html` for the module's size, which a compressed response does not give.
const SIZE_MARK: &str = "{{wasm_bytes}}";
/// Stands in pages and scripts for the build's name.
const BUILD_MARK: &str = "{{build}}";
const WORKER: &str = "offline.js";

fn main() -> Result<()> {
    let other = match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [web] if web == "web" => None,
        [web, folder] if web == "web" => Some(std::path::absolute(folder)?.join("Cargo.toml")),
        _ => bail!("usage: cargo xtask web [CRATE]"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?;
    env::set_current_dir(root)?;
    let Program { module, miniquad, is_arcade } = compile(other.as_deref())?;
    let site = root.join("target/web");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    bind(&module, &site, is_arcade)?;
    fs::copy(miniquad.join("js/gl.js"), site.join("gl.js"))?;
    if is_arcade {
        fs::copy("assets/desktop/tandem.svg", site.join("icon.svg"))?;
        copy_page(&root.join("web"), &site)?;
    } else {
        fs::copy("xtask/plain.html", site.join("index.html"))?;
    }
    stamp(&site)?;
    if is_arcade {
        list_for_offline(&site)?;
    }
    let bytes = compress(&site)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-FONT"] {
        fs::copy(licence, site.join(licence).with_extension("txt"))?;
    }
    println!("{} is ready: {bytes} bytes to download", site.display());
    Ok(())
}

struct Program {
    module: PathBuf,
    /// The folder of the miniquad that it was built with.
    miniquad: PathBuf,
    is_arcade: bool,
}

fn compile(other: Option<&Path>) -> Result<Program> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["rustc", "--profile", "web", "--target", TARGET]);
    match other {
        Some(manifest) => cargo.arg("--manifest-path").arg(manifest),
        None => cargo.args([
            "--locked",
            "--bin",
            "tandem",
            "--no-default-features",
            "--features",
            "gui",
        ]),
    };
    let output = cargo
        .args(["--message-format", "json-render-diagnostics"])
        .args(["--", &format!("-Clink-arg=-zstack-size={STACK_BYTES}")])
        // The profile's own folder would otherwise be `target/web` too.
        .env("CARGO_TARGET_DIR", "target/web-build")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        output.status.success(),
        "the build failed; it needs clang, and `rustup target add {TARGET}`"
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let messages: Vec<Value> = messages.collect::<Result<_, _>>()?;
    let module = messages.iter().rev().find_map(|message| message["executable"].as_str());
    let miniquad = messages.iter().find(|message| message["target"]["name"] == "miniquad");
    let miniquad = miniquad.and_then(|message| message["manifest_path"].as_str());
    let (module, miniquad) =
        module.zip(miniquad).context("cargo built no program with a window")?;
    let is_arcade = messages
        .iter()
        .any(|it| it["target"]["name"] == "tandem" && it["target"]["kind"][0] == "lib");
    Ok(Program {
        module: module.into(),
        miniquad: Path::new(miniquad).with_file_name(""),
        is_arcade,
    })
}

/// Writes the module and its glue. miniquad's imports come from `gl.js`, which is no ES module.
fn bind(module: &Path, site: &Path, is_arcade: bool) -> Result<()> {
    Bindgen::new()
        .input_path(module)
        .out_name("tandem")
        .web(true)?
        .typescript(false)
        // Any other program's `main` opens its window, so its page calls that once all is ready.
        .emit_start(is_arcade)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(site)?;
    let file = site.join("tandem.js");
    let patch = |line: &str| {
        let import = line.strip_prefix("import ").and_then(|rest| rest.split_once(" from "));
        match import.map(|(what, from)| (what, from.trim_matches(['"', '\'', ';']))) {
            Some((what, "env")) => {
                format!("const {} = importObject.env;\n", what.trim_start_matches("* as "))
            }
            Some((what, path)) => {
                format!("import {what} from './{}';\n", path.rsplit('/').next().unwrap_or(path))
            }
            None => format!("{line}\n"),
        }
    };
    let glue: String = fs::read_to_string(&file)?.lines().map(patch).collect();
    // The page imports some of the crates' own scripts too, so they go beside it.
    for entry in walkdir::WalkDir::new(site.join("snippets")).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let beside = site.join(entry.file_name());
            ensure!(!beside.exists(), "two scripts are called {}", entry.file_name().display());
            fs::rename(entry.path(), beside)?;
        } else {
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(fs::write(file, glue)?)
}

fn copy_page(page: &Path, site: &Path) -> Result<()> {
    for entry in fs::read_dir(page)? {
        let entry = entry?;
        fs::copy(entry.path(), site.join(entry.file_name()))?;
    }
    let size = fs::metadata(site.join("tandem_bg.wasm"))?.len().to_string();
    fill_in(&site.join("index.html"), SIZE_MARK, &size)
}

fn fill_in(file: &Path, mark: &str, text: &str) -> Result<()> {
    Ok(fs::write(file, fs::read_to_string(file)?.replace(mark, text))?)
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "wasm" || extension == "js")
}

/// Names the build by its hash, and puts that before the name of each file that the page runs.
/// Two builds then share no address of code, so no cache can mix them.
fn stamp(site: &Path) -> Result<()> {
    let listing = walkdir::WalkDir::new(site).min_depth(1).sort_by_file_name();
    let files = listing.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut hash = Sha256::new();
    for file in &files {
        hash.update(Sha256::digest(fs::read(file.path())?));
    }
    let digits: String = hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    let build = format!("build-{digits}");
    for file in &files {
        let (path, name) = (file.path(), file.file_name());
        if path.extension().is_some_and(|extension| extension == "js") {
            fill_in(path, BUILD_MARK, &build)?;
            for import in ["from \"./", "from './"] {
                fill_in(path, import, &format!("{import}{build}-"))?;
            }
        }
        // A browser looks for a new worker at the old one's address.
        if (is_code(path) && name != WORKER) || name == "style.css" {
            fs::rename(path, site.join(format!("{build}-{}", name.display())))?;
        }
    }
    fill_in(&site.join("index.html"), BUILD_MARK, &build)
}

/// Tells the service worker which files make up this build.
fn list_for_offline(site: &Path) -> Result<()> {
    let worker = site.join(WORKER);
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(site) {
        let path = entry?.into_path();
        if path.is_file() && path != worker {
            let hash = Sha256::digest(fs::read(&path)?);
            let name = path
                .strip_prefix(site)?
                .to_string_lossy()
                .replace('\\', "/")
                .replace("index.html", "./");
            let integrity =
                is_code(&path).then(|| format!("sha256-{}", BASE64_STANDARD.encode(hash)));
            files.insert(name, integrity.unwrap_or_default());
        }
    }
    fill_in(&worker, "{{files}}", &serde_json::to_string(&files)?)
}

/// Puts a `.gz` beside each file of code, and returns how many bytes a visitor fetches.
/// The rest is small, and may be edited in place.
fn compress(folder: &Path) -> Result<u64> {
    let mut total = 0;
    for entry in fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()? {
        let mut path = entry.path();
        if path.is_dir() {
            total += compress(&path)?;
            continue;
        }
        if is_code(&path) {
            // More passes take minutes and save little.
            let options =
                zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
            let (code, mut packed) = (fs::read(&path)?, Vec::new());
            zopfli::compress(options, zopfli::Format::Gzip, code.as_slice(), &mut packed)?;
            path.add_extension("gz");
            fs::write(&path, packed)?;
        }
        total += fs::metadata(path)?.len();
    }
    Ok(total)
}
