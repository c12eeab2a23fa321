//! The one error type: a stable code, and a message that says what to do next.

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidInput,
    Unauthorized,
    Forbidden,
    NotFound,
    SessionNotFound,
    /// The venue already has an unfinished session.
    SessionAlreadyOpen,
    TableAlreadyJoined,
    LateJoinClosed,
    NameTaken,
    SessionFull,
    /// The host took this participant out of the session.
    Removed,
    InvalidTransition,
    QuestionClosed,
    AlreadyAnswered,
    /// An edit named a revision that is no longer the latest.
    StaleRevision,
    TooLarge,
    RateLimited,
    Unavailable,
    Internal,
}

impl Code {
    pub fn http_status(self) -> u16 {
        match self {
            Self::InvalidInput => 400,
            Self::Unauthorized => 401,
            Self::Forbidden | Self::Removed => 403,
            Self::NotFound | Self::SessionNotFound => 404,
            Self::SessionAlreadyOpen
            | Self::TableAlreadyJoined
            | Self::LateJoinClosed
            | Self::NameTaken
            | Self::SessionFull
            | Self::InvalidTransition
            | Self::QuestionClosed
            | Self::AlreadyAnswered
            | Self::StaleRevision => 409,
            Self::TooLarge => 413,
            Self::RateLimited => 429,
            Self::Internal => 500,
            Self::Unavailable => 503,
        }
    }

    /// A fault is ours and may pass. Anything else is a refusal: an ordinary answer.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Unavailable | Self::Internal)
    }

    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), suggestion: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub code: Code,
    #[serde(default)]
    pub message: String,
    /// With `name_taken`, a name that is free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

impl Error {
    pub fn invalid(message: impl Into<String>) -> Self {
        Code::InvalidInput.because(message)
    }

    pub fn session_not_found() -> Self {
        Code::SessionNotFound.because("That quiz is not running. Scan the code on your table again.")
    }

    pub fn unavailable() -> Self {
        Code::Unavailable.because("The problem is on our side. Try again in a moment.")
    }

    pub fn internal() -> Self {
        Code::Internal.because("Something went wrong on our side. Nothing was changed.")
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
