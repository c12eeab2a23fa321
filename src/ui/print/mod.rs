//! A quiz on paper. Every page fits both A4 and Letter.

mod button;
#[cfg(feature = "ssr")]
mod page;
#[cfg(feature = "ssr")]
mod pieces;
#[cfg(feature = "ssr")]
mod script;
#[cfg(feature = "ssr")]
mod teams;

#[cfg(feature = "ssr")]
pub use self::page::{PrintOut, PrintPage};
