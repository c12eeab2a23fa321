//! Joining a venue, changing role and leaving.

use futures_util::future::join_all;
use serde_json::json;

use super::{Member, invite};
use crate::fixture::{Browser, Night, Node, PASSWORD, Socket, count, questions::choices, race::overlapping};

#[tokio::test]
async fn a_link_makes_one_account_however_many_race_for_it() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let link = invite(&night.host, &night, "host").await;
    let claim = async |at: usize| {
        let mut browser = Browser::new(&node);
        (browser.submit(&link, &[("name", &format!("Host {at}")), ("password", PASSWORD)]).await.status, browser)
    };
    let mut claims = overlapping(&node.db, "venue_members", 4, join_all((0..4).map(claim))).await;
    claims.sort_by_key(|(status, _)| *status);
    assert_eq!(claims.iter().map(|(status, _)| *status).collect::<Vec<_>>(), [303, 404, 404, 404]);
    assert_eq!(count(&node.db, "hosts").await, 2);
    assert_eq!(claims[0].1.get(&format!("/host/nights/{}", night.id)).await.status, 200);
}

#[tokio::test]
async fn a_refusal_leaves_the_link_good_and_takes_over_no_account() {
    let node = Node::start().await;
    let (mut sam, night) = (Browser::owner(&node).await, Night::open(&node, choices(1)).await);
    let link = invite(&night.host, &night, "staff").await;
    for (name, password, says) in
        [("SAM", "another password", "has that name"), ("Kit", "short", "Choose a password of")]
    {
        let reply = Browser::new(&node).submit(&link, &[("name", name), ("password", password)]).await;
        assert!(reply.status >= 400 && reply.text.contains(says) && reply.text.contains(name), "{}", reply.text);
    }
    assert!(night.host.submit(&link, &[]).await.text.contains("You already belong"));
    assert_eq!(Browser::new(&node).sign_in("Sam", PASSWORD).await.status, 303);

    assert_eq!(sam.submit(&link, &[]).await.status, 303);
    let venues = sam.get("/host/venues").await.text;
    assert!(venues.contains("The Swan") && venues.contains("The Crown"));
    assert_eq!(node.get(&link).await.status, 404);
}

#[tokio::test]
async fn a_link_ends_with_its_time_its_cancelling_or_its_makers_ownership() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let people = format!("{}/people", night.venue_path());
    let expired = invite(&night.host, &night, "host").await;
    sqlx::query("UPDATE venue_invitations SET expires_at = now()").execute(&node.db).await.unwrap();
    assert_eq!(node.get(&expired).await.status, 404);

    let cancelled = invite(&night.host, &night, "host").await;
    let page = night.host.get(&people).await.text;
    assert!(page.contains("7 days") && !page.contains(&cancelled));
    let cancel = page.split('"').find(|part| part.ends_with("/cancel")).unwrap();
    night.host.submit(cancel, &[]).await;
    assert_eq!(node.get(&cancelled).await.status, 404);

    for (action, fields) in [("", &[("role", "host")][..]), ("/remove", &[])] {
        let partner = Member::join(&node, &night, "owner").await;
        let link = invite(&partner.client, &night, "owner").await;
        assert_eq!(node.get(&link).await.status, 200);
        assert_eq!(night.host.submit(&format!("{}{action}", partner.path), fields).await.status, 303);
        assert_eq!(node.get(&link).await.status, 404);
    }
}

#[tokio::test]
async fn owners_who_all_step_down_at_once_leave_one() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let owners = join_all((0..6).map(|_| Member::join(&node, &night, "owner"))).await;
    sqlx::query("DELETE FROM venue_members USING sessions s WHERE s.host_id = venue_members.host_id")
        .execute(&node.db)
        .await
        .unwrap();
    let step_down = async |(at, owner): (usize, &Member)| {
        let path = format!("{}{}", owner.path, ["", "/remove"][at % 2]);
        owner.client.submit(&path, &[("role", "staff")]).await.status
    };
    let all = join_all(owners.iter().enumerate().map(step_down));
    let mut statuses = overlapping(&node.db, "venue_members", 6, all).await;
    statuses.sort();
    assert_eq!(statuses, [303, 303, 303, 303, 303, 400]);
    assert_eq!(count(&node.db, "venue_members WHERE role = 'owner'").await, 1);
}

#[tokio::test]
async fn a_host_made_staff_loses_an_open_console_and_cannot_open_a_night() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let kit = Member::join(&node, &night, "host").await;
    let mut socket = Socket::open(&kit.client, "host", json!({"session_id": night.id})).await;
    socket.until(|frame| frame["version"].is_number()).await;
    night.host.submit(&kit.path, &[("role", "staff")]).await;
    socket.until(|frame| frame["code"] == "forbidden").await;

    night.end().await.ok();
    let quiz_id = kit.client.post("/api/host/create_quiz", json!({"quiz": choices(1)})).await.ok()["quiz_id"].take();
    let opening = json!({"venue_id": night.venue["venue_id"], "quiz_id": quiz_id});
    assert_eq!(kit.client.post("/api/host/open_session", opening.clone()).await.code(), "not_found");
    assert_eq!(kit.client.post("/api/host/search_library", json!({"query": ""})).await.ok()["venues"], json!([]));
    night.host.submit(&kit.path, &[("role", "host")]).await;
    kit.client.post("/api/host/open_session", opening).await.ok();
}

#[tokio::test]
async fn a_host_who_is_made_staff_keeps_no_pairing_code_and_no_scheduled_quiz() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let kim = Member::join(&node, &night, "host").await;
    let (venue_id, today) =
        (&night.venue["venue_id"], night.call_venue("schedule", json!({})).await.ok()["today"].take());
    let quiz = kim.client.post("/api/host/create_quiz", json!({"quiz": choices(1)})).await.ok();
    let form = json!({"venue_id": venue_id, "quiz_id": quiz["quiz_id"]});
    kim.client.post("/api/host/schedule_night", json!({"day": today, "night": form})).await.ok();
    let code = kim.client.post("/api/host/pairing_code", json!({"venue_id": venue_id})).await.ok()["code"].take();

    assert_eq!(night.host.submit(&kim.path, &[("role", "staff")]).await.status, 303);
    assert_eq!(node.post("/api/staff/pair", json!({"code": code, "name": "Mine"})).await.code(), "not_found");
    assert_eq!(night.call_venue("schedule", json!({})).await.ok()["nights"], json!([]));
}

#[tokio::test]
async fn a_fault_does_not_read_as_a_spent_link() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let link = invite(&night.host, &night, "host").await;

    sqlx::raw_sql("ALTER TABLE venue_invitations RENAME TO mislaid").execute(&node.db).await.unwrap();
    let page = node.get(&link).await;
    assert_eq!(page.status, 500);
    assert!(page.text.contains("Back in a moment") && !page.text.contains("This link does not work"), "{}", page.text);
}
