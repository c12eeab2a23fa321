//! Who belongs to a venue, and who has been asked to.

use serde::Deserialize;

use crate::domain::ids::{HostId, InvitationId, VenueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Role {
    Owner,
    Host,
    Staff,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Owner, Self::Host, Self::Staff];

    pub fn name(self) -> &'static str {
        match self {
            Self::Owner => "Owner",
            Self::Host => "Host",
            Self::Staff => "Staff",
        }
    }

    pub fn rights(self) -> &'static str {
        match self {
            Self::Owner => "Does all that a host does, invites and removes people, and can delete the venue.",
            Self::Host => "Runs nights, sees their answers and results, and edits the venue.",
            Self::Staff => "Looks after the room from the tablet. Cannot run a night or see answers.",
        }
    }
}

/// A venue, and someone's role at it.
#[derive(Clone, sqlx::FromRow)]
pub struct Membership {
    pub venue_id: VenueId,
    pub venue_name: String,
    pub role: Role,
}

#[derive(sqlx::FromRow)]
pub struct Member {
    pub id: HostId,
    pub name: String,
    pub role: Role,
}

#[derive(sqlx::FromRow)]
pub struct OpenInvitation {
    pub id: InvitationId,
    pub role: Role,
    /// Rounded up.
    #[sqlx(try_from = "i32")]
    pub days_left: usize,
}
