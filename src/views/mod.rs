//! What each audience is sent.

pub mod address;
pub mod card;
pub mod feed;
pub mod home;
pub mod import;
pub mod player;
pub mod player_filter;
pub mod quizzes;
pub mod state;
pub mod venue;
