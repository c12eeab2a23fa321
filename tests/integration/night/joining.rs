//! Joining, reclaiming and names.

use futures_util::future::join_all;
use pub_trivia::store::lock::Lock;
use serde_json::json;

use crate::fixture::{
    Night, Node,
    questions::{RIGHT, choices},
    race::{Pair, blocked, codes},
};

#[tokio::test]
async fn two_phones_at_one_table_make_one_team() {
    let pair = Pair::open(choices(1)).await;
    let (one, two) = pair.race(pair.night.join(0, "Ants"), pair.other.join(0, "ants")).await;
    let (one, two) = (one.ok(), two.ok());
    assert_eq!(one["participant_id"], two["participant_id"]);
    assert_ne!(one["reclaimed"], two["reclaimed"]);

    let rivals = pair.race(pair.night.join(1, "Bees"), pair.other.join(1, "Cats")).await;
    assert_eq!(codes(&[rivals.0, rivals.1]), ["ok", "table_already_joined"]);
    let namesakes = pair.race(pair.night.join(2, "Dogs"), pair.other.join(3, "Dogs")).await;
    assert_eq!(codes(&[namesakes.0, namesakes.1]), ["name_taken", "ok"]);
    assert_eq!(pair.night.stored_standings().await.len(), 3);
    pair.agree().await;
}

#[tokio::test]
async fn sixty_joins_are_ranked_one_to_sixty() {
    let pair = Pair::open(choices(1)).await;
    let thirty = async |night: &Night, first: usize| {
        join_all((first..first + 30).map(async |table| night.phone(table, &format!("Team {table}")).await)).await
    };
    let (phones, _) = pair.race(thirty(&pair.night, 0), thirty(&pair.other, 30)).await;
    let ranks: Vec<i32> = pair.night.stored_standings().await.into_iter().map(|(.., rank)| rank).collect();
    assert_eq!(ranks, Vec::from_iter(1..=60));
    assert!(phones[0].view().await["you"]["standing"].is_null(), "no rank shows until something is scored");
    pair.agree().await;
}

#[tokio::test]
async fn a_join_is_decided_in_the_stated_order() {
    let node = Node::start().await;
    let night = Night::open_with(&node, choices(2), json!({"late_join": false})).await;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;

    let taken = night.join(2, "Ants").await;
    assert_eq!((taken.status, taken.code()), (409, "name_taken"));
    night.join(2, taken.body["suggestion"].as_str().unwrap()).await.ok();
    assert_eq!(night.join(3, "Ants").await.body["suggestion"], "Ants 3");

    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    night.close().await.ok();
    let again = night.join(0, " ANTS ").await.ok();
    assert_eq!((&again["participant_id"], &again["reclaimed"]), (&json!(ants.id()), &json!(true)));
    assert_eq!(again["player_name"], "Ants");
    let other_name = night.join(0, "Bees").await;
    assert_eq!(other_name.code(), "table_already_joined");
    assert!(other_name.text.contains("name again") && other_name.text.contains("different team"));
    assert_eq!(night.join(5, "Bees").await.code(), "late_join_closed");
    assert_eq!(night.standings().await, "1 Ants 1, 2 Bees 0, 2 Ants 2 0");

    night.call("set", json!({"setting": {"late_join": true}})).await.ok();
    night.join(5, "Cats").await.ok();
    assert_eq!(night.stored_standings().await[3], (3, 0, 4));

    night.end().await.ok();
    assert_eq!(night.join(0, "Ants").await.code(), "session_not_found");
    assert_eq!(night.join(0, "").await.code(), "invalid_input");
    for code in ["", "ZZZZZZZZ", "AB\0DEFGH", "ÄÖÜß", &"A".repeat(10_000)] {
        assert_eq!(night.join_with(json!({"table_code": code, "name": "Ants"})).await.code(), "session_not_found");
    }
}

#[tokio::test]
async fn a_retry_with_the_same_key_gets_the_same_row_in_either_mode() {
    for team_mode in [true, false] {
        let pair = Pair::open_with(choices(1), json!({"team_mode": team_mode, "late_join": false})).await;
        let join = json!({"table_code": pair.night.code(0), "name": "Ants", "join_key": "a random key"});
        let (one, two) = pair.race(pair.night.join_with(join.clone()), pair.other.join_with(join.clone())).await;
        let first = one.ok();
        assert_eq!(two.ok(), first);
        pair.night.launch(0).await.ok();
        assert_eq!(pair.other.join_with(join).await.ok(), first);
        pair.standings_are("1 Ants 0").await;
    }
}

#[tokio::test]
async fn outside_team_mode_a_table_seats_many_and_a_name_reclaims_nothing() {
    let pair = Pair::open_with(choices(1), json!({"team_mode": false})).await;
    let both = pair.race(pair.night.join(0, "Ant"), pair.other.join(0, "Bee")).await;
    assert_eq!(codes(&[both.0, both.1]), ["ok", "ok"]);
    assert_eq!(pair.night.join(0, "Ant").await.code(), "name_taken");
    pair.agree().await;
}

