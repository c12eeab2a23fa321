use serde_json::{Value, json};

use crate::fixture::{
    Night, Node, Reply, Tablet,
    questions::choices,
    race::{Pair, codes},
};

async fn pair(node: &Node, code: &Value) -> Reply {
    node.post("/api/staff/pair", json!({"code": code, "name": "Bar"})).await
}

#[tokio::test]
async fn a_code_pairs_one_tablet_which_stays_paired() {
    let mut both = Pair::open(choices(1)).await;
    let code = both.night.pairing_code().await;
    let typed = json!(code.as_str().unwrap().to_lowercase().replace('-', " "));
    let replies: [Reply; 2] = tokio::join!(pair(&both.nodes[0], &code), pair(&both.nodes[1], &typed)).into();
    assert_eq!(codes(&replies), ["not_found", "ok"]);

    let paired = replies.iter().find(|reply| reply.status == 200).unwrap();
    assert!(paired.header("set-cookie").contains("HttpOnly"));
    let tablet = Tablet::paired_by(&both.nodes[0], &both.night, paired);
    let stored: Vec<u8> = sqlx::query_scalar("SELECT token_hash FROM tablets").fetch_one(&both.night.db).await.unwrap();
    assert!(!tablet.cookie.as_bytes().ends_with(&stored));

    both.nodes[0].restart().await;
    assert_eq!(tablet.room().await["venue_name"], "The Crown");
    assert_eq!(tablet.call_from("http://elsewhere.example", "staff/add_table", json!({})).await.code(), "forbidden");
}

#[tokio::test]
async fn an_old_or_superseded_code_pairs_nothing() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let (first, second) = (night.pairing_code().await, night.pairing_code().await);
    assert_eq!(pair(&node, &first).await.code(), "not_found");
    sqlx::query("UPDATE pairing_codes SET expires_at = now()").execute(&node.db).await.unwrap();
    assert_eq!(pair(&node, &second).await.code(), "not_found");
}

#[tokio::test]
async fn revoking_a_tablet_ends_its_feed_on_any_node_and_no_other_tablets() {
    let Pair { nodes, night, .. } = Pair::open(choices(1)).await;
    let (lost, kept) = (Tablet::pair(&nodes[1], &night).await, Tablet::pair(&nodes[1], &night).await);
    let mut feed = lost.socket("staff").await;
    feed.until(|room| room["venue_name"] == "The Crown").await;

    let listed = night.call_venue("tablets", json!({})).await.ok();
    night.call_venue("revoke_tablet", json!({"tablet_id": listed[0]["id"]})).await.ok();
    feed.until(|frame| frame["code"] == "unauthorized").await;
    assert_eq!(feed.frame().await, None);
    assert_eq!(lost.call("staff/room", json!({})).await.code(), "unauthorized");
    assert_eq!(lost.call("host/move_team", json!({"seat": 0})).await.code(), "unauthorized");

    kept.call("staff/unpair", json!({})).await.ok();
    assert_eq!(kept.call("staff/room", json!({})).await.code(), "unauthorized");
    assert_eq!(night.call_venue("tablets", json!({})).await.ok(), json!([]));
}

#[tokio::test]
async fn a_member_pairs_their_own_device_until_they_leave() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let member = node.host("Bar staff").await;
    let venue = json!({"venue_id": night.venue["venue_id"], "name": "Phone"});
    assert_eq!(member.post("/api/staff/pair_as_member", venue.clone()).await.code(), "not_found");

    let add = "INSERT INTO venue_members (venue_id, host_id, role)
               SELECT v.id, h.id, 'staff' FROM venues v, hosts h WHERE h.name = 'Bar staff'";
    sqlx::query(add).execute(&node.db).await.unwrap();
    assert_eq!(member.post("/api/staff/own_venues", json!({})).await.ok()[0]["name"], "The Crown");
    assert_eq!(member.post("/api/host/pairing_code", venue.clone()).await.code(), "not_found");
    let tablet = Tablet::paired_by(&node, &night, &member.post("/api/staff/pair_as_member", venue).await);
    tablet.room().await;

    sqlx::query("DELETE FROM venue_members WHERE role = 'staff'").execute(&node.db).await.unwrap();
    assert_eq!(tablet.call("staff/room", json!({})).await.code(), "unauthorized");
}
