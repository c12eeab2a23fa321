//! The set-up link, signing in and out, tokens, the throttle, and requests from other sites.

use std::net::IpAddr;

use axum::http::HeaderMap;
use futures_util::future::join_all;
use pub_trivia::{
    auth,
    domain::{
        error::Code,
        limits::{NAME_GUESSES, SOURCE_GUESSES},
    },
};
use reqwest::Method;
use serde_json::json;

use crate::fixture::{Browser, Node, PASSWORD, Reply, count, race::overlapping, setup_link};

async fn call_with(node: &Node, token: &str) -> Reply {
    node.with_token(token).post("/api/host/create_venue", json!({"name": "The Bell", "tables": 1})).await
}

#[tokio::test]
async fn the_link_makes_an_owner_with_a_venue_and_quizzes_and_then_is_spent() {
    let node = Node::start().await;
    let (first_start, second_start) = (setup_link(&node).await, setup_link(&node).await);
    let mut browser = Browser::new(&node);
    assert_eq!(browser.get(&first_start).await.status, 200);
    assert_eq!(browser.claim(&first_start, "Sam").await.header("location"), "/host");

    let home = browser.get("/host").await.text;
    assert!(home.contains("The Swan") && home.contains("Open the lobby"));
    assert!(home.contains(&format!("selected>{}", pub_trivia::formats::samples::all()[0].title)), "{home}");

    for link in [first_start, second_start] {
        assert_eq!(node.get(&link).await.status, 404);
        assert_eq!(Browser::new(&node).claim(&link, "Latecomer").await.status, 404);
    }
    assert_eq!(auth::setup::issue_link(&node.db).await, Ok(None));
}

#[tokio::test]
async fn nobody_claims_without_the_link() {
    let node = Node::start().await;
    let link = setup_link(&node).await;
    for guess in ["/setup/x", "/setup/%00", &link[..link.len() - 1]] {
        assert_eq!(Browser::new(&node).claim(guess, "Stranger").await.status, 404);
    }
    assert!(!node.get("/host/sign-in").await.text.contains("/setup/"));
    assert_eq!(count(&node.db, "hosts").await, 0);
}

#[tokio::test]
async fn racing_claims_give_one_owner() {
    let node = Node::start().await;
    let nodes = [&node, &node.second_node().await];
    let links = [setup_link(&node).await, setup_link(&node).await, setup_link(&node).await];
    let claim = async |at: usize| Browser::new(nodes[at % 2]).claim(&links[at % 3], &format!("Host {at}")).await.status;
    let mut statuses = overlapping(&node.db, "hosts", 6, join_all((0..6).map(claim))).await;
    statuses.sort();
    assert_eq!(statuses, [303, 404, 404, 404, 404, 404]);
    assert_eq!(count(&node.db, "hosts").await, 1);
    assert_eq!(count(&node.db, "venues").await, 1);
}

