//! Venues, tables, cards and the scan test.

use std::collections::HashSet;

use futures_util::future::join_all;
use pub_trivia::views::address::grouped;
use serde_json::{Value, json};

use crate::fixture::{Browser, Client, Node, race::overlapping};

const CREATE: &str = "/api/host/create_venue";

async fn host(node: &Node, name: &str) -> Browser {
    Browser { client: node.host(name).await, ..Browser::new(node) }
}

/// The venue, and its page in the console.
async fn venue(host: &Client, tables: usize) -> (Value, String) {
    let venue = host.post(CREATE, json!({"name": "The Swan", "tables": tables})).await.ok();
    let page = format!("/host/venues/{}", text(&venue["venue_id"]));
    (venue, page)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[tokio::test]
async fn a_hall_gets_five_thousand_distinct_codes_and_pages_of_them() {
    let node = Node::start_at("http://192.0.2.1").await;
    let sam = host(&node, "Sam").await;
    let (hall, page) = venue(&sam.client, 5_000).await;
    let tables = hall["tables"].as_array().unwrap();
    assert_eq!(tables.iter().map(|table| text(&table["code"])).collect::<HashSet<_>>().len(), 5_000);
    assert_eq!(tables[4_999]["label"], "Table 5000");
    assert!(text(&hall["screen_key"]).len() >= 12);

    let last_page = sam.get(&format!("{page}?page={}", usize::MAX)).await.text;
    assert!(last_page.contains(text(&tables[4_999]["id"])) && !last_page.contains(text(&tables[0]["id"])));
}

#[tokio::test]
async fn a_bad_venue_is_refused() {
    let node = Node::start().await;
    let sam = host(&node, "Sam").await.client;
    for (name, tables) in [("", 1), (" \u{200b}\0", 1), (&"x".repeat(121), 1), ("Hall", 5_001), ("Hall", -1)] {
        assert_eq!(sam.post(CREATE, json!({"name": name, "tables": tables})).await.code(), "invalid_input");
    }
    assert_eq!(node.post(CREATE, json!({"name": "Hall", "tables": 1})).await.code(), "unauthorized");
}

#[tokio::test]
async fn details_are_saved_as_text_and_reach_the_cards() {
    let node = Node::start_at("http://192.0.2.1:3000").await;
    let mut sam = host(&node, "Sam").await;
    let created = sam.submit("/host/venues", &[("venue", "Bar"), ("tables", "2"), ("time_zone", "Asia/Tokyo")]).await;
    let page = created.header("location");
    assert!(sam.get(page).await.text.contains(r#"name="time_zone" value="Asia/Tokyo""#));

    let details = |zone| [("name", "Dog & <Duck>"), ("wifi_name", "<b>Guest"), ("time_zone", zone)];
    let refused = sam.submit(page, &details("Narnia/Lamp")).await;
    assert!(refused.status == 400 && refused.text.contains("b&gt;Guest"), "what was typed is still in the form");
    assert_eq!(sam.submit(page, &details("europe/dublin")).await.status, 303);
    assert!(sam.get(page).await.text.contains(r#"name="time_zone" value="Europe/Dublin""#));

    let cards = sam.get(&format!("{page}/cards")).await.text;
    for printed in ["Dog &amp; &lt;Duck&gt;", "&lt;b&gt;Guest", "192.0.2.1:3000/t", "Table 2"] {
        assert!(cards.contains(printed), "{printed}");
    }
}

#[tokio::test]
async fn a_table_keeps_its_code_through_renaming_and_removal() {
    let node = Node::start_at("http://192.0.2.1").await;
    let mut sam = host(&node, "Sam").await;
    let (swan, page) = venue(&sam.client, 2).await;
    let (edit, cards) = (format!("{page}/tables"), format!("{page}/cards"));
    let (first, code) = (text(&swan["tables"][0]["id"]), grouped(text(&swan["tables"][0]["code"])));

    assert_eq!(sam.submit(&edit, &[(first, " "), ("add", ""), ("count", "1")]).await.status, 400);
    let refused = sam.submit(&edit, &[(first, "The snug"), ("add", ""), ("count", "4999")]).await;
    assert!(refused.status == 400 && refused.text.contains(r#"value="The snug""#));

    sam.submit(&edit, &[(first, "The snug"), ("retire", first)]).await;
    sam.submit(&edit, &[("add", ""), ("count", "2")]).await;
    let printed = sam.get(&cards).await.text;
    assert!(!printed.contains(&code) && printed.contains("Table 4") && !printed.contains("Table 5"));

    sam.submit(&edit, &[("restore", first)]).await;
    let printed = sam.get(&cards).await.text;
    assert!(printed.contains(&code) && printed.contains("The snug"));
}

#[tokio::test]
async fn racing_additions_stop_at_the_limit() {
    let node = Node::start().await;
    let sam = host(&node, "Sam").await;
    let edit = format!("{}/tables", venue(&sam.client, 4_994).await.1);
    let add = async |_| sam.clone().submit(&edit, &[("add", ""), ("count", "2")]).await.status;
    let mut statuses = overlapping(&node.db, "venue_tables", 5, join_all((0..5).map(add))).await;
    statuses.sort();
    assert_eq!(statuses, [303, 303, 303, 400, 400]);
}

#[tokio::test]
async fn a_host_neither_sees_nor_changes_another_hosts_venue() {
    let node = Node::start().await;
    let (sam, mut alex) = (host(&node, "Sam").await, host(&node, "Alex").await);
    let (swan, page) = venue(&sam.client, 1).await;
    let table = text(&swan["tables"][0]["id"]);
    let before = sam.get(&page).await.content();

    for listing in ["/host", "/host/venues"] {
        assert!(!alex.get(listing).await.text.contains("The Swan"));
    }
    for path in [page.clone(), format!("{page}/cards")] {
        assert_eq!((alex.get(&path).await.status, node.get(&path).await.status), (404, 303));
    }
    let fields = [("name", "Mine"), ("time_zone", "UTC"), (table, "Mine"), ("retire", table)];
    for action in ["", "/tables", "/delete"] {
        assert_eq!(alex.submit(&format!("{page}{action}"), &fields).await.status, 404);
    }
    let printed = json!({"venue_id": swan["venue_id"], "address": "http://192.0.2.9"});
    assert_eq!(alex.client.post("/api/host/cards_printed", printed).await.code(), "not_found");
    let own_page = venue(&alex.client, 1).await.1;
    alex.submit(&format!("{own_page}/tables"), &fields).await;

    assert_eq!(sam.get(&page).await.content(), before);
}

#[tokio::test]
async fn cards_printed_with_another_address_are_flagged_until_they_are_printed_again() {
    let node = Node::start_at("http://192.0.2.2").await;
    let sam = host(&node, "Sam").await;
    let (swan, page) = venue(&sam.client, 1).await;
    let print = async |address: &str| {
        sam.client.post("/api/host/cards_printed", json!({"venue_id": swan["venue_id"], "address": address})).await.ok()
    };
    let warns = async || sam.get("/host").await.text.contains("old address");
    assert!(!warns().await);
    print("http://192.0.2.1").await;
    sam.get(&format!("{page}/cards")).await;
    assert!(warns().await, "looking at the cards is not printing them");
    print("http://192.0.2.2").await;
    assert!(!warns().await);
}

#[tokio::test]
async fn a_server_on_loopback_says_so_and_prints_no_cards() {
    let node = Node::start().await;
    let sam = host(&node, "Sam").await;
    let cards = sam.get(&format!("{}/cards", venue(&sam.client, 1).await.1)).await.text;
    assert!(cards.contains("Phones cannot reach this server") && !cards.contains("<svg"));
    let status = sam.client.post("/api/host/scan_test", json!({})).await.ok();
    assert_eq!(status, json!({"status": "unreachable", "reason": "loopback_only"}));
}

#[tokio::test]
async fn a_phone_on_any_node_passes_its_own_hosts_scan_test() {
    let node = Node::start_at("http://192.0.2.1").await;
    let (sam, alex) = (host(&node, "Sam").await, host(&node, "Alex").await);
    let ask =
        async |host: &Browser, restart| host.client.post("/api/host/scan_test", json!({"restart": restart})).await.ok();
    let path = text(&ask(&sam, false).await["typeable"]).replace("192.0.2.1", "").to_lowercase();

    assert!(node.second_node().await.get(&path).await.text.contains("It works"));
    assert_eq!(ask(&sam, false).await["status"], "passed");
    assert_eq!(ask(&alex, false).await["status"], "waiting");

    assert_eq!(ask(&sam, true).await["status"], "waiting");
    assert!(node.get(&path).await.text.contains("code is old"));
    assert_eq!(ask(&sam, false).await["status"], "waiting");
}
