//! What a host is sent about their quizzes and their library.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::domain::{
    ids::{MediaId, Millis, QuizId, VenueId},
    limits,
    quiz::{Question, Quiz},
    quiz_check, running_time,
};

/// Goes up by one with each save of a quiz.
pub type Revision = i32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredQuiz {
    pub quiz: Quiz,
    pub revision: Revision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreatedQuiz {
    pub quiz_id: QuizId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub revision: Revision,
    /// What the quiz refers to that is not stored.
    pub missing_media: BTreeSet<MediaId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenedQuiz {
    pub quiz: Quiz,
    #[serde(flatten)]
    pub saved: Saved,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuizSummary {
    pub id: QuizId,
    pub title: String,
    pub outline: Outline,
    pub updated_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub rounds: usize,
    /// With its slides.
    pub questions: usize,
    #[serde(default)]
    pub slides: usize,
    pub minutes: u32,
    /// With any, the quiz is a draft that cannot be played yet.
    pub problems: usize,
}

impl Outline {
    /// Too long for one night: a store of questions for the library.
    pub fn is_bank(self) -> bool {
        self.questions > limits::SESSION_QUESTIONS
    }

    pub fn is_playable(self) -> bool {
        self.problems == 0 && !self.is_bank()
    }

    pub fn of(quiz: &Quiz, missing_media: &BTreeSet<MediaId>) -> Self {
        Self {
            rounds: quiz.rounds.len(),
            questions: quiz.questions().count(),
            slides: quiz.questions().filter(|question| question.is_slide()).count(),
            minutes: running_time::minutes(quiz),
            problems: quiz_check::problems_without(quiz, missing_media).len(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LibraryResults {
    /// The host's venues, the one that played last first.
    pub venues: Vec<(VenueId, String)>,
    /// The venue that `heard` speaks of.
    pub venue_id: Option<VenueId>,
    pub questions: Vec<LibraryQuestion>,
    pub rounds: Vec<LibraryRound>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LibraryQuestion {
    pub question: Question,
    pub quiz_title: String,
    pub round_title: String,
    /// The day on which the venue last heard it, as "3 Mar 2026".
    pub heard: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LibraryRound {
    pub quiz_id: QuizId,
    pub revision: Revision,
    pub position: u16,
    pub quiz_title: String,
    pub title: String,
    pub questions: usize,
    /// How many of its questions the venue has heard.
    pub heard: usize,
}
