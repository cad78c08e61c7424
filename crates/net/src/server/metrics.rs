//! `/metrics`, in Prometheus's text format. No room code or address appears in it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::lock;
use crate::transport::wire::Refusal;

pub(super) const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

#[derive(Default)]
pub(super) struct Metrics {
    connections: AtomicU64,
    signals: AtomicU64,
    relayed_messages: AtomicU64,
    relayed_bytes: AtomicU64,
    uploaded_bytes: AtomicU64,
    index_requests: AtomicU64,
    fragment_requests: AtomicU64,
    /// By quoted reason.
    refusals: Mutex<BTreeMap<String, u64>>,
}

impl Metrics {
    pub(super) fn connected(&self) {
        self.connections.fetch_add(1, Relaxed);
    }

    pub(super) fn signalled(&self) {
        self.signals.fetch_add(1, Relaxed);
    }

    pub(super) fn relayed(&self, bytes: usize) {
        self.relayed_messages.fetch_add(1, Relaxed);
        self.relayed_bytes.fetch_add(bytes as u64, Relaxed);
    }

    pub(super) fn uploaded(&self, bytes: usize) {
        self.uploaded_bytes.fetch_add(bytes as u64, Relaxed);
    }

    pub(super) fn gave_index(&self) {
        self.index_requests.fetch_add(1, Relaxed);
    }

    pub(super) fn gave_fragments(&self) {
        self.fragment_requests.fetch_add(1, Relaxed);
    }

    pub(super) fn refused(&self, refusal: Refusal) {
        let mut refusals = lock(&self.refusals);
        *refusals.entry(serde_json::json!(refusal).to_string()).or_default() += 1;
    }

    pub(super) fn render(&self, rooms: usize, peers: usize, broadcasts: usize) -> String {
        let mut text = String::new();
        for (name, help, value) in [
            ("rooms", "Rooms open now.", rooms as u64),
            ("peers", "Peers in rooms now.", peers as u64),
            ("connections_total", "Peers let into a room.", self.connections.load(Relaxed)),
            ("signals_total", "Signalling messages passed on.", self.signals.load(Relaxed)),
            ("relayed_messages_total", "Packets relayed.", self.relayed_messages.load(Relaxed)),
            ("relayed_bytes_total", "Bytes relayed.", self.relayed_bytes.load(Relaxed)),
            ("broadcasts", "Broadcasts kept now.", broadcasts as u64),
            (
                "uploaded_bytes_total",
                "Bytes that hosts have uploaded.",
                self.uploaded_bytes.load(Relaxed),
            ),
            (
                "index_requests_total",
                "Requests for a broadcast's index.",
                self.index_requests.load(Relaxed),
            ),
            (
                "fragment_requests_total",
                "Requests for fragments.",
                self.fragment_requests.load(Relaxed),
            ),
        ] {
            describe(&mut text, name, help);
            _ = writeln!(text, "tandem_{name} {value}");
        }
        describe(&mut text, "refusals_total", "Connections refused or cut off.");
        for (reason, count) in &*lock(&self.refusals) {
            _ = writeln!(text, "tandem_refusals_total{{reason={reason}}} {count}");
        }
        text
    }
}

fn describe(text: &mut String, name: &str, help: &str) {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    _ = writeln!(text, "# HELP tandem_{name} {help}\n# TYPE tandem_{name} {kind}");
}
