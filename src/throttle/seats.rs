//! A node's connections, shared out so that one address can take most of them but never all.

use std::{net::IpAddr, sync::Arc};

use tokio::sync::Semaphore;

use super::{Turn, Turns, network};
use crate::domain::limits::ADDRESS_SHARE;

pub struct Seats {
    free: Arc<Semaphore>,
    by_network: Turns<IpAddr>,
}

/// Room for one connection, until it is dropped.
pub struct Seat {
    _of_node: Turn,
    of_network: Option<Turn>,
}

impl Seats {
    pub fn new(count: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), by_network: Turns::new(count) }
    }

    pub async fn next_free(&self) -> Seat {
        let turn = self.free.clone().acquire_owned().await.expect("nothing closes the semaphore");
        Seat { _of_node: turn, of_network: None }
    }

    /// `None` if the peer has had its share.
    pub fn give(&self, mut seat: Seat, peer: IpAddr) -> Option<Seat> {
        let network = network(peer);
        if self.by_network.held_by(&network) > ADDRESS_SHARE * self.free.available_permits() {
            return None;
        }
        seat.of_network = self.by_network.try_take(network);
        Some(seat)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_greedy_address_leaves_seats_for_others() {
        let seats = Seats::new(1_000);
        let take = |peer: &str| seats.give(seats.next_free().now_or_never()?, peer.parse().unwrap());
        let greedy: Vec<_> = (0..).map_while(|host| take(&format!("2001:db8::{host:x}"))).collect();
        assert_eq!(greedy.len(), 900);
        assert!(take("192.0.2.1").is_some());
        drop(greedy);
        assert!(take("2001:db8::1").is_some());
    }
}
