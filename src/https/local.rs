//! An authority of the server's own, for a network with no domain.
//!
//! It has one key and one subject, and a root certificate for each address that it has been trusted at. Each root is
//! limited to that address and to the computer's `.local` name. A site certificate holds only the name or address that
//! was asked for, so whichever root a tablet took goes on vouching for the name after the address has changed.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use anyhow::Result;
use rcgen::{
    BasicConstraints, CertificateParams, CidrSubnet, DnType, ExtendedKeyUsagePurpose, GeneralSubtree, IsCa, Issuer,
    KeyPair, KeyUsagePurpose, NameConstraints, PublicKeyData,
};
use sha2::{Digest, Sha256};
use tokio_rustls::rustls::{ServerConfig, pki_types::CertificateDer};

use super::{Folder, certificates_in, server_config};
use crate::domain::limits::{LOCAL_CERTIFICATE_DAYS, LOCAL_ROOT_DAYS};

const DAY: Duration = Duration::from_hours(24);

/// It touches no file until its first use.
pub struct LocalAuthority {
    folder: Folder,
    /// The computer's name on its network, as in `laptop.local`.
    pub name: String,
    /// The host of `--public-url`, which stands in for the computer's address.
    public_host: Option<String>,
    issued: Mutex<HashMap<String, (SystemTime, Arc<ServerConfig>)>>,
}

/// What a tablet installs.
pub struct Root(pub CertificateDer<'static>);

impl Root {
    /// Its SHA-256, as a tablet's settings show it.
    pub fn fingerprint(&self) -> String {
        Sha256::digest(&self.0).iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
    }
}

impl LocalAuthority {
    pub fn new(folder: Folder, computer: &str, public_host: Option<&str>) -> Self {
        let label = computer.split('.').next().unwrap_or_default().to_ascii_lowercase();
        let label = label.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let label = Some(label.trim_matches('-')).filter(|label| !label.is_empty()).unwrap_or("pub-trivia");
        Self { folder, name: format!("{label}.local"), public_host: public_host.map(bare), issued: Mutex::default() }
    }

    /// The root for a tablet that reaches this server at `host`, an address or a name.
    pub fn root(&self, host: &str) -> Result<Root> {
        let host = bare(host);
        let pem = self.folder.read_or_make(&format!("root-{}-{host}.pem", self.name), || {
            let (mut params, key) = self.authority()?;
            params.name_constraints = Some(constraints(&self.name, &host));
            Ok(params.self_signed(&key)?.pem())
        })?;
        Ok(Root(certificates_in(&pem)?.swap_remove(0)))
    }

    /// A client names no host when it was given an address.
    pub(super) fn config_for(&self, named: Option<&str>, reached: IpAddr) -> Option<Arc<ServerConfig>> {
        let public = self.public_host.as_deref();
        let host = match named {
            Some(name) => (name == self.name || Some(name) == public).then(|| name.to_owned())?,
            None => public.and_then(|host| host.parse().ok()).unwrap_or(reached.to_canonical()).to_string(),
        };
        let mut issued = self.issued.lock().ok()?;
        let is_fresh = |at: &SystemTime| at.elapsed().is_ok_and(|age| age < DAY * LOCAL_CERTIFICATE_DAYS / 2);
        if let Some((_, config)) = issued.get(&host).filter(|(at, _)| is_fresh(at)) {
            return Some(config.clone());
        }
        let config = self.issue(&host).inspect_err(|error| tracing::warn!("no certificate for {host}: {error:#}"));
        let config = Arc::new(config.ok()?);
        issued.insert(host, (SystemTime::now(), config.clone()));
        Some(config)
    }

    fn issue(&self, host: &str) -> Result<ServerConfig> {
        let (authority, authority_key) = self.authority()?;
        let (mut params, key) = (params("Pub Trivia", &[host], LOCAL_CERTIFICATE_DAYS)?, KeyPair::generate()?);
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.use_authority_key_identifier_extension = true;
        let certificate = params.signed_by(&key, &Issuer::new(authority, authority_key))?;
        server_config(&certificate.pem(), &key.serialize_pem())
    }

    fn authority(&self) -> Result<(CertificateParams, KeyPair)> {
        let key = self.folder.read_or_make("authority.key", || Ok(KeyPair::generate()?.serialize_pem()))?;
        let key = KeyPair::from_pem(&key)?;
        // Tells two installations apart on one tablet.
        let tag = hex::encode_upper(&Sha256::digest(key.der_bytes())[..2]);
        let mut params = params(&format!("Pub Trivia {tag}"), &[], LOCAL_ROOT_DAYS)?;
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign];
        Ok((params, key))
    }
}

