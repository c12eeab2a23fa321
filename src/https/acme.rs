//! Getting and renewing a certificate by ACME. The challenge is TLS-ALPN-01, so only the HTTPS port must be reachable.

use std::{
    fs,
    path::Path,
    pin::Pin,
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, bail, ensure};
use axum::{
    body::{Body, Bytes, to_bytes},
    http::{Request, Response},
};
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, HttpClient, Identifier, NewAccount,
    NewOrder, Order, OrderStatus, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use sha2::{Digest, Sha256};
use tokio::{task::spawn_blocking, time::sleep};
use tokio_rustls::rustls::{
    ServerConfig,
    crypto::ring,
    pki_types::PrivateKeyDer,
    server::ClientHello,
    sign::{CertifiedKey, SingleCertAndKey},
};
use ureq::tls::{Certificate, TlsConfig};
use x509_cert::der::Decode;

use super::{Folder, Slot, certificates_in, config_builder, provider, server_config};
use crate::domain::limits::{ACME_FIRST_RETRY_MS, ACME_LOOK_MS, ACME_WAIT_MS};

const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";
const WAIT: Duration = Duration::from_millis(ACME_WAIT_MS);
const LOOK: Duration = Duration::from_millis(ACME_LOOK_MS);

pub struct Acme {
    pub domain: String,
    directory: String,
    client: Client,
    folder: Folder,
    current: Slot,
    challenge: Slot,
}

impl Acme {
    /// `root` vouches for the directory's own HTTPS, in place of the system's authorities.
    pub fn new(domain: String, directory: String, root: Option<&Path>, folder: Folder) -> Result<Self> {
        let roots = match root {
            Some(path) => (|| certificates_in(&fs::read_to_string(path)?))()
                .with_context(|| format!("Cannot use {}", path.display()))?,
            None => rustls_native_certs::load_native_certs().certs,
        };
        let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
        let tls = TlsConfig::builder().root_certs(roots.into());
        let tls = tls.unversioned_rustls_crypto_provider(provider()).build();
        let agent = ureq::config::Config::builder().tls_config(tls).http_status_as_error(false);
        let client = Client(agent.timeout_global(Some(WAIT)).build().into());
        Ok(Self { domain, directory, client, folder, current: Slot::default(), challenge: Slot::default() })
    }

    pub(super) fn config_for(&self, hello: &ClientHello) -> Option<Arc<ServerConfig>> {
        let is_challenge = hello.alpn().is_some_and(|offered| offered.eq([CHALLENGE_PROTOCOL]));
        if is_challenge { self.challenge.get() } else { self.current.get() }
    }

    pub(super) async fn keep_renewed(&self) {
        let kept = self.folder.read(&self.file("pem")).ok().flatten();
        let mut due = kept.and_then(|pem| self.install(&pem).ok()).unwrap_or(SystemTime::UNIX_EPOCH);
        let first_retry = Duration::from_millis(ACME_FIRST_RETRY_MS);
        let mut retry = first_retry;
        loop {
            // By the calendar, since a timer stands still while the computer sleeps.
            while let Ok(left) = due.duration_since(SystemTime::now()) {
                sleep(left.min(LOOK)).await;
            }
            match self.renew().await {
                Ok(next) => {
                    tracing::info!("got a certificate for {}", self.domain);
                    (due, retry) = (next, first_retry);
                }
                Err(error) => {
                    tracing::error!("no new certificate for {}; trying again in {retry:?}: {error:#}", self.domain);
                    (due, retry) = (SystemTime::now() + retry, (retry * 2).min(LOOK));
                }
            }
            self.challenge.set(None);
        }
    }

    /// Each directory has its own files, so that a test authority's certificate is never served in earnest.
    fn file(&self, extension: &str) -> String {
        let tag = hex::encode(&Sha256::digest(&self.directory)[..4]);
        format!("acme-{}-{tag}.{extension}", self.domain)
    }

