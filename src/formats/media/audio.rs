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

const TAGS: [TagType; 4] = [TagType::Id3v2, TagType::Id3v1, TagType::Ape, TagType::VorbisComments];
/// Taggers sometimes stack a new tag on an old one, and a pass removes one of each kind.
const PASSES: usize = 5;

pub fn prepare(upload: Vec<u8>) -> Result<Prepared> {
    let (file_type, content_type) = identify(&upload).ok_or_else(unusable)?;
    let bytes = if file_type == FileType::Wav { bare_wav(&upload) } else { without_tags(upload, file_type) };
    Ok(Prepared::new(MediaKind::Audio, content_type, bytes.ok_or_else(unusable)?))
}

fn identify(upload: &[u8]) -> Option<(FileType, &'static str)> {
    let probe = Probe::new(Cursor::new(upload)).options(ParseOptions::new().read_tags(false));
    let file = probe.guess_file_type().ok()?.read().ok()?;
    let content_type = match file.file_type() {
        FileType::Mpeg => "audio/mpeg",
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
            // Asked to remove an ID3v1 tag that is not there, lofty adds an empty one.
            if tag != TagType::Id3v1 || file.get_ref().last_chunk::<128>().is_some_and(|end| end.starts_with(b"TAG")) {
                file.set_position(0);
                tag.remove_from(&mut file, WriteOptions::new().respect_read_only(false)).ok()?;
            }
        }
        if *file.get_ref() == bytes {
            return Some(bytes);
        }
        bytes = file.into_inner();
    }
    None
}

/// Keeps only the chunks that a player needs, since studios also write titles in chunks that are not tags.
fn bare_wav(upload: &[u8]) -> Option<Vec<u8>> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    let (mut kept, mut rest) = (b"WAVE".to_vec(), upload.get(12..)?);
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let (name, length) = (&header[..4], after.len().min(u32::from_le_bytes(*header.last_chunk()?) as usize));
        if matches!(name, b"fmt " | b"fact" | b"data") {
            kept.extend(chunk(name, &after[..length]));
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Some(chunk(b"RIFF", &kept))
}
