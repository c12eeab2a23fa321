//! One phone, script or venue that asks too much.

use std::time::Instant;

use futures_util::{FutureExt, future::join_all};
use pub_trivia::{
    auth::authority::Authority,
    domain::{
        error::Code,
        ids::{ParticipantId, SessionId},
        limits,
        night::{Move, Transition},
    },
    views::player::Claim,
};
use reqwest::Method;
use serde_json::json;

use crate::fixture::{
    Night, Node, Socket, eventually,
    questions::{RIGHT, choices},
    race::Pair,
};

#[tokio::test]
async fn a_phone_in_a_loop_is_limited_by_socket_and_by_post_and_its_neighbour_is_not() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, bees] = night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();

    let mut socket = ants.socket().await;
    for _ in 0..limits::SOCKET_FRAMES_PER_PING - 1 {
        socket.send(json!({"index": 0, "answer": {"choice": [RIGHT]}})).await;
    }
    socket.until(|frame| frame["code"] == "rate_limited").await;
    assert!(
        socket.frames.iter().filter(|&frame| *frame == json!({"ack": 0})).count() + limits::SOCKET_ANSWERS_IN_FLIGHT
            >= limits::MOVE_BURST as usize
    );
    let by_post =
        async || join_all((0..50).map(|_| ants.choose(0, RIGHT))).await.into_iter().find(|reply| reply.status != 200);
    assert_eq!(eventually("the limit", by_post).await.code(), "rate_limited");

    bees.choose(0, RIGHT).await.ok();
    eventually("the limit pass", async || (ants.choose(0, RIGHT).await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn a_socket_that_sends_too_much_is_dropped() {
    let node = Node::start().await;
    let ants = Night::open(&node, choices(1)).await.phone(0, "Ants").await;

    let mut large = ants.socket().await;
    large.phase("lobby").await;
    large.send(json!("x".repeat(limits::SOCKET_FRAME_BYTES))).await;
    assert_eq!(large.frame().await, None);

    let mut chatty = ants.socket().await;
    chatty.phase("lobby").await;
    for sent in 0.. {
        chatty.send(json!({})).await;
        if chatty.frame().await.is_none() {
            return assert!(sent >= limits::SOCKET_FRAMES_PER_PING);
        }
        assert!(sent < 10 * limits::SOCKET_FRAMES_PER_PING);
    }
}

#[tokio::test]
async fn a_teams_oldest_feed_makes_way_for_one_too_many() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let (ants, mut sockets) = (night.phone(0, "Ants").await, Vec::new());
    for _ in 0..limits::PARTICIPANT_FEEDS {
        let mut socket = ants.socket().await;
        socket.phase("lobby").await;
        sockets.push(socket);
    }
    assert_eq!(ants.view().await["phase"], "lobby");
    night.launch(0).await.ok();
    assert_eq!(sockets.remove(0).frame().await, Some(json!({"code": "unavailable"})));
    join_all(sockets.iter_mut().map(|socket| socket.phase("question"))).await;
}

#[tokio::test]
async fn a_venue_has_only_so_many_screens() {
    let node = Node::start().await;
    let (crowded, other) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let open = async |night: &Night| {
        let mut socket = Socket::open(&node, "screen", json!({"screen_key": night.venue["screen_key"]})).await;
        (socket.frame().await.unwrap()["code"].take(), socket)
    };
    let screens = join_all((0..=limits::VENUE_SCREENS).map(|_| open(&crowded))).await;
    assert_eq!(screens.iter().filter_map(|(code, _)| code.as_str()).collect::<Vec<_>>(), ["unavailable"]);
    assert!(open(&other).await.0.is_null());
}

#[tokio::test]
async fn two_nodes_allow_no_more_transitions_than_one() {
    let pair = Pair::open(choices(1)).await;
    let (began, mut let_through) = (Instant::now(), 0);
    eventually("the rate limit", async || {
        let replies = join_all([&pair.night, &pair.other].repeat(25).into_iter().map(Night::close)).await;
        let_through += replies.iter().filter(|reply| reply.status != 429).count();
        replies.into_iter().find(|reply| reply.status == 429)
    })
    .await;
    let leaked = began.elapsed().as_secs_f64() * f64::from(limits::TRANSITIONS_PER_SECOND);
    assert!(let_through <= limits::TRANSITION_BURST as usize + leaked as usize + 1, "{let_through}");
}

#[tokio::test]
async fn a_full_queue_turns_players_away_but_neither_the_host_nor_another_venue() {
    let node = Node::start_with(|settings| settings.shared_database = false).await;
    let (flooded, other) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let entitled = node.with_token("s").request(Method::POST, "/").build().unwrap();
    let authority = Authority::of_secret("s", entitled.headers(), flooded.id).unwrap();

    let held = flooded.hold_lock().await;
    let refusal = (0..3 * limits::SESSION_QUEUE).find_map(|_| {
        let claim = Claim { session_id: flooded.id, participant_id: ParticipantId::random() };
        node.app.live.play(claim, Move::Joker { round: 0 }).now_or_never()
    });
    assert_eq!(refusal.unwrap().unwrap_err().code, Code::Unavailable);
    let mut launch = Box::pin(node.app.live.transition(authority, Transition::Launch { index: 0 }));
    assert_eq!(launch.as_mut().now_or_never(), None);
    held.rollback().await.unwrap();

    other.phone(0, "Ants").await;
    launch.await.unwrap();
}

#[tokio::test]
async fn a_room_plays_on_while_other_requests_hold_every_connection_that_they_may() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    night.launch(0).await.ok();
    let common = &node.app.db;
    let _held = join_all((0..common.max_connections()).map(async |_| common.begin().await.unwrap())).await;

    let nowhere = json!({"session_id": SessionId::random(), "participant_id": ParticipantId::random()});
    assert!(super::is_held_up(node.post("/poll/play", nowhere)).await, "an unknown session waits with the rest");
    let ants = night.phone(0, "Ants").await;
    ants.choose(0, RIGHT).await.ok();
    ants.socket().await.phase("reveal").await;
}