    /// Serves the key and chain in `pem`, and says when to renew them: with a third of their life left.
    fn install(&self, pem: &str) -> Result<SystemTime> {
        let certificate = x509_cert::Certificate::from_der(&certificates_in(pem)?[0])?;
        let validity = certificate.tbs_certificate().validity();
        let (from, until) = (validity.not_before.to_unix_duration(), validity.not_after.to_unix_duration());
        self.current.set(Some(server_config(pem, pem)?));
        Ok(SystemTime::UNIX_EPOCH + until - until.saturating_sub(from) / 3)
    }

    async fn renew(&self) -> Result<SystemTime> {
        let names = [Identifier::Dns(self.domain.clone())];
        let mut order = self.account().await?.new_order(&NewOrder::new(&names)).await?;
        let patience = RetryPolicy::new().timeout(WAIT);
        self.take_challenge(&mut order).await?;
        if order.poll_ready(&patience).await? != OrderStatus::Ready {
            bail!("the authority could not reach this server on port 443 of {}", self.domain);
        }
        let pem = order.finalize().await? + &order.poll_certificate(&patience).await?;
        let due = self.install(&pem)?;
        if let Err(error) = self.folder.replace(&self.file("pem"), &pem) {
            tracing::warn!("the certificate will be lost at a restart: {error:#}");
        }
        ensure!(due > SystemTime::now(), "the new one is old already, so check this computer's clock");
        Ok(due)
    }

    async fn account(&self) -> Result<Account> {
        let builder = Account::builder_with_http(Box::new(self.client.clone()));
        if let Some(kept) = self.folder.read(&self.file("json"))? {
            return Ok(builder.from_credentials(serde_json::from_str(&kept)?).await?);
        }
        let terms = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) = builder.create(&terms, self.directory.clone(), None).await?;
        self.folder.replace(&self.file("json"), &serde_json::to_string(&credentials)?)?;
        Ok(account)
    }

    async fn take_challenge(&self, order: &mut Order) -> Result<()> {
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await.context("the order has no authorization")??;
        if authorization.status == AuthorizationStatus::Valid {
            return Ok(());
        }
        let mut challenge = authorization.challenge(ChallengeType::TlsAlpn01).context("TLS-ALPN-01 is not offered")?;
        self.challenge.set(Some(self.proof(challenge.key_authorization().digest().as_ref())?));
        Ok(challenge.set_ready().await?)
    }

    fn proof(&self, digest: &[u8]) -> Result<ServerConfig> {
        let (mut params, key) = (CertificateParams::new([self.domain.clone()])?, KeyPair::generate()?);
        params.custom_extensions = vec![CustomExtension::new_acme_identifier(digest)];
        // `with_single_cert` would refuse the challenge's critical extension.
        let signer = ring::sign::any_ecdsa_type(&PrivateKeyDer::Pkcs8(key.serialize_der().into()))?;
        let proof = CertifiedKey::new(vec![params.self_signed(&key)?.into()], signer);
        let mut config = config_builder()?.with_cert_resolver(Arc::new(SingleCertAndKey::from(proof)));
        config.alpn_protocols = vec![CHALLENGE_PROTOCOL.into()];
        Ok(config)
    }
}

/// The library's own client would bring HTTP/2 into the server, for a dozen requests every two months.
#[derive(Clone)]
struct Client(ureq::Agent);

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, instant_acme::Error>> + Send>> {
        let (agent, (head, body)) = (self.0.clone(), request.into_parts());
        let exchange = async move {
            let body = to_bytes(Body::new(body), usize::MAX).await?;
            let send = move || {
                let reply = match body.is_empty() {
                    true => agent.run(Request::from_parts(head, ())),
                    false => agent.run(Request::from_parts(head, &body[..])),
                };
                let (head, mut body) = reply?.into_parts();
                body.read_to_vec().map(|bytes| Response::from_parts(head, Body::from(bytes)))
            };
            Ok(spawn_blocking(send).await??.into())
        };
        Box::pin(async { exchange.await.map_err(instant_acme::Error::Other) })
    }
}
