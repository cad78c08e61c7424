//! From a TCP connection to a session, by way of HTTP.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Query, Request, State, WebSocketUpgrade};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header::UPGRADE};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::Listener;
use axum::{Extension, Router};
use futures::{SinkExt, StreamExt};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use matchbox_protocol::PeerId;
use matchbox_signaling::{NoCallbacks, SignalingTopology, WsStateMeta};
use serde::Deserialize;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::limits::PerAddress;
use super::rooms::Backlog;
use super::session::{Ticket, Topology};
use super::{Shared, lock, metrics, web};
use crate::transport::wire::{Entrance, Refusal};

/// A connection has this long to become a WebSocket, or to fetch its page.
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// For the browser build on a slow line.
const DOWNLOAD_TIME: Duration = Duration::from_secs(300);
/// Requests in progress may exceed an address's limit on connections by this many, so that it
/// can still be told why it is refused.
const SPARE_REQUESTS: u32 = 16;
const MAX_REQUEST_BYTES: usize = 16 * 1024;
const MAX_ROOM_NAME_BYTES: usize = 128;
const READ_BUFFER_BYTES: usize = 4 * 1024;
const FAREWELL_TIME: Duration = Duration::from_millis(500);

pub(super) async fn run(mut listener: TcpListener, shared: Arc<Shared>) {
    let routes = Router::new()
        .route("/health", get("ok\n"))
        .route("/metrics", get(show_metrics))
        .route("/", get(upgrade))
        .route("/{room}", get(upgrade))
        // `merge` would drop the default one, and with it the files in folders.
        .fallback(async || StatusCode::NOT_FOUND)
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), give_file))
        .merge(if shared.config.embedded { Router::new() } else { web::routes() })
        .with_state(Arc::clone(&shared));
    let config = &shared.config;
    let requests = PerAddress::new(if config.behind_proxy {
        u32::MAX
    } else {
        config.limits.max_connections_per_address.saturating_add(SPARE_REQUESTS)
    });
    let mut stopping = shared.stopping.subscribe();
    loop {
        let (stream, client) = tokio::select! {
            connection = Listener::accept(&mut listener) => connection,
            _ = stopping.wait_for(|&stop| stop) => return,
        };
        let Some(permit) = requests.take(client.ip()) else { continue };
        _ = stream.set_nodelay(true);
        let routes = TowerToHyperService::new(routes.clone());
        let download = Download::default();
        let (mark, behind_proxy) = (download.clone(), config.behind_proxy);
        let service = service_fn(move |mut request: hyper::Request<_>| {
            let forwarded = forwarded_for(request.headers()).filter(|_| behind_proxy);
            request.extensions_mut().insert(mark.clone());
            request.extensions_mut().insert(ClientAddress(forwarded.unwrap_or(client.ip())));
            routes.call(request)
        });
        let connection = http1::Builder::new()
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            let mut connection = std::pin::pin!(connection);
            if timeout(REQUEST_TIME, &mut connection).await.is_err() {
                // One that is kept alive may be in the middle of a request.
                connection.as_mut().graceful_shutdown();
                let is_download = download.0.load(Ordering::Relaxed);
                _ = timeout(if is_download { DOWNLOAD_TIME } else { REQUEST_TIME }, connection)
                    .await;
            }
            drop(permit);
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct ClientAddress(pub(super) IpAddr);

/// Whether a connection has asked for one of the site's files.
#[derive(Clone, Default)]
struct Download(Arc<AtomicBool>);

/// Comes before the rooms, whose names are paths too.
async fn give_file(
    State(shared): State<Arc<Shared>>,
    Extension(download): Extension<Download>,
    request: Request,
    next: Next,
) -> Response {
    let is_fetch = matches!(*request.method(), Method::GET | Method::HEAD)
        && !request.headers().contains_key(UPGRADE);
    let site = shared.config.site.as_ref().filter(|_| is_fetch);
    match site.map(|site| site.respond(request.uri().path(), request.headers())) {
        Some(Some(file)) => {
            download.0.store(true, Ordering::Relaxed);
            file
        }
        Some(None) if !matches!(request.uri().path(), "/health" | "/metrics") => {
            (StatusCode::NOT_FOUND, "there is no such file\n").into_response()
        }
        _ => next.run(request).await,
    }
}

async fn show_metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let (rooms, peers) = shared.rooms().count();
    let broadcasts = lock(&shared.broadcasts).count();
    ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], shared.metrics.render(rooms, peers, broadcasts))
}

#[derive(Deserialize)]
struct Credentials {
    role: Option<Entrance>,
    id: Option<Uuid>,
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(ClientAddress(from)): Extension<ClientAddress>,
    Query(credentials): Query<Credentials>,
    uri: Uri,
    socket: WebSocketUpgrade,
) -> Response {
    let config = &shared.config;
    let room = if config.embedded { String::new() } else { uri.path().to_owned() };
    if room.len() > MAX_ROOM_NAME_BYTES {
        return (StatusCode::URI_TOO_LONG, "the room's name is too long\n").into_response();
    }
    let permit = shared.connections.take(from);
    let file = Arc::clone(&shared.open_files).try_acquire_owned().ok();
    let permits = permit.ok_or(Refusal::TooManyConnections);
    let permits = permits.and_then(|permit| Ok((permit, file.ok_or(Refusal::ServerFull)?)));
    let peer = credentials.id.unwrap_or_else(Uuid::new_v4);
    let max_bytes = config.limits.max_message_bytes as usize;
    let ticket = Ticket {
        shared,
        entrance: credentials.role,
        challenge: credentials.id.map(|_| Uuid::new_v4()),
        backlog: Arc::default(),
        refusal: permits.as_ref().err().copied(),
    };
    socket
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(max_bytes)
        .max_frame_size(max_bytes)
        .on_upgrade(async move |socket| {
            converse(socket, room, PeerId(peer), ticket).await;
            drop(permits);
        })
}

/// The last entry is the one that our own proxy added. A client can forge those before it.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let header = headers.get_all("x-forwarded-for").iter().next_back()?;
    header.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

async fn converse(socket: WebSocket, room: String, peer_id: PeerId, state: Ticket) {
    let _delays_stopping = state.shared.stopping.subscribe();
    let backlog: Arc<Backlog> = Arc::clone(&state.backlog);
    let (mut sink, receiver) = socket.split();
    let (sender, mut queue) = mpsc::unbounded_channel();
    let session = async {
        let callbacks = NoCallbacks {};
        Topology::state_machine(WsStateMeta { room, peer_id, sender, receiver, callbacks, state })
            .await;
        // Closing at once, with the client's messages unread, would reset the connection and
        // could take the reason with it.
        sleep(FAREWELL_TIME).await;
    };
    let write = async {
        while let Some(Ok::<Message, _>(message)) = queue.recv().await {
            backlog.written(&message);
            if sink.send(message).await.is_err() {
                break;
            }
        }
        _ = sink.close().await;
        std::future::pending::<()>().await;
    };
    tokio::select! { () = session => {}, () = write => {} }
}
