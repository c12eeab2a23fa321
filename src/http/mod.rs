//! The web server: routes, pages, sockets and assets.

pub mod assets;
pub mod console_page;
pub mod download;
mod feeds;
mod font;
mod internal;
mod media;
pub mod page;
mod pages;
mod router;
mod server;
pub mod signed_in;

pub use server::{listen, serve};
