//! Nights on three real nodes while things break, and a check that nobody in the room lost anything.

mod check;
mod checker_fails;
pub mod crowd;
mod faults;
mod hosts;
pub mod phone;
mod tally;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use clap::{Parser, ValueEnum};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;
use tokio::time::{Instant, sleep};

pub use self::faults::{Fault, NODES};
use self::{check::Testimony, crowd::Crowd, phone::Record, tally::Tally};
use crate::fixture::{Fleet, Night};

/// Every phone is current within this long of recovery.
const PROMISED: Duration = Duration::from_secs(3);
const FAULTS_PER_NIGHT: usize = 16;
/// Latecomers join around each fault: this many, and one more for every hundred players.
const LATECOMERS: usize = 2;

#[derive(Parser)]
#[command(name = "./run chaos", no_binary_name = true)]
struct Flags {
    /// How many faults in all
    #[arg(long, default_value_t = 200)]
    faults: usize,
    /// Players at each night, before latecomers
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..=5_000))]
    players: u16,
    /// Fixes the order and length of the faults, and what the players do [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Only these kinds of fault
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    only: Vec<Fault>,
    /// The server to test
    #[arg(long, default_value = "target/release/pub-trivia")]
    binary: PathBuf,
}

/// `./run chaos`. The test harness takes no flags of ours, so they come in a variable.
#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes, and times the release binary"]
async fn long_run() {
    let flags = Flags::parse_from(std::env::var("PUB_TRIVIA_CHAOS").unwrap_or_default().split_whitespace());
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most.min(pub_trivia::domain::limits::OPEN_FILES), most).ok();
    let mut fleet = Fleet::new().await;
    fleet.binary = flags.binary;
    let kinds = if flags.only.is_empty() { Fault::value_variants() } else { &flags.only };
    let (players, seed) = (flags.players.into(), flags.seed.unwrap_or_else(rand::random));
    let tally = Run { kinds, faults: flags.faults, players, seed, node_flags: &[] }.play(&mut fleet).await;
    let late = tally.delays.values().flatten().filter(|&&delay| delay > PROMISED).count();
    assert_eq!(late, 0, "faults after which a phone took more than {PROMISED:?} to be current");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_night_survives_one_fault_of_each_kind() {
    let kinds = Fault::value_variants();
    let run = Run { kinds, faults: kinds.len(), players: 40, seed: rand::random(), node_flags: &[] };
    assert_eq!(run.play(&mut Fleet::new().await).await.delays.len(), kinds.len());
}

pub struct Run<'a> {
    pub kinds: &'a [Fault],
    pub faults: usize,
    pub players: usize,
    pub seed: u64,
    pub node_flags: &'a [&'a str],
}

impl Run<'_> {
    /// Starts the fleet's nodes. Panics if a promise is broken, other than by being slow.
    pub async fn play(&self, fleet: &mut Fleet) -> Tally {
        println!("seed {}: {} faults, {} players, {NODES} nodes", self.seed, self.faults, self.players);
        let (mut dice, mut tally, began) = (StdRng::seed_from_u64(self.seed), Tally::default(), Instant::now());
        fleet.add_nodes(NODES, self.node_flags).await;
        check::audit(&mut fleet.database.connect().await).await;
        // Dealt a whole deck at a time, so that every kind gets its share.
        let mut faults: Vec<Fault> = self.kinds.iter().copied().cycle().take(self.faults).collect();
        faults.chunks_mut(self.kinds.len()).for_each(|deck| deck.shuffle(&mut dice));
        for faults in faults.chunks(FAULTS_PER_NIGHT) {
            let night = self.night(fleet, faults, &mut dice, &mut tally).await;
            tally.add(&night);
            tally.broken.extend(night.broken_promises(&mut fleet.database.connect().await).await);
            println!("{} faults after {} s", tally.faults(), began.elapsed().as_secs());
        }
        println!("\n{tally}");
        assert!(tally.broken.is_empty(), "with seed {}", self.seed);
        tally
    }

    async fn night(&self, fleet: &mut Fleet, faults: &[Fault], dice: &mut StdRng, tally: &mut Tally) -> Testimony {
        let (team_mode, hosts_seed, last_orders) = (dice.random(), dice.random(), AtomicBool::new(false));
        let night = fleet.open_night(hosts::brisk_quiz(), json!({"team_mode": team_mode})).await;
        let mut crowd = Crowd::new(&night, team_mode, hosts::THOUGHT, dice.random());
        // The first fault falls among their joins.
        crowd.arrive(self.players, Duration::from_secs(1));
        let trouble = async {
            for (number, &fault) in faults.iter().enumerate() {
                sleep(Duration::from_millis(dice.random_range(0..500))).await;
                crowd.arrive(LATECOMERS + self.players / 100, Duration::from_millis(200));
                sleep(Duration::from_millis(100)).await;
                let _hung = fault.strike(fleet, dice).await;
                let (delay, ()) =
                    tokio::join!(until_current(&night, &crowd, number), fault.repair(fleet, self.node_flags));
                if delay > PROMISED {
                    println!("{fault:?}, fault {number} of its night: every phone was current after {delay:.1?}");
                }
                tally.delays.entry(fault).or_default().push(delay);
            }
            crowd.until_an_answer_counts().await;
            last_orders.store(true, Ordering::Relaxed);
        };
        let (hosts, ()) = tokio::join!(hosts::run(&night, &last_orders, hosts_seed), trouble);
        Testimony { session: night.id, phones: crowd.records().await, hosts }
    }
}

/// The host posts a message at recovery. A phone is current once it has joined, shows that message, and knows what
/// became of every answer that it had sent.
async fn until_current(night: &Night, crowd: &Crowd, number: usize) -> Duration {
    let (recovered, message) = (Instant::now(), format!("Round of drinks {number}"));
    assert!(hosts::call(night, "set", json!({"setting": {"message": message}})).await);
    let is_current = |phone: &Record| {
        phone.views.last().is_some_and(|view| view.room.message == message)
            && phone.answers.values().all(|sent| sent.is_settled() || sent.at > recovered)
    };
    crowd.until_all("every phone current", is_current).await;
    recovered.elapsed()
}
