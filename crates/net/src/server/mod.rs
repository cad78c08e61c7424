//! The room server: `tandem serve`, and what a host embeds for play on one network.
//!
//! It is a `matchbox_signaling` topology. It accepts connections itself, because that crate's
//! acceptor cannot cap a message's size, shrink its 128 kB buffers or turn off Nagle's algorithm.

mod accept;
mod broadcasts;
mod denial;
mod limits;
mod list;
mod metrics;
mod notary;
mod rooms;
mod session;
#[cfg(feature = "testing")]
pub mod simulated;
mod site;
#[cfg(test)]
mod tests;
mod turn;
mod web;

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, watch};
use uuid::Uuid;

use crate::transport::{Address, Detail, NetworkError};
use broadcasts::Broadcasts;
pub use limits::Limits;
use limits::PerAddress;
use list::Listings;
use metrics::Metrics;
use notary::Notary;
use rooms::Rooms;
pub use site::Site;
pub use turn::IceOffer;

/// How long a stopping server waits for its connections to say goodbye.
const STOP_WAIT: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Config {
    pub limits: Limits,
    /// As many as the limit on open files leaves room for, if that is known.
    pub max_connections: Option<usize>,
    pub ice: IceOffer,
    /// Take a client's address from `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// What the servers of a pool share, so that one takes another's word for who hosts a room.
    pub pool_secret: Option<String>,
    /// A host's own server: one room whatever the path, and one thread.
    pub embedded: bool,
    /// The browser build, if it gives one out.
    pub site: Option<Site>,
}

struct Shared {
    config: Config,
    /// Tells this run from any other at the same address.
    id: u64,
    started: Instant,
    rooms: Mutex<Rooms>,
    broadcasts: Mutex<Broadcasts>,
    listings: Mutex<Listings>,
    notary: Notary,
    /// Checking a code takes 19 MB and a core, so there is one check at a time.
    code_checks: Semaphore,
    connections: PerAddress,
    open_files: Arc<Semaphore>,
    metrics: Metrics,
    /// Each connection holds a receiver until it has ended.
    stopping: watch::Sender<bool>,
}

impl Shared {
    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        lock(&self.rooms)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Serves until it is dropped.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
    runtime: Runtime,
}

impl Server {
    /// `listen` is `HOST:PORT`, a port or a host. If it has no port, an embedded server tries the
    /// usual one and then any.
    pub fn start(listen: &str, config: Config) -> Result<Self, NetworkError> {
        let listener = bind(listen.trim(), config.embedded)?;
        Self::serve(listener, config).map_err(|error| cannot_listen(listen, &error))
    }

    fn serve(listener: TcpListener, config: Config) -> io::Result<Self> {
        let mut builder = Builder::new_multi_thread();
        if config.embedded {
            builder.worker_threads(1);
        }
        let runtime = builder.thread_name("server").enable_all().build()?;
        let address = listener.local_addr()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let shared = Arc::new(Shared {
            connections: PerAddress::new(config.limits.max_connections_per_address),
            open_files: Semaphore::new(config.max_connections.unwrap_or(Semaphore::MAX_PERMITS))
                .into(),
            broadcasts: Mutex::new(Broadcasts::new(config.limits)),
            listings: Mutex::new(Listings::new(&config.limits)),
            notary: Notary(
                config.pool_secret.clone().unwrap_or_else(|| Uuid::new_v4().to_string()).into(),
            ),
            code_checks: Semaphore::new(1),
            config,
            id: Uuid::new_v4().as_u64_pair().1,
            started: Instant::now(),
            rooms: Mutex::default(),
            metrics: Metrics::default(),
            stopping: watch::Sender::new(false),
        });
        runtime.spawn(accept::run(listener, Arc::clone(&shared)));
        runtime.spawn(web::sweep(Arc::clone(&shared)));
        Ok(Self { address, shared, runtime })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Returns at Ctrl-C or, where there is such a thing, SIGTERM. `ready` is called once they are caught.
    pub fn run_until_signalled(self, ready: impl FnOnce()) -> io::Result<()> {
        self.runtime.block_on(async {
            #[cfg(unix)]
            {
                use tokio::signal::unix::{SignalKind, signal};
                let mut interrupt = signal(SignalKind::interrupt())?;
                let mut terminate = signal(SignalKind::terminate())?;
                ready();
                tokio::select! { _ = interrupt.recv() => Ok(()), _ = terminate.recv() => Ok(()) }
            }
            #[cfg(not(unix))]
            {
                ready();
                tokio::signal::ctrl_c().await
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let stopping = &self.shared.stopping;
        stopping.send_replace(true);
        _ = self
            .runtime
            .block_on(async { tokio::time::timeout(STOP_WAIT, stopping.closed()).await });
    }
}

fn bind(listen: &str, any_port_will_do: bool) -> Result<TcpListener, NetworkError> {
    let bare_port = listen.strip_prefix(':').unwrap_or(listen).parse::<u16>();
    let full = bare_port.map_or(listen.to_owned(), |port| format!("0.0.0.0:{port}"));
    let address = full.parse::<Address>()?.to_string();
    let names_port = full.contains(':') && !full.ends_with(']');
    let mut candidates: Vec<_> =
        address.to_socket_addrs().map_err(|error| cannot_listen(&address, &error))?.collect();
    // One address only: a name such as localhost must not slip to its other one when this is taken.
    candidates.sort_by_key(SocketAddr::is_ipv6);
    candidates.truncate(1);
    if any_port_will_do && !names_port {
        candidates.extend(candidates.first().map(|first| SocketAddr::new(first.ip(), 0)));
    }
    TcpListener::bind(candidates.as_slice()).map_err(|error| cannot_listen(&address, &error))
}

fn cannot_listen(address: &str, error: &io::Error) -> NetworkError {
    let address = Detail::new(address);
    match error.kind() {
        io::ErrorKind::AddrInUse => NetworkError::PortInUse { address },
        _ => NetworkError::CannotListen { address, cause: Detail::new(&error.to_string()) },
    }
}
