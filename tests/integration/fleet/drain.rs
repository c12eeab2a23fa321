//! SIGTERM, and a deploy in the middle of a question.

use std::time::Duration;

use nix::sys::signal::Signal;
use pub_trivia::views::{feed::TAG_HEADER, player::Phase};
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::{
    chaos::{crowd::Crowd, phone::Record},
    fixture::{
        Client, Fleet, Night, Node, Phone, Process, Scratch, binary, eventually, merged,
        questions::{RIGHT, choices},
        race::blocked,
        url_of,
    },
};

/// A real process on the database of `node`, which stays to see what it leaves.
async fn beside(node: &Node, scratch: &Scratch, flags: &[&str]) -> (Process, Client) {
    let serve = ["serve", "--listen", "127.0.0.1:0", "--database-url", &url_of(&node.db.connect_options())];
    let mut process = Process::spawn(binary().args(serve).args(flags), scratch);
    let client = process.client().await;
    (process, client)
}

/// A long poll with no news. `Expect` makes the server say that it has begun on it.
async fn waiting_poll(node: &Client, phone: &Phone) -> BufReader<TcpStream> {
    let (shown, body) = (node.post("/poll/play", phone.joined.clone()).await, phone.joined.to_string());
    let head = format!(
        "POST /poll/play HTTP/1.1\r\nhost: {}\r\nexpect: 100-continue\r\n{TAG_HEADER}: {}\r\ncontent-length: {}\r\n\r\n",
        node.address,
        shown.header(TAG_HEADER),
        body.len()
    );
    let mut poll = BufReader::new(TcpStream::connect(node.address).await.unwrap());
    poll.write_all(head.as_bytes()).await.unwrap();
    assert_eq!([next_line(&mut poll).await, next_line(&mut poll).await], ["HTTP/1.1 100 Continue", ""]);
    poll.write_all(body.as_bytes()).await.unwrap();
    poll
}

async fn next_line(reply: &mut BufReader<TcpStream>) -> String {
    reply.lines().next_line().await.unwrap().unwrap()
}

#[tokio::test]
async fn readiness_turns_false_while_the_node_still_serves() {
    let (node, scratch) = (Node::start().await, Scratch::create());
    let (process, leaving) = beside(&node, &scratch, &["--drain-seconds", "600"]).await;
    let night = Night::open(&node, choices(1)).await.through(&leaving);
    assert_eq!(leaving.get("/healthz").await.status, 200);

    process.signal(Signal::SIGTERM);
    eventually("unreadiness", async || (leaving.get("/healthz").await.status == 503).then_some(())).await;
    let joined = night.join(0, "Ants").await;
    assert_eq!(joined.header("connection"), "close");
    night.phone_of(joined).socket().await.phase("lobby").await;
}

#[tokio::test]
async fn accepted_work_commits_and_feeds_are_sent_away() {
    let (node, scratch) = (Node::start().await, Scratch::create());
    let (process, leaving) = beside(&node, &scratch, &[]).await;
    let night = Night::open(&node, choices(1)).await;
    let [ants, bees, cats, dogs] = night.through(&leaving).teams(["Ants", "Bees", "Cats", "Dogs"]).await;
    night.launch(0).await.ok();
    let (mut answering, mut idle) = tokio::join!(ants.socket(), cats.socket());
    tokio::join!(answering.phase("question"), idle.phase("question"));
    let mut poll = waiting_poll(&leaving, &dogs).await;
    let answer = json!({"index": 0, "answer": {"choice": [RIGHT]}});

    let held = night.hold_lock().await;
    let stop = async {
        blocked(&node.db, 1).await;
        answering.send(answer.clone()).await;
        answering.unread().await;
        process.signal(Signal::SIGTERM);
        // Feeds with nothing under way go at once, while that work is still waiting.
        assert_eq!(next_line(&mut poll).await, "HTTP/1.1 204 No Content");
        assert_eq!(idle.goodbye().await, 1012);
        idle.send_late(&answer).await;
        held.rollback().await.unwrap();
    };
    tokio::join!(leaving.post("/api/play/answer", merged(answer.clone(), bees.joined.clone())), stop).0.ok();
    assert_eq!(answering.until(|frame| frame.get("ack").is_some()).await, json!({"ack": 0}));
    assert_eq!(answering.goodbye().await, 1012);
    drop(answering);
    let (status, output) = process.exit().await;
    assert!(status.success() && !output.contains("unfinished"), "{output}");
    assert_eq!(night.state().await["answered"], 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rolling_deploy_in_the_middle_of_a_question_is_invisible() {
    let flags = ["--drain-seconds", "1"];
    let mut fleet = Fleet::of(3, &flags).await;
    let night = fleet.open_night(choices(1), json!({})).await;
    // It never answers, so the question stays open.
    night.phone(0, "Slugs").await;
    night.launch(0).await.ok();
    let mut crowd = Crowd::new(&night, true, Duration::from_secs(2), rand::random());
    for _ in 0..3 {
        crowd.arrive(20, Duration::from_secs(2));
        fleet.add_nodes(1, &flags).await;
        assert!(fleet.end_node(0, Signal::SIGTERM).await.success());
    }
    let has_answered = |phone: &Record| phone.answers.get(&0).is_some_and(|sent| sent.acknowledged);
    crowd.until_all("every answer", has_answered).await;
    assert_eq!(night.state().await["answered"], 60);
    night.end().await.ok();

    let phones = crowd.records().await;
    let deadline = phones[0].views[0].room.clock.unwrap();
    for phone in phones {
        assert_eq!(phone.errors, [], "{}", phone.name);
        assert!(phone.views.is_sorted_by_key(|view| view.version));
        let mut shown = phone.views.iter().take_while(|view| view.phase != Phase::Ended);
        assert!(shown.all(|view| view.phase == Phase::Question && view.room.clock == Some(deadline)));
    }
}
