//! The teams that have played at a venue, as its hosts see them.

use jiff::civil::Date;

use crate::domain::{ids::SessionId, points::Points};

pub struct Regular {
    pub name: String,
    pub nights: usize,
    pub last_played: Date,
}

pub struct TeamRecord {
    pub name: String,
    pub name_held: bool,
    /// The other names that count as this team.
    pub merged: Vec<String>,
    /// The latest, newest first.
    pub nights: Vec<TeamNight>,
}

pub struct TeamNight {
    pub id: SessionId,
    pub title: String,
    pub day: Date,
    pub finished: bool,
    /// Its rank and score, unless it was removed or the night is still running.
    pub result: Option<(u32, Points)>,
}
