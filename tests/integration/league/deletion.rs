//! What is deleted is in no table of the database.

use std::pin::pin;

use futures_util::FutureExt;
use pub_trivia::{domain::limits::QUICK_DELETION_NIGHTS, store::Db};

use super::*;
use crate::{
    fixture::{
        count, multipart,
        questions::{quiz, text, timed},
    },
    media::files::picture,
};

/// Each table that has any of `traces` in any column, in any case, with the trace.
/// A rate bucket names a session, and the sweep drops it within seconds.
async fn found(db: &Db, traces: &[&str]) -> Vec<String> {
    let sql = "SELECT tablename || ': ' || trace
               FROM pg_tables, query_to_xml(format('SELECT t::text FROM %I.%I t', schemaname, tablename), false, false, '') dump,
                    unnest($1::text[]) trace
               WHERE schemaname = 'public' AND tablename <> 'rate_buckets'
                 AND strpos(lower(dump::text), lower(trace)) > 0 ORDER BY 1";
    sqlx::query_scalar(sql).bind(traces).fetch_all(db).await.unwrap()
}

async fn assert_all_found(db: &Db, traces: &[&str]) {
    let found = found(db, traces).await;
    assert!(traces.iter().all(|trace| found.iter().any(|place| place.ends_with(trace))), "{found:?}");
}

/// What the Zebras leave behind, apart from their ids.
const TRACES: [&str; 6] = ["Zebras", "Zeebras", "Xanadu", "Yodelled", "secret-join-key", "1234567"];

/// Two finished nights, in which the Zebras play under two names, and the ids that they had.
async fn two_nights(node: &Node) -> ([Night; 2], [String; 2]) {
    let night = Night::open(node, quiz([timed([text("Lima"), text("Oslo")])])).await;
    start_season(&night, &ALL_TIME).await;
    let ants = night.phone(0, "Ants").await;
    let join = json!({"table_code": night.code(1), "name": "Zebras", "join_key": "secret-join-key"});
    let (zebras, cats) = (night.phone_of(night.join_with(join).await), night.phone(2, "Cats").await);
    zebras.resume().await.ok();
    let fee = sqlx::query("UPDATE check_ins SET entry_fee_cents = 1234567 WHERE session_id = $1").bind(night.id);
    fee.execute(&night.db).await.unwrap();
    for (index, answers) in [["Lima", "Xanadu", "Quito"], ["Bergen", "Bergen", "Oslo"]].into_iter().enumerate() {
        night.launch(index).await.ok();
        for (phone, answer) in [&ants, &zebras, &cats].into_iter().zip(answers) {
            phone.write(index, answer).await.ok();
        }
        night.close().await;
    }
    let mark = |index, key, verdict| json!({"index": index, "group": {"part": 0, "key": key}, "verdict": verdict});
    night.undo(night.correct(json!({"type": "marks", "marks": [mark(0, "xanadu", "half")]})).await).await;
    night.correct(json!({"type": "marks", "marks": [mark(0, "xanadu", "right"), mark(1, "bergen", "half")]})).await;
    night.correct(json!({"type": "adjust", "seat": 1, "points": 5, "reason": "Yodelled"})).await;
    night.correct(json!({"type": "adjust", "seat": 2, "points": 2, "reason": "Beat the zebras at darts"})).await;
    night.call("set", json!({"setting": {"message": "Well done, Zebras!"}})).await.ok();
    let next = play(&night, &[]).await;
    let misspelt = next.phone(0, "Zeebras").await;
    score(&next, &[("Zeebras", 2.0), ("Ants", 1.0)]).await;
    next.end().await.ok();
    assert_eq!(merge(&night, "Zeebras", "Zebras").await, 303);
    assert_all_found(&night.db, &[&TRACES[..], &[zebras.id(), misspelt.id()]].concat()).await;
    ([night, next], [zebras.id().into(), misspelt.id().into()])
}

