//! Server functions, by audience. Each checks its caller and calls one operation.

#[cfg(feature = "ssr")]
pub mod address;
#[cfg(feature = "ssr")]
mod caller;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod console;
#[cfg(feature = "ssr")]
pub mod context;
#[cfg(feature = "ssr")]
pub mod departure;
#[cfg(feature = "ssr")]
pub mod dispatch;
mod error;
pub mod play;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod quizzes;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod screen;
#[cfg(feature = "ssr")]
pub mod screen_venue;
#[cfg(feature = "ssr")]
pub mod seating;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod session;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod staff;
#[cfg(feature = "ssr")]
pub mod staff_room;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod tablets;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod venues;
