//! What each audience is sent.

pub mod address;
pub mod venue;
