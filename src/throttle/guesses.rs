//! Slows guesses at codes, and refuses nobody: a whole pub shares its address with any guesser in it.
//!
//! Once an address has spent its wrong guesses, its lookups wait in line. Right ones wait too, or a quick reply would
//! tell them apart. The exception is a code of a venue that the address has already been let into, so the room plays
//! on, and all that the guesser can search quickly is the room that they are standing in.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{Instant, sleep};

use super::{Buckets, Spender, Turns, locked, make_room, network};
use crate::domain::{ids::VenueId, limits};

const KNOWN_FOR: Duration = Duration::from_hours(limits::KNOWN_VENUE_HOURS);

tokio::task_local! {
    static NETWORK: IpAddr;
}

/// Runs `work`, counting any guess that it makes against `peer`.
pub fn on_behalf_of<Work: Future>(peer: IpAddr, work: Work) -> impl Future<Output = Work::Output> {
    NETWORK.scope(network(peer), work)
}

pub struct Guesses {
    buckets: Arc<Buckets>,
    lines: Turns<IpAddr>,
    /// When each address was last let into each venue.
    known: Mutex<HashMap<(IpAddr, VenueId), Instant>>,
}

impl Guesses {
    pub(super) fn new(buckets: Arc<Buckets>) -> Self {
        Self { buckets, lines: Turns::new(1), known: Mutex::default() }
    }

    /// Waits until the client may learn that its code led to `venue`, or nowhere.
    pub async fn settle(&self, venue: Option<VenueId>) {
        // With no client, it is the server's own lookup.
        let Ok(network) = NETWORK.try_with(|network| *network) else { return };
        let Some(venue) = venue else { return self.wait_in_line(network).await };
        let visit = (network, venue);
        if self.lines.held_by(&network) > 0 || !self.buckets.has_room(Spender::Guesses(network)) {
            tokio::select! {
                biased;
                () = self.until_known(visit) => {}
                () = self.wait_in_line(network) => {}
            }
        }
        let mut known = locked(&self.known);
        make_room(&mut known, |since| since.elapsed() < KNOWN_FOR);
        known.insert(visit, Instant::now());
    }

    async fn wait_in_line(&self, network: IpAddr) {
        let _front = self.lines.take(network).await;
        while let Err(wait) = self.buckets.spend(Spender::Guesses(network)) {
            sleep(wait).await;
        }
    }

    /// The first phone to reach the front lets in the rest of its room.
    async fn until_known(&self, visit: (IpAddr, VenueId)) {
        while locked(&self.known).get(&visit).is_none_or(|since| since.elapsed() > KNOWN_FOR) {
            sleep(Duration::from_millis(limits::KNOWN_VENUE_LOOK_MS)).await;
        }
    }
}
