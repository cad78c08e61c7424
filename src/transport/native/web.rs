//! HTTP requests that never block their owner.

use std::error::Error;
use std::sync::LazyLock;

use http_body_util::{BodyExt, Full, Limited};
use hyper::Request;
use hyper::body::Bytes;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use tokio::sync::oneshot;
use url::Url;

use super::System;
use crate::transport::Detail;
use crate::transport::web::{MAX_REPLY_BYTES, Reply, TIME_LIMIT, Web, WebError};

/// It trusts what the WebSockets trust: the system's roots and the built-in ones.
static CLIENT: LazyLock<Client<HttpsConnector<HttpConnector>, Full<Bytes>>> = LazyLock::new(|| {
    let mut roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(
        deprecated,
        reason = "WebRTC needs ring, and a second provider would double the build"
    )]
    let tls = rustls::ClientConfig::builder_with_provider(
        rustls::crypto::ring::default_provider().into(),
    )
    .with_safe_default_protocol_versions()
    .expect("ring has both versions")
    .with_root_certificates(roots)
    .with_no_client_auth();
    let mut tcp = HttpConnector::new();
    tcp.set_nodelay(true);
    tcp.enforce_http(false);
    let connector =
        HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http().enable_http1();
    Client::builder(TokioExecutor::new()).build(connector.wrap_connector(tcp))
});

impl Web for System {
    fn request(&self, url: &Url, body: Option<Vec<u8>>) -> Reply {
        let (url, (sender, mut receiver)) = (url.clone(), oneshot::channel());
        super::RUNTIME.spawn(async move {
            let unreachable = |cause: &str| Err(WebError::Unreachable(Detail::new(cause)));
            _ = sender.send(match tokio::time::timeout(TIME_LIMIT, exchange(&url, body)).await {
                Ok(Ok((status, body))) => WebError::check(status, body),
                Ok(Err(error)) => {
                    let causes =
                        std::iter::successors(Some(&*error as &dyn Error), |&it| it.source());
                    unreachable(&causes.last().map(ToString::to_string).unwrap_or_default())
                }
                Err(_) => unreachable(&format!("no answer in {} s", TIME_LIMIT.as_secs())),
            });
        });
        Box::new(move || receiver.try_recv().ok())
    }
}

async fn exchange(
    url: &Url,
    body: Option<Vec<u8>>,
) -> Result<(u16, Vec<u8>), Box<dyn Error + Send + Sync>> {
    let request =
        if body.is_some() { Request::post(url.as_str()) } else { Request::get(url.as_str()) };
    let response = CLIENT.request(request.body(body.unwrap_or_default().into())?).await?;
    let status = response.status().as_u16();
    let body = Limited::new(response.into_body(), MAX_REPLY_BYTES).collect().await?;
    Ok((status, body.to_bytes().into()))
}
