//! The languages that phones and the screen speak.

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    De,
    Es,
    Fr,
    Nl,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::En, Self::De, Self::Es, Self::Fr, Self::Nl];

    pub fn code(self) -> &'static str {
        ["en", "de", "es", "fr", "nl"][self as usize]
    }

    /// As its speakers call it.
    pub fn name(self) -> &'static str {
        ["English", "Deutsch", "Español", "Français", "Nederlands"][self as usize]
    }

    pub fn with_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// The best liked of those that an `Accept-Language` header asks for, in any region.
    pub fn preferred(header: &str) -> Option<Self> {
        let wishes = header.split(',').filter_map(|wish| {
            let (tag, weight) = wish.split_once(';').unwrap_or((wish, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok().filter(|weight| *weight > 0.0)?;
            Some((Self::with_code(tag.trim().split('-').next()?)?, weight))
        });
        wishes.reduce(|best, wish| if wish.1 > best.1 { wish } else { best }).map(|(language, _)| language)
    }

    /// Whether a noun after this number, written with a decimal point, is singular. French has "0 point" and "1,5 point".
    pub fn is_singular(self, number: &str) -> bool {
        let size = number.trim_start_matches('-');
        size == "1" || self == Self::Fr && matches!(size, "0" | "0.5" | "1.5")
    }

    pub fn decimal_mark(self) -> char {
        if self == Self::En { '.' } else { ',' }
    }
}

impl TryFrom<String> for Language {
    type Error = Error;

    fn try_from(code: String) -> Result<Self> {
        Self::with_code(&code).ok_or_else(|| Error::invalid("Choose a language from the list."))
    }
}

#[cfg(test)]
mod tests {
    use super::Language::{self, *};

    #[test]
    fn the_best_liked_language_on_offer_is_chosen() {
        for (header, chosen) in [
            ("de-AT,de;q=0.9,en;q=0.8", Some(De)),
            ("pl, en;q=0.3, NL-be ; q=0.7", Some(Nl)),
            ("es,fr", Some(Es)),
            ("fr;q=0,pl", None),
            ("fr;q=NaN,;;,*,deu", None),
            ("", None),
        ] {
            assert_eq!(Language::preferred(header), chosen, "{header}");
        }
    }
}
