//! The log, the metrics and readiness of a real process.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::{Terminal, assert_says, execute, half_a_night, pool};
use crate::fixture::{
    Browser, Client, Node, PASSWORD, Socket, empty_database, eventually, fresh_database, questions::RIGHT, url_of,
};

const SECRET: &str = "the-internal-secret";

#[tokio::test]
async fn the_fullest_log_of_a_night_is_json_and_holds_no_secret() {
    let (terminal, database) = (Terminal::open(), fresh_database().await);
    let url = format!("{}&password=hunter2&sslpassword=swordfish", url_of(&database));
    let flags = ["--log", "trace", "--log-format", "json", "--internal-secret", SECRET, "--database-url", &url];
    let (server, client) = terminal.serve(&flags).await;
    let link = async || Some(server.output().split_once("/setup/")?.1.split_once('\n')?.0.to_owned());
    let link = eventually("the set-up link", link).await;
    let mut browser = Browser { client: client.clone(), cookies: BTreeMap::new() };
    assert_eq!(browser.claim(&format!("/setup/{link}"), "Sam").await.status, 303);
    browser.sign_in("Sam", "a mistyped password").await;

    let db = pool(database);
    let (night, [ants, bees]) = half_a_night(&client, &db).await;
    let (screen_key, pairing_code) = (night.screen_key(), night.pairing_code().await);
    client.post("/api/staff/pair", json!({"code": pairing_code, "name": "Bar"})).await.ok();
    for page in [format!("/t/{}", night.code(0)), format!("/screen/{screen_key}")] {
        assert_eq!(client.get(&page).await.status, 200);
    }
    Socket::open(&client, "screen", json!({"screen_key": screen_key})).await.frame().await.unwrap();
    night.launch(1).await.ok();
    assert_eq!(ants.socket().await.answer(json!({"index": 1, "answer": {"choice": [RIGHT]}})).await["ack"], 1);
    assert_eq!(bees.call("answer", json!({"index": bees.id()})).await.code(), "invalid_input");
    // PostgreSQL quotes the row that it refuses.
    execute(&db, "ALTER TABLE table_participants ADD CONSTRAINT no_cats CHECK (name <> 'Cats')").await;
    assert_eq!(night.join(2, "Cats").await.code(), "internal");
    client.with_token(SECRET).post("/internal/end", json!({"session_id": night.id})).await.ok();
    server.signal(Signal::SIGTERM);
    let (_, output) = server.exit().await;

    // The rest is the banner, on stdout.
    let lines = output.lines().filter(|line| !line.is_empty());
    let (log, banner): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('{'));
    assert!(banner.len() < 8, "{banner:#?}");
    let events: Vec<Value> = log.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["timestamp"].is_string() && event["level"].is_string()));
    assert!(events.iter().any(|event| event["kind"] == "answer" && event["session"] == json!(night.id)));
    assert!(events.iter().any(|event| event["level"] == "ERROR" && event["sqlstate"] == "23514"));
    let log = log.join("\n");
    assert_says(&log, "ignoring `sslpassword`");

    let mut secrets = vec!["hunter2", "swordfish", SECRET, PASSWORD, "a mistyped password", &link, screen_key];
    secrets.extend([ants.id(), bees.id(), night.host.token.as_ref().unwrap(), pairing_code.as_str().unwrap()]);
    secrets.extend((0..3).map(|table| night.code(table)).chain(browser.cookies.values().map(String::as_str)));
    secrets.retain(|secret| log.contains(secret));
    assert_eq!(secrets, [""; 0]);
}

#[tokio::test]
async fn a_failure_to_start_is_json_too_and_a_mistyped_level_is_refused() {
    let terminal = Terminal::open();
    let said = terminal.exits(1, &["--log-format", "json", "token", "Sam", "--database-url", "nonsense"]).await;
    assert_says(serde_json::from_str::<Value>(&said).unwrap()["message"].as_str().unwrap(), "URL is not valid");
    assert_says(&terminal.exits(2, &["completions", "bash", "--log", "verbose"]).await, "give error, warn");
}

async fn metric(client: &Client, name: &str) -> f64 {
    let text = client.with_token(SECRET).get("/internal/metrics").await.text;
    let value = text.lines().find_map(|line| line.strip_prefix(&format!("pub_trivia_{name} ")));
    value.unwrap_or_else(|| panic!("{name} is not in:\n{text}")).parse().unwrap()
}

#[tokio::test]
async fn metrics_need_the_secret_and_count_a_night() {
    assert_eq!(Node::start().await.with_token(SECRET).get("/internal/metrics").await.status, 404);
    let (terminal, database) = (Terminal::open(), fresh_database().await);
    let (_server, client) = terminal.serve(&["--internal-secret", SECRET, "--database-url", &url_of(&database)]).await;
    let series = async || {
        let text = client.with_token(SECRET).get("/internal/metrics").await.text;
        text.lines().filter(|line| line.starts_with("pub_trivia_") && !line.contains("burst_seconds")).count()
    };
    let at_start = series().await;
    let (night, [ants, _]) = half_a_night(&client, &pool(database)).await;
    for stranger in [client.clone(), client.with_token("a guess"), night.host.clone()] {
        assert_eq!(stranger.get("/internal/metrics").await.code(), "unauthorized");
    }
    assert_eq!(night.join(5, "bees\\n").await.code(), "name_taken");
    for (kind, outcome, count) in
        [("join", "accepted", 2.), ("join", "refused", 1.), ("answer", "accepted", 2.), ("transition", "accepted", 1.)]
    {
        assert_eq!(metric(&client, &format!(r#"commands_total{{kind="{kind}",outcome="{outcome}"}}"#)).await, count);
    }
    assert!(metric(&client, "burst_seconds_count").await >= 6.);
    assert_eq!(metric(&client, "sessions").await, 1.);
    assert_eq!(series().await, at_start);

    let mut socket = ants.socket().await;
    socket.phase("reveal").await;
    assert_eq!(metric(&client, "feeds").await, 1.);
    drop(socket);
    eventually("no feeds", async || (metric(&client, "feeds").await == 0.).then_some(())).await;
}

#[tokio::test]
async fn a_node_is_ready_only_while_its_database_answers() {
    let (terminal, database, admin) = (Terminal::open(), fresh_database().await, pool(empty_database().await));
    let (_server, client) = terminal.serve(&["--internal-secret", SECRET, "--database-url", &url_of(&database)]).await;
    assert_eq!(client.get("/healthz").await.status, 200);

    let name = database.get_database().unwrap();
    execute(&admin, &format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false")).await;
    let cut = format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'");
    // Again and again, since a connection that was just opening is not listed yet.
    let unready = async || {
        execute(&admin, &cut).await;
        let replies = join_all([(); 5].map(|()| client.get("/healthz"))).await;
        replies.iter().all(|reply| reply.status == 503).then_some(())
    };
    eventually("an unready node", unready).await;
    assert!(metric(&client, r#"database_faults_total{code="unavailable"}"#).await > 0.);

    execute(&admin, &format!("ALTER DATABASE {name} ALLOW_CONNECTIONS true")).await;
    eventually("a ready node", async || (client.get("/healthz").await.status == 200).then_some(())).await;
}
