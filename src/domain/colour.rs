//! A venue's colour, and the shade of it that can be read on a dark page.

use super::error::{Error, Result};

/// `--accent` in style/tokens.css.
pub const STANDARD: Colour = Colour([0xff, 0xb6, 0x2e]);
/// `--raised`, the lightest surface that the accent is written on. `--ink`, written on the accent, is darker still.
const LIGHTEST_SURFACE: Colour = Colour([0x30, 0x25, 0x1c]);
/// WCAG AA for small text.
const LEAST_CONTRAST: f64 = 4.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour([u8; 3]);

impl Colour {
    pub fn parse(typed: &str) -> Result<Self> {
        let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = typed.trim().strip_prefix('#').filter(is_hex).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, channels @ ..] = number.ok_or_else(|| Error::invalid("Give the colour as in #1a7f5a."))?.to_be_bytes();
        Ok(Self(channels))
    }

    /// Made brighter, and then paler, only as far as it must be.
    pub fn readable(self) -> Self {
        let brightest = self.0.into_iter().max().unwrap_or_default().max(1);
        let at_level =
            |top: u8| Self(self.0.map(|part| (u32::from(part) * u32::from(top) / u32::from(brightest)) as u8));
        let paler = (0..=u8::MAX).map(|white| at_level(u8::MAX).towards_white(white));
        let mut shades = (brightest..=u8::MAX).map(at_level).chain(paler);
        shades.find(|shade| shade.contrast(LIGHTEST_SURFACE) >= LEAST_CONTRAST).unwrap_or(STANDARD)
    }

    /// The declarations that make this the accent of an element and all that is in it.
    pub fn as_accent(self) -> String {
        let accent = self.readable();
        format!("--accent:{accent};--accent-hover:{};--glow:{accent}38;--brand:{self}", accent.towards_white(50))
    }

    /// `share` is out of 255.
    fn towards_white(self, share: u8) -> Self {
        Self(self.0.map(|part| part + (u32::from(u8::MAX - part) * u32::from(share) / 255) as u8))
    }

    /// Under 1 if this is the darker.
    fn contrast(self, other: Self) -> f64 {
        (self.luminance() + 0.05) / (other.luminance() + 0.05)
    }

    fn luminance(self) -> f64 {
        let linear = |part: f64| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue] = self.0.map(|part| linear(f64::from(part) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self([red, green, blue]) = self;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn token(name: &str) -> Colour {
        let (_, rest) = include_str!("../../style/tokens.css").split_once(&format!("--{name}: ")).unwrap();
        Colour::parse(&rest[..7]).unwrap()
    }

    #[test]
    fn every_colour_is_made_readable_on_every_surface_and_under_ink() {
        let behind = ["bg", "surface", "raised", "ink"].map(token);
        for number in (0..1 << 24).step_by(4_099).chain([0xff, 0xff_0000, 0xff_ffff]) {
            let chosen = Colour::parse(&format!("#{number:06x}")).unwrap();
            let accent = chosen.readable();
            assert!(behind.iter().all(|&other| accent.contrast(other) >= 4.5), "{chosen} became {accent}");
            assert!(accent != STANDARD && accent.readable() == accent, "{chosen} became {accent}");
        }
        assert_eq!(token("accent").readable(), STANDARD);
    }

    #[test]
    fn nothing_but_a_colour_reaches_a_style() {
        for typed in ["", "red", "#fff", "#+12345", "#12345g", "#123456;x:y"] {
            assert!(Colour::parse(typed).is_err(), "{typed}");
        }
    }
}
