//! Stopping so that nobody notices: say so, send the feeds away, and finish what was accepted.

use std::time::Duration;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, header::CONNECTION},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tokio::time::{sleep, timeout};

use crate::{
    api::{context::App, departure::Departure},
    domain::{error::Code, limits::DRAIN_MS},
};

/// `notice` is the time that a load balancer needs to see that this node is not ready.
pub async fn drain(app: &App, notice: Duration) {
    app.departure.announce();
    sleep(notice).await;
    let finish = async {
        app.departure.close().await;
        // What a client sent before it hung up is in a queue, and no request waits for it.
        app.live.settle().await;
    };
    if timeout(Duration::from_millis(DRAIN_MS), finish).await.is_err() {
        tracing::warn!("stopping with work unfinished, none of which was acknowledged");
    }
}

/// Keeps the node up for each request. Once it is leaving, fails its readiness and keeps no connection alive.
pub(super) async fn attend(State(departure): State<Departure>, request: Request, next: Next) -> Response {
    let _work = departure.begin_work();
    let mut reply = if departure.is_announced() && request.uri().path() == "/healthz" {
        Code::Unavailable.because("This server is stopping.").into_response()
    } else {
        next.run(request).await
    };
    if departure.is_announced() {
        reply.headers_mut().entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
    }
    reply
}
