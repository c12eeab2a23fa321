//! The listening sockets, tuned for a whole room arriving at once.

use std::{io, net::SocketAddr, pin::pin, sync::Arc};

use any_spawner::Executor;
use axum::{
    Router,
    extract::{Request, State},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Redirect, Response},
    serve::Listener,
};
use axum_extra::headers::{HeaderMapExt, Host};
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::watch,
};

use super::{
    connections::{Client, Gate},
    reception::Reception,
    router::router,
    tls::TlsListener,
};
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
    let routes = match app.settings.public_url.clone().filter(PhoneAddress::is_https) {
        Some(url) if serves_https_itself(&app) => router(app.clone()).layer(from_fn_with_state(url, send_to_https)),
        _ => router(app.clone()),
    };
    run(Gate { tcp: listener, app: app.clone() }, routes, &app, stop).await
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
    let listener = TlsListener::new(Gate { tcp: listener, app: app.clone() }, https.certificates);
    run(listener, router(app.clone()), &app, stop).await
}

/// `axum::serve`, but with limits on headers, which it has no way to set, and with newcomers let in by turns.
async fn run(
    mut listener: impl Listener<Io: Client, Addr = SocketAddr>,
    routes: Router,
    app: &App,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    // Rendering needs it. It fails only when another listener in this process has already set it.
    Executor::init_tokio().ok();
    let reception = Arc::new(Reception::new(app.clone(), routes));
    let (stopping, mut stop) = (watch::Sender::new(()), pin!(stop));
    loop {
        let (client, peer) = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        tokio::spawn(reception.clone().attend(client, peer, stopping.subscribe()));
    }
    drop(listener);
    stopping.send_replace(());
    stopping.closed().await;
    Ok(())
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
