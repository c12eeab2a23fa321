//! The listening sockets, tuned for a whole room arriving at once.

use std::{io, net::SocketAddr};

use any_spawner::Executor;
use axum::{
    Router,
    extract::{Request, State},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Redirect, Response},
    serve::{Listener, ListenerExt},
};
use axum_extra::headers::{HeaderMapExt, Host};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::{router::router, tls::TlsListener};
use crate::{
    api::context::App,
    domain::limits::LISTEN_BACKLOG,
    https::{Certificates, Https},
    views::address::PhoneAddress,
};

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

/// Serves plain HTTP until `stop` completes and the requests under way have finished.
pub async fn serve(listener: TcpListener, app: App, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
    let routes = match app.settings.public_url.clone().filter(|url| url.starts_with("https:")) {
        Some(url) if serves_https_itself(&app) => {
            router(app).layer(from_fn_with_state(PhoneAddress(url), send_to_https))
        }
        _ => router(app),
    };
    run(listener, routes, |connection| connection, stop).await
}

/// Behind a proxy, the plain port is where HTTPS arrives.
fn serves_https_itself(app: &App) -> bool {
    let is_public = |https: &Https| !matches!(https.certificates, Certificates::Local(_));
    app.settings.https.as_ref().is_some_and(is_public) && app.settings.trusted_proxies.is_empty()
}

/// The same over TLS, if the server has an HTTPS port.
pub async fn serve_tls(
    listener: Option<TcpListener>,
    app: App,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    let Some((listener, https)) = listener.zip(app.settings.https.clone()) else { return Ok(()) };
    tokio::spawn(https.certificates.clone().keep_fresh());
    run(TlsListener::new(listener, https.certificates), router(app), |connection| connection.get_ref().0, stop).await
}

async fn run<L: Listener<Addr = SocketAddr>>(
    listener: L,
    routes: Router,
    socket: fn(&L::Io) -> &TcpStream,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    // Rendering needs it. It fails only when another listener in this process has already set it.
    Executor::init_tokio().ok();
    let listener = listener.tap_io(move |connection| {
        // It fails only on a connection that has already closed.
        socket(connection).set_nodelay(true).ok();
    });
    axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()).with_graceful_shutdown(stop).await
}

/// Redirects a request for the server's domain. One for its address, such as a health check, is served.
async fn send_to_https(State(public): State<PhoneAddress>, request: Request, next: Next) -> Response {
    match request.headers().typed_get::<Host>().zip(request.uri().path_and_query()) {
        Some((host, path)) if host.hostname().eq_ignore_ascii_case(public.host()) => {
            Redirect::temporary(&public.url(path.as_str())).into_response()
        }
        _ => next.run(request).await,
    }
}
