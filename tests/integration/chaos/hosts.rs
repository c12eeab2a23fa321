//! Two hosts at one night, who press every button at the same moment.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::fixture::{
    Night, Reply, eventually, merged,
    questions::{choice, quiz, timed},
};

/// More than a night gets through.
const QUESTIONS: usize = 100;
const WINDOW_SECONDS: u64 = 2;
/// Players answer within this long of seeing a question, so a fault makes some of them late.
pub const THOUGHT: Duration = Duration::from_millis(1_500);
/// When the hosts close a question: among the answers, at about the moment of its timer, or after that.
const CLOSE_AFTER_MS: [u64; 4] = [1_000, 1_700, 2_500, 2_700];
const REVEAL: Duration = Duration::from_millis(200);

/// How many of the two calls were told that they had made each step of a question.
#[derive(Clone, Copy)]
pub struct Wins {
    pub launch: usize,
    pub close: usize,
}

pub fn brisk_quiz() -> Value {
    let question = merged(choice(), json!({"seconds": WINDOW_SECONDS, "points": 1}));
    quiz([merged(timed(vec![question; QUESTIONS]), json!({"scoring": "flat"}))])
}

/// Asks questions until `last_orders`, then ends the night.
pub async fn run(night: &Night, last_orders: &AtomicBool, seed: u64) -> Vec<Wins> {
    let (mut dice, mut wins) = (StdRng::seed_from_u64(seed), Vec::new());
    while !last_orders.load(Ordering::Relaxed) {
        let index = wins.len();
        if index < QUESTIONS {
            let launch = both_call(night, "launch", json!({"index": index})).await;
            sleep(Duration::from_millis(CLOSE_AFTER_MS[dice.random_range(0..CLOSE_AFTER_MS.len())])).await;
            wins.push(Wins { launch, close: both_call(night, "close", json!({"expected_index": index})).await });
        }
        sleep(REVEAL).await;
    }
    call(night, "end", json!({})).await;
    wins
}

async fn both_call(night: &Night, name: &str, fields: Value) -> usize {
    let (first, second) = tokio::join!(call(night, name, fields.clone()), call(night, name, fields));
    usize::from(first) + usize::from(second)
}

/// Repeats a call until it is answered, and says whether it won. One whose reply was lost loses to itself.
pub async fn call(night: &Night, name: &str, fields: Value) -> bool {
    let (path, body) = (format!("/api/host/{name}"), merged(fields, json!({"session_id": night.id})));
    let attempt = async || {
        let reply = Reply::if_any(night.host.request(Method::POST, &path).json(&body)).await;
        match reply.as_ref().map(Reply::code) {
            Some("ok") => return Some(true),
            Some("invalid_transition") => return Some(false),
            Some("unavailable") | None => sleep(Duration::from_millis(100)).await,
            Some(other) => panic!("{path} gave {other}"),
        }
        None
    };
    eventually(&path, attempt).await
}
