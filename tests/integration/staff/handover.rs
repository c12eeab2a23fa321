//! What a tablet may call and receive, before and after the host hands something over.

use leptos::server_fn::axum::server_fn_paths;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    fixture::{
        Night, Node, Tablet, merged,
        questions::{choices, quiz, sheet, text},
    },
    night::access::arguments,
};

async fn hand_over(night: &Night, what: &str, on: bool) {
    night.call("set", json!({"setting": {what: on}})).await.ok();
}

async fn press(tablet: &Tablet, night: &Night, action: &str) -> String {
    let control = json!({"step": night.state().await["step"], "action": {"type": action}});
    tablet.call("host/control", control).await.code().into()
}

/// The calls under `/api/<audience>/` that do not turn this tablet away.
async fn open_to(tablet: &Tablet, audience: &str, body: Value) -> Vec<&'static str> {
    let mut open = Vec::new();
    for name in server_fn_paths().filter_map(|(path, _)| path.strip_prefix("/api/")) {
        if name.starts_with(audience) && !["staff/pair", "staff/unpair"].contains(&name) {
            let reply = tablet.call(name, body.clone()).await;
            open.extend((!["unauthorized", "forbidden", "not_found"].contains(&reply.code())).then_some(name));
        }
    }
    open.sort_unstable();
    open
}

#[tokio::test]
async fn of_the_hosts_calls_a_tablet_has_only_those_that_seat_teams() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    night.teams(["Ants"]).await;
    let tablet = Tablet::pair(&node, &night).await;
    assert_eq!(open_to(&tablet, "host/", arguments(&night)).await, ["host/add_paper_team", "host/move_team"]);
    assert_eq!(tablet.socket("host").await.frame().await, Some(json!({"code": "unauthorized"})));

    hand_over(&night, "staff_marking", true).await;
    hand_over(&night, "staff_control", true).await;
    assert_eq!(
        open_to(&tablet, "host/", arguments(&night)).await,
        ["host/accept_suggestions", "host/add_paper_team", "host/control", "host/marking", "host/move_team"]
    );
}

#[tokio::test]
async fn a_tablet_reaches_nothing_of_another_venues_or_of_an_earlier_night() {
    let node = Node::start().await;
    let (night, rival) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    night.teams(["Ants"]).await;
    hand_over(&night, "staff_marking", true).await;
    hand_over(&night, "staff_control", true).await;
    let body = merged(arguments(&night), json!({"table_id": night.venue["tables"][0]["id"]}));
    let (stranger, before) = (Tablet::pair(&node, &rival).await, night.state().await);
    assert_eq!(open_to(&stranger, "host/", body.clone()).await, [""; 0]);
    // These name nothing, so are about its own venue.
    assert_eq!(open_to(&stranger, "staff/", body).await, ["staff/add_table", "staff/open_tonight", "staff/room"]);
    assert_eq!(night.state().await, before);

    let tablet = Tablet::pair(&node, &night).await;
    night.end().await.ok();
    assert_eq!(tablet.call("host/marking", json!({})).await.code(), "forbidden");
    night.open_again(json!({})).await;
    assert_eq!(tablet.call("staff/invite_team", json!({"seat": 0})).await.code(), "forbidden");
}

#[tokio::test]
async fn control_is_the_next_step_alone_and_shows_no_answer() {
    let node = Node::start().await;
    let night = Night::open(&node, quiz([sheet([text("Reykjavik")])])).await;
    let [ants] = night.teams(["Ants"]).await;
    let tablet = Tablet::pair(&node, &night).await;
    let mut feed = tablet.socket("staff").await;
    assert_eq!(press(&tablet, &night, "next").await, "forbidden");

    hand_over(&night, "staff_control", true).await;
    while night.state().await["index"].is_null() {
        assert_eq!(press(&tablet, &night, "next").await, "ok");
    }
    assert_eq!(press(&tablet, &night, "show_standings").await, "forbidden");
    ants.write(0, "Reykjavic").await.ok();
    let room = feed.until(|room| room["night"]["teams"][0]["presence"] == "answered").await;
    assert_eq!(room["night"]["steering"]["near_misses"], 0);
    assert_eq!(tablet.call("host/marking", json!({})).await.code(), "forbidden");

    hand_over(&night, "staff_control", false).await;
    assert_eq!(press(&tablet, &night, "next").await, "forbidden");
    feed.until(|room| room["night"]["steering"].is_null()).await;
    let received = json!(feed.frames).to_string();
    for secret in ["Reykjavi", "Which?", ants.id(), night.code(0), night.screen_key()] {
        assert!(!received.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn marking_is_marks_alone() {
    let node = Node::start().await;
    let night = Night::open(&node, quiz([sheet([text("Reykjavik")])])).await;
    let [ants] = night.teams(["Ants"]).await;
    let tablet = Tablet::pair(&node, &night).await;
    night.launch(0).await.ok();
    ants.write(0, "Reykjavic").await.ok();
    hand_over(&night, "staff_marking", true).await;
    assert_eq!(tablet.call("host/marking", json!({})).await.code(), "forbidden");
    night.call("control", json!({"step": night.state().await["step"], "action": {"type": "pens_down"}})).await.ok();

    let group = async || tablet.call("host/marking", json!({})).await.ok()["questions"][0]["groups"][0].take();
    let marks = json!({"type": "marks", "marks": [{"index": 0, "group": group().await["id"], "verdict": "half"}]});
    let id = Uuid::new_v4();
    tablet.call("host/correct", json!({"id": id, "correction": marks})).await.ok();
    assert_eq!(group().await["verdict"], "half");
    tablet.call("host/undo", json!({"id": id})).await.ok();

    let hosts = night.correct(json!({"type": "adjust", "seat": 0, "points": -1, "reason": "Phones out"})).await;
    assert_eq!(tablet.call("host/undo", json!({"id": hosts})).await.code(), "forbidden");
    assert_eq!(press(&tablet, &night, "next").await, "forbidden");
}
