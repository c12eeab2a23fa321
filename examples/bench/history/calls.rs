//! What the console, the builder and the tablet ask for and change.

use anyhow::{Context, Result};
use reqwest::{Method, RequestBuilder, header::SET_COOKIE};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{
    fill::{Filled, csv, quiz, text},
    timing::{RUNS, time, time_once, time_with_progress},
};
use crate::server::Server;

pub async fn measure(server: &Server, filled: &Filled) -> Result<()> {
    console(server, filled).await?;
    tablet(server, filled).await?;
    builder(server, filled).await?;
    past(server, filled).await?;
    let (tonight, opening) = (&filled.tonight, json!({"venue_id": filled.venue["venue_id"], "quiz_id": filled.quiz}));
    time_once("ending a night, 500 teams", call(server, "host/end", json!({"session_id": tonight}))).await?;
    time("a mark after the end, 500 teams", |run| mark(server, tonight, RUNS + run)).await?;
    time_once("opening a night, 500 questions", call(server, "host/open_session", opening)).await?;
    let regulars = format!("{}/team/delete?name=Team+80", filled.venue_path());
    time_with_progress("deleting a team of 600 nights", form(server, &regulars, json!({}))).await?;
    let played = format!("/host/quizzes/{}/delete", text(&filled.usual_quiz));
    time_once("deleting a quiz played 5,000 times", form(server, &played, json!({}))).await
}

pub async fn delete_venue(server: &Server, filled: &Filled) -> Result<()> {
    let running = sqlx::query_scalar("SELECT id FROM sessions WHERE venue_id = $1::uuid AND status <> 'completed'");
    let running: Uuid = running.bind(text(&filled.venue["venue_id"])).fetch_one(&mut server.database().await?).await?;
    server.call("host/end", json!({"session_id": running})).await?;
    let path = format!("{}/delete", filled.venue_path());
    time_with_progress("deleting a venue of 5,000 nights", form(server, &path, json!({}))).await
}

fn call(server: &Server, path: &str, body: Value) -> RequestBuilder {
    server.as_host(Method::POST, &format!("/api/{path}")).json(&body)
}

fn form(server: &Server, path: &str, fields: Value) -> RequestBuilder {
    server.as_host(Method::POST, path).form(&fields)
}

fn correct(server: &Server, night: &Value, correction: Value) -> RequestBuilder {
    call(server, "host/correct", json!({"session_id": night, "id": Uuid::new_v4(), "correction": correction}))
}

fn mark(server: &Server, night: &Value, index: usize) -> RequestBuilder {
    let mark =
        json!({"index": index, "group": {"part": 0, "key": super::fill::common_mistake(index)}, "verdict": "half"});
    correct(server, night, json!({"type": "marks", "marks": [mark]}))
}

async fn console(server: &Server, Filled { venue, tonight, .. }: &Filled) -> Result<()> {
    for (name, path) in [
        ("state, 500 teams", "host/state"),
        ("marking, 500 sheets", "host/marking"),
        ("results, 500 teams", "host/results"),
        ("team list, 500 teams", "host/teams"),
        ("one team's sheet", "host/team"),
        ("free tables", "host/free_tables"),
        ("the log", "host/corrections"),
    ] {
        time(name, |_| call(server, path, json!({"session_id": tonight, "round": 1, "seat": 250}))).await?;
    }
    time("the screen's league", |_| call(server, "screen/league", json!({"screen_key": venue["screen_key"]}))).await?;
    time("a mark in round 1, 500 teams", |run| mark(server, tonight, run)).await?;
    let key = |index| json!({"type": "key", "index": index, "key": {"kind": "text", "accept": ["meadow", "granite"]}});
    time("a new key in round 1, 500 teams", |run| correct(server, tonight, key(run))).await?;
    let accept = call(server, "host/accept_suggestions", json!({"session_id": tonight, "id": Uuid::new_v4()}));
    time_once("accepting every suggestion, 500 sheets", accept).await
}

async fn tablet(server: &Server, Filled { venue, tonight, .. }: &Filled) -> Result<()> {
    let staff = |path: &str, body: Value| call(server, path, body).header("origin", server.url());
    let code = server.call("host/pairing_code", json!({"venue_id": venue["venue_id"]})).await?["code"].take();
    let paired = staff("staff/pair", json!({"code": code, "name": "Bar"})).send().await?.error_for_status()?;
    let cookie = paired.headers().get(SET_COOKIE).context("no cookie")?.to_str()?.split(';').next().unwrap_or_default();
    time("the tablet's room, 500 teams", |_| staff("staff/room", json!({})).header("cookie", cookie)).await?;
    let check_in = |seat| json!({"session_id": tonight, "seat": seat, "check_in": {"head_count": 4}});
    time("a check-in", |seat| staff("staff/check_in", check_in(seat)).header("cookie", cookie)).await
}

async fn builder(server: &Server, Filled { quiz: quiz_id, .. }: &Filled) -> Result<()> {
    for (name, path, body) in [
        ("listing 100 quizzes", "host/list_quizzes", json!({})),
        ("loading 500 questions", "host/load_quiz", json!({"quiz_id": quiz_id})),
        ("library, as it opens", "host/search_library", json!({"query": ""})),
        ("library search, common word", "host/search_library", json!({"query": "orchard"})),
        ("library search, no match", "host/search_library", json!({"query": "zeppelin"})),
        ("a round from the library", "host/library_round", json!({"quiz_id": quiz_id, "revision": 1, "position": 25})),
    ] {
        time(name, |_| call(server, path, body.clone())).await?;
    }
    time("saving one edit, 500 questions", |run| {
        let mut edited = quiz(49_500, 50);
        edited["rounds"][0]["questions"][0]["prompt"] = format!("Edit {run}?").into();
        call(server, "host/save_quiz", json!({"quiz_id": quiz_id, "revision": run + 1, "quiz": edited}))
    })
    .await?;
    let duplicate = format!("/host/quizzes/{}/duplicate", text(quiz_id));
    time("duplicating 500 questions", |_| form(server, &duplicate, json!({}))).await?;
    for (name, step) in [("previewing an import, 500 questions", "preview"), ("importing 500 questions", "accept")] {
        time(name, |_| server.as_host(Method::POST, &format!("/host/import/{step}")).body(csv(500))).await?;
    }
    Ok(())
}

/// Each run takes another night or team, which the server has not read before.
async fn past(server: &Server, filled: &Filled) -> Result<()> {
    let (mut nights, team) = (filled.old_nights.chunks(RUNS), format!("{}/team", filled.venue_path()));
    let mut unread = || nights.next().context("too few old nights");
    let (read, marked, deleted) = (unread()?, unread()?, unread()?);
    time("an old night's results", |run| call(server, "host/results", json!({"session_id": read[run]}))).await?;
    time("a mark on an old night", |run| mark(server, &json!(marked[run]), 0)).await?;
    let merge = |run| format!("{team}/merge?name=Visitors+{}+12", 4_000 + run);
    time("merging a team", |run| form(server, &merge(run), json!({"into": "Team 50"}))).await?;
    let night = |run: usize| format!("/host/nights/{}/delete", deleted[run]);
    time("deleting a night", |run| form(server, &night(run), json!({}))).await?;
    let visitors = |run| format!("{team}/delete?name=Visitors+{}+12", 3_000 + run);
    time("deleting a team of one night", |run| form(server, &visitors(run), json!({}))).await
}
