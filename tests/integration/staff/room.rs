//! Looking after the room.

use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixture::{
    Night, Node, Reply, Socket, Tablet, count,
    questions::{RIGHT, choices},
    race::Pair,
};

async fn check_in(tablet: &Tablet, seat: usize, heads: i64, cents: i64) -> Reply {
    tablet
        .call("staff/check_in", json!({"seat": seat, "check_in": {"head_count": heads, "entry_fee_cents": cents}}))
        .await
}

fn team(room: &Value, seat: usize) -> &Value {
    &room["night"]["teams"][seat]
}

#[tokio::test]
async fn the_feed_shows_who_is_in_and_follows_the_venue_to_its_next_night() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let mut feed = Tablet::pair(&node, &night).await.socket("staff").await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    let (first, _second) = (ants.socket().await, ants.socket().await);
    let room = feed.until(|room| team(room, 0)["phones"] == 2).await;
    assert_eq!((&team(&room, 0)["table"], &team(&room, 1)["phones"]), (&json!("Table 1"), &json!(0)));
    drop(first);
    feed.until(|room| team(room, 0)["phones"] == 1).await;

    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    feed.until(|room| team(room, 0)["presence"] == "answered").await;
    let leave = "WITH bumped AS (UPDATE sessions SET version = version + 1 RETURNING version)
                 UPDATE table_participants SET last_seen = now() - interval '1 hour', version = (TABLE bumped) WHERE seat = 1";
    sqlx::query(leave).execute(&node.db).await.unwrap();
    feed.until(|room| team(room, 1)["presence"] == "away").await;

    night.end().await.ok();
    let next = night.open_again(json!({})).await;
    feed.until(|room| room["night"]["id"] == json!(next.id) && room["night"]["team_count"] == 0).await;
}

#[tokio::test]
async fn a_tablet_counts_the_phones_on_every_node_that_is_still_there() {
    let node = Node::start().await;
    let mut other = node.second_node().await;
    let night = Night::open(&node, choices(1)).await;
    let mut feed = Tablet::pair(&node, &night).await.socket("staff").await;
    let [ants] = night.teams(["Ants"]).await;
    let _phones = (ants.socket().await, Socket::open(&other, "play", ants.joined.clone()).await);
    feed.until(|room| team(room, 0)["phones"] == 2).await;
    other.stop().await;
    feed.until(|room| team(room, 0)["phones"] == 1).await;
}

#[tokio::test]
async fn heads_and_fees_go_on_the_days_one_row_and_add_up() {
    let Pair { nodes, night, .. } = Pair::open(choices(1)).await;
    let tablet = Tablet::pair(&nodes[1], &night).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    let (resumed, recorded) = tokio::join!(ants.resume(), check_in(&tablet, 0, 3, 600));
    assert_eq!((resumed.code(), recorded.code()), ("ok", "ok"));
    check_in(&tablet, 0, 4, 810).await.ok();
    for (seat, heads, cents, code) in
        [(1, -1, 0, "invalid_input"), (1, 1, i64::MAX, "invalid_input"), (2, 1, 0, "not_found")]
    {
        assert_eq!(check_in(&tablet, seat, heads, cents).await.code(), code);
    }
    night.end().await.ok();
    check_in(&tablet, 1, 2, 20).await.ok();

    let room = tablet.room().await;
    assert_eq!(room["totals"], json!({"heads": 6, "takings_cents": 830}));
    assert_eq!(team(&room, 0)["check_in"], json!({"head_count": 4, "entry_fee_cents": 810}));
    let rows = count(&night.db, "check_ins").await;
    assert_eq!(rows, 2);
}

#[tokio::test]
async fn a_removed_team_that_paid_stays_in_view_so_that_its_fee_can_be_given_back() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let tablet = Tablet::pair(&node, &night).await;
    night.teams(["Ants", "Bees"]).await;
    check_in(&tablet, 1, 4, 800).await.ok();
    for seat in [0, 1] {
        night.call("change_team", json!({"seat": seat, "change": {"type": "remove"}})).await.ok();
    }
    let room = tablet.room().await;
    let removed = Vec::from_iter(room["night"]["removed"].as_array().unwrap().iter().map(|team| &team["name"]));
    assert_eq!((removed, &room["totals"]["takings_cents"]), (vec![&json!("Bees")], &json!(800)));
    assert_eq!(tablet.call("staff/invite_team", json!({"seat": 1})).await.code(), "not_found");

    check_in(&tablet, 1, 0, 0).await.ok();
    assert_eq!(tablet.room().await["totals"], json!({"heads": 0, "takings_cents": 0}));
}

