//! A WebSocket that never blocks its owner.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use hyper::header::{HeaderValue, SEC_WEBSOCKET_PROTOCOL, USER_AGENT};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream, client_async_tls_with_config};
use url::{Origin, Url};

use super::dial::{self, Fault};
use crate::transport::Detail;
use crate::transport::platform::{Payload, Socket, SocketEvent};
use crate::transport::wire::MAX_MESSAGE_BYTES;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const PING_AFTER: Duration = Duration::from_secs(25);
/// A pong is overdue by then, so the connection is dead.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const READ_BUFFER_BYTES: usize = 8 * 1024;
/// Some seconds of a host's play in a full room.
const MAX_QUEUED_OUT: usize = 32_768;
const MAX_QUEUED_IN: usize = 1024;

pub(super) struct WebSocket {
    outgoing: Option<mpsc::Sender<Payload>>,
    events: mpsc::Receiver<SocketEvent>,
    overflowed: bool,
}

impl WebSocket {
    pub(super) fn open(url: &Url, subprotocol: Option<&'static str>) -> Self {
        let (outgoing, to_send) = mpsc::channel(MAX_QUEUED_OUT);
        let (report, events) = mpsc::channel(MAX_QUEUED_IN);
        let url = url.clone();
        super::RUNTIME.spawn(async move {
            let cause = run(&url, subprotocol, to_send, &report).await.err();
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
    subprotocol: Option<&'static str>,
    mut to_send: mpsc::Receiver<Payload>,
    report: &mpsc::Sender<SocketEvent>,
) -> Result<(), String> {
    let socket = tokio::select! {
        connected = in_time(CONNECT_TIMEOUT, connect(url, subprotocol)) => {
            connected?.map_err(|fault| dial::root_cause(&*fault))?
        }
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

type EarlyDial = (Origin, JoinHandle<Result<TcpStream, Fault>>);

fn early_dials() -> MutexGuard<'static, Vec<EarlyDial>> {
    static DIALS: Mutex<Vec<EarlyDial>> = Mutex::new(Vec::new());
    DIALS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn preconnect(url: &Url) {
    let mut dials = early_dials();
    dials.retain(|it| it.0 != url.origin());
    dials.push((url.origin(), super::RUNTIME.spawn(reach(url.clone()))));
}

async fn reach(url: Url) -> Result<TcpStream, Fault> {
    let scheme = if url.scheme() == "wss" { "https" } else { "http" };
    let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default());
    let server = format!("{scheme}://{host}:{}", port.unwrap_or_default()).parse()?;
    Ok(dial::connect(server).await?.into_inner())
}

async fn connect(
    url: &Url,
    subprotocol: Option<&'static str>,
) -> Result<WebSocketStream<MaybeTlsStream<TcpStream>>, Fault> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let mut request = url.as_str().into_client_request()?;
    request.headers_mut().insert(USER_AGENT, dial::USER_AGENT);
    request
        .headers_mut()
        .extend(subprotocol.map(|it| (SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(it))));
    let is_tls = url.scheme() == "wss";
    let tls =
        async { Ok(if is_tls { Connector::Rustls(dial::tls().await?) } else { Connector::Plain }) };
    let early = early_dials().extract_if(.., |it| it.0 == url.origin()).next();
    let tcp = async {
        match early {
            Some((_, dial)) => dial.await?,
            None => reach(url.clone()).await,
        }
    };
    let (stream, tls) = tokio::try_join!(tcp, tls)?;
    let opened = client_async_tls_with_config(request, stream, Some(config), Some(tls)).await;
    Ok(opened.map_err(describe)?.0)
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
