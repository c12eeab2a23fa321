//! What a phone must not learn.

use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{
    Night, Node, Phone, Reply, Socket, merged,
    questions::{RIGHT, WRONG, choice, choices, question, quiz, sheet, text, timed},
};

/// All that a phone can get, without what differs between any two nights.
async fn all_shown(phone: &Phone) -> Value {
    let mut view = phone.view().await;
    assert_eq!(phone.resume().await.ok()["you"], view["you"]);
    view["room"].as_object_mut().unwrap().remove("clock");
    view["version"].take();
    view
}

/// The page as it is drawn for a phone that has its cookie.
async fn page(node: &Node, phone: &Phone) -> String {
    let field = |name: &str| phone.joined[name].as_str().unwrap();
    let cookie = format!("pub_trivia_player={}.{}", field("session_id"), phone.id());
    Reply::to(node.request(Method::GET, &format!("/t/{}", field("table_code"))).header("cookie", cookie)).await.text
}

#[tokio::test]
async fn a_phones_page_has_the_question_and_nothing_that_is_still_secret() {
    let node = Node::start().await;
    let first = merged(text("Xanadu"), json!({"prompt": "Whose dome?", "notes": "Zebra", "fact": "Quokka"}));
    let night = Night::open(&node, quiz([timed([first, merged(choice(), json!({"prompt": "Wombat"}))])])).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    let shown = async || {
        let page = page(&node, &ants).await;
        ["Whose dome?", "Xanadu", "Quokka", "Zebra", "Wombat"].map(|words| page.contains(words))
    };
    assert_eq!(shown().await, [false; 5]);
    night.launch(0).await.ok();
    bees.write(0, "Xanadu").await.ok();
    assert_eq!(shown().await, [true, false, false, false, false]);
    night.close().await.ok();
    assert_eq!(shown().await[1..], [true, true, false, false]);
}

/// Two nights differ only in their keys, notes, facts, later questions and in how the other team answers.
#[tokio::test]
async fn before_its_reveal_a_question_looks_the_same_whatever_its_answer() {
    let node = Node::start().await;
    for style in [timed, sheet] {
        let mut shown = Vec::new();
        for (right, secret) in [(RIGHT, "Lima"), (WRONG, "Quito")] {
            let private = json!({"notes": secret, "fact": secret});
            let questions = [
                merged(choice(), json!({"correct": [right]})),
                text(secret),
                question(json!({"kind": "true_false", "answer": right == RIGHT})),
                question(json!({"kind": "multi", "options": ["A", "B", "C"], "correct": Vec::from_iter(0..=right)})),
                question(json!({"kind": "number", "value": right, "margin": right, "nearest": right == RIGHT})),
                question(json!({"kind": "parts", "parts": [{"accept": [secret]}], "any_order": right == RIGHT})),
            ];
            let answers = [json!({"choice": [1]}), json!({"text": "Lima"}), json!({"choice": [0]})];
            let answers =
                answers.into_iter().chain([json!({"choice": [0]}), json!({"text": "1"}), json!({"parts": ["Lima"]})]);
            let later = timed([merged(choice(), json!({"prompt": secret}))]);
            let round = style(questions.map(|question| merged(question, private.clone())));
            let on_sheet = round["style"] == "sheet";
            let night = Night::open(&node, quiz([round, later])).await;
            let [ants, bees, _] = night.teams(["Ants", "Bees", "Cats"]).await;
            let mut views = vec![all_shown(&ants).await];
            for (index, answer) in answers.enumerate() {
                night.launch(index).await.ok();
                if right == RIGHT {
                    bees.answer(index, answer.clone()).await.ok();
                }
                views.push(ants.answer(index, answer).await.ok());
                views.push(all_shown(&ants).await);
                night.close().await.ok();
            }
            if on_sheet {
                night.next(&["pens_down"]).await;
                views.push(all_shown(&ants).await);
                night.press(json!({"type": "recap", "index": 1})).await.ok();
                views.push(all_shown(&ants).await);
                night.press(json!({"type": "show_standings"})).await.ok();
                views.push(all_shown(&ants).await);
            }
            shown.push(views);
        }
        assert_eq!(shown[0], shown[1]);
    }
}

#[tokio::test]
async fn items_to_order_or_match_never_arrive_in_the_right_order() {
    let node = Node::start().await;
    let order = question(json!({"kind": "order", "items": ["a", "b", "c"]}));
    let pairs = question(json!({"kind": "match", "pairs": [["x", "a"], ["y", "b"], ["z", "c"]]}));
    let handout = merged(sheet([order, pairs].into_iter().cycle().take(60)), json!({"handout": true}));
    let night = Night::open(&node, quiz([handout])).await;
    let [ants] = night.teams(["Ants"]).await;
    night.launch(0).await.ok();
    let cards = ants.view().await["room"]["cards"].take();
    let shuffled = cards.as_array().unwrap().iter().filter(|card| card["options"] != json!(["a", "b", "c"]));
    assert_eq!(shuffled.count(), 60);
}

#[tokio::test]
async fn no_participant_id_or_table_code_reaches_anyone_else() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    let cats = night.join_with(json!({"table_code": night.code(0), "name": "Cats", "own_table": true})).await;
    let cats = night.phone_of(cats);
    let mut socket = bees.socket().await;
    let mut screen = Socket::open(&node, "screen", json!({"screen_key": night.venue["screen_key"]})).await;
    screen.frame().await;
    let mut seen = vec![night.join(0, "Dogs").await.text, night.join(5, "Ants").await.text];
    seen.push(bees.call("move_here", json!({"table_code": night.code(0)})).await.text);
    night.launch(0).await.ok();
    for phone in [&ants, &bees, &cats] {
        phone.choose(0, RIGHT).await.ok();
    }
    socket.phase("reveal").await;
    night.end().await.ok();
    socket.phase("ended").await;
    screen.unread().await;
    seen.extend([page(&node, &bees).await, node.get(&format!("/t/{}", night.code(5))).await.text]);
    seen.extend(screen.frames.iter().map(Value::to_string));
    seen.extend(socket.frames.iter().chain([&night.state().await]).map(Value::to_string));

    let seen = seen.concat();
    assert!(seen.contains("Ants") && seen.contains("Cats"));
    for phone in [ants, cats] {
        assert!(!seen.contains(phone.id()) && !seen.contains(phone.joined["table_code"].as_str().unwrap()), "{seen}");
    }
}

#[tokio::test]
async fn standings_that_are_held_back_leak_no_rank_or_total() {
    let node = Node::start().await;
    for policy in ["every_round", "hidden"] {
        let rounds = quiz([timed([choice()]), timed([choice()])]);
        let night = Night::open_with(&node, rounds, json!({"standings": policy})).await;
        let [ants] = night.teams(["Ants"]).await;
        let ranked = async || {
            let view = ants.view().await;
            assert_eq!(view["room"]["top"].is_null(), view["you"]["standing"].is_null());
            !view["you"]["standing"].is_null()
        };
        night.next(&["introduce_round", "launch"]).await;
        ants.choose(0, RIGHT).await.ok();
        assert!(!ranked().await);
        if policy == "hidden" {
            night.press(json!({"type": "show_standings"})).await.ok();
        } else {
            night.next(&["show_standings"]).await;
        }
        assert!(ranked().await);
        let steps = ["return", "introduce_round", "launch", "close"];
        for step in &steps[usize::from(policy != "hidden")..] {
            night.next(&[step]).await;
            assert!(!ranked().await, "{policy} {step}");
        }
        night.next(&["finish"]).await;
        assert!(ranked().await);
    }
}
