//! What each audience is sent.

pub mod address;
pub mod quizzes;
pub mod venue;
pub mod card;
pub mod feed;
pub mod player;
pub mod player_filter;
