//! Plain HTTP, for broadcasts and the list of rooms.

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use url::Url;

use super::{Detail, system};

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The longest run of fragments that a server with raised limits gives out.
pub(super) const MAX_REPLY_BYTES: usize = 32 << 20;

pub trait Web: Send + Sync {
    /// A POST if there is a body, and otherwise a GET.
    fn request(&self, url: &Url, body: Option<Vec<u8>>) -> Reply;
}

/// Gives the answer once, when it has come. It never blocks.
pub(crate) type Reply = Box<dyn FnMut() -> Option<Result<Vec<u8>, WebError>> + Send>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WebError {
    #[error("{0}")]
    Unreachable(Detail),
    #[error("{why} (HTTP {status})")]
    Refused { status: u16, why: Detail },
}

impl WebError {
    /// Our server's refusals are one line of text. A proxy's are a page.
    pub(crate) fn check(status: u16, body: Vec<u8>) -> Result<Vec<u8>, Self> {
        if status == 200 {
            return Ok(body);
        }
        let text = String::from_utf8_lossy(&body[..body.len().min(300)]);
        let is_ours = !text.trim().is_empty() && !text.contains('<');
        let why =
            if is_ours { text.trim() } else { "it is down, or no Tandem server of this version" };
        Err(Self::Refused { status, why: Detail::new(why) })
    }
}

/// The answer, read as JSON, when it has come.
pub(crate) fn poll_json<T: DeserializeOwned>(reply: &mut Reply) -> Option<Result<T, WebError>> {
    const FOREIGN: &str = "its answer is not that of a Tandem server of this version";
    let foreign = |_| WebError::Unreachable(Detail::new(FOREIGN));
    Some(reply()?.and_then(|body| serde_json::from_slice(&body).map_err(foreign)))
}

pub fn system_web() -> Arc<dyn Web> {
    Arc::new(system::System)
}

/// `segments` under the path of `base`.
pub(super) fn under(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}
