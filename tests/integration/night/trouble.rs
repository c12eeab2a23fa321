//! A night when the database misbehaves.

use futures_util::future::{join_all, try_join_all};
use pub_trivia::{
    domain::limits::ROOM_CONNECTIONS,
    store::{self, night::Purpose},
};
use serde_json::json;
use tokio::time::timeout;

use crate::fixture::{
    Night, Node, PATIENCE, Socket, merged,
    questions::{RIGHT, choices},
    race::blocked,
};

async fn one_team_at_a_question(node: &Node) -> (Night, Socket) {
    let night = Night::open(node, choices(1)).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    let mut socket = ants.socket().await;
    socket.phase("question").await;
    (night, socket)
}

#[tokio::test]
async fn a_lost_connection_never_reads_as_a_missing_session() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    let body = merged(ants.joined.clone(), json!({"name": "Ants", "index": 0, "answer": {"choice": [RIGHT]}}));

    let mut held = node.db.begin().await.unwrap();
    sqlx::query("LOCK TABLE sessions").execute(&mut *held).await.unwrap();
    let drop_waiters = async {
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock'";
        loop {
            blocked(&node.db, 1).await;
            sqlx::query(sql).execute(&node.db).await.unwrap();
        }
    };
    let calls = async {
        let player = ["/api/play/table", "/api/play/join", "/api/play/resume", "/api/play/answer", "/poll/play"];
        for path in player.into_iter().chain(["/api/host/state", "/api/host/close", "/api/host/end"]) {
            let reply = night.host.post(path, body.clone()).await;
            assert_eq!((reply.status, reply.code()), (503, "unavailable"), "{path}");
        }
        assert_eq!(ants.socket().await.frame().await, Some(json!({"code": "unavailable"})));
    };
    tokio::select! { () = calls => {}, () = drop_waiters => {} }
    held.rollback().await.unwrap();

    assert_eq!(ants.resume().await.ok()["you"]["written"], json!(null));
    ants.choose(0, RIGHT).await.ok();
}

#[tokio::test]
async fn a_lock_that_is_never_released_is_a_fault_and_not_a_hang() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let _held = night.hold_lock().await;
    let join = node.post("/api/play/join", json!({"table_code": night.code(0), "name": "Ants"})).await;
    assert_eq!(join.code(), "unavailable");
}

#[tokio::test]
async fn a_node_that_freezes_while_it_holds_the_lock_loses_it() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    // The rooms' own connections have their timeouts from the start, and any other is given them as it begins.
    for db in [node.app.live.db(), &node.db] {
        let mut connection = db.lease().await.unwrap();
        let _frozen = store::night::lock(&mut connection, night.id, Purpose::Other).await.unwrap();
        timeout(PATIENCE, night.hold_lock()).await.unwrap().rollback().await.unwrap();
    }
    night.launch(0).await.ok();
}

#[tokio::test]
async fn a_reveal_comes_even_if_other_rooms_never_stop_queueing_to_commit() {
    let node = Node::start().await;
    let (night, mut socket) = one_team_at_a_question(&node).await;

    // The answer takes the last free connection, and another borrower is in line for it.
    let db = node.app.live.db();
    let _lent = try_join_all((2..ROOM_CONNECTIONS).map(|_| db.lease())).await.unwrap();
    let held = night.hold_lock().await;
    socket.send(json!({"index": 0, "answer": {"choice": [RIGHT]}})).await;
    blocked(&node.db, 1).await;
    let (last, released) = tokio::join!(biased; db.lease(), held.rollback());
    let (_last, ()) = (last.unwrap(), released.unwrap());

    assert_eq!(socket.frame().await, Some(json!({"ack": 0})));
    assert_eq!(socket.phase("reveal").await["you"]["mark"], "right");
    assert!(db.is_busy());
}

#[tokio::test]
async fn the_database_refuses_a_status_that_there_is_not() {
    let node = Node::start().await;
    Night::open(&node, choices(1)).await;
    let refusal = sqlx::query("UPDATE sessions SET status = 'paused'").execute(&node.db).await.unwrap_err();
    assert!(refusal.as_database_error().unwrap().is_check_violation(), "{refusal}");
}

#[tokio::test]
async fn what_fails_to_commit_is_neither_acknowledged_nor_shown() {
    let node = Node::start().await;
    let (night, mut socket) = one_team_at_a_question(&node).await;
    let refuse = "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                  CREATE CONSTRAINT TRIGGER refuse AFTER INSERT ON answers INITIALLY DEFERRED
                      FOR EACH ROW EXECUTE FUNCTION refuse()";
    sqlx::raw_sql(refuse).execute(&node.db).await.unwrap();
    let answer = json!({"index": 0, "answer": {"choice": [RIGHT]}});
    assert_eq!(socket.answer(answer.clone()).await, json!({"ack": 0, "code": "unavailable"}));
    assert_eq!(night.state().await["answered"], 0);
    assert!(socket.unread().await.is_empty());

    sqlx::query("DROP TRIGGER refuse ON answers").execute(&node.db).await.unwrap();
    assert_eq!(socket.answer(answer).await, json!({"ack": 0}));
    assert_eq!(socket.phase("reveal").await["you"]["mark"], "right");
}

#[tokio::test]
async fn one_bad_request_does_not_fail_its_burst() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let [first, bad, rest @ ..] = night.teams(["Ants", "Bees", "Cats", "Dogs", "Eels", "Flies"]).await;
    night.launch(0).await.ok();
    sqlx::query("ALTER TABLE answers ADD CHECK (seat <> 1)").execute(&node.db).await.unwrap();
    let mut sockets = join_all([&bad].into_iter().chain(&rest).map(|phone| phone.socket())).await;
    for socket in &mut sockets {
        socket.phase("question").await;
    }

    // While one answer waits for the lock the others queue behind it, and so share the next transaction.
    let held = night.hold_lock().await;
    let queue_up = async {
        blocked(&node.db, 1).await;
        for (socket, option) in sockets.iter_mut().zip([RIGHT, RIGHT, 9, RIGHT, RIGHT]) {
            socket.send(json!({"index": 0, "answer": {"choice": [option]}})).await;
            socket.unread().await;
        }
        held.rollback().await.unwrap();
    };
    tokio::join!(first.choose(0, RIGHT), queue_up).0.ok();
    let mut acks = Vec::new();
    for socket in &mut sockets {
        acks.push(socket.until(|frame| frame["ack"] == 0).await["code"].take());
    }
    assert_eq!(json!(acks), json!(["internal", null, "invalid_input", null, null]));
    assert_eq!(night.state().await["answered"], 4);
}
