//! A quiz as a host writes it. This is also its JSON format: what is left out takes a default.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{ids::MediaId, limits, media::Media, number::Amount, points::Points, text};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Quiz {
    pub title: String,
    pub rounds: Vec<Round>,
    /// Offered to the host if teams finish level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<TieBreak>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    pub title: String,
    pub style: Style,
    pub scoring: Scoring,
    /// A sheet round whose questions all appear at once.
    #[serde(skip_serializing_if = "is_default")]
    pub handout: bool,
    /// The break that follows this round; 0 for none.
    #[serde(skip_serializing_if = "is_default")]
    pub break_minutes: u32,
    pub questions: Vec<Question>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Each question has its own window and its own reveal.
    #[default]
    Timed,
    /// Teams edit their answers until pens-down.
    Sheet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    #[default]
    Flat,
    /// Full points at once, falling to half at the deadline. A sheet has no deadline, so it scores flat.
    Speed,
    /// Before each question a team stakes up to its points, then wins or loses the stake.
    Wager,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    #[serde(default)]
    pub prompt: String,
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(default = "Question::default_seconds")]
    pub seconds: u32,
    /// For `match` and `parts`, the points for each pair or part.
    #[serde(default = "Question::default_points")]
    pub points: Points,
    /// For the host's eyes only.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// Shown to the room at the reveal.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fact: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub media: Option<Media>,
    /// By position in `Kind::options`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub option_media: Vec<Option<Media>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reveal_media: Option<Media>,
}

/// How a question is answered, and its answer key.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    /// Pick one option. Any of `correct` is right.
    Choice {
        options: Vec<String>,
        correct: Vec<usize>,
    },
    /// Pick every option in `correct`, and no other.
    Multi {
        options: Vec<String>,
        correct: Vec<usize>,
    },
    TrueFalse {
        answer: bool,
    },
    Text {
        accept: Vec<String>,
    },
    Number {
        value: Amount,
        #[serde(default, skip_serializing_if = "is_default")]
        margin: Amount,
        /// The closest answer wins, however far off.
        #[serde(default, skip_serializing_if = "is_default")]
        nearest: bool,
    },
    /// `items` are in the right order; players get them shuffled.
    Order {
        items: Vec<String>,
    },
    /// Players get the right-hand sides shuffled.
    Match {
        pairs: Vec<(String, String)>,
    },
    Parts {
        parts: Vec<Part>,
        /// Any box may hold any part's answer, each counting once: "name three".
        #[serde(default, skip_serializing_if = "is_default")]
        any_order: bool,
        /// With `any_order`, how many of the parts to ask for: "name three of the seven". Left out, all of them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ask: Option<usize>,
    },
    Poll {
        options: Vec<String>,
    },
    Slide,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    pub accept: Vec<String>,
}

/// A nearest-number question that orders tied teams and adds no points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TieBreak {
    pub prompt: String,
    pub value: Amount,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn option_letter(at: usize) -> char {
    char::from(b'A' + (at % 26) as u8)
}

impl Quiz {
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.rounds.iter().flat_map(|round| &round.questions)
    }

    /// The title, or what stands in for a missing one.
    pub fn name(&self) -> &str {
        if self.title.trim().is_empty() { "Untitled quiz" } else { &self.title }
    }

    /// The same quiz under a title that tells it from the original.
    pub fn into_copy(self) -> Self {
        const SUFFIX: &str = " (copy)";
        let kept: String = self.name().chars().take(limits::TITLE_CHARS - SUFFIX.len()).collect();
        Self { title: kept + SUFFIX, ..self }
    }

    pub fn media_ids(&self) -> BTreeSet<MediaId> {
        self.questions().flat_map(Question::all_media).map(|media| media.id).collect()
    }
}

impl TieBreak {
    pub fn into_question(self) -> Question {
        let kind = Kind::Number { value: self.value, margin: Amount::ZERO, nearest: true };
        Question { points: Points::ZERO, ..Question::new(self.prompt, kind) }
    }
}

