//! The phone: getting in, answering, and everything between questions.

pub mod action;
#[cfg(feature = "ssr")]
pub mod door;
pub mod island;
mod outbox;
mod scenes;
mod seated;
