//! A copy of the database signs nobody in.

use pub_trivia::{
    auth::{authenticate, invitations},
    views::people::Role,
};
use reqwest::Method;
use sqlx::AssertSqlSafe;

use crate::fixture::{Browser, Night, Node, PASSWORD, Tablet, questions::choices, setup_link};

/// Every row of every table.
async fn everything(node: &Node) -> String {
    let sql = "SELECT format('SELECT t::text FROM %I t', tablename) FROM pg_tables WHERE schemaname = 'public'";
    let mut rows: Vec<String> = Vec::new();
    for read in sqlx::query_scalar::<_, String>(sql).fetch_all(&node.db).await.unwrap() {
        rows.extend(sqlx::query_scalar::<_, String>(AssertSqlSafe(read)).fetch_all(&node.db).await.unwrap());
    }
    rows.concat().to_lowercase()
}

#[tokio::test]
async fn no_token_is_stored_as_it_was_given() {
    let node = Node::start().await;
    let link = setup_link(&node).await;
    let before_setup = everything(&node).await;
    let mut owner = Browser::new(&node);
    owner.claim(&link, "Sam").await;
    let night = Night::open(&node, choices(1)).await;
    let tablet = Tablet::pair(&node, &night).await;
    let host = authenticate(&node.db, night.host.request(Method::GET, "/").build().unwrap().headers()).await.unwrap();
    let venue = serde_json::from_value(night.venue["venue_id"].clone()).unwrap();

    let mut secrets = vec![
        PASSWORD.to_owned(),
        link.replace("/setup/", ""),
        night.host.token.clone().unwrap(),
        invitations::issue(&node.db, &host, venue, Role::Host).await.unwrap(),
        night.pairing_code().await.as_str().unwrap().replace('-', ""),
        tablet.cookie.split_once('=').unwrap().1.to_owned(),
    ];
    assert_eq!(owner.cookies.len(), 2);
    secrets.extend(owner.cookies.into_values());

    let stored = before_setup + &everything(&node).await;
    assert!(stored.contains("the swan") && stored.contains("$argon2id$"));
    for secret in secrets {
        let as_bytes = hex::encode(&secret);
        assert!(!stored.contains(&secret.to_lowercase()) && !stored.contains(&as_bytes), "{secret}");
    }
}
