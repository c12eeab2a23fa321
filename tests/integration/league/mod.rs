//! Seasons, regulars, takings and deletion, through their pages.

mod deletion;
mod regulars;
mod tables;
mod takings;

use regex::Regex;
use reqwest::Method;
use serde_json::json;

use crate::fixture::{Client, Night, Node, Reply, questions::choices};

const ALL_TIME: [(&str, &str); 3] = [("name", "All time"), ("first_day", "2000-01-01"), ("last_day", "2199-12-31")];

/// A venue with a season, and the lobby of its first night.
async fn open(node: &Node) -> Night {
    let night = Night::open(node, choices(1)).await;
    start_season(&night, &ALL_TIME).await;
    night
}

/// Gives the season's page.
async fn start_season(night: &Night, fields: &[(&str, &str)]) -> String {
    let reply = submit(night, "/league?new=true", fields).await;
    assert_eq!(reply.status, 303, "{}", reply.text);
    reply.header("location").into()
}

fn path(night: &Night, page: &str) -> String {
    night.venue_path() + page
}

/// One of the venue's forms.
async fn submit(night: &Night, page: &str, fields: &[(&str, &str)]) -> Reply {
    night.host.submit(&path(night, page), fields).await
}

async fn merge(night: &Night, name: &str, into: &str) -> u16 {
    submit(night, &format!("/team/merge?name={name}"), &[("into", into)]).await.status
}

async fn delete_night(night: &Night) -> u16 {
    night.host.submit(&format!("/host/nights/{}/delete", night.id), &[]).await.status
}

async fn award(night: &Night, seat: usize, points: f64) -> uuid::Uuid {
    night.correct(json!({"type": "adjust", "seat": seat, "points": points, "reason": "By hand"})).await
}

/// Seats the teams and gives them these scores.
async fn score(night: &Night, teams: &[(&str, f64)]) {
    for (seat, &(name, points)) in teams.iter().enumerate() {
        night.phone(seat, name).await;
        if points != 0.0 {
            award(night, seat, points).await;
        }
    }
}

/// Plays `night` to its end, and opens the next.
async fn play(night: &Night, teams: &[(&str, f64)]) -> Night {
    score(night, teams).await;
    night.end().await.ok();
    night.open_again(json!({})).await
}

async fn backdate(night: &Night, to: &str) {
    let update = sqlx::query("UPDATE sessions SET created_at = $2::timestamptz WHERE id = $1").bind(night.id).bind(to);
    update.execute(&night.db).await.unwrap();
}

/// The text of each row of the page's table, below its headings.
async fn rows(client: &Client, path: &str) -> Vec<String> {
    let page = client.get(path).await;
    assert_eq!(page.status, 200, "{path}: {}", page.text);
    let (row, tag) = (Regex::new("(?s)<tr.*?</tr>").unwrap(), Regex::new("<[^>]*>").unwrap());
    let words = |row: &str| tag.replace_all(row, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    row.find_iter(&page.text).skip(1).map(|row| words(row.as_str())).collect()
}

/// Rank, team, nights played, nights won and points.
async fn table(night: &Night) -> Vec<String> {
    rows(&night.host, &path(night, "/league")).await
}
