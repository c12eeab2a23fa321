//! Where certificates come from: an ACME authority, the operator's files, or an authority of the server's own.

pub mod acme;
pub mod files;
mod folder;
pub mod local;

use std::{
    net::IpAddr,
    sync::{Arc, RwLock},
};

use anyhow::{Context, Result, ensure};
use tokio_rustls::rustls::{
    ConfigBuilder, ServerConfig,
    crypto::{CryptoProvider, ring},
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::{ClientHello, WantsServerCert},
};

pub use self::folder::Folder;
use self::{acme::Acme, files::Files, local::LocalAuthority};

/// The server's HTTPS port, and what it presents there.
#[derive(Clone)]
pub struct Https {
    pub port: u16,
    pub certificates: Certificates,
}

#[derive(Clone)]
pub enum Certificates {
    Acme(Arc<Acme>),
    Files(Arc<Files>),
    Local(Arc<LocalAuthority>),
}

impl Certificates {
    /// How to answer a client that reached the server at `reached`. `None` hangs up on it.
    pub fn config_for(&self, hello: &ClientHello, reached: IpAddr) -> Option<Arc<ServerConfig>> {
        match self {
            Self::Acme(acme) => acme.config_for(hello),
            Self::Files(files) => files.current.get(),
            Self::Local(authority) => authority.config_for(hello.server_name(), reached),
        }
    }

    /// Renews or reloads for as long as it is polled.
    pub async fn keep_fresh(self) {
        match self {
            Self::Acme(acme) => acme.keep_renewed().await,
            Self::Files(files) => files.keep_loaded().await,
            Self::Local(_) => {}
        }
    }
}

/// A certificate that can be replaced while the server runs.
#[derive(Default)]
struct Slot(RwLock<Option<Arc<ServerConfig>>>);

impl Slot {
    fn get(&self) -> Option<Arc<ServerConfig>> {
        self.0.read().ok()?.clone()
    }

    fn set(&self, config: Option<ServerConfig>) {
        if let Ok(mut slot) = self.0.write() {
            *slot = config.map(Arc::new);
        }
    }
}

/// Every certificate in `pem`, of which there is at least one.
fn certificates_in(pem: &str) -> Result<Vec<CertificateDer<'static>>> {
    let chain = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    ensure!(!chain.is_empty(), "there is no certificate in PEM form");
    Ok(chain)
}

#[expect(deprecated, reason = "sqlx brings ring already, and its successor is a long build of C")]
pub fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

fn config_builder() -> Result<ConfigBuilder<ServerConfig, WantsServerCert>> {
    Ok(ServerConfig::builder_with_provider(provider()).with_safe_default_protocol_versions()?.with_no_client_auth())
}

fn server_config(chain_pem: &str, key_pem: &str) -> Result<ServerConfig> {
    let key = PrivateKeyDer::from_pem_slice(key_pem.as_bytes()).context("there is no private key in PEM form")?;
    let config = config_builder()?.with_single_cert(certificates_in(chain_pem)?, key);
    config.context("the key and the certificate do not work together")
}
