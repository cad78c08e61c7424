//! HTTP requests that never block their owner.

use http_body_util::{BodyExt, Full, Limited};
use hyper::Request;
use hyper::body::Bytes;
use hyper::header::USER_AGENT;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::rt::TokioExecutor;
use tokio::sync::{OnceCell, oneshot};
use url::Url;

use super::System;
use super::dial::{self, Connector, Fault};
use crate::transport::Detail;
use crate::transport::web::{MAX_REPLY_BYTES, Reply, TIME_LIMIT, Web, WebError};

type Http = Client<HttpsConnector<Connector>, Full<Bytes>>;

static CLIENT: OnceCell<Http> = OnceCell::const_new();

async fn new_client() -> Result<Http, Fault> {
    let tls = dial::tls().await?.as_ref().clone();
    let connector =
        HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http().enable_http1();
    Ok(Client::builder(TokioExecutor::new()).build(connector.wrap_connector(Connector)))
}

impl Web for System {
    fn request(&self, url: &Url, body: Option<Vec<u8>>) -> Reply {
        let (url, (sender, mut receiver)) = (url.clone(), oneshot::channel());
        super::RUNTIME.spawn(async move {
            let unreachable = |cause: &str| Err(WebError::Unreachable(Detail::new(cause)));
            _ = sender.send(match tokio::time::timeout(TIME_LIMIT, exchange(&url, body)).await {
                Ok(Ok((status, body))) => WebError::check(status, body),
                Ok(Err(error)) => unreachable(&dial::root_cause(&*error)),
                Err(_) => unreachable(&format!("no answer in {} s", TIME_LIMIT.as_secs())),
            });
        });
        Box::new(move || receiver.try_recv().ok())
    }
}

async fn exchange(url: &Url, body: Option<Vec<u8>>) -> Result<(u16, Vec<u8>), Fault> {
    let request =
        if body.is_some() { Request::post(url.as_str()) } else { Request::get(url.as_str()) };
    let request =
        request.header(USER_AGENT, dial::USER_AGENT).body(body.unwrap_or_default().into())?;
    let response = CLIENT.get_or_try_init(new_client).await?.request(request).await?;
    let status = response.status().as_u16();
    let body = Limited::new(response.into_body(), MAX_REPLY_BYTES).collect().await?;
    Ok((status, body.to_bytes().into()))
}
