//! The host's last word: marks, keys, voids, reruns, adjustments and undo.

use serde_json::{Value, json};
use uuid::Uuid;

use super::{adjust, mark};
use crate::fixture::{
    Night, Node, merged,
    questions::{RIGHT, WRONG, choice, choices, quiz, sheet, text, timed},
    race::{ONE_WINS, Pair, codes},
};

/// Two hosts each make this correction at once, and only one may.
async fn both_correct(pair: &Pair, correction: Value) {
    let (one, two) =
        pair.race(pair.night.try_to_correct(correction.clone()), pair.other.try_to_correct(correction)).await;
    assert_eq!(codes(&[one, two]), ONE_WINS);
    pair.agree().await;
}

async fn last_correction(night: &Night) -> Uuid {
    sqlx::query_scalar("SELECT id FROM corrections ORDER BY position DESC").fetch_one(&night.db).await.unwrap()
}

#[tokio::test]
async fn points_given_to_the_wrong_team_are_given_once_and_undone_once() {
    let mut pair = Pair::open(choices(1)).await;
    pair.night.teams(["Ants", "Bees"]).await;
    let id = Uuid::new_v4();
    assert_eq!(pair.both_call("correct", json!({"id": id, "correction": adjust(1, 2.)})).await, ["ok", "ok"]);
    pair.standings_are("1 Bees 2, 2 Ants 0").await;
    pair.race(pair.night.correct(adjust(1, -0.5)), pair.other.correct(adjust(0, 2.))).await;
    pair.standings_are("1 Ants 2, 2 Bees 1.5").await;

    pair.nodes[0].restart().await;
    assert_eq!(pair.both_call("undo", json!({"id": id})).await, ["ok", "ok"]);
    pair.night.call("correct", json!({"id": id, "correction": adjust(1, 2.)})).await.ok();
    pair.standings_are("1 Ants 2, 2 Bees -0.5").await;
}

#[tokio::test]
async fn an_appeal_in_round_three_flows_through_a_round_one_joker() {
    let rounds = [sheet([text("Lima")]), timed([choice()]), timed([choice()])];
    let pair = Pair::open_with(quiz(rounds), json!({"jokers": true})).await;
    let night = &pair.night;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    ants.call("joker", json!({"round": 0})).await.ok();
    night.launch(0).await.ok();
    ants.write(0, "Ciudad de los Reyes").await.ok();
    bees.write(0, "Lima").await.ok();
    night.next(&["pens_down", "reveal"]).await;
    for index in [1, 2] {
        night.launch(index).await.ok();
        night.close().await.ok();
    }
    let mut socket = ants.through(&pair.nodes[1]).socket().await;
    socket.until(|view| view["you"]["standing"] == json!([2, 0])).await;

    night.correct(mark(0, "ciudaddelosreyes", "half")).await;
    socket.until(|view| view["you"]["standing"] == json!([1, 1])).await;
    pair.standings_are("1 Ants 1, 1 Bees 1").await;

    night.end().await.ok();
    let after_the_end = night.correct(mark(0, "ciudaddelosreyes", "right")).await;
    pair.standings_are("1 Ants 2, 2 Bees 1").await;
    night.undo(after_the_end).await;
    pair.standings_are("1 Ants 1, 1 Bees 1").await;
}

#[tokio::test]
async fn a_new_key_rescores_the_question_and_lapses_its_marks() {
    let pair = Pair::open(quiz([timed([text("Sydney")])])).await;
    let phones = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    pair.night.launch(0).await.ok();
    for (phone, typed) in phones.iter().zip(["Sydney", "Canberra", "Perth"]) {
        phone.write(0, typed).await.ok();
    }
    pair.night.correct(mark(0, "perth", "half")).await;
    let id = Uuid::new_v4();
    let key = json!({"type": "key", "index": 0, "key": {"kind": "text", "accept": ["Canberra"]}});
    pair.both_call("correct", json!({"id": id, "correction": key})).await;
    pair.standings_are("1 Bees 1, 2 Ants 0, 2 Cats 0").await;
    assert_eq!(phones[0].view().await["room"]["solution"]["answer"], json!(["Canberra"]));
    pair.other.undo(id).await;
    pair.standings_are("1 Ants 1, 2 Cats 0.5, 3 Bees 0").await;
}

