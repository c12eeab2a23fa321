//! The backup file.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::progress::Progress;
use crate::{
    domain::{
        ids::Millis,
        limits::{BACKUP_CHUNK_BYTES, BACKUP_MANIFEST_BYTES},
    },
    store::schema::History,
};

const MANIFEST: &str = "pub-trivia-backup.json";
/// Raised when an older release could no longer read the file.
pub(super) const FORMAT: u32 = 1;
/// Ends the name of a file that is still being written.
pub(super) const UNFINISHED: &str = ".unfinished";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: u32,
    pub release: String,
    pub made_at: Millis,
    /// When the latest night in it ended.
    pub(super) last_night: Option<Millis>,
    pub(super) migrations: History,
    pub(super) tables: Vec<String>,
    pub(super) sequences: BTreeMap<String, i64>,
}

/// A backup being written. Only its owner can read it, and it takes its name only once it is whole and on disk.
pub struct Draft {
    zip: ZipWriter<BufWriter<File>>,
    file: NamedTempFile,
    path: PathBuf,
    overwrites: bool,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(path.symlink_metadata().is_err(), "{} already exists. Choose another name.", path.display());
        Self::create(path, false)
    }

    pub(super) fn create(path: &Path, overwrites: bool) -> Result<Self> {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).context("Give the backup a file name.")?;
        let file = tempfile::Builder::new().prefix(name).suffix(UNFINISHED).tempfile_in(folder);
        let file = file.map_err(|error| anyhow!("Cannot write in {}: {}", folder.display(), error.kind()))?;
        Ok(Self { zip: ZipWriter::new(BufWriter::new(file.as_file().try_clone()?)), file, path, overwrites })
    }

    pub(super) fn start_table(&mut self, table: &str) -> Result<&mut impl Write> {
        // Pictures and clips are compressed already.
        let method = if table == "media" { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.zip.start_file(entry(table), private().compression_method(method).large_file(true))?;
        Ok(&mut self.zip)
    }

    pub(super) fn finish(mut self, manifest: &Manifest) -> Result<()> {
        self.zip.start_file(MANIFEST, private())?;
        self.zip.write_all(&serde_json::to_vec_pretty(manifest)?)?;
        self.zip.finish()?.flush()?;
        self.file.as_file().sync_all()?;
        let named =
            if self.overwrites { self.file.persist(&self.path) } else { self.file.persist_noclobber(&self.path) };
        named.map_err(|failure| failure.error)?;
        self.path.parent().map_or(Ok(()), |folder| Ok(File::open(folder)?.sync_all()?))
    }
}

/// A backup that this release can read.
pub struct Backup {
    pub manifest: Manifest,
    zip: ZipArchive<BufReader<File>>,
}

impl Backup {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let file = File::open(path).with_context(|| format!("Cannot read {name}"))?;
        let foreign = || anyhow!("{name} is not a Pub Trivia backup, or it was cut short.");
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|_| foreign())?;
        let mut text = Vec::new();
        let manifest = zip.by_name(MANIFEST).map_err(|_| foreign())?;
        manifest.take(BACKUP_MANIFEST_BYTES).read_to_end(&mut text).map_err(|_| damaged(MANIFEST))?;

        // The fields that every format has.
        #[derive(Deserialize)]
        struct Maker {
            format: u32,
            release: String,
        }
        let Maker { format, release } = serde_json::from_slice(&text).map_err(|_| damaged(MANIFEST))?;
        let newer = || anyhow!("{name} has data from a newer Pub Trivia. Restore it with release {release} or later.");
        ensure!(format <= FORMAT, newer());
        let manifest: Manifest = serde_json::from_slice(&text).map_err(|_| damaged(MANIFEST))?;
        ensure!(manifest.migrations.is_ours(), foreign());
        ensure!(!manifest.migrations.is_newer(), newer());
        Ok(Self { manifest, zip })
    }

    /// Reads every table, which checks its checksum.
    pub fn verify(&mut self) -> Result<()> {
        let mut progress = self.progress("checking");
        for table in self.manifest.tables.clone() {
            let mut rows = self.rows(&table)?;
            while let Some(chunk) = rows.chunk()? {
                progress.advance(&table, chunk.len());
            }
        }
        Ok(())
    }

    pub(super) fn progress(&self, doing: &'static str) -> Progress {
        Progress::new(doing, self.zip.decompressed_size().map(|bytes| bytes as usize))
    }

    pub(super) fn rows<'a>(&'a mut self, table: &'a str) -> Result<Rows<'a>> {
        let entry = self.zip.by_name(&entry(table)).map_err(|_| damaged(table))?;
        Ok(Rows { table, entry: Box::new(entry), buffer: Vec::new() })
    }
}

/// One table, in the binary format of `COPY`.
pub(super) struct Rows<'a> {
    table: &'a str,
    entry: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
}

impl Rows<'_> {
    pub fn chunk(&mut self) -> Result<Option<&[u8]>> {
        self.buffer.clear();
        let read = self.entry.by_ref().take(BACKUP_CHUNK_BYTES).read_to_end(&mut self.buffer);
        Ok((read.map_err(|_| damaged(self.table))? > 0).then_some(&self.buffer))
    }
}

fn entry(table: &str) -> String {
    format!("tables/{table}")
}

fn private() -> SimpleFileOptions {
    SimpleFileOptions::default().unix_permissions(0o600)
}

fn damaged(part: &str) -> anyhow::Error {
    anyhow!("The backup is damaged: its part `{part}` cannot be read. Use another copy, or an earlier backup.")
}
