//! The stopwatch, and the lines that it prints.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use reqwest::{RequestBuilder, header::LOCATION};

use crate::percentile;

pub const RUNS: usize = 5;

pub fn heading(title: &str) {
    println!("\n  {:<52}{:>9}{:>9}", format!("{title}, ms"), "first", "median");
}

pub async fn time(name: &str, request: impl Fn(usize) -> RequestBuilder) -> Result<()> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        times.push(millis(send(name, request(run)).await?));
    }
    println!("  {name:<52}{:>9.1}{:>9.1}", times[0], percentile(&mut times.clone(), 50));
    Ok(())
}

/// For what cannot be done again.
pub async fn time_once(name: &str, request: RequestBuilder) -> Result<()> {
    report_once(name, send(name, request).await?);
    Ok(())
}

/// For a page that goes on arriving while the work that it shows is done.
pub async fn time_with_progress(name: &str, request: RequestBuilder) -> Result<()> {
    let start = Instant::now();
    let reply = request.send().await?;
    report_once(&format!("{name}, to its bar"), start.elapsed());
    let page = reply.text().await?;
    ensure!(page.contains("Deleted."), "{name}: {page}");
    report_once(&format!("{name}, in all"), start.elapsed());
    Ok(())
}

pub fn report_once(name: &str, took: Duration) {
    println!("  {name:<52}{:>9.1}", millis(took));
}

/// How long the whole reply took to come. The page that a form leads to is another request, and is timed by itself.
async fn send(name: &str, request: RequestBuilder) -> Result<Duration> {
    let start = Instant::now();
    let reply = request.send().await?;
    let next = reply.headers().get(LOCATION);
    let is_accepted_form = next.is_some_and(|next| !next.as_bytes().starts_with(b"/host/sign-in"));
    let (status, body) = (reply.status(), reply.bytes().await?);
    ensure!(status.is_success() || is_accepted_form, "{name}: {status} {}", String::from_utf8_lossy(&body));
    Ok(start.elapsed())
}

fn millis(took: Duration) -> f64 {
    took.as_secs_f64() * 1_000.0
}
