//! The listening sockets, tuned for a whole room arriving at once.

use std::{io, net::SocketAddr, pin::pin};

use any_spawner::Executor;
use axum::{
    Router,
    extract::{ConnectInfo, Request, State},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Redirect, Response},
    serve::Listener,
};
use axum_extra::headers::{HeaderMapExt, Host};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::watch,
};

use super::{connections::Gate, proxy, router::router, tls::TlsListener};
use crate::{
    api::context::{App, Settings},
    domain::limits::{HEADER_BYTES, LISTEN_BACKLOG},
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
            router(app.clone()).layer(from_fn_with_state(PhoneAddress(url), send_to_https))
        }
        _ => router(app.clone()),
    };
    run(Gate { tcp: listener, app: app.clone() }, routes, &app.settings, stop).await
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
    run(listener, router(app.clone()), &app.settings, stop).await
}

/// `axum::serve`, but with limits on headers, which it has no way to set.
async fn run(
    mut listener: impl Listener<Addr = SocketAddr>,
    routes: Router,
    settings: &Settings,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    // Rendering needs it. It fails only when another listener in this process has already set it.
    Executor::init_tokio().ok();
    let routes: TowerToHyperService<Router> = TowerToHyperService::new(routes.with_state(()));
    let (stopping, mut stop) = (watch::Sender::new(()), pin!(stop));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let routes = routes.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        // This also ends an idle connection, and a proxy would not expect that.
        let patience =
            (!proxy::is_trusted(peer.ip(), &settings.trusted_proxies)).then_some(settings.tolerance.patience);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(patience).max_header_size(HEADER_BYTES);
        let mut stopped = stopping.subscribe();
        tokio::spawn(async move {
            let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
            tokio::select! {
                _ = connection.as_mut() => return,
                _ = stopped.changed() => connection.as_mut().graceful_shutdown(),
            }
            connection.await.ok();
        });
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
