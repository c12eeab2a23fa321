//! The binary's commands, each run once.

use std::{fs, time::Instant};

use anyhow::Result;

use super::{fill::csv, timing::report_once};
use crate::server::Server;

pub async fn measure(server: &mut Server) -> Result<()> {
    let (questions, backup) = (server.file("questions.csv"), server.file("backup.zip"));
    fs::write(&questions, csv(10_000))?;
    for (name, arguments) in [
        ("token", &["token", "other"][..]),
        ("reset-password", &["reset-password", "other"]),
        ("convert, 10,000 questions", &["convert", &questions]),
        ("import, 10,000 questions", &["import", &questions, "--host", "other"]),
        ("backup", &["backup", &backup]),
    ] {
        time(server, name, arguments)?;
    }
    server.stop();
    time(server, "doctor", &["doctor", "--listen", "127.0.0.1:0", "--public-url", "https://quiz.example.com"])?;
    time(server, "restore, after saving the old data", &["restore", &backup, "--replace"])?;
    report_once("start-up, with PostgreSQL", server.restart().await?);
    Ok(())
}

fn time(server: &Server, name: &str, arguments: &[&str]) -> Result<()> {
    let start = Instant::now();
    server.run(arguments)?;
    report_once(name, start.elapsed());
    Ok(())
}
