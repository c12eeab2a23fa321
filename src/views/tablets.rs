//! A venue's tablets and scheduled nights, as its host sees them.

use serde::{Deserialize, Serialize};

use crate::domain::ids::{QuizId, TabletId, VenueId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairedTablet {
    pub id: TabletId,
    pub name: String,
    /// The venue's own date, written out.
    pub paired_on: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairingCode {
    pub code: String,
    /// The code as an SVG, and the address to type, unless a tablet cannot reach this server.
    pub qr: Option<(String, String)>,
}

/// A venue that a signed-in member can pair their device with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnVenue {
    pub id: VenueId,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// The venue's own day, as `2027-01-08`.
    pub today: String,
    pub nights: Vec<ScheduledNight>,
    /// Those of the caller's that can be played.
    pub quizzes: Vec<(QuizId, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScheduledNight {
    pub day: String,
    /// The day, written out.
    pub on: String,
    pub title: String,
}
