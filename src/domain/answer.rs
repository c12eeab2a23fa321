//! What a player sends.

use serde::{Deserialize, Serialize};

use super::{
    error::{Error, Result},
    limits,
    quiz::Kind,
    text,
};

/// Stands between the items of an order that is written out. Stored marks name such lines.
pub(super) const THEN: &str = " → ";

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// Options, from 0. True is 0 and false is 1.
    Choice(Vec<usize>),
    /// Typed words, or a number as it was typed.
    Text(String),
    /// For each place or left-hand side, which of the shuffled items goes there.
    Order(Vec<Option<usize>>),
    Parts(Vec<String>),
}

impl Answer {
    /// Nothing chosen or written: how a sheet's answer is rubbed out.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Choice(chosen) => chosen.is_empty(),
            Self::Text(typed) => typed.is_empty(),
            Self::Order(placed) => placed.iter().all(Option::is_none),
            Self::Parts(parts) => parts.iter().all(String::is_empty),
        }
    }

    /// A blank answer to the same question.
    pub fn blanked(&self) -> Self {
        match self {
            Self::Choice(_) => Self::Choice(Vec::new()),
            Self::Text(_) => Self::Text(String::new()),
            Self::Order(placed) => Self::Order(vec![None; placed.len()]),
            Self::Parts(parts) => Self::Parts(vec![String::new(); parts.len()]),
        }
    }

    /// Some of its boxes are still empty.
    pub fn has_gaps(&self) -> bool {
        match self {
            Self::Order(placed) => placed.contains(&None),
            Self::Parts(parts) => parts.iter().any(String::is_empty),
            _ => self.is_blank(),
        }
    }

    /// The answer in its one stored form, if it fits a question of this kind.
    pub fn fitted_to(self, kind: &Kind) -> Result<Self> {
        let chosen = |mut chosen: Vec<usize>, options: usize, most: usize| {
            chosen.sort_unstable();
            chosen.dedup();
            (chosen.len() <= most && chosen.iter().all(|&at| at < options)).then_some(Self::Choice(chosen))
        };
        let placed = |placed: Vec<Option<usize>>, count: usize| {
            (placed.len() == count && placed.iter().flatten().all(|&at| at < count)).then_some(Self::Order(placed))
        };
        let fitted = match (self, kind) {
            (Self::Choice(one), Kind::Choice { options, .. } | Kind::Poll { options }) => chosen(one, options.len(), 1),
            (Self::Choice(many), Kind::Multi { options, .. }) => chosen(many, options.len(), options.len()),
            (Self::Choice(one), Kind::TrueFalse { .. }) => chosen(one, 2, 1),
            (Self::Text(typed), Kind::Text { .. } | Kind::Number { .. }) => Some(Self::Text(written(&typed)?)),
            (Self::Order(order), Kind::Order { items }) => placed(order, items.len()),
            (Self::Order(order), Kind::Match { pairs }) => placed(order, pairs.len()),
            (Self::Parts(parts), Kind::Parts { .. }) if parts.len() == kind.part_count() => {
                Some(Self::Parts(parts.iter().map(|part| written(part)).collect::<Result<_>>()?))
            }
            _ => None,
        };
        fitted.ok_or_else(|| Error::invalid("That answer does not fit this question."))
    }

    /// The answer in words, a line for each marked piece. `shuffled` is what `Order` points into.
    pub fn lines(&self, kind: &Kind, shuffled: &[String]) -> Vec<String> {
        let item = |at: &Option<usize>| at.and_then(|at| shuffled.get(at)).map_or("", String::as_str);
        match (self, kind) {
            (Self::Choice(chosen), _) => {
                vec![chosen.iter().map(|&at| kind.option_name(at)).collect::<Vec<_>>().join(", ")]
            }
            (Self::Text(typed), _) => vec![typed.clone()],
            (Self::Order(placed), Kind::Match { .. }) => placed.iter().map(|at| item(at).into()).collect(),
            (Self::Order(placed), _) => vec![placed.iter().map(item).collect::<Vec<_>>().join(THEN)],
            (Self::Parts(parts), _) => parts.clone(),
        }
    }
}

fn written(typed: &str) -> Result<String> {
    text::optional_line("The answer", typed, limits::ANSWER_CHARS)
}
