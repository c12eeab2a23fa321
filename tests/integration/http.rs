//! The plumbing under every page and call: errors, limits, headers, assets and rendering.

use leptos::{prelude::*, server_fn::codec::Json};
use pub_trivia::{
    api::context::app,
    domain::{
        error::{Code, Error},
        limits::CALL_BODY_BYTES,
    },
    http::{
        assets::Asset,
        page::{Surface, render},
    },
    store,
};
use reqwest::Method;
use serde_json::json;

use crate::fixture::{Node, Reply};

const ECHO: &str = "/api/test/echo";

/// Exists only in this binary, so that the layer is tested apart from any rule.
#[server(prefix = "/api/test", endpoint = "echo", input = Json)]
async fn echo(text: String, refuse: Option<Code>) -> Result<String, Error> {
    store::ping(&app().db).await?;
    refuse.map_or(Ok(text), |code| Err(code.because("As asked.")))
}

#[tokio::test]
async fn a_call_replies_in_json_with_the_status_of_its_code() {
    let node = Node::start().await;
    let reply = node.post(ECHO, json!({"text": "cheers"})).await;
    assert_eq!(reply.header("content-type"), "application/json");
    assert_eq!(reply.ok(), "cheers");

    for (code, status) in [("unauthorized", 401), ("name_taken", 409), ("internal", 500), ("unavailable", 503)] {
        let reply = node.post(ECHO, json!({"text": "", "refuse": code})).await;
        assert_eq!((reply.status, reply.header("content-type")), (status, "application/json"));
        assert_eq!(reply.body, json!({"code": code, "message": "As asked."}));
    }
}

#[tokio::test]
async fn a_caller_that_accepts_html_is_not_redirected() {
    let node = Node::start().await;
    let request = node.request(Method::POST, ECHO).header("accept", "text/html").header("referer", "/host");
    assert_eq!(Reply::to(request.json(&json!({"text": "cheers"}))).await.ok(), "cheers");
}

#[tokio::test]
async fn an_undecodable_call_is_invalid_input_with_the_reason() {
    let node = Node::start().await;
    for (body, reason) in [("{}", "missing field `text`"), (r#"{"text": 7}"#, "expected a string"), ("{", "EOF")] {
        let reply = Reply::to(node.request(Method::POST, ECHO).body(body)).await;
        assert_eq!((reply.status, reply.code()), (400, "invalid_input"));
        assert!(reply.text.contains(reason), "{}", reply.text);
    }
}

#[tokio::test]
async fn a_call_is_refused_one_byte_past_its_limit() {
    let node = Node::start().await;
    let of_size = |bytes: usize| json!({"text": "x".repeat(bytes - r#"{"text":""}"#.len())});
    assert_eq!(node.post(ECHO, of_size(CALL_BODY_BYTES)).await.code(), "ok");
    let reply = node.post(ECHO, of_size(CALL_BODY_BYTES + 1)).await;
    assert_eq!((reply.status, reply.code()), (413, "too_large"));
}

#[tokio::test]
async fn an_unknown_call_is_json_and_an_unknown_page_is_html() {
    let node = Node::start().await;
    assert_eq!(node.post("/api/play/nothing", json!({})).await.code(), "not_found");
    assert_eq!(node.get(ECHO).await.code(), "not_found");
    assert_eq!(node.get("/").await.header("location"), "/host");

    let page = node.get("/nothing").await;
    assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    assert!(page.text.contains("scan the code on your table"));
    assert_eq!(page.header("cache-control"), "no-store");
    assert_eq!(page.header("referrer-policy"), "same-origin");
    assert_eq!(page.header("x-content-type-options"), "nosniff");
    let gzipped = Reply::to(node.request(Method::GET, "/nothing").header("accept-encoding", "gzip")).await;
    assert_eq!(gzipped.header("content-encoding"), "gzip");
}

#[tokio::test]
async fn a_link_that_is_cut_short_gets_a_page_with_a_way_on() {
    let node = Node::start().await;
    for (path, status) in [("/league/0198", 400), ("/host/sign-out", 405)] {
        let page = node.get(path).await;
        assert_eq!((page.status, page.header("content-type")), (status, "text/html; charset=utf-8"));
        assert!(page.text.contains("Check the address") && page.text.contains(r#"href="/t""#), "{}", page.text);
    }
}

#[tokio::test]
async fn an_asset_is_immutable_only_at_its_own_version() {
    let node = Node::start().await;
    let current = node.get(&Asset::find("favicon.svg").unwrap().url()).await;
    assert_eq!((current.status, current.header("content-type")), (200, "image/svg+xml"));
    assert!(current.header("cache-control").contains("immutable"));

    let stale = node.get("/assets/old/favicon.svg").await;
    assert_eq!((stale.header("cache-control"), &stale.text), ("no-cache", &current.text));
    let again = node.request(Method::GET, "/assets/old/favicon.svg").header("if-none-match", stale.header("etag"));
    assert_eq!(Reply::to(again).await.status, 304);
}

#[tokio::test]
async fn only_assets_are_served_as_assets() {
    let node = Node::start().await;
    for name in ["missing.css", "..%2FCargo.toml", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")] {
        assert_eq!(node.get(&format!("/assets/any/{name}")).await.status, 404, "{name}");
    }
}

#[tokio::test]
async fn a_page_keeps_text_as_text_and_loads_no_wasm_without_an_island() {
    let name = "</title><leptos-island>";
    let page = render(name, Surface::Player, || view! { <p>{name}</p> });
    let html = axum::body::to_bytes(page.into_body(), usize::MAX).await.unwrap();
    let html = String::from_utf8_lossy(&html);
    assert_eq!(html.matches("&lt;/title&gt;&lt;leptos-island&gt;").count(), 2, "{html}");
    assert!(!html.contains("<script") && !html.contains("stylesheet"), "{html}");
}

#[tokio::test]
async fn nodes_stop_and_restart_independently() {
    let mut node = Node::start().await;
    let second = node.second_node().await;
    node.stop().await;
    assert!(node.request(Method::GET, "/healthz").send().await.is_err());
    assert_eq!(second.get("/healthz").await.status, 200);
    node.restart().await;
    assert_eq!(node.get("/healthz").await.status, 200);
}
