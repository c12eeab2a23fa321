//! Who may do how much, so that one noisy client slows nobody else.

mod buckets;
mod guesses;
mod seats;
mod turns;

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
    time::Duration,
};

pub use buckets::{Buckets, Spender};
pub use guesses::{Guesses, on_behalf_of};
use nix::sys::resource::{Resource, getrlimit};
pub use seats::{Seat, Seats};
pub use turns::{Turn, Turns};

use crate::{
    domain::{
        ids::{HostId, VenueId},
        limits,
    },
    mutex::locked,
    store::Db,
};

/// One node's throttles.
pub struct Throttle {
    pub buckets: Arc<Buckets>,
    pub guesses: Guesses,
    pub connections: Seats,
    pub uploads: Turns<HostId>,
    pub downloads: Turns<HostId>,
    pub screens: Turns<VenueId>,
}

/// What a node will put up with from its clients.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub connections: usize,
    /// How long a client may keep the server waiting.
    pub patience: Duration,
}

impl Default for Tolerance {
    /// Leaves the database and the logs some open files, however many clients come.
    fn default() -> Self {
        let files = getrlimit(Resource::RLIMIT_NOFILE).map_or(usize::MAX, |(files, _)| files as usize);
        let connections = (files - limits::SPARE_FILES.min(files / 2)).min(limits::CONNECTIONS);
        Self { connections, patience: Duration::from_millis(limits::CLIENT_PATIENCE_MS) }
    }
}

impl Throttle {
    pub fn start(db: Db, shared_database: bool, tolerance: Tolerance) -> Self {
        let buckets = Buckets::start(shared_database.then_some(db));
        Self {
            guesses: Guesses::new(buckets.clone()),
            buckets,
            connections: Seats::new(tolerance.connections),
            uploads: Turns::new(limits::HOST_TRANSFERS),
            downloads: Turns::new(limits::HOST_TRANSFERS),
            screens: Turns::new(limits::VENUE_SCREENS),
        }
    }
}

/// One IPv6 client commands a whole /64.
pub fn network(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Drops stale entries whenever the map would otherwise grow, which costs each insertion a constant on average.
fn make_room<K: Eq + Hash, V>(map: &mut HashMap<K, V>, is_live: impl Fn(&V) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| is_live(value));
        map.reserve(map.len());
    }
}
