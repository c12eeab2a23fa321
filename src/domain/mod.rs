//! The rules, as pure functions. Nothing here knows SQL, HTTP, Leptos or a clock.

pub mod draft;
pub mod error;
pub mod ids;
pub mod limits;
pub mod media;
pub mod number;
pub mod points;
pub mod quiz;
pub mod quiz_check;
pub mod spelling;
pub mod text;
