//! The table by round, how hard each question proved, and past nights.

use serde::{Deserialize, Serialize};

use super::{host_words, teams::Named};
use crate::domain::{
    ids::{Index, SessionId},
    marking::Verdict,
    night::Night,
    points::Points,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub rounds: Vec<String>,
    /// Best first.
    pub rows: Vec<ResultRow>,
    /// Those that count, in order.
    pub questions: Vec<QuestionResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultRow {
    /// `None` until something is scored.
    pub rank: Option<u32>,
    pub team: Named,
    pub table: String,
    /// With the joker's round already doubled.
    pub rounds: Vec<Points>,
    pub joker: Option<usize>,
    pub adjustment: Points,
    pub total: Points,
    /// A tie-break set it apart from a team with the same total.
    pub tie_broken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionResult {
    pub index: Index,
    pub place: String,
    pub prompt: String,
    pub answer: String,
    /// The teams that it was put to.
    pub teams: usize,
    pub right: usize,
    pub partly_right: usize,
    /// The share of the marks on offer that the room won.
    pub percent: usize,
}

impl Results {
    pub fn of(night: &Night) -> Self {
        let standings = night.standings();
        let rows = standings.rows.chunk_by(|one, other| one.score == other.score).flat_map(|level| {
            let tie_broken = standings.scored && level.iter().any(|row| row.rank != level[0].rank);
            level.iter().map(move |row| ResultRow {
                rank: standings.scored.then_some(row.rank),
                team: Named::of(night, row.seat),
                table: night.roster().all()[row.seat].table.label.clone(),
                rounds: standings.rounds_of(row.seat).collect(),
                joker: night.joker_round(row.seat),
                adjustment: night.adjustment(row.seat),
                total: row.score,
                tie_broken,
            })
        });
        Self {
            rounds: host_words::round_names(night),
            rows: rows.collect(),
            questions: night.scored_questions().map(|index| QuestionResult::of(night, index)).collect(),
        }
    }
}

impl QuestionResult {
    fn of(night: &Night, index: Index) -> Self {
        let (slot, kind, tally) = (&night.slots()[index], night.kind(index), night.tally(index));
        let outcomes = || {
            let there = night.roster().playing().filter(|&(seat, team)| {
                let answered = !tally.outcome(seat).verdicts.is_empty();
                night.plays(index, seat) && (answered || Some(team.extras.first_round) <= slot.round)
            });
            there.map(|(seat, _)| tally.outcome(seat))
        };
        let teams = outcomes().count();
        let won: i64 =
            outcomes().flat_map(|outcome| outcome.verdicts.iter().flatten()).map(|verdict| verdict.halves()).sum();
        let on_offer = 2 * teams * kind.part_count();
        Self {
            index,
            place: host_words::place(night, index),
            prompt: slot.question.prompt.clone(),
            answer: kind.answer_lines().join("; "),
            teams,
            right: tally.right_count(),
            partly_right: outcomes().filter(|outcome| outcome.verdict() == Some(Verdict::Half)).count(),
            percent: (100 * won as usize + on_offer / 2).checked_div(on_offer).unwrap_or(0),
        }
    }
}

/// A line in the list of a host's nights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastNight {
    pub id: SessionId,
    pub title: String,
    pub venue: String,
    /// By the venue's clock.
    pub date: String,
    pub running: bool,
    pub teams: usize,
    /// The first few of those in first place, how many they are, and their score. `None` if nobody scored.
    pub winners: Option<(Vec<String>, usize, Points)>,
}
