//! A phone's claim to its participant, and the row that its page load makes.

use jiff::{Timestamp, tz::TimeZone};
use pub_trivia::store::{calendar::Calendar, lock::Lock};
use serde_json::json;
use uuid::Uuid;

use crate::fixture::{
    Night, Node,
    questions::{RIGHT, choices},
    race::{Pair, blocked, codes, overlapping},
};

#[tokio::test]
async fn a_claim_resumes_where_the_team_is_even_after_a_restart() {
    let mut node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    let lobby = ants.resume().await;
    let cookie = lobby.header("set-cookie");
    assert!(cookie.contains(ants.id()) && cookie.contains("HttpOnly"), "{cookie}");
    assert_eq!(lobby.ok()["phase"], "lobby");

    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    node.restart().await;
    let view = ants.resume().await.ok();
    assert_eq!(view["phase"], "question");
    assert_eq!(view["you"]["written"][0]["answer"], json!({"choice": [RIGHT]}));
    night.close().await.ok();
    assert_eq!(ants.resume().await.ok()["you"]["standing"], json!([1, 1]));
}

#[tokio::test]
async fn a_false_or_old_claim_resolves_to_nothing() {
    let node = Node::start().await;
    let (night, elsewhere) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let (ants, stranger) = (night.phone(0, "Ants").await, elsewhere.phone(0, "Ants").await);
    for wrong in [
        json!({"participant_id": Uuid::new_v4()}),
        json!({"participant_id": stranger.id()}),
        json!({"session_id": Uuid::new_v4()}),
        json!({"table_code": elsewhere.code(0)}),
    ] {
        assert_eq!(ants.call("resume", wrong.clone()).await.code(), "session_not_found", "{wrong}");
    }
    assert_eq!(ants.call("resume", json!({"participant_id": "rubbish"})).await.code(), "invalid_input");

    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    night.end().await.ok();
    assert_eq!(ants.resume().await.code(), "session_not_found");
    let or_result = json!({"or_result": true});
    assert_eq!(ants.call("resume", or_result.clone()).await.ok()["phase"], "ended");
    elsewhere.end().await.ok();
    let at_another_pub = json!({"or_result": true, "table_code": elsewhere.code(0)});
    assert_eq!(ants.call("resume", at_another_pub).await.code(), "session_not_found");
    night.open_again(json!({})).await;
    assert_eq!(ants.resume().await.code(), "session_not_found");
    assert_eq!(ants.call("resume", or_result).await.code(), "session_not_found");
    let result = ants.socket().await.phase("ended").await;
    assert_eq!(result["you"]["standing"], json!([1, 1]), "a phone that wakes late still sees its result");
}

#[tokio::test]
async fn a_doubled_page_load_makes_one_check_in() {
    let pair = Pair::open(choices(1)).await;
    let (db, ants) = (&pair.night.db, pair.night.phone(0, "Ants").await);
    let other_tab = ants.through(&pair.nodes[1]);
    let (one, two) = overlapping(db, "check_ins", 2, async { tokio::join!(ants.resume(), other_tab.resume()) }).await;
    assert_eq!(codes(&[one, two]), ["ok", "ok"]);
    let days: Vec<i64> = sqlx::query_scalar("SELECT count(*) FROM check_ins GROUP BY day").fetch_all(db).await.unwrap();
    assert_eq!(days.iter().max(), Some(&1));
}

#[tokio::test]
async fn a_second_check_in_waits_until_the_first_commits_or_rolls_back() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    // A zone in which it is now midday, so that the day cannot turn during the test.
    let zone = format!("Etc/GMT{:+}", TimeZone::UTC.to_datetime(Timestamp::now()).hour() - 12);
    sqlx::query("UPDATE venues SET time_zone = $1").bind(&zone).execute(&node.db).await.unwrap();
    let day = Calendar::of(&zone).day(Timestamp::now().as_millisecond());

    for (phone, commits) in night.teams(["Ants", "Bees"]).await.into_iter().zip([true, false]) {
        let id = phone.id().parse().unwrap();
        let mut first = node.db.begin().await.unwrap();
        Lock::CheckIn(id, day).take(&mut first).await.unwrap();
        let insert = "INSERT INTO check_ins (session_id, participant_id, day, head_count) VALUES ($1, $2, $3::date, 4)";
        sqlx::query(insert).bind(night.id).bind(id).bind(day.to_string()).execute(&mut *first).await.unwrap();
        let finish = async {
            blocked(&node.db, 1).await;
            if commits { first.commit().await } else { first.rollback().await }.unwrap();
        };
        tokio::join!(phone.resume(), finish).0.ok();
        let rows = sqlx::query_scalar("SELECT head_count FROM check_ins WHERE participant_id = $1").bind(id);
        let head_counts: Vec<Option<i32>> = rows.fetch_all(&node.db).await.unwrap();
        assert_eq!(head_counts, [commits.then_some(4)]);
    }
}
