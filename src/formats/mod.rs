//! Quizzes in and out of files. Nothing here knows the database or HTTP.

pub mod media;
pub mod qr;
pub mod samples;
