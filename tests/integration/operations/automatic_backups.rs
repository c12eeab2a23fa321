//! The managed database's own backups.

use std::{fs, os::unix::fs::MetadataExt};

use nix::sys::signal::Signal;
use pub_trivia::{domain::limits::NIGHT_BACKUPS, store::cluster::Cluster};
use serde_json::json;

use super::{Terminal, ask, assert_says, execute, half_a_night, make_old, pool};
use crate::fixture::{Night, eventually, questions::choices};

const BACKUPS: &str = "data/backups";

#[tokio::test]
async fn a_night_is_backed_up_old_backups_go_and_the_newest_outlives_its_cluster() {
    let terminal = Terminal::open();
    assert_says(&terminal.exits(1, &["backup", "--data-dir", "data"]).await, "There is no database in data");
    let (server, client) = terminal.serve(&["--data-dir", "data"]).await;
    let cluster = Cluster::open(&terminal.path("data")).unwrap();
    assert_eq!(terminal.list(BACKUPS, ""), [""; 0]);
    fs::create_dir(terminal.path(BACKUPS)).unwrap();
    let earlier: Vec<_> = (0..NIGHT_BACKUPS).map(|year| format!("after-night-{}-01-01.zip", 1990 + year)).collect();
    for name in earlier.iter().map(String::as_str).chain(["mine.zip", "after-night-1989.zip.unfinished"]) {
        fs::write(terminal.path(BACKUPS).join(name), "").unwrap();
    }

    // A lobby that is left open delays the backup of another night, but not for ever.
    let db = pool(cluster.connect_options());
    let (night, _) = half_a_night(&client, &db).await;
    Night::open_at(&client, &db, choices(1), json!({})).await.end().await.ok();
    let doctor = ["doctor", "--data-dir", "data", "--public-url", "https://quiz.example.com"];
    assert_says(&terminal.exits(0, &doctor).await, "warn  backups");
    execute(&db, "UPDATE sessions SET ended_at = ended_at - interval '2 hours'").await;
    let nights = async || Some(terminal.list(BACKUPS, "after-night-")).filter(|names| !names.contains(&earlier[0]));
    let mut nights = eventually("the oldest backup go", nights).await;
    nights.pop();
    assert_eq!(nights, earlier[1..]);
    assert_eq!(terminal.list(BACKUPS, "mine"), ["mine.zip"]);
    assert_says(&terminal.exits(0, &["backup", "--data-dir", "data"]).await, "./pub-trivia-");

    night.end().await.ok();
    let saved = async || {
        let report = terminal.exits(0, &doctor).await;
        Some(report.split_once("ok    backups   The last night is in ")?.1.split_once(".\n")?.0.to_owned())
    };
    let newest = eventually("the night's backup", saved).await;

    let restore = ["restore", &newest, "--data-dir", "data"];
    assert_says(&terminal.exits(1, &restore).await, "already running");
    server.end_with(Signal::SIGTERM).await;
    drop(cluster);
    // The way to another major version of PostgreSQL.
    fs::rename(terminal.path("data/postgres"), terminal.path("data/old")).unwrap();
    terminal.exits(0, &restore).await;
    let (_server, client) = terminal.serve(&["--data-dir", "data"]).await;
    let host = client.with_token(night.host.token.as_ref().unwrap());
    let state = host.post("/api/host/state", json!({"session_id": night.id})).await.ok();
    assert_eq!((&state["status"], &state["leaderboard"][0]["name"]), (&json!("completed"), &json!("Ants 🐜")));
}

#[tokio::test]
async fn no_migration_runs_until_the_database_is_backed_up() {
    let terminal = Terminal::open();
    let cluster = Cluster::open(&terminal.path("data")).unwrap();
    let db = pool(cluster.connect_options());
    make_old(&db).await;
    let token = ["token", "Kim", "--data-dir", "data"];

    fs::write(terminal.path(BACKUPS), "in the way").unwrap();
    assert_says(&terminal.exits(1, &token).await, "could not be backed up first");
    assert_eq!(ask(&db, "SELECT max(version)::text FROM _sqlx_migrations").await, ["3"]);

    fs::remove_file(terminal.path(BACKUPS)).unwrap();
    tokio::join!(terminal.exits(0, &token), terminal.exits(0, &token));
    assert_eq!(terminal.list(BACKUPS, ""), ["before-migration-0004.zip"]);
    let backup = format!("{BACKUPS}/before-migration-0004.zip");
    assert_eq!([BACKUPS, &backup].map(|name| terminal.path(name).metadata().unwrap().mode() & 0o777), [0o700, 0o600]);

    db.close().await;
    terminal.exits(0, &["restore", &backup, "--replace", "--data-dir", "data"]).await;
    assert_eq!(ask(&pool(cluster.connect_options()), "SELECT name FROM hosts").await, ["Sam"]);
    assert_eq!(terminal.list(BACKUPS, "before-restore-").len(), 1);
}
