//! Small readings of text that several layouts share.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizer;

use crate::domain::{limits, number::Amount, points::Points, text};

/// Compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("tests use every pattern"));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub const QUESTION_MARKS: [char; 3] = ['?', '？', '؟'];

/// Composed and trimmed, with plain spaces and no controls but line breaks.
pub fn clean(written: &str) -> String {
    let plain = |letter: char| match letter {
        '\n' => Some('\n'),
        '\r' | '\u{feff}' | '\u{200b}' => None,
        '\t' | '\u{a0}' => Some(' '),
        _ => (!letter.is_control()).then_some(letter),
    };
    let kept: String = written.chars().filter_map(plain).collect();
    ComposingNormalizer::new_nfc().normalize(kept.trim()).into_owned()
}

/// Lower-case words without accents or punctuation, for comparing headings and keywords.
pub fn words(written: &str) -> String {
    let plain = if written.is_ascii() { written.to_ascii_lowercase() } else { text::unaccented(written) };
    let plain = ComposingNormalizer::new_nfc().normalize(&plain);
    plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether `word` is one of a comma-separated list.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(", ").any(|listed| listed == word)
}

/// One line of at most `most` characters.
pub fn shortened(written: &str, most: usize) -> String {
    let line = text::tidy(&written.chars().take(most * 2).collect::<String>());
    match line.char_indices().nth(most - 1) {
        Some((at, _)) if line.chars().count() > most => format!("{}…", &line[..at]),
        _ => line,
    }
}

pub fn excerpt(written: &str) -> String {
    shortened(written, limits::IMPORT_EXCERPT_CHARS)
}

pub fn asks(written: &str) -> bool {
    written.contains(QUESTION_MARKS)
}

/// "Round 2: Music" gives "2".
pub fn round_number(written: &str) -> Option<String> {
    let number = pattern!(
        r"(?i)^\W*(?:round|runde|ronde|ronda|runda|rodada|manche|kolo|раунд|тур)\s*#?(\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b"
    );
    Some(number.captures(written)?[1].to_lowercase())
}

/// "Round 2", or "Round 2: Who am I?", but not "Round 2 went to whom?".
pub fn names_round(written: &str) -> bool {
    round_number(written).is_some()
        && (!asks(written) || pattern!(r"^\W*\pL+\s*#?\w+(?:\s*[:–—]|\s+-|-\s)").is_match(written))
}

/// Short, and not a sentence.
pub fn is_title_like(written: &str) -> bool {
    written.split_whitespace().count() <= 6
        && written.contains(char::is_alphabetic)
        && !asks(written)
        && !written.ends_with(['.', ',', '_', '…'])
}

/// Also reads `1.5E+01`, as spreadsheets write it.
pub fn number(written: &str) -> Option<Amount> {
    Amount::read(written).or_else(|| Amount::read(&written.trim().parse::<f64>().ok()?.to_string()))
}

/// "Who won? (2 points)" gives the question and its points.
pub fn split_points(written: &str) -> (Cow<'_, str>, Option<Points>) {
    let suffix =
        pattern!(r"(?i)\s*[(\[]\s*(\d{1,7}(?:[.,]\d)?)\s*(?:points?|pts?|marks?|punkte?|punt(?:en|os?)?)\.?\s*[)\]]");
    let each = suffix.captures_iter(written).map(|found| number(&found[1])?.to_points());
    match each.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[points]) => (suffix.replace(written, ""), Some(points)),
        // Each part has its own, which the host needs to see.
        Some(several @ [_, ..]) => (written.into(), Some(several.iter().copied().sum())),
        _ => (written.into(), None),
    }
}

pub fn truth(written: &str) -> Option<bool> {
    let word = words(written);
    let is_true = is_among(&word, "true, t, yes, wahr, vrai, waar, verdadero, verdadeiro, vero, ja");
    (is_true || is_among(&word, "false, f, no, falsch, faux, onwaar, falso, nein, nee")).then_some(is_true)
}

/// Without Markdown's bold, italics, links and escapes.
pub fn without_emphasis(written: &str) -> String {
    if !written.contains(['*', '_', '[', '\\']) {
        return written.into();
    }
    let linkless = pattern!(r"\[([^\[\]]+)\]\((?:https?:|#|/)[^()\s]*\)").replace_all(written, "$1");
    let light = pattern!(r"(^|[^\w*])\*{2,3}([^*\s][^*]*)\*{2,3}").replace_all(&linkless, "$1$2");
    // Bold that runs over a line's end.
    let light = pattern!(r"(^|\s)\*\*(\pL)|([^\s*])\*\*$").replace_all(&light, "$1$2$3");
    let upright =
        pattern!(r"(^|[\s(])(?:\*([^*\s](?:[^*]*[^*\s])?)\*|_{1,2}([^_\s][^_]*[^_\s])_{1,2})($|[\s).,?!:;'])")
            .replace_all(&light, "$1$2$3$4");
    pattern!(r"\\([*_.#\[\]()])").replace_all(&upright, "$1").trim().into()
}
