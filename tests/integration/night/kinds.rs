//! Every kind of question, in both styles of round.

use serde_json::{Value, json};

use crate::fixture::{
    Night, Node,
    questions::{question, quiz, sheet, timed},
    race::Pair,
};

/// Each kind, with two answers and what each wins. An `order` names its items, since their places are shuffled.
pub fn cases() -> Vec<(Value, [(Value, f64); 2])> {
    let (choose, write) = (|chosen: &[usize]| json!({"choice": chosen}), |text: &str| json!({"text": text}));
    let (order, parts) = (|items: Value| json!({"order": items}), |parts: [&str; 2]| json!({"parts": parts}));
    let options = ["a", "b", "c"];
    let listed = json!([{"accept": ["Red"]}, {"accept": ["Blue", "Azure"]}, {"accept": ["Green"]}]);
    let labelled = json!([{"label": "Artist", "accept": ["Abba"]}, {"label": "Title", "accept": ["Waterloo"]}]);
    let cases = [
        (json!({"kind": "choice", "options": options, "correct": [0, 2]}), [(choose(&[2]), 1.), (choose(&[1]), 0.)]),
        (json!({"kind": "multi", "options": options, "correct": [0, 2]}), [(choose(&[2, 0]), 1.), (choose(&[2]), 0.)]),
        (json!({"kind": "true_false", "answer": false, "points": 2.5}), [(choose(&[1]), 2.5), (choose(&[0]), 0.)]),
        (json!({"kind": "text", "accept": ["Lima", "Rimaq"]}), [(write("rimaq"), 1.), (write("Quito"), 0.)]),
        (json!({"kind": "number", "value": 1000}), [(write("1,000"), 1.), (write("1 001"), 0.)]),
        (json!({"kind": "number", "value": 3, "margin": 0.5}), [(write("3,5"), 1.), (write("3.51"), 0.)]),
        (json!({"kind": "number", "value": 100, "nearest": true}), [(write("-5"), 0.), (write("204"), 1.)]),
        (
            json!({"kind": "order", "items": options}),
            [(order(json!(options)), 1.), (order(json!(["a", "c", "b"])), 0.)],
        ),
        (
            json!({"kind": "match", "pairs": [["x", "a"], ["y", "b"], ["z", "c"]]}),
            [(order(json!(options)), 3.), (order(json!(["a", null, "b"])), 1.)],
        ),
        (json!({"kind": "parts", "parts": labelled}), [(parts(["ABBA", ""]), 1.), (parts(["Waterloo", "Abba"]), 0.)]),
        (
            json!({"kind": "parts", "parts": listed, "any_order": true, "ask": 2}),
            [(parts(["green", "red"]), 2.), (parts(["Blue", "Azure"]), 1.)],
        ),
        (json!({"kind": "poll", "options": options}), [(choose(&[0]), 0.), (choose(&[1]), 0.)]),
    ];
    cases.into_iter().map(|(kind, answers)| (question(kind), answers)).collect()
}

/// `answer`, with any named items turned into their places among `shuffled`.
pub fn placed(mut answer: Value, shuffled: &Value) -> Value {
    for item in answer.get_mut("order").and_then(Value::as_array_mut).into_iter().flatten() {
        *item = json!(shuffled.as_array().unwrap().iter().position(|shown| shown == item));
    }
    answer
}

