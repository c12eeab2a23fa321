//! Opens a port, or says what to do about one that will not open.

use std::{io::ErrorKind, net::SocketAddr};

use anyhow::{Result, anyhow};
use tokio::net::TcpListener;

use crate::http;

/// `flag` is the one that chooses another address.
pub fn listen(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let port = address.port();
    http::listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "Port {port} is taken, perhaps by another Pub Trivia. Stop that program, or choose another port: {flag} {}",
            SocketAddr::new(address.ip(), port.wrapping_add(1))
        ),
        ErrorKind::PermissionDenied => anyhow!(
            "This account may not listen on port {port}. Choose one above 1023 with {flag}, or on Linux run \
             `sudo setcap cap_net_bind_service=+ep {}`.",
            std::env::current_exe().unwrap_or_else(|_| "pub-trivia".into()).display()
        ),
        _ => anyhow!("Cannot listen on {address}: {error}. Choose another address with {flag}."),
    })
}
