//! Opening tonight's scheduled quiz.

use pub_trivia::store::lock::Lock;
use serde_json::{Value, json};

use crate::fixture::{
    Night, Node, Reply, Tablet,
    questions::choices,
    race::{Pair, blocked},
};

async fn today(night: &Night) -> Value {
    night.call_venue("schedule", json!({})).await.ok()["today"].take()
}

async fn schedule(night: &Night, day: &Value, quiz_id: &Value) -> Reply {
    let form = json!({"venue_id": night.venue["venue_id"], "quiz_id": quiz_id, "team_mode": false});
    night.call("schedule_night", json!({"day": day, "night": form})).await
}

#[tokio::test]
async fn two_tablets_on_two_nodes_open_the_same_session() {
    let Pair { nodes, night, .. } = Pair::open(choices(1)).await;
    night.end().await.ok();
    let day = today(&night).await;
    schedule(&night, &day, &night.quiz_id).await.ok();
    let (one, other) = (Tablet::pair(&nodes[0], &night).await, Tablet::pair(&nodes[1], &night).await);
    assert_eq!(one.room().await["scheduled"], "Thursday");

    let mut held = night.db.begin().await.unwrap();
    let venue = serde_json::from_value(night.venue["venue_id"].clone()).unwrap();
    Lock::ScheduledNight(venue, day.as_str().unwrap().parse().unwrap()).take(&mut held).await.unwrap();
    let release = async {
        blocked(&night.db, 2).await;
        held.rollback().await.unwrap();
    };
    let open = async |tablet: &Tablet| tablet.call("staff/open_tonight", json!({})).await;
    let (first, second, ()) = tokio::join!(open(&one), open(&other), release);
    let opened = first.ok();
    assert_eq!(second.ok(), opened);
    let room = other.room().await;
    assert_eq!((&room["night"]["id"], &room["night"]["team_mode"]), (&opened["session_id"], &json!(false)));

    // It is played once.
    night.call("end", opened).await.ok();
    assert_eq!(one.room().await["scheduled"], Value::Null);
    assert_eq!(open(&one).await.code(), "not_found");
}

#[tokio::test]
async fn only_todays_quiz_opens_and_only_the_hosts_own_can_be_scheduled() {
    let node = Node::start().await;
    let (night, rival) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    night.end().await.ok();
    let (tablet, today) = (Tablet::pair(&node, &night).await, today(&night).await);
    let tomorrow = json!(today.as_str().unwrap().parse::<jiff::civil::Date>().unwrap().tomorrow().unwrap().to_string());
    for day in ["2001-01-01", "9999-01-01", "Thursday", ""] {
        assert_eq!(schedule(&night, &json!(day), &night.quiz_id).await.code(), "invalid_input", "{day}");
    }
    assert_eq!(schedule(&night, &today, &rival.quiz_id).await.code(), "not_found");

    schedule(&night, &tomorrow, &night.quiz_id).await.ok();
    schedule(&night, &today, &night.quiz_id).await.ok();
    night.call_venue("unschedule_night", json!({"day": today})).await.ok();
    assert_eq!(night.call_venue("schedule", json!({})).await.ok()["nights"][0]["day"], tomorrow);
    assert_eq!(tablet.call("staff/open_tonight", json!({})).await.code(), "not_found");
}
