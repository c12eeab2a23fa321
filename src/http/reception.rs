//! HTTP on one connection. A request under way takes five times the memory of an open socket, so when a whole room
//! arrives at once, its connections wait without buffers and start their first request by turns.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use futures_util::FutureExt;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    sync::{Notify, Semaphore, SemaphorePermit, watch},
    time::timeout,
};

use super::{admission::admit, connections::Client, proxy};
use crate::{api::context::App, domain::limits};

/// Shared out among the newcomers that are under way. Any large number would do.
const SHARES: usize = 1 << 24;

pub struct Reception {
    app: App,
    routes: TowerToHyperService<Router>,
    shares: Semaphore,
}

impl Reception {
    pub fn new(app: App, routes: Router) -> Self {
        Self { app, routes: TowerToHyperService::new(routes.with_state(())), shares: Semaphore::new(SHARES) }
    }

    /// Serves the client until it leaves, becomes a socket, or is idle once `stopping` has changed.
    pub async fn attend(self: Arc<Self>, client: impl Client, peer: SocketAddr, mut stopping: watch::Receiver<()>) {
        let settings = &self.app.settings;
        // This also ends an idle connection, and a proxy would not expect that.
        let patience =
            (!proxy::is_trusted(peer.ip(), &settings.trusted_proxies)).then_some(settings.tolerance.patience);
        tokio::select! {
            biased;
            spoke = timeout(patience.unwrap_or(Duration::MAX), client.speaks()) => if spoke.is_err() { return },
            _ = stopping.changed() => return,
        }
        let turn = (self.app.departure.begin_work(), self.turn().await);
        let replied = &Notify::new();
        let service = service_fn(|request| {
            admit(self.app.clone(), &self.routes, peer, request).inspect(|_| replied.notify_one())
        });
        // Boxed, so that a connection that is still waiting does not carry the room for it.
        let mut connection = Box::new(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(patience)
                .max_header_size(limits::HEADER_BYTES)
                .serve_connection(TokioIo::new(client), service)
                .with_upgrades(),
        );
        tokio::select! {
            biased;
            _ = &mut connection => return,
            _ = timeout(Duration::from_millis(limits::NEWCOMER_TURN_MS), replied.notified()) => drop(turn),
        }
        tokio::select! {
            biased;
            _ = &mut connection => return,
            _ = stopping.changed() => std::pin::Pin::new(&mut *connection).graceful_shutdown(),
        }
        connection.await.ok();
    }

    /// The larger the crowd, the more go at once, so that any crowd takes about the same number of transactions.
    async fn turn(self: &Arc<Self>) -> Option<SemaphorePermit<'_>> {
        let at_once = (Arc::strong_count(self) / limits::NEWCOMER_FRACTION).max(limits::NEWCOMERS);
        let share = self.shares.acquire_many((SHARES / at_once) as u32);
        timeout(Duration::from_millis(limits::NEWCOMER_WAIT_MS), share).await.ok()?.ok()
    }
}
