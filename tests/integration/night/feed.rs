//! The player's feed, by socket and by long poll.

use pub_trivia::domain::limits;
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixture::{
    Night, Node, Reply, Socket, count, merged,
    questions::{RIGHT, WRONG, choices},
    race::{Pair, blocked},
};

fn answer(index: usize, option: usize) -> Value {
    json!({"index": index, "answer": {"choice": [option]}})
}

#[tokio::test]
async fn a_phone_gets_its_whole_view_at_once_and_again_only_when_it_changes() {
    let pair = Pair::open(choices(2)).await;
    let [ants, bees] = pair.night.teams(["Ants", "Bees"]).await;
    let mut socket = ants.through(&pair.nodes[1]).socket().await;
    assert_eq!(socket.frame().await.unwrap(), ants.resume().await.ok());
    let mut phases = async || {
        pair.other.state().await;
        socket.unread().await.into_iter().map(|mut view| view["phase"].take()).collect::<Value>()
    };

    pair.night.phone(2, "Cats").await;
    pair.night.phone(0, "Ants").await;
    assert_eq!(phases().await, json!([]));
    pair.night.launch(0).await.ok();
    assert_eq!(phases().await, json!(["question"]));
    bees.choose(0, RIGHT).await.ok();
    pair.night.launch(0).await;
    assert_eq!(phases().await, json!([]));
    ants.choose(0, RIGHT).await.ok();
    assert_eq!(phases().await, json!(["question"]), "a teammate's answer shows");
    pair.night.close().await.ok();
    assert_eq!(phases().await, json!(["reveal"]));
    pair.night.end().await.ok();
    assert_eq!(phases().await, json!(["ended"]));
    assert!(socket.frames.is_sorted_by(|one, next| one["version"].as_i64() < next["version"].as_i64()));
    assert_eq!(socket.frames.last(), Some(&ants.view().await));
}

#[tokio::test]
async fn a_node_that_gets_no_hint_catches_up_by_its_sweep_and_never_sends_an_older_view() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    let unaware = node.second_node_with(|settings| settings.shared_database = true).await;
    let night = Night::open(&node, choices(1)).await;
    let [ants] = night.teams(["Ants"]).await;
    let mut socket = ants.through(&unaware).socket().await;
    socket.phase("lobby").await;
    night.launch(0).await.ok();
    socket.phase("question").await;

    night.close().await.ok();
    let seen = ants.view().await;
    assert_eq!(ants.through(&unaware).socket().await.frame().await, Some(seen));
}

#[tokio::test]
async fn an_answer_by_socket_is_acknowledged_and_is_the_same_as_one_by_post() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    let (mut socket, mut teammate) = (ants.socket().await, ants.socket().await);
    assert_eq!(socket.answer(answer(0, RIGHT)).await, json!({"ack": 0, "code": "question_closed"}));
    night.launch(0).await.ok();
    assert_eq!(socket.answer(json!({"index": 0, "answer": 7})).await, json!({"ack": 0, "code": "invalid_input"}));
    socket.send(json!("rubbish")).await;
    socket.until(|frame| *frame == json!({"code": "invalid_input"})).await;

    assert_eq!(socket.answer(answer(0, RIGHT)).await, json!({"ack": 0}));
    let stored = count(&node.db, "answers").await;
    assert_eq!(stored, 1);
    assert_eq!(socket.answer(answer(0, RIGHT)).await, json!({"ack": 0}));
    ants.choose(0, RIGHT).await.ok();
    teammate.until(|view| view["you"]["written"][0]["answer"] == json!({"choice": [RIGHT]})).await;
    assert_eq!(teammate.answer(answer(0, WRONG)).await, json!({"ack": 0, "code": "already_answered"}));
}

#[tokio::test]
async fn every_answer_in_a_flood_is_acknowledged() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let mut socket = night.phone(0, "Ants").await.socket().await;
    let flood = 0..4 * limits::SOCKET_ANSWERS_IN_FLIGHT;
    for index in flood.clone() {
        socket.send(answer(index, RIGHT)).await;
    }
    for index in flood {
        assert_eq!(socket.until(|frame| frame.get("ack").is_some()).await["ack"], index);
    }
}

#[tokio::test]
async fn a_feed_with_a_bad_claim_says_why_and_hangs_up() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.change_team(1, json!({"type": "remove"})).await.ok();
    for (hello, code) in [
        (json!({"hello": true}), "invalid_input"),
        (merged(ants.joined.clone(), json!({"participant_id": Uuid::new_v4()})), "session_not_found"),
        (merged(ants.joined.clone(), json!({"session_id": Uuid::new_v4()})), "session_not_found"),
        (bees.joined, "removed"),
    ] {
        assert_eq!(node.post("/poll/play", hello.clone()).await.code(), code);
        let mut socket = Socket::open(&node, "play", hello).await;
        assert_eq!((socket.frame().await, socket.frame().await), (Some(json!({"code": code})), None));
    }
}

#[tokio::test]
async fn a_long_poll_on_any_node_waits_for_a_view_that_differs() {
    let pair = Pair::open(choices(1)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let first = pair.nodes[0].post("/poll/play", ants.joined.clone()).await;
    assert_eq!(first.body["phase"], "lobby");
    assert!(first.header("x-now").parse::<i64>().is_ok());

    let poll = async {
        loop {
            let request = pair.nodes[1].request(Method::POST, "/poll/play").header("x-view", first.header("x-view"));
            match Reply::to(request.json(&ants.joined)).await {
                Reply { status: 204, .. } => {}
                reply => break reply,
            }
        }
    };
    let meanwhile = async {
        pair.other.phone(1, "Bees").await;
        pair.night.launch(0).await.ok();
    };
    let (next, ()) = tokio::join!(poll, meanwhile);
    assert_eq!(next.body["phase"], "question");
    assert_ne!(next.header("x-view"), first.header("x-view"));
}

#[tokio::test]
async fn an_acknowledgement_that_waited_for_a_reveal_comes_without_one() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, bees, _silent] = night.teams(["Ants", "Bees", "Cats"]).await;
    let (mut first, mut second) = (ants.socket().await, bees.socket().await);
    night.launch(0).await.ok();
    first.phase("question").await;

    let lock = night.hold_lock().await;
    first.send(answer(0, RIGHT)).await;
    blocked(&node.db, 1).await;
    second.send(answer(0, WRONG)).await;
    // Frames are taken in order, so once the clock has come the answer is in the queue.
    second.send(json!({})).await;
    second.until(|frame| frame.get("now").is_some()).await;
    lock.rollback().await.unwrap();

    assert_eq!(first.frame().await, Some(json!({"ack": 0})));
    assert_eq!(second.frame().await, Some(json!({"ack": 0})));
    assert_eq!(night.state().await["closed"], false);
}

#[tokio::test]
async fn a_node_with_the_database_to_itself_shows_a_night_in_play_without_asking_but_not_a_finished_one() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    let night = Night::open(&node, choices(1)).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    let mut held = node.db.begin().await.unwrap();
    sqlx::query("LOCK TABLE sessions").execute(&mut *held).await.unwrap();
    assert_eq!(ants.socket().await.frame().await.unwrap()["phase"], "question");
    held.rollback().await.unwrap();

    night.end().await.ok();
    sqlx::query("DELETE FROM sessions").execute(&node.db).await.unwrap();
    assert_eq!(ants.socket().await.frame().await, Some(json!({"code": "session_not_found"})));
}
