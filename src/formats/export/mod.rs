//! A quiz as a file that `import` reads back unchanged.

mod workbook;

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

pub use self::workbook::{template, xlsx};
use crate::domain::{ids::MediaId, quiz::Quiz};

pub const ARCHIVE_QUIZ: &str = "quiz.json";
pub const ARCHIVE_MEDIA: &str = "media/";

pub struct MediaFile {
    pub id: MediaId,
    pub content_type: String,
    pub bytes: Vec<u8>,
}

pub fn json(quiz: &Quiz) -> String {
    serde_json::to_string_pretty(quiz).expect("a quiz has only text keys") + "\n"
}

pub fn archive(quiz: &Quiz, media: impl IntoIterator<Item = MediaFile>) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(ARCHIVE_QUIZ, SimpleFileOptions::default())?;
    zip.write_all(json(quiz).as_bytes())?;
    for MediaFile { id, content_type, bytes } in media {
        let subtype = content_type.rsplit('/').next().unwrap_or_default();
        let extension = if subtype == "mpeg" { "mp3" } else { subtype };
        // Pictures and clips are compressed already.
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(format!("{ARCHIVE_MEDIA}{id}.{extension}"), stored)?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
