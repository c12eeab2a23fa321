//! Jokers, wagers, tie-breaks and paper teams.

use serde_json::{Value, json};
use uuid::Uuid;

use super::adjust;
use crate::fixture::{
    Night, merged,
    questions::{RIGHT, WRONG, choice, choices, quiz, timed},
    race::{Pair, codes},
};

fn rounds(count: usize) -> Value {
    quiz(vec![timed([choice()]); count])
}

#[tokio::test]
async fn a_joker_doubles_a_round_chosen_in_advance_or_else_the_last() {
    let pair = Pair::open_with(rounds(3), json!({"jokers": true})).await;
    let [ants, bees, cats] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    assert_eq!(ants.view().await["room"]["joker_rounds"], json!([0, 1, 2]));
    for (round, code) in [(3, "invalid_transition"), (1, "ok"), (0, "ok")] {
        assert_eq!(ants.call("joker", json!({"round": round})).await.code(), code);
    }
    for (index, standings) in
        ["1 Ants 2, 2 Bees 1, 2 Cats 1", "1 Ants 3, 1 Bees 3, 3 Cats 2", "1 Ants 4, 1 Bees 4, 1 Cats 4"]
            .iter()
            .enumerate()
    {
        pair.night.launch(index).await.ok();
        assert_eq!(cats.call("joker", json!({"round": index})).await.code(), "invalid_transition");
        assert_eq!(ants.call("joker", json!({"round": 2})).await.code(), "invalid_transition");
        bees.call("joker", json!({"round": 1})).await.ok();
        for phone in [&ants, &bees, &cats] {
            phone.choose(index, RIGHT).await.ok();
        }
        pair.standings_are(standings).await;
    }
}

#[tokio::test]
async fn a_joker_that_races_its_rounds_start_counts_only_if_it_was_accepted() {
    for joker_first in [true, false] {
        let pair = Pair::open_with(rounds(2), json!({"jokers": true})).await;
        let [ants] = pair.night.teams(["Ants"]).await;
        let (joker, launch) = (ants.call("joker", json!({"round": 0})), pair.other.launch(0));
        let joker = if joker_first { pair.race(joker, launch).await.0 } else { pair.race(launch, joker).await.1 };
        ants.choose(0, RIGHT).await.ok();
        pair.standings_are(if joker.code() == "ok" { "1 Ants 2" } else { "1 Ants 1" }).await;
    }
}

#[tokio::test]
async fn a_wager_wins_or_loses_the_stake() {
    let wager = merged(timed([merged(choice(), json!({"points": 10}))]), json!({"scoring": "wager"}));
    let pair = Pair::open(quiz([wager])).await;
    let [ants, bees, cats, dogs] = pair.night.teams(["Ants", "Bees", "Cats", "Dogs"]).await;
    let stake = |points: f64| json!({"index": 0, "points": points});
    assert_eq!(ants.call("stake", stake(1.)).await.code(), "invalid_transition");
    pair.both_press(json!({"type": "next"})).await;
    assert_eq!(ants.view().await["room"], json!({"title": "A round", "of": 1, "most_stake": 10}));
    for (points, code) in [(10.5, "invalid_input"), (-1., "invalid_input"), (3., "ok"), (7.5, "ok")] {
        assert_eq!(ants.call("stake", stake(points)).await.code(), code);
    }
    bees.call("stake", stake(4.)).await.ok();
    cats.call("stake", stake(2.)).await.ok();
    pair.both_press(json!({"type": "next"})).await;
    ants.call("stake", stake(7.5)).await.ok();
    assert_eq!(dogs.call("stake", stake(10.)).await.code(), "invalid_transition");

    for (phone, option) in [(ants, RIGHT), (bees, WRONG), (dogs, RIGHT)] {
        phone.choose(0, option).await.ok();
    }
    pair.night.close().await.ok();
    pair.standings_are("1 Ants 7.5, 2 Dogs 0, 3 Cats -2, 4 Bees -4").await;
}

