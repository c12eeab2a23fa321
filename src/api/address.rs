//! Choosing the address that goes into QR codes.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use super::context::App;
use crate::{
    https::{
        Certificates,
        local::{LocalAuthority, Root},
    },
    views::address::{PhoneAddress, TabletAddress, Trust, Unreachable},
};

/// Interfaces that lead to containers, virtual machines and VPNs rather than to the room.
const VIRTUAL: [&str; 13] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "lxc", "cni", "tun", "utun", "tailscale", "wg"];

/// `--public-url`, or else this computer's best address right now: a laptop can change networks while it serves.
pub fn phone_address(app: &App) -> Result<PhoneAddress, Unreachable> {
    address_of(app.settings.listen, app.settings.public_url.as_ref())
}

pub fn address_of(listen: SocketAddr, public_url: Option<&PhoneAddress>) -> Result<PhoneAddress, Unreachable> {
    if let Some(url) = public_url {
        return Ok(url.clone());
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let live = interfaces.into_iter().filter(if_addrs::Interface::is_oper_up);
    from_listener(listen, live.map(|interface| (interface.ip(), interface.name)))
}

pub fn tablet_address(app: &App) -> Result<TabletAddress, Unreachable> {
    let plain = phone_address(app)?;
    let Some(https) = app.settings.https.as_ref().filter(|_| !plain.is_https()) else {
        return Ok(TabletAddress { staff: plain, trust: None });
    };
    let staff = PhoneAddress::https(plain.host(), https.port);
    let trust = local_authority(app).zip(local_root(app)).map(|(authority, root)| Trust {
        plain,
        named: PhoneAddress::https(&authority.name, https.port),
        fingerprint: root.fingerprint(),
    });
    Ok(TabletAddress { staff, trust })
}

/// The local authority's certificate for the address that the server has now.
pub fn local_root(app: &App) -> Option<Root> {
    let root = local_authority(app)?.root(phone_address(app).ok()?.host());
    root.inspect_err(|error| tracing::warn!("there is no certificate for tablets: {error:#}")).ok()
}

fn local_authority(app: &App) -> Option<&LocalAuthority> {
    match &app.settings.https.as_ref()?.certificates {
        Certificates::Local(authority) => Some(authority),
        _ => None,
    }
}

fn from_listener(
    listen: SocketAddr,
    interfaces: impl Iterator<Item = (IpAddr, String)>,
) -> Result<PhoneAddress, Unreachable> {
    let ip = match listen.ip() {
        ip if ip.is_loopback() => return Err(Unreachable::LoopbackOnly),
        ip if ip.is_unspecified() => best(interfaces).ok_or(Unreachable::NoNetwork)?.into(),
        ip => ip,
    };
    let url = format!("http://{}", SocketAddr::new(ip, listen.port()));
    Ok(PhoneAddress(url.trim_suffix(":80").to_owned()))
}

/// Real before virtual, private before public, Wi-Fi before cable.
fn best(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Option<Ipv4Addr> {
    let ranked = interfaces.filter_map(|(ip, name)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let is_virtual = VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
            Some(((is_virtual, !ip.is_private(), !name.starts_with("wl"), name), ip))
        }
        _ => None,
    });
    ranked.min().map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(listen: &str, interfaces: &[(&str, &str)]) -> Result<String, Unreachable> {
        let interfaces = interfaces.iter().map(|(name, ip)| (ip.parse().unwrap(), name.to_string()));
        from_listener(listen.parse().unwrap(), interfaces).map(|address| address.0)
    }

    #[test]
    fn the_rooms_network_wins() {
        let mut laptop = vec![
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("tailscale0", "100.64.0.7"),
            ("eth1", "169.254.3.4"),
            ("eth0", "10.0.0.5"),
            ("wlan0", "fe80::1"),
            ("wlan0", "192.168.1.20"),
        ];
        assert_eq!(chosen("0.0.0.0:3000", &laptop).unwrap(), "http://192.168.1.20:3000");
        laptop.pop();
        assert_eq!(chosen("[::]:80", &laptop).unwrap(), "http://10.0.0.5");
    }

    #[test]
    fn a_listener_on_one_address_is_reached_only_there() {
        let laptop = [("wlan0", "192.168.1.20")];
        assert_eq!(chosen("10.0.0.5:8080", &laptop).unwrap(), "http://10.0.0.5:8080");
        assert_eq!(chosen("127.0.0.1:3000", &laptop), Err(Unreachable::LoopbackOnly));
    }

    #[test]
    fn localhost_is_never_offered() {
        assert_eq!(chosen("0.0.0.0:3000", &[("lo", "127.0.0.1")]), Err(Unreachable::NoNetwork));
    }
}
