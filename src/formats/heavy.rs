//! Work on files, kept off the threads that serve the room and off half of the cores.

use std::{sync::LazyLock, thread::available_parallelism};

use tokio::{
    sync::Semaphore,
    task::{JoinError, spawn_blocking},
};

use crate::domain::limits::FILES_AT_ONCE;

static CORES: LazyLock<Semaphore> = LazyLock::new(|| {
    let half = available_parallelism().map_or(1, |cores| cores.get() / 2);
    Semaphore::new(half.clamp(1, FILES_AT_ONCE))
});

/// Fails if `work` panics.
pub async fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, JoinError> {
    let turn = CORES.acquire().await;
    spawn_blocking(move || {
        let _held_until_done = turn;
        work()
    })
    .await
}
