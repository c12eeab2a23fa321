//! Components and islands, by surface.

#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host;
