//! Opening a night from the console's home page, and what a running night protects.

use pub_trivia::domain::limits;
use serde_json::{Value, json};

use crate::fixture::{Browser, Node, Reply, count, questions::choices};

struct Pub {
    console: Browser,
    venue: Value,
    quiz_id: String,
}

impl Pub {
    async fn new(node: &Node, host: &str) -> Self {
        let client = node.host(host).await;
        let venue = client.post("/api/host/create_venue", json!({"name": "The Swan", "tables": 1})).await.ok();
        let question = json!({"kind": "text", "prompt": "Capital of Peru?", "accept": ["Lima"], "seconds": 240});
        let quiz = json!({"quiz": {"title": "Thursday", "rounds": [{"title": "Openers", "questions": [question]}]}});
        let quiz_id = client.post("/api/host/create_quiz", quiz).await.ok()["quiz_id"].as_str().unwrap().to_owned();
        Self { console: Browser { client, ..Browser::new(node) }, venue, quiz_id }
    }

    fn venue_id(&self) -> &str {
        self.venue["venue_id"].as_str().unwrap()
    }

    async fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.console.clone().submit(path, fields).await
    }

    async fn try_open(&self, switches: &[(&str, &str)]) -> Reply {
        self.submit("/host", &[&[("venue_id", self.venue_id()), ("quiz_id", &self.quiz_id)], switches].concat()).await
    }

    async fn open(&self) -> String {
        let opened = self.try_open(&[("team_mode", "true")]).await;
        opened.header("location").strip_prefix("/host/nights/").expect(&opened.text).to_owned()
    }

    async fn call(&self, name: &str, session: &str) {
        self.console.client.post(&format!("/api/host/{name}"), json!({"session_id": session, "index": 0})).await.ok();
    }

    async fn home(&self) -> String {
        self.console.get("/host").await.text
    }

    async fn delete_venue(&self) -> u16 {
        self.submit(&format!("/host/venues/{}/delete", self.venue_id()), &[]).await.status
    }
}

#[tokio::test]
async fn home_offers_the_running_night_in_place_of_the_form() {
    let node = Node::start().await;
    let (swan, elsewhere) = (Pub::new(&node, "Sam").await, Pub::new(&node, "Alex").await);
    let session = swan.open().await;
    let home = swan.home().await;
    assert!(home.contains(&format!("/host/nights/{session}")) && !home.contains("Open the lobby"));
    assert!(!elsewhere.home().await.contains(&session));

    let again = swan.try_open(&[]).await;
    assert!(again.status == 409 && again.text.contains(&session), "a second click leads to the first one's night");
}

#[tokio::test]
async fn the_switches_reach_the_session() {
    let node = Node::start().await;
    let swan = Pub::new(&node, "Sam").await;
    swan.try_open(&[("jokers", "true"), ("auto_advance", "true"), ("standings", "hidden")]).await;
    let sql = "SELECT (plan -> 'options') || progress FROM sessions";
    let stored: Value = sqlx::query_scalar(sql).fetch_one(&node.db).await.unwrap();
    let switches = ["team_mode", "late_join", "auto_advance", "jokers", "standings"].map(|name| &stored[name]);
    assert_eq!(json!(switches), json!([false, false, true, true, "hidden"]), "{stored}");
}

#[tokio::test]
async fn a_quiz_with_a_problem_is_refused_with_the_way_to_mend_it() {
    let node = Node::start().await;
    let swan = Pub::new(&node, "Sam").await;
    let mut draft = pub_trivia::formats::samples::all().remove(0);
    draft.rounds[0].questions[0].prompt.clear();
    let save = json!({"quiz_id": swan.quiz_id, "revision": 1, "quiz": draft});
    swan.console.client.post("/api/host/save_quiz", save).await.ok();

    let refused = swan.try_open(&[("jokers", "true")]).await;
    assert_eq!(refused.status, 400);
    for shown in ["Round 1, question 1", "Open it in the builder", r#"name="jokers" value="true" checked"#] {
        assert!(refused.text.contains(shown), "{shown}");
    }
}

#[tokio::test]
async fn a_night_opens_only_with_the_hosts_own_venue_and_quiz() {
    let node = Node::start().await;
    let (sam, alex) = (Pub::new(&node, "Sam").await, Pub::new(&node, "Alex").await);
    for (venue, quiz) in [(sam.venue_id(), &alex.quiz_id), (alex.venue_id(), &sam.quiz_id)] {
        let status = alex.submit("/host", &[("venue_id", venue), ("quiz_id", quiz)]).await.status;
        assert!([403, 404].contains(&status), "{status}");
    }
}

#[tokio::test]
async fn a_venue_has_heard_a_quiz_once_a_question_was_asked() {
    let node = Node::start().await;
    let swan = Pub::new(&node, "Sam").await;
    swan.call("end", &swan.open().await).await;
    assert!(!swan.home().await.contains("heard this quiz"));
    let session = swan.open().await;
    swan.call("launch", &session).await;
    swan.call("end", &session).await;
    assert!(swan.home().await.contains("heard this quiz"));
}

#[tokio::test]
async fn a_running_night_keeps_its_venue_and_its_tables() {
    let node = Node::start().await;
    let swan = Pub::new(&node, "Sam").await;
    let (session, table) = (swan.open().await, &swan.venue["tables"][0]);
    node.post("/api/play/join", json!({"table_code": table["code"], "name": "Owls"})).await.ok();

    let edit = format!("/host/venues/{}/tables", swan.venue_id());
    let refused = swan.submit(&edit, &[("retire", table["id"].as_str().unwrap())]).await;
    assert!(refused.status == 400 && refused.text.contains("Owls"));
    assert_eq!(swan.delete_venue().await, 409);

    swan.call("end", &session).await;
    assert_eq!(swan.delete_venue().await, 303);
    let left = count(&node.db, "sessions").await;
    assert_eq!(left, 0);
}

#[tokio::test]
async fn of_opening_a_night_and_deleting_its_venue_exactly_one_wins() {
    let node = Node::start().await;
    for _ in 0..10 {
        let swan = Pub::new(&node, "Sam").await;
        let (opened, deleted) = tokio::join!(swan.try_open(&[]), swan.delete_venue());
        std::assert_matches!((opened.status, deleted), (303, 409) | (403 | 404, 303));
    }
}

#[tokio::test]
async fn a_question_bank_is_neither_the_usual_quiz_nor_on_offer_to_schedule() {
    let node = Node::start().await;
    let swan = Pub::new(&node, "Sam").await;
    let host = &swan.console.client;
    host.post("/api/host/create_quiz", json!({"quiz": choices(limits::SESSION_QUESTIONS + 1)})).await.ok();

    assert!(swan.home().await.contains(&format!("value=\"{}\" selected", swan.quiz_id)));
    let schedule = host.post("/api/host/schedule", json!({"venue_id": swan.venue_id()})).await.ok();
    assert_eq!(schedule["quizzes"], json!([[swan.quiz_id, "Thursday"]]));
}
