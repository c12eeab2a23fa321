//! The rules of a night.

pub mod access;
mod answering;
mod controls;
mod corrections;
pub mod dice;
pub mod dry_run;
mod eavesdropping;
mod feed;
mod joining;
mod kinds;
mod outages;
mod pacing;
mod properties;
pub mod recount;
mod resuming;
mod scoring;
mod secrets;
mod sheets;
mod simulated_teams;
mod teams;
mod timers;
mod transitions;
mod trouble;

use axum::http::{HeaderMap, HeaderValue, header::AUTHORIZATION};
use pub_trivia::auth::authority::Authority;
use serde_json::{Value, json};

use crate::fixture::Night;

/// The correction that marks one group of answers, by its key.
fn mark(index: usize, key: &str, verdict: &str) -> Value {
    json!({"type": "marks", "marks": [{"index": index, "group": {"part": 0, "key": key}, "verdict": verdict}]})
}

fn adjust(seat: usize, points: f64) -> Value {
    json!({"type": "adjust", "seat": seat, "points": points, "reason": "Best team name"})
}

/// For putting a transition straight into a node's queue.
fn authority(night: &Night) -> Authority {
    let headers = HeaderMap::from_iter([(AUTHORIZATION, HeaderValue::from_static("Bearer secret"))]);
    Authority::of_secret("secret", &headers, night.id).unwrap()
}
