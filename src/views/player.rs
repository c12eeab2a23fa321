//! What a phone is sent. Fields that are empty are left out, since every byte goes to every phone.

use serde::{Deserialize, Serialize};

use super::card::{Card, Countdown, Solution};
use crate::domain::{
    answer::Answer,
    ids::{Index, ParticipantId, SessionId},
    marking::Verdict,
    night::Table,
    points::Points,
    quiz::is_default,
};

/// A phone's claim to a participant, as it is kept in localStorage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedPlayer {
    pub session_id: SessionId,
    pub participant_id: ParticipantId,
    pub player_name: String,
}

/// Who a phone says it is: in calls, as a feed's first frame, and in its cookie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub session_id: SessionId,
    pub participant_id: ParticipantId,
}

impl Joined {
    pub fn claim(&self) -> Claim {
        Claim { session_id: self.session_id, participant_id: self.participant_id }
    }
}

impl SavedPlayer {
    pub fn claim(&self) -> Claim {
        Claim { session_id: self.session_id, participant_id: self.participant_id }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined {
    pub session_id: SessionId,
    pub participant_id: ParticipantId,
    pub player_name: String,
    pub reclaimed: bool,
    /// Where the team sits, which after a walk-in is not the code that it joined with.
    pub table_code: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TableState {
    pub open: bool,
}

/// `R` lets the server send a room that it has already encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerView<R = Room> {
    pub version: i64,
    pub phase: Phase,
    /// The question on show; on a sheet, the latest.
    pub index: Option<Index>,
    pub room: R,
    pub you: You,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Lobby,
    Round,
    Stakes,
    Question,
    PensDown,
    Reveal,
    Standings,
    Break,
    Finale,
    Ended,
}

/// The part that is the same on every phone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    /// The round's, or outside a round the quiz's.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// On a title card, the round's number from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub round: usize,
    /// How many questions the round has, not counting slides.
    #[serde(skip_serializing_if = "is_default")]
    pub of: usize,
    /// One, or a sheet's so far. A timed question's reveal does not repeat it.
    #[serde(skip_serializing_if = "is_default")]
    pub cards: Vec<Card>,
    /// Set for a sheet: the index of its first card.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<Index>,
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Option<Countdown>,
    #[serde(skip_serializing_if = "is_default")]
    pub solution: Option<Solution>,
    #[serde(skip_serializing_if = "is_default")]
    pub void: bool,
    /// Rank, name and score.
    #[serde(skip_serializing_if = "is_default")]
    pub top: Vec<(u32, String, Points)>,
    /// At a reveal, how many share the lead, if more than one does.
    #[serde(skip_serializing_if = "is_default")]
    pub tied: usize,
    /// The standings are waiting for the host's marks.
    #[serde(skip_serializing_if = "is_default")]
    pub marking: bool,
    /// Every round's title, where a joker can be played or a summary is shown.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Vec<String>,
    /// The rounds still open to a joker.
    #[serde(skip_serializing_if = "is_default")]
    pub joker_rounds: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub most_stake: Points,
    #[serde(skip_serializing_if = "is_default")]
    pub message: String,
}

/// The part that is this participant's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct You {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub name_held: bool,
    /// Sent when it has no card, or is not where the team first sat.
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<Table>,
    /// The question is not put to this participant.
    #[serde(skip_serializing_if = "is_default")]
    pub watching: bool,
    /// The answers that stand on the cards.
    #[serde(skip_serializing_if = "is_default")]
    pub written: Vec<Written>,
    /// At a reveal.
    #[serde(skip_serializing_if = "is_default")]
    pub mark: Option<Mark>,
    /// At a reveal, each piece of an answer that was not simply right.
    #[serde(skip_serializing_if = "is_default")]
    pub said: Vec<(String, Mark)>,
    /// With any joker.
    #[serde(skip_serializing_if = "is_default")]
    pub won: Points,
    /// The marks on this sheet's answers revealed so far.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    /// Rank and total, while the room may see them.
    #[serde(skip_serializing_if = "is_default")]
    pub standing: Option<(u32, Points)>,
    /// At the end, the score in each round.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Vec<Points>,
    #[serde(skip_serializing_if = "is_default")]
    pub adjustment: Points,
    #[serde(skip_serializing_if = "is_default")]
    pub joker: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub can_move_joker: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub stake: Option<Points>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Written {
    pub index: Index,
    pub answer: Answer,
    pub revision: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Right,
    Half,
    Wrong,
    /// A near miss that the host has yet to mark.
    Checking,
    Blank,
    /// An answer to a poll.
    Unscored,
}

impl From<Option<Verdict>> for Mark {
    fn from(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Right) => Self::Right,
            Some(Verdict::Half) => Self::Half,
            Some(Verdict::Wrong) => Self::Wrong,
            None => Self::Checking,
        }
    }
}
