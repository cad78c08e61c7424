//! nginx with `hash ... consistent`: which server of a pool takes a new connection.

use std::collections::BTreeMap;
use std::time::Duration;

use twox_hash::XxHash64;

use super::routes::{Node, Routes};

/// nginx's default `fail_timeout`: how long it shuns a server that has refused a connection.
const FAIL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Proxy {
    failed_at: BTreeMap<Node, Duration>,
}

/// The servers in the order in which they are tried for a path.
pub(super) fn ring(path: &str, mut servers: Vec<Node>) -> Vec<Node> {
    servers.sort_by_key(|server| XxHash64::oneshot(server.0 as u64, path.as_bytes()));
    servers
}

impl Proxy {
    /// `None` where nginx would answer 502.
    pub(super) fn choose(&mut self, ring: &[Node], routes: &Routes) -> Option<Node> {
        ring.iter().copied().find(|&server| {
            if self.failed_at.get(&server).is_some_and(|&at| routes.now <= at + FAIL_TIMEOUT) {
                return false;
            }
            let is_running = routes.nodes[server.0].is_running;
            self.failed_at.extend((!is_running).then_some((server, routes.now)));
            is_running
        })
    }
}
