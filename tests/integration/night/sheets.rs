//! Sheet rounds: editing, pens-down and marking.

use serde_json::{Value, json};
use uuid::Uuid;

use super::mark;
use crate::fixture::{
    Night, Node, Phone, Reply, count, eventually, merged,
    questions::{choice, quiz, sheet, text, timed},
    race::{Pair, codes},
};

fn capitals() -> Value {
    sheet([text("Canberra"), text("Lima")])
}

async fn edit(phone: &Phone, index: usize, text: &str, replaces: u32) -> Reply {
    phone.call("answer", json!({"index": index, "answer": {"text": text}, "revision": replaces})).await
}

#[tokio::test]
async fn a_team_edits_its_sheet_until_pens_down_and_an_older_edit_never_wins() {
    let pair = Pair::open(quiz([capitals()])).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let teammate = ants.through(&pair.nodes[1]);
    let mut socket = teammate.socket().await;
    pair.night.launch(0).await.ok();
    assert_eq!(edit(&ants, 1, "Early", 0).await.code(), "question_closed");
    assert_eq!(edit(&ants, 0, "Syd", 0).await.ok(), json!({"revision": 1}));
    socket
        .until(|view| view["you"]["written"] == json!([{"index": 0, "answer": {"text": "Syd"}, "revision": 1}]))
        .await;
    assert_eq!(pair.night.state().await["closed"], false, "a sheet never closes early");

    let rivals = pair.race(edit(&ants, 0, "Sydney", 1), edit(&teammate, 0, "Perth", 1)).await;
    assert_eq!(codes(&[rivals.0, rivals.1]), ["ok", "stale_revision"]);
    assert_eq!(edit(&ants, 0, "Syd", 0).await.code(), "stale_revision");
    assert_eq!(edit(&ants, 0, "", 2).await.ok()["revision"], 3);
    assert_eq!(pair.night.state().await["answered"], 0);

    pair.night.close().await.ok();
    pair.night.launch(1).await.ok();
    let late_thought = json!({"index": 0, "answer": {"text": "Canberra"}, "revision": 3});
    for _ in 0..2 {
        assert_eq!(socket.answer(late_thought.clone()).await, json!({"ack": 0, "revision": 4}));
    }
    pair.standings_are("1 Ants 0").await;
    pair.both_press(json!({"type": "pens_down"})).await;
    assert_eq!(edit(&ants, 0, "Sydney", 4).await.code(), "question_closed");
    pair.standings_are("1 Ants 0").await;

    for marks in [json!(["right"]), json!(["right", "blank"])] {
        pair.both_press(json!({"type": "next"})).await;
        assert_eq!(ants.view().await["you"]["marks"], marks);
        pair.standings_are("1 Ants 1").await;
    }
}

#[tokio::test]
async fn what_was_saved_before_the_countdown_ran_out_counts_and_the_rest_is_refused() {
    let pair = Pair::open(quiz([capitals()])).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    let countdown = json!({"type": "pens_down", "seconds": 600});
    pair.night.next(&["launch"]).await;
    assert_eq!(pair.night.press(countdown.clone()).await.code(), "invalid_transition", "a question is still to come");
    pair.night.next(&["launch"]).await;
    pair.both_press(countdown).await;
    edit(&ants, 0, "Canberra", 0).await.ok();
    assert_eq!(ants.view().await["room"]["clock"]["total"], 600_000);

    pair.night.make_due_in(0).await;
    let ran_out = async || Some(pair.night.progress().await.0).filter(|progress| progress.clock.is_none());
    // A stalled machine is an outage too, after which pens-down is the host's.
    if eventually("the countdown run out", ran_out).await.outage {
        pair.night.next(&["pens_down"]).await;
    }
    let view = ants.socket().await.phase("pens_down").await;
    assert_eq!(view["you"]["written"].as_array().unwrap().len(), 1);
    edit(&ants, 0, "Canberra", 0).await.ok();
    assert_eq!(edit(&ants, 1, "Lima", 0).await.code(), "question_closed");
    pair.night.next(&["reveal", "reveal"]).await;
    pair.standings_are("1 Ants 1").await;
}

