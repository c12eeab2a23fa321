//! What browsers are told, and requests that another site made them send.

use reqwest::Method;
use serde_json::json;
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, client::IntoClientRequest},
};

use crate::fixture::{Night, Node, Reply, questions::choices};

const PUBLIC_URL: &str = "https://quiz.example";

#[tokio::test]
async fn every_kind_of_reply_has_a_strict_policy() {
    let node = Node::start().await;
    for path in ["/t", "/staff", "/host", "/nothing", "/healthz", "/api/nothing", "/ws/play", "/assets/a/favicon.svg"] {
        let reply = node.get(path).await;
        let policy: Vec<_> = reply.header("content-security-policy").split("; ").collect();
        for rule in ["default-src 'self'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'self'"] {
            assert!(policy.contains(&rule), "{path} lacks {rule}");
        }
        let loose = policy.iter().filter(|rule| rule.contains("'unsafe-") && !rule.starts_with("style-src-attr "));
        assert_eq!(loose.count(), 0, "{path}: {policy:?}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff", "{path}");
        assert_eq!(reply.header("strict-transport-security"), "", "{path}");
    }
}

#[tokio::test]
async fn each_page_has_a_nonce_of_its_own() {
    let node = Node::start().await;
    let nonce = async || {
        let page = node.get("/t").await;
        let nonce = page.text.split("<style nonce=\"").nth(1).unwrap().split('"').next().unwrap().to_owned();
        assert!(page.header("content-security-policy").contains(&format!("style-src 'self' 'nonce-{nonce}'")));
        nonce
    };
    assert_ne!(nonce().await, nonce().await);
}

#[tokio::test]
async fn a_public_https_address_is_https_only() {
    let node = Node::start_at(PUBLIC_URL).await;
    assert!(node.get("/t").await.header("strict-transport-security").starts_with("max-age="));
}

#[tokio::test]
async fn sockets_open_only_for_our_own_pages_and_for_scripts() {
    let node = Node::start_at(PUBLIC_URL).await;
    let own = format!("http://{}", node.address);
    // The last is behind a proxy that rewrites Host.
    let origins = [("http://other.example", 403), ("null", 403), ("", 101), (&own, 101), (PUBLIC_URL, 101)];
    for audience in ["play", "host", "screen", "staff"] {
        for (origin, expected) in origins {
            let mut request = format!("ws://{}/ws/{audience}", node.address).into_client_request().unwrap();
            if !origin.is_empty() {
                request.headers_mut().insert("origin", origin.parse().unwrap());
            }
            let status = match connect_async(request).await {
                Ok((_, reply)) => reply.status(),
                Err(Error::Http(reply)) => reply.status(),
                Err(error) => panic!("{error}"),
            };
            assert_eq!(status, expected, "{audience} from {origin:?}");
        }
    }
}

#[tokio::test]
async fn another_site_cannot_join_or_poll_from_a_players_browser() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let ants = night.phone(0, "Ants").await;
    let post = |path: &str, origin: &str| node.request(Method::POST, path).header("origin", origin);
    let form = |origin: &str| {
        let request = post(&format!("/t/{}", night.code(1)), origin).header("accept", "text/html");
        Reply::to(request.form(&[(pub_trivia::ui::player::action::FIELD, "join"), ("name", "Bees")]))
    };
    let other = "http://other.example";

    let refused = form(other).await;
    assert_eq!((refused.status, refused.header("content-type")), (403, "text/html; charset=utf-8"));
    let join = json!({"table_code": night.code(1), "name": "Bees"});
    assert_eq!(Reply::to(post("/api/play/join", other).json(&join)).await.code(), "forbidden");
    assert_eq!(Reply::to(post("/poll/play", other).json(&ants.joined)).await.code(), "forbidden");
    assert_eq!(night.standings().await, "1 Ants 0");

    assert_eq!(form(&format!("http://{}", node.address)).await.status, 303);
}
