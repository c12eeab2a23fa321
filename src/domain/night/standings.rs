//! Totals and ranks: the one function behind every close, correction and display.

use serde::{Deserialize, Serialize};

use super::{Entry, Night, Stage, StandingsPolicy, Wait};
use crate::domain::{ids::Seat, marking, points::Points, quiz::Kind};

pub struct Standings {
    /// Best first, without those who were removed.
    pub rows: Vec<Row>,
    /// False until a question or an adjustment counts. Until then a rank is only the order of arrival.
    pub scored: bool,
    /// Near misses on revealed questions that nobody has marked.
    pub unmarked: usize,
    pub paper_due: Vec<PaperDue>,
    /// By round, then seat, with jokers applied.
    by_round: Vec<Vec<Points>>,
    /// By seat, the place in `rows`.
    places: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub seat: Seat,
    pub score: Points,
    pub rank: u32,
}

/// A paper team's round score that the host should look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaperDue {
    pub seat: Seat,
    pub round: usize,
    /// It was typed in before a question in the round was voided or changed. Otherwise it is missing.
    pub recheck: bool,
}

impl Standings {
    pub fn row(&self, seat: Seat) -> Option<Row> {
        Some(self.rows[(*self.places.get(seat)?)?])
    }

    pub fn rounds_of(&self, seat: Seat) -> impl Iterator<Item = Points> {
        self.by_round.iter().map(move |round| round[seat])
    }

    /// What keeps these standings from the room.
    pub fn waiting_on(&self) -> Option<Wait> {
        let missing = self.paper_due.iter().any(|due| !due.recheck);
        (self.unmarked > 0).then_some(Wait::NearMisses).or(missing.then_some(Wait::PaperScores))
    }
}

impl Night {
    pub fn standings(&self) -> &Standings {
        self.standings.get_or_init(|| self.recount())
    }

    /// The rows that the room may see now, best first.
    pub fn public_rows(&self) -> &[Row] {
        let from_rank = match self.progress.stage {
            Stage::Standings | Stage::Ended => 1,
            Stage::Finale { rank } => rank,
            Stage::Question { index } | Stage::SheetReveal { index }
                if self.progress.standings == StandingsPolicy::EveryQuestion && self.counts(index) =>
            {
                1
            }
            _ => return &[],
        };
        let standings = self.standings();
        let shown = standings.scored && standings.waiting_on().is_none();
        if shown { &standings.rows[standings.rows.partition_point(|row| row.rank < from_rank)..] } else { &[] }
    }

    /// The round that this participant's joker doubles. One that was not played falls on the last.
    pub fn joker_round(&self, seat: Seat) -> Option<usize> {
        self.chosen_joker(seat).or_else(|| self.joker_rounds().next_back())
    }

    pub fn adjustment(&self, seat: Seat) -> Points {
        self.rulings().adjustments.get(&seat).copied().unwrap_or_default()
    }

    pub fn paper_score(&self, seat: Seat, round: usize) -> Option<Points> {
        self.rulings().paper.get(&(seat, round)).map(|&(points, _)| points)
    }

    /// Something in it has been scored, and nothing more will be.
    pub fn round_is_over(&self, round: usize) -> bool {
        let scored = || self.plan.rounds[round].questions.clone().filter(|&index| self.kind(index).is_scored());
        let passed =
            |index| self.asking(index).is_none() && (self.progress.is_over() || Some(index) < self.progress.current);
        let done = |index| self.counts(index) || self.is_void(index) || passed(index);
        self.round_has_started(round) && scored().any(|index| self.counts(index)) && scored().all(done)
    }

