//! Writes the table that src/http/assets.rs includes.

use std::{
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    num::NonZero,
    path::{Path, PathBuf},
};

use super::site::Result;

/// More passes than this take seconds each and save a few bytes.
const COMPRESSION_PASSES: NonZero<u64> = NonZero::new(5).unwrap();

/// Files under `embedded` go into the binary. Those under `on_disk` are read at each request.
pub fn write_table(embedded: &[PathBuf], on_disk: &[PathBuf], out: &Path) -> Result {
    let mut rows = String::new();
    for folder in embedded {
        for file in files_under(folder)? {
            let name = file.strip_prefix(folder)?;
            let content = fs::read(&file)?;
            let mut hasher = DefaultHasher::new();
            content.hash(&mut hasher);
            let version = format!("{:016x}", hasher.finish());
            let gzip = out.join(format!("{version}.gz"));
            if !gzip.exists() {
                fs::write(&gzip, compress(&content)?)?;
            }
            writeln!(rows, "({name:?}, {version:?}, include_bytes!({file:?}), include_bytes!({gzip:?})),")?;
        }
    }
    let table = format!("static EMBEDDED: &[Embedded] = &[{rows}];\nstatic FOLDERS: &[&str] = &{on_disk:?};\n");
    Ok(fs::write(out.join("assets.rs"), table)?)
}

/// Zopfli's gzip is about 4% smaller than `gzip -9`, and browsers offer nothing better over plain HTTP.
fn compress(content: &[u8]) -> Result<Vec<u8>> {
    let mut gzip = Vec::new();
    let options = zopfli::Options { iteration_count: COMPRESSION_PASSES, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, content, &mut gzip)?;
    Ok(gzip)
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
