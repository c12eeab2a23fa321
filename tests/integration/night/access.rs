//! Who may ask.

use jiff::{Timestamp, ToSpan, tz::TimeZone};
use leptos::server_fn::axum::server_fn_paths;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixture::{Night, Node, Socket, merged, questions::choices};

/// Host functions that name nothing of anyone else's, so that any host may call them.
pub const ANY_HOST: [&str; 5] = ["create_quiz", "create_venue", "list_quizzes", "scan_test", "search_library"];

/// Valid arguments for every host function, about `night`. A new function that needs another adds it here.
pub fn arguments(night: &Night) -> Value {
    let about = json!({"session_id": night.id, "venue_id": night.venue["venue_id"], "quiz_id": night.quiz_id});
    let next_week = TimeZone::UTC.to_datetime(Timestamp::now()).date().saturating_add(7.days()).to_string();
    let rest = json!({
        "index": 0, "step": 0, "action": {"type": "next"}, "setting": {"late_join": false},
        "id": Uuid::new_v4(), "correction": {"type": "adjust", "seat": 0, "points": 5, "reason": "Why not"},
        "seat": 0, "change": {"type": "remove"}, "name": "Mine", "tables": 1, "address": "http://example.com",
        "quiz": choices(1), "revision": 1, "position": 0, "prompt": "Which?", "spelling": "Stout", "query": "which",
        "tablet_id": Uuid::new_v4(), "day": next_week, "check_in": {"head_count": 4},
        "night": {"venue_id": night.venue["venue_id"], "quiz_id": night.quiz_id},
    });
    merged(about, rest)
}

#[tokio::test]
async fn only_the_host_who_runs_a_night_may_call_a_host_function() {
    let node = Node::start().await;
    let (night, rival) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let [ants] = night.teams(["Ants"]).await;
    let (before, body) = (night.state().await, merged(arguments(&night), ants.joined.clone()));
    let paths: Vec<&str> = server_fn_paths().map(|(path, _)| path).collect();
    assert!(paths.contains(&"/api/host/launch"));

    for path in paths {
        let Some(name) = path.strip_prefix("/api/host/") else {
            let other_audiences = ["/api/play/", "/api/screen/", "/api/staff/", "/api/test/"];
            assert!(other_audiences.iter().any(|prefix| path.starts_with(prefix)), "who may call {path}?");
            continue;
        };
        for caller in [(*node).clone(), node.with_token(ants.id()), node.with_token(&night.id.to_string())] {
            let reply = caller.post(path, body.clone()).await;
            assert_eq!((reply.status, reply.code()), (401, "unauthorized"), "{path}: {}", reply.text);
        }
        if !ANY_HOST.contains(&name) {
            let reply = rival.host.post(path, body.clone()).await;
            assert!(["forbidden", "not_found"].contains(&reply.code()), "{path}: {}", reply.text);
        }
    }
    assert_eq!(node.post("/poll/host", body.clone()).await.code(), "unauthorized");
    assert_eq!(Socket::open(&node, "host", body.clone()).await.frame().await, Some(json!({"code": "unauthorized"})));
    assert_eq!(rival.host.post("/poll/host", body).await.code(), "forbidden");
    assert_eq!(night.state().await, before);
    night.call("load_quiz", json!({"quiz_id": night.quiz_id})).await.ok();
}

#[tokio::test]
async fn a_password_reset_ends_an_open_console() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let mut console = Socket::open(&night.host, "host", json!({"session_id": night.id})).await;
    assert!(console.frame().await.unwrap()["view"].is_object());

    let name: String = sqlx::query_scalar("SELECT name FROM hosts").fetch_one(&node.db).await.unwrap();
    pub_trivia::auth::accounts::reset_password(&node.db, &name).await.unwrap();
    assert_eq!(console.until(|frame| frame["view"].is_null()).await, json!({"code": "unauthorized"}));
    assert_eq!(console.frame().await, None);
}

#[tokio::test]
async fn the_internal_routes_do_not_exist_without_a_secret() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    for caller in [&node, &node.with_token(""), &night.host] {
        assert_eq!(caller.post("/internal/launch", arguments(&night)).await.status, 404);
    }
    assert_eq!(night.state().await["status"], "setup");
}

#[tokio::test]
async fn the_internal_routes_take_the_secret_and_nothing_else() {
    let node = Node::start_with(|settings| settings.internal_secret = Some("open sesame".into())).await;
    let night = Night::open(&node, choices(2)).await;
    for name in ["state", "launch", "close", "end", "control"] {
        for caller in [&node, &node.with_token("open"), &night.host] {
            assert_eq!(caller.post(&format!("/internal/{name}"), arguments(&night)).await.code(), "unauthorized");
        }
    }
    let desk = node.with_token("open sesame");
    assert_eq!(desk.post("/api/host/launch", arguments(&night)).await.code(), "unauthorized");

    for (name, fields, code) in [
        ("launch", json!({}), "invalid_input"),
        ("launch", json!({"index": 0}), "ok"),
        ("launch", json!({"index": 0}), "invalid_transition"),
        ("close", json!({"expected_index": 1}), "invalid_transition"),
        ("close", json!({}), "ok"),
        ("control", json!({"step": 2, "action": {"type": "next"}}), "ok"),
        ("end", json!({"session_id": Uuid::new_v4()}), "session_not_found"),
        ("end", json!({}), "ok"),
        ("end", json!({}), "invalid_transition"),
        ("correct", json!({}), "not_found"),
    ] {
        let reply = desk.post(&format!("/internal/{name}"), merged(json!({"session_id": night.id}), fields)).await;
        assert_eq!(reply.code(), code, "{name}");
    }
    let state = desk.post("/internal/state", json!({"session_id": night.id})).await.ok();
    assert_eq!((&state, &state["index"]), (&night.state().await, &json!(1)));
}
