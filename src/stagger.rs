//! Regular chores for things that start together, such as every room and socket after a deploy.

use std::time::Duration;

use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

/// Ticks once a period, starting in the second half of the first, so that a crowd's chores do not all fall due at once.
pub fn staggered(period: Duration) -> Interval {
    let mut ticks = interval_at(Instant::now() + rand::random_range(period / 2..=period), period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    ticks
}