#[tokio::test]
async fn names_are_the_same_unless_they_look_different() {
    let node = Node::start().await;
    let night = Night::open_with(&node, choices(1), json!({"team_mode": false})).await;
    for name in ["", "   ", "\u{200b}\u{2060}", "\u{3164}", "\u{2800}", "\0", &"x".repeat(41)] {
        assert_eq!(night.join(0, name).await.code(), "invalid_input", "{name:?}");
    }
    for (name, same) in [
        ("Quiz Team", "QUIZ team"),
        ("Café", "Cafe\u{301}"),
        ("Two Pints", "  Two \u{a0}  Pints\t"),
        ("Ghosts", "Gho\u{200b}sts\u{202e}"),
        ("Who's Next", "Who’s Next"),
        ("Straße", "STRASSE"),
        ("Wide", "Ｗｉｄｅ"),
        ("Space", "Sрасе"),
        ("ΤΑΧΙ", "taxi"),
    ] {
        night.join(0, name).await.ok();
        assert_eq!(night.join(1, same).await.code(), "name_taken", "{name} / {same}");
    }
    let longest = "ﷺ".repeat(40);
    for name in ["A1", "Al", "Cafe", "🍺", "🍷", "👨‍👩‍👧", "クイズ", "Знатоки", "فريق", "'); DROP TABLE x; --", &longest]
    {
        assert_eq!(night.join(0, name).await.ok()["player_name"], name);
    }
    let variant = night.join(0, &longest).await.body["suggestion"].take();
    night.join(0, variant.as_str().unwrap()).await.ok();
}

#[tokio::test]
async fn a_join_lands_wholly_before_or_after_the_first_launch() {
    for join_first in [true, false] {
        let pair = Pair::open_with(choices(1), json!({"late_join": false})).await;
        let (join, launch) = (pair.night.join(0, "Ants"), pair.other.launch(0));
        let (join, launch) = if join_first {
            pair.race(join, launch).await
        } else {
            let (launch, join) = pair.race(launch, join).await;
            (join, launch)
        };
        launch.ok();
        let sql = "SELECT p.version < k.version FROM table_participants p, askings k";
        let joined_before: Vec<bool> = sqlx::query_scalar(sql).fetch_all(&pair.night.db).await.unwrap();
        std::assert_matches!((join.code(), &joined_before[..]), ("ok", [true]) | ("late_join_closed", []));
        pair.agree().await;
    }
}

#[tokio::test]
async fn a_join_waits_for_its_own_sessions_lock_and_for_no_other() {
    let node = Node::start().await;
    let (busy, elsewhere) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let mut held = node.db.begin().await.unwrap();
    Lock::Join(busy.id).take(&mut held).await.unwrap();

    let mut join = std::pin::pin!(busy.join(0, "Ants"));
    let meanwhile = async {
        blocked(&node.db, 1).await;
        elsewhere.join(0, "Ants").await.ok();
        // The waiting join has not taken the session's row, since the advisory lock comes first.
        busy.hold_lock().await.rollback().await.unwrap();
    };
    tokio::select! {
        reply = &mut join => panic!("the join did not wait: {reply:?}"),
        () = meanwhile => held.commit().await.unwrap(),
    }
    join.await.ok();
}

#[tokio::test]
async fn the_walk_in_code_seats_each_team_at_a_new_table() {
    let pair = Pair::open(choices(1)).await;
    let code = pair.night.state().await["walk_in_code"].take();
    let walk_in = async |night: &Night, name| night.join_with(json!({"table_code": code, "name": name})).await;
    let (ants, bees) = pair.race(walk_in(&pair.night, "Ants"), walk_in(&pair.other, "Bees")).await;
    let (ants, bees) = (pair.night.phone_of(ants), bees.ok());
    let shown = ants.view().await["you"]["table"]["code"].take();
    assert!(shown == ants.joined["table_code"] && shown != bees["table_code"] && shown != code);

    let teammate = pair.other.join_with(json!({"table_code": shown, "name": "Ants"})).await.ok();
    assert_eq!(teammate["participant_id"], ants.id());
    assert_eq!(walk_in(&pair.night, "Ants").await.code(), "name_taken");
    pair.agree().await;

    pair.night.end().await.ok();
    pair.night.open_again(json!({})).await;
    assert_eq!(walk_in(&pair.night, "Cats").await.code(), "session_not_found");
}

#[tokio::test]
async fn a_venue_has_one_unfinished_session_and_its_tables_lead_there() {
    let pair = Pair::open(choices(1)).await;
    let table = json!({"table_code": pair.night.code(0).to_lowercase()});
    let is_open = async || pair.nodes[0].post("/api/play/table", table.clone()).await.ok()["open"].take();
    pair.night.end().await.ok();
    assert_eq!(is_open().await, false);
    let opens = join_all([&pair.night, &pair.other].repeat(3).into_iter().map(|night| night.try_to_open(json!({}))));
    assert_eq!(codes(&opens.await), [&["ok"][..], &["session_already_open"; 5]].concat());
    assert_eq!(is_open().await, true);
}

#[tokio::test]
async fn unique_indexes_back_the_joining_rules() {
    let node = Node::start().await;
    Night::open(&node, choices(1)).await.teams(["Ants", "Bees"]).await;
    for (statement, index) in [
        ("UPDATE table_participants SET name_key = 'ants'", "one_name_per_session"),
        ("UPDATE leaderboard_entries SET table_id = session_id", "one_team_per_table"),
    ] {
        let error = sqlx::query(statement).execute(&node.db).await.unwrap_err();
        assert_eq!(error.as_database_error().unwrap().constraint(), Some(index));
    }
}
