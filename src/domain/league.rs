//! A season's table, from the results of its nights.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{ids::SessionId, points::Points};

/// League points for first place, second and so on. Every lower place earns one, for turning up.
pub const PLACING_POINTS: [i64; 7] = [10, 8, 6, 5, 4, 3, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// A night is worth `PLACING_POINTS`, rather than the points scored on it.
    pub by_placing: bool,
    /// `None` counts every night.
    pub best_nights: Option<usize>,
}

/// How a team did on one night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub night: SessionId,
    pub score: Points,
    /// From 1.
    pub rank: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing<Team> {
    pub team: Team,
    pub rank: u32,
    pub played: usize,
    pub wins: usize,
    pub total: Points,
}

impl Rules {
    fn worth(self, finish: Finish) -> Points {
        match self.by_placing {
            true => Points::whole(PLACING_POINTS.get(finish.rank as usize - 1).copied().unwrap_or(1)),
            false => finish.score,
        }
    }

    /// The top `rows`, best first. Equal totals share a rank (1, 2, 2, 4), and go in the teams' own order.
    pub fn table<Team: Ord>(
        self,
        teams: impl IntoIterator<Item = (Team, Vec<Finish>)>,
        rows: usize,
    ) -> Vec<Standing<Team>> {
        let all = teams.into_iter().map(|(team, finishes)| self.add_up(team, finishes));
        let mut table = Vec::from_iter(
            all.k_smallest_by(rows, |one, other| (other.total, &one.team).cmp(&(one.total, &other.team))),
        );
        let mut rank = 1;
        for tie in table.chunk_by_mut(|one, other| one.total == other.total) {
            tie.iter_mut().for_each(|row| row.rank = rank);
            rank += tie.len() as u32;
        }
        table
    }

    fn add_up<Team>(self, team: Team, mut finishes: Vec<Finish>) -> Standing<Team> {
        // Two names that were merged may have played on the same night. Only the better counts.
        finishes.sort_unstable_by_key(|finish| (finish.night, finish.rank, Reverse(finish.score)));
        finishes.dedup_by_key(|finish| finish.night);
        let mut worths: Vec<Points> = finishes.iter().map(|&finish| self.worth(finish)).collect();
        worths.sort_unstable_by_key(|&worth| Reverse(worth));
        Standing {
            team,
            rank: 0,
            played: finishes.len(),
            wins: finishes.iter().filter(|finish| finish.rank == 1).count(),
            total: worths.into_iter().take(self.best_nights.unwrap_or(usize::MAX)).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
    use uuid::Uuid;

    use super::*;

    fn finish(night: u128, halves: i64, rank: u32) -> Finish {
        Finish { night: SessionId(Uuid::from_u128(night)), score: Points::from_halves(halves), rank }
    }

    #[test]
    fn points_placing_and_best_nights_each_pick_their_own_winner() {
        let teams = [
            ("Ants", vec![finish(1, 81, 1), finish(2, 2, 9)]),
            ("Bees", vec![finish(1, 40, 2), finish(2, 30, 1)]),
            ("Cats", vec![finish(1, 40, 2), finish(2, 30, 1)]),
            ("Dogs", vec![finish(2, -3, 10)]),
        ];
        let table = |by_placing, best_nights| {
            let rows = Rules { by_placing, best_nights }.table(teams.clone(), teams.len());
            rows.iter().map(|row| format!("{} {} {}", row.rank, row.team, row.total)).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(table(false, None), "1 Ants 41.5, 2 Bees 35, 2 Cats 35, 4 Dogs -1.5");
        assert_eq!(table(true, None), "1 Bees 18, 1 Cats 18, 3 Ants 11, 4 Dogs 1");
        assert_eq!(table(true, Some(1)), "1 Ants 10, 1 Bees 10, 1 Cats 10, 4 Dogs 1");
    }

    /// Tries every choice of nights.
    fn best_total(rules: Rules, finishes: &[Finish]) -> Option<Points> {
        let mut nights = BTreeMap::new();
        for finish in finishes {
            let best = nights.entry(finish.night).or_insert(rules.worth(*finish));
            *best = rules.worth(*finish).max(*best);
        }
        let counted = rules.best_nights.unwrap_or(usize::MAX).min(nights.len());
        let total = |choice: u32| {
            nights.values().enumerate().filter(|(at, _)| (choice >> at) & 1 == 1).map(|(_, &worth)| worth).sum()
        };
        (0..1_u32 << nights.len()).filter(|choice| choice.count_ones() as usize == counted).map(total).max()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_team_has_its_best_total_and_is_ranked_behind_only_higher_ones(
            teams in vec(vec((0..6_u128, 1..12_u32), 1..8), 0..10),
            by_placing: bool,
            best_nights in prop::option::of(1..7_usize),
            rows in 0..12_usize,
        ) {
            let rules = Rules { by_placing, best_nights };
            let finishes = |nights: &Vec<(u128, u32)>| {
                nights.iter().map(|&(night, rank)| finish(night, 8 - i64::from(rank), rank)).collect()
            };
            let teams: Vec<Vec<Finish>> = teams.iter().map(finishes).collect();
            let table = rules.table(teams.iter().cloned().enumerate(), teams.len());
            prop_assert_eq!(table.len(), teams.len());
            prop_assert!(table.is_sorted_by_key(|row| (row.rank, row.team)));
            for row in &table {
                prop_assert_eq!(Some(row.total), best_total(rules, &teams[row.team]));
                prop_assert_eq!(row.rank as usize, 1 + table.iter().filter(|other| other.total > row.total).count());
            }
            let backwards = teams.into_iter().map(|finishes| finishes.into_iter().rev().collect());
            prop_assert_eq!(&table[..rows.min(table.len())], rules.table(backwards.enumerate().rev(), rows));
        }
    }
}
