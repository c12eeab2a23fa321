//! What the import page is told about a file, and what the host can say back.

use serde::{Deserialize, Serialize};

use crate::domain::{
    error::{Code, Error},
    ids::QuizId,
    limits,
    quiz::Quiz,
};

pub const PREVIEW_PATH: &str = "/host/import/preview";
pub const ACCEPT_PATH: &str = "/host/import/accept";
pub const TEMPLATE_PATH: &str = "/host/import/template.xlsx";

pub fn file_too_large() -> Error {
    let most = limits::IMPORT_FILE_BYTES / limits::MEGABYTE;
    Code::TooLarge.because(format!("A file can be up to {most} MB. Split it into parts."))
}

/// What a table's column holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Ignore,
    Round,
    Question,
    /// Written out or naming an option, whichever each row allows.
    Answer,
    AnswerText,
    RightOption,
    RightOptionFromZero,
    AlsoAccept,
    Option,
    Options,
    WrongOption,
    WrongOptions,
    Kind,
    Points,
    Seconds,
    Notes,
    Fact,
    Media,
}

impl Role {
    pub const LABELS: [(Self, &str); 18] = [
        (Self::Ignore, "Leave out"),
        (Self::Round, "Round"),
        (Self::Question, "Question"),
        (Self::Answer, "Answer"),
        (Self::AnswerText, "Answer, written out"),
        (Self::RightOption, "Right option: A or 1 is first"),
        (Self::RightOptionFromZero, "Right option: 0 is first"),
        (Self::AlsoAccept, "Also accept"),
        (Self::Option, "Option"),
        (Self::Options, "List of options"),
        (Self::WrongOption, "Wrong option"),
        (Self::WrongOptions, "List of wrong options"),
        (Self::Kind, "Type of question"),
        (Self::Points, "Points"),
        (Self::Seconds, "Seconds"),
        (Self::Notes, "Host's notes"),
        (Self::Fact, "Fact for the reveal"),
        (Self::Media, "Picture or clip"),
    ];

    /// Whether several columns can have it at once.
    pub fn can_repeat(self) -> bool {
        use Role::*;
        matches!(self, Ignore | AlsoAccept | Option | Options | WrongOption | WrongOptions | Notes | Fact | Media)
    }
}

/// How to read one table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    /// Which of the file's tables, from 0.
    pub table: usize,
    /// Whether it starts with a row of headings.
    pub headed: bool,
    /// From column A.
    pub roles: Vec<Role>,
}

impl Assignment {
    /// Takes `role` from any column that it cannot share it with.
    pub fn give(&mut self, column: usize, role: Role) {
        for (at, its) in self.roles.iter_mut().enumerate() {
            if at == column {
                *its = role;
            } else if *its == role && !role.can_repeat() {
                *its = Role::Ignore;
            }
        }
    }
}

/// A table as it was understood.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// The sheet's name; empty if the file is a single table.
    pub name: String,
    pub assignment: Assignment,
    /// Those that hold anything.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Column {
    /// From 0.
    pub at: usize,
    pub letter: String,
    pub heading: String,
    pub examples: Vec<String>,
}

/// Something in the file that was skipped or needs a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// Such as "Row 7"; empty for the file as a whole.
    pub place: String,
    /// The start of what stands there.
    pub excerpt: String,
    pub reason: String,
}

impl std::fmt::Display for Remark {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.place.as_str(), self.excerpt.as_str()) {
            ("", _) => write!(out, "{}", self.reason),
            (place, "") => write!(out, "{place}: {}", self.reason),
            (place, excerpt) => write!(out, "{place} ({excerpt}): {}", self.reason),
        }
    }
}

/// The first of what may be thousands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remarks {
    pub total: usize,
    pub first: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    /// Cut short if the quiz is long.
    pub quiz: Quiz,
    pub rounds: usize,
    pub questions: usize,
    pub skipped: Remarks,
    pub notes: Remarks,
    pub tables: Vec<Table>,
}

impl Preview {
    pub fn new(mut quiz: Quiz, skipped: Vec<Remark>, notes: Vec<Remark>, tables: Vec<Table>) -> Self {
        let (rounds, questions) = (quiz.rounds.len(), quiz.questions().count());
        let mut room = limits::IMPORT_PREVIEW_ROWS;
        quiz.rounds.retain_mut(|round| {
            round.questions.truncate(room);
            room -= round.questions.len();
            !round.questions.is_empty()
        });
        let [skipped, notes] = [skipped, notes].map(|all| Remarks {
            total: all.len(),
            first: all.into_iter().take(limits::IMPORT_PREVIEW_ROWS).collect(),
        });
        Self { quiz, rounds, questions, skipped, notes, tables }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Accepted {
    pub quiz_id: QuizId,
}

/// Sent beside the file, for a preview or to accept it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub file_name: String,
    /// In place of the title that the file gives.
    pub title: Option<String>,
    pub assignments: Vec<Assignment>,
}
