//! What each audience is sent.

pub mod address;
pub mod branding;
pub mod card;
pub mod feed;
pub mod home;
pub mod import;
pub mod player;
pub mod player_filter;
pub mod quizzes;
pub mod release;
pub mod screen;
pub mod screen_filter;
pub mod state;

#[cfg(any(feature = "ssr", feature = "console"))]
pub mod corrections;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod host_words;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod marking;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod results;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod staff;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod tablets;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod tag;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod teams;

#[cfg(feature = "ssr")]
pub mod league;
#[cfg(feature = "ssr")]
pub mod people;
#[cfg(feature = "ssr")]
pub mod regulars;
#[cfg(feature = "ssr")]
pub mod takings;
#[cfg(feature = "ssr")]
pub mod venue;