#[tokio::test]
async fn a_teams_history_goes_and_the_others_results_stay_right_on_every_node() {
    let mut node = Node::start().await;
    let other = node.second_node().await;
    let ([night, next], [id, misspelt_id]) = two_nights(&node).await;
    assert_eq!(night.through(&other).standings().await, "1 Zebras 6.5, 2 Cats 3, 3 Ants 1.5");

    assert_eq!(submit(&night, "/team/delete?name=zebras", &[]).await.status, 303);
    assert_eq!(found(&night.db, &[&TRACES[..], &[id.as_str(), &misspelt_id]].concat()).await, [""; 0]);
    assert_eq!(table(&night).await, ["1 Cats 1 1 3", "2 Ants 2 1 2.5"]);
    for night in [&night, &night.through(&other)] {
        assert_eq!(night.standings().await, "1 Cats 3, 2 Ants 1.5");
        for call in ["corrections", "results", "teams"] {
            let shown = night.call(call, json!({"search": "", "page": 0})).await.ok().to_string().to_lowercase();
            assert!(TRACES.iter().all(|trace| !shown.contains(&trace.to_lowercase())), "{shown}");
        }
    }
    let claim = json!({"session_id": night.id, "participant_id": id});
    assert_eq!(node.post("/poll/play", claim).await.code(), "session_not_found");
    assert_eq!(night.change_team(1, json!({"type": "restore"})).await.code(), "not_found");

    award(&night, 0, 2.0).await;
    node.restart().await;
    let (night, next) = (night.through(&node), next.through(&node));
    assert_eq!((night.standings().await, next.standings().await), ("1 Ants 3.5, 2 Cats 3".into(), "1 Ants 1".into()));
    assert_eq!(table(&night).await, ["1 Ants 2 2 4.5", "2 Cats 1 0 3"]);
}

#[tokio::test]
async fn a_night_goes_with_all_that_was_played_on_it() {
    let node = Node::start().await;
    let ([night, next], [id, _]) = two_nights(&node).await;
    assert_eq!(delete_night(&night).await, 303);
    let session = night.id.to_string();
    let traces = [&TRACES[2..], &["Zebras", "Bergen", &id, &session]].concat();
    assert_eq!(found(&night.db, &traces).await, [""; 0]);
    assert_eq!(table(&next).await, ["1 Zeebras 1 1 2", "2 Ants 1 0 1"]);
    assert_eq!(night.call("state", json!({})).await.code(), "session_not_found");
    assert_eq!(delete_night(&night).await, 404);
}

#[tokio::test]
async fn a_venue_goes_with_its_nights_teams_and_seasons() {
    let node = Node::start().await;
    let ([night, next], [id, misspelt_id]) = two_nights(&node).await;
    let sessions = [night.id.to_string(), next.id.to_string()];
    let own = ["The Crown", "All time", "Bergen", night.venue_id(), night.code(0), &sessions[0], &sessions[1]];
    assert_all_found(&night.db, &own).await;
    assert_eq!(submit(&night, "/delete", &[]).await.status, 303);
    assert_eq!(found(&night.db, &[&TRACES[..], &own, &[id.as_str(), &misspelt_id]].concat()).await, [""; 0]);
}

const MANY: usize = QUICK_DELETION_NIGHTS + 1;

/// The last of them, each of which the Zebras won.
async fn many_nights(node: &Node) -> Night {
    let mut night = open(node).await;
    for _ in 1..MANY {
        night = play(&night, &[("Zebras", 2.0), ("Bees", 1.0)]).await;
    }
    score(&night, &[("Zebras", 2.0), ("Bees", 1.0)]).await;
    night.end().await.ok();
    night
}

#[tokio::test]
async fn a_long_deletion_shows_its_page_before_it_is_done_and_finishes_unwatched() {
    let node = Node::start().await;
    let night = many_nights(&node).await;
    let mut in_the_way = night.db.begin().await.unwrap();
    sqlx::query("SELECT FROM sessions FOR UPDATE").execute(&mut *in_the_way).await.unwrap();

    let request = night.host.request(Method::POST, &path(&night, "/team/delete?name=Zebras"));
    let (mut reply, mut page) = (request.send().await.unwrap(), Vec::new());
    while !String::from_utf8_lossy(&page).contains(&format!("0 of {MANY} nights")) {
        page.extend(reply.chunk().await.unwrap().unwrap());
    }
    drop(reply);
    assert_all_found(&night.db, &["Zebras"]).await;
    let mut stopped = pin!(node.app.departure.close());
    assert!(stopped.as_mut().now_or_never().is_none(), "a stopping node must wait for it");
    in_the_way.rollback().await.unwrap();
    stopped.await;
    assert_eq!(found(&night.db, &["Zebras"]).await, [""; 0]);
    assert_eq!(table(&night).await, [format!("1 Bees {MANY} {MANY} {MANY}")]);
    let reloaded = submit(&night, "/team/delete?name=Zebras", &[]).await;
    assert_eq!(reloaded.header("location"), path(&night, "/teams"));
}

