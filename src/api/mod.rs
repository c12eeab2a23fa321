//! Server functions, by audience. Each checks its caller and calls one operation.

#[cfg(feature = "ssr")]
pub mod context;
#[cfg(feature = "ssr")]
pub mod dispatch;
mod error;
