//! What the big screen is sent, and what its key allows.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixture::{Client, Node, Reply, eventually};

/// A session with three teams, seen from its screen.
struct Room {
    node: Node,
    host: Client,
    key: Value,
    session: Value,
    teams: Vec<Value>,
    /// Ids and codes that must never reach the screen.
    secrets: Vec<String>,
}

impl Room {
    async fn open(rounds: Value) -> Self {
        Self::open_with(async |_| rounds).await
    }

    async fn open_with(write_rounds: impl AsyncFnOnce(&Client) -> Value) -> Self {
        let node = Node::start().await;
        let host = node.with_token(&pub_trivia::auth::tokens::issue_api_token(&node.db, "Sam").await.unwrap());
        let venue = host.post("/api/host/create_venue", json!({"name": "The Anchor", "tables": 3})).await.ok();
        let rounds = write_rounds(&host).await;
        let quiz =
            host.post("/api/host/create_quiz", json!({"quiz": {"title": "Thursday", "rounds": rounds}})).await.ok();
        let ids = json!({"venue_id": venue["venue_id"], "quiz_id": quiz["quiz_id"]});
        let session = host.post("/api/host/open_session", ids).await.ok()["session_id"].take();
        let (mut teams, mut secrets) = (Vec::new(), vec![session.clone()]);
        for (table, name) in venue["tables"].as_array().unwrap().iter().zip(["Ales", "Stouts", "Fuckwits"]) {
            let joined = node.post("/api/play/join", json!({"table_code": table["code"], "name": name})).await.ok();
            teams.push(joined["participant_id"].clone());
            secrets.extend([&joined["participant_id"], &table["code"], &table["id"]].map(Value::clone));
        }
        let secrets = secrets.iter().map(|secret| secret.as_str().unwrap().into()).chain(["Fuckwits".into()]).collect();
        Self { node, host, key: venue["screen_key"].clone(), session, teams, secrets }
    }

    async fn call(&self, name: &str, mut input: Value) -> Value {
        input["session_id"] = self.session.clone();
        self.host.post(&format!("/api/host/{name}"), input).await.ok()
    }

    async fn control(&self, action: Value) {
        let step = self.call("state", json!({})).await["step"].take();
        self.call("control", json!({"step": step, "action": action})).await;
    }

    async fn next(&self) {
        self.control(json!({"type": "next"})).await;
    }

    async fn answer(&self, team: usize, index: usize, answer: Value) {
        let input =
            json!({"session_id": self.session, "participant_id": self.teams[team], "index": index, "answer": answer});
        self.node.post("/api/play/answer", input).await.ok();
    }

    /// The view, having checked that neither it nor the page holds any of `hidden` or of the session's secrets.
    async fn view(&self, hidden: &[&str]) -> Value {
        let page = self.node.get(&format!("/screen/{}", self.key.as_str().unwrap())).await;
        let frame = self.node.post("/poll/screen", json!({"screen_key": self.key})).await;
        assert_eq!(page.status, 200);
        for secret in self.secrets.iter().map(String::as_str).chain(hidden.iter().copied()) {
            assert!(!page.text.contains(secret) && !frame.text.contains(secret), "{secret} reached the screen");
        }
        frame.ok()["view"].take()
    }
}

fn typed(prompt: &str, answer: &str) -> Value {
    json!({"kind": "text", "prompt": prompt, "accept": [answer], "fact": format!("About {answer}"), "notes": "Private", "seconds": 240})
}

