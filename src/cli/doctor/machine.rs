//! The doctor's checks of this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use nix::{
    sys::resource::{Resource, getrlimit},
    unistd::{AccessFlags, access},
};

use super::Report;
use crate::{
    api::address::address_of,
    cli::{database::DatabaseArgs, serve::raise_open_file_limit},
    domain::limits::{AMPLE_OPEN_FILES, DISK_RESERVE_BYTES, FEWEST_OPEN_FILES, MEGABYTE, NIGHT_BACKUPS},
    store::backup::free_bytes,
    views::address::PhoneAddress,
};

const DISK: &str = "disk";
const FILES: &str = "files";
const ADDRESS: &str = "address";

pub fn check_disk(report: &mut Report, database: &DatabaseArgs, database_bytes: usize) {
    if !database.is_managed() {
        return report.ok(DISK, "Nothing is stored here. Watch the database server's own disk.");
    }
    let free = match free_for_data(database) {
        Ok(free) => free,
        Err(error) => return report.fail(DISK, format!("{error:#}. Choose another --data-dir.")),
    };
    let finding = format!("{} MB free.", free / MEGABYTE);
    if free < DISK_RESERVE_BYTES {
        report.fail(DISK, format!("{finding} A full disk stops a night. Free some space."));
    } else if free < DISK_RESERVE_BYTES + database_bytes * NIGHT_BACKUPS {
        report.warn(DISK, format!("{finding} Backups may soon not fit. Free some space."));
    } else {
        report.ok(DISK, finding);
    }
}

fn free_for_data(database: &DatabaseArgs) -> Result<usize> {
    let folder = std::path::absolute(database.folder()?)?;
    let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(&folder);
    anyhow::ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
    access(nearest, AccessFlags::W_OK).with_context(|| format!("Cannot write in {}", nearest.display()))?;
    free_bytes(nearest)
}

pub fn check_open_files(report: &mut Report) {
    // If it cannot be raised, the server has the limit as it stands.
    raise_open_file_limit().ok();
    let limit = getrlimit(Resource::RLIMIT_NOFILE).map_or(0, |(limit, _)| limit);
    let advice = "Raise the hard limit: LimitNOFILE= under systemd, --ulimit nofile= in Docker, or limits.conf.";
    match limit {
        ..FEWEST_OPEN_FILES => report.fail(FILES, format!("{limit} can be open, too few for a full pub. {advice}")),
        FEWEST_OPEN_FILES..AMPLE_OPEN_FILES => {
            report.warn(FILES, format!("{limit} can be open: enough for a pub, but not for a hall. {advice}"));
        }
        _ => report.ok(FILES, format!("{limit} can be open.")),
    }
}

/// No name is looked up and no address is called, so only a phone's scan can prove that it works.
pub fn check_address(
    report: &mut Report,
    listen: SocketAddr,
    public_url: Option<&PhoneAddress>,
    cards: &[(String, String)],
) {
    let address = match address_of(listen, public_url) {
        Ok(address) => address,
        Err(reason) => return report.fail(ADDRESS, reason),
    };
    let (host, finding) = (address.host().to_ascii_lowercase(), format!("QR codes lead to {}.", address.0));
    let ip = host.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    let is_localhost = host.rsplit('.').next() == Some("localhost");
    if is_localhost || ip.is_some_and(|ip| ip.is_loopback() || ip.is_unspecified()) {
        report.fail(ADDRESS, format!("{finding} On a phone, that is the phone itself. Give another --public-url."));
    } else if matches!(ip, Some(IpAddr::V4(ip)) if ip.is_private() && !is_own(ip)) {
        let advice = "Unless a proxy or a container's host answers there, correct or drop --public-url.";
        report.warn(ADDRESS, format!("{finding} That is not this computer's address. {advice}"));
    } else {
        report.ok(ADDRESS, format!("{finding} Prove it with the console's scan test."));
    }
    for (venue, printed) in cards.iter().filter(|(_, printed)| *printed != address.0) {
        let advice = "Print them again, or get that address back.";
        report.warn(ADDRESS, format!("The table cards of {venue} lead to {printed}. {advice}"));
    }
}

fn is_own(ip: Ipv4Addr) -> bool {
    if_addrs::get_if_addrs().unwrap_or_default().iter().any(|interface| interface.ip() == ip)
}
