//! Components and islands, by surface.

#[cfg(any(feature = "ssr", feature = "console"))]
pub mod builder;
pub mod card;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod import;
pub mod messages;
#[cfg(any(feature = "ssr", feature = "player"))]
pub mod player;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod print;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod screen;
