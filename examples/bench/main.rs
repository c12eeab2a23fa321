//! Plays rooms against the release binary through its public interface, on loopback, and checks every score.

mod history;
mod meter;
mod phone;
mod play;
mod server;
mod soak;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Parser;
use tokio::task::coop::unconstrained;

use crate::{
    play::{Figures, Load},
    server::Server,
};

#[derive(Parser)]
struct Args {
    #[arg(long, default_value = "target/release/pub-trivia")]
    binary: PathBuf,
    /// The sizes of room to play, each on a fresh server
    #[arg(long, value_delimiter = ',', default_value = "60,500,2000")]
    players: Vec<usize>,
    /// How many such rooms play at once
    #[arg(long, default_value_t = 1)]
    rooms: usize,
    /// Spread each question's answers over this many milliseconds; with 0 all answer at once
    #[arg(long, default_value_t = 0)]
    spread_ms: u64,
    /// First give one server ten years of nights and time its pages, calls and commands. The rooms then play on it
    #[arg(long)]
    history: bool,
    /// Play night after night for this long, reporting memory and open files, and then the cost of an idle server
    #[arg(long, value_name = "MINUTES")]
    soak: Option<u64>,
}

/// One thread, which leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // All the phones share one task. On a task's budget it would poll every one of them again for each few that it read.
    unconstrained(run(Args::parse())).await
}

async fn run(args: Args) -> Result<()> {
    let (_, most) = nix::sys::resource::getrlimit(nix::sys::resource::Resource::RLIMIT_NOFILE)?;
    nix::sys::resource::setrlimit(nix::sys::resource::Resource::RLIMIT_NOFILE, most, most).ok();
    let mut aged = None;
    if args.history {
        let mut server = Server::start(&args.binary).await?;
        let filled = history::measure(&mut server).await?;
        aged = Some((server, filled));
    }
    for &players in &args.players {
        let fresh;
        let server = match &aged {
            Some((aged, _)) => aged,
            None => {
                fresh = Server::start(&args.binary).await?;
                &fresh
            }
        };
        let load = Load { rooms: args.rooms, players, spread_ms: args.spread_ms };
        match args.soak {
            Some(minutes) => soak::soak(server, load, Duration::from_mins(minutes)).await?,
            None => report(load, &play::night(server, load).await?),
        }
    }
    if let Some((server, filled)) = &aged {
        history::measure_deletion(server, filled).await?;
    }
    Ok(())
}

fn report(load: Load, figures: &Figures) {
    println!("\n{load}; every score checked");
    println!("  {:<34}{:>9}{:>9}{:>9}", "ms", "p50", "p99", "burst");
    for (name, bursts) in &figures.bursts {
        let mut each: Vec<f64> = bursts.iter().flat_map(|burst| burst.each.iter().copied()).collect();
        let mut whole: Vec<f64> = bursts.iter().map(|burst| burst.whole).collect();
        let (p50, p99, whole) = (percentile(&mut each, 50), percentile(&mut each, 99), percentile(&mut whole, 50));
        println!("  {name:<34}{p50:>9.1}{p99:>9.1}{whole:>9.1}");
    }
    if let Some((cpu_ms, peak_mib)) = figures.cost {
        println!("  CPU with PostgreSQL {cpu_ms:.0} ms; server's peak memory {peak_mib:.0} MiB");
    }
    println!("  {:.0} bytes of frames per player per question", figures.bytes_per_question);
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}