#[tokio::test]
async fn a_tie_break_orders_only_the_tied_teams_and_adds_no_points() {
    let pair = Pair::open(choices(1)).await;
    let night = &pair.night;
    let [ants, bees, cats] = night.teams(["Ants", "Bees", "Cats"]).await;
    night.add_paper_team("Pens").await;
    night.launch(0).await.ok();
    for (phone, option) in [(&ants, RIGHT), (&bees, RIGHT), (&cats, WRONG)] {
        phone.choose(0, option).await.ok();
    }
    let tie_break = |rank: u32| json!({"type": "tie_break", "rank": rank, "question": {"prompt": "How many?", "value": 100}, "seconds": 240});
    assert_eq!(night.press(tie_break(1)).await.code(), "invalid_transition", "a paper score is missing");
    night.correct(json!({"type": "paper_score", "seat": 3, "round": 0, "points": 1})).await;
    assert_eq!(night.press(tie_break(4)).await.code(), "invalid_transition");

    pair.both_press(tie_break(1)).await;
    assert_eq!(cats.view().await["you"]["watching"], true);
    assert_eq!(cats.write(1, "100").await.code(), "question_closed");
    ants.write(1, "90").await.ok();
    bees.write(1, "110").await.ok();
    assert_eq!(night.state().await["closed"], false, "the paper team has yet to answer");
    night.change_team(3, json!({"type": "tie_break_answer", "index": 1, "text": "101"})).await.ok();
    pair.standings_are("1 Pens 1, 2 Ants 1, 2 Bees 1, 4 Cats 0").await;

    pair.both_press(tie_break(2)).await;
    bees.write(2, "1,000").await.ok();
    night.next(&["close", "return"]).await;
    pair.standings_are("1 Pens 1, 2 Bees 1, 3 Ants 1, 4 Cats 0").await;
    night.correct(adjust(2, 1.)).await;
    pair.standings_are("1 Ants 1, 1 Bees 1, 1 Cats 1, 1 Pens 1").await;
}

#[tokio::test]
async fn a_paper_teams_score_holds_the_standings_is_doubled_once_and_is_rechecked() {
    let pair = Pair::open_with(quiz([timed([choice(), choice()]), timed([choice()])]), json!({"jokers": true})).await;
    let night = &pair.night;
    let [ants] = night.teams(["Ants"]).await;
    let pens = json!({"id": Uuid::new_v4(), "name": "Pens", "table_id": night.venue["tables"][1]["id"]});
    assert_eq!(pair.both_call("add_paper_team", pens).await, ["ok", "ok"]);
    assert_eq!(night.join(1, "Bees").await.code(), "table_already_joined");
    night.correct(json!({"type": "joker", "seat": 1, "round": 0})).await;
    for index in 0..2 {
        night.launch(index).await.ok();
        ants.choose(index, RIGHT).await.ok();
    }
    assert_eq!(night.state().await["next"], json!({"type": "wait", "on": "paper_scores"}));
    assert!(ants.view().await["you"]["standing"].is_null());

    let type_in = async |night: &Night, points: f64| {
        night.try_to_correct(json!({"type": "paper_score", "seat": 1, "round": 0, "points": points})).await
    };
    let typed = pair.race(type_in(night, 1.5), type_in(&pair.other, 1.5)).await;
    assert_eq!(codes(&[typed.0, typed.1]), ["ok", "ok"]);
    pair.standings_are("1 Pens 3, 2 Ants 2").await;

    let due =
        async || pair.nodes[1].app.live.read(night.id, |night, _| json!(night.standings().paper_due)).await.unwrap();
    night.correct(json!({"type": "void", "index": 0, "attempt": 1})).await;
    assert_eq!(due().await, json!([{"seat": 1, "round": 0, "recheck": true}]));
    type_in(night, 0.5).await.ok();
    night.add_paper_team("Late").await;
    assert_eq!(due().await, json!([]), "a team owes nothing for a round that it missed");
    pair.standings_are("1 Ants 1, 1 Pens 1, 3 Late 0").await;
}
