//! How a WebSocket or an HTTP request gets to its server.

use std::error::Error;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll};

use futures::future::BoxFuture;
use hyper::Uri;
use hyper::header::HeaderValue;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use tokio::net::TcpStream;
use tower_service::Service;

use crate::transport::SocketUrl;

/// Common firewalls answer 403 to a request that has none.
pub(super) const USER_AGENT: HeaderValue =
    HeaderValue::from_static(concat!("Tandem/", env!("CARGO_PKG_VERSION")));

pub(super) type Fault = Box<dyn Error + Send + Sync>;

/// It trusts the system's roots and the built-in ones.
static TLS: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let mut roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(
        deprecated,
        reason = "WebRTC needs ring, and a second provider would double the build"
    )]
    let config =
        ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring has both versions")
            .with_root_certificates(roots)
            .with_no_client_auth();
    Arc::new(config)
});

static PROXIES: LazyLock<Matcher> = LazyLock::new(Matcher::from_env);

/// The first call takes 300 ms on macOS, which the thread that carries play cannot spare.
pub(super) async fn tls() -> Result<Arc<ClientConfig>, Fault> {
    Ok(tokio::task::spawn_blocking(|| TLS.clone()).await?)
}

/// The fault at the bottom, which is the one that says something.
pub(super) fn root_cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&it| it.source()).last().unwrap_or(error).to_string()
}

/// hyper's connector races IPv4 against an IPv6 address that is slow to answer (RFC 8305).
fn tcp(host: &str) -> HttpConnector {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    connector.enforce_http(false);
    // It reports the last fault, and "no IPv6 here" must not hide the one that matters.
    let leaves_link = |ip: IpAddr| matches!(ip, IpAddr::V6(ip) if !ip.is_loopback() && !ip.is_unicast_link_local());
    if host.contains('.') && !super::adapters::addresses().into_iter().any(leaves_link) {
        connector.set_local_address(Some(Ipv4Addr::UNSPECIFIED.into()));
    }
    connector
}

/// Only TLS to a server beyond this network goes through a proxy.
pub(super) async fn connect(server: Uri) -> Result<TokioIo<TcpStream>, Fault> {
    let host = server.host().unwrap_or_default();
    let is_far = format!("wss://{host}").parse().is_ok_and(|url: SocketUrl| !url.is_local());
    let Some(proxy) =
        PROXIES.intercept(&server).filter(|_| is_far && server.scheme_str() == Some("https"))
    else {
        return Ok(tcp(host).call(server).await?);
    };
    let server = format!("https://{host}:{}", server.port_u16().unwrap_or(443)).parse()?;
    let (address, tcp) = (proxy.uri().clone(), tcp(proxy.uri().host().unwrap_or_default()));
    let stream: Result<_, Fault> = match address.scheme_str() {
        Some("http") => {
            let headers = [(hyper::header::USER_AGENT, USER_AGENT)].into_iter();
            let login =
                proxy.basic_auth().map(|it| (hyper::header::PROXY_AUTHORIZATION, it.clone()));
            Tunnel::new(address, tcp)
                .with_headers(headers.chain(login).collect())
                .call(server)
                .await
                .map_err(Fault::from)
        }
        Some("socks5" | "socks5h") => {
            let mut socks = SocksV5::new(address, tcp);
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.into(), password.into());
            }
            socks.call(server).await.map_err(Fault::from)
        }
        _ => Err("it must begin with http:// or socks5://".into()),
    };
    stream.map_err(|fault| format!("the proxy in HTTPS_PROXY: {}", root_cause(&*fault)).into())
}

/// `connect`, as hyper takes it.
#[derive(Clone)]
pub(super) struct Connector;

impl Service<Uri> for Connector {
    type Response = TokioIo<TcpStream>;
    type Error = Fault;
    type Future = BoxFuture<'static, Result<Self::Response, Fault>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Fault>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, server: Uri) -> Self::Future {
        Box::pin(connect(server))
    }
}
