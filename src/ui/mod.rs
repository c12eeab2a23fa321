//! Components and islands, by surface.

#[cfg(any(feature = "ssr", feature = "console"))]
pub mod builder;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod import;
pub mod messages;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod print;