#[tokio::test]
async fn a_long_deletion_that_fails_at_the_end_says_so_and_loses_nothing() {
    let node = Node::start().await;
    let night = many_nights(&node).await;
    let before = table(&night).await;
    let obstacle =
        "CREATE TABLE obstacle AS SELECT id FROM venues; ALTER TABLE obstacle ADD FOREIGN KEY (id) REFERENCES venues";
    sqlx::raw_sql(obstacle).execute(&night.db).await.unwrap();

    let page = submit(&night, "/delete", &[]).await.text;
    assert!(page.contains(&format!("{} of {MANY} nights", MANY - 1)), "{page}");
    assert!(page.contains("The deletion did not finish.") && !page.contains("refresh"), "{page}");
    assert_eq!(table(&night).await, before);
}

#[tokio::test]
async fn nothing_in_a_running_night_is_deleted() {
    let node = Node::start().await;
    let first = open(&node).await;
    let running = play(&first, &[("Ants", 2.0), ("Bees", 1.0)]).await;
    running.phone(0, "Ants").await;
    assert_eq!(delete_night(&running).await, 409);
    assert_eq!(submit(&running, "/team/delete?name=Ants", &[]).await.status, 409);
    assert_eq!(submit(&running, "/delete", &[]).await.status, 409);
    assert_eq!(submit(&running, "/team/delete?name=Bees", &[]).await.status, 303);
    assert_eq!(table(&running).await, ["1 Ants 1 1 2"]);
}

#[tokio::test]
async fn a_chain_of_merges_closes_over_a_deleted_night() {
    let node = Node::start().await;
    let first = open(&node).await;
    let second = play(&first, &[("Aunts", 1.0)]).await;
    let third = play(&second, &[("Antsies", 2.0)]).await;
    play(&third, &[("Ants", 4.0)]).await;
    assert_eq!((merge(&first, "Aunts", "Antsies").await, merge(&first, "Antsies", "Ants").await), (303, 303));
    assert_eq!(delete_night(&second).await, 303);
    assert_eq!(found(&first.db, &["Antsies"]).await, [""; 0]);
    assert_eq!(table(&first).await, ["1 Ants 2 2 5"]);
}

#[tokio::test]
async fn deleting_a_night_spares_a_team_that_came_back_by_its_walk_in_table() {
    let mut node = Node::start().await;
    let first = open(&node).await;
    let walk_in =
        first.join_with(json!({"table_code": first.state().await["walk_in_code"], "name": "Ants"})).await.ok();
    first.end().await.ok();
    let second = first.open_again(json!({})).await;
    second.join_with(json!({"table_code": walk_in["table_code"], "name": "Ants"})).await.ok();
    second.teams(["Bees"]).await;
    award(&second, 0, 1.0).await;
    let before = second.standings().await;
    assert_eq!(delete_night(&first).await, 303);
    node.restart().await;
    assert_eq!((before.as_str(), second.standings().await), ("1 Ants 1, 2 Bees 0", before.clone()));
}

#[tokio::test]
async fn merged_names_stay_one_team_when_the_only_night_of_its_own_name_goes() {
    let node = Node::start().await;
    let first = open(&node).await;
    let second = play(&first, &[("Owls", 1.0)]).await;
    play(&play(&second, &[("Owlz", 2.0)]).await, &[("Owels", 4.0)]).await;
    assert_eq!((merge(&first, "Owlz", "Owls").await, merge(&first, "Owels", "Owls").await), (303, 303));
    assert_eq!(delete_night(&first).await, 303);
    assert_eq!(table(&first).await, ["1 Owels 2 2 6"]);
}

#[tokio::test]
async fn a_venue_takes_its_logo_with_it_unless_another_shows_the_same() {
    let node = Node::start().await;
    let mut night = open(&node).await;
    night.end().await.ok();
    let other = night.call("create_venue", json!({"name": "The Other", "tables": 1})).await.ok();
    let venues = [night.venue.clone(), other];
    for venue in &venues {
        night.venue = venue.clone();
        let form = night.host.request(Method::POST, &path(&night, "/branding"));
        assert_eq!(Reply::to(multipart(form, &[("colour", "#123456")], &picture(8))).await.status, 303);
    }
    for (venue, left) in venues.into_iter().zip([1, 0]) {
        night.venue = venue;
        assert_eq!(submit(&night, "/delete", &[]).await.status, 303);
        assert_eq!(count(&node.db, "media").await, left);
    }
}
