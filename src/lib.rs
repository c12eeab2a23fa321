//! Pub Trivia. A module imports only from those declared above it; docs/architecture.md has the map.
#![recursion_limit = "256"]

pub mod domain;
#[cfg(feature = "ssr")]
pub mod formats;
