//! Answers to timed questions, and the early close.

use futures_util::future::join_all;
use serde_json::json;

use crate::fixture::{
    Night, Node, Phone, eventually, merged,
    questions::{RIGHT, WRONG, choice, choices, question, quiz, text, timed},
    race::{Pair, codes},
};

#[tokio::test]
async fn the_first_answer_stands_and_a_resend_changes_nothing() {
    let pair = Pair::open(choices(2)).await;
    let [ants, bees, _] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    assert_eq!(ants.choose(0, RIGHT).await.code(), "question_closed");
    pair.night.launch(0).await.ok();
    let (teammate, resender) = (ants.through(&pair.nodes[1]), bees.through(&pair.nodes[1]));
    let resends = pair.race(bees.choose(0, RIGHT), resender.choose(0, RIGHT)).await;
    assert_eq!(codes(&[resends.0, resends.1]), ["ok", "ok"]);
    let (right, wrong) = pair.race(ants.choose(0, RIGHT), teammate.choose(0, WRONG)).await;
    let stands = if right.code() == "ok" { RIGHT } else { WRONG };
    assert_eq!(codes(&[right, wrong]), ["already_answered", "ok"]);
    for phone in [&ants, &teammate] {
        assert_eq!(phone.view().await["you"]["written"][0]["answer"], json!({"choice": [stands]}));
    }
    assert_eq!(pair.night.state().await["answered"], 2);

    pair.night.close().await.ok();
    pair.night.launch(1).await.ok();
    let before = pair.night.state().await;
    bees.choose(0, RIGHT).await.ok();
    assert_eq!(bees.choose(0, WRONG).await.code(), "already_answered");
    assert_eq!(pair.night.state().await, before);
}

#[tokio::test]
async fn an_answer_that_does_not_fit_is_refused_and_costs_no_turn() {
    let node = Node::start().await;
    let night = Night::open(&node, quiz([timed([choice(), text("Lima")])])).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    for choice in [json!([]), json!([2]), json!([0, 1]), json!([-1]), json!("B")] {
        assert_eq!(ants.answer(0, json!({"choice": choice})).await.code(), "invalid_input", "{choice}");
    }
    assert_eq!(ants.write(0, "Porter").await.code(), "invalid_input");
    for index in [1, 2, usize::MAX] {
        assert_eq!(ants.choose(index, RIGHT).await.code(), "question_closed");
    }
    ants.choose(0, RIGHT).await.ok();
    night.launch(1).await.ok();
    for typed in ["", " \u{200b}", &"x".repeat(301)] {
        assert_eq!(ants.write(1, typed).await.code(), "invalid_input");
    }
    ants.write(1, "Li\0ma").await.ok();
    assert_eq!(night.standings().await, "1 Ants 2");
}

#[tokio::test]
async fn an_answer_that_races_the_close_is_counted_or_refused() {
    let pair = Pair::open(choices(2)).await;
    let phones = join_all((0..20).map(async |table| pair.night.phone(table, &format!("Team {table}")).await)).await;
    pair.night.phone(20, "Silent").await;
    let mut counted = [0; 20];
    for index in 0..2 {
        pair.night.launch(index).await.ok();
        let (answers, close) = (join_all(phones.iter().map(|phone| phone.choose(index, RIGHT))), pair.other.close());
        let answers = if index == 0 { pair.race(answers, close).await.0 } else { pair.race(close, answers).await.1 };
        for ((phone, answer), counted) in phones.iter().zip(answers).zip(&mut counted) {
            assert!(["ok", "question_closed"].contains(&answer.code()), "{answer:?}");
            *counted += usize::from(answer.code() == "ok");
            assert_eq!(phone.view().await["you"]["standing"][1], *counted);
        }
        pair.agree().await;
    }
}

#[tokio::test]
async fn a_room_that_sends_and_resends_is_counted_by_team_and_nobody_is_cut_off() {
    let pair = Pair::open_with(choices(1), json!({"team_mode": false})).await;
    let phones = join_all((0..130).map(async |number| pair.night.phone(0, &format!("Player {number}")).await)).await;
    let (last, rest) = phones.split_last().unwrap();
    pair.night.launch(0).await.ok();
    let second_node: Vec<Phone> = rest.iter().map(|phone| phone.through(&pair.nodes[1])).collect();
    let send = async |phones: &[Phone]| codes(&join_all(phones.iter().map(|phone| phone.choose(0, RIGHT))).await);
    let (sent, resent) = pair.race(send(rest), send(&second_node)).await;
    assert_eq!([sent, resent].concat(), ["ok"; 2 * 129]);
    let state = pair.night.state().await;
    assert_eq!(json!([state["answered"], state["closed"]]), json!([129, false]));

    last.choose(0, RIGHT).await.ok();
    let state = pair.other.state().await;
    assert_eq!(json!([state["answered"], state["closed"]]), json!([130, true]));
    pair.agree().await;
}

