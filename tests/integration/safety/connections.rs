//! Clients that are too many, too large or too slow.

use std::time::Duration;

use futures_util::{StreamExt, future::join_all, stream};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use pub_trivia::domain::{ids::HostId, limits};
use reqwest::Method;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::{sleep, timeout},
};

use super::is_held_up;
use crate::fixture::{
    Night, Node, PATIENCE, Reply, eventually,
    questions::{RIGHT, choices},
};

const SHORT_PATIENCE: Duration = Duration::from_secs(2);
const UPGRADE: &str = "GET /ws/play HTTP/1.1\r\nhost: pub\r\nconnection: upgrade\r\nupgrade: websocket\r\n\
                       sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

async fn send(node: &Node, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(node.address).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    stream
}

/// All that the server says before it hangs up.
async fn last_words(mut stream: impl AsyncReadExt + Unpin) -> String {
    let mut heard = Vec::new();
    timeout(PATIENCE, stream.read_to_end(&mut heard)).await.expect("the server never hung up").ok();
    String::from_utf8_lossy(&heard).into()
}

/// The head of a POST whose body is still to come.
fn promise(path: &str, bytes: usize, token: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nhost: pub\r\nauthorization: Bearer {token}\r\ncontent-length: {bytes}\r\n\r\n")
}

#[tokio::test]
async fn two_thousand_players_at_one_address_trip_nothing() {
    const PLAYERS: usize = 2_000;
    let (files, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, files.max(3 * PLAYERS as u64), most).unwrap();
    let node = Node::start().await;
    let night = Night::open_with(&node, choices(1), json!({"team_mode": false})).await;
    let arrive = async |player: usize| {
        assert_eq!(node.post("/api/play/table", json!({"table_code": "22222222"})).await.ok()["open"], false);
        let mut socket = night.phone(player % 64, &format!("Player {player}")).await.socket().await;
        socket.phase("lobby").await;
        socket
    };
    let mut sockets: Vec<_> = stream::iter(0..PLAYERS).map(arrive).buffer_unordered(200).collect().await;

    night.launch(0).await.ok();
    let answers = sockets.iter_mut().map(|socket| socket.answer(json!({"index": 0, "answer": {"choice": [RIGHT]}})));
    assert_eq!(join_all(answers).await, vec![json!({"ack": 0}); PLAYERS]);
    assert_eq!(night.state().await["answered"], PLAYERS);
}

#[tokio::test]
async fn a_client_that_keeps_the_server_waiting_is_dropped() {
    let patient = Node::start().await;
    let token = Night::open(&patient, choices(1)).await.host.token.unwrap();
    let node = patient.second_node_with(|settings| settings.tolerance.patience = SHORT_PATIENCE).await;
    let stalls = [
        (String::new(), ""),
        ("GET /healthz HTTP/1.1\r\nhost: p".into(), ""),
        ("GET /healthz HTTP/1.1\r\nhost: pub\r\n\r\n".into(), "200 OK"),
        (UPGRADE.into(), "101 Switching"),
        (promise("/api/play/join", 100, ""), "took too long"),
        (promise("/host/media", limits::MEGABYTE, &token), "took too long"),
    ];
    let stalled = join_all(stalls.iter().map(async |(sent, expected)| {
        let heard = last_words(send(&node, sent).await).await;
        assert!(heard.contains(expected), "{sent:?} got {heard:?}");
    }));
    let trickled = async {
        let (reading, mut writing) = send(&node, &promise("/host/media", limits::MEGABYTE, &token)).await.into_split();
        tokio::spawn(async move {
            while writing.write_all(b"x").await.is_ok() {
                sleep(SHORT_PATIENCE / 10).await;
            }
        });
        last_words(reading).await
    };
    tokio::join!(stalled, trickled);
}

