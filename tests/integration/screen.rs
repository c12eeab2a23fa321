//! What the big screen is sent, and what its key allows.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    fixture::{Night, Node, Phone, Reply, Socket, eventually},
    media::files::wav,
};

/// Held off the screen until the host approves it.
const RUDE: &str = "Fuckwits";

/// A night with three teams, seen from its screen.
struct Room {
    node: Node,
    night: Night,
    phones: [Phone; 3],
}

impl Room {
    async fn open(round: Value) -> Self {
        let node = Node::start().await;
        let night = Night::open(&node, quiz_of(round)).await;
        Self { phones: night.teams(["Ales", "Stouts", RUDE]).await, node, night }
    }

    /// The view, having checked that neither it nor the page holds any of `hidden`, an id or a table's code.
    async fn view(&self, hidden: &[&str]) -> Value {
        let key = self.night.screen_key();
        let page = self.node.get(&format!("/screen/{key}")).await;
        let frame = self.node.post("/poll/screen", json!({"screen_key": key})).await;
        assert_eq!(page.status, 200);
        let session = self.night.id.to_string();
        let claims = self.phones.iter().enumerate().flat_map(|(table, phone)| [phone.id(), self.night.code(table)]);
        for secret in claims.chain([session.as_str(), RUDE]).chain(hidden.iter().copied()) {
            assert!(!page.text.contains(secret) && !frame.text.contains(secret), "{secret} reached the screen");
        }
        frame.ok()["view"].take()
    }

    async fn set(&self, setting: Value) {
        self.night.call("set", json!({"setting": setting})).await.ok();
    }
}

fn quiz_of(round: Value) -> Value {
    json!({"title": "Thursday", "rounds": [round]})
}

fn typed(prompt: &str, answer: &str) -> Value {
    let fact = format!("About {answer}");
    json!({"kind": "text", "prompt": prompt, "accept": [answer], "fact": fact, "notes": "Private", "seconds": 240})
}

