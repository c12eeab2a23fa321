//! `pub-trivia doctor`.

use std::process::Command;

use super::{Terminal, ask, assert_says, execute, pool};
use crate::fixture::{binary, empty_database, fresh_database, url_of};

const PUBLIC: [&str; 2] = ["--public-url", "https://quiz.example.com"];

async fn doctor(terminal: &Terminal, code: i32, flags: &[&str]) -> String {
    terminal.exits(code, &[&["doctor"], flags, &PUBLIC].concat()).await
}

#[tokio::test]
async fn a_healthy_machine_passes_and_nothing_is_created() {
    let (terminal, database) = (Terminal::open(), empty_database().await);
    let report = doctor(&terminal, 0, &["--data-dir", "data"]).await;
    for subject in ["database", "disk", "files", "address"] {
        assert_says(&report, &format!(" {subject} "));
    }
    assert_eq!(report.contains("no browser code"), !pub_trivia::http::page::missing_bundles().is_empty());
    assert!(!terminal.path("data").exists());
    assert_says(&doctor(&terminal, 0, &["--database-url", &url_of(&database)]).await, "The next start updates");
    assert_eq!(ask(&pool(database), "SELECT count(*)::text FROM pg_tables WHERE schemaname = 'public'").await, ["0"]);
}

#[tokio::test]
async fn a_database_that_cannot_keep_answers_fails() {
    let (terminal, url) = (Terminal::open(), url_of(&fresh_database().await));
    for (parameter, advice) in [
        ("options[default_transaction_read_only]=on", "Give the primary's URL"),
        ("options[synchronous_commit]=off", "Turn on fsync and synchronous_commit"),
        ("dbname=absent&password=hunter2", "Check the URL"),
    ] {
        let report = doctor(&terminal, 1, &["--database-url", &format!("{url}&{parameter}")]).await;
        assert_says(&report, advice);
        assert!(report.contains("FAIL  database") && report.contains("ok    address") && !report.contains("hunter2"));
    }
}

#[tokio::test]
async fn an_address_that_phones_cannot_use_fails_and_old_cards_are_named() {
    let (terminal, database) = (Terminal::open(), fresh_database().await);
    let url = url_of(&database);
    for [flag, value] in
        [["--listen", "127.0.0.1:3000"], ["--public-url", "http://localhost:3000"], ["--public-url", "http://[::1]"]]
    {
        assert_says(&terminal.exits(1, &["doctor", "--database-url", &url, flag, value]).await, "FAIL  address");
    }
    let venues = "INSERT INTO venues (id, name, time_zone, screen_key, cards_address) VALUES
                  (gen_random_uuid(), 'The Swan', 'UTC', 'A', 'http://old.example.com'),
                  (gen_random_uuid(), 'The Crown', 'UTC', 'B', 'https://quiz.example.com')";
    execute(&pool(database), venues).await;
    let report = doctor(&terminal, 0, &["--database-url", &url]).await;
    assert_says(&report, "The Swan lead to http://old.example.com");
    assert!(!report.contains("The Crown"));
}

#[tokio::test]
async fn too_few_files_and_an_unusable_folder_fail() {
    let terminal = Terminal::open();
    std::fs::write(terminal.path("file"), "").unwrap();
    let mut limited = Command::new("sh");
    limited.env_clear().args(["-c", r#"ulimit -n 256 && exec "$@""#, "sh"]).arg(binary().get_program());
    let (status, report) =
        terminal.spawn(limited.args(["doctor", "--data-dir", "file/data"]).args(PUBLIC)).exit().await;
    assert_eq!(status.code(), Some(1));
    assert_says(&report, "FAIL  files     256 can be open");
    assert_says(&report, "FAIL  disk");
}

#[tokio::test]
async fn what_the_server_would_refuse_fails() {
    let (terminal, database) = (Terminal::open(), fresh_database().await);
    let url = url_of(&database);
    let absent = format!("{url}&dbname=absent");
    assert_says(
        &doctor(&terminal, 1, &["--database-url", &url, "--pooler-url", &absent]).await,
        "Cannot use the pooler",
    );

    let newer = "INSERT INTO _sqlx_migrations VALUES (9999, 'newer', now(), true, '', 0) RETURNING description";
    ask(&pool(database), newer).await;
    assert_says(&doctor(&terminal, 1, &["--database-url", &url]).await, "A newer release");
    assert_says(&terminal.exits(1, &["token", "Sam", "--database-url", &url]).await, "A newer release");
}