#[tokio::test]
async fn a_client_that_never_reads_loses_its_place() {
    const REQUESTS: usize = 200;
    let node = Node::start_with(|settings| {
        (settings.tolerance.connections, settings.tolerance.patience) = (1, SHORT_PATIENCE);
    })
    .await;
    let deaf = send(&node, &"GET /fonts/inter-extra-bold.otf HTTP/1.1\r\nhost: pub\r\n\r\n".repeat(REQUESTS)).await;
    assert_eq!(timeout(PATIENCE, node.get("/healthz")).await.unwrap().status, 200);
    assert!((1..REQUESTS).contains(&last_words(deaf).await.matches("HTTP/1.1 200").count()));
}

#[tokio::test]
async fn a_full_node_takes_the_next_client_when_a_socket_closes() {
    let roomy = Node::start().await;
    let ants = Night::open(&roomy, choices(1)).await.phone(0, "Ants").await;
    let node = roomy.second_node_with(|settings| settings.tolerance.connections = 1).await;
    let mut socket = ants.through(&node).socket().await;
    socket.phase("lobby").await;

    let mut waiting = Box::pin(node.get("/healthz"));
    assert!(is_held_up(&mut waiting).await);
    drop(socket);
    assert_eq!(waiting.await.status, 200);
}

#[tokio::test]
async fn bodies_and_headers_are_limited_on_every_route() {
    let node = Node::start().await;
    for path in ["/t/22222222", "/poll/play", "/host/sign-in", "/setup/x", "/host/quizzes/x/duplicate", "/nothing"] {
        let request = node.request(Method::POST, path).body(vec![b'x'; limits::CALL_BODY_BYTES + 1]);
        assert_eq!(Reply::to(request).await.code(), "too_large", "{path}");
    }
    // These may be larger, but only for a host: a stranger is refused before any of it is read.
    for path in ["/api/host/create_quiz", "/api/host/save_quiz", "/host/media", "/host/import/preview"] {
        let heard = last_words(send(&node, &promise(path, limits::MEGABYTE, "wrong")).await).await;
        assert!(heard.starts_with("HTTP/1.1 401"), "{path}: {heard}");
    }
    let long = format!("GET /healthz HTTP/1.1\r\ncookie: {}\r\n\r\n", "x".repeat(limits::HEADER_BYTES));
    assert!(last_words(send(&node, &long).await).await.starts_with("HTTP/1.1 431"));
}

#[tokio::test]
async fn a_hosts_uploads_hold_up_only_that_hosts_uploads() {
    let node = Node::start().await;
    let busy = Night::open(&node, choices(1)).await;
    let busy_id: HostId = sqlx::query_scalar("SELECT id FROM hosts").fetch_one(&node.db).await.unwrap();
    let other = Night::open(&node, choices(1)).await;
    let slow = promise("/host/media", limits::MEGABYTE, busy.host.token.as_ref().unwrap());
    let under_way = join_all((0..limits::HOST_TRANSFERS).map(|_| send(&node, &slow))).await;
    let all_begun = async || (node.app.throttle.uploads.held_by(&busy_id) == under_way.len()).then_some(());
    eventually("the uploads begin", all_begun).await;

    let upload = |night: &Night| {
        Reply::to(night.host.request(Method::POST, "/host/import/preview").body("Question,Answer\nPeru?,Lima"))
    };
    let mut waiting = Box::pin(upload(&busy));
    upload(&other).await.ok();
    busy.launch(0).await.ok();
    assert!(is_held_up(&mut waiting).await);
    drop(under_way);
    waiting.await.ok();
}

#[tokio::test]
async fn newcomers_who_stall_on_their_turn_keep_nobody_out() {
    let node = Node::start_with(|settings| settings.tolerance.patience = 10 * PATIENCE).await;
    let stalled = join_all((0..2 * limits::NEWCOMERS).map(|_| send(&node, "GET /healthz HTTP/1.1\r\nhost: p"))).await;
    let next = send(&node, "GET /healthz HTTP/1.1\r\nhost: pub\r\nconnection: close\r\n\r\n").await;
    assert!(last_words(next).await.contains("200 OK"));
    drop(stalled);
}
