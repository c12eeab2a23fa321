//! What goes wrong, and how it is put right.

use std::time::Duration;

use nix::sys::signal::Signal;
use rand::{RngExt, rngs::StdRng};
use sqlx::Executor;
use tokio::time::sleep;

use crate::fixture::{Fleet, Stall, Stop, eventually};

pub const NODES: usize = 3;
/// Most outages are over in this long.
const SHORT_MS: u64 = 800;
/// One in this many outlasts a frozen node's locks, a question's window, and a phone's patience with its socket.
const LONG_EVERY: u32 = 8;
const LONG: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Fault {
    KillNode,
    FreezeNode,
    DrainNode,
    RestartPostgres,
    FailOver,
    /// The old primary's connections hang, as when its machine loses power.
    FailOverSilently,
    CutListeners,
    StallSockets,
}

impl Fault {
    /// Returns at recovery: the first moment at which a sound system could serve everyone again.
    /// What it gives must be kept until everyone has been served.
    pub async fn strike(self, fleet: &mut Fleet, dice: &mut StdRng) -> Option<Stall> {
        let short = Duration::from_millis(dice.random_range(50..SHORT_MS));
        let span = if dice.random_ratio(1, LONG_EVERY) { LONG } else { short };
        let (node, crash, share) = (dice.random_range(0..NODES), dice.random(), dice.random_range(1..=4));
        match self {
            Self::KillNode => _ = fleet.end_node(node, Signal::SIGKILL).await,
            Self::DrainNode => assert!(fleet.end_node(node, Signal::SIGTERM).await.success()),
            Self::FreezeNode => {
                fleet.nodes[node].process.signal(Signal::SIGSTOP);
                sleep(span).await;
                fleet.nodes[node].process.signal(Signal::SIGCONT);
            }
            Self::RestartPostgres => {
                fleet.database.stop_primary(if crash { Stop::Crash } else { Stop::Clean }).await;
                fleet.database.start_primary().await;
            }
            Self::FailOver => fail_over(fleet).await,
            Self::FailOverSilently => {
                fleet.route.lead_to([]);
                let hung = fleet.route.stall(|| true);
                sleep(span).await;
                fail_over(fleet).await;
                return Some(hung);
            }
            Self::CutListeners => {
                let mut primary = fleet.database.connect().await;
                let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN %'";
                eventually("a listener to cut", async || primary.fetch_all(cut).await.unwrap().pop()).await;
            }
            Self::StallSockets => {
                let mut links = 0..;
                let _stalled = fleet.balancer.stall(|| links.next().unwrap() % share == 0);
                sleep(span).await;
            }
        }
        None
    }

    /// Brings the fleet back to full strength, ready for the next.
    pub async fn repair(self, fleet: &mut Fleet, flags: &[&str]) {
        match self {
            Self::KillNode | Self::DrainNode => fleet.add_nodes(1, flags).await,
            Self::FailOver | Self::FailOverSilently => fleet.database.add_standby().await,
            _ => {}
        }
    }
}

/// The address moves first, so the nodes meet the standby before it is fit to be read.
async fn fail_over(fleet: &mut Fleet) {
    fleet.database.stop_primary(Stop::Crash).await;
    fleet.route.lead_to([fleet.database.standby().into()]);
    fleet.database.promote().await;
}
