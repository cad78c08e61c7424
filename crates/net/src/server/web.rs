//! The HTTP routes of broadcasts and of the list of rooms.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::HeaderValue;
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use tandem_core::netplay::BroadcastId;
use tokio::time::Instant;

use super::accept::ClientAddress;
use super::denial::Denial;
use super::{Shared, lock, notary};
use crate::transport::live::{self, MAX_FRAGMENT_BYTES};

pub(super) const FOR_A_SECOND: &str = "public, max-age=1";
const FOR_EVER: &str = "public, max-age=31536000, immutable";
const MAX_ADVERT_BYTES: usize = 4096;
const SWEEP_EVERY: Duration = Duration::from_secs(1);

type Server = State<Arc<Shared>>;

pub(super) fn routes() -> Router<Arc<Shared>> {
    let uploads = DefaultBodyLimit::max(MAX_FRAGMENT_BYTES + 1024);
    Router::new()
        .route("/live/{id}", get(show_way).post(upload).layer(uploads))
        .route("/live/{id}/index", get(index))
        .route("/live/{id}/{take}/{run}", get(fragments))
        .route(
            "/list/rooms",
            get(list).post(advertise).layer(DefaultBodyLimit::max(MAX_ADVERT_BYTES)),
        )
        .layer(map_response(open_to_any_page))
}

pub(super) async fn sweep(shared: Arc<Shared>) {
    let mut ticks = tokio::time::interval(SWEEP_EVERY);
    loop {
        let now = ticks.tick().await;
        lock(&shared.broadcasts).forget_old(now);
        shared.rooms().forget_sleepers(now);
    }
}

/// No cookie or login is involved, so a browser build on any site may use them.
async fn open_to_any_page(mut response: Response) -> Response {
    response.headers_mut().insert(ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn read_id(text: &str) -> Result<BroadcastId, Denial> {
    text.parse().map_err(|_| Denial::NoSuchBroadcast)
}

/// For somebody who opens a broadcast's address in a browser.
async fn show_way(State(shared): Server, Path(id): Path<String>) -> Result<Response, Denial> {
    let id = read_id(&id)?;
    Ok(match shared.config.site {
        Some(_) => Redirect::temporary(&format!("../#live={id}")).into_response(),
        None => "This is a Tandem broadcast. Give its address to `tandem watch`, or paste it on the Join screen.\n".into_response(),
    })
}

async fn upload(
    State(shared): Server,
    Extension(ClientAddress(from)): Extension<ClientAddress>,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Json<usize>, Denial> {
    shared.metrics.uploaded(body.len());
    lock(&shared.broadcasts).upload(Instant::now(), from, read_id(&id)?, &body).map(Json)
}

async fn index(State(shared): Server, Path(id): Path<String>) -> Result<impl IntoResponse, Denial> {
    shared.metrics.gave_index();
    let index = lock(&shared.broadcasts).index(Instant::now(), read_id(&id)?)?;
    Ok(([(CACHE_CONTROL, FOR_A_SECOND)], Json(index)))
}

async fn fragments(
    State(shared): Server,
    Path((id, take, run)): Path<(String, u32, String)>,
) -> Result<impl IntoResponse, Denial> {
    shared.metrics.gave_fragments();
    let run = live::read_run(&run).ok_or(Denial::NoSuchFragment)?;
    let bytes = lock(&shared.broadcasts).fragments(read_id(&id)?, take, run);
    Ok(([(CACHE_CONTROL, FOR_EVER)], bytes.ok_or(Denial::NoSuchFragment)?))
}

/// Never cached, since its reader times it.
async fn list(State(shared): Server) -> impl IntoResponse {
    let list = lock(&shared.listings).list(Instant::now());
    ([(CACHE_CONTROL, "no-store")], Json(list))
}

async fn advertise(
    State(shared): Server,
    Extension(ClientAddress(from)): Extension<ClientAddress>,
    body: Bytes,
) -> Result<impl IntoResponse, Denial> {
    lock(&shared.listings)
        .advertise(Instant::now(), from, &body, (&shared.notary, notary::unix_ms()))
        .map(Json)
}