    fn recount(&self) -> Standings {
        let seats = self.roster.all().len();
        let mut by_round = vec![vec![Points::ZERO; seats]; self.plan.rounds.len()];
        for (index, round) in self.scored_questions().filter_map(|index| Some((index, self.slots[index].round?))) {
            let tally = self.tally(index);
            by_round[round].iter_mut().enumerate().for_each(|(seat, sum)| *sum += tally.outcome(seat).won);
        }
        let paper_due = self.add_paper_scores(&mut by_round);
        let last_joker = self.joker_rounds().next_back();
        for (seat, _) in self.roster.playing() {
            if let Some(round) = self.chosen_joker(seat).or(last_joker) {
                by_round[round][seat] = by_round[round][seat].share(2, 1);
            }
        }

        let total = |seat: Seat| by_round.iter().map(|round| round[seat]).sum::<Points>() + self.adjustment(seat);
        let mut rows: Vec<Row> =
            self.roster.playing().map(|(seat, _)| Row { seat, score: total(seat), rank: 0 }).collect();
        let scored = self.scored_questions().next().is_some() || !self.rulings().adjustments.is_empty();
        if scored {
            rank_by(&mut rows, 1, |row| -row.score);
            self.apply_tie_breaks(&mut rows);
        } else {
            rank_by(&mut rows, 1, |row| row.seat);
        }
        let mut places = vec![None; seats];
        rows.iter().enumerate().for_each(|(place, row)| places[row.seat] = Some(place));
        let unmarked = self.scored_questions().map(|index| self.tally(index).unmarked).sum();
        Standings { rows, scored, unmarked, paper_due, by_round, places }
    }

    /// Fills in the rounds that are over, and lists the scores that are missing or out of date.
    fn add_paper_scores(&self, by_round: &mut [Vec<Points>]) -> Vec<PaperDue> {
        let mut due = Vec::new();
        for (seat, team) in self.roster.playing().filter(|(_, team)| team.extras.paper) {
            for (round, scores) in by_round.iter_mut().enumerate().filter(|&(round, _)| self.round_is_over(round)) {
                match self.rulings().paper.get(&(seat, round)) {
                    Some(&(points, position)) => {
                        scores[seat] = points;
                        due.extend(self.round_changed_since(round, position).then_some(PaperDue {
                            seat,
                            round,
                            recheck: true,
                        }));
                    }
                    None if round >= team.extras.first_round => due.push(PaperDue { seat, round, recheck: false }),
                    None => {}
                }
            }
        }
        due
    }

    fn round_changed_since(&self, round: usize, position: usize) -> bool {
        let typed_at = self.log[position].made_at;
        let in_round =
            |entry: &Entry| entry.correction.question().is_some_and(|index| self.slots[index].round == Some(round));
        self.log.iter().enumerate().filter(|(_, entry)| in_round(entry)).any(|(at, entry)| match entry.undone_at {
            None => at > position,
            Some(undone_at) => at < position && undone_at >= typed_at,
        })
    }

    /// A tie-break orders a tie only if everyone in that tie played it.
    fn apply_tie_breaks(&self, rows: &mut [Row]) {
        for index in (self.plan.question_count()..self.slots.len()).filter(|&index| self.counts(index)) {
            let (Some(asking), &Kind::Number { value, .. }) = (self.asking(index), self.kind(index)) else { continue };
            for tie in rows.chunk_by_mut(|one, other| one.rank == other.rank) {
                if tie.iter().all(|row| self.plays(index, row.seat)) {
                    rank_by(tie, tie[0].rank, |row| {
                        let distance = asking
                            .answer_of(row.seat)
                            .and_then(|answer| marking::distance(answer, value, self.plan.notation));
                        (distance.is_none(), distance)
                    });
                }
            }
        }
    }
}

/// Sorts, lowest key first, and numbers from `first`. Equal keys share a rank: 1, 2, 2, 4.
fn rank_by<K: Ord>(rows: &mut [Row], first: u32, key: impl Fn(&Row) -> K) {
    rows.sort_by_key(&key);
    let mut rank = first;
    for tie in rows.chunk_by_mut(|one, other| key(one) == key(other)) {
        tie.iter_mut().for_each(|row| row.rank = rank);
        rank += tie.len() as u32;
    }
}
