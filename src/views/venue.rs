//! A venue, as its host sees it.

use serde::Deserialize;

use super::address::PhoneAddress;
use crate::domain::{
    ids::{SessionId, VenueId},
    limits,
};

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Venue {
    pub id: VenueId,
    #[sqlx(flatten)]
    pub details: VenueDetails,
    pub screen_key: String,
    /// The address on the table cards when they were last printed.
    pub cards_address: Option<String>,
    #[sqlx(try_from = "i64")]
    pub tables: usize,
    /// Its unfinished session.
    pub running: Option<SessionId>,
}

impl Venue {
    /// Its page in the console.
    pub fn path(&self) -> String {
        format!("/host/venues/{}", self.id)
    }

    pub fn screen_path(&self) -> String {
        format!("/screen/{}", self.screen_key)
    }

    /// The address on its printed cards, if phones now need another.
    pub fn old_cards_address(&self, now: Option<&PhoneAddress>) -> Option<PhoneAddress> {
        let printed = PhoneAddress(self.cards_address.clone()?);
        (printed != *now?).then_some(printed)
    }

    /// How many pages its tables take; at least one.
    pub fn pages(&self) -> usize {
        self.tables.div_ceil(limits::TABLES_PER_PAGE).max(1)
    }
}

/// What a host can edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, sqlx::FromRow)]
#[serde(default)]
pub struct VenueDetails {
    pub name: String,
    /// Empty if the venue has not said.
    pub wifi_name: String,
    pub wifi_password: String,
    pub time_zone: String,
}

/// The fields that create a venue, as they were typed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct VenueForm {
    pub venue: String,
    pub tables: String,
    pub time_zone: String,
}

impl Default for VenueForm {
    fn default() -> Self {
        Self { venue: String::new(), tables: "12".into(), time_zone: String::new() }
    }
}
