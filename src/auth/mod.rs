//! Who is asking. Only this module can make a proof.

pub mod accounts;
pub mod authority;
pub mod cookie;
mod host;
pub mod invitations;
pub mod origin;
mod passwords;
pub mod setup;
pub mod sign_in;
pub mod tablet;
mod token_cookies;
pub mod tokens;

pub use host::{Host, authenticate};
