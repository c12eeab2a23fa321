//! Components and islands, by surface.

#[cfg(any(feature = "ssr", feature = "console"))]
pub mod builder;
pub mod card;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod errand;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod import;
#[cfg(feature = "ssr")]
pub mod league;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod long_list;
pub mod messages;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod modal;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod pager;
#[cfg(any(feature = "ssr", feature = "player"))]
pub mod player;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod print;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod screen;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod staff;
