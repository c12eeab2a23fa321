//! When two names, or two answers, are the same.

use icu_casemap::CaseMapper;
use icu_normalizer::DecomposingNormalizer;

use super::tidying::{is_invisible, single_spaced};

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
