//! The web server: routes, pages, sockets and assets.

mod admission;
pub mod assets;
mod bodies;
mod caller;
mod connections;
pub mod console_page;
pub mod download;
mod drain;
mod feeds;
mod font;
mod headers;
mod internal;
mod long_deletion;
mod media;
pub mod page;
mod pages;
mod proxy;
mod reception;
pub mod release;
mod router;
mod server;
pub mod signed_in;
mod tls;
mod transfers;

pub use drain::drain;
pub use server::{listen, serve, serve_tls};
