//! Launch, close and end.

use futures_util::future::join_all;
use pub_trivia::domain::limits;
use serde_json::json;
use uuid::Uuid;

use crate::fixture::{
    Night, Node, eventually,
    questions::{RIGHT, WRONG, choices},
    race::{ONE_WINS, Pair, blocked, codes},
};

#[tokio::test]
async fn each_transition_is_legal_only_from_its_own_state() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let refused = async |calls: &[(&str, &str, usize)]| {
        let before = night.state().await;
        for &(name, field, value) in calls {
            let reply = night.call(name, json!({field: value})).await;
            assert_eq!((reply.status, reply.code()), (409, "invalid_transition"), "{name} {field} {value}");
        }
        assert_eq!(night.state().await, before);
        json!([before["status"], before["index"], before["closed"]])
    };
    let (launch, close) = (|index| ("launch", "index", index), |index| ("close", "expected_index", index));
    let (close_any, end) = (("close", "unused", 0), ("end", "unused", 0));

    assert_eq!(refused(&[launch(1), launch(usize::MAX), close(0), close_any]).await, json!(["setup", null, false]));
    night.launch(0).await.ok();
    assert_eq!(refused(&[launch(0), launch(1), close(1)]).await, json!(["active", 0, false]));
    night.close().await.ok();
    assert_eq!(refused(&[launch(0), launch(2), close(0), close_any]).await, json!(["active", 0, true]));
    night.launch(1).await.ok();
    assert_eq!(refused(&[close(0)]).await, json!(["active", 1, false]));
    night.call("close", json!({"expected_index": 1})).await.ok();
    assert_eq!(refused(&[launch(2)]).await, json!(["active", 1, true]), "the finish is a step of its own");
    night.end().await.ok();
    assert_eq!(refused(&[launch(2), close_any, end]).await, json!(["completed", 1, true]));
    assert_eq!(night.call("end", json!({"session_id": Uuid::new_v4()})).await.code(), "session_not_found");
}

#[tokio::test]
async fn a_doubled_launch_close_or_end_happens_once() {
    let pair = Pair::open(choices(2)).await;
    let [ants, _] = pair.night.teams(["Ants", "Bees"]).await;
    let mut socket = ants.socket().await;
    assert_eq!(pair.both_call("launch", json!({"index": 0})).await, ONE_WINS);
    let clock = socket.phase("question").await["room"]["clock"].take();
    assert_eq!(pair.other.launch(0).await.code(), "invalid_transition");
    assert_eq!(ants.view().await["room"]["clock"], clock);

    ants.choose(0, RIGHT).await.ok();
    assert_eq!(pair.both_call("close", json!({})).await, ONE_WINS);
    socket.phase("reveal").await;
    assert_eq!(pair.both_call("end", json!({})).await, ONE_WINS);
    let rest = socket.unread().await;
    assert!(rest.len() == 1 && rest[0]["phase"] == "ended", "{rest:?}");
    pair.standings_are("1 Ants 1, 2 Bees 0").await;
}

#[tokio::test]
async fn ending_mid_question_scores_the_answers_taken() {
    let pair = Pair::open(choices(2)).await;
    let [ants, bees, cats] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    pair.night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    bees.choose(0, WRONG).await.ok();
    pair.other.end().await.ok();
    assert_eq!(cats.choose(0, RIGHT).await.code(), "question_closed");
    pair.standings_are("1 Ants 1, 2 Bees 0, 2 Cats 0").await;
}

#[tokio::test]
async fn a_launch_that_races_the_end_leaves_nothing_open() {
    let pair = Pair::open(choices(1)).await;
    let (launch, end) = pair.race(pair.night.launch(0), pair.other.end()).await;
    end.ok();
    let state = pair.night.state().await;
    assert_eq!((&state["status"], &state["closed"]), (&json!("completed"), &json!(launch.code() == "ok")));
    pair.agree().await;
}

