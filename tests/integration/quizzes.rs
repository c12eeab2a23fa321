//! Quizzes as stored things: drafts, revisions, ownership and saved spellings.

use futures_util::future::join_all;
use pub_trivia::{domain::limits, formats::samples};
use serde_json::json;

use crate::fixture::{
    Node,
    quizzes::{create, load, quiz, saving, typed},
};

#[tokio::test]
async fn every_kind_of_question_is_stored_as_it_was_sent() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    for sample in samples::all() {
        let quiz_id = create(&sam, json!(sample)).await;
        assert_eq!(load(&sam, &quiz_id).await, json!({"quiz": sample, "revision": 1, "missing_media": []}));
    }
}

#[tokio::test]
async fn an_unsound_quiz_is_refused_by_name_but_kept_as_a_draft() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let unfinished = quiz("Thursday", [typed("Capital of Peru?", "Lima"), typed("Capital of Chile?", "")]);
    let refused = sam.post("/api/host/create_quiz", json!({"quiz": unfinished})).await;
    assert_eq!(
        (refused.code(), &refused.body["message"]),
        ("invalid_input", &json!("Round 1, question 2: It has no right answer."))
    );

    sam.post("/api/host/create_quiz", json!({"quiz": unfinished, "draft": true})).await.ok();
    let listed = sam.post("/api/host/list_quizzes", json!({})).await.ok();
    assert_eq!(listed.as_array().unwrap().len(), 1);
    assert_eq!(listed[0]["outline"], json!({"rounds": 1, "questions": 2, "slides": 0, "minutes": 2, "problems": 1}));
}

#[tokio::test]
async fn a_draft_past_a_limit_is_refused_and_the_last_save_stands() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let sound = quiz("Thursday", [typed("Capital of Peru?", "Lima")]);
    let quiz_id = create(&sam, sound.clone()).await;
    for questions in [
        vec![typed(&"?".repeat(limits::PROMPT_CHARS + 1), "")],
        vec![typed("", "nul\0")],
        vec![json!({"kind": "poll", "options": vec![""; limits::OPTIONS + 1]})],
        vec![json!({"kind": "slide"}); limits::QUIZ_QUESTIONS + 1],
    ] {
        assert_eq!(
            sam.post("/api/host/save_quiz", saving(&quiz_id, 1, quiz("", questions))).await.code(),
            "invalid_input"
        );
    }
    assert_eq!(load(&sam, &quiz_id).await["quiz"], sound);
}

#[tokio::test]
async fn of_many_saves_from_one_revision_one_wins_and_may_be_repeated() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let quiz_id = create(&sam, quiz("Thursday", [typed("Capital of Peru?", "Lima")])).await;
    let version = |tab: usize| quiz(&format!("Tab {tab}"), [typed("Capital of Peru?", "")]);
    let save = |tab| sam.post("/api/host/save_quiz", saving(&quiz_id, 1, version(tab)));

    let replies = join_all((0..10).map(save)).await;
    assert_eq!(replies.iter().filter(|reply| reply.code() == "stale_revision").count(), 9);
    let winner = replies.iter().position(|reply| reply.code() == "ok").unwrap();
    assert_eq!(save(winner).await.ok()["revision"], 2);
    assert_eq!(load(&sam, &quiz_id).await, json!({"quiz": version(winner), "revision": 2, "missing_media": []}));
}

#[tokio::test]
async fn a_host_reaches_only_their_own_quizzes() {
    let node = Node::start().await;
    let (sam, kim) = (node.host("Sam").await, node.host("Kim").await);
    let sams = quiz("Thursday", [typed("Capital of Peru?", "Lima")]);
    let quiz_id = create(&sam, sams.clone()).await;
    let asking = json!({"quiz_id": quiz_id, "revision": 1, "position": 0, "quiz": {}, "prompt": "Capital of Peru?", "spelling": "x"});
    for call in ["load_quiz", "save_quiz", "accept_spelling", "library_round", "delete_quiz"] {
        assert_eq!(kim.post(&format!("/api/host/{call}"), asking.clone()).await.code(), "not_found", "{call}");
        assert_eq!(node.post(&format!("/api/host/{call}"), asking.clone()).await.code(), "unauthorized", "{call}");
    }
    assert_eq!(kim.post("/api/host/list_quizzes", json!({})).await.ok(), json!([]));
    assert_eq!(load(&sam, &quiz_id).await["quiz"], sams);

    sam.post("/api/host/delete_quiz", asking.clone()).await.ok();
    assert_eq!(sam.post("/api/host/load_quiz", asking).await.code(), "not_found");
}

#[tokio::test]
async fn an_accepted_spelling_is_saved_once_and_to_the_right_question() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let parts = json!({"kind": "parts", "prompt": "Composer and work?", "parts": [{"accept": ["Holst"]}, {"accept": ["Mars"]}]});
    let quiz_id =
        create(&sam, quiz("Thursday", [parts, typed("Who is this?", "Bach"), typed("Who is this?", "Handel")])).await;
    let accept = |prompt: &str, part: usize, spelling: &str, answer: Option<&str>| {
        let call = json!({"quiz_id": quiz_id, "prompt": prompt, "part": part, "spelling": spelling, "answer": answer});
        sam.post("/api/host/accept_spelling", call)
    };

    for reply in join_all(
        ["The Planets", " The  Planets", "The Planets"].map(|spelling| accept("Composer and work?", 1, spelling, None)),
    )
    .await
    {
        reply.ok();
    }
    accept("Composer and work?", 1, "THE PLANETS", None).await.ok();
    accept("Who is this?", 0, "Haendel", Some("Handel")).await.ok();
    assert_eq!(accept("Who is this?", 0, "Bark", None).await.code(), "invalid_input");
    assert_eq!(accept("Composer and work?", 0, " ", None).await.code(), "invalid_input");
    assert_eq!(accept("Composer and work?", 2, "Venus", None).await.code(), "not_found");

    let stored = load(&sam, &quiz_id).await;
    let questions = &stored["quiz"]["rounds"][0]["questions"];
    assert_eq!(questions[0]["parts"], json!([{"accept": ["Holst"]}, {"accept": ["Mars", "The Planets"]}]));
    assert_eq!([&questions[1]["accept"], &questions[2]["accept"]], [&json!(["Bach"]), &json!(["Handel", "Haendel"])]);
    assert_eq!(stored["revision"], 3);
}
