//! Knowing a team from one night to the next.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;
use crate::fixture::count;

#[tokio::test]
async fn merges_chain_and_each_is_undone_by_itself() {
    let node = Node::start().await;
    let night = open(&node).await;
    let next = play(&night, &[("Ants", 4.0)]).await;
    let next = play(&next, &[("Antz", 2.0), ("Aunts", 1.0)]).await;
    play(&next, &[("Aunts", 8.0)]).await;

    assert_eq!(merge(&night, "Aunts", "antz").await, 303);
    assert_eq!(merge(&night, "Antz", "Ants").await, 303);
    // On the night that two of its names played, only the better counts.
    assert_eq!(table(&night).await, ["1 Ants 3 3 14"]);
    assert_eq!(rows(&night.host, &path(&night, "/teams?search=AUNT")).await.len(), 1);
    assert!(rows(&night.host, &path(&night, "/teams?search=%25%00")).await.is_empty());
    for (into, status) in [("Aunts", 404), ("ANTS", 400), ("Nobody", 404), ("", 400)] {
        assert_eq!(merge(&night, "Ants", into).await, status, "{into}");
    }

    submit(&night, "/team/undo-merge?name=Ants", &[("merged", "Antz")]).await;
    assert_eq!(table(&night).await, ["1 Antz 2 2 10", "2 Ants 1 1 4"]);
}

/// Each row of the team list, without its date.
async fn listed(night: &Night, search: &str) -> Vec<String> {
    let rows = rows(&night.host, &path(night, &format!("/teams?search={search}"))).await;
    rows.iter().map(|row| row.rsplitn(4, ' ').last().unwrap().into()).collect()
}

#[tokio::test]
async fn the_list_has_the_latest_teams_first_and_counts_each_night_once() {
    let node = Node::start().await;
    let night = open(&node).await;
    let next = play(&night, &[("Cats", 3.0), ("ants", 2.0), ("Antz", 1.0)]).await;
    let running = play(&next, &[("B\\ees", 2.0), ("Ants", 1.0)]).await;
    score(&running, &[("Dogs", 1.0)]).await;
    assert_eq!(listed(&night, "").await, ["Dogs 1", "Ants 2", "B\\ees 1", "Antz 1", "Cats 1"]);

    merge(&night, "Antz", "Ants").await;
    assert_eq!(listed(&night, "tz").await, ["Ants 2"]);
    night.change_team(0, json!({"type": "rename", "name": "Dogs"})).await.ok();
    assert_eq!(listed(&night, "").await, ["Dogs 2", "Ants 2", "B\\ees 1"]);
    let dogs = rows(&night.host, &path(&night, "/team?name=dogs")).await;
    std::assert_matches!(&dogs[..], [now, past] if now.ends_with("Playing") && past.ends_with("1st 3"));
}

#[tokio::test]
async fn a_team_is_found_on_old_nights_whatever_signs_are_in_its_names() {
    let node = Node::start().await;
    let night = open(&node).await;
    let (signs, longer) = (r#""100%" \_é/ 🍺"#, r#""100%" \_é/ 🍺 too"#);
    let next = play(&night, &[(signs, 1.0), (longer, 2.0)]).await;
    let next = play(&next, &[(longer, 3.0)]).await;
    play(&next, &[("Ants", 4.0)]).await;
    let in_query = utf8_percent_encode(signs, NON_ALPHANUMERIC).to_string();
    assert_eq!(rows(&night.host, &path(&night, &format!("/team?name={in_query}"))).await.len(), 1);

    assert_eq!(merge(&night, &in_query, "Ants").await, 303);
    assert_eq!(rows(&night.host, &path(&night, "/team?name=ants")).await.len(), 2);
    assert_eq!(submit(&night, "/team/delete?name=ants", &[]).await.status, 303);
    assert_eq!(listed(&night, "").await.len(), 1);
    assert_eq!(listed(&night, "too").await.len(), 1);
}

#[tokio::test]
async fn nights_from_before_lineups_were_cached_are_cached_and_read_the_same_without() {
    let node = Node::start().await;
    let night = open(&node).await;
    play(&night, &[("Ants", 2.0), ("Bees", 1.0)]).await;
    let migrate_again = concat!(
        "DROP TABLE lineups; DROP FUNCTION lineup, keep_lineup CASCADE;",
        include_str!("../../../migrations/0016_lineups.sql")
    );
    for (change, cached) in [("SELECT", 1), (migrate_again, 1), ("DELETE FROM lineups", 0)] {
        sqlx::raw_sql(change).execute(&night.db).await.unwrap();
        assert_eq!(count(&night.db, "lineups").await, cached);
        assert_eq!(table(&night).await, ["1 Ants 1 1 2", "2 Bees 1 0 1"]);
    }
}

fn team_cookie(reply: &Reply) -> String {
    let mut cookies = reply.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap());
    let cookie = cookies.find(|cookie| cookie.starts_with("pub_trivia_team_")).unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("Max-Age=34560000"), "{cookie}");
    cookie.split(';').next().unwrap().into()
}

async fn offered(node: &Node, night: &Night, cookie: &str) -> Option<String> {
    let page = Reply::to(node.request(Method::GET, &format!("/t/{}", night.code(9))).header("cookie", cookie)).await;
    assert_eq!(page.status, 200);
    let name = Regex::new(r#"name="name" value="([^"]+)""#).unwrap().captures(&page.text).map(|found| found[1].into());
    assert_eq!(page.text.contains(">Welcome back"), name.is_some());
    name
}

#[tokio::test]
async fn a_phone_is_offered_the_name_that_it_last_used_at_that_venue() {
    let node = Node::start().await;
    let (night, elsewhere) = (open(&node).await, open(&node).await);
    let joined = night.join(0, "Ants").await;
    let by_call = team_cookie(&joined);
    let by_resuming = team_cookie(&night.phone_of(joined).resume().await);
    let form = [(pub_trivia::ui::player::action::FIELD, pub_trivia::ui::player::action::JOIN), ("name", "Antz")];
    let by_form = team_cookie(&node.submit(&format!("/t/{}", night.code(1)), &form).await);
    let next = play(&night, &[]).await;

    for (cookie, name) in [(&by_call, "Ants"), (&by_resuming, "Ants"), (&by_form, "Antz")] {
        assert_eq!(offered(&node, &next, cookie).await.as_deref(), Some(name));
        assert_eq!(offered(&node, &elsewhere, cookie).await, None);
    }
    assert_eq!(offered(&node, &next, &format!("pub_trivia_team_{}=stale", night.venue_id())).await, None);
    merge(&night, "Antz", "Ants").await;
    assert_eq!(offered(&node, &next, &by_form).await.as_deref(), Some("Ants"));
    submit(&night, "/team/delete?name=Ants", &[]).await;
    assert_eq!(offered(&node, &next, &by_form).await, None);
}
