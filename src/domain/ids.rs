//! Identifiers, one type each so that they cannot be mixed up.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! random_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "ssr", derive(sqlx::Type), sqlx(transparent))]
        pub struct $name(pub Uuid);

        #[cfg(feature = "ssr")]
        impl $name {
            pub fn random() -> Self {
                // As `Uuid::new_v4`, without its system call.
                Self(uuid::Builder::from_random_bytes(rand::random()).into_uuid())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(out)
            }
        }

        impl std::str::FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

random_ids! {
    HostId,
    VenueId,
    TableId,
    TabletId,
    QuizId,
    MediaId,
    SlideId,
    InvitationId,
    SessionId,
    SeasonId,
    /// A player's only identity, so a secret: it never reaches another phone, the screen, a URL or a log.
    ParticipantId,
    /// Chosen by the sender of a command that would not be safe to repeat without it.
    RequestId,
}

/// A participant's public id: their place in the session's order of arrival, from 0.
pub type Seat = usize;

/// A question's place in its quiz, from 0 across all rounds.
pub type Index = usize;

/// Milliseconds since 1970 by the database's clock, or a span of them.
pub type Millis = i64;