async fn play_every_kind(round: Value) {
    let on_sheet = round["style"] == "sheet";
    let pair = Pair::open(quiz([round])).await;
    let night = &pair.night;
    let phones = night.teams(["Ants", "Bees"]).await;
    let check_reveal = async |index: usize| {
        for (phone, (answer, won)) in phones.iter().zip(&cases()[index].1) {
            let view = phone.view().await;
            assert_eq!((&view["phase"], &view["index"]), (&json!("reveal"), &json!(index)));
            assert_eq!(view["you"]["won"].as_f64().unwrap_or_default(), *won, "{answer} to question {index}");
        }
        pair.agree().await;
    };
    for (index, (_, answers)) in cases().into_iter().enumerate() {
        night.next(&["launch"]).await;
        let cards = phones[0].view().await["room"]["cards"].take();
        let shuffled = &cards.as_array().unwrap().last().unwrap()["options"];
        for (phone, (answer, _)) in phones.iter().zip(answers) {
            phone.answer(index, placed(answer, shuffled)).await.ok();
        }
        if !on_sheet {
            check_reveal(index).await;
        }
    }
    night.next(&["launch"]).await;
    assert_eq!(night.progress().await.0.clock, None, "a slide has no clock");
    assert_eq!(phones[0].write(cases().len(), "Hello").await.code(), "invalid_input");
    if on_sheet {
        night.next(&["pens_down"]).await;
        for index in 0..cases().len() {
            night.next(&["reveal"]).await;
            check_reveal(index).await;
        }
    }
    night.next(&["announce", "finish"]).await;
    pair.standings_are("1 Ants 14.5, 2 Bees 3").await;
}

pub fn every_kind() -> impl Iterator<Item = Value> {
    cases().into_iter().map(|(question, _)| question).chain([question(json!({"kind": "slide"}))])
}

#[tokio::test]
async fn every_kind_scores_against_the_clock() {
    play_every_kind(timed(every_kind())).await;
}

#[tokio::test]
async fn every_kind_scores_on_a_sheet() {
    play_every_kind(sheet(every_kind())).await;
}

#[tokio::test]
async fn a_thousands_point_is_never_marked_wrong_unseen() {
    let number = |nearest: bool| question(json!({"kind": "number", "value": 1000, "nearest": nearest}));
    let pair = Pair::open(quiz([timed([number(false), number(true)])])).await;
    let phones = pair.night.teams(["Ants", "Bees", "Cats"]).await;
    for (index, typed, marks) in [
        (0, ["1", "1.000", "1.001"], ["wrong", "checking", "wrong"]),
        (1, ["1", "1.100", "800"], ["wrong", "right", "wrong"]),
    ] {
        pair.night.launch(index).await.ok();
        for (phone, typed) in phones.iter().zip(typed) {
            phone.write(index, typed).await.ok();
        }
        pair.night.reaches("closed", json!(true)).await;
        for (phone, mark) in phones.iter().zip(marks) {
            assert_eq!(phone.view().await["you"]["mark"], mark, "question {index}");
        }
    }
}

#[tokio::test]
async fn a_stored_night_that_names_no_notation_keeps_its_winner() {
    let mut node = Node::start().await;
    let nearest = question(json!({"kind": "number", "value": 1000, "nearest": true}));
    let night = Night::open(&node, quiz([timed([nearest])])).await;
    sqlx::query("UPDATE sessions SET plan = plan - 'notation'").execute(&node.db).await.unwrap();
    node.restart().await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    ants.write(0, "1.100").await.ok();
    bees.write(0, "800").await.ok();
    assert_eq!(ants.view().await["you"]["mark"], "wrong");
    assert_eq!(bees.view().await["you"]["mark"], "right");
}

#[tokio::test]
async fn a_slide_keeps_its_place_but_takes_no_number() {
    let node = Node::start().await;
    let [slide, typed] = [json!({"kind": "slide"}), json!({"kind": "text", "accept": ["Lima"]})].map(question);
    let night = Night::open(&node, quiz([timed([slide, typed])])).await;
    let [ants] = night.teams(["Ants"]).await;
    night.next(&["launch", "launch"]).await;
    let room = ants.view().await["room"].take();
    assert_eq!(json!([room["cards"][0]["n"], room["cards"][0]["slides"], room["of"]]), json!([2, 1, 1]));
    let console = night.host.get(&format!("/host/nights/{}", night.id)).await.text;
    assert!(console.contains("Question 1 of 1") && !console.contains("uestion 2"));
}
