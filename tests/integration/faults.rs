//! How database trouble reads to a caller and in the log, and the advisory locks.

use std::fs;

use jiff::civil::date;
use pub_trivia::{
    domain::{
        error::{Code, Error},
        ids::{ParticipantId, SessionId},
    },
    store::lock::Lock,
};

use crate::fixture::Node;

#[tokio::test]
async fn trouble_that_may_pass_is_unavailable_and_the_rest_is_internal() {
    let node = Node::start().await;
    for (statement, expected) in [
        ("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)", Error::unavailable()),
        ("DO $$ BEGIN RAISE deadlock_detected; END $$", Error::unavailable()),
        ("DO $$ BEGIN RAISE serialization_failure; END $$", Error::unavailable()),
        ("DO $$ BEGIN RAISE disk_full; END $$", Error::unavailable()),
        ("SELECT * FROM no_such_table", Error::internal()),
        ("SELECT 1 / 0", Error::internal()),
    ] {
        assert_eq!(Error::from(sqlx::query(statement).execute(&node.db).await.unwrap_err()), expected, "{statement}");
    }
}

#[tokio::test]
async fn the_log_has_the_cause_but_not_the_row() {
    let node = Node::start().await;
    let twice = "CREATE TABLE tokens (token text UNIQUE); INSERT INTO tokens VALUES ('hunter2'), ('hunter2')";
    let error = sqlx::raw_sql(twice).execute(&node.db).await.unwrap_err();
    assert!(format!("{error:?}").contains("hunter2"));

    let log = tempfile::NamedTempFile::new().unwrap();
    let logger = tracing_subscriber::fmt().with_writer(log.reopen().unwrap()).finish();
    assert_eq!(tracing::subscriber::with_default(logger, || Error::from(error)), Error::internal());
    let logged = fs::read_to_string(log.path()).unwrap();
    assert!(logged.contains("tokens_token_key") && !logged.contains("hunter2"), "{logged}");
}

#[tokio::test]
async fn a_lock_holds_its_own_key_until_the_transaction_ends() {
    let node = Node::start().await;
    let (session, participant) = (SessionId::random(), ParticipantId::random());
    let is_free = async |key: &str| -> bool {
        let attempt = sqlx::query_scalar("SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0))");
        attempt.bind(key).fetch_one(&node.db).await.unwrap()
    };
    for (lock, key) in [
        (Lock::Join(session), format!("join:{session}")),
        (Lock::CheckIn(participant, date(2027, 1, 7)), format!("check-in:{participant}:2027-01-07")),
    ] {
        let mut holder = node.db.begin().await.unwrap();
        lock.take(&mut holder).await.unwrap();
        assert!(!is_free(&key).await);

        let mut waiter = node.db.begin().await.unwrap();
        sqlx::query("SET LOCAL lock_timeout = 1").execute(&mut *waiter).await.unwrap();
        assert_eq!(lock.take(&mut waiter).await.unwrap_err().code, Code::Unavailable);

        holder.commit().await.unwrap();
        assert!(is_free(&key).await);
    }
}
