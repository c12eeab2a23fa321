//! The listening socket, tuned for a whole room arriving at once.

use std::{io, net::SocketAddr};

use any_spawner::Executor;
use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};

use super::router::router;
use crate::{api::context::App, domain::limits::LISTEN_BACKLOG};

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

/// Serves until `stop` completes and the requests under way have finished.
pub async fn serve(listener: TcpListener, app: App, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
    // Rendering needs it. It fails only when another node in this process has already set it.
    Executor::init_tokio().ok();
    let listener = listener.tap_io(|connection| {
        // It fails only on a connection that has already closed.
        connection.set_nodelay(true).ok();
    });
    axum::serve(listener, router(app).into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(stop)
        .await
}
