//! A listener that hands over connections once their TLS handshake is done.

use std::{io, net::SocketAddr, time::Duration};

use axum::serve::Listener;
use tokio::{task::JoinSet, time::timeout};
use tokio_rustls::{LazyConfigAcceptor, rustls::server::Acceptor, server::TlsStream};

use super::connections::{Client, Connection, Gate};
use crate::{domain::limits::TLS_HANDSHAKE_MS, https::Certificates};

pub struct TlsListener {
    tcp: Gate,
    certificates: Certificates,
    /// Each runs by itself, so that a slow client holds up no other.
    handshakes: JoinSet<Option<(TlsStream<Connection>, SocketAddr)>>,
}

impl TlsListener {
    pub fn new(tcp: Gate, certificates: Certificates) -> Self {
        Self { tcp, certificates, handshakes: JoinSet::new() }
    }
}

impl Listener for TlsListener {
    type Io = TlsStream<Connection>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        loop {
            tokio::select! {
                (stream, peer) = self.tcp.accept() => {
                    let limit = Duration::from_millis(TLS_HANDSHAKE_MS);
                    let handshake = timeout(limit, shake_hands(stream, self.certificates.clone()));
                    self.handshakes.spawn(async move { Some((handshake.await.ok()??, peer)) });
                }
                Some(finished) = self.handshakes.join_next() => {
                    if let Ok(Some(connection)) = finished {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.tcp.local_addr()
    }
}

impl Client for TlsStream<Connection> {
    async fn speaks(&self) -> io::Result<()> {
        let (connection, session) = self.get_ref();
        // A request may have come with the end of the handshake.
        if session.wants_read() { connection.speaks().await } else { Ok(()) }
    }
}

async fn shake_hands(stream: Connection, certificates: Certificates) -> Option<TlsStream<Connection>> {
    let reached = stream.local_addr().ok()?.ip();
    let started = LazyConfigAcceptor::new(Acceptor::default(), stream).await.ok()?;
    let config = certificates.config_for(&started.client_hello(), reached)?;
    started.into_stream(config).await.ok()
}
