//! The flags of `serve` that concern HTTPS.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Result;
use ipnet::IpNet;
use tokio::net::TcpListener;
use tokio_rustls::rustls::pki_types::DnsName;

use super::{database::DatabaseArgs, ports::listen};
use crate::{
    https::{Certificates, Folder, Https, acme::Acme, files::Files, local::LocalAuthority},
    views::address::PhoneAddress,
};

const STANDARD_PORT: u16 = 443;
const LOCAL_PORT: u16 = 3443;

#[derive(clap::Args)]
#[command(next_help_heading = "HTTPS")]
pub struct HttpsArgs {
    /// Serve this name over HTTPS. Without --tls-cert, this accepts the ACME authority's terms and gets a certificate
    #[arg(long, env = "PUB_TRIVIA_DOMAIN", value_name = "NAME", value_parser = parse_domain)]
    domain: Option<String>,

    /// The ACME authority's directory
    #[arg(long, env = "PUB_TRIVIA_ACME_DIRECTORY", value_name = "URL")]
    #[arg(default_value = instant_acme::LetsEncrypt::Production.url())]
    acme_directory: String,

    /// Trust only this PEM certificate when calling the ACME directory
    #[arg(long, env = "PUB_TRIVIA_ACME_ROOT", value_name = "FILE", requires = "domain")]
    acme_root: Option<PathBuf>,

    /// Your own certificate chain, in PEM
    #[arg(long, env = "PUB_TRIVIA_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    /// Its private key, in PEM
    #[arg(long, env = "PUB_TRIVIA_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    /// Keep keys and certificates in this folder [default: https in the data folder]
    #[arg(long, env = "PUB_TRIVIA_TLS_DIR", value_name = "DIR")]
    tls_dir: Option<PathBuf>,

    /// The address and port for HTTPS [default: port 443 with a domain or your own certificate, or else 3443]
    #[arg(long, env = "PUB_TRIVIA_HTTPS_LISTEN", value_name = "ADDR")]
    https_listen: Option<SocketAddr>,

    /// Serve only plain HTTP
    #[arg(long, env = "PUB_TRIVIA_NO_HTTPS", conflicts_with_all = ["domain", "tls_cert", "https_listen"])]
    no_https: bool,

    /// Believe X-Forwarded-For from this address or network, as in 127.0.0.1 or 10.0.0.0/8. May be repeated
    #[arg(long, env = "PUB_TRIVIA_TRUSTED_PROXY", value_name = "NET", value_delimiter = ',')]
    #[arg(value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,
}

impl HttpsArgs {
    /// Opens the HTTPS port, if there is to be one beside `plain`. Only HTTPS that was asked for can fail.
    pub fn open(
        &self,
        plain: SocketAddr,
        public_url: Option<&PhoneAddress>,
        database: &DatabaseArgs,
    ) -> Result<Option<(TcpListener, Https)>> {
        let folder =
            || self.tls_dir.clone().map_or_else(|| Ok(database.folder()?.join("https")), anyhow::Ok).map(Folder);
        let certificates = if let Some((chain, key)) = self.tls_cert.clone().zip(self.tls_key.clone()) {
            Certificates::Files(Arc::new(Files::load(chain, key)?))
        } else if let Some(domain) = self.domain.clone() {
            let acme = Acme::new(domain, self.acme_directory.clone(), self.acme_root.as_deref(), folder()?)?;
            Certificates::Acme(Arc::new(acme))
        } else if self.wants_local(plain, public_url) {
            let opened = folder().and_then(|folder| self.bind(plain, LOCAL_PORT, local(folder, public_url)));
            return Ok(opened.inspect_err(|error| tracing::warn!("serving without HTTPS: {error:#}")).ok());
        } else {
            return Ok(None);
        };
        self.bind(plain, STANDARD_PORT, certificates).map(Some)
    }

    /// No tablet can reach a loopback address, and a proxy that has HTTPS needs no second kind.
    fn wants_local(&self, plain: SocketAddr, public_url: Option<&PhoneAddress>) -> bool {
        let is_proxied = public_url.is_some_and(PhoneAddress::is_https);
        self.https_listen.is_some() || !(self.no_https || plain.ip().is_loopback() || is_proxied)
    }

    fn bind(&self, plain: SocketAddr, usual: u16, certificates: Certificates) -> Result<(TcpListener, Https)> {
        let address = self.https_listen.unwrap_or((plain.ip(), if plain.port() == 0 { 0 } else { usual }).into());
        let listener = listen(address, "--https-listen")?;
        let bound = listener.local_addr()?;
        tracing::info!("HTTPS is on {bound}");
        Ok((listener, Https { port: bound.port(), certificates }))
    }

    /// Where everyone reaches a server that has a domain.
    pub fn public_url(&self, https: &Https) -> Option<PhoneAddress> {
        Some(PhoneAddress::https(self.domain.as_ref()?, https.port))
    }

    /// The same, before any port is open.
    pub fn planned_url(&self) -> Option<PhoneAddress> {
        let port = self.https_listen.map_or(STANDARD_PORT, |address| address.port());
        Some(PhoneAddress::https(self.domain.as_ref()?, port))
    }
}

fn local(folder: Folder, public_url: Option<&PhoneAddress>) -> Certificates {
    let computer = nix::unistd::gethostname().unwrap_or_default();
    let authority = LocalAuthority::new(folder, &computer.to_string_lossy(), public_url.map(PhoneAddress::host));
    Certificates::Local(Arc::new(authority))
}

fn parse_domain(text: &str) -> Result<String, &'static str> {
    let name = DnsName::try_from(text.trim_end_matches('.')).map_err(|_| "give only a name, as in quiz.example.com")?;
    Ok(name.as_ref().to_ascii_lowercase())
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address or a network, as in 127.0.0.1 or 10.0.0.0/8")
}
