//! Renaming, moving, removing and readmitting.

use pub_trivia::domain::night::{Move, Reply};
use serde_json::json;

use super::dry_run::parsed;
use crate::fixture::{
    Night, Node,
    questions::{RIGHT, choices},
    race::{Pair, blocked, codes},
};

#[tokio::test]
async fn two_teams_cannot_be_given_one_name() {
    let pair = Pair::open(choices(1)).await;
    let [ants, _] = pair.night.teams(["Ants", "Bees"]).await;
    let rename = |name: &str| json!({"type": "rename", "name": name});
    let both = pair.race(pair.night.change_team(0, rename("Cats")), pair.other.change_team(1, rename("cats"))).await;
    assert_eq!(codes(&[both.0, both.1]), ["name_taken", "ok"]);
    pair.agree().await;

    for (seat, name, code) in
        [(1, "Bees", "ok"), (0, "CATS", "ok"), (0, " ", "invalid_input"), (2, "Dogs", "not_found")]
    {
        assert_eq!(pair.night.change_team(seat, rename(name)).await.code(), code);
    }
    assert_eq!(ants.view().await["you"]["name"], "CATS");
    assert_eq!(pair.other.join(0, "Cats").await.ok()["participant_id"], ants.id());
    pair.other.join(2, "Ants").await.ok();
    pair.standings_are("1 CATS 0, 2 Bees 0, 3 Ants 0").await;
}

#[tokio::test]
async fn a_moved_team_is_followed_and_one_table_takes_one_team() {
    let pair = Pair::open(choices(1)).await;
    let night = &pair.night;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    let table = |at: usize| night.venue["tables"][at]["id"].clone();
    let by_phone = ants.call("move_here", json!({"table_code": night.code(2)}));
    let both = pair.race(by_phone, pair.other.call("move_team", json!({"seat": 1, "table_id": table(2)}))).await;
    assert_eq!(codes(&[both.0, both.1]), ["ok", "table_already_joined"]);
    pair.agree().await;

    night.call("move_team", json!({"seat": 0, "table_id": table(3)})).await.ok();
    assert_eq!(ants.resume().await.ok()["you"]["table"]["code"], night.code(3));
    assert_eq!(pair.other.join(3, "Ants").await.ok()["participant_id"], ants.id());
    pair.other.join(0, "Cats").await.ok();
    night.call("move_team", json!({"seat": 1})).await.ok();
    assert_eq!(bees.view().await["you"]["table"]["label"], "Extra table 2");
    pair.agree().await;

    let elsewhere = Night::open(&pair.nodes[0], choices(1)).await;
    assert_eq!(ants.call("move_here", json!({"table_code": elsewhere.code(0)})).await.code(), "session_not_found");
    let abroad = json!({"seat": 0, "table_id": elsewhere.venue["tables"][0]["id"]});
    assert_eq!(night.call("move_team", abroad).await.code(), "not_found");
}

#[tokio::test]
async fn a_second_team_at_a_long_table_gets_a_table_of_its_own() {
    let pair = Pair::open(choices(1)).await;
    pair.night.teams(["Ants"]).await;
    let join = json!({"table_code": pair.night.code(0), "name": "Bees", "own_table": true, "join_key": "a random key"});
    let (one, two) = pair.race(pair.night.join_with(join.clone()), pair.other.join_with(join)).await;
    assert_ne!(one.body["table_code"], pair.night.code(0));
    assert_eq!(one.ok(), two.ok());
    pair.standings_are("1 Ants 0, 2 Bees 0").await;
}

#[tokio::test]
async fn a_removed_team_frees_its_table_and_name_and_can_be_restored_while_they_are_free() {
    let pair = Pair::open(choices(1)).await;
    let night = &pair.night;
    let [ants, _] = night.teams(["Ants", "Bees"]).await;
    let (remove, restore) = (json!({"type": "remove"}), json!({"type": "restore"}));
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    night.close().await.ok();
    let mut socket = ants.through(&pair.nodes[1]).socket().await;
    assert_eq!(pair.both_call("change_team", json!({"seat": 0, "change": remove})).await, ["ok", "ok"]);
    socket.until(|frame| frame["code"] == "removed").await;
    assert_eq!(ants.resume().await.code(), "removed");
    pair.standings_are("1 Bees 0").await;

    assert_ne!(pair.other.join(0, "Ants").await.ok()["participant_id"], ants.id());
    assert_eq!(night.change_team(0, restore.clone()).await.code(), "name_taken");
    night.change_team(2, json!({"type": "rename", "name": "Cats"})).await.ok();
    assert_eq!(night.change_team(0, restore.clone()).await.code(), "table_already_joined");
    night.change_team(2, remove).await.ok();
    night.change_team(0, restore).await.ok();
    pair.standings_are("1 Ants 1, 2 Bees 0").await;
    ants.resume().await.ok();
}

