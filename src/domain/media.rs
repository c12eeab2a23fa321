//! A question's reference to a stored picture or clip.

use serde::{Deserialize, Serialize};

use super::{
    error::{Code, Error},
    ids::MediaId,
    limits,
};

/// Ends every refusal of a file.
pub const WHAT_WORKS: &str =
    "Use a JPEG, PNG, WebP or GIF picture; MP3, M4A, WAV, FLAC or Ogg audio; or MP4 or MOV video.";

pub fn too_large() -> Error {
    let most = limits::MEDIA_BYTES / limits::MEGABYTE;
    Code::TooLarge
        .because(format!("That file is over {most} MB. Trim it to the part you need, or save it at a lower quality."))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MediaKind {
    Picture,
    Audio,
    Video,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Media {
    pub id: MediaId,
    pub kind: MediaKind,
    /// Read out in place of a picture, and shown as a clip's caption. Players get it with the question.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub alt: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_ms: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end_ms: Option<u32>,
}

/// A picture is stored in both sizes. A clip has only the one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    Phone,
    #[default]
    Screen,
}

impl Media {
    pub fn new(id: MediaId, kind: MediaKind) -> Self {
        Self { id, kind, alt: String::new(), start_ms: None, end_ms: None }
    }

    pub fn is_clip(&self) -> bool {
        self.kind != MediaKind::Picture
    }
}
