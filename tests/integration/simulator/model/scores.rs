//! The totals, counted from nothing each time.

use pub_trivia::domain::{
    answer::Answer,
    ids::{Index, Seat},
    night::Night,
    quiz::Scoring,
};
use serde_json::{Value, json};

use super::Model;
use crate::fixture::{merged, questions::text};

/// Of the words that the dice type, one is right, one is a near miss, and one is right only under a new key.
const RIGHT: &str = "rimaq";
const NEAR_MISS: &str = "rimac";

pub fn scorable_question(index: Index, points: usize) -> Value {
    merged(
        text(RIGHT),
        json!({"prompt": format!("Prompt {index}?"), "fact": format!("Fact {index}."), "points": points}),
    )
}

impl Model {
    /// How much of the question this word earns; `None` while it waits to be marked.
    fn share(&self, index: Index, word: &str) -> Option<f64> {
        let ruled = self.ruled();
        let accepts = |word: &str| ruled.key_accepts(index, word).unwrap_or(word == RIGHT);
        ruled.mark(index, word).or((word != NEAR_MISS || !accepts(RIGHT)).then(|| f64::from(accepts(word))))
    }

    fn won(&self, index: Index, seat: Seat, scoring: Scoring, night: &Night) -> f64 {
        let given = self.counting(index).and_then(|asking| asking.answers.get(&seat));
        let share = match given.map(|given| &given.answer) {
            Some(Answer::Text(word)) => self.share(index, &word.to_lowercase()),
            _ => Some(0.),
        };
        let question = &night.slots()[index].question;
        let points = question.points.to_f64() * share.unwrap_or(0.);
        match scoring {
            Scoring::Flat => points,
            Scoring::Speed => {
                let window = f64::from(question.seconds) * 1_000.;
                let elapsed = given.map_or(0., |given| given.elapsed as f64).min(window);
                (points * (2. * window - elapsed) / window).round() / 2.
            }
            Scoring::Wager => {
                let stake = self.teams[seat].stakes.get(&index).map_or(0., |stake| stake.to_f64());
                share.map_or(0., |share| stake * (2. * share - 1.))
            }
        }
    }

    fn round_score(&self, round: usize, seat: Seat, night: &Night) -> f64 {
        let plan = &night.plan.rounds[round];
        let counted = || plan.questions.clone().filter(|&index| self.counts(index));
        let passed = |index| self.counting(index).is_none() && (self.is_over() || Some(index) < self.furthest(night));
        let over = plan.questions.clone().all(|index| self.counts(index) || self.is_void(index) || passed(index));
        let on_paper = self.ruled().paper_score(seat, round).filter(|_| over && counted().next().is_some());
        on_paper.unwrap_or_else(|| counted().map(|index| self.won(index, seat, plan.scoring, night)).sum())
    }

    fn total(&self, seat: Seat, night: &Night) -> f64 {
        let (rounds, ruled) = (&night.plan.rounds, self.ruled());
        let last = rounds.iter().rposition(|round| night.plan.options.jokers && round.scoring != Scoring::Wager);
        let doubled = ruled.joker(seat).or(self.teams[seat].joker).or(last);
        let scores = (0..rounds.len()).chain(doubled).map(|round| self.round_score(round, seat, night));
        scores.sum::<f64>() + ruled.adjustment(seat)
    }

    pub(super) fn compare_scores(&self, night: &Night) {
        let playing = (0..self.teams.len()).filter(|&seat| !self.teams[seat].removed);
        let totals = Vec::from_iter(playing.map(|seat| (seat, self.total(seat, night))));
        let standings = night.standings();
        assert_eq!(standings.rows.len(), totals.len(), "the teams in the standings");
        let tie_broken = night.slots().len() > night.plan.question_count();
        for &(seat, total) in &totals {
            let row = standings.row(seat).expect("a row for each team");
            assert_eq!(row.score.to_f64(), total, "the total of seat {seat}");
            let ahead = totals.iter().filter(|other| other.1 > total).count();
            let level = if tie_broken { totals.iter().filter(|other| other.1 == total).count() } else { 1 };
            let places = ahead + 1..=ahead + level;
            assert!(!standings.scored || places.contains(&(row.rank as usize)), "the rank of seat {seat}");
        }
    }
}
