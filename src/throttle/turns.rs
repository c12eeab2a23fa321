//! A few turns at a time for each of many parties, given in the order of asking.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{locked, make_room};

/// Over when it is dropped.
pub type Turn = OwnedSemaphorePermit;

pub struct Turns<Party> {
    each: usize,
    parties: Mutex<HashMap<Party, Weak<Semaphore>>>,
}

impl<Party: Eq + Hash> Turns<Party> {
    pub fn new(each: usize) -> Self {
        Self { each, parties: Mutex::default() }
    }

    pub async fn take(&self, party: Party) -> Turn {
        self.of(party).acquire_owned().await.expect("nothing closes the semaphore")
    }

    pub fn try_take(&self, party: Party) -> Option<Turn> {
        self.of(party).try_acquire_owned().ok()
    }

    pub fn held_by(&self, party: &Party) -> usize {
        let turns = locked(&self.parties).get(party).and_then(Weak::upgrade);
        turns.map_or(0, |turns| self.each - turns.available_permits())
    }

    fn of(&self, party: Party) -> Arc<Semaphore> {
        let mut parties = locked(&self.parties);
        parties.get(&party).and_then(Weak::upgrade).unwrap_or_else(|| {
            make_room(&mut parties, |turns| turns.strong_count() > 0);
            let turns = Arc::new(Semaphore::new(self.each));
            parties.insert(party, Arc::downgrade(&turns));
            turns
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parties_that_have_left_are_forgotten_and_the_rest_are_not() {
        let turns = Turns::new(1);
        let _held = turns.try_take(0).unwrap();
        assert!((1..10_000).all(|party| turns.try_take(party).is_some()));
        assert!(turns.try_take(0).is_none());
        assert!(locked(&turns.parties).len() < 100);
    }
}
