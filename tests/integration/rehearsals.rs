//! Rehearsals on a real server, beside a real venue.

use pub_trivia::domain::{ids::SessionId, rehearsal::TEAM_NAMES};
use serde_json::json;

use crate::fixture::{
    Client, Night, Node, Reply, Tablet, count,
    questions::{RIGHT, choices},
    race::Pair,
};

/// The rehearsal whose console this reply leads to.
fn rehearsal_in(real: &Night, started: &Reply) -> Night {
    let id = started.header("location").strip_prefix("/host/nights/").expect(&started.text);
    let mut rehearsal = real.clone();
    rehearsal.id = id.parse().unwrap();
    rehearsal
}

async fn rehearse(real: &Night) -> Night {
    let (venue, quiz) = (real.venue_id(), real.quiz_id.as_str().unwrap());
    let form = [("venue_id", venue), ("quiz_id", quiz), ("team_mode", "true")];
    rehearsal_in(real, &real.host.submit("/host/rehearsal", &form).await)
}

/// The address of the console's frame that starts with `start`.
async fn frame(rehearsal: &Night, start: &str) -> String {
    let console = rehearsal.host.get(&format!("/host/nights/{}", rehearsal.id)).await.text;
    let from = console.find(&format!("src=\"{start}")).expect(&console);
    console[from..].split(['"', '?']).nth(1).unwrap().into()
}

async fn discard(host: &Client, id: SessionId) -> u16 {
    host.submit(&format!("/host/nights/{id}/discard"), &[]).await.status
}

#[tokio::test]
async fn simulated_teams_answer_once_across_two_nodes_and_carry_on_after_a_crash() {
    let Pair { nodes: [mut first, mut second], night: real, .. } = Pair::open(choices(2)).await;
    let rehearsal = rehearse(&real).await;
    rehearsal.through(&second).state().await;
    rehearsal.launch(0).await.ok();
    rehearsal.reaches("closed", json!(true)).await;

    second.stop().await;
    rehearsal.launch(1).await.ok();
    first.restart().await;
    let state = rehearsal.reaches("closed", json!(true)).await;
    let scores = state["leaderboard"].as_array().unwrap().iter().map(|row| row["score"].as_f64().unwrap());
    assert_eq!(scores.sum::<f64>(), 8.0);
    let revisions: i64 = sqlx::query_scalar("SELECT sum(revision) FROM answers").fetch_one(&real.db).await.unwrap();
    assert_eq!(revisions, 2 * TEAM_NAMES.len() as i64);
}

#[tokio::test]
async fn cards_the_tv_and_tablets_never_meet_a_forgotten_rehearsal() {
    let node = Node::start().await;
    let real = Night::open(&node, choices(1)).await;
    real.end().await.ok();
    let tablet = Tablet::pair(&node, &real).await;
    let rehearsal = rehearse(&real).await;

    assert_eq!(real.join(0, "Ants").await.code(), "session_not_found");
    let (card, tv) = (format!("/t/{}", real.code(0)), real.screen_path());
    for (page, mark) in [(card, "class=\"rehearsal\""), (tv, "class=\"tv-rehearsal\"")] {
        let own = frame(&rehearsal, &page[..=page.rfind('/').unwrap()]).await;
        assert!(node.get(&own).await.text.contains(mark), "{own}");
        assert!(!node.get(&page).await.text.contains(mark), "{page}");
    }
    assert_eq!(tablet.room().await["night"]["id"], json!(real.id));
    assert_eq!(tablet.call("host/marking", json!({"session_id": rehearsal.id})).await.code(), "forbidden");

    let today = real.call_venue("schedule", json!({})).await.ok()["today"].take();
    let form = json!({"venue_id": real.venue["venue_id"], "quiz_id": real.quiz_id});
    real.call("schedule_night", json!({"day": today, "night": form})).await.ok();
    let tonight = tablet.call("staff/open_tonight", json!({})).await.ok()["session_id"].take();
    assert_ne!(tonight, json!(rehearsal.id));
    assert_eq!(real.join(0, TEAM_NAMES[0]).await.ok()["session_id"], tonight);
    assert_eq!(rehearsal.state().await["status"], "setup");
}

#[tokio::test]
async fn a_finished_rehearsal_leaves_the_venues_records_as_they_were() {
    let node = Node::start().await;
    let real = Night::open(&node, choices(1)).await;
    real.end().await.ok();
    let venue = real.venue_path();
    let season = [("name", "All time"), ("first_day", "2000-01-01"), ("last_day", "2199-12-31")];
    assert_eq!(real.host.submit(&format!("{venue}/league?new=true"), &season).await.status, 303);
    let records = async || {
        let mut seen = vec![real.call_venue("search_library", json!({"query": ""})).await.ok().to_string()];
        let of_venue = ["league", "takings", "teams"].map(|page| format!("{venue}/{page}"));
        for path in of_venue.iter().map(String::as_str).chain(["/host", "/host/nights", "/host/venues"]) {
            let page = real.host.get(path).await;
            assert_eq!(page.status, 200, "{path}");
            seen.push(page.content());
        }
        seen
    };
    let before = records().await;

    let rehearsal = rehearse(&real).await;
    let code = frame(&rehearsal, "/t/").await.replace("/t/", "");
    let phone = rehearsal.phone_of(rehearsal.join_with(json!({"table_code": code, "name": "Ants"})).await);
    phone.resume().await.ok();
    rehearsal.launch(0).await.ok();
    phone.choose(0, RIGHT).await.ok();
    rehearsal.end().await.ok();
    let results = real.host.get(&format!("/host/nights/{}/results.csv", rehearsal.id)).await;
    assert!(results.text.contains("Ants") && results.header("content-disposition").contains("Rehearsal"));
    assert_eq!(records().await, before);
}

#[tokio::test]
async fn a_host_has_one_rehearsal_which_nobody_else_can_run_or_discard() {
    let node = Node::start().await;
    let (real, rival) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let path = format!("/host/quizzes/{}/rehearse", real.quiz_id.as_str().unwrap());
    let presses = futures_util::future::join_all([(); 4].map(|()| real.host.submit(&path, &[]))).await;
    let (replaced, rehearsal) =
        (Vec::from_iter(presses.iter().map(|press| rehearsal_in(&real, press))), rehearse(&real).await);
    assert_eq!(count(&real.db, "sessions").await, 3);
    assert_eq!(replaced[0].call("state", json!({})).await.code(), "session_not_found");
    assert!(real.host.get("/host").await.text.contains("Back to the rehearsal"));

    assert_eq!(rival.call("end", json!({"session_id": rehearsal.id})).await.code(), "forbidden");
    for (host, id) in [(&rival.host, rehearsal.id), (&real.host, replaced[0].id), (&real.host, real.id)] {
        assert_eq!(discard(host, id).await, 404);
    }
    assert_eq!(discard(&real.host, rehearsal.id).await, 303);
    assert_eq!(count(&real.db, "venues").await, 2);

    rehearse(&real).await;
    real.end().await.ok();
    assert_eq!(real.host.submit(&format!("{}/delete", real.venue_path()), &[]).await.status, 303);
    assert_eq!(count(&real.db, "sessions").await, 1);
}
