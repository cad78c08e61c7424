//! Why an HTTP request is turned down. Clients show these words.

use axum::http::StatusCode;
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(super) enum Denial {
    #[display("the request cannot be read; both ends need the same version of Tandem")]
    Unreadable,
    #[display("only the room's host may publish this broadcast")]
    NotPublisher,
    #[display("another host is publishing this broadcast")]
    OtherPublisher,
    #[display("there is no such broadcast; it has not begun, or is long over")]
    NoSuchBroadcast,
    #[display("there is no such fragment")]
    NoSuchFragment,
    #[display("the match is over this server's limit of {_0} bytes a broadcast")]
    TooLong(usize),
    #[display("the server carries as many broadcasts as it may")]
    TooManyBroadcasts,
    #[display("the server lists as many rooms as it may")]
    ListFull,
    #[display(
        "only the room's connected host may list it; the servers of a pool need one --pool-secret-file"
    )]
    NotHost,
    #[display("a later host has listed this room")]
    NotLister,
    #[display("this address has as many of these as the server allows")]
    TooManyFromAddress,
    #[display("the requests come too fast")]
    TooFast,
}

impl Denial {
    pub(super) fn status(self) -> StatusCode {
        match self {
            Self::Unreadable => StatusCode::BAD_REQUEST,
            Self::NotPublisher | Self::NotHost => StatusCode::FORBIDDEN,
            Self::NoSuchBroadcast | Self::NoSuchFragment => StatusCode::NOT_FOUND,
            Self::OtherPublisher | Self::NotLister => StatusCode::CONFLICT,
            Self::TooLong(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooManyFromAddress | Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::TooManyBroadcasts | Self::ListFull => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for Denial {
    /// A crowd that waits for a broadcast to come back should wait at the cache.
    fn into_response(self) -> Response {
        let is_awaited = self.status() == StatusCode::NOT_FOUND;
        let caching = if is_awaited { super::web::FOR_A_SECOND } else { "no-store" };
        (self.status(), [(CACHE_CONTROL, caching)], format!("{self}\n")).into_response()
    }
}
