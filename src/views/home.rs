//! What the console's home page shows.

use serde::{Deserialize, Serialize};

use crate::domain::{
    ids::{QuizId, SessionId, VenueId},
    night::{Options, Progress, StandingsPolicy},
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct RunningNight {
    pub id: SessionId,
    pub title: String,
    pub venue: String,
    pub started: bool,
    pub joined: i64,
}

/// The last time that a venue was asked questions from a quiz.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heard {
    pub venue_id: VenueId,
    pub quiz_id: QuizId,
    /// The venue's own date, written out.
    pub on: String,
}

/// The form that opens a session. A browser sends nothing for a switch that is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NightForm {
    pub venue_id: VenueId,
    pub quiz_id: QuizId,
    #[serde(default)]
    pub team_mode: bool,
    #[serde(default)]
    pub late_join: bool,
    #[serde(default)]
    pub auto_advance: bool,
    #[serde(default)]
    pub jokers: bool,
    #[serde(default)]
    pub standings: StandingsPolicy,
}

impl NightForm {
    /// Those that are fixed for the night, and those that the host can change later.
    pub fn switches(self) -> (Options, Progress) {
        let Self { team_mode, late_join, auto_advance, jokers, standings, .. } = self;
        (Options { team_mode, jokers }, Progress { late_join, auto_advance, standings, ..Progress::default() })
    }

    pub fn usual(venue_id: VenueId, quiz_id: QuizId) -> Self {
        let standings = StandingsPolicy::default();
        Self { venue_id, quiz_id, team_mode: true, late_join: true, auto_advance: false, jokers: false, standings }
    }
}
