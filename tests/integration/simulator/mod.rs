//! Random nights through the real rules and the real store, checked against a small model.
//!
//! `SIMULATOR_SEED` is the first night's seed, and `SIMULATOR_NIGHTS` how many to play. A seed alone replays that night.

mod model;
mod network;
mod opening;
mod record;
mod world;

use std::collections::BTreeMap;

use pub_trivia::{
    domain::error::Code,
    store::{self, Db},
};

use crate::fixture::fresh_database;
use record::{Event, Record};
use world::World;

const QUICK_BATCH: u64 = 15;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// No server runs on it, so nothing happens that a seed did not decide. It never crashes, so need not wait for the disk.
async fn database() -> Db {
    tracing_subscriber::fmt().with_env_filter("warn").with_test_writer().try_init().ok();
    store::connect(fresh_database().await.options([("synchronous_commit", "off")]), 4).await.unwrap()
}

async fn play(db: &Db, seed: u64) -> Record {
    // A stalled machine can outlast a lock's timeout. That is not the seed's doing, so the night starts again.
    for _ in 0..3 {
        let mut world = World::open(db, seed).await.unwrap();
        match world.play().await {
            Err(fault) if fault.code == Code::Unavailable => {}
            outcome => return outcome.unwrap(),
        }
    }
    panic!("the database kept failing under seed {seed}");
}

#[tokio::test]
async fn random_nights_match_the_model() {
    let (db, seed, nights) = (database().await, setting("SIMULATOR_SEED"), setting("SIMULATOR_NIGHTS"));
    let (first, count) = (seed.unwrap_or(0), nights.unwrap_or(if seed.is_some() { 1 } else { QUICK_BATCH }));
    let mut events = BTreeMap::<Event, usize>::new();
    for seed in (0..count).map(|night| first.wrapping_add(night)) {
        play(&db, seed).await.events.into_iter().for_each(|event| *events.entry(event).or_default() += 1);
    }
    println!("{count} nights from seed {first}: {events:?}");
    let unseen = Vec::from_iter(Event::IN_EVERY_BATCH.into_iter().filter(|event| !events.contains_key(event)));
    assert!(count < QUICK_BATCH || unseen.is_empty(), "the batch never met {unseen:?}");
}

#[tokio::test]
async fn a_seed_replays_exactly() {
    let db = database().await;
    let (first, again) = (play(&db, 1_000).await, play(&db, 1_000).await);
    assert!(first.outcomes.len() > 50);
    assert_eq!(first, again);
}
