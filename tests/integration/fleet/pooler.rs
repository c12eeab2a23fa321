//! Nodes behind PgBouncer in transaction mode.

use futures_util::future::join_all;
use serde_json::json;
use sqlx::Executor;

use crate::{
    chaos::{Fault, NODES, Run},
    fixture::{Fleet, PgBouncer, eventually, questions::choices, url_of},
};

/// Far fewer than the nodes open, so that each changes hands all the time.
const SERVER_CONNECTIONS: u32 = 4;

#[tokio::test(flavor = "multi_thread")]
async fn a_night_and_its_pages_work_through_pgbouncer() {
    let mut fleet = Fleet::new().await;
    let pgbouncer = PgBouncer::start(&fleet.database.primary(), SERVER_CONNECTIONS).await;
    let url = url_of(&pgbouncer.options);
    let (status, output) = fleet.spawn(&url, &[]).exit().await;
    assert!(!status.success() && output.contains("--pooler-url"), "{output}");

    let kinds = [Fault::KillNode, Fault::DrainNode, Fault::CutListeners];
    let run = Run { kinds: &kinds, faults: 3, players: 40, seed: rand::random(), node_flags: &["--pooler-url", &url] };
    run.play(&mut fleet).await;

    // Many different statements at once, outside any transaction.
    let night = fleet.open_night(choices(1), json!({})).await;
    let (venue, screen) = (night.venue_id(), night.screen_key());
    let pages = [
        "/host".into(),
        "/host/nights".into(),
        "/host/quizzes".into(),
        format!("/host/nights/{}", night.id),
        format!("/host/venues/{venue}"),
        format!("/screen/{screen}"),
        format!("/t/{}", night.code(0)),
    ];
    let load = async |path: &String| assert_eq!(night.host.get(path).await.status, 200, "{path}");
    join_all(pages.iter().cycle().take(5 * pages.len()).map(load)).await;

    let mut primary = fleet.database.connect().await;
    let listeners = "SELECT FROM pg_stat_activity WHERE query LIKE 'LISTEN %'";
    let all_listen = async || (primary.fetch_all(listeners).await.unwrap().len() == NODES).then_some(());
    eventually("a listener for each node", all_listen).await;
    // With the pooler gone they still have their direct address, and must not be using it for statements.
    drop(pgbouncer);
    assert_eq!(night.host.post("/api/host/state", json!({"session_id": night.id})).await.code(), "unavailable");
}
