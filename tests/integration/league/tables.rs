//! What a season counts, and who sees it.

use super::*;
use crate::fixture::eventually;

#[tokio::test]
async fn a_table_adds_up_finished_nights_and_follows_later_corrections() {
    let node = Node::start().await;
    let first = open(&node).await;
    let second = play(&first, &[("Ants", 5.5), ("Bees", 3.0), ("Cats", 1.0)]).await;
    let unscored = play(&second, &[("Bees", 2.5), ("ANTS", 0.0)]).await;
    let running = play(&unscored, &[("Ants", 0.0), ("Dogs", 0.0)]).await;
    score(&running, &[("Cats", 50.0)]).await;
    assert_eq!(table(&first).await, ["1 ANTS 2 1 5.5", "1 Bees 2 1 5.5", "3 Cats 1 0 1"]);

    let late = award(&first, 2, 9.0).await;
    assert_eq!(table(&first).await, ["1 Cats 1 1 10", "2 ANTS 2 0 5.5", "2 Bees 2 1 5.5"]);
    first.undo(late).await;
    first.change_team(0, json!({"type": "remove"})).await.ok();
    assert_eq!(table(&first).await, ["1 Bees 2 2 5.5", "2 Cats 1 0 1", "3 ANTS 1 0 0"]);

    let by_placing = [&ALL_TIME[..], &[("by_placing", "true"), ("best_nights", "1")]].concat();
    let page = start_season(&first, &by_placing).await;
    assert_eq!(rows(&first.host, &page).await, ["1 Bees 2 2 10", "2 ANTS 1 0 8", "2 Cats 1 0 8"]);
}

#[tokio::test]
async fn a_season_runs_by_the_venues_own_days() {
    let node = Node::start().await;
    let mut night = Night::open(&node, choices(1)).await;
    assert_eq!(submit(&night, "", &[("name", "The Kiwi"), ("time_zone", "Pacific/Auckland")]).await.status, 303);
    for (team, opened) in [
        ("Early", "2024-03-01 04:59+13"),
        ("First", "2024-03-01 05:00+13"),
        ("Last", "2024-06-01 04:59+12"),
        ("Late", "2024-06-01 05:00+12"),
    ] {
        backdate(&night, opened).await;
        night = play(&night, &[(team, 1.0)]).await;
    }
    start_season(&night, &[("name", "Autumn"), ("first_day", "2024-03-01"), ("last_day", "2024-05-31")]).await;
    assert_eq!(table(&night).await, ["1 First 1 1 1", "1 Last 1 1 1"]);
    // The screen shows only a season that is under way.
    assert!(node.post("/api/screen/league", night.venue.clone()).await.ok().is_null());
}

#[tokio::test]
async fn a_season_that_makes_no_sense_is_refused_and_stays_in_the_form() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    for (field, typed) in [
        ("name", " "),
        ("first_day", "2024-02-30"),
        ("first_day", "0024-01-01"),
        ("last_day", "2023-12-31"),
        ("best_nights", "0"),
        ("best_nights", "some"),
    ] {
        let mut form = vec![("name", "Spring"), ("first_day", "2024-01-01"), ("last_day", "2024-04-01")];
        form.retain(|(name, _)| *name != field);
        form.push((field, typed));
        let reply = submit(&night, "/league?new=true", &form).await;
        assert_eq!(reply.status, 400, "{field}");
        assert!(form.iter().all(|(_, typed)| reply.text.contains(&format!("value=\"{typed}\""))), "{field}");
    }
    assert!(!night.host.get(&path(&night, "/league")).await.text.contains("This season"));
}

