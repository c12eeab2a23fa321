//! The operator's own certificate and key.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use tokio::time::sleep;

use super::{Slot, server_config};
use crate::domain::limits::CERTIFICATE_RELOAD_MS;

pub struct Files {
    chain: PathBuf,
    key: PathBuf,
    pub(super) current: Slot,
}

impl Files {
    pub fn load(chain: PathBuf, key: PathBuf) -> Result<Self> {
        let files = Self { chain, key, current: Slot::default() };
        files.install(&files.read()?)?;
        Ok(files)
    }

    fn read(&self) -> Result<[String; 2]> {
        let read = |path: &PathBuf| fs::read_to_string(path).with_context(|| format!("Cannot read {}", path.display()));
        Ok([read(&self.chain)?, read(&self.key)?])
    }

    fn install(&self, [chain, key]: &[String; 2]) -> Result<()> {
        let names = || format!("Cannot use {} with {}", self.chain.display(), self.key.display());
        self.current.set(Some(server_config(chain, key).with_context(names)?));
        Ok(())
    }

    /// Takes up renewed files. While they are missing or do not match, the last good pair stays in use.
    pub(super) async fn keep_loaded(&self) {
        let mut seen = None;
        loop {
            if let Some(texts) = self.read().ok().filter(|texts| seen.as_ref() != Some(texts)) {
                if let Err(error) = self.install(&texts) {
                    tracing::warn!("the certificate in use stays: {error:#}");
                }
                seen = Some(texts);
            }
            sleep(Duration::from_millis(CERTIFICATE_RELOAD_MS)).await;
        }
    }
}