#[tokio::test]
async fn a_fee_outlasts_the_turn_of_the_day_and_is_never_counted_twice() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let tablet = Tablet::pair(&node, &night).await;
    night.teams(["Ants"]).await;
    check_in(&tablet, 0, 4, 800).await.ok();
    sqlx::query("UPDATE check_ins SET day = day - 1").execute(&night.db).await.unwrap();
    assert_eq!(team(&tablet.room().await, 0)["check_in"]["entry_fee_cents"], 800);
    check_in(&tablet, 0, 5, 1_000).await.ok();
    assert_eq!(tablet.room().await["totals"], json!({"heads": 5, "takings_cents": 1_000}));
}

#[tokio::test]
async fn a_walk_in_is_seated_once_and_gets_in_with_late_joining_off() {
    let node = Node::start().await;
    for team_mode in [true, false] {
        let night = Night::open_with(&node, choices(1), json!({"late_join": false, "team_mode": team_mode})).await;
        let tablet = Tablet::pair(&node, &night).await;
        night.teams(["Ants"]).await;
        night.launch(0).await.ok();
        let walk_in = json!({"id": Uuid::new_v4(), "name": "Late & Lost"});
        let invitation = tablet.call("staff/seat_walk_in", walk_in.clone()).await.ok();
        assert_eq!(tablet.call("staff/seat_walk_in", walk_in).await.ok(), invitation);

        let joined = night.join_with(json!({"table_code": invitation["code"], "name": invitation["team"]})).await;
        night.phone_of(joined).choose(0, RIGHT).await.ok();
        assert_eq!(tablet.room().await["night"]["team_count"], 2);
    }
}

#[tokio::test]
async fn a_new_code_stops_the_old_card_and_keeps_the_phones() {
    let both = Pair::open(choices(1)).await;
    let (night, tablet) = (&both.night, Tablet::pair(&both.nodes[1], &both.night).await);
    let [ants] = night.teams(["Ants"]).await;
    let mut phone = ants.socket().await;
    phone.frame().await;
    for table in [0, 1] {
        let replaced = tablet.call("staff/replace_code", json!({"table_id": night.venue["tables"][table]["id"]})).await;
        let code = replaced.ok()["code"].as_str().unwrap().replace('-', "");
        assert_eq!(night.join(table, "Ants").await.code(), "session_not_found");
        let name = ["Ants", "Bees"][table];
        assert_eq!(night.join_with(json!({"table_code": code, "name": name})).await.ok()["table_code"], code);
        if table == 0 {
            phone.until(|view| view.to_string().contains(&code)).await;
            let reload = both.nodes[0].request(Method::GET, &format!("/t/{}", night.code(0)));
            let reload = reload.header("cookie", format!("pub_trivia_player={}.{}", night.id, ants.id()));
            assert_eq!(Reply::to(reload).await.header("location"), format!("/t/{code}"));
        }
    }
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    both.agree().await;
}

#[tokio::test]
async fn signing_out_shuts_every_way_back_in_and_keeps_the_team() {
    let both = Pair::open(choices(2)).await;
    let (night, tablet) = (&both.night, Tablet::pair(&both.nodes[1], &both.night).await);
    let ants = night
        .phone_of(night.join_with(json!({"table_code": night.code(0), "name": "Ants", "join_key": "first"})).await);
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    night.reaches("closed", json!(true)).await;
    check_in(&tablet, 0, 4, 800).await.ok();
    let (mut phone, standings) = (ants.socket().await, night.standings().await);
    phone.frame().await;

    let replacement = json!({"table_id": night.venue["tables"][0]["id"], "sign_out": true});
    let code = tablet.call("staff/replace_code", replacement).await.ok()["code"].as_str().unwrap().replace('-', "");
    phone.until(|frame| frame["code"] == "session_not_found").await;
    assert!(!json!(phone.frames).to_string().contains(&code));
    night.launch(1).await.ok();
    assert_eq!(ants.choose(1, RIGHT).await.code(), "session_not_found");
    let retry = json!({"table_code": night.code(1), "name": "Ants", "join_key": "first"});
    assert_eq!(night.join_with(retry).await.code(), "name_taken");

    assert_eq!(night.standings().await, standings);
    assert_eq!(team(&tablet.room().await, 0)["check_in"]["entry_fee_cents"], 800);
    let back = night.phone_of(night.join_with(json!({"table_code": code, "name": "Ants"})).await);
    back.choose(1, RIGHT).await.ok();
    both.agree().await;
}