#[tokio::test]
async fn an_open_question_looks_the_same_whatever_its_key_and_its_votes() {
    let mut seen = Vec::new();
    for option in [0, 1] {
        let choice = json!({"kind": "choice", "prompt": "Stout?", "options": ["Pils", "Porter"], "correct": [option], "seconds": 240});
        let room = Room::open(json!({"questions": [choice, typed("Capital of Peru?", "Lima")]})).await;
        room.view(&["Stout?", "Porter", "Peru"]).await;
        room.night.next(&["launch"]).await;
        room.phones[0].choose(0, 1).await.ok();
        room.phones[1].choose(0, option).await.ok();
        let mut view = room.view(&["Peru", "Lima"]).await;
        assert_eq!(view["count"], json!([2, 3]));
        (view["clock"], view["walk_in_code"]) = (Value::Null, Value::Null);
        seen.push(view);

        room.night.next(&["close"]).await;
        let view = room.view(&["Peru", "Lima"]).await;
        assert_eq!(view["scene"]["reveal"]["right"], json!([option]));
        assert_eq!(view["result"], json!({"votes": [1 - option, 1 + option], "right": [1 + option, 3]}));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn a_sheet_gives_up_each_answer_only_at_its_own_reveal() {
    let questions = [typed("Peru?", "Lima"), typed("Norway?", "Oslo"), typed("Ghana?", "Accra")];
    let room = Room::open(json!({"style": "sheet", "questions": questions})).await;
    let mut hidden = vec!["Private", "Rudeville", "Accra", "Oslo", "Lima"];
    room.night.next(&["launch"]).await;
    room.phones[0].write(0, "Lima").await.ok();
    room.phones[1].write(0, "Rudeville").await.ok();
    room.view(&[&hidden[..], &["Norway", "Ghana"]].concat()).await;
    room.night.press(json!({"type": "recap", "index": 0})).await.ok();
    assert_eq!(room.view(&hidden).await["result"], Value::Null);
    for step in ["return", "launch", "launch", "pens_down"] {
        room.night.next(&[step]).await;
        assert_eq!(room.view(&hidden).await["board"]["rows"], json!([]));
    }
    for _ in 0..2 {
        room.night.next(&["reveal"]).await;
        let answer = hidden.pop();
        assert_eq!(room.view(&hidden).await["scene"]["reveal"]["solution"]["answer"], json!([answer]));
    }
}

#[tokio::test]
async fn a_struck_out_question_keeps_its_answer() {
    let room = Room::open(json!({"questions": [typed("Peru?", "Lima")]})).await;
    room.night.next(&["launch"]).await;
    room.night.correct(json!({"type": "void", "index": 0, "attempt": 1})).await;
    assert_eq!(room.view(&["Lima"]).await["scene"]["void"], true);
}

#[tokio::test]
async fn places_come_from_last_to_first_and_wait_for_the_marks() {
    let room = Room::open(json!({"questions": [typed("Iceland?", "Reykjavik")]})).await;
    room.set(json!({"standings": "hidden"})).await;
    room.night.next(&["launch"]).await;
    room.phones[0].write(0, "Reykjavik").await.ok();
    room.phones[1].write(0, "Reykjavic").await.ok();
    room.night.next(&["close"]).await;
    room.view(&["Ales", "Stouts", "Reykjavic"]).await;
    let accepted = json!({"id": uuid::Uuid::new_v4()});
    room.night.call("accept_suggestions", accepted.clone()).await.ok();
    room.night.next(&["announce"]).await;
    let last = room.view(&["Ales", "Stouts"]).await["board"]["rows"][0].take();
    assert_eq!((&last["name"], &last["rank"]), (&json!("Table 3"), &json!(3)));
    room.night.next(&["finish"]).await;
    assert_eq!(room.view(&[]).await["scene"]["type"], "podium");
    room.night.call("undo", accepted).await.ok();
    assert_eq!(room.view(&["Ales", "Stouts"]).await["scene"]["type"], "marking");
}

#[tokio::test]
async fn the_walk_in_code_goes_when_joining_closes() {
    let room = Room::open(json!({"questions": [typed("Peru?", "Lima")]})).await;
    room.set(json!({"late_join": false})).await;
    let code = room.view(&[]).await["walk_in_code"].take();
    room.night.join_with(json!({"table_code": code, "name": "Walkers"})).await.ok();
    room.night.next(&["launch"]).await;
    room.view(&[code.as_str().unwrap()]).await;
}

#[tokio::test]
async fn one_socket_follows_the_venue_to_its_next_night() {
    let room = Room::open(json!({"questions": [typed("Peru?", "Lima")]})).await;
    let mut socket = Socket::open(&room.node, "screen", json!({"screen_key": room.night.venue["screen_key"]})).await;
    room.night.end().await.ok();
    socket.until(|frame| frame["view"]["scene"]["type"] == "goodnight").await;
    room.night.open_again(json!({})).await.phone(0, "Newcomers").await;
    let lobby = socket.until(|frame| frame["view"]["names"]["total"] == 1).await;
    assert_eq!(lobby["view"]["names"]["shown"][0]["name"], "Newcomers");
}

#[tokio::test]
async fn auto_advance_holds_a_clip_while_sound_is_blocked_and_then_starts_it() {
    let mut question = typed("Who is this?", "A duo");
    let mut room = Room::open(json!({"questions": [question]})).await;
    room.night.end().await.ok();
    question["media"] = Reply::to(room.night.host.request(Method::POST, "/host/media").body(wav(8_000))).await.ok();
    question["media"]["alt"] = json!("A quiet band");
    let quiz = room.night.call("create_quiz", json!({"quiz": quiz_of(json!({"questions": [question]}))})).await.ok();
    room.night = room.night.open_again(json!({"quiz_id": quiz["quiz_id"], "auto_advance": true})).await;
    assert_eq!(room.view(&["A quiet band"]).await["upcoming"].as_object().unwrap().len(), 1);

    let report = async |blocked: bool| {
        let sound = json!({"screen_key": room.night.venue["screen_key"], "blocked": blocked});
        room.node.post("/api/screen/report_sound", sound).await.ok()
    };
    report(true).await;
    room.night.next(&["launch"]).await;
    assert_eq!(room.view(&[]).await["clip"]["playing"], false);
    report(false).await;
    eventually("the clip start", async || (room.view(&[]).await["clip"]["playing"] == true).then_some(())).await;
}

#[tokio::test]
async fn an_unknown_key_gets_nothing() {
    let node = Node::start().await;
    assert_eq!(node.get("/screen/NOSUCHKEY").await.status, 404);
    for path in ["/poll/screen", "/api/screen/invitation", "/api/screen/report_sound"] {
        assert_eq!(node.post(path, json!({"screen_key": "NO\0KEY", "blocked": true})).await.code(), "not_found");
    }
}
