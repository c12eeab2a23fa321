//! What a venue shows of itself to the room.

use serde::{Deserialize, Serialize};

use crate::domain::{
    colour::Colour,
    ids::{MediaId, SlideId},
    language::Language,
};

/// The part that phones and table cards show too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct Look {
    /// As chosen. Empty for the standard colour.
    pub colour: String,
    pub logo: Option<MediaId>,
    /// One to a line.
    pub house_rules: String,
    /// This is a rehearsal's stand-in for the venue.
    pub rehearsal: bool,
    /// The screen's, and that of a phone whose own is not offered.
    #[cfg_attr(feature = "ssr", sqlx(try_from = "String"))]
    pub language: Language,
}

impl Look {
    /// For a `style` attribute.
    pub fn style(&self) -> Option<String> {
        Colour::parse(&self.colour).ok().map(Colour::as_accent)
    }

    pub fn logo_url(&self) -> Option<String> {
        self.logo.map(picture_url)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct Branding {
    #[cfg_attr(feature = "ssr", sqlx(flatten))]
    pub look: Look,
    pub wifi_name: String,
    pub wifi_password: String,
    #[cfg_attr(feature = "ssr", sqlx(json))]
    pub slides: Vec<Slide>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slide {
    pub id: SlideId,
    pub heading: String,
    pub text: String,
    pub picture: Option<MediaId>,
    /// Read out in place of the picture.
    #[serde(default)]
    pub description: String,
}

pub fn picture_url(id: MediaId) -> String {
    format!("/venue-pictures/{id}")
}
