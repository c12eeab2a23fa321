//! Accepting only as many connections as there is room for, and dropping a client that stops reading.

use std::{
    future::poll_fn,
    io::{self, IoSlice},
    net::SocketAddr,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use axum::serve::Listener;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::{TcpListener, TcpStream},
    time::{Sleep, sleep},
};

use super::proxy;
use crate::{api::context::App, throttle::Seat};

pub struct Gate {
    pub tcp: TcpListener,
    pub app: App,
}

impl Listener for Gate {
    type Io = Connection;
    type Addr = SocketAddr;

    /// While the node is full, newcomers wait in the kernel's backlog.
    async fn accept(&mut self) -> (Connection, SocketAddr) {
        let (seats, settings) = (&self.app.throttle.connections, &self.app.settings);
        loop {
            let seat = seats.next_free().await;
            let (stream, peer) = Listener::accept(&mut self.tcp).await;
            let carries_everyone =
                peer.ip().to_canonical().is_loopback() || proxy::is_trusted(peer.ip(), &settings.trusted_proxies);
            if let Some(seat) = if carries_everyone { Some(seat) } else { seats.give(seat, peer.ip()) } {
                // It fails only on a connection that has already closed.
                stream.set_nodelay(true).ok();
                return (Connection { stream, patience: settings.tolerance.patience, stall: None, _seat: seat }, peer);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.tcp.local_addr()
    }
}

/// A connection, plain or encrypted.
pub trait Client: AsyncRead + AsyncWrite + Unpin + Send + 'static {
    /// Waits until there may be something to read, without a buffer to read it into.
    fn speaks(&self) -> impl Future<Output = io::Result<()>> + Send;
}

impl Client for Connection {
    fn speaks(&self) -> impl Future<Output = io::Result<()>> + Send {
        poll_fn(|cx| self.stream.poll_read_ready(cx))
    }
}

/// It holds its seat as a WebSocket too.
pub struct Connection {
    stream: TcpStream,
    patience: Duration,
    /// Runs while the client takes nothing of what there is to send.
    stall: Option<Pin<Box<Sleep>>>,
    _seat: Seat,
}

impl Connection {
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.stream.local_addr()
    }

    fn unless_stalled(&mut self, cx: &mut Context, written: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        let stall = self.stall.get_or_insert_with(|| Box::pin(sleep(self.patience)));
        stall.as_mut().poll(cx).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, into: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, into)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.unless_stalled(cx, written)
    }

    fn poll_write_vectored(mut self: Pin<&mut Self>, cx: &mut Context, parts: &[IoSlice]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, parts);
        self.unless_stalled(cx, written)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
