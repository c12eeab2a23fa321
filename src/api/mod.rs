//! Server functions, by audience. Each checks its caller and calls one operation.

#[cfg(feature = "ssr")]
pub mod address;
#[cfg(feature = "ssr")]
pub mod context;
#[cfg(feature = "ssr")]
pub mod dispatch;
mod error;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod quizzes;
#[cfg(any(feature = "ssr", feature = "console"))]
pub mod venues;
