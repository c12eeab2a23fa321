//! Reads a quiz from whatever a host brings. A layout is known by its shape; the file's name is only a hint.
//!
//! Bytes become either tables (`grid`, read by `table`) or text (`prose`, `gift`, `trivia_qa`). Every reader hands its
//! questions to one `Collector`, which checks them. What cannot be read safely is skipped with its place and reason.

mod collector;
mod delimited;
mod docx;
mod gift;
mod grid;
mod json;
mod key;
mod media;
mod ods;
mod package;
mod prose;
mod table;
mod trivia_qa;
mod wording;
mod workbook;

use std::{collections::HashMap, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use self::{collector::Collector, package::Package};
use super::export::{ARCHIVE_MEDIA, ARCHIVE_QUIZ};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::MediaId,
        limits,
        quiz::Quiz,
    },
    views::import::{Choices, Remark, Table, file_too_large},
};

const WHAT_WORKS: &str = "Use a spreadsheet (xlsx, xls, ods, csv), a document (docx, txt, md), GIFT or JSON, \
                          or copy the questions and paste them.";

#[derive(Debug, Default)]
pub struct Import {
    /// Sound, unless it has no questions; then `skipped` or `notes` says why.
    pub quiz: Quiz,
    pub skipped: Vec<Remark>,
    pub notes: Vec<Remark>,
    pub tables: Vec<Table>,
    /// The pictures and clips in an archive, by the ids that `quiz` knows them by.
    pub media: HashMap<MediaId, Vec<u8>>,
}

/// Fails only for a file that is too large, damaged or of no known sort.
pub fn read(bytes: &[u8], choices: &Choices) -> Result<Import> {
    require_file_size(bytes.len() as u64)?;
    let mut collector = Collector::new(choices);
    let mut media = HashMap::new();
    if bytes.starts_with(b"PK\x03\x04") {
        media = read_package(bytes, &mut collector)?;
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        table::read(workbook::read_xls(bytes, &mut collector)?, &mut collector);
    } else {
        read_text(&decode(bytes)?, &mut collector)?;
    }
    Ok(Import { media, ..collector.finish()? })
}

fn read_package(bytes: &[u8], collector: &mut Collector) -> Result<HashMap<MediaId, Vec<u8>>> {
    let mut package = Package::open(bytes)?;
    if let Some(quiz) = package.names().iter().find(|name| Path::new(name).ends_with(ARCHIVE_QUIZ)).cloned() {
        json::read(&decode(&package.read(&quiz)?)?, collector)?;
        let folder = format!("{}{ARCHIVE_MEDIA}", quiz.trim_end_matches(ARCHIVE_QUIZ));
        let id = |name: &str| name.strip_prefix(&folder)?.split('.').next()?.parse().ok();
        let files: Vec<_> = package.names().iter().filter_map(|name| Some((id(name)?, name.clone()))).collect();
        return files.into_iter().map(|(id, name)| Ok((id, package.read(&name)?))).collect();
    }
    if package.has("word/document.xml") {
        read_text(&docx::text(&mut package)?, collector)?;
    } else if package.has("content.xml") {
        table::read(ods::read(&mut package)?, collector);
    } else {
        table::read(workbook::read_xlsx(bytes, collector)?, collector);
    }
    let is_picture =
        |name: &&String| (name.contains("/media/") || name.starts_with("Pictures/")) && !name.ends_with('/');
    for name in package.names().iter().filter(is_picture) {
        collector.lost_media("", "", name.rsplit('/').next().unwrap_or(name));
    }
    Ok(HashMap::new())
}

fn decode(bytes: &[u8]) -> Result<String> {
    require_size("Text", bytes.len(), limits::IMPORT_TEXT_BYTES)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Ok(detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned())
}

fn read_text(text: &str, collector: &mut Collector) -> Result<()> {
    require_size("Text", text.len(), limits::IMPORT_TEXT_BYTES)?;
    let controls = text.chars().take(1_000).filter(|letter| letter.is_control() && !letter.is_whitespace()).count();
    if controls > 20 || ["%PDF", "{\\rtf", "<?xml"].iter().any(|start| text.starts_with(start)) {
        return Err(unreadable());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = without_fence(&text);
    if json::is_json(&text) {
        return json::read(&text, collector);
    }
    require_count("lines", text.lines().count(), limits::IMPORT_LINES)?;
    if trivia_qa::is_trivia_qa(&text) {
        trivia_qa::read(&text, collector);
    } else if let Some(separator) = delimited::headed_separator(&text) {
        table::read(vec![delimited::read(&text, separator)?], collector);
    } else if collector.has_extension("gift") || gift::is_gift(&text) {
        gift::read(&text, collector);
    } else if let Some(separator) =
        delimited::bare_separator(&text, collector.has_extension("csv") || collector.has_extension("tsv"))
    {
        table::read(vec![delimited::read(&text, separator)?], collector);
    } else {
        prose::read(&text, collector);
    }
    Ok(())
}

/// Text copied from a chat comes inside a code fence. Its lines keep their numbers.
fn without_fence(text: &str) -> String {
    let inside = || {
        let (before, opened) = text.split_once("```").filter(|(before, _)| before.trim().is_empty())?;
        Some(format!("{before}\n{}", opened.split_once('\n')?.1.trim_end().strip_suffix("```")?))
    };
    inside().unwrap_or_else(|| text.to_owned())
}

fn unreadable() -> Error {
    Error::invalid(format!("This sort of file cannot be read. {WHAT_WORKS}"))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("The file is damaged, locked or of another sort ({cause}). {WHAT_WORKS}"))
}

pub fn require_file_size(bytes: u64) -> Result<()> {
    if bytes > limits::IMPORT_FILE_BYTES as u64 { Err(file_too_large()) } else { Ok(()) }
}

/// `what` starts the refusal.
fn require_size(what: &str, bytes: usize, most: usize) -> Result<()> {
    if bytes > most {
        return Err(
            Code::TooLarge.because(format!("{what} can be up to {} MB. Split it into parts.", most / limits::MEGABYTE))
        );
    }
    Ok(())
}

fn require_count(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        let advice = "Remove what is not needed, or split it into parts.";
        return Err(Code::TooLarge.because(format!("A file can hold up to {most} {what}. {advice}")));
    }
    Ok(())
}
