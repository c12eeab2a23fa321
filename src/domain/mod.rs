//! The rules, as pure functions. Nothing here knows SQL, HTTP, Leptos or a clock.

pub mod answer;
pub mod colour;
pub mod draft;
pub mod error;
pub mod ids;
pub mod language;
#[cfg(feature = "ssr")]
pub mod league;
pub mod limits;
pub mod marking;
pub mod media;
#[cfg(feature = "ssr")]
pub mod moderation;
pub mod money;
pub mod names;
pub mod near_miss;
pub mod night;
pub mod number;
pub mod points;
pub mod quiz;
pub mod quiz_check;
#[cfg(feature = "ssr")]
pub mod season;
pub mod spelling;
pub mod text;
