//! Tells what follows a question mark and is more of the question, such as "(surname only)", from an answer.

use super::marks::answer_label;
use crate::formats::import::wording::{QUESTION_MARKS, pattern, split_points};

/// What follows the last question mark, without any points.
pub fn tail(line: &str) -> Option<String> {
    Some(split_points(line).0.rsplit_once(QUESTION_MARKS)?.1.trim_start_matches(['"', '”']).trim().into())
}

pub fn opens_with_hint(text: &str) -> bool {
    pattern!(concat!(
        r"(?i)^[(\[]?(?:(?:hint|clue)\s*:|to the nearest\b|be (?:exact|precise|specific)\b|spelling counts\b",
        r"|(?:give|name|spell|state) (?:the|both|all|each|it|one|two|three)\b",
        r"|(?:surname|(?:first|last|full) name|year)s? (?:only|will do|needed|required|please)\b",
        r"|in (?:(?:kilo|centi)?met(?:re|er)s|km|miles|feet|inches|kilograms|kg|years)\b)"
    ))
    .is_match(text)
}

/// A hint with no answer after it.
fn is_hint(text: &str) -> bool {
    opens_with_hint(text) && !pattern!(r".[(\[]|[)\]].*\w|\s[-–—=]\s").is_match(text)
}

/// Whether nothing that could be an answer follows the question on this line.
pub fn ends_question(line: &str) -> bool {
    tail(line).map_or_else(|| is_hint(line), |tail| tail.is_empty() || is_hint(&tail))
}

/// Whether brackets follow the question on this line, which could hold its answer or a hint such as "(author)".
pub fn ends_in_doubtful_brackets(line: &str) -> bool {
    let is_bracketed = |tail: &str| pattern!(r"^[(\[].*[)\]]$").is_match(tail);
    tail(line).is_some_and(|tail| is_bracketed(&tail) && !is_hint(&tail) && !answer_label().is_match(&tail))
}
