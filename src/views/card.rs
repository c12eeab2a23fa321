//! The parts of a view that phones and the screen have in common.

use serde::{Deserialize, Serialize};

use crate::domain::{
    draft::kinds::KindName,
    ids::{Index, Millis},
    media::Media,
    night::{Attempt, Clock, Night},
    quiz::{Kind, Question, is_default},
};

/// A question as it is put. It has no field for the key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// Its place in its round, from 1; 0 for a tie-break.
    #[serde(rename = "n")]
    pub place: usize,
    /// How many of the places before it are slides, which take no number.
    #[serde(skip_serializing_if = "is_default")]
    pub slides: usize,
    /// How many times it has been asked before.
    #[serde(skip_serializing_if = "is_default")]
    pub reruns: Attempt,
    pub prompt: String,
    #[serde(skip_serializing_if = "is_default")]
    pub form: KindName,
    /// The options, or the shuffled items or right-hand sides. True and false are in the reader's language, so not here.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<String>,
    /// The left-hand sides, or a label for each part.
    #[serde(skip_serializing_if = "is_default")]
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub media: Option<Media>,
    #[serde(skip_serializing_if = "is_default")]
    pub option_media: Vec<Option<Media>>,
}

impl Card {
    /// It stands in no round, like a tie-break.
    pub fn new(question: &Question, shuffled: &[String]) -> Self {
        let kind = &question.kind;
        let labels = match kind {
            Kind::Match { pairs } => pairs.iter().map(|(left, _)| left.clone()).collect(),
            Kind::Parts { any_order: true, .. } => vec![String::new(); kind.part_count()],
            Kind::Parts { parts, .. } => parts.iter().map(|part| part.label.clone()).collect(),
            _ => Vec::new(),
        };
        Self {
            place: 0,
            slides: 0,
            reruns: 0,
            prompt: question.prompt.clone(),
            form: KindName::of(kind),
            options: [kind.options(), shuffled].concat(),
            labels,
            media: question.media.clone(),
            option_media: question.option_media.clone(),
        }
    }

    pub fn of(night: &Night, index: Index) -> Self {
        let slot = &night.slots()[index];
        let card = Self { reruns: night.attempt(index).saturating_sub(1), ..Self::new(&slot.question, &slot.shuffled) };
        card.standing(night.round_of(index).map_or(0, |round| index - round.questions.start + 1), night.number(index))
    }

    pub fn standing(self, place: usize, number: Option<usize>) -> Self {
        Self { place, slides: number.map_or(0, |number| place - number), ..self }
    }

    /// What the room calls it. A slide and a tie-break have no number.
    pub fn number(&self) -> Option<usize> {
        (self.place > 0 && self.form != KindName::Slide).then(|| self.place - self.slides)
    }
}

/// What a reveal adds to a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Solution {
    /// A line for each part.
    pub answer: Vec<String>,
    /// Given where the lines are not the author's own words, so that a phone can put them in its language.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<KindName>,
    #[serde(skip_serializing_if = "is_default")]
    pub fact: String,
    #[serde(skip_serializing_if = "is_default")]
    pub media: Option<Media>,
}

impl Solution {
    /// `None` until the reveal, and for a question that was struck out.
    pub fn of(night: &Night, index: Index) -> Option<Self> {
        night.counts(index).then(|| Self::new(&night.slots()[index].question, night.kind(index)))
    }

    /// `key` is the question's own, unless the host has corrected it.
    pub fn new(question: &Question, key: &Kind) -> Self {
        Self {
            answer: key.answer_lines(),
            form: Some(KindName::of(key)).filter(|form| matches!(form, KindName::TrueFalse | KindName::Number)),
            fact: question.fact.clone(),
            media: question.reveal_media.clone(),
        }
    }
}

/// Counts down by the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Countdown {
    pub ends_at: Millis,
    /// The whole window; 0 for a break.
    pub total: Millis,
    #[serde(skip_serializing_if = "is_default")]
    pub paused_at: Option<Millis>,
}

impl Countdown {
    pub fn until(ends_at: Millis) -> Self {
        Self { ends_at, ..Self::default() }
    }

    pub fn left(self, now: Millis) -> Millis {
        (self.ends_at - self.paused_at.unwrap_or(now)).max(0)
    }

    /// Rounded up: `9`, or `2:05` from a minute and a half.
    pub fn reading(self, now: Millis) -> String {
        let seconds = (self.left(now) + 999) / 1_000;
        if seconds < 90 && self.total > 0 {
            seconds.to_string()
        } else {
            format!("{}:{:02}", seconds / 60, seconds % 60)
        }
    }
}

impl From<Clock> for Countdown {
    fn from(Clock { ends_at, total, paused_at }: Clock) -> Self {
        Self { ends_at, total, paused_at }
    }
}
