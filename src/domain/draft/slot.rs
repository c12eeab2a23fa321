//! The places on a question that can hold media.

use std::fmt;

use super::rows;
use crate::domain::{media::Media, quiz::Question};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Question,
    Option(usize),
    Reveal,
}

impl Slot {
    /// The slot that displays as `name`.
    pub fn named(name: &str) -> Self {
        if name == Self::Reveal.to_string() { Self::Reveal } else { name.parse().map_or(Self::Question, Self::Option) }
    }

    pub fn media_mut(self, question: &mut Question) -> Option<&mut Media> {
        match self {
            Self::Question => question.media.as_mut(),
            Self::Option(row) => question.option_media.get_mut(row)?.as_mut(),
            Self::Reveal => question.reveal_media.as_mut(),
        }
    }

    pub fn set(self, question: &mut Question, media: Option<Media>) {
        match self {
            Self::Question => question.media = media,
            Self::Option(row) => rows::set_picture(question, row, media),
            Self::Reveal => question.reveal_media = media,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Question => out.write_str("question"),
            Self::Option(row) => row.fmt(out),
            Self::Reveal => out.write_str("reveal"),
        }
    }
}