#[tokio::test]
async fn a_slip_in_the_form_keeps_the_link_and_what_was_typed() {
    let node = Node::start().await;
    let (link, mut browser) = (setup_link(&node).await, Browser::new(&node));
    for (password, tables) in [("short", "3"), (PASSWORD, "lots"), (PASSWORD, "5001")] {
        let fields = [("name", "Sam"), ("password", password), ("venue", "The Swan"), ("tables", tables)];
        let refused = browser.submit(&link, &fields).await;
        assert_eq!(refused.status, 400);
        assert!(refused.text.contains(r#"value="The Swan""#) && !refused.text.contains(PASSWORD));
    }
    assert_eq!(browser.claim(&link, "Sam").await.status, 303);
}

#[tokio::test]
async fn a_token_neither_spends_the_link_nor_signs_anyone_in() {
    let node = Node::start().await;
    let token = auth::tokens::issue_api_token(&node.db, "sam").await.unwrap();
    call_with(&node, &token).await.ok();
    assert_eq!(Browser::new(&node).sign_in("sam", "").await.status, 401);

    let owner = Browser::owner(&node).await;
    assert!(owner.get("/host/venues").await.text.contains("The Bell"), "the same name is the same account");
    assert_eq!(call_with(&node, "not-a-token").await.code(), "unauthorized");
    for cookie in owner.cookies.values() {
        assert_eq!(call_with(&node, cookie).await.code(), "unauthorized");
    }
}

#[tokio::test]
async fn signing_in_returns_to_the_page_and_signing_out_revokes_the_cookie() {
    let node = Node::start().await;
    Browser::owner(&node).await;
    let mut browser = Browser::new(&node);
    let sign_in = browser.get("/host/venues?page=1&saved=true").await.header("location").to_owned();
    let fields = [("name", " SAM "), ("password", PASSWORD)];
    assert_eq!(browser.submit(&sign_in, &fields).await.header("location"), "/host/venues?page=1&saved=true");
    for elsewhere in ["//example.com", "https://example.com/host"] {
        let reply = browser.submit(&format!("/host/sign-in?next={elsewhere}"), &fields).await;
        assert_eq!(reply.header("location"), "/host");
    }

    let copy = browser.clone();
    assert!(copy.is_signed_in().await);
    browser.submit("/host/sign-out", &[]).await;
    assert!(!browser.is_signed_in().await && !copy.is_signed_in().await);
}

#[tokio::test]
async fn a_sign_in_expires() {
    let node = Node::start().await;
    let owner = Browser::owner(&node).await;
    sqlx::query("UPDATE host_tokens SET expires_at = now()").execute(&node.db).await.unwrap();
    assert!(!owner.is_signed_in().await);
}

#[tokio::test]
async fn cookies_are_hidden_from_scripts_and_secure_only_over_https() {
    let node = Node::start().await;
    Browser::owner(&node).await;
    for (scheme, secure) in [("http", false), ("https", true)] {
        let request = node.request(Method::POST, "/host/sign-in").form(&[("name", "Sam"), ("password", PASSWORD)]);
        let reply = Reply::to(request.header("origin", format!("{scheme}://{}", node.address))).await;
        let cookie = reply.header("set-cookie");
        assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
        assert_eq!(cookie.contains("Secure"), secure);
    }
}

#[tokio::test]
async fn another_site_cannot_use_the_cookie() {
    let node = Node::start().await;
    let owner = Browser::owner(&node).await;
    let venue = json!({"name": "Forged", "tables": 1});
    // A page on another port of the same computer is the same site, so the browser does send it the cookie.
    for origin in ["http://example.com", "http://127.0.0.1:1", "null", &format!("http://{}.example.com", node.address)]
    {
        let forged = |path| owner.request(Method::POST, path).header("origin", origin);
        assert_eq!(Reply::to(forged("/api/host/create_venue").json(&venue)).await.code(), "forbidden");
        let fields = [("venue", "Forged"), ("tables", "1"), ("name", "Sam"), ("password", PASSWORD)];
        for form in ["/host/venues", "/host/sign-in", "/host/sign-out", "/host/account"] {
            assert_eq!(Reply::to(forged(form).form(&fields)).await.status, 403, "{form} from {origin}");
        }
    }
    assert_eq!(count(&node.db, "venues").await, 1);

    let call = || owner.request(Method::POST, "/api/host/create_venue").json(&venue);
    Reply::to(call().header("origin", format!("http://{}", node.address))).await.ok();
    Reply::to(call().header("origin", "https://quiz.example").header("x-forwarded-host", "quiz.example")).await.ok();
}

/// Makes the guesses so far leak out `seconds` sooner, or later.
async fn pass_time(node: &Node, seconds: f64) {
    let sql = "UPDATE sign_in_guesses SET empty_at = empty_at - make_interval(secs => $1)";
    sqlx::query(sql).bind(seconds).execute(&node.db).await.unwrap();
}

async fn sign_in_from(node: &Node, address: &str, password: &str) -> Result<(), Code> {
    let peer: IpAddr = address.parse().unwrap();
    let signed_in = auth::sign_in::sign_in(&node.db, "Sam", password, &HeaderMap::new(), peer).await;
    signed_in.map(drop).map_err(|error| error.code)
}

#[tokio::test]
async fn a_guesser_is_slowed_on_every_node_and_the_host_is_not() {
    let node = Node::start().await;
    let nodes = [&node, &node.second_node().await];
    let mut owner = Browser::owner(&node).await;
    owner.submit("/host/sign-out", &[]).await;

    let guess = async |at: usize| Browser::new(nodes[at % 2]).sign_in("Sam", "a wrong guess").await.status;
    let statuses = join_all((0..30).map(guess)).await;
    let checked = statuses.iter().filter(|&&status| status == 401).count();
    assert!((SOURCE_GUESSES as usize..15).contains(&checked), "{statuses:?}");
    assert!(statuses.iter().all(|status| [401, 429].contains(status)));

    pass_time(&node, -600.0).await;
    assert_eq!(Browser::new(&node).sign_in("Sam", PASSWORD).await.status, 429, "even a right guess");
    assert_eq!(owner.sign_in("Sam", PASSWORD).await.status, 303, "a known browser at the guesser's address");
    pass_time(&node, 615.0).await;
    assert_eq!(Browser::new(&node).sign_in("Sam", PASSWORD).await.status, 303, "soon after the guessing stops");
}

#[tokio::test]
async fn one_address_cannot_shut_out_another() {
    let node = Node::start().await;
    Browser::owner(&node).await;
    let guess = async |at| sign_in_from(&node, &format!("2001:db8::{at:x}"), "a wrong guess").await;
    assert!(join_all((0..NAME_GUESSES * 2).map(guess)).await.contains(&Err(Code::RateLimited)));
    assert_eq!(sign_in_from(&node, "192.0.2.1", PASSWORD).await, Ok(()));
}

#[tokio::test]
async fn many_addresses_share_the_limit_of_a_name() {
    let node = Node::start().await;
    let overlong = "x".repeat(1_000);
    let guess = async |at| sign_in_from(&node, &format!("192.0.2.{at}"), &overlong).await;
    assert!(join_all((0..NAME_GUESSES * 2).map(guess)).await.contains(&Err(Code::RateLimited)));
}

#[tokio::test]
async fn right_passwords_are_not_throttled() {
    let node = Node::start().await;
    Browser::owner(&node).await;
    for _ in 0..SOURCE_GUESSES + 2 {
        assert_eq!(sign_in_from(&node, "192.0.2.1", PASSWORD).await, Ok(()));
    }
}

#[tokio::test]
async fn changing_the_password_signs_out_other_browsers_only() {
    let node = Node::start().await;
    let (mut laptop, mut phone) = (Browser::owner(&node).await, Browser::new(&node));
    phone.sign_in("Sam", PASSWORD).await;
    let token = auth::tokens::issue_api_token(&node.db, "Sam").await.unwrap();

    assert_eq!(
        laptop.submit("/host/account", &[("current", "forgot"), ("password", "crème brûlée")]).await.status,
        401
    );
    assert!(phone.is_signed_in().await);
    assert_eq!(
        laptop.submit("/host/account", &[("current", PASSWORD), ("password", "crème brûlée")]).await.status,
        303
    );
    assert!(laptop.is_signed_in().await && !phone.is_signed_in().await);
    call_with(&node, &token).await.ok();
    assert_eq!(phone.sign_in("Sam", "cre\u{300}me bru\u{302}le\u{301}e").await.status, 303);
}

#[tokio::test]
async fn a_reset_signs_that_host_out_everywhere() {
    let node = Node::start().await;
    let mut owner = Browser::owner(&node).await;
    let own_token = auth::tokens::issue_api_token(&node.db, "Sam").await.unwrap();
    let other_token = auth::tokens::issue_api_token(&node.db, "Alex").await.unwrap();

    let password = auth::accounts::reset_password(&node.db, "sam").await.unwrap();
    assert!(!owner.is_signed_in().await);
    assert_eq!(call_with(&node, &own_token).await.code(), "unauthorized");
    call_with(&node, &other_token).await.ok();
    assert_eq!(owner.sign_in("Sam", PASSWORD).await.status, 401);
    assert_eq!(owner.sign_in("Sam", &password).await.status, 303);
    assert_eq!(auth::accounts::reset_password(&node.db, "Nobody").await.unwrap_err().code, Code::NotFound);
}
