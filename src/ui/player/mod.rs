//! The phone: getting in, answering, and everything between questions.

#[cfg(feature = "ssr")]
pub mod door;
pub mod island;
mod outbox;
mod scenes;
mod seated;

/// Every form on a player's page that is not a card says what it does in this field.
pub mod action {
    pub const FIELD: &str = "action";
    pub const JOIN: &str = "join";
    pub const MOVE_HERE: &str = "move";
    pub const JOKER: &str = "joker";
    pub const STAKE: &str = "stake";
    pub const DISMISS: &str = "dismiss";
}
