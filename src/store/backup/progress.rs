//! Shows that a long backup or restore is getting somewhere.

use std::time::{Duration, Instant};

use crate::domain::limits::{BACKUP_PROGRESS_MS, MEGABYTE};

pub struct Progress {
    doing: &'static str,
    bytes: usize,
    total: Option<usize>,
    last_said: Instant,
}

impl Progress {
    pub fn new(doing: &'static str, total: Option<usize>) -> Self {
        Self { doing, bytes: 0, total, last_said: Instant::now() }
    }

    pub fn advance(&mut self, table: &str, bytes: usize) {
        self.bytes += bytes;
        if self.last_said.elapsed() >= Duration::from_millis(BACKUP_PROGRESS_MS) {
            self.last_said = Instant::now();
            let of = self.total.map_or_default(|total| format!(" of {}", total / MEGABYTE));
            tracing::info!("{} {table}: {}{of} MB", self.doing, self.bytes / MEGABYTE);
        }
    }
}