#[tokio::test]
async fn a_table_that_is_freed_and_taken_in_one_burst_changes_hands() {
    let pair = Pair::open(choices(1)).await;
    let night = &pair.night;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    let held = night.hold_lock().await;
    let live = &pair.nodes[0].app.live;
    let move_to = |team: &serde_json::Value, table: usize| {
        live.play(parsed(team.clone()), Move::MoveTo(parsed(night.venue["tables"][table].clone())))
    };
    let changes = async {
        blocked(&night.db, 1).await;
        // The first poll of each puts it in the node's queue, in this order.
        tokio::join!(biased; move_to(&bees.joined, 2), move_to(&ants.joined, 1), held.rollback())
    };
    let (_, (freed, taken, _)) = tokio::join!(night.launch(0), changes);
    assert_eq!((freed, taken), (Ok(Reply::Done), Ok(Reply::Done)));
    pair.agree().await;
}

#[tokio::test]
async fn a_reveal_names_one_leader_and_counts_those_who_share_the_lead() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(3)).await;
    let [ants, bees, cats] = night.teams(["Ants", "Bees", "Cats"]).await;
    for (index, right, top, tied) in [
        (0, vec![&ants, &bees], json!([[1, "Ants", 1]]), json!(2)),
        (1, vec![&bees], json!([[1, "Bees", 2]]), json!(null)),
    ] {
        night.launch(index).await.ok();
        for team in right {
            team.choose(index, RIGHT).await.ok();
        }
        night.close().await.ok();
        let room = cats.view().await["room"].take();
        assert_eq!((&room["top"], &room["tied"]), (&top, &tied));
    }
}

#[tokio::test]
async fn a_rude_name_is_held_from_the_room_until_the_host_approves_it() {
    const RUDE: &str = "Quiz My Shit Up";
    let pair = Pair::open(choices(1)).await;
    let [rude, polite] = pair.night.teams([RUDE, "Scunthorpe United"]).await;
    pair.night.launch(0).await.ok();
    rude.choose(0, RIGHT).await.ok();
    pair.night.close().await.ok();
    let you = rude.view().await["you"].take();
    assert_eq!(json!([you["name"], you["name_held"]]), json!([RUDE, true]));
    assert_eq!(polite.view().await["room"]["top"], json!([[1, "Table 1", 1]]));

    let mut socket = polite.socket().await;
    pair.both_call("change_team", json!({"seat": 0, "change": {"type": "approve_name"}})).await;
    socket.until(|view| view["room"]["top"][0][1] == RUDE).await;
    pair.night.end().await.ok();
    let last = socket.until(|view| view["phase"] == "ended").await;
    assert_eq!(last["room"]["top"], json!([[1, RUDE, 1], [2, "Scunthorpe United", 0]]));
}

#[tokio::test]
async fn a_readmitted_player_gets_their_own_row_back_once() {
    let pair = Pair::open_with(choices(1), json!({"team_mode": false, "late_join": false})).await;
    let [ant] = pair.night.teams(["Ant"]).await;
    pair.night.launch(0).await.ok();
    ant.choose(0, RIGHT).await.ok();
    assert_eq!(pair.night.join(0, "Ant").await.code(), "late_join_closed");

    pair.night.change_team(0, json!({"type": "readmit"})).await.ok();
    let (one, two) = pair.race(pair.night.join(0, "ant"), pair.other.join(0, "ant")).await;
    assert!([&one, &two].iter().any(|reply| reply.body["participant_id"] == ant.id()));
    assert_eq!(codes(&[one, two]), ["late_join_closed", "ok"]);
    pair.standings_are("1 Ant 1").await;
}
