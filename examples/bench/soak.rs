//! Plays night after night on one server, to show whether anything grows, and what it costs while nothing happens.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::time::sleep;

use crate::{
    play::{self, Load},
    server::Server,
};

const REPORTS: u32 = 12;
/// Between nights.
const INTERVAL: Duration = Duration::from_secs(5);
const IDLE: Duration = Duration::from_secs(20);
const NO_PROC: &str = "a soak reads /proc, which only Linux has";

pub async fn soak(server: &Server, load: Load, length: Duration) -> Result<()> {
    println!("\n{load}, night after night; every score checked");
    println!("  {:>7}{:>9}{:>9}{:>12}", "minute", "nights", "MiB", "open files");
    let (start, mut nights) = (Instant::now(), 0);
    for report in 1..=REPORTS {
        while start.elapsed() < length * report / REPORTS {
            play::night(server, load).await?;
            nights += load.rooms;
            sleep(INTERVAL).await;
        }
        let (mib, files) = server.resident_mib().zip(server.open_files()).context(NO_PROC)?;
        println!("  {:>7.0}{nights:>9}{mib:>9.1}{files:>12}", start.elapsed().as_secs_f64() / 60.0);
    }
    idle(server).await
}

async fn idle(server: &Server) -> Result<()> {
    let before = server.cpu_ms().context(NO_PROC)?;
    sleep(IDLE).await;
    let share = (server.cpu_ms().context(NO_PROC)? - before) / 1_000.0 / IDLE.as_secs_f64();
    println!("  Then idle: {:.2}% of a core, with PostgreSQL", 100.0 * share);
    Ok(())
}
