//! Works out which options an answer names.

use sha2::{Digest, Sha256};

use super::{
    collector::Reading,
    wording::{excerpt, number, pattern},
};
use crate::domain::{limits, quiz::Kind, text};

pub const NO_ANSWER: &str = "It has no right answer.";

/// The things listed in one cell: a JSON list, or split at the strongest separator that it holds.
pub fn list(cell: &str) -> Vec<String> {
    let bracketed = || serde_json::from_str(cell).or_else(|_| serde_json::from_str(&cell.replace('\'', "\""))).ok();
    cell.starts_with('[').then(bracketed).flatten().unwrap_or_else(|| {
        let separator = ["|", "\n", ";", ", ", ","].into_iter().find(|separator| cell.contains(separator));
        let items = cell.split(separator.unwrap_or("|")).map(str::trim).filter(|item| !item.is_empty());
        items.take(limits::ACCEPTED_ANSWERS + 1).map(String::from).collect()
    })
}

/// The options that read as `key` does, or as each item in it does.
pub fn by_text(key: &str, options: &[String]) -> Option<Vec<usize>> {
    let equal = |wanted: &str| {
        let matching = |same: &dyn Fn(&str) -> bool| {
            let found: Vec<_> =
                (0..options.len()).filter(|&at| !options[at].is_empty() && same(&options[at])).collect();
            (!found.is_empty()).then_some(found)
        };
        matching(&|option| option == wanted).or_else(|| {
            let wanted = loosely(wanted);
            matching(&|option| loosely(option) == wanted || loosely(without_label(option)) == wanted)
        })
    };
    let each = || {
        let items = Some(list(key)).filter(|items| (2..=options.len()).contains(&items.len()))?;
        Some(distinct(items.iter().map(|item| equal(item)).collect::<Option<Vec<_>>>()?.concat()))
    };
    equal(key).or_else(each)
}

/// The options that `key` points at: `B`, `2`, `1,3`, `A and C`, `Option 2` or `B) Paris`. `first` is the first's number.
pub fn by_position(key: &str, options: &[String], first: usize) -> Option<Vec<usize>> {
    let exists = |at: &usize| *at < options.len();
    let labelled = || {
        let found = pattern!(r"(?s)^\(?(\w)\s*(?:[).:]|\s[-–—(])\s*(.+?)\)?$").captures(key)?;
        let at = position(&found[1], first).filter(exists)?;
        let (said, option) = (loosely(&found[2]), loosely(without_label(&options[at])));
        (said == option.trim_end_matches(')')).then(|| vec![at])
    };
    positions(key, first).filter(|found| found.iter().all(exists)).or_else(labelled)
}

/// What `key` would point at, if there were enough options.
pub fn positions(key: &str, first: usize) -> Option<Vec<usize>> {
    let bare = pattern!(r"(?i)\b(?:option|answer|choice)[ _]?|\band\b").replace_all(key, " ");
    let marks = bare.split(|letter: char| letter.is_whitespace() || ",;|&/()[]\"".contains(letter));
    let found: Vec<_> =
        marks.filter(|mark| !mark.is_empty()).map(|mark| position(mark, first)).collect::<Option<_>>()?;
    (!found.is_empty()).then(|| distinct(found))
}

fn position(mark: &str, first: usize) -> Option<usize> {
    let mark = mark.trim_suffix(".0").trim_end_matches('.');
    let at = match mark.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => usize::from(letter.to_ascii_lowercase() - b'a'),
        // The end of "1,003" is no position.
        [b'0', _, ..] => return None,
        _ => mark.parse::<usize>().ok()?.checked_sub(first)?,
    };
    (at < limits::OPTIONS).then_some(at)
}

/// For a key that may be either text or a position. It must not be both.
pub fn either_way(key: &str, options: &[String]) -> Reading<Vec<usize>> {
    match (by_text(key, options), by_position(key, options, 1)) {
        (Some(text), Some(position)) if text != position => Err(unclear(key)),
        (text, position) => text.or(position).ok_or_else(|| not_an_option(key)),
    }
}

pub fn unclear(key: &str) -> String {
    format!("\"{}\" could be the answer itself, or the position of the right option.", excerpt(key))
}

pub fn not_an_option(key: &str) -> String {
    if key.is_empty() {
        NO_ANSWER.into()
    } else {
        format!("The answer \"{}\" is not one of the options.", excerpt(key))
    }
}

/// A choice from a right answer that was stored apart. Its place looks random, but is the same on every import.
pub fn mixed_in(prompt: &str, right: &str, mut wrong: Vec<String>) -> Kind {
    let folded = loosely(right);
    wrong.retain(|option| loosely(option) != folded);
    let refers_back = |option: &str| option.to_lowercase().contains("of the above");
    let places = 1 + wrong.iter().take_while(|option| !refers_back(option)).count();
    let chance = Sha256::new().chain_update(prompt).chain_update(right).finalize()[0];
    let at = if refers_back(right) { wrong.len() } else { usize::from(chance) % places };
    wrong.insert(at, right.into());
    Kind::Choice { options: wrong, correct: vec![at] }
}

pub fn has_numbers(options: &[String]) -> bool {
    let spelled = pattern!(r"(?i)^(one|two|three|four|five|six)$");
    options.iter().any(|option| number(option).is_some() || spelled.is_match(option))
}

fn loosely(written: &str) -> String {
    let written = written.trim().trim_end_matches('.');
    if written.is_ascii() && !written.contains("  ") { written.to_ascii_lowercase() } else { text::unaccented(written) }
}

fn without_label(option: &str) -> &str {
    pattern!(r"^\(?[A-Fa-f][).] +").find(option).map_or(option, |label| &option[label.end()..])
}

fn distinct(positions: Vec<usize>) -> Vec<usize> {
    let mut seen = std::collections::HashSet::new();
    positions.into_iter().filter(|&at| seen.insert(at)).collect()
}
