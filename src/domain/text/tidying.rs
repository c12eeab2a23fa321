//! Making typed text fit to store and show.

use icu_normalizer::ComposingNormalizer;
use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};

use crate::domain::error::{Error, Result};

/// Draws nothing: a control, a zero-width or direction mark, a filler or the empty braille cell.
pub(super) fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || !letter.is_ascii()
            && (letter == '\u{2800}' || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter))
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| letter.is_whitespace() || is_invisible(letter))
}

/// One line, as it should be stored and shown: composed, trimmed and single-spaced, with no controls and
/// nothing that turns the text around it backwards. Joiners stay, since emoji and some scripts need them.
pub fn tidy(typed: &str) -> String {
    let redirects = |letter: char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept: String =
        typed.chars().filter(|&letter| letter.is_whitespace() || !(letter.is_control() || redirects(letter))).collect();
    ComposingNormalizer::new_nfc().normalize(&single_spaced(&kept)).into_owned()
}

/// A tidy line of 1 to `most` characters. `what` starts the refusal, as in "The venue's name".
pub fn line(what: &str, typed: &str, most: usize) -> Result<String> {
    let tidied = tidy(typed);
    if is_blank(&tidied) {
        Err(Error::invalid(format!("{what} is empty.")))
    } else if tidied.chars().count() > most {
        Err(Error::invalid(format!("{what} is longer than {most} characters.")))
    } else {
        Ok(tidied)
    }
}

/// As [`line`], but it may be empty.
pub fn optional_line(what: &str, typed: &str, most: usize) -> Result<String> {
    if is_blank(typed) { Ok(String::new()) } else { line(what, typed, most) }
}

/// Tidy lines without the blank ones, perhaps none. `what` is a plural, as in "The house rules".
pub fn lines(what: &str, typed: &str, most_chars: usize, most_lines: usize) -> Result<String> {
    let kept: Vec<String> = typed.lines().map(tidy).filter(|line| !is_blank(line)).collect();
    let text = kept.join("\n");
    if kept.len() > most_lines || text.chars().count() > most_chars {
        return Err(Error::invalid(format!("{what} can run to {most_lines} lines and {most_chars} characters.")));
    }
    Ok(text)
}

/// Refuses a key made by a program, not typed by a person, that is too long or that the database cannot hold.
pub fn storable(key: &str, most_bytes: usize) -> Result<()> {
    if key.len() > most_bytes || key.contains('\0') {
        return Err(Error::invalid(format!("A key holds up to {most_bytes} bytes, and no NUL.")));
    }
    Ok(())
}

pub(super) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
