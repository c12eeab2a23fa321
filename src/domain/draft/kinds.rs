//! The kinds of question by name, and turning one into another without retyping.

use serde::{Deserialize, Serialize};

use super::rows;
use crate::domain::{
    number::Amount,
    quiz::{Kind, Part, Question, Round, Style},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KindName {
    #[default]
    Choice,
    Multi,
    TrueFalse,
    Text,
    Number,
    Order,
    Match,
    Parts,
    Poll,
    Slide,
}

impl KindName {
    pub const ALL: [Self; 10] = [
        Self::Choice,
        Self::Multi,
        Self::TrueFalse,
        Self::Text,
        Self::Number,
        Self::Order,
        Self::Match,
        Self::Parts,
        Self::Poll,
        Self::Slide,
    ];

    pub fn of(kind: &Kind) -> Self {
        match kind {
            Kind::Choice { .. } => Self::Choice,
            Kind::Multi { .. } => Self::Multi,
            Kind::TrueFalse { .. } => Self::TrueFalse,
            Kind::Text { .. } => Self::Text,
            Kind::Number { .. } => Self::Number,
            Kind::Order { .. } => Self::Order,
            Kind::Match { .. } => Self::Match,
            Kind::Parts { .. } => Self::Parts,
            Kind::Poll { .. } => Self::Poll,
            Kind::Slide => Self::Slide,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Choice => "Choice",
            Self::Multi => "Several right",
            Self::TrueFalse => "True or false",
            Self::Text => "Typed",
            Self::Number => "Number",
            Self::Order => "Put in order",
            Self::Match => "Match pairs",
            Self::Parts => "Multi-part",
            Self::Poll => "Poll",
            Self::Slide => "Slide",
        }
    }

    /// How many empty rows a new question of this kind starts with.
    fn starting_rows(self) -> usize {
        match self {
            Self::Choice | Self::Multi | Self::Poll => 4,
            Self::Order | Self::Match => 3,
            Self::Parts => 2,
            Self::Text => 1,
            Self::TrueFalse | Self::Number | Self::Slide => 0,
        }
    }
}

pub fn first_question() -> Question {
    blank(KindName::Choice)
}

fn blank(kind: KindName) -> Question {
    let mut question = Question::new("", Kind::Slide);
    convert(&mut question, kind);
    question
}

/// An empty question for position `at` of `round`: like the last scored one before it, or usual for the round's style.
pub fn next_in(round: &Round, at: usize) -> Question {
    match (round.questions[..at].iter().rfind(|question| question.kind.is_scored()), round.style) {
        (Some(model), _) => blank_like(model),
        (None, Style::Timed) => first_question(),
        (None, Style::Sheet) => blank(KindName::Text),
    }
}

/// An empty question with the kind, time, points and part labels of `model`, as a round's questions tend to have.
pub fn blank_like(model: &Question) -> Question {
    let mut blank = Question { seconds: model.seconds, points: model.points, ..blank(KindName::of(&model.kind)) };
    if let (Kind::Parts { parts: labelled, any_order: false, .. }, Kind::Parts { parts, .. }) =
        (&model.kind, &mut blank.kind)
    {
        *parts = labelled.iter().map(|part| Part { label: part.label.clone(), accept: vec![String::new()] }).collect();
    }
    blank
}

/// Changes a question's kind, keeping whatever the new kind has a place for.
pub fn convert(question: &mut Question, to: KindName) {
    if KindName::of(&question.kind) == to {
        return;
    }
    let old = &question.kind;
    let answers = answers(old);
    let (mut lines, correct) = match old {
        Kind::Choice { options, correct } | Kind::Multi { options, correct } => (options.clone(), correct.clone()),
        Kind::Poll { options: lines } | Kind::Order { items: lines } => (lines.clone(), Vec::new()),
        Kind::Text { .. } | Kind::Number { .. } => {
            let answer = Vec::from_iter(answers.first().cloned());
            let correct = (0..answer.len()).collect();
            (answer, correct)
        }
        _ => (rows::first_cells(old), Vec::new()),
    };
    if lines.iter().all(String::is_empty) && question.option_media.is_empty() {
        lines.clear();
    }
    let written = if matches!(to, KindName::Text | KindName::Parts) { answers.len() } else { lines.len() };
    let count = if written < 2 { to.starting_rows() } else { written };
    let padded = |lines: Vec<String>| lines.into_iter().chain(std::iter::repeat(String::new())).take(count);
    question.kind = match to {
        KindName::Choice => Kind::Choice { options: padded(lines).collect(), correct },
        KindName::Multi => Kind::Multi { options: padded(lines).collect(), correct },
        KindName::Poll => Kind::Poll { options: padded(lines).collect() },
        KindName::Order => Kind::Order { items: padded(lines).collect() },
        KindName::Match => Kind::Match { pairs: padded(lines).map(|left| (left, String::new())).collect() },
        KindName::Text => Kind::Text { accept: padded(answers).collect() },
        KindName::Parts => {
            let parts = padded(answers).map(|answer| Part { label: String::new(), accept: vec![answer] }).collect();
            Kind::Parts { parts, any_order: false, ask: None }
        }
        KindName::TrueFalse => {
            Kind::TrueFalse { answer: !answers.iter().any(|answer| answer.eq_ignore_ascii_case("false")) }
        }
        KindName::Number => {
            let value = answers.iter().find_map(|answer| Amount::read(answer)).unwrap_or_default();
            Kind::Number { value, margin: Amount::ZERO, nearest: false }
        }
        KindName::Slide => Kind::Slide,
    };
    question.option_media.truncate(question.kind.options().len());
    // A longer list of spellings or parts than the new kind can hold could not be saved.
    while rows::count(&question.kind) > rows::most(&question.kind) {
        rows::remove(question, rows::count(&question.kind) - 1);
    }
}

/// The right answers that have been written so far, bare.
fn answers(kind: &Kind) -> Vec<String> {
    let mut answers = match kind {
        Kind::Choice { .. } | Kind::Multi { .. } => kind.answer_lines(),
        Kind::Number { value, .. } if *value != Amount::ZERO => vec![value.to_string()],
        Kind::Poll { .. } | Kind::Match { .. } => Vec::new(),
        _ => rows::first_cells(kind),
    };
    answers.retain(|answer| !answer.is_empty());
    answers
}