#[tokio::test]
async fn the_public_page_is_off_until_turned_on_and_a_held_name_is_on_no_table() {
    let node = Node::start().await;
    let night = open(&node).await;
    play(&night, &[("Fuck Off", 2.0), ("<b>Ants", 1.0)]).await;
    let page = format!("/league/{}", night.venue_id());
    assert_eq!(node.get(&page).await.status, 404);

    submit(&night, "/league/public", &[("public", "true")]).await;
    assert_eq!(rows(&node, &page).await, ["1 Name held back 1 1 2", "2 &lt;b&gt;Ants 1 0 1"]);
    let board = node.post("/api/screen/league", night.venue.clone()).await.ok();
    assert_eq!((&board["rows"][0]["name"], &board["rows"][1]["name"]), (&json!(""), &json!("<b>Ants")));
    assert_eq!(merge(&night, "<b>Ants", "Fuck Off").await, 400);

    night.change_team(0, json!({"type": "rename", "name": "Bees"})).await.ok();
    assert_eq!(rows(&node, &page).await[0], "1 Bees 1 1 2");
    submit(&night, "/league/public", &[("public", "false")]).await;
    assert_eq!(node.get(&page).await.status, 404);
    assert_eq!(node.post("/api/screen/league", json!({"screen_key": "WRONG"})).await.code(), "not_found");
}

#[tokio::test]
async fn another_venues_host_sees_and_changes_nothing() {
    let node = Node::start().await;
    let (night, rival) = (Night::open(&node, choices(1)).await, open(&node).await);
    let season = start_season(&night, &ALL_TIME).await.split_once('=').unwrap().1.to_owned();
    play(&night, &[("Ants", 2.0), ("Bees", 1.0), ("Beez", 0.0)]).await;
    assert_eq!(merge(&night, "Beez", "Bees").await, 303);
    let fields =
        [&ALL_TIME[..], &[("public", "true"), ("into", "Bees"), ("merged", "Beez"), ("by_placing", "true")]].concat();

    let (edit, delete) = (format!("/league?season={season}"), format!("/league/{season}/delete"));
    let forms = [
        "/league",
        &edit,
        &delete,
        "/league/public",
        "/team/merge?name=Ants",
        "/team/undo-merge?name=Bees",
        "/team/delete?name=Ants",
    ];
    for form in forms.map(|form| path(&night, form)).into_iter().chain([format!("/host/nights/{}/delete", night.id)]) {
        assert_eq!(rival.host.submit(&form, &fields).await.status, 404, "{form}");
        assert!(node.submit(&form, &fields).await.header("location").starts_with("/host/sign-in"), "{form}");
    }
    for page in ["/league", "/teams", "/team?name=Ants", "/takings"].map(|page| path(&night, page)) {
        assert_eq!((rival.host.get(&page).await.status, node.get(&page).await.status), (404, 303), "{page}");
    }
    // Nor through a venue of their own.
    assert_eq!(submit(&rival, &edit, &fields).await.status, 404);
    submit(&rival, &delete, &[]).await;
    assert_eq!(table(&night).await, ["1 Ants 1 1 2", "2 Bees 1 0 1"]);

    submit(&night, &delete, &[]).await;
    assert!(table(&night).await.is_empty());
}

#[tokio::test]
async fn a_screen_goes_back_to_the_night_before_one_that_is_deleted() {
    let node = Node::start().await;
    let first = open(&node).await;
    let second = play(&first, &[("Ants", 1.0)]).await;
    score(&second, &[("Bees", 1.0)]).await;
    second.end().await.ok();
    let mut screen = crate::fixture::Socket::open(&node, "screen", first.venue.clone()).await;
    screen.until(|frame| frame.to_string().contains("Bees")).await;

    assert_eq!(delete_night(&second).await, 303);
    // A fault, unlike a refusal, makes a screen connect again. Its feed may also find the earlier night first.
    screen.until(|frame| frame["code"] == "unavailable" || frame.to_string().contains("Ants")).await;
    let shows_ants = async || node.post("/poll/screen", first.venue.clone()).await.text.contains("Ants").then_some(());
    eventually("the night before", shows_ants).await;
}
