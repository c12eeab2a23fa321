//! Stopping so that nobody notices: say so, send the feeds away, and finish what was accepted.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::{api::context::App, domain::limits::DRAIN_MS};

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