impl Question {
    pub fn is_slide(&self) -> bool {
        self.kind == Kind::Slide
    }

    pub fn new(prompt: impl Into<String>, kind: Kind) -> Self {
        Self {
            prompt: prompt.into(),
            kind,
            seconds: Self::default_seconds(),
            points: Self::default_points(),
            notes: String::new(),
            fact: String::new(),
            media: None,
            option_media: Vec::new(),
            reveal_media: None,
        }
    }

    fn default_seconds() -> u32 {
        15
    }

    pub fn default_points() -> Points {
        Points::ONE
    }

    /// Asks nothing, in words or in media.
    pub fn is_blank(&self) -> bool {
        text::is_blank(&self.prompt) && self.media.is_none()
    }

    /// The media that appears with the question, before its reveal.
    pub fn asking_media(&self) -> impl Iterator<Item = &Media> {
        self.media.iter().chain(self.option_media.iter().flatten())
    }

    pub fn all_media(&self) -> impl Iterator<Item = &Media> {
        self.asking_media().chain(&self.reveal_media)
    }
}

impl Kind {
    pub const TRUE_FALSE: [&str; 2] = ["True", "False"];

    /// The written options of a choice, a multi or a poll.
    pub fn options(&self) -> &[String] {
        match self {
            Self::Choice { options, .. } | Self::Multi { options, .. } | Self::Poll { options } => options,
            _ => &[],
        }
    }

    /// An option's words, or its letter where it is only a picture.
    pub fn option_name(&self, at: usize) -> String {
        match (self, self.options().get(at)) {
            (Self::TrueFalse { .. }, _) => Self::TRUE_FALSE[at.min(1)].into(),
            (_, Some(written)) if !written.trim().is_empty() => written.clone(),
            _ => option_letter(at).into(),
        }
    }

    pub fn is_scored(&self) -> bool {
        !matches!(self, Self::Poll { .. } | Self::Slide)
    }

    /// How many separately marked pieces an answer has.
    pub fn part_count(&self) -> usize {
        match self {
            Self::Poll { .. } | Self::Slide => 0,
            Self::Match { pairs } => pairs.len(),
            Self::Parts { parts, any_order, ask } => ask.filter(|_| *any_order).unwrap_or(parts.len()),
            _ => 1,
        }
    }

    /// The options that are right, in order.
    pub fn right_options(&self) -> Vec<usize> {
        match self {
            Self::Choice { options, correct } | Self::Multi { options, correct } => {
                (0..options.len()).filter(|at| correct.contains(at)).collect()
            }
            Self::TrueFalse { answer } => vec![usize::from(!answer)],
            _ => Vec::new(),
        }
    }

    /// What players get in a random order.
    pub fn items_to_shuffle(&self) -> Vec<String> {
        match self {
            Self::Order { items } => items.clone(),
            Self::Match { pairs } => pairs.iter().map(|(_, right)| right.clone()).collect(),
            _ => Vec::new(),
        }
    }

    /// The right answer as a host would read it out, a line for each part.
    pub fn answer_lines(&self) -> Vec<String> {
        let first = |accept: &[String]| accept.first().cloned().unwrap_or_default();
        match self {
            Self::Choice { .. } | Self::Multi { .. } | Self::TrueFalse { .. } => {
                self.right_options().into_iter().map(|at| self.option_name(at)).collect()
            }
            Self::Text { accept } => vec![first(accept)],
            Self::Number { value, margin, nearest: false } if *margin > Amount::ZERO => {
                vec![format!("{value} (±{margin})")]
            }
            Self::Number { value, .. } => vec![value.to_string()],
            Self::Order { items } => items.clone(),
            Self::Match { pairs } => pairs.iter().map(|(left, right)| format!("{left} → {right}")).collect(),
            Self::Parts { parts, .. } => parts
                .iter()
                .map(|part| match part.label.as_str() {
                    "" => first(&part.accept),
                    label => format!("{label}: {}", first(&part.accept)),
                })
                .collect(),
            Self::Poll { .. } | Self::Slide => Vec::new(),
        }
    }
}
