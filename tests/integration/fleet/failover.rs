//! A night across a failover to the synchronous standby.

use serde_json::json;
use sqlx::{ConnectOptions, Executor};

use crate::fixture::{
    Fleet, Stop, eventually,
    questions::{RIGHT, WRONG, choices},
    race::blocked,
    url_of,
};

const HOUR: i64 = 3_600_000;
/// As if the server's clock were an hour fast: the rules meet it only through these functions.
const FAST_CLOCK: &str = "
CREATE OR REPLACE FUNCTION millis(at timestamptz) RETURNS bigint LANGUAGE sql STABLE
RETURN (date_part('epoch', at) * 1000)::bigint + 3600000;
CREATE OR REPLACE FUNCTION instant(millis bigint) RETURNS timestamptz LANGUAGE sql IMMUTABLE
RETURN to_timestamp((millis - 3600000)::float8 / 1000)";

#[tokio::test]
async fn connections_that_hang_are_given_up_and_no_acknowledged_answer_is_lost() {
    let mut fleet = Fleet::of(1, &[]).await;
    let night = fleet.open_night(choices(1), json!({})).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    let mut socket = bees.socket().await;
    socket.phase("question").await;

    // The second answer is in the middle of its transaction when the primary falls silent.
    let (answer, _held) = (json!({"index": 0, "answer": {"choice": [WRONG]}}), night.hold_lock().await);
    socket.send(answer.clone()).await;
    blocked(&night.db, 1).await;
    fleet.route.lead_to([]);
    let _hung = fleet.route.stall(|| true);
    fleet.database.stop_primary(Stop::Crash).await;
    fleet.database.promote().await;
    fleet.route.lead_to([fleet.database.primary().into()]);

    assert_eq!(socket.until(|frame| frame["ack"] == 0).await["code"], "unavailable");
    bees.choose(0, WRONG).await.ok();
    assert_eq!(socket.phase("reveal").await["you"]["mark"], "wrong");
    assert_eq!(night.standings().await, "1 Ants 1, 2 Bees 0");
    let mut primary = fleet.database.connect().await;
    let listener = "SELECT FROM pg_stat_activity WHERE query LIKE 'LISTEN %'";
    eventually("the listener's return", async || primary.fetch_optional(listener).await.unwrap()).await;
}

#[tokio::test]
async fn a_node_takes_its_copy_and_its_clock_from_the_new_primary() {
    let mut fleet = Fleet::of(1, &[]).await;
    let night = fleet.open_night(choices(2), json!({"auto_advance": true})).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    let mut socket = ants.socket().await;
    let ends_at = socket.phase("question").await["room"]["clock"]["ends_at"].as_i64().unwrap();

    fleet.database.stop_primary(Stop::Crash).await;
    fleet.database.promote().await;
    // Other rows under the same version, as when a standby had fallen behind and another node has since written.
    let mut primary = fleet.database.connect().await;
    primary.execute("UPDATE table_participants SET name = 'Emmets'").await.unwrap();
    primary.execute(FAST_CLOCK).await.unwrap();
    fleet.route.lead_to([fleet.database.primary().into()]);

    // By the new clock the question is long overdue, which is an outage: it closes, and the night waits for its host.
    assert_eq!(socket.phase("reveal").await["you"]["name"], "Emmets");
    let held = sqlx::query_scalar("SELECT (progress -> 'outage')::bool FROM sessions").fetch_one(&mut primary).await;
    assert_eq!(held.ok(), Some(true));
    let heartbeat = async || {
        socket.send(json!({})).await;
        socket.until(|frame| frame.get("now").is_some()).await["now"].as_i64().filter(|&now| now > ends_at + HOUR / 2)
    };
    eventually("the new clock", heartbeat).await;
}

#[tokio::test]
async fn a_standby_that_lags_is_never_read() {
    let mut fleet = Fleet::of(1, &[]).await;
    let night = fleet.open_night(choices(1), json!({})).await;
    // It still stores each commit, so commits go on, but it shows none of them.
    let mut standby = fleet.database.standby().connect().await.unwrap();
    standby.execute("SELECT pg_wal_replay_pause()").await.unwrap();
    let [ants] = night.teams(["Ants"]).await;
    let (status, output) = fleet.spawn(&url_of(&fleet.database.standby()), &[]).exit().await;
    assert!(!status.success() && output.contains("it is a standby"), "{output}");

    fleet.database.stop_primary(Stop::Crash).await;
    fleet.route.lead_to([fleet.database.standby().into()]);
    let claim = ants.joined.clone();
    // The first tries use up the connections to the old primary.
    let refused_standby = async || {
        assert_eq!(fleet.client.post("/poll/play", claim.clone()).await.code(), "unavailable");
        fleet.nodes[0].process.output().contains("it is a standby").then_some(())
    };
    eventually("the node refuse the standby", refused_standby).await;
    assert_eq!(fleet.client.post("/poll/play", claim).await.code(), "unavailable");

    fleet.database.promote().await;
    assert_eq!(ants.resume().await.ok()["you"]["name"], "Ants");
}
