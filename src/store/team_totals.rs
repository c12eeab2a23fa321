//! Adds something up for each team, over nights that come newest first.

use compact_str::CompactString;

use super::lineups::{Appearance, Night};
use crate::domain::ids::{Millis, SessionId};

/// By the team's key.
#[derive(Default)]
pub struct TeamTotals<Sum>(foldhash::HashMap<CompactString, Team<Sum>>);

pub struct Team<Sum> {
    /// As it was on its last night.
    pub name: CompactString,
    pub name_held: bool,
    pub last_played: Millis,
    last_night: SessionId,
    pub sum: Sum,
}

impl<Sum: Default> TeamTotals<Sum> {
    /// The sum of the team that this seat counts for.
    pub fn of(&mut self, night: &Night, seat: &Appearance) -> &mut Sum {
        let team = self.0.entry(seat.team_key().clone()).or_insert_with(|| Team {
            name: seat.team_name.clone(),
            name_held: false,
            last_played: night.opened_at,
            last_night: night.id,
            sum: Sum::default(),
        });
        team.name_held |= seat.name_held && team.last_night == night.id;
        &mut team.sum
    }

    /// Each team and its key, in no set order.
    pub fn into_teams(self) -> impl ExactSizeIterator<Item = (CompactString, Team<Sum>)> {
        self.0.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_team_has_its_last_nights_name() {
        let mut totals = TeamTotals::<usize>::default();
        for (opened_at, name, held) in [(3, "Ants", false), (2, "ants", true), (1, "ANTS", true)] {
            let night = Night { id: SessionId::random(), title: String::new(), opened_at, finished: true };
            *totals.of(&night, &Appearance::deserialize(json!(["ants", name, held, 0, 1])).unwrap()) += 1;
        }
        let teams = totals.into_teams().map(|(_, team)| (team.last_played, team.name, team.name_held, team.sum));
        assert_eq!(teams.collect::<Vec<_>>(), [(3, "Ants".into(), false, 3)]);
    }
}
