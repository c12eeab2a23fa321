//! Times the pages, calls and commands of a server that has ten years behind it.

mod fill;

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use reqwest::{Method, RequestBuilder, header::SET_COOKIE};
use serde_json::{Value, json};
use uuid::Uuid;

use self::fill::{Filled, fill, quiz};
use crate::{percentile, server::Server};

const RUNS: usize = 5;

pub async fn measure(server: &mut Server) -> Result<()> {
    let filled = fill(server).await?;
    println!("\n  {:<52}{:>9}{:>9}", "ms", "first", "median");
    pages(server, &filled).await?;
    calls(server, &filled).await?;
    commands(server).await
}

fn text(id: &Value) -> &str {
    id.as_str().unwrap_or_default()
}

/// Sends each run's request, and reads the whole reply.
async fn time(name: &str, request: impl Fn(usize) -> RequestBuilder) -> Result<()> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        let (request, start) = (request(run), Instant::now());
        let reply = request.send().await?;
        let (status, body) = (reply.status(), reply.bytes().await?);
        times.push(start.elapsed().as_secs_f64() * 1_000.0);
        ensure!(status.is_success(), "{name}: {status} {}", String::from_utf8_lossy(&body));
    }
    println!("  {name:<52}{:>9.1}{:>9.1}", times[0], percentile(&mut times.clone(), 50));
    Ok(())
}

/// Makes a season that ends today, and gives the address of its table.
async fn season(server: &Server, venue: &str, months: i32) -> Result<String> {
    let today = TimeZone::UTC.to_datetime(Timestamp::now()).date();
    let [first_day, last_day] = [today.saturating_sub(months.months()), today].map(|day| day.to_string());
    let form = json!({"name": format!("{months} months"), "first_day": first_day, "last_day": last_day});
    let page = server.as_host(Method::POST, &format!("{venue}/league")).form(&form).send().await?.error_for_status()?;
    Ok(format!("{venue}/league?{}", page.url().query().unwrap_or_default()))
}

async fn pages(server: &Server, Filled { venue, quiz, past_night, tonight }: &Filled) -> Result<()> {
    let (home, quiz) = (format!("/host/venues/{}", text(&venue["venue_id"])), format!("/host/quizzes/{}", text(quiz)));
    let [past_night, tonight] = [past_night, tonight].map(|night| format!("/host/nights/{}", text(night)));
    for (name, path) in [
        ("join page", format!("/t/{}", text(&venue["tables"][0]["code"]))),
        ("big screen", format!("/screen/{}", text(&venue["screen_key"]))),
        ("host's home", "/host".into()),
        ("console, 500 teams", tonight.clone()),
        ("results as xlsx, 500 teams", format!("{tonight}/results.xlsx")),
        ("past nights", "/host/nights".into()),
        ("past nights, page 50", "/host/nights?page=50".into()),
        ("a past night", past_night),
        ("quizzes", "/host/quizzes".into()),
        ("builder, 500 questions", quiz.clone()),
        ("export as xlsx, 500 questions", format!("{quiz}/export.xlsx")),
        ("host's script, 500 questions", format!("{quiz}/print/script")),
        ("venue", home.clone()),
        ("table cards", format!("{home}/cards")),
        ("league of three months", season(server, &home, 3).await?),
        ("league of ten years", season(server, &home, 120).await?),
        ("teams", format!("{home}/teams")),
        ("teams, searched", format!("{home}/teams?search=visitors+4")),
        ("one team", format!("{home}/team?name=Team+50")),
        ("takings, 52 weeks", format!("{home}/takings?year=true")),
    ] {
        time(name, |_| server.as_host(Method::GET, &path)).await?;
    }
    Ok(())
}

async fn calls(server: &Server, Filled { venue, quiz: quiz_id, tonight, .. }: &Filled) -> Result<()> {
    let call = |path: &str, body: Value| server.as_host(Method::POST, &format!("/api/{path}")).json(&body);
    let night = json!({"session_id": tonight, "round": 1});
    for (name, path, body) in [
        ("marking, 500 sheets", "host/marking", night.clone()),
        ("results, 500 teams", "host/results", night.clone()),
        ("team list, 500 teams", "host/teams", night),
        ("library search, common word", "host/search_library", json!({"query": "orchard"})),
        ("library search, no match", "host/search_library", json!({"query": "zeppelin"})),
        ("the screen's league", "screen/league", json!({"screen_key": venue["screen_key"]})),
    ] {
        time(name, |_| call(path, body.clone())).await?;
    }
    time("a mark in round 1, 500 teams", |run| {
        let mark = json!({"index": run, "group": {"part": 0, "key": "guess number 4"}, "verdict": "half"});
        let correction = json!({"type": "marks", "marks": [mark]});
        call("host/correct", json!({"session_id": tonight, "id": Uuid::new_v4(), "correction": correction}))
    })
    .await?;
    time("saving one edit, 500 questions", |run| {
        let mut edited = quiz(49_500, 50);
        edited["rounds"][0]["questions"][0]["prompt"] = format!("Edit {run}?").into();
        call("host/save_quiz", json!({"quiz_id": quiz_id, "revision": run + 1, "quiz": edited}))
    })
    .await?;
    let rows: String = (0..500).map(|at| format!("What is {at} plus one?,{}\n", at + 1)).collect();
    let import = |_| server.as_host(Method::POST, "/host/import/accept").body(format!("Question,Answer\n{rows}"));
    time("import, 500 questions", import).await?;

    let code = server.call("host/pairing_code", json!({"venue_id": venue["venue_id"]})).await?["code"].take();
    let pair = call("staff/pair", json!({"code": code, "name": "Bar"})).header("origin", server.url());
    let paired = pair.send().await?.error_for_status()?;
    let cookie = paired.headers().get(SET_COOKIE).context("no cookie")?.to_str()?.split(';').next().unwrap_or_default();
    let room = |_| call("staff/room", json!({})).header("cookie", cookie).header("origin", server.url());
    time("staff tablet, 500 teams", room).await
}

async fn commands(server: &mut Server) -> Result<()> {
    let start = Instant::now();
    server.back_up()?;
    println!("  {:<52}{:>9.0}", "backup", start.elapsed().as_secs_f64() * 1_000.0);
    println!("  {:<52}{:>9.0}", "start-up, with PostgreSQL", server.restart().await?.as_secs_f64() * 1_000.0);
    Ok(())
}
