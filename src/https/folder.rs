//! The folder of keys and certificates, which only its owner can enter.

use std::{
    fs::{self, DirBuilder},
    io::{ErrorKind, Write},
    os::unix::fs::DirBuilderExt,
    path::PathBuf,
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// It is created when something is first kept in it.
pub struct Folder(pub PathBuf);

impl Folder {
    pub(super) fn read(&self, name: &str) -> Result<Option<String>> {
        let path = self.0.join(name);
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    pub(super) fn replace(&self, name: &str, text: &str) -> Result<()> {
        self.draft(text)?.persist(self.0.join(name))?;
        Ok(())
    }

    /// Of several servers that make the same file at once, all go on with the first one's.
    pub(super) fn read_or_make(&self, name: &str, make: impl FnOnce() -> Result<String>) -> Result<String> {
        if let Some(text) = self.read(name)? {
            return Ok(text);
        }
        let text = make()?;
        match self.draft(&text)?.persist_noclobber(self.0.join(name)) {
            Ok(_) => Ok(text),
            Err(lost) => self.read(name)?.ok_or(lost.error.into()),
        }
    }

    /// A private file that is whole and on disk before it takes its name.
    fn draft(&self, text: &str) -> Result<NamedTempFile> {
        let write = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&self.0)?;
            let mut file = NamedTempFile::new_in(&self.0)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all().map(|()| file)
        };
        write().with_context(|| format!("cannot keep keys in {}", self.0.display()))
    }
}