#[tokio::test]
async fn an_edit_that_races_pens_down_is_counted_or_refused() {
    for edit_first in [true, false] {
        let pair = Pair::open(quiz([sheet([text("Lima")])])).await;
        let [ants] = pair.night.teams(["Ants"]).await;
        pair.night.launch(0).await.ok();
        let (edit, pens_down) = (ants.write(0, "Lima"), pair.other.press(json!({"type": "pens_down"})));
        let edit = if edit_first { pair.race(edit, pens_down).await.0 } else { pair.race(pens_down, edit).await.1 };
        assert!(["ok", "question_closed"].contains(&edit.code()));
        pair.night.next(&["reveal"]).await;
        pair.standings_are(if edit.code() == "ok" { "1 Ants 1" } else { "1 Ants 0" }).await;
    }
}

#[tokio::test]
async fn a_handout_appears_all_at_once() {
    let handout = merged(sheet([text("Canberra"), text("Skipped"), text("Lima")]), json!({"handout": true}));
    let pair = Pair::open(quiz([handout])).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    pair.night.correct(json!({"type": "void", "index": 1, "attempt": 0})).await;
    pair.both_press(json!({"type": "next"})).await;
    let cards = ants.view().await["room"]["cards"].take();
    assert_eq!(json!([cards[0]["n"], cards[1]["n"], cards[2]]), json!([1, 3, null]));
    ants.write(2, "Lima").await.ok();
    ants.write(0, "Canberra").await.ok();
    pair.night.next(&["pens_down", "reveal", "reveal", "finish"]).await;
    pair.standings_are("1 Ants 2").await;
}

#[tokio::test]
async fn near_misses_hold_a_sheets_reveal_until_someone_marks_them() {
    let pair = Pair::open(quiz([capitals()])).await;
    let phones = pair.night.teams(["Ants", "Bees", "Cats", "Dogs"]).await;
    pair.night.next(&["launch", "launch"]).await;
    for (phone, typed) in phones.iter().zip(["Canbera", "CANBERA ", "Canberra or Perth", "Canberra"]) {
        phone.write(0, typed).await.ok();
    }
    pair.night.next(&["pens_down"]).await;
    assert_eq!(pair.night.state().await["next"], json!({"type": "wait", "on": "near_misses"}));
    assert_eq!(pair.night.press(json!({"type": "next"})).await.code(), "invalid_transition");

    let accept = async |night: &Night| night.call("accept_suggestions", json!({"id": Uuid::new_v4()})).await.ok();
    pair.race(accept(&pair.night), accept(&pair.other)).await;
    let logged = count(&pair.night.db, "corrections").await;
    assert_eq!(logged, 1);
    pair.night.next(&["reveal"]).await;
    pair.standings_are("1 Ants 1, 1 Bees 1, 1 Dogs 1, 4 Cats 0").await;
}

#[tokio::test]
async fn a_timed_near_miss_holds_the_standings_and_the_finish() {
    let node = Node::start().await;
    let night = Night::open(&node, quiz([timed([text("Canberra")]), timed([choice()])])).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    ants.write(0, "Canbera").await.ok();
    let you = ants.view().await["you"].take();
    assert_eq!(json!([you["mark"], you["standing"]]), json!(["checking", null]));
    for action in ["next", "show_standings"] {
        assert_eq!(night.press(json!({"type": action})).await.code(), "invalid_transition");
    }
    let half = night.correct(mark(0, "canbera", "half")).await;
    night.next(&["show_standings", "introduce_round", "launch", "close"]).await;
    night.undo(half).await;
    assert_eq!(night.state().await["next"]["type"], "wait");

    night.end().await.ok();
    let view = ants.view().await;
    assert_eq!(json!([view["room"]["marking"], view["you"]["standing"]]), json!([true, null]));
    night.correct(mark(0, "canbera", "right")).await;
    assert_eq!(ants.view().await["you"]["standing"], json!([1, 1]));
}

#[tokio::test]
async fn two_people_mark_while_teams_write_and_an_edited_answer_loses_its_mark() {
    let pair = Pair::open(quiz([capitals()])).await;
    let [ants, bees] = pair.night.teams(["Ants", "Bees"]).await;
    pair.night.next(&["launch", "launch"]).await;
    for phone in [&ants, &bees] {
        phone.write(0, "The capital").await.ok();
        phone.write(1, "Cusco").await.ok();
    }
    pair.race(pair.night.correct(mark(0, "thecapital", "right")), pair.other.correct(mark(1, "cusco", "half"))).await;
    pair.agree().await;
    bees.write(0, "Perth").await.ok();
    pair.night.next(&["pens_down", "reveal", "reveal"]).await;
    pair.standings_are("1 Ants 1.5, 2 Bees 0.5").await;
}
