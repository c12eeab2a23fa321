//! What keeps a server on the open internet safe, and a room unbothered by its neighbours.

mod browsers;
mod connections;
mod guesses;
mod noise;
mod tokens;

use std::time::Duration;

/// Whether `work` is still waiting after a moment. A slow machine can only make that truer.
async fn is_held_up(work: impl Future) -> bool {
    tokio::time::timeout(Duration::from_millis(500), work).await.is_err()
}