/// Without the brackets that an IPv6 address has in a URL.
fn bare(host: &str) -> String {
    host.trim_matches(['[', ']']).to_ascii_lowercase()
}

fn params(subject: &str, hosts: &[&str], days: u32) -> Result<CertificateParams> {
    let mut params = CertificateParams::new(hosts.iter().map(|&host| host.to_owned()).collect::<Vec<_>>())?;
    params.distinguished_name.push(DnType::CommonName, subject);
    params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    // The default comes from the key, which every root shares.
    params.serial_number = Some(rand::random::<u64>().into());
    // A tablet's clock may be behind.
    let start = SystemTime::now() - DAY;
    (params.not_before, params.not_after) = (start.into(), (start + DAY * days).into());
    Ok(params)
}

/// A kind of name that constraints do not mention is unlimited, so addresses are always mentioned.
fn constraints(name: &str, host: &str) -> NameConstraints {
    let subnet = |address, bits| GeneralSubtree::IpAddress(CidrSubnet::from_addr_prefix(address, bits));
    let (permitted, excluded_subtrees) = match host.parse::<IpAddr>() {
        Ok(address) => (subnet(address, if address.is_ipv4() { 32 } else { 128 }), Vec::new()),
        Err(_) => {
            (GeneralSubtree::DnsName(host.into()), vec![subnet([0_u8; 4].into(), 0), subnet([0_u8; 16].into(), 0)])
        }
    };
    NameConstraints { permitted_subtrees: vec![GeneralSubtree::DnsName(name.into()), permitted], excluded_subtrees }
}

#[cfg(test)]
mod tests {
    use tokio_rustls::rustls::{
        RootCertStore,
        client::{WebPkiServerVerifier, danger::ServerCertVerifier},
        pki_types::UnixTime,
    };

    use super::*;

    /// Whether a tablet that trusts `root` would accept what a thief of the key signed for `host`.
    fn accepts(authority: &LocalAuthority, root: &Root, host: &str) -> bool {
        let (issuer, key) = authority.authority().unwrap();
        let site = params("Pub Trivia", &[host], 2).unwrap();
        let site = site.signed_by(&KeyPair::generate().unwrap(), &Issuer::new(issuer, key)).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(root.0.clone()).unwrap();
        let verifier =
            WebPkiServerVerifier::builder_with_provider(roots.into(), crate::https::provider()).build().unwrap();
        let verdict = verifier.verify_server_cert(site.der(), &[], &host.try_into().unwrap(), &[], UnixTime::now());
        verdict.inspect_err(|error| assert!(format!("{error:?}").contains("NameConstraint"), "{error:?}")).is_ok()
    }

    #[test]
    fn a_root_vouches_for_its_own_name_and_address_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let authority = LocalAuthority::new(Folder(folder.path().into()), "Quiz_Laptop.lan", None);
        let hosts = ["192.168.1.20", "192.168.1.21", "fd00::1", "quiz.lan"];
        for own in hosts {
            let root = authority.root(own).unwrap();
            assert_eq!(root.fingerprint(), authority.root(own).unwrap().fingerprint());
            assert!(accepts(&authority, &root, "quiz-laptop.local"));
            for host in hosts.into_iter().chain(["bank.example", "till.local"]) {
                assert_eq!(accepts(&authority, &root, host), host == own, "{host} under the root for {own}");
            }
        }
    }
}
