//! The checker passes an honest night, and names each way of spoiling it.

use std::time::Duration;

use pub_trivia::{domain::error::Code, views::player::Phase};

use super::{
    check::{Testimony, audit},
    crowd::Crowd,
    hosts::Wins,
    phone::Record,
};
use crate::fixture::{Night, Node, questions::choices};

const SPOILED_ROWS: [(&str, &str); 8] = [
    ("DELETE FROM table_participants WHERE seat = 0", "an acknowledged join was lost"),
    ("DELETE FROM answers WHERE seat = 0", "the acknowledged answer to 0 was lost"),
    (r#"UPDATE answers SET answer = '{"choice": [7]}'"#, "the acknowledged answer to 0 was lost"),
    (
        "INSERT INTO answers (session_id, question_index, attempt, seat, revision, elapsed_ms, version, answer)
         SELECT session_id, question_index, 2, seat, revision, elapsed_ms, version, answer FROM answers",
        "counted twice",
    ),
    ("UPDATE leaderboard_entries SET half_points = half_points + 2", "the stored score"),
    ("UPDATE askings SET opened_at = now()", r#"["close", "launch", "launch", "reveal"]"#),
    ("UPDATE askings SET closed_at = now()", r#"["close", "close", "launch", "reveal"]"#),
    ("UPDATE askings SET revealed = false", r#"["close", "launch", "reveal", "reveal"]"#),
];

type Spoil = fn(&mut Testimony);

const SPOILED_TESTIMONY: [(Spoil, &str); 8] = [
    (|night| _ = night.phones.pop(), "a join was counted twice"),
    (|night| night.phones[0].views.last_mut().unwrap().version = 0, "the version went back"),
    (|night| night.phones[0].views.last_mut().unwrap().phase = Phase::Question, "the night went back"),
    (|night| night.phones[0].views.iter_mut().for_each(|view| view.you.mark = None), "showed the mark"),
    (|night| night.phones[0].answers.values_mut().for_each(|sent| sent.option ^= 1), "the score shown"),
    (|night| night.phones[0].answers.values_mut().for_each(|sent| sent.refused = true), "acknowledged and refused"),
    (|night| night.phones[0].errors.push(Code::SessionNotFound), "was told SessionNotFound"),
    (|night| night.hosts[0].close = 2, "acknowledged twice"),
];

#[tokio::test]
async fn each_broken_promise_is_found() {
    let node = Node::start().await;
    let mut db = node.db.acquire().await.unwrap();
    audit(&mut db).await;
    let night = Night::open(&node, choices(1)).await;
    let mut crowd = Crowd::new(&night, true, Duration::ZERO, 1);
    let shows = |phase| move |phone: &Record| phone.views.last().is_some_and(|view| view.phase == phase);
    crowd.arrive(3, Duration::ZERO);
    crowd.until_all("the lobby", shows(Phase::Lobby)).await;
    night.launch(0).await.ok();
    crowd.until_all("the reveal", shows(Phase::Reveal)).await;
    night.end().await.ok();
    let honest =
        Testimony { session: night.id, phones: crowd.records().await, hosts: vec![Wins { launch: 1, close: 0 }] };
    assert_eq!(honest.broken_promises(&mut db).await, [""; 0]);

    let assert_names = |found: Vec<String>, expected| {
        assert!(found.iter().any(|promise| promise.contains(expected)), "{expected} is not in {found:?}");
    };
    for (statement, expected) in SPOILED_ROWS {
        let mut spoiled = node.db.begin().await.unwrap();
        sqlx::query(statement).execute(&mut *spoiled).await.unwrap();
        assert_names(honest.broken_promises(&mut spoiled).await, expected);
    }
    for (spoil, expected) in SPOILED_TESTIMONY {
        let mut spoiled = honest.clone();
        spoil(&mut spoiled);
        assert_names(spoiled.broken_promises(&mut db).await, expected);
    }
}
