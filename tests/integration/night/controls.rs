//! The console's controls. Two hosts on two nodes press each at once, which must make one step.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixture::{
    merged,
    questions::{RIGHT, choice, choices, quiz, timed},
    race::{ONE_WINS, Pair},
};

async fn clock(pair: &Pair) -> Value {
    json!(pair.night.progress().await.0.clock)
}

#[tokio::test]
async fn next_walks_through_cards_questions_standings_the_break_and_the_finale() {
    let first = merged(timed([choice()]), json!({"break_minutes": 10}));
    let pair = Pair::open(quiz([first, timed([choice()])])).await;
    let [ants, bees, _] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    for (step, phase, answering) in [
        ("introduce_round", "round", &[][..]),
        ("launch", "question", &[&ants, &bees]),
        ("close", "reveal", &[]),
        ("show_standings", "standings", &[]),
        ("break", "break", &[]),
        ("introduce_round", "round", &[]),
        ("launch", "question", &[&ants]),
        ("close", "reveal", &[]),
        ("announce", "finale", &[]),
        ("announce", "finale", &[]),
        ("finish", "ended", &[]),
    ] {
        assert_eq!(pair.night.state().await["next"]["type"], step);
        pair.both_press(json!({"type": "next"})).await;
        let view = ants.view().await;
        assert_eq!(view["phase"], phase);
        assert!(phase != "finale" || view["you"]["standing"].is_null(), "the winner is announced last");
        for phone in answering {
            phone.choose(view["index"].as_u64().unwrap() as usize, RIGHT).await.ok();
        }
    }
    let summary = ants.view().await["you"].take();
    assert_eq!((&summary["standing"], &summary["rounds"]), (&json!([1, 2]), &json!([1, 1])));
    assert_eq!(pair.night.press(json!({"type": "next"})).await.code(), "invalid_transition");
}

#[tokio::test]
async fn pause_resume_and_add_time_move_the_deadline_once() {
    let pair = Pair::open(choices(1)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    assert_eq!(pair.night.press(json!({"type": "pause"})).await.code(), "invalid_transition");
    pair.night.launch(0).await.ok();
    let launched = clock(&pair).await["ends_at"].as_i64().unwrap();

    pair.both_press(json!({"type": "add_time", "seconds": 10})).await;
    assert_eq!(clock(&pair).await, json!({"ends_at": launched + 10_000, "total": 250_000, "paused_at": null}));
    for seconds in [0, u32::MAX] {
        assert_eq!(pair.night.press(json!({"type": "add_time", "seconds": seconds})).await.code(), "invalid_input");
    }
    pair.both_press(json!({"type": "pause"})).await;
    assert_eq!(ants.view().await["room"]["clock"], clock(&pair).await);
    ants.choose(0, RIGHT).await.ok();
    assert_eq!(pair.night.state().await["closed"], false, "nothing closes a paused question");

    let step = pair.night.state().await["step"].take();
    assert_eq!(pair.both_call("control", json!({"step": step, "action": {"type": "resume"}})).await, ONE_WINS);
    pair.standings_are("1 Ants 1").await;
}

#[tokio::test]
async fn a_skipped_question_is_passed_over_until_the_skip_is_undone() {
    let pair = Pair::open(choices(3)).await;
    let skip = |id| json!({"id": id, "correction": {"type": "void", "index": 0, "attempt": 0}});
    let ids = [Uuid::new_v4(), Uuid::new_v4()];
    let (first, _) =
        pair.race(pair.night.call("correct", skip(ids[0])), pair.other.call("correct", skip(ids[1]))).await;
    assert_eq!(pair.night.state().await["step"], 1);
    assert_eq!(pair.night.state().await["next"], json!({"type": "launch", "index": 1}));
    assert_eq!(pair.night.launch(0).await.code(), "invalid_transition");
    pair.agree().await;

    pair.other.undo(ids[usize::from(first.code() != "ok")]).await;
    pair.night.launch(0).await.ok();
    pair.agree().await;
}

#[tokio::test]
async fn an_earlier_question_is_shown_again_and_the_night_returns_to_its_place() {
    let pair = Pair::open(choices(3)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let recap = |index: usize| json!({"type": "recap", "index": index});
    pair.night.next(&["launch", "close", "launch"]).await;
    assert_eq!(pair.night.press(recap(0)).await.code(), "invalid_transition", "not over an open question");
    ants.choose(1, RIGHT).await.ok();
    assert_eq!(pair.night.press(recap(2)).await.code(), "invalid_transition");
    let place = ants.view().await;

    pair.both_press(recap(0)).await;
    let again = ants.view().await;
    assert_eq!(json!([again["phase"], again["index"], again["room"]["cards"][0]["n"]]), json!(["reveal", 0, 1]));
    assert_eq!(ants.choose(0, RIGHT).await.code(), "question_closed");
    pair.both_press(json!({"type": "show_standings"})).await;
    pair.night.next(&["return"]).await;
    assert_eq!(ants.view().await["you"], place["you"]);
    assert_eq!(pair.night.state().await["next"], json!({"type": "launch", "index": 2}));
}

#[tokio::test]
async fn a_breaks_countdown_is_the_same_after_a_restart_and_for_a_new_team() {
    let mut pair = Pair::open(choices(2)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    pair.night.next(&["launch", "close"]).await;
    let (_, before) = pair.night.progress().await;
    pair.both_press(json!({"type": "break", "minutes": 10})).await;
    let (_, after) = pair.night.progress().await;
    let until = ants.view().await["room"]["clock"]["ends_at"].as_i64().unwrap();
    assert!((before..=after).contains(&(until - 600_000)));

    pair.both_press(json!({"type": "add_time", "seconds": 60})).await;
    pair.nodes[0].restart().await;
    for phone in [ants, pair.other.phone(1, "Bees").await] {
        let view = phone.view().await;
        assert_eq!((&view["phase"], &view["room"]["clock"]["ends_at"]), (&json!("break"), &json!(until + 60_000)));
    }
    pair.night.next(&["return", "launch"]).await;
}

#[tokio::test]
async fn settings_are_safe_to_repeat() {
    let pair = Pair::open(choices(1)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let message = json!({"message": "Last orders <b>now</b>"});
    for setting in [json!({"auto_advance": true}), json!({"standings": "hidden"}), message.clone()] {
        assert_eq!(pair.both_call("set", json!({"setting": setting})).await, ["ok", "ok"]);
    }
    assert_eq!(pair.night.state().await["step"], 2);
    assert_eq!(ants.view().await["room"]["message"], message["message"]);
    let set_message = async |message: &str| pair.night.call("set", json!({"setting": {"message": message}})).await;
    assert_eq!(set_message(&"x".repeat(201)).await.code(), "invalid_input");
    set_message("").await.ok();
    assert!(ants.view().await["room"]["message"].is_null());
}