#[tokio::test]
async fn a_misheard_question_is_voided_without_giving_its_answer_away() {
    let pair = Pair::open(choices(2)).await;
    let [ants, bees] = pair.night.teams(["Ants", "Bees"]).await;
    pair.night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    both_correct(&pair, json!({"type": "void", "index": 0, "attempt": 1})).await;
    assert_eq!(bees.choose(0, RIGHT).await.code(), "question_closed");
    let view = ants.view().await;
    assert_eq!(json!([view["room"]["void"], view["room"]["solution"], view["you"]["mark"]]), json!([true, null, null]));
    pair.standings_are("1 Ants 0, 2 Bees 0").await;

    pair.night.launch(1).await.ok();
    pair.other.undo(last_correction(&pair.night).await).await;
    pair.standings_are("1 Ants 1, 2 Bees 0").await;
    assert_eq!(pair.night.state().await["closed"], false);
}

#[tokio::test]
async fn a_rerun_starts_afresh_and_no_stale_answer_or_void_touches_it() {
    let pair = Pair::open(choices(2)).await;
    let [ants, bees, cats] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    pair.night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    bees.choose(0, WRONG).await.ok();
    both_correct(&pair, json!({"type": "rerun", "index": 0, "attempt": 2})).await;

    let first_asking = json!({"index": 0, "answer": {"choice": [RIGHT]}, "attempt": 1});
    assert_eq!(cats.call("answer", first_asking.clone()).await.code(), "question_closed");
    ants.call("answer", first_asking).await.ok();
    let stale_void = pair.night.try_to_correct(json!({"type": "void", "index": 0, "attempt": 1})).await;
    assert_eq!(stale_void.code(), "invalid_transition");
    let state = pair.night.state().await;
    assert_eq!(json!([state["attempt"], state["answered"], state["closed"]]), json!([2, 0, false]));
    assert!(ants.view().await["you"]["written"].is_null());

    bees.choose(0, RIGHT).await.ok();
    pair.night.close().await.ok();
    pair.standings_are("1 Bees 1, 2 Ants 0, 2 Cats 0").await;
    pair.other.undo(last_correction(&pair.night).await).await;
    pair.standings_are("1 Ants 1, 2 Bees 0, 2 Cats 0").await;
}

#[tokio::test]
async fn undoing_the_rerun_of_a_sheets_question_brings_the_sheet_back_as_it_was_handed_in() {
    let pair = Pair::open(quiz([sheet([text("Lima")]), sheet([text("Quito")])])).await;
    let night = &pair.night;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    ants.write(0, "Lima").await.ok();
    night.next(&["pens_down"]).await;
    let rerun = night.correct(json!({"type": "rerun", "index": 0, "attempt": 2})).await;
    night.next(&["close", "return", "show_standings", "introduce_round", "launch"]).await;

    let now_that_it_is_known = json!({"index": 0, "answer": {"text": "Lima"}, "attempt": 1});
    assert_eq!(bees.call("answer", now_that_it_is_known).await.code(), "question_closed");
    night.undo(rerun).await;
    pair.standings_are("1 Ants 1, 2 Bees 0").await;
}

#[tokio::test]
async fn a_correction_that_makes_no_sense_is_refused_and_not_logged() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    night.teams(["Ants"]).await;
    night.next(&["launch", "close"]).await;
    let before = night.state().await;
    let key = |key: Value| json!({"type": "key", "index": 0, "key": key});
    for (correction, code) in [
        (adjust(1, 1.), "not_found"),
        (adjust(0, 0.3), "invalid_input"),
        (adjust(0, 1e9), "invalid_input"),
        (merged(adjust(0, 1.), json!({"reason": " "})), "invalid_input"),
        (mark(1, "[1]", "right"), "not_found"),
        (mark(0, "\0", "right"), "invalid_input"),
        (key(text("Porter")), "invalid_input"),
        (key(merged(choice(), json!({"correct": [2]}))), "invalid_input"),
        (key(merged(choice(), json!({"options": ["Pils", "Stout"]}))), "invalid_input"),
        (json!({"type": "void", "index": 2, "attempt": 0}), "not_found"),
        (json!({"type": "rerun", "index": 1, "attempt": 1}), "invalid_transition"),
        (json!({"type": "paper_score", "seat": 0, "round": 0, "points": 1}), "invalid_transition"),
        (json!({"type": "joker", "seat": 0, "round": 0}), "not_found"),
    ] {
        assert_eq!(night.try_to_correct(correction.clone()).await.code(), code, "{correction}");
    }
    assert_eq!(night.call("undo", json!({"id": Uuid::new_v4()})).await.code(), "not_found");
    assert_eq!(night.state().await, before);
}
