//! Guessing at codes from the pub's own address.

use std::{cell::Cell, net::Ipv4Addr, time::Instant};

use futures_util::future::join_all;
use pub_trivia::{domain::limits, throttle::Spender};
use reqwest::Method;
use serde_json::json;

use super::is_held_up;
use crate::fixture::{Night, Node, Reply, Socket, Tablet, eventually, questions::choices};

const WRONG: &str = "22222222";

fn pub_address() -> Spender {
    Spender::Guesses(Ipv4Addr::LOCALHOST.into())
}

/// Gives how many were left.
fn use_up_guesses(node: &Node) -> usize {
    std::iter::from_fn(|| node.app.throttle.buckets.spend(pub_address()).ok()).count()
}

/// Overfills a bucket as other nodes would, so that nothing more leaks out during a test.
async fn overfill(node: &Node, spender: Spender) {
    let sql = "INSERT INTO rate_buckets VALUES ($1, now() + '1 hour')";
    sqlx::query(sql).bind(json!(spender).to_string()).execute(&node.db).await.unwrap();
    eventually("the node hear of it", async || (!node.app.throttle.buckets.has_room(spender)).then_some(())).await;
}

#[tokio::test]
async fn a_guesser_learns_nothing_while_the_room_around_them_plays_on() {
    let node = Node::start_with(|settings| settings.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]).await;
    let (here, elsewhere) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    here.phone(0, "Ants").await;
    overfill(&node, pub_address()).await;

    let (screen_key, pairing_code) = (&elsewhere.venue["screen_key"], elsewhere.pairing_code().await);
    let pages = [
        format!("/t/{WRONG}"),
        format!("/t/{}", elsewhere.code(0)),
        format!("/screen/{WRONG}"),
        elsewhere.screen_path(),
        format!("/screen/{WRONG}/media/{}", here.id),
        format!("/host/invitations/{WRONG}"),
        format!("/setup/{WRONG}"),
    ];
    let calls = [
        ("/api/play/table", json!({"table_code": WRONG})),
        ("/api/play/join", json!({"table_code": elsewhere.code(0), "name": "Spy"})),
        ("/api/screen/branding", json!({"screen_key": screen_key})),
        ("/poll/screen", json!({"screen_key": WRONG})),
        ("/api/staff/pair", json!({"code": WRONG, "name": "Spy"})),
        ("/api/staff/pair", json!({"code": pairing_code, "name": "Spy"})),
    ];
    let mut socket = Socket::open(&node, "screen", json!({"screen_key": WRONG})).await;
    tokio::join!(
        join_all(pages.iter().map(async |path| assert!(is_held_up(node.get(path)).await, "{path}"))),
        join_all(calls.map(async |(path, body)| assert!(is_held_up(node.post(path, body)).await, "{path}"))),
        async { assert!(is_held_up(socket.frame()).await) },
    );

    assert_eq!(node.get(&format!("/t/{}", here.code(1))).await.status, 200);
    assert_eq!(node.get(&here.screen_path()).await.status, 200);
    let bees = here.phone(1, "Bees").await;
    bees.resume().await.ok();
    Tablet::pair(&node, &here).await.room().await;
    let from_home = node.request(Method::GET, &pages[0]).header("x-forwarded-for", "192.0.2.1");
    assert_eq!(Reply::to(from_home).await.status, 404);
}

#[tokio::test]
async fn a_room_gets_in_though_the_guesser_came_first() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let (began, guesses) = (Instant::now(), Cell::new(0));
    assert!(use_up_guesses(&node) >= limits::CODE_GUESS_BURST as usize);
    let guessers = join_all((0..20).map(async |_| {
        while node.post("/api/play/table", json!({"table_code": WRONG})).await.status == 200 {
            guesses.set(guesses.get() + 1);
        }
    }));
    let room = async {
        eventually("guessing", async || (guesses.get() >= 20).then_some(())).await;
        join_all((0..60).map(async |table| night.phone(table, &format!("Team {table}")).await)).await
    };
    tokio::select! {
        _ = guessers => panic!("the guessers were refused"),
        _ = room => {}
    }
    let allowed = began.elapsed().as_secs_f64() * f64::from(limits::CODE_GUESSES_PER_SECOND);
    assert!(f64::from(guesses.get()) <= allowed + 1.0, "{guesses:?} guesses, of {allowed}");
}

#[tokio::test]
async fn what_is_spent_on_one_node_is_gone_on_another() {
    let first = Node::start().await;
    let second = first.second_node().await;
    use_up_guesses(&first);
    let stored = || sqlx::query("SELECT FROM rate_buckets WHERE empty_at > now() + '50 s'").fetch_optional(&first.db);
    eventually("the first node tell", async || stored().await.unwrap()).await;
    // A node hears of all buckets at once.
    overfill(&second, Spender::Guesses(Ipv4Addr::BROADCAST.into())).await;
    assert!(use_up_guesses(&second) < limits::CODE_GUESS_BURST as usize / 2);
}
