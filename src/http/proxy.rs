//! Seeing the client behind a reverse proxy.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

/// The address of a trusted proxy's client, or else the peer's own.
pub fn see_through(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
    client(peer, lines.flat_map(|line| line.split(',')), trusted)
}

pub fn is_trusted(peer: IpAddr, trusted: &[IpNet]) -> bool {
    trusted.iter().any(|proxies| proxies.contains(&peer.to_canonical()))
}

/// Each proxy appends the address that it saw. Anything before the last untrusted one is the client's own word.
fn client<'a>(peer: IpAddr, hops: impl DoubleEndedIterator<Item = &'a str>, trusted: &[IpNet]) -> IpAddr {
    let parse = |hop: &str| hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|hop| hop.ip())).ok();
    let mut client = peer;
    for hop in hops.rev().map_while(|hop| parse(hop.trim())) {
        if !is_trusted(client, trusted) {
            break;
        }
        client = hop;
    }
    client
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_proxy_is_believed() {
        for (peer, header, seen) in [
            ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
            ("::ffff:10.0.0.1", "[2001:db8::1]:4000", "2001:db8::1"),
            ("10.0.0.1", "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
            ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
            ("10.0.0.1", "", "10.0.0.1"),
            ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ] {
            let client = client(peer.parse().unwrap(), header.split(','), &["10.0.0.0/24".parse().unwrap()]);
            assert_eq!(client.to_string(), seen, "{peer} forwarding {header}");
        }
    }
}
