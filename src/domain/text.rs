//! Tidying and comparing what people type.

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};

use super::error::{Error, Result};

/// Draws nothing: a control, a zero-width or direction mark, a filler or the empty braille cell.
pub fn is_invisible(letter: char) -> bool {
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

/// "1 table", "2 tables" or "3 near misses".
pub fn counted(count: usize, thing: &str) -> String {
    let plural = if thing.ends_with('s') { "es" } else { "s" };
    format!("{count} {thing}{}", if count == 1 { "" } else { plural })
}

/// "1st", "12th" or "22nd".
pub fn ordinal(rank: u32) -> String {
    let ending = match (rank % 10, rank % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{rank}{ending}")
}

/// Removes the differences that never matter: letter case, Unicode form, runs of spaces, invisible characters and
/// the style of quotes and dashes. The result is decomposed.
pub fn fold(text: &str) -> String {
    let plain = |letter: char| match letter {
        '‘' | '’' | '‚' | '‛' | '`' | '´' | 'ʼ' | '′' => Some('\''),
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => Some('"'),
        '‐' | '‑' | '‒' | '–' | '—' | '―' | '−' => Some('-'),
        _ if letter.is_whitespace() => Some(' '),
        _ => (!is_invisible(letter)).then_some(letter),
    };
    let visible: String = text.chars().filter_map(plain).collect();
    // Most names and answers are plain ASCII, for which the rest comes to this.
    if visible.is_ascii() {
        return single_spaced(&visible.to_ascii_lowercase());
    }
    let decomposer = DecomposingNormalizer::new_nfkd();
    let decomposed = decomposer.normalize(&visible);
    single_spaced(&decomposer.normalize(&CaseMapper::new().fold_string(&decomposed)))
}

/// Folded, without accents, and with its words still apart.
pub fn unaccented(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in fold(&with_powers_marked(text)).chars() {
        match letter {
            // These make another letter or sign (й, ≠), not an accented one.
            '\u{306}' if plain.ends_with(['и', 'у']) => plain.push(letter),
            '\u{338}' => plain.push(letter),
            // Latin, Greek and Cyrillic accents; Hebrew and Arabic vowel points; the Arabic stretch.
            '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}' => {}
            '\u{64b}'..='\u{655}' | '\u{670}' | '\u{640}' => {}
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            '"' => plain.push('\''),
            '⁄' => plain.push('/'),
            _ => plain.push(letter),
        }
    }
    plain
}

/// Two typed answers are the same when their keys are. Signs and symbols count; so does a space between digits.
pub fn answer_key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for word in unaccented(text).split(' ') {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key.push_str(word);
    }
    key
}

/// Decomposing would turn 10² into 102, and 1½ into 11/2.
fn with_powers_marked(text: &str) -> String {
    let mut marked = String::with_capacity(text.len());
    for letter in text.chars() {
        if marked.ends_with(|last: char| last.is_ascii_digit()) {
            match letter {
                '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '⁻' => marked.push('^'),
                '¼'..='¾' | '⅐'..='⅞' => marked.push(' '),
                _ => {}
            }
        }
        marked.push(letter);
    }
    marked
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_spacing_and_quotes_do_not_count() {
        for (key, typed) in [
            ("Crème brûlée", "CREME BRULEE "),
            ("Crème brûlée", "cre\u{300}me  bru\u{302}le\u{301}e"),
            ("O'Brien", "o’brien"),
            ("\"Heroes\"", "‘Heroes’"),
            ("New York", "newyork"),
            ("Straße", "STRASSE"),
            ("İstanbul", "istanbul"),
            ("Łódź", "lodz"),
            ("Αθήνα", "ΑΘΗΝΑ"),
            ("Оде́сса", "одесса"),
            ("مُحَمَّد", "محمد"),
            ("ＡＢＣ", "abc"),
            ("H₂O", "h2o"),
            ("10²", "10^2"),
            ("1½", "1 1/2"),
            ("-40", "−40"),
        ] {
            assert_eq!(answer_key(key), answer_key(typed), "{key} / {typed}");
        }
    }

    #[test]
    fn signs_and_symbols_that_carry_meaning_count() {
        for (key, typed) in [
            ("C++", "C"),
            ("C#", "C"),
            ("-40", "40"),
            ("3.5", "35"),
            ("5 > 3", "5 < 3"),
            ("≠", "="),
            ("£5", "$5"),
            ("10²", "102"),
            ("1 2", "12"),
            ("かき", "かぎ"),
            ("दिल", "दल"),
            ("мой", "мои"),
            ("🍺", "🍷"),
        ] {
            assert_ne!(answer_key(key), answer_key(typed), "{key} / {typed}");
        }
    }
}
