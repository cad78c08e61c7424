//! `tandem serve`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{Failure, Printer};
use crate::server::{Config, IceOffer, Limits, Server, Site};
use crate::transport::reachable_address;

const MAX_SECRET_BYTES: u64 = 1024;
/// Standard streams, the listener, the runtime's own, and connections that are being refused.
const SPARE_FILES: u64 = 64;

#[derive(Args)]
pub(super) struct ServeArgs {
    /// HOST:PORT, a host or a port
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:3536")]
    listen: String,
    /// A STUN or TURN server to hand to clients, or `none`; repeatable
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
    /// coturn's shared secret, for minting time-limited logins
    #[arg(long, value_name = "FILE")]
    turn_secret_file: Option<PathBuf>,
    /// A secret that all the servers of a pool share, without which a pool cannot list rooms
    #[arg(long, value_name = "FILE")]
    pool_secret_file: Option<PathBuf>,
    /// Take each client's address from X-Forwarded-For; only the proxy may reach the port
    #[arg(long)]
    behind_proxy: bool,
    /// Also give out the browser build in this folder
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn run(args: &ServeArgs, printer: Printer) -> Result<(), Failure> {
    let read = |file: &Option<PathBuf>, whose| {
        file.as_deref().map(|it| read_secret(it, whose)).transpose()
    };
    let secret = read(&args.turn_secret_file, "TURN")?;
    let config = Config {
        limits: args.limits,
        max_connections: make_room_for_connections(&args.limits, printer),
        ice: IceOffer::new(&args.ice, secret)?,
        behind_proxy: args.behind_proxy,
        pool_secret: read(&args.pool_secret_file, "pool")?,
        embedded: false,
        site: load_site(args.web.as_deref())?.map(Site::meeting_here),
    };
    let server = Server::start(&args.listen, config)?;
    let address = server.address();
    let url = format!("ws://{}", reachable_address(address));
    let page = args.web.as_ref().map(|_| format!("http://{}/", reachable_address(address)));
    let mut words = format!("Serving rooms on {address}. Players meet here with --server {url}");
    words.extend(page.iter().map(|page| format!("\nThe browser build is at {page}")));
    server
        .run_until_signalled(|| {
            printer.emit("serving", json!({"address": address, "url": url, "web": page}), words)
        })
        .map_err(|error| Failure::new(format!("cannot wait for a signal to stop: {error}")))
}

/// A common soft limit of 1,024 files would hold a twentieth of the rooms.
fn make_room_for_connections(limits: &Limits, printer: Printer) -> Option<usize> {
    let rooms = u64::from(limits.max_rooms);
    let wanted = rooms * u64::from(limits.max_peers_per_room) + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted)
        .inspect_err(|it| {
            printer.warning(format_args!("cannot raise the limit on open files: {it}"))
        })
        .ok()?;
    let connections = files.saturating_sub(SPARE_FILES);
    let for_duels = (2 * rooms + SPARE_FILES).min(wanted);
    if files < for_duels {
        printer.warning(format_args!(
            "the limit of {files} open files allows {connections} connections, and more will be refused; \
             for {rooms} rooms, raise it to {for_duels} or more (ulimit -n, or LimitNOFILE in systemd)"
        ));
    }
    (files < wanted).then(|| usize::try_from(connections).ok()).flatten()
}

pub(super) fn load_site(folder: Option<&Path>) -> Result<Option<Site>, Failure> {
    let load = |folder| Site::load(folder).map_err(|error| Failure::in_file(folder, error));
    folder.map(load).transpose()
}

fn read_secret(path: &Path, whose: &str) -> Result<String, Failure> {
    let mut text = String::new();
    let length = File::open(path)
        .and_then(|file| file.take(MAX_SECRET_BYTES + 1).read_to_string(&mut text))
        .map_err(|error| {
            Failure::in_file(path, format_args!("cannot read the {whose} secret: {error}"))
        })?;
    let secret = text.trim_start_matches('\u{FEFF}').trim();
    if secret.is_empty() || secret.contains(char::is_control) || length as u64 > MAX_SECRET_BYTES {
        let rule = format!("it must hold the {whose} secret alone, as one line of at most");
        return Err(Failure::in_file(path, format_args!("{rule} {MAX_SECRET_BYTES} bytes")));
    }
    Ok(secret.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_read_as_editors_save_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |text: &str| {
            std::fs::write(&file, text).unwrap();
            read_secret(file.path(), "TURN").ok()
        };
        assert_eq!(read("\u{FEFF}s3cret \r\n").as_deref(), Some("s3cret"));
        assert_eq!(["\n", "one\ntwo", &"x".repeat(2000)].map(read), [None, None, None]);
    }
}
