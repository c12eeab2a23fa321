//! How far this node has got with stopping, and the work that it must finish first.

use tokio::sync::watch::{Receiver, Sender};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Staying,
    /// It says that it is not ready, and still serves whoever comes.
    Announced,
    /// It takes no more connections, and sends its feeds away.
    Closing,
}

#[derive(Clone, Default)]
pub struct Departure {
    stage: Sender<Stage>,
    work: Sender<()>,
}

/// The node does not stop while this is held.
pub struct Work {
    _held: Receiver<()>,
}

impl Departure {
    pub fn announce(&self) {
        self.stage.send_replace(Stage::Announced);
    }

    pub fn is_announced(&self) -> bool {
        *self.stage.borrow() != Stage::Staying
    }

    pub fn begin_work(&self) -> Work {
        Work { _held: self.work.subscribe() }
    }

    /// Returns once all work is done.
    pub async fn close(&self) {
        self.stage.send_replace(Stage::Closing);
        self.work.closed().await;
    }

    /// Completes once `close` has been called.
    pub fn closing(&self) -> impl Future<Output = ()> + use<> {
        let mut stage = self.stage.subscribe();
        async move { _ = stage.wait_for(|&stage| stage == Stage::Closing).await }
    }
}
