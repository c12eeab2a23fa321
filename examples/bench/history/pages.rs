//! Pages, downloads and print-outs.

use anyhow::{Context, Result};
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use reqwest::{Method, header::LOCATION};
use serde_json::json;

use super::{
    fill::{Filled, text},
    timing::time,
};
use crate::server::Server;

pub async fn measure(server: &Server, filled: &Filled) -> Result<()> {
    let Filled { venue, quiz, past_night, tonight, .. } = filled;
    let (home, quiz) = (filled.venue_path(), format!("/host/quizzes/{}", text(quiz)));
    let [past_night, tonight] = [past_night, tonight].map(|night| format!("/host/nights/{}", text(night)));
    let (three_months, ten_years) = (season(server, &home, 3).await?, season(server, &home, 120).await?);
    let publish = server.as_host(Method::POST, &format!("{home}/league/public")).form(&json!({"public": true}));
    publish.send().await?.error_for_status()?;
    for (name, path) in [
        ("join page", format!("/t/{}", text(&venue["tables"][0]["code"]))),
        ("big screen", format!("/screen/{}", text(&venue["screen_key"]))),
        ("staff tablet", "/staff".into()),
        ("host's home", "/host".into()),
        ("account", "/host/account".into()),
        ("console, 500 teams", tonight.clone()),
        ("results as xlsx, 500 teams", format!("{tonight}/results.xlsx")),
        ("results as csv, 500 teams", format!("{tonight}/results.csv")),
        ("past nights", "/host/nights".into()),
        ("past nights, page 50", "/host/nights?page=50".into()),
        ("a past night", past_night),
        ("quizzes", "/host/quizzes".into()),
        ("import", "/host/import".into()),
        ("builder, 500 questions", quiz.clone()),
        ("export as json, 500 questions", format!("{quiz}/export.json")),
        ("export as xlsx, 500 questions", format!("{quiz}/export.xlsx")),
        ("export as zip, 500 questions", format!("{quiz}/export.zip")),
        ("host's script, 500 questions", format!("{quiz}/print/script")),
        ("answer sheets, 500 questions", format!("{quiz}/print/sheets")),
        ("handouts, 500 questions", format!("{quiz}/print/handouts")),
        ("venues", "/host/venues".into()),
        ("venue", home.clone()),
        ("table cards", format!("{home}/cards")),
        ("branding", format!("{home}/branding")),
        ("people", format!("{home}/people")),
        ("league of three months", format!("{home}/league?{three_months}")),
        ("league of ten years", format!("{home}/league?{ten_years}")),
        ("public league of ten years", format!("/league/{}?{ten_years}", text(&venue["venue_id"]))),
        ("teams", format!("{home}/teams")),
        ("teams, searched", format!("{home}/teams?search=visitors+4")),
        ("one team", format!("{home}/team?name=Team+50")),
        ("takings, 52 weeks", format!("{home}/takings?year=true")),
    ] {
        time(name, |_| server.as_host(Method::GET, &path)).await?;
    }
    Ok(())
}

/// Makes a season that ends today, and gives the query that picks it.
async fn season(server: &Server, venue: &str, months: i32) -> Result<String> {
    let today = TimeZone::UTC.to_datetime(Timestamp::now()).date();
    let [first_day, last_day] = [today.saturating_sub(months.months()), today].map(|day| day.to_string());
    let form = json!({"name": format!("{months} months"), "first_day": first_day, "last_day": last_day});
    let saved = server.as_host(Method::POST, &format!("{venue}/league")).form(&form).send().await?;
    let page = saved.headers().get(LOCATION).context("the season was refused")?.to_str()?;
    Ok(page.split_once('?').context("the season has no page")?.1.into())
}