#[tokio::test]
async fn an_open_question_looks_the_same_whatever_its_key_and_its_votes() {
    let mut seen = Vec::new();
    for option in [0, 1] {
        let choice = json!({"kind": "choice", "prompt": "Stout?", "options": ["Pils", "Porter"], "correct": [option], "seconds": 240});
        let room = Room::open(json!([{"questions": [choice, typed("Capital of Peru?", "Lima")]}])).await;
        room.view(&["Stout?", "Porter", "Peru"]).await;
        room.next().await;
        room.answer(0, 0, json!({"choice": [1]})).await;
        room.answer(1, 0, json!({"choice": [option]})).await;
        let mut view = room.view(&["Peru", "Lima"]).await;
        assert_eq!(view["count"], json!([2, 3]));
        (view["clock"], view["walk_in_code"]) = (Value::Null, Value::Null);
        seen.push(view);

        room.next().await;
        let view = room.view(&["Peru", "Lima"]).await;
        assert_eq!(view["scene"]["reveal"]["right"], json!([option]));
        assert_eq!(view["result"], json!({"votes": [1 - option, 1 + option], "right": [1 + option, 3]}));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn a_sheet_gives_up_each_answer_only_at_its_own_reveal() {
    let questions = [typed("Peru?", "Lima"), typed("Norway?", "Oslo"), typed("Ghana?", "Accra")];
    let room = Room::open(json!([{"style": "sheet", "questions": questions}])).await;
    let mut hidden = vec!["Private", "Rudeville", "Accra", "Oslo", "Lima"];
    room.next().await;
    room.answer(0, 0, json!({"text": "Lima"})).await;
    room.answer(1, 0, json!({"text": "Rudeville"})).await;
    room.view(&[&hidden[..], &["Norway", "Ghana"]].concat()).await;
    room.control(json!({"type": "recap", "index": 0})).await;
    assert_eq!(room.view(&hidden).await["result"], Value::Null);
    for scene in ["question", "question", "question", "pens_down"] {
        room.next().await;
        let view = room.view(&hidden).await;
        assert_eq!((&view["scene"]["type"], &view["board"]["rows"]), (&json!(scene), &json!([])));
    }
    for _ in 0..2 {
        room.next().await;
        let answer = hidden.pop();
        assert_eq!(room.view(&hidden).await["scene"]["reveal"]["solution"]["answer"], json!([answer]));
    }
}

#[tokio::test]
async fn a_struck_out_question_keeps_its_answer() {
    let room = Room::open(json!([{"questions": [typed("Peru?", "Lima")]}])).await;
    room.next().await;
    room.call("correct", json!({"id": Uuid::new_v4(), "correction": {"type": "void", "index": 0, "attempt": 1}})).await;
    assert_eq!(room.view(&["Lima"]).await["scene"]["void"], true);
}

#[tokio::test]
async fn places_wait_for_the_marks_and_then_come_from_last_to_first() {
    let room = Room::open(json!([{"questions": [typed("Iceland?", "Reykjavik")]}])).await;
    room.call("set", json!({"setting": {"standings": "hidden"}})).await;
    room.next().await;
    room.answer(0, 0, json!({"text": "Reykjavik"})).await;
    room.answer(1, 0, json!({"text": "Reykjavic"})).await;
    room.next().await;
    room.view(&["Ales", "Stouts", "Reykjavic"]).await;
    let accepted = json!({"id": Uuid::new_v4()});
    room.call("accept_suggestions", accepted.clone()).await;
    room.next().await;
    let last = room.view(&["Ales", "Stouts"]).await;
    assert_eq!((&last["board"]["rows"][0]["name"], &last["board"]["rows"][0]["rank"]), (&json!("Table 3"), &json!(3)));
    room.next().await;
    assert_eq!(room.view(&[]).await["scene"]["type"], "podium");
    room.call("undo", accepted).await;
    assert_eq!(room.view(&["Ales", "Stouts"]).await["scene"]["type"], "marking");
}

#[tokio::test]
async fn the_walk_in_code_goes_when_joining_closes() {
    let room = Room::open(json!([{"questions": [typed("Peru?", "Lima")]}])).await;
    room.call("set", json!({"setting": {"late_join": false}})).await;
    let code = room.view(&[]).await["walk_in_code"].take();
    room.node.post("/api/play/join", json!({"table_code": code, "name": "Walkers"})).await.ok();
    room.next().await;
    room.view(&[code.as_str().unwrap()]).await;
}

#[tokio::test]
async fn auto_advance_holds_a_clip_while_sound_is_blocked_and_then_starts_it() {
    let silence = [
        b"RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x40\x1f\0\0",
        &[128; 8_000][..],
    ];
    let room = Room::open_with(async |host| {
        let upload = host.request(reqwest::Method::POST, "/host/media").body(silence.concat());
        let mut question = typed("Who is this?", "Nobody");
        question["media"] = Reply::to(upload).await.ok();
        question["media"]["alt"] = json!("A quiet band");
        json!([{"questions": [question]}])
    })
    .await;
    let report = async |blocked: bool| {
        room.node.post("/api/screen/report_sound", json!({"screen_key": room.key, "blocked": blocked})).await.ok()
    };
    assert_eq!(room.view(&["A quiet band"]).await["upcoming"].as_object().unwrap().len(), 1);
    room.call("set", json!({"setting": {"auto_advance": true}})).await;
    report(true).await;
    room.next().await;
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
