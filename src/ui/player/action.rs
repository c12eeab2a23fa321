//! What a form on a player's page asks for, read alike by the server and the browser.

use crate::{
    domain::{ids::Index, night::Submission, points::Points},
    ui::card::fields::{Fields, INDEX, VALUE},
};

/// Every form that is not a card says what it does in this field.
pub const FIELD: &str = "action";
pub const JOIN: &str = "join";
pub const MOVE_HERE: &str = "move";
pub const JOKER: &str = "joker";
pub const STAKE: &str = "stake";
pub const DISMISS: &str = "dismiss";

/// The join form's fields.
pub const NAME: &str = "name";
pub const JOIN_KEY: &str = "join_key";
pub const OWN_TABLE: &str = "own_table";

pub enum Action {
    Join {
        name: String,
        join_key: Option<String>,
        own_table: bool,
    },
    MoveHere,
    Answer(Submission),
    Joker {
        round: usize,
    },
    Stake {
        index: Index,
        points: Points,
    },
    /// The player has read that an answer was not sent.
    Dismiss,
}

impl Action {
    /// `None` if the form is incomplete.
    pub fn read(fields: &Fields) -> Option<Self> {
        let value = fields.number(VALUE);
        Some(match fields.text(FIELD).as_deref() {
            Some(JOIN) => Self::Join {
                name: fields.text(NAME)?,
                join_key: fields.text(JOIN_KEY),
                own_table: fields.text(OWN_TABLE).is_some(),
            },
            Some(MOVE_HERE) => Self::MoveHere,
            Some(JOKER) => Self::Joker { round: value? },
            Some(STAKE) => {
                Self::Stake { index: fields.number(INDEX)?, points: Points::whole(i32::try_from(value?).ok()?.into()) }
            }
            Some(DISMISS) => Self::Dismiss,
            _ => Self::Answer(fields.submission()?),
        })
    }
}
