//! Doing something at intervals.

use std::time::Duration;

use leptos::prelude::*;

/// In a browser, runs `work` every `millis` until the calling component is removed.
pub fn repeat(millis: u64, work: impl Fn() + Clone + 'static) {
    Effect::new(move || {
        if let Ok(interval) = set_interval_with_handle(work.clone(), Duration::from_millis(millis)) {
            on_cleanup(move || interval.clear());
        }
    });
}
