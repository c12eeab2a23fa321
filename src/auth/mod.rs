//! Who is asking. Only this module can make a proof.

pub mod accounts;
pub mod authority;
mod cookies;
mod host;
pub mod origin;
mod passwords;
pub mod setup;
pub mod sign_in;
pub mod tokens;

pub use host::{Host, authenticate};
