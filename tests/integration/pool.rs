//! Which of a node's database connections a statement gets.

use std::pin::pin;

use futures_util::{FutureExt, StreamExt, future::try_join_all, stream::FuturesUnordered};
use pub_trivia::store::Db;
use sqlx::Connection;

use crate::fixture::{count, fresh_database};

const CONNECTIONS: u32 = 4;

async fn process_used(db: &Db) -> i32 {
    sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(db).await.unwrap()
}

#[tokio::test]
async fn statements_in_a_row_share_one_connection_and_transactions_can_still_have_them_all() {
    let db = Db::new(fresh_database().await, None, CONNECTIONS);
    let used = [process_used(&db).await, process_used(&db).await, process_used(&db).await];
    // Another may take its turn once.
    assert!(used[0] == used[1] || used[1] == used[2], "{used:?}");
    drop(try_join_all((0..CONNECTIONS).map(|_| db.begin())).await.unwrap());
    process_used(&db).await;
    db.close().await;
}

#[tokio::test]
async fn a_transaction_that_is_given_up_reaches_no_later_statement() {
    let db = Db::new(fresh_database().await, None, CONNECTIONS);
    let mut connection = db.lease().await.unwrap();
    let mut transaction = connection.begin().await.unwrap();
    sqlx::query("INSERT INTO setup_links VALUES ('x')").execute(&mut *transaction).await.unwrap();
    drop(transaction);
    drop(connection);
    // It would wait for the first insert, or clash with it.
    sqlx::query("INSERT INTO setup_links VALUES ('x')").execute(&db).await.unwrap();
    assert_eq!(count(&db, "setup_links").await, 1);
}

#[tokio::test]
async fn a_statement_that_has_to_queue_is_handed_the_next_connection_to_be_finished_with() {
    let db = Db::new(fresh_database().await, None, CONNECTIONS);
    let mut lent = try_join_all((1..CONNECTIONS).map(|_| db.lease())).await.unwrap();
    let mut queueing = pin!(process_used(&db));
    assert!(queueing.as_mut().now_or_never().is_none());
    let mut first = lent.pop().unwrap();
    let process: i32 = sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(&mut *first).await.unwrap();
    first.finish();
    assert_eq!(queueing.await, process);
}

#[tokio::test]
async fn a_lull_comes_once_nobody_is_queueing_however_many_wait_for_it() {
    let db = Db::new(fresh_database().await, None, CONNECTIONS);
    let mut lent = try_join_all((1..CONNECTIONS).map(|_| db.lease())).await.unwrap();
    let mut lulls: FuturesUnordered<_> = (0..CONNECTIONS * 2).map(|_| db.lull()).collect();
    let mut queueing = pin!(db.lease());
    assert!(lulls.next().now_or_never().is_none() && queueing.as_mut().now_or_never().is_none());

    lent.pop().unwrap().finish();
    assert!(lulls.next().now_or_never().is_none());
    let came_later = queueing.await.unwrap();
    assert!(lulls.next().now_or_never().is_none());
    came_later.finish();
    assert_eq!(lulls.count().await, CONNECTIONS as usize * 2);
}
