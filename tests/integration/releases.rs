//! Nodes of different releases on one database.

use pub_trivia::{
    domain::limits::RELEASE_LAPSE_MS,
    http::release,
    store::releases::{beat, publish},
};
use reqwest::Method;

use crate::fixture::{Node, Reply};

async fn standing(node: &Node, id: &str) -> String {
    Reply::to(node.request(Method::POST, "/release").body(id.to_owned())).await.text
}

/// Moves a release's last beat, and the start of its run of them, to so many lapses ago.
async fn backdate(node: &Node, id: &str, seen: f64, steady: f64) {
    let sql = "UPDATE releases SET seen_at = now() - $2 * interval '1 ms', steady_since = now() - $3 * interval '1 ms'
               WHERE id = $1";
    let [seen, steady] = [seen, steady].map(|lapses| lapses * RELEASE_LAPSE_MS as f64);
    sqlx::query(sql).bind(id).bind(seen).bind(steady).execute(&node.db).await.unwrap();
}

#[tokio::test]
async fn a_release_is_gone_only_when_its_nodes_are_and_not_after_an_outage() {
    let (node, own) = (Node::start().await, release::id());
    assert!(node.get("/t").await.text.contains(&format!("data-release=\"{own}\"")));
    assert_eq!(standing(&node, own).await, "current");
    for id in [own, "earlier"] {
        publish(&node.db, id, &[]).await.unwrap();
        backdate(&node, id, 0.0, 100.0).await;
    }
    assert_eq!(standing(&node, "earlier").await, "mixed");
    backdate(&node, "earlier", 10.0, 100.0).await;
    for id in ["earlier", "unheard", "\0"] {
        assert_eq!(standing(&node, id).await, "gone");
    }

    backdate(&node, own, 10.0, 100.0).await;
    assert_eq!(standing(&node, "earlier").await, "mixed", "during an outage");
    beat(&node.db, own).await.unwrap();
    assert_eq!(standing(&node, "earlier").await, "mixed", "as the first node to come back");
}

#[tokio::test]
async fn a_lone_node_serves_no_release_but_its_own() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    assert_eq!(standing(&node, "earlier").await, "gone");
}

#[tokio::test]
async fn a_page_gets_its_own_files_from_a_node_of_another_release() {
    let node = Node::start().await;
    let files = [("pkg/player.js", "0a", &b"script"[..], &b"packed"[..]), ("base.css", "0b", b"sheet", b"")];
    publish(&node.db, "earlier", &files).await.unwrap();

    let script = node.get("/assets/0a0c/pkg/player.js").await;
    assert_eq!((&*script.text, script.header("content-type")), ("script", "text/javascript"));
    assert!(script.header("cache-control").contains("immutable"));
    let packed =
        Reply::to(node.request(Method::GET, "/assets/0a0c/pkg/player.js").header("accept-encoding", "gzip")).await;
    assert_eq!((&*packed.text, packed.header("content-encoding")), ("packed", "gzip"));
    assert_eq!(node.get("/assets/0b/base.css").await.text, "sheet");
    assert_eq!(node.get("/assets/0b/%00").await.status, 404);

    backdate(&node, "earlier", 100_000.0, 100_000.0).await;
    publish(&node.db, "later", &[]).await.unwrap();
    assert_eq!(node.get("/assets/0a0c/pkg/player.js").await.status, 404);
    assert_eq!(node.get("/assets/0b/base.css").await.header("cache-control"), "no-cache");
}
