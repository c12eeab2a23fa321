//! Adds something up for each team, over nights that come in any order.

use std::cmp::{Ordering, Reverse};

use compact_str::CompactString;

use super::lineups::{Age, Appearance, Night};
use crate::domain::ids::Millis;

/// By the team's key.
#[derive(Default)]
pub struct Tally<Sum>(foldhash::HashMap<CompactString, Team<Sum>>);

pub struct Team<Sum> {
    /// As it was on the last night that was counted.
    pub name: CompactString,
    pub name_held: bool,
    last_night: Age,
    pub sum: Sum,
}

impl<Sum: Default> Tally<Sum> {
    /// The sum of the team that this seat counts for.
    pub fn of(&mut self, night: &Night, seat: &Appearance) -> &mut Sum {
        let named =
            |sum| Team { name: seat.team_name.clone(), name_held: seat.name_held, last_night: night.age(), sum };
        let team = self.0.entry(seat.team_key().clone()).or_insert_with(|| named(Sum::default()));
        match night.age().cmp(&team.last_night) {
            Ordering::Less => *team = named(std::mem::take(&mut team.sum)),
            Ordering::Equal => team.name_held |= seat.name_held,
            Ordering::Greater => {}
        }
        &mut team.sum
    }

    /// Each team and its key, in no set order.
    pub fn teams(&mut self) -> impl ExactSizeIterator<Item = (&CompactString, &mut Team<Sum>)> {
        self.0.iter_mut()
    }
}

impl<Sum> Team<Sum> {
    pub fn last_played(&self) -> Millis {
        let (Reverse(opened_at), _) = self.last_night;
        opened_at
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::domain::ids::SessionId;

    #[test]
    fn a_team_has_its_last_nights_name_in_whatever_order_the_nights_come() {
        let played = [(1, "ANTS", true), (2, "ants", true), (3, "Ants", false)].map(|(opened_at, name, held)| {
            let night = Night { id: SessionId::random(), title: String::new(), opened_at, finished: true };
            (night, Appearance::deserialize(json!(["ants", name, held, 0, 1])).unwrap())
        });
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            let mut tally = Tally::<usize>::default();
            order.iter().for_each(|&at| *tally.of(&played[at].0, &played[at].1) += 1);
            let teams =
                tally.teams().map(|(_, team)| (team.last_played(), team.name.clone(), team.name_held, team.sum));
            assert_eq!(teams.collect::<Vec<_>>(), [(3, "Ants".into(), false, 3)]);
        }
    }
}
