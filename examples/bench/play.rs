//! One night: everyone joins at once, answers five speed-scored questions, and reconnects at once. Then it ends.

use std::{
    fmt,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use futures_util::future::{try_join, try_join_all};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{phone::Phone, server::Server};

const QUESTIONS: usize = 5;
const POINTS: f64 = 1_000.0;
const OPTIONS: [&str; 4] = ["The Severn", "The Thames", "The Trent", "The Tay"];
/// Lets one burst's work finish before the next is timed.
const SETTLE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Load {
    pub rooms: usize,
    /// In each room.
    pub players: usize,
    pub spread_ms: u64,
}

impl fmt::Display for Load {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} × {} players", self.rooms, self.players)
    }
}

pub struct Figures {
    pub bursts: Vec<(&'static str, Vec<Burst>)>,
    /// CPU milliseconds and peak MiB, up to the last reveal.
    pub cost: Option<(f64, f64)>,
    pub bytes_per_question: f64,
}

/// In milliseconds.
pub struct Burst {
    /// For each player, from its own start.
    pub each: Vec<f64>,
    /// From the first start to the last finish.
    pub whole: f64,
}

impl Burst {
    fn of(spans: impl Iterator<Item = (Instant, Instant)> + Clone) -> Self {
        let millis = |(start, finish): (Instant, Instant)| (finish - start).as_secs_f64() * 1_000.0;
        let whole = spans.clone().map(|(start, _)| start).min().zip(spans.clone().map(|(_, finish)| finish).max());
        Self { each: spans.map(millis).collect(), whole: whole.map_or(0.0, millis) }
    }
}

struct Room {
    session: Value,
    tables: Vec<Value>,
}

async fn open_room(server: &Server, players: usize) -> Result<Room> {
    let question = |at: usize| {
        let prompt = format!("Question {}: which is the longest river in Great Britain?", at + 1);
        json!({"kind": "choice", "prompt": prompt, "options": OPTIONS, "correct": [0], "seconds": 120, "points": POINTS})
    };
    let round =
        json!({"title": "Rivers", "scoring": "speed", "questions": (0..QUESTIONS).map(question).collect::<Vec<_>>()});
    let quiz = server.call("host/create_quiz", json!({"quiz": {"title": "Benchmark", "rounds": [round]}})).await?;
    let mut venue = server.call("host/create_venue", json!({"name": "Benchmark", "tables": players})).await?;
    let mut opened =
        server.call("host/open_session", json!({"venue_id": venue["venue_id"], "quiz_id": quiz["quiz_id"]})).await?;
    Ok(Room { session: opened["session_id"].take(), tables: serde_json::from_value(venue["tables"].take())? })
}

async fn timed<T>(work: impl Future<Output = Result<T>>) -> Result<(T, (Instant, Instant))> {
    let start = Instant::now();
    Ok((work.await?, (start, Instant::now())))
}

pub async fn night(server: &Server, Load { rooms, players, spread_ms }: Load) -> Result<Figures> {
    let mut opened = Vec::new();
    for _ in 0..rooms {
        opened.push(open_room(server, players).await?);
    }
    let idle_cpu = server.cpu_ms();
    let seats = opened.iter().flat_map(|room| room.tables.iter().enumerate());
    let joins = seats.map(|(seat, table)| timed(Phone::join(server, &table["code"], name(seat))));
    let (mut phones, joined): (Vec<Phone>, Vec<_>) = try_join_all(joins).await?.into_iter().unzip();
    let lobby_bytes: usize = phones.iter().map(|phone| phone.bytes).sum();

    let (mut launches, mut answers, mut reveals) = (Vec::new(), Vec::new(), Vec::new());
    let mut totals = vec![0.0; phones.len()];
    for index in 0..QUESTIONS {
        sleep(SETTLE).await;
        let start = Instant::now();
        let launch =
            opened.iter().map(|room| server.call("host/launch", json!({"session_id": room.session, "index": index})));
        let (_, shown) =
            try_join(try_join_all(launch), try_join_all(phones.iter_mut().map(|phone| phone.until_phase("question"))))
                .await?;
        launches.push(Burst::of(shown.iter().map(|&at| (start, at))));

        sleep(SETTLE).await;
        let turns = phones.iter_mut().enumerate().map(|(at, phone)| {
            let wait = Duration::from_millis(spread_ms)
                .mul_f64(((at % players) * rooms + at / players) as f64 / (rooms * players) as f64);
            answer(phone, index, (at % players + index) % OPTIONS.len(), wait)
        });
        let turns = try_join_all(turns).await?;
        answers.push(Burst::of(turns.iter().map(|&[sent, acked, _]| (sent, acked))));
        let last_sent = |room: &[[Instant; 3]]| room.iter().map(|turn| turn[0]).max().unwrap_or(start);
        let spans: Vec<_> = turns
            .chunks(players)
            .flat_map(|room| {
                let from = last_sent(room);
                room.iter().map(move |turn| (from, turn[2]))
            })
            .collect();
        reveals.push(Burst::of(spans.into_iter()));
        totals.iter_mut().zip(&phones).for_each(|(total, phone)| *total += phone.frame.you.won);
    }
    let cost = server.cpu_ms().zip(idle_cpu).map(|(now, idle)| now - idle).zip(server.peak_mib());
    let bytes: usize = phones.iter().map(|phone| phone.bytes).sum();
    for (room, (phones, totals)) in opened.iter().zip(phones.chunks(players).zip(totals.chunks(players))) {
        check_scores(server, room, phones, totals).await?;
    }

    let claims: Vec<Value> = phones.into_iter().map(|phone| phone.claim).collect();
    sleep(SETTLE).await;
    let back = try_join_all(claims.into_iter().map(|claim| timed(Phone::connect(server, claim)))).await?;
    try_join_all(opened.iter().map(|room| server.call("host/end", json!({"session_id": room.session})))).await?;
    Ok(Figures {
        bursts: vec![
            ("join, to the lobby", vec![Burst::of(joined.into_iter())]),
            ("launch, to the question", launches),
            ("answer, to its acknowledgement", answers),
            ("last answer, to the reveal", reveals),
            ("reconnect, to the view", vec![Burst::of(back.iter().map(|(_, span)| *span))]),
        ],
        cost,
        bytes_per_question: (bytes - lobby_bytes) as f64 / (totals.len() * QUESTIONS) as f64,
    })
}

fn name(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

/// When the answer was sent, acknowledged and revealed.
async fn answer(phone: &mut Phone, index: usize, option: usize, wait: Duration) -> Result<[Instant; 3]> {
    if !wait.is_zero() {
        sleep(wait).await;
    }
    let sent = Instant::now();
    phone.send(&json!({"index": index, "answer": {"choice": [option]}})).await?;
    let turn = [sent, phone.until(|frame| frame.ack == Some(index)).await?, phone.until_phase("reveal").await?];
    let (won, due) = (phone.frame.you.won, if option == 0 { POINTS / 2.0..=POINTS } else { 0.0..=0.0 });
    ensure!(due.contains(&won), "option {option} won {won}");
    Ok(turn)
}

/// Each phone's total and rank must follow from what it won, and agree with the host's leaderboard.
async fn check_scores(server: &Server, room: &Room, phones: &[Phone], totals: &[f64]) -> Result<()> {
    let state = server.call("host/state", json!({"session_id": room.session})).await?;
    let rows = state["leaderboard"].as_array().into_iter().flatten();
    let rows: std::collections::HashMap<_, _> = rows.map(|row| (row["name"].as_str(), row)).collect();
    ensure!(rows.len() == phones.len(), "the leaderboard has {} rows", rows.len());
    for (seat, (phone, &total)) in phones.iter().zip(totals).enumerate() {
        let rank = 1 + totals.iter().filter(|&&other| other > total).count();
        let row = rows.get(&Some(name(seat).as_str())).map(|row| (row["rank"].as_u64(), row["score"].as_f64()));
        ensure!(phone.frame.you.standing == (rank, total), "{} was shown {:?}", name(seat), phone.frame.you.standing);
        ensure!(row == Some((Some(rank as u64), Some(total))), "the host has {row:?} for {}", name(seat));
    }
    Ok(())
}
