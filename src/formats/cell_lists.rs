//! Several things in one spreadsheet cell: `Melville | Herman Melville`, or `Budapest = Danube`.
//! A backslash keeps the character after it from being taken as a separator, or trimmed.

const ESCAPED: [char; 5] = ['\\', '|', '=', '>', '→'];
const PAIR_SIGNS: [&str; 4] = ["->", "→", "=", "+"];

pub fn write_list(items: &[String]) -> String {
    items.iter().map(|item| escape(item)).collect::<Vec<_>>().join(" | ")
}

pub fn write_pair(left: &str, right: &[String]) -> String {
    format!("{} = {}", escape(left), write_list(right))
}

pub fn read_list(cell: &str) -> Vec<String> {
    let mut rest = cell;
    let mut items = Vec::new();
    while let Some((item, after)) = split_once(rest, "|") {
        items.push(unescape(item));
        rest = after;
    }
    items.push(unescape(rest));
    items.retain(|item| !item.is_empty());
    items
}

pub fn read_pair(cell: &str) -> Option<(String, String)> {
    let (left, right) = PAIR_SIGNS.iter().find_map(|sign| split_once(cell, sign))?;
    Some((unescape(left), unescape(right)))
}

/// A list, and the label that stands before it if there is one.
pub fn read_labelled_list(cell: &str) -> (String, Vec<String>) {
    let (label, list) = split_once(cell, "=").unwrap_or(("", cell));
    (unescape(label), read_list(list))
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let is_at_edge = at == 0 || at + letter.len_utf8() == text.len();
        let is_sign = ESCAPED.contains(&letter) && (letter != '>' || escaped.ends_with('-'));
        if is_sign || is_at_edge && letter.is_whitespace() {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// Each character with its offset, and whether a backslash protects it.
fn letters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut rest = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (at, letter) = rest.next()?;
        let protected = rest.next_if(|(_, next)| letter == '\\' && (ESCAPED.contains(next) || next.is_whitespace()));
        Some(protected.map_or((at, letter, false), |(_, next)| (at, next, true)))
    })
}

fn split_once<'a>(text: &'a str, sign: &str) -> Option<(&'a str, &'a str)> {
    let (at, ..) = letters(text).find(|&(at, _, protected)| !protected && text[at..].starts_with(sign))?;
    Some((&text[..at], &text[at + sign.len()..]))
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut kept = 0;
    for (_, letter, protected) in letters(text.trim_start()) {
        plain.push(letter);
        if protected || !letter.is_whitespace() {
            kept = plain.len();
        }
    }
    plain.truncate(kept);
    plain
}
