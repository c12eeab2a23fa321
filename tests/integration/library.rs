//! Finding a host's questions and rounds again.

use pub_trivia::domain::limits;
use serde_json::{Value, json};

use crate::fixture::{
    Client, Node,
    quizzes::{create, open, quiz, saving, typed},
};

async fn search(host: &Client, asking: Value) -> Value {
    host.post("/api/host/search_library", asking).await.ok()
}

async fn prompts(host: &Client, query: &str) -> Vec<String> {
    let found = search(host, json!({"query": query})).await;
    found["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["question"]["prompt"].as_str().unwrap().into())
        .collect()
}

#[tokio::test]
async fn every_word_must_match_whatever_its_case_or_accents() {
    let node = Node::start().await;
    let (sam, kim) = (node.host("Sam").await, node.host("Kim").await);
    let questions = [
        typed("Burnt pudding?", "Crème brûlée"),
        typed("Which pudding is 50% air?", "Soufflé"),
        typed("50 states?", "USA"),
    ];
    for title in ["Thursday", "Thursday (copy)"] {
        create(&sam, quiz(title, questions.clone())).await;
    }
    assert_eq!(prompts(&sam, "PUDDING").await, ["Burnt pudding?", "Which pudding is 50% air?"]);
    assert_eq!(prompts(&sam, "brulee  pudd").await, ["Burnt pudding?"]);
    assert_eq!(prompts(&sam, "50%").await, ["Which pudding is 50% air?"]);
    assert_eq!(prompts(&sam, "openers").await.len(), 3);
    for nothing in ["_", "\\", "' OR 1=1"] {
        assert_eq!(prompts(&sam, nothing).await, [""; 0]);
    }
    assert_eq!(
        search(&kim, json!({"query": ""})).await,
        json!({"venues": [], "venue_id": null, "questions": [], "rounds": []})
    );
}

#[tokio::test]
async fn the_library_follows_saves_and_deletions() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let quiz_id = create(&sam, quiz("Thursday", [typed("Peru?", "Lima"), typed("Chile?", "Santiago")])).await;
    let edited = quiz("Thursday", [typed("Peru?", "Lima"), typed("Cuba?", "Havana"), typed("", "")]);
    sam.post("/api/host/save_quiz", saving(&quiz_id, 1, edited.clone())).await.ok();
    assert_eq!(prompts(&sam, "").await, ["Cuba?", "Peru?"]);
    assert_eq!(search(&sam, json!({"query": "", "except_quiz_id": quiz_id})).await["questions"], json!([]));

    let round = search(&sam, json!({"query": "thursday open"})).await["rounds"][0].take();
    assert_eq!(sam.post("/api/host/library_round", round.clone()).await.ok(), edited["rounds"][0]);
    sam.post("/api/host/save_quiz", saving(&quiz_id, 2, quiz("Thursday", [typed("Mali?", "Bamako")]))).await.ok();
    assert_eq!(sam.post("/api/host/library_round", round).await.code(), "not_found");

    sam.post("/api/host/delete_quiz", json!({"quiz_id": quiz_id})).await.ok();
    assert_eq!(prompts(&sam, "").await, [""; 0]);
}

#[tokio::test]
async fn a_bank_is_searched_whole_and_listed_in_part() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    create(&sam, quiz("Bank", Vec::from_iter((0..2_000).map(|at| typed(&format!("Number {at}?"), "Yes"))))).await;
    assert_eq!(prompts(&sam, "number").await.len(), limits::LIBRARY_RESULTS);
    assert_eq!(prompts(&sam, "1999").await, ["Number 1999?"]);
}

#[tokio::test]
async fn a_question_counts_as_heard_where_it_was_launched_with_the_same_answer() {
    let node = Node::start().await;
    let (sam, kim) = (node.host("Sam").await, node.host("Kim").await);
    let venue = async |name: &str| sam.post("/api/host/create_venue", json!({"name": name, "tables": 1})).await.ok();
    let (crown, swan) = (venue("The Crown").await, venue("The Swan").await);
    let played = create(&sam, quiz("Last week", [typed("Who is this?", "Bach"), typed("Peru?", "Lima")])).await;
    let session_id = open(&sam, &crown, &played).await;
    sam.post("/api/host/launch", json!({"session_id": session_id, "index": 0})).await.ok();
    sam.post("/api/host/delete_quiz", json!({"quiz_id": played})).await.ok();
    let as_choice = json!({"kind": "choice", "prompt": "who is THIS? ", "options": ["Holst", "bach"], "correct": [1]});
    create(&sam, quiz("Bank", [as_choice, typed("Who is this?", "Handel"), typed("Peru?", "Lima")])).await;

    for (venue_id, is_heard) in [(&Value::Null, true), (&crown["venue_id"], true), (&swan["venue_id"], false)] {
        let found = search(&sam, json!({"query": "", "venue_id": venue_id})).await;
        let heard = found["questions"].as_array().unwrap().iter().map(|question| question["heard"].is_string());
        assert_eq!(Vec::from_iter(heard), [is_heard, false, false]);
        assert_eq!(found["rounds"][0]["heard"], u8::from(is_heard));
    }
    let prying = json!({"query": "", "venue_id": crown["venue_id"]});
    assert_eq!(kim.post("/api/host/search_library", prying).await.code(), "not_found");
}
