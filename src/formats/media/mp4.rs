//! MP4, M4A and MOV files, which are trees of boxes.
//!
//! Tag libraries remove only the iTunes list, and leave QuickTime titles, track names, XMP and a phone's location.
//! So every box that can hold those is blanked where it stands, which also keeps the file's offsets true.

use super::{Prepared, unusable};
use crate::domain::{error::Result, media::MediaKind};

/// Deeper than `moov/trak/mdia/minf`, the longest path that is followed.
const DEPTH: usize = 5;

pub fn is_mp4(upload: &[u8]) -> bool {
    upload.get(4..8) == Some(b"ftyp")
}

pub fn prepare(mut upload: Vec<u8>) -> Result<Prepared> {
    let mut tracks = Vec::new();
    blank_metadata(&mut upload, DEPTH, &mut tracks).ok_or_else(unusable)?;
    if tracks.contains(b"vide") {
        Ok(Prepared::new(MediaKind::Video, "video/mp4", upload))
    } else if tracks.contains(b"soun") {
        Ok(Prepared::new(MediaKind::Audio, "audio/mp4", upload))
    } else {
        Err(unusable())
    }
}

/// Also lists the type of each track. `None` if the boxes do not add up, as in a file that was cut short.
fn blank_metadata(mut boxes: &mut [u8], depth: usize, tracks: &mut Vec<[u8; 4]>) -> Option<()> {
    while boxes.len() >= 8 {
        let (header_length, length) = match u32::from_be_bytes(*boxes.first_chunk()?) {
            0 => (8, boxes.len()),
            1 => (16, usize::try_from(u64::from_be_bytes(*boxes[8..].first_chunk()?)).ok()?),
            length => (8, length as usize),
        };
        let (this, rest) = boxes.split_at_mut_checked(length)?;
        let (header, body) = this.split_at_mut_checked(header_length)?;
        match &header[4..8] {
            b"moov" | b"trak" | b"mdia" | b"minf" | b"moof" | b"traf" => {
                blank_metadata(body, depth.checked_sub(1)?, tracks)?
            }
            b"udta" | b"meta" | b"uuid" | b"free" | b"skip" => {
                header[4..8].copy_from_slice(b"free");
                body.fill(0);
            }
            b"hdlr" => {
                let (fields, name) = body.split_at_mut_checked(24)?;
                tracks.push(*fields[8..].first_chunk()?);
                name.fill(0);
            }
            _ => {}
        }
        boxes = rest;
    }
    Some(())
}
