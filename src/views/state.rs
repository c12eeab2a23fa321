//! The replies that outside scripts rely on.

use serde::{Deserialize, Serialize};

use crate::domain::{
    ids::{Index, Seat, SessionId, VenueId},
    night::{Attempt, Night, Reply, Status, Step, Table},
    points::Points,
};

/// The reply to a call that has nothing to report: `{}`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Done {}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CreatedVenue {
    pub venue_id: VenueId,
    pub screen_key: String,
    pub tables: Vec<Table>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Opened {
    pub session_id: SessionId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answered {
    /// On a sheet, the revision at which the answer now stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
}

impl From<&Reply> for Answered {
    fn from(reply: &Reply) -> Self {
        Self { revision: if let Reply::Saved { revision } = *reply { Some(revision) } else { None } }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SessionState {
    pub status: Status,
    /// `None` before the first launch.
    pub index: Option<Index>,
    pub attempt: Attempt,
    pub closed: bool,
    pub answered: usize,
    pub leaderboard: Vec<Standing>,
    pub version: i64,
    /// What a control must name.
    pub step: u32,
    pub next: Step,
    pub walk_in_code: String,
    /// The big screen's browser has refused to play sound.
    pub sound_blocked: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub score: Points,
    pub rank: u32,
}

impl SessionState {
    pub fn of(night: &Night) -> Self {
        let index = night.focus();
        let standings = night.standings().rows.iter().map(|row| Standing {
            seat: row.seat,
            name: night.roster().all()[row.seat].name.as_str().into(),
            score: row.score,
            rank: row.rank,
        });
        Self {
            status: night.progress().status(),
            index,
            attempt: index.map_or(0, |index| night.attempt(index)),
            closed: index.is_some() && night.open_question().is_none(),
            answered: index.map_or(0, |index| night.answered(index).0),
            leaderboard: standings.collect(),
            version: night.version,
            step: night.progress().step,
            next: night.next_step(),
            walk_in_code: night.origin.walk_in_code.clone(),
            sound_blocked: night.progress().sound_blocked,
        }
    }
}
