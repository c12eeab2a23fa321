//! Fills a server with a library, ten years of one venue's nights, and tonight's 500 answer sheets.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::sleep;
use uuid::Uuid;

use crate::server::Server;

const QUIZZES: usize = 100;
const ROUND_QUESTIONS: usize = 10;
/// 17 teams answering 60 questions make 5 million answers in 5,000 nights.
const USUAL_TEAMS: usize = 17;
const SHEETS: usize = 500;
const WORDS: [&str; 7] = ["harbour", "orchard", "lantern", "meadow", "compass", "thimble", "granite"];
/// Keeps the host and the phones under their rate limits.
const PACE: Duration = Duration::from_millis(100);

/// What the timed calls are about.
pub struct Filled {
    pub venue: Value,
    /// It has 500 questions.
    pub quiz: Value,
    /// Every night has been played from it.
    pub usual_quiz: Value,
    pub past_night: Value,
    /// Its first round is revealed, and its second is waiting to be marked.
    pub tonight: Value,
    /// Some of the copies, from five years ago.
    pub old_nights: Vec<Uuid>,
}

impl Filled {
    pub fn venue_path(&self) -> String {
        format!("/host/venues/{}", text(&self.venue["venue_id"]))
    }
}

pub fn text(id: &Value) -> &str {
    id.as_str().unwrap_or_default()
}

/// A spreadsheet to import.
pub fn csv(questions: usize) -> String {
    let rows: String = (0..questions).map(|at| format!("What is {at} plus one?,{}\n", at + 1)).collect();
    format!("Question,Answer\n{rows}")
}

pub fn quiz(first: usize, rounds: usize) -> Value {
    let question = |at: usize| {
        let prompt = format!("Which word comes {at} places after {} in the list?", WORDS[at % 5]);
        json!({"kind": "text", "prompt": prompt, "accept": [WORDS[at % WORDS.len()]]})
    };
    let round = |round: usize| {
        let questions: Vec<_> = (0..ROUND_QUESTIONS).map(|at| question(first + round * ROUND_QUESTIONS + at)).collect();
        json!({"title": format!("Words {round}"), "style": "sheet", "questions": questions})
    };
    json!({"title": format!("Quiz {first}"), "rounds": (0..rounds).map(round).collect::<Vec<_>>()})
}

pub async fn fill(server: &Server) -> Result<Filled> {
    let create =
        async |quiz| anyhow::Ok(server.call("host/create_quiz", json!({"quiz": quiz})).await?["quiz_id"].take());
    println!("Writing 50,000 questions");
    let mut large = Value::Null;
    for at in 0..QUIZZES {
        large = create(quiz(at * 500, 50)).await?;
    }
    println!("Playing a night, and copying it 4,999 times");
    let venue = server.call("host/create_venue", json!({"name": "Ten years", "tables": SHEETS})).await?;
    let usual = create(quiz(0, 6)).await?;
    let past_night = play(server, &venue, &usual, USUAL_TEAMS, None).await?;
    let mut database = server.database().await?;
    sqlx::raw_sql(include_str!("copies.sql")).execute(&mut database).await?;
    settle(server).await?;
    let answers: i64 = sqlx::query_scalar("SELECT count(*) FROM answers").fetch_one(&mut database).await?;
    ensure!(answers >= 5_000_000, "there are only {answers} answers");
    let old_nights = sqlx::query_scalar("SELECT id FROM sessions ORDER BY created_at OFFSET 2500 LIMIT 50");
    let old_nights = old_nights.fetch_all(&mut database).await?;
    println!("Filling in {SHEETS} sheets");
    let tonight = play(server, &venue, &usual, SHEETS, Some(2 * ROUND_QUESTIONS - 1)).await?;
    Ok(Filled { venue, quiz: large, usual_quiz: usual, past_night, tonight, old_nights })
}

/// Over ten years, PostgreSQL would have done this by itself.
pub async fn settle(server: &Server) -> Result<()> {
    let mut database = server.database().await?;
    for upkeep in ["VACUUM ANALYZE", "CHECKPOINT"] {
        sqlx::raw_sql(upkeep).execute(&mut database).await?;
    }
    Ok(())
}

/// Steps to the finish, or until question `last` is answered.
async fn play(server: &Server, venue: &Value, quiz: &Value, teams: usize, last: Option<usize>) -> Result<Value> {
    let opening = json!({"venue_id": venue["venue_id"], "quiz_id": quiz});
    let session = server.call("host/open_session", opening).await?["session_id"].take();
    let join = |seat: usize| {
        server.call("play/join", json!({"table_code": venue["tables"][seat]["code"], "name": format!("Team {seat}")}))
    };
    let joined = try_join_all((0..teams).map(join)).await?;
    let mut asked = 0;
    loop {
        sleep(PACE).await;
        let state = server.call("host/state", json!({"session_id": session})).await?;
        if state["status"] == "completed" || Some(asked) == last.map(|last| last + 1) {
            return Ok(session);
        } else if state["index"] == asked {
            let answer = |(seat, team): (usize, &Value)| {
                let (id, answer) = (&team["participant_id"], json!({"text": written(asked, seat)}));
                server.call(
                    "play/answer",
                    json!({"session_id": session, "participant_id": id, "index": asked, "answer": answer}),
                )
            };
            try_join_all(joined.iter().enumerate().map(answer)).await?;
            asked += 1;
        } else if state["next"]["type"] == "wait" {
            server.call("host/accept_suggestions", json!({"session_id": session, "id": Uuid::new_v4()})).await?;
        } else {
            let next = json!({"session_id": session, "step": state["step"], "action": {"type": "next"}});
            server.call("host/control", next).await?;
        }
    }
}

/// Right, misspelt, a common mistake, or one of its own.
fn written(index: usize, seat: usize) -> String {
    let right = WORDS[index % WORDS.len()];
    match (seat * (index + 1) + seat / 3) % 5 {
        0 | 1 => right.into(),
        2 => format!("{right}e"),
        3 => common_mistake(index).into(),
        _ => format!("guess number {seat}"),
    }
}

pub fn common_mistake(index: usize) -> &'static str {
    WORDS[(index + 1) % WORDS.len()]
}
