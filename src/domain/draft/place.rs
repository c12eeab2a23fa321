//! Places in a quiz, and the outline that lists them a row each: the quiz, each round with its questions, the tie-break.

use crate::domain::{
    quiz::{Question, Quiz, Round},
    quiz_check::{self, Problem},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    #[default]
    Quiz,
    Round(usize),
    Question(Spot),
    TieBreak,
}

/// A question's round, and its position there, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub round: usize,
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    pub fn step(self, from: usize) -> Option<usize> {
        match self {
            Self::Up => from.checked_sub(1),
            Self::Down => Some(from + 1),
        }
    }
}

impl Place {
    pub fn of(problem: &Problem, quiz: &Quiz) -> Self {
        match (problem.round, problem.question) {
            (Some(round), Some(at)) => Self::Question(Spot { round, at }),
            (Some(round), None) => Self::Round(round),
            (None, _) if quiz_check::tie_break_problem(quiz).is_err_and(|found| found == problem.message) => {
                Self::TieBreak
            }
            (None, _) => Self::Quiz,
        }
    }

    pub fn at_row(quiz: &Quiz, row: usize) -> Option<Self> {
        let Some(mut row) = row.checked_sub(1) else { return Some(Self::Quiz) };
        for (round, written) in quiz.rounds.iter().enumerate() {
            match row.checked_sub(rows_of(written)) {
                Some(later) => row = later,
                None if row == 0 => return Some(Self::Round(round)),
                None => return Some(Self::Question(Spot { round, at: row - 1 })),
            }
        }
        (row == 0).then_some(Self::TieBreak)
    }

    pub fn row(self, quiz: &Quiz) -> usize {
        let heading = |round: usize| 1 + quiz.rounds.iter().take(round).map(rows_of).sum::<usize>();
        match self {
            Self::Quiz => 0,
            Self::Round(round) => heading(round),
            Self::Question(spot) => heading(spot.round) + 1 + spot.at,
            Self::TieBreak => heading(quiz.rounds.len()),
        }
    }

    pub fn round(self) -> Option<usize> {
        match self {
            Self::Round(round) | Self::Question(Spot { round, .. }) => Some(round),
            Self::Quiz | Self::TieBreak => None,
        }
    }

    pub fn question(self, quiz: &Quiz) -> Option<&Question> {
        let Self::Question(spot) = self else { return None };
        quiz.rounds.get(spot.round)?.questions.get(spot.at)
    }

    pub fn exists(self, quiz: &Quiz) -> bool {
        match self {
            Self::Quiz | Self::TieBreak => true,
            Self::Round(round) => round < quiz.rounds.len(),
            Self::Question(_) => self.question(quiz).is_some(),
        }
    }
}

impl Spot {
    pub(super) fn end_of(round: usize, quiz: &Quiz) -> Self {
        Self { round, at: quiz.rounds[round].questions.len() }
    }

    /// Where the question here ends up when it is moved just past `target`.
    pub(super) fn landing(self, target: Place, quiz: &Quiz) -> Option<Self> {
        match target {
            Place::Question(onto) if onto.round > self.round => Some(Self { at: onto.at + 1, ..onto }),
            Place::Question(onto) => Some(onto),
            Place::Round(round) if round > self.round || round == 0 => Some(Self { round, at: 0 }),
            Place::Round(round) => Some(Self::end_of(round - 1, quiz)),
            Place::Quiz | Place::TieBreak => None,
        }
    }
}

fn rows_of(round: &Round) -> usize {
    1 + round.questions.len()
}
