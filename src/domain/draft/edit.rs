//! The smallest changes to a quiz. Each gives back its opposite, so undo costs no copy of a large quiz.

use std::mem::{replace, take};

use super::{Place, Spot};
use crate::domain::quiz::{Question, Quiz, Round, TieBreak};

#[derive(Clone, Debug)]
pub enum Edit {
    Quiz(Quiz),
    Title(String),
    TieBreak(Option<TieBreak>),
    /// Everything about a round but its questions.
    Settings(usize, Round),
    Question(Spot, Box<Question>),
    InsertRound(usize, Round),
    RemoveRound(usize),
    MoveRound {
        from: usize,
        to: usize,
    },
    InsertQuestion(Spot, Box<Question>),
    RemoveQuestion(Spot),
    MoveQuestion {
        from: Spot,
        to: Spot,
    },
}

impl Edit {
    /// Applies the edit and gives its opposite.
    pub fn apply(self, quiz: &mut Quiz) -> Self {
        let rounds = &mut quiz.rounds;
        match self {
            Self::Quiz(other) => Self::Quiz(replace(quiz, other)),
            Self::Title(title) => Self::Title(replace(&mut quiz.title, title)),
            Self::TieBreak(tie_break) => Self::TieBreak(replace(&mut quiz.tie_break, tie_break)),
            Self::Settings(at, settings) => {
                let questions = take(&mut rounds[at].questions);
                Self::Settings(at, replace(&mut rounds[at], Round { questions, ..settings }))
            }
            Self::Question(spot, question) => {
                Self::Question(spot, Box::new(replace(&mut rounds[spot.round].questions[spot.at], *question)))
            }
            Self::InsertRound(at, round) => {
                rounds.insert(at, round);
                Self::RemoveRound(at)
            }
            Self::RemoveRound(at) => Self::InsertRound(at, rounds.remove(at)),
            Self::MoveRound { from, to } => {
                let round = rounds.remove(from);
                rounds.insert(to, round);
                Self::MoveRound { from: to, to: from }
            }
            Self::InsertQuestion(spot, question) => {
                rounds[spot.round].questions.insert(spot.at, *question);
                Self::RemoveQuestion(spot)
            }
            Self::RemoveQuestion(spot) => {
                Self::InsertQuestion(spot, Box::new(rounds[spot.round].questions.remove(spot.at)))
            }
            Self::MoveQuestion { from, to } => {
                let question = rounds[from.round].questions.remove(from.at);
                rounds[to.round].questions.insert(to.at, question);
                Self::MoveQuestion { from: to, to: from }
            }
        }
    }

    /// What the edit acts on, if that is there before it is applied.
    pub fn subject(&self) -> Option<Place> {
        match *self {
            Self::Title(_) => Some(Place::Quiz),
            Self::TieBreak(_) => Some(Place::TieBreak),
            Self::Settings(at, _) | Self::RemoveRound(at) | Self::MoveRound { from: at, .. } => Some(Place::Round(at)),
            Self::Question(spot, _) | Self::RemoveQuestion(spot) | Self::MoveQuestion { from: spot, .. } => {
                Some(Place::Question(spot))
            }
            Self::Quiz(_) | Self::InsertRound(..) | Self::InsertQuestion(..) => None,
        }
    }
}

impl Round {
    /// The round without its questions.
    pub fn settings(&self) -> Self {
        Self { title: self.title.clone(), questions: Vec::new(), ..*self }
    }
}