#[tokio::test]
async fn all_four_closers_at_once_make_one_close_and_one_reveal() {
    let pair = Pair::open(choices(3)).await;
    let (night, db) = (&pair.night, &pair.night.db);
    let (timer_node, _sweeping_node) = (pair.nodes[0].second_node().await, pair.nodes[0].second_node().await);
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    let mut socket = ants.socket().await;
    let mut counted = 0;
    // How many others the last answer and the host each let go first.
    for (index, (before_answer, before_host)) in [(0, 1), (1, 0), (1, 1)].into_iter().enumerate() {
        night.launch(index).await.ok();
        ants.choose(index, RIGHT).await.ok();
        let step = night.state().await["step"].as_u64().unwrap();
        // No close can be written until every node is trying to make one.
        let held = night.hold_askings().await;
        night.make_due_in(400).await;
        night.through(&timer_node).state().await;
        let (answer, close, ()) = tokio::join!(
            async {
                blocked(db, before_answer).await;
                bees.choose(index, RIGHT).await
            },
            async {
                blocked(db, before_host).await;
                pair.other.close().await
            },
            async {
                blocked(db, 4).await;
                held.rollback().await.unwrap();
            },
        );
        assert!(["ok", "question_closed"].contains(&answer.code()) && ONE_WINS.contains(&close.code()));
        counted += i64::from(answer.code() == "ok");

        assert_eq!(night.reaches("closed", json!(true)).await["step"], step + 1);
        let reveals = socket.unread().await.into_iter().filter(|view| view["phase"] == "reveal");
        assert_eq!(reveals.count(), 1);
        let halves: Vec<i64> = night.stored_standings().await.into_iter().map(|(_, halves, _)| halves).collect();
        assert_eq!(halves, [2 * (index as i64 + 1), 2 * counted]);
    }
    pair.agree().await;
}

#[tokio::test]
async fn a_loop_of_transitions_is_stopped_but_only_an_entitled_caller_spends_the_limit() {
    let node = Node::start().await;
    let (night, elsewhere) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let more_than_allowed = limits::TRANSITION_BURST as usize + 100;
    for _ in 0..more_than_allowed / 50 {
        let strangers = join_all((0..50).map(|_| elsewhere.call("close", json!({"session_id": night.id})))).await;
        assert_eq!(codes(&strangers), ["forbidden"; 50]);
    }
    night.launch(0).await.ok();

    let mut let_through = 0;
    let limited = eventually("the rate limit", async || {
        let (limited, passed): (Vec<_>, Vec<_>) =
            join_all((0..50).map(|_| night.launch(0))).await.into_iter().partition(|reply| reply.status == 429);
        let_through += passed.len();
        limited.into_iter().next()
    });
    assert_eq!(limited.await.code(), "rate_limited");
    assert!(let_through + 1 >= limits::TRANSITION_BURST as usize);
    elsewhere.launch(0).await.ok();
    night.make_due_in(0).await;
    night.reaches("closed", json!(true)).await;
}

#[tokio::test]
async fn a_session_plays_its_own_copy_of_the_quiz() {
    let mut node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants] = night.teams(["Ants"]).await;
    let mut opened = night.call("load_quiz", json!({"quiz_id": night.quiz_id})).await.ok();
    opened["quiz"]["rounds"][0]["questions"][0]["correct"] = json!([WRONG]);
    let edit = json!({"quiz_id": night.quiz_id, "revision": opened["revision"], "quiz": opened["quiz"]});
    night.call("save_quiz", edit).await.ok();
    for index in 0..2 {
        node.restart().await;
        night.launch(index).await.ok();
        ants.choose(index, RIGHT).await.ok();
        night.call("delete_quiz", json!({"quiz_id": night.quiz_id})).await;
    }
    night.end().await.ok();
    assert_eq!(night.call("load_quiz", json!({"quiz_id": night.quiz_id})).await.code(), "not_found");
    let console = night.host.get(&format!("/host/nights/{}", night.id)).await.text;
    assert!(console.contains("quiz_id&quot;:null"), "the console must not offer to save to a quiz that has gone");
    assert_eq!(night.standings().await, "1 Ants 2");
}
