//! Prometheus metrics. Nothing is recorded until `start`, and no label takes its value from a request.

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::domain::{
    error::{Code, Result},
    ids::SessionId,
    limits::{BURST_BUCKET_SECONDS, METRICS_UPKEEP_MS},
    night::{Command, Move},
};

const BUILD: &str = "pub_trivia_build_info";
const COMMANDS: &str = "pub_trivia_commands_total";
const BURSTS: &str = "pub_trivia_burst_seconds";
const SESSIONS: &str = "pub_trivia_sessions";
const FEEDS: &str = "pub_trivia_feeds";
const CONNECTIONS: &str = "pub_trivia_database_connections";
const FAULTS: &str = "pub_trivia_database_faults_total";
const BACKUPS: &str = "pub_trivia_backups_total";

const KINDS: [&str; 4] = ["join", "answer", "transition", "other"];
const OUTCOMES: [&str; 3] = ["accepted", "refused", "failed"];

static OPEN_FEEDS: AtomicU32 = AtomicU32::new(0);

static RECORDER: LazyLock<PrometheusHandle> = LazyLock::new(|| {
    let recorder = PrometheusBuilder::new().set_buckets(BURST_BUCKET_SECONDS).and_then(|it| it.install_recorder());
    let recorder = recorder.expect("there are buckets, and this is the only recorder");
    describe();
    let unscraped = recorder.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_millis(METRICS_UPKEEP_MS));
            unscraped.run_upkeep();
        }
    });
    recorder
});

pub fn start() {
    LazyLock::force(&RECORDER);
}

fn describe() {
    describe_gauge!(BUILD, "Always 1. The label is the release.");
    describe_counter!(COMMANDS, "Requests to change a session.");
    describe_histogram!(BURSTS, "From the arrival of a burst's first request to its commit.");
    describe_gauge!(SESSIONS, "Sessions in this node's memory.");
    describe_gauge!(FEEDS, "Open WebSockets and long polls.");
    describe_gauge!(CONNECTIONS, "Pooled connections to the database.");
    describe_counter!(FAULTS, "Database operations that failed.");
    describe_counter!(BACKUPS, "Backups of the managed database after a night.");
    gauge!(BUILD, "version" => env!("CARGO_PKG_VERSION")).set(1);
    // A counter that first appears at 1 shows no increase, so an alert would miss the first failure.
    for kind in KINDS {
        OUTCOMES.into_iter().for_each(|outcome| counter!(COMMANDS, "kind" => kind, "outcome" => outcome).increment(0));
    }
    [Code::Unavailable, Code::Internal].into_iter().for_each(|code| faults(code).increment(0));
    [true, false].into_iter().for_each(|saved| backups(saved).increment(0));
}

/// Those open in one pool.
pub struct Connections {
    pub idle: u32,
    pub busy: u32,
}

/// Every metric in Prometheus's text format, given the levels that only the caller can read.
pub fn render(sessions: usize, pools: [(&'static str, Connections); 2]) -> String {
    gauge!(SESSIONS).set(sessions as f64);
    gauge!(FEEDS).set(OPEN_FEEDS.load(Ordering::Relaxed));
    for (name, Connections { idle, busy }) in pools {
        gauge!(CONNECTIONS, "pool" => name, "state" => "idle").set(idle);
        gauge!(CONNECTIONS, "pool" => name, "state" => "busy").set(busy);
    }
    RECORDER.render()
}

/// Tallies a burst first, so that it costs a few counters however many players are in it.
pub fn burst<'a, T>(
    session: SessionId,
    took: Duration,
    commands: impl Iterator<Item = &'a Command>,
    outcomes: &Result<Vec<Result<T>>>,
) {
    let mut tally = [[0_u64; OUTCOMES.len()]; KINDS.len()];
    for (at, command) in commands.enumerate() {
        let kind = match command {
            Command::Join(_) => 0,
            Command::Move(_, Move::Answer(_)) => 1,
            Command::Transition(_) | Command::StaffTransition(_) => 2,
            _ => 3,
        };
        let error = outcomes.as_ref().map_or_else(Some, |outcomes| outcomes[at].as_ref().err());
        tally[kind][error.map_or(0, |error| 1 + usize::from(error.code.is_fault()))] += 1;
    }
    for (kind, counts) in KINDS.into_iter().zip(tally) {
        for (outcome, count) in OUTCOMES.into_iter().zip(counts).filter(|(_, count)| *count > 0) {
            counter!(COMMANDS, "kind" => kind, "outcome" => outcome).increment(count);
            tracing::debug!(%session, kind, outcome, count, ms = took.as_millis() as u64, "burst");
        }
    }
    histogram!(BURSTS).record(took);
}

pub fn faults(code: Code) -> metrics::Counter {
    counter!(FAULTS, "code" => if code == Code::Unavailable { "unavailable" } else { "internal" })
}

pub fn backups(saved: bool) -> metrics::Counter {
    counter!(BACKUPS, "outcome" => if saved { "saved" } else { "failed" })
}

/// Counts as an open feed for as long as it lives.
pub struct OpenFeed(());

impl Default for OpenFeed {
    fn default() -> Self {
        OPEN_FEEDS.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for OpenFeed {
    fn drop(&mut self) {
        OPEN_FEEDS.fetch_sub(1, Ordering::Relaxed);
    }
}
