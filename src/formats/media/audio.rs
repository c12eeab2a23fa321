//! Audio keeps its sound as it is, and loses its tags and cover art.

use std::io::Cursor;

use lofty::{
    config::{ParseOptions, WriteOptions},
    file::{AudioFile, FileType, TaggedFileExt},
    probe::Probe,
    tag::TagType,
};

use super::{Prepared, unusable};
use crate::domain::{error::Result, media::MediaKind};

const TAGS: [TagType; 5] = [TagType::Id3v2, TagType::Id3v1, TagType::Ape, TagType::VorbisComments, TagType::RiffInfo];
/// Taggers sometimes stack a new tag on an old one, and a pass removes one of each kind.
const PASSES: usize = 5;

pub fn prepare(upload: Vec<u8>) -> Result<Prepared> {
    let (file_type, content_type) = identify(&upload).ok_or_else(unusable)?;
    let bytes = without_tags(upload, file_type).ok_or_else(unusable)?;
    Ok(Prepared::new(MediaKind::Audio, content_type, bytes))
}

fn identify(upload: &[u8]) -> Option<(FileType, &'static str)> {
    let probe = Probe::new(Cursor::new(upload)).options(ParseOptions::new().read_tags(false));
    let file = probe.guess_file_type().ok()?.read().ok()?;
    let content_type = match file.file_type() {
        FileType::Mpeg => "audio/mpeg",
        FileType::Aac => "audio/aac",
        FileType::Wav => "audio/wav",
        FileType::Flac => "audio/flac",
        FileType::Vorbis | FileType::Opus => "audio/ogg",
        _ => return None,
    };
    (!file.properties().duration().is_zero()).then_some((file.file_type(), content_type))
}

fn without_tags(mut bytes: Vec<u8>, file_type: FileType) -> Option<Vec<u8>> {
    for _ in 0..PASSES {
        let mut file = Cursor::new(bytes.clone());
        for tag in TAGS.into_iter().filter(|&tag| file_type.tag_support(tag).is_readable()) {
            file.set_position(0);
            tag.remove_from(&mut file, WriteOptions::new()).ok()?;
        }
        if *file.get_ref() == bytes {
            return Some(bytes);
        }
        bytes = file.into_inner();
    }
    None
}