#[tokio::test]
async fn four_phones_in_three_teams_count_to_three() {
    let pair = Pair::open(choices(1)).await;
    let [ants, bees, cats] = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    let second_ant = pair.other.phone(0, "Ants").await;
    pair.night.launch(0).await.ok();
    for phone in [&ants, &second_ant] {
        phone.choose(0, RIGHT).await.ok();
        assert_eq!(pair.night.state().await["answered"], 1);
    }
    let cats = cats.through(&pair.nodes[1]);
    pair.race(bees.choose(0, RIGHT), cats.choose(0, WRONG)).await;
    let state = pair.night.state().await;
    assert_eq!(json!([state["answered"], state["closed"]]), json!([3, true]), "each node saw only one of the last two");
    pair.standings_are("1 Ants 1, 1 Bees 1, 3 Cats 0").await;
}

#[tokio::test]
async fn the_early_close_does_not_wait_for_the_removed_or_for_paper() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.add_paper_team("Pens").await;
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    assert_eq!(night.state().await["closed"], false);
    night.change_team(1, json!({"type": "remove"})).await.ok();
    assert_eq!(night.state().await["closed"], true);

    night.launch(1).await.ok();
    assert_eq!(bees.choose(1, RIGHT).await.code(), "removed");
    ants.choose(1, RIGHT).await.ok();
    assert_eq!(night.state().await["closed"], true);
}

#[tokio::test]
async fn a_node_that_has_just_started_takes_everyone_for_present_and_stores_who_it_sees() {
    let mut node = Node::start().await;
    let night = Night::open(&node, choices(2)).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    night.close().await.ok();
    night.launch(1).await.ok();
    let an_hour_ago = "UPDATE table_participants SET last_seen = now() - interval '1 hour'";
    sqlx::query(an_hour_ago).execute(&node.db).await.unwrap();
    node.restart().await;
    ants.choose(1, RIGHT).await.ok();
    assert_eq!(night.state().await["closed"], false);

    let _socket = bees.socket().await;
    let sql = "SELECT name FROM table_participants WHERE last_seen > now() - interval '30 minutes'";
    let seen = async || sqlx::query_scalar::<_, String>(sql).fetch_optional(&night.db).await.unwrap();
    assert_eq!(eventually("the sighting", seen).await, "Bees");
}

#[tokio::test]
async fn a_team_that_joins_at_question_four_scores_on_question_five() {
    let pair = Pair::open(choices(5)).await;
    let [ants] = pair.night.teams(["Ants"]).await;
    for index in 0..3 {
        pair.night.launch(index).await.ok();
        ants.choose(index, if index == 0 { RIGHT } else { WRONG }).await.ok();
    }
    pair.night.launch(3).await.ok();
    let bees = pair.other.phone(1, "Bees").await;
    assert_eq!(bees.view().await["index"], 3);
    pair.night.close().await.ok();
    pair.night.launch(4).await.ok();
    bees.choose(4, RIGHT).await.ok();
    ants.choose(4, WRONG).await.ok();
    pair.both_press(json!({"type": "next"})).await;
    assert_eq!(pair.night.state().await["status"], "completed");
    pair.standings_are("1 Ants 1, 1 Bees 1").await;
}

#[tokio::test]
async fn capitals_accents_and_spaces_do_not_count() {
    let node = Node::start().await;
    let night = Night::open(&node, quiz([timed([text("Crème brûlée")])])).await;
    let phones = night.teams(["Ants", "Bees", "Cats", "Dogs", "Eels"]).await;
    night.launch(0).await.ok();
    let typed = ["CRÈME BRÛLÉE", "creme brulee", "Cre\u{300}me bru\u{302}le\u{301}e", "Crème brûlée ", "Trifle"];
    for (phone, typed) in phones.iter().zip(typed) {
        phone.write(0, typed).await.ok();
    }
    assert_eq!(night.standings().await, "1 Ants 1, 1 Bees 1, 1 Cats 1, 1 Dogs 1, 5 Eels 0");
}

#[tokio::test]
async fn signs_and_markup_stay_as_typed() {
    const AWKWARD: [&str; 4] = ["5 > 3", "R&B", "<3", "=1+1"];
    let options = question(json!({"kind": "choice", "options": AWKWARD, "correct": [3]}));
    let round = timed(AWKWARD.map(text).into_iter().chain([merged(options, json!({"points": 0.5}))]));
    let pair = Pair::open(quiz([round])).await;
    let phones = pair.night.teams(AWKWARD).await;
    for index in 0..4 {
        pair.night.launch(index).await.ok();
        join_all(phones.iter().zip(AWKWARD).map(|(phone, typed)| phone.write(index, typed))).await;
    }
    assert_eq!(phones[2].view().await["you"]["said"], json!([["<3", "wrong"]]));
    pair.night.launch(4).await.ok();
    assert_eq!(phones[0].view().await["room"]["cards"][0]["options"], json!(AWKWARD));
    phones[3].choose(4, 3).await.ok();
    pair.night.close().await.ok();
    pair.standings_are("1 =1+1 1.5, 2 5 > 3 1, 2 R&B 1, 2 <3 1").await;
}
