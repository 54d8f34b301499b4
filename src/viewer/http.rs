//! The web server, and the form of its answers.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use anyhow::Context;
use axum::extract::DefaultBodyLimit;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, middleware};
use reasm_base::files::FileError;
use serde::Serialize;
use tokio::runtime::Runtime;

use super::assets;
use super::guard::guard;
use super::secret::Secret;
use crate::interrupt;

/// Tried first, so that an SSH tunnel goes on working from one start to the next.
const USUAL_PORT: u16 = 8060;
/// Room for a network of ten thousand modules.
const MAX_REQUEST_BYTES: usize = 4 << 20;

pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    address: SocketAddr,
    secret: Secret,
}

impl Server {
    pub fn bind(host: IpAddr, port: Option<u16>) -> anyhow::Result<Self> {
        let listener = match port {
            Some(port) => TcpListener::bind((host, port)),
            None => TcpListener::bind((host, USUAL_PORT)).or_else(|_| TcpListener::bind((host, 0))),
        };
        let wanted = SocketAddr::new(host, port.unwrap_or(USUAL_PORT));
        let listener = listener.with_context(|| format!("cannot listen on {wanted}"))?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        interrupt::defer();
        Ok(Self { address: listener.local_addr()?, secret: Secret::new()?, runtime, listener })
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The page's address, with its secret.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}{}", self.secret.root())
    }

    /// Serves the page, with these routes under its `api/`, until the process is told to stop.
    pub fn run(self, routes: Router) -> anyhow::Result<()> {
        let Self { runtime, listener, secret, .. } = self;
        let site = assets::routes(secret.root())
            .nest(&format!("{}api", secret.root()), routes)
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(secret, guard));
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::select! {
                served = axum::serve(listener, site) => served,
                () = interrupt::wait() => Ok(()),
            }
        });
        runtime.shutdown_background();
        Ok(served?)
    }
}

/// What went wrong, as the page shows it.
#[derive(Clone, PartialEq, Serialize)]
pub struct Fault {
    message: String,
    file: Option<String>,
    line: Option<usize>,
}

impl From<&FileError> for Fault {
    fn from(error: &FileError) -> Self {
        Self { message: error.message(), file: Some(error.file().to_owned()), line: error.line() }
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        let plain = || Self { message: format!("{error:#}"), file: None, line: None };
        error.downcast_ref::<FileError>().map_or_else(plain, Self::from)
    }
}

/// Works out `{"Ok": …}` or `{"Err": fault}` off the server's thread. A fault, such as a slip in an
/// edited network, is an answer like any other, so its status is 200.
pub async fn answer<T: Serialize>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Response {
    let respond = |result: anyhow::Result<T>| Json(result.map_err(Fault::from)).into_response();
    let done = tokio::task::spawn_blocking(move || respond(work())).await;
    done.unwrap_or_else(|panic| respond(Err(panic.into())))
}
