//! A WebSocket that never blocks its owner.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::client_async_tls_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tower_service::Service;
use url::Url;

use super::System;
use crate::transport::Detail;
use crate::transport::platform::{Payload, Platform, Socket, SocketEvent};
use crate::transport::wire::MAX_MESSAGE_BYTES;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const PING_AFTER: Duration = Duration::from_secs(25);
/// A pong is overdue by then, so the connection is dead.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const READ_BUFFER_BYTES: usize = 8 * 1024;
const MAX_QUEUED_OUT: usize = 8192;
const MAX_QUEUED_IN: usize = 1024;

pub(super) struct WebSocket {
    outgoing: Option<mpsc::Sender<Payload>>,
    events: mpsc::Receiver<SocketEvent>,
    overflowed: bool,
}

impl WebSocket {
    pub(super) fn open(url: &Url) -> Self {
        let (outgoing, to_send) = mpsc::channel(MAX_QUEUED_OUT);
        let (report, events) = mpsc::channel(MAX_QUEUED_IN);
        let url = url.clone();
        super::RUNTIME.spawn(async move {
            let cause = run(&url, to_send, &report).await.err();
            let cause = Detail::new(cause.as_deref().unwrap_or("the connection was closed"));
            _ = report.send(SocketEvent::Closed(cause)).await;
        });
        Self { outgoing: Some(outgoing), events, overflowed: false }
    }
}

impl Socket for WebSocket {
    /// A full queue closes the socket, since links rely on a connection having no gaps.
    fn send(&mut self, payload: Payload) {
        let sent = self.outgoing.as_ref().map(|queue| queue.try_send(payload));
        if let Some(Err(mpsc::error::TrySendError::Full(_))) = sent {
            (self.outgoing, self.overflowed) = (None, true);
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        if std::mem::take(&mut self.overflowed) {
            return Some(SocketEvent::Closed(Detail::new("it stopped taking messages")));
        }
        self.events.try_recv().ok()
    }
}

async fn run(
    url: &Url,
    mut to_send: mpsc::Receiver<Payload>,
    report: &mpsc::Sender<SocketEvent>,
) -> Result<(), String> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let connecting = async {
        let stream = connect(url).await?;
        client_async_tls_with_config(url.as_str(), stream, Some(config), None)
            .await
            .map_err(describe)
    };
    let (socket, _) = tokio::select! {
        connected = in_time(CONNECT_TIMEOUT, connecting) => connected??,
        // A dial that nobody wants would take the place of its rival at a server.
        () = report.closed() => return Ok(()),
    };
    _ = report.send(SocketEvent::Opened).await;
    let (mut sink, mut stream) = socket.split();

    let write = async {
        let mut pings = tokio::time::interval(PING_AFTER);
        pings.reset();
        loop {
            let message = tokio::select! {
                _ = pings.tick() => Message::Ping(Vec::new().into()),
                payload = to_send.recv() => match payload {
                    Some(Payload::Text(text)) => Message::text(text),
                    Some(Payload::Binary(bytes)) => Message::binary(bytes),
                    None => return sink.close().await.map_err(describe),
                },
            };
            sink.send(message).await.map_err(describe)?;
        }
    };
    let read = async {
        while let Some(message) = in_time(SILENCE_LIMIT, stream.next()).await? {
            let payload = match message.map_err(describe)? {
                Message::Text(text) => Payload::Text(text.as_str().to_owned()),
                Message::Binary(bytes) => Payload::Binary(bytes.into()),
                Message::Close(_) => break,
                _ => continue,
            };
            _ = report.send(SocketEvent::Message(payload)).await;
        }
        Ok(())
    };
    // Reading goes first, so that a server's last words outlive a failed write.
    tokio::select! { biased; end = read => end, end = write => end }
}

/// hyper's connector races IPv4 against an IPv6 address that is slow to answer (RFC 8305).
async fn connect(url: &Url) -> Result<TcpStream, String> {
    let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default());
    let uri = format!("http://{host}:{}", port.unwrap_or_default()).parse();
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    // It reports the last fault, and "no IPv6 here" must not hide the one that matters.
    let leaves_link = |ip: IpAddr| matches!(ip, IpAddr::V6(ip) if !ip.is_loopback() && !ip.is_unicast_link_local());
    if url.domain().is_some_and(|name| name.contains('.'))
        && !System.addresses().into_iter().any(leaves_link)
    {
        connector.set_local_address(Some(Ipv4Addr::UNSPECIFIED.into()));
    }
    match connector.call(uri.map_err(|_| "its name cannot be read")?).await {
        Ok(stream) => Ok(stream.into_inner()),
        Err(error) => Err(std::error::Error::source(&error).unwrap_or(&error).to_string()),
    }
}

async fn in_time<T>(limit: Duration, task: impl Future<Output = T>) -> Result<T, String> {
    timeout(limit, task).await.map_err(|_| format!("no answer in {} s", limit.as_secs()))
}

fn describe(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered HTTP {}", response.status()),
        other => other.to_string(),
    }
}
