//! The browser build's files. They are read once, at the start, so no request ever names a path on disk.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use axum::body::Bytes;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONNECTION, CONTENT_ENCODING, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;
use twox_hash::XxHash3_64;

const INDEX: &str = "/index.html";
/// Tells the page where its rooms meet.
const SITE_FILE: &str = "/site.json";
const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 256 << 20;
const CONTENT_TYPES: [(&str, &str); 7] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".json", "application/json"),
    (".wasm", "application/wasm"),
    (".svg", "image/svg+xml"),
    (".png", "image/png"),
];

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("it cannot be read: {0}; name the folder that `cargo xtask web` makes")]
    Io(#[from] io::Error),
    #[error("it has no index.html; name the folder that `cargo xtask web` makes")]
    NoIndex,
    #[error("it holds more than {MAX_FILES} files or {} MiB; name the browser build's own folder", MAX_BYTES >> 20)]
    TooLarge,
}

#[derive(Clone)]
struct File {
    bytes: Bytes,
    tag: String,
}

/// By the path of their URLs.
#[derive(Clone, Default)]
pub struct Site(BTreeMap<String, File>);

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl Site {
    /// Leaves out hidden files, and symbolic links, which could lead out of the folder.
    pub fn load(folder: &Path) -> Result<Self, SiteError> {
        let (mut site, mut entries, mut bytes) = (Self::default(), 0, 0_u64);
        let mut folders = vec![(folder.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let (name, metadata) = (entry.file_name(), entry.metadata()?);
                let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else {
                    continue;
                };
                (entries, bytes) = (entries + 1, bytes.saturating_add(metadata.len()));
                if entries > MAX_FILES || bytes > MAX_BYTES {
                    return Err(SiteError::TooLarge);
                } else if metadata.is_dir() {
                    folders.push((entry.path(), format!("{prefix}/{name}")));
                } else if metadata.is_file() {
                    site.add(format!("{prefix}/{name}"), fs::read(entry.path())?.into());
                }
            }
            if !site.0.contains_key(INDEX) {
                return Err(SiteError::NoIndex);
            }
        }
        Ok(site)
    }

    /// Browsers that host from this site meet at the server that gave it to them.
    pub fn meeting_here(mut self) -> Self {
        self.add(SITE_FILE.to_owned(), Bytes::from_static(br#"{"server": "."}"#));
        self
    }

    fn add(&mut self, path: String, bytes: Bytes) {
        let tag = format!("\"{:016x}\"", XxHash3_64::oneshot(&bytes));
        self.0.insert(path, File { bytes, tag });
    }

    /// Gives the file's `.gz` twin instead, if it has one and the client takes it.
    pub(super) fn respond(&self, path: &str, request: &HeaderMap) -> Option<Response> {
        let path = percent_decode_str(if path == "/" { INDEX } else { path }).decode_utf8().ok()?;
        let plain = self.0.get(path.as_ref())?;
        let header = |name| request.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let takes_gzip = header(ACCEPT_ENCODING).split(',').any(|coding| coding.trim() == "gzip");
        let packed = self.0.get(&format!("{path}.gz")).filter(|_| takes_gzip);
        let file = packed.unwrap_or(plain);
        let known = CONTENT_TYPES.iter().find(|(ending, _)| path.ends_with(ending));
        let headers = [
            (CONTENT_TYPE, known.map_or("application/octet-stream", |known| known.1)),
            (ETAG, &file.tag),
            (CACHE_CONTROL, "no-cache"),
            (VARY, "accept-encoding"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // An idle connection would count against its address's limit.
            (CONNECTION, "close"),
        ];
        Some(if header(IF_NONE_MATCH).contains(&file.tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else {
            (headers, packed.map(|_| [(CONTENT_ENCODING, "gzip")]), file.bytes.clone())
                .into_response()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(files: &[&str]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for name in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, name).unwrap();
        }
        root
    }

    #[test]
    fn gives_out_nothing_outside_its_folder() {
        let root = folder(&["private.txt", "web/index.html", "web/a b/c.js", "web/.env"]);
        #[cfg(unix)]
        for (link, target) in [("web/file", "../private.txt"), ("web/up", "..")] {
            std::os::unix::fs::symlink(target, root.path().join(link)).unwrap();
        }
        let site = Site::load(&root.path().join("web")).unwrap();
        let is_served = |path: &&str| site.respond(path, &HeaderMap::new()).is_some();
        let paths = [
            "/",
            "/a%20b/c.js",
            "/../private.txt",
            "/%2e%2e/private.txt",
            "/file",
            "/up/private.txt",
            "/.env",
        ];
        assert_eq!(paths.into_iter().filter(is_served).collect::<Vec<_>>(), ["/", "/a%20b/c.js"]);
    }

    #[test]
    fn compresses_for_those_who_ask_and_spares_those_who_have_the_file() {
        let site = Site::load(folder(&["index.html", "a.wasm", "a.wasm.gz"]).path()).unwrap();
        let get = |name, value: &str| {
            let request = HeaderMap::from_iter([(name, value.parse().unwrap())]);
            site.respond("/a.wasm", &request).unwrap()
        };
        let (packed, plain) = (get(ACCEPT_ENCODING, "br, gzip"), get(ACCEPT_ENCODING, "br"));
        assert_eq!(packed.headers()[CONTENT_ENCODING], "gzip");
        assert_eq!(packed.headers()[CONTENT_TYPE], "application/wasm");
        assert!(!plain.headers().contains_key(CONTENT_ENCODING));
        let tag = plain.headers()[ETAG].to_str().unwrap();
        assert_eq!(get(IF_NONE_MATCH, tag).status(), StatusCode::NOT_MODIFIED);
        assert_eq!(get(IF_NONE_MATCH, "\"older\"").status(), StatusCode::OK);
    }

    #[test]
    fn refuses_a_folder_that_is_no_browser_build() {
        let root = folder(&["web/index.html"]);
        assert!(matches!(Site::load(root.path()), Err(SiteError::NoIndex)));
        assert!(matches!(Site::load(&root.path().join("missing")), Err(SiteError::Io(_))));
        fs::File::create(root.path().join("web/huge")).unwrap().set_len(MAX_BYTES + 1).unwrap();
        assert!(matches!(Site::load(&root.path().join("web")), Err(SiteError::TooLarge)));
    }
}
