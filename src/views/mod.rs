//! What each audience is sent.

pub mod address;
pub mod quizzes;
pub mod venue;
