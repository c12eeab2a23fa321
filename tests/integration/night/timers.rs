//! The steps that the server takes by itself, on real nodes. `pacing` checks their exact times.

use pub_trivia::domain::limits;
use serde_json::json;

use crate::fixture::{
    Night, Node, eventually, merged,
    questions::{RIGHT, choice, choices, quiz, timed},
    race::{ONE_WINS, Pair, blocked},
};

#[tokio::test]
async fn a_question_closes_by_itself_after_its_window_and_the_grace() {
    let pair = Pair::open(quiz([timed([merged(choice(), json!({"seconds": 1}))])])).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let mut socket = ants.through(&pair.nodes[1]).socket().await;
    pair.night.launch(0).await.ok();
    assert_eq!(socket.phase("reveal").await["you"]["mark"], "blank");
    let open_for = sqlx::query_scalar("SELECT millis(closed_at) - millis(opened_at) FROM askings");
    let open_for: i64 = open_for.fetch_one(&pair.night.db).await.unwrap();
    assert!(open_for >= 1_000 + limits::ANSWER_GRACE_MS);
    assert_eq!(pair.night.state().await["step"], 2);
}

#[tokio::test]
async fn a_late_timer_cannot_cut_the_next_question_short() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    let unaware = node.second_node_with(|settings| settings.shared_database = true).await;
    let night = Night::open(&node, choices(2)).await;
    night.launch(0).await.ok();
    // With this lock held the first node stalls in mid-close, and the other's timer queues behind it.
    let held = night.hold_askings().await;
    night.make_due_in(300).await;
    night.through(&unaware).state().await;
    let close_and_launch = async {
        night.close().await;
        eventually("the launch", async || (night.launch(1).await.code() == "ok").then_some(())).await;
    };
    let release = async {
        blocked(&node.db, 2).await;
        held.rollback().await.unwrap();
    };
    tokio::join!(close_and_launch, release);
    assert_eq!(night.call("close", json!({"expected_index": 0})).await.code(), "invalid_transition");
    let state = night.through(&unaware).state().await;
    assert_eq!(json!([state["index"], state["closed"], state["step"]]), json!([1, false, 3]));
}

#[tokio::test]
async fn next_pressed_as_the_timer_fires_is_one_step() {
    let pair = Pair::open(choices(2)).await;
    let (night, db) = (&pair.night, &pair.night.db);
    night.launch(0).await.ok();
    let held = night.hold_askings().await;
    night.make_due_in(0).await;
    let press = async {
        blocked(db, 1).await;
        night.call("control", json!({"step": 1, "action": {"type": "next"}})).await
    };
    let release = async {
        blocked(db, 2).await;
        held.rollback().await.unwrap();
    };
    assert!(ONE_WINS.contains(&tokio::join!(press, release).0.code()));
    let state = night.reaches("closed", json!(true)).await;
    assert_eq!(json!([state["index"], state["step"]]), json!([0, 2]));
}

#[tokio::test]
async fn the_sweep_heals_a_crash_and_closes_nothing_twice() {
    let mut node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    let open = night.state().await;
    node.restart().await;
    assert_eq!(night.state().await, open, "a question with time left stays open");

    node.stop().await;
    night.make_due_in(-1).await;
    node.restart().await;
    // Nothing asks the node about the session, so only the sweep can find it.
    let closed_at = async || -> Option<i64> {
        sqlx::query_scalar("SELECT millis(closed_at) FROM askings").fetch_one(&night.db).await.unwrap()
    };
    let (stamp, closed) = (eventually("the close", &closed_at).await, night.state().await);
    assert_eq!(night.standings().await, "1 Ants 1, 2 Bees 0");

    node.restart().await;
    assert_eq!((night.state().await, closed_at().await), (closed, Some(stamp)));
}

#[tokio::test]
async fn auto_advance_plays_to_the_finish_one_step_at_a_time() {
    let pair = Pair::open_with(choices(2), json!({"auto_advance": true})).await;
    let night = &pair.night;
    let [ants] = night.teams(["Ants"]).await;
    assert_eq!(night.progress().await.0.advance_at, None, "the host starts the quiz");
    night.launch(0).await.ok();
    for (index, field, value) in [(0, "index", json!(1)), (1, "status", json!("completed"))] {
        ants.choose(index, RIGHT).await.ok();
        night.let_pass(limits::AUTO_ADVANCE_MS).await;
        let stepped = async || {
            // A stalled machine is an outage too, after which the host turns it back on.
            if night.progress().await.0.outage {
                night.call("set", json!({"setting": {"auto_advance": true}})).await;
            }
            (pair.other.state().await[field] == value).then_some(())
        };
        eventually("the automatic step", stepped).await;
    }
    pair.standings_are("1 Ants 2").await;
}

#[tokio::test]
async fn after_an_outage_auto_advance_holds_for_the_host() {
    let mut node = Node::start().await;
    let night = Night::open_with(&node, choices(3), json!({"auto_advance": true})).await;
    night.launch(0).await.ok();
    node.stop().await;
    night.make_due_in(-60_000).await;
    node.restart().await;
    night.reaches("closed", json!(true)).await;
    let (held, _) = night.progress().await;
    assert_eq!((held.outage, held.advance_at, held.current), (true, None, Some(0)));

    night.next(&["launch"]).await;
    assert!(!night.progress().await.0.outage);
}

#[tokio::test]
async fn twelve_idle_hours_end_a_session_that_has_had_players() {
    let node = Node::start().await;
    let (played, empty) = (Night::open(&node, choices(2)).await, Night::open(&node, choices(2)).await);
    let [ants] = played.teams(["Ants"]).await;
    played.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    let (progress, _) = played.progress().await;
    assert_eq!(progress.due_at(), progress.active_at.map(|at| at + 12 * 60 * 60 * 1_000));
    assert_eq!(empty.progress().await.0.due_at(), None);

    played.let_pass(limits::IDLE_SESSION_MS).await;
    played.reaches("status", json!("completed")).await;
    assert_eq!(played.standings().await, "1 Ants 1");
    played.open_again(json!({})).await;
}
