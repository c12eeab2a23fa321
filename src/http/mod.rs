//! The web server: routes, pages, sockets and assets.

pub mod assets;
pub mod page;
mod pages;
mod router;
mod server;

pub use server::{listen, serve};
