//! What one line of a typed quiz seems to be, with its Markdown removed.

use crate::formats::import::wording::{asks, names_round, pattern, without_emphasis, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The quiz's title.
    Title,
    Heading,
    /// A rule, or a line of HTML: it ends a list.
    Divider,
    /// `3.` or `Q:`; a question or one of a list of answers.
    Item(Option<u32>),
    Bullet,
    /// `B)` is option 1.
    Option(usize),
    Answer,
    Explanation,
    Picture,
    Plain,
}

const ANSWER_LABEL: &str = r"(?:(?:the )?(?:correct|right) answer|answer|ans|correct|solution|antwort|lösung|antwoord|réponse|respuesta|resposta|risposta|svar|ответ)";

/// "Answer:", at the start of a line or within one.
pub fn answer_label() -> &'static regex::Regex {
    pattern!(&format!(r"(?i)(?:^|[\s(\[]){ANSWER_LABEL}\s*\d*\s*(?:[:=：]|\s[-–—]\s|\.\s)\s*"))
}

/// A line's marked pieces, and whether each is bold. Most lines are one piece.
pub fn pieces(written: &str) -> Vec<(Mark, String, bool)> {
    let picture = pattern!(r#"!\[[^\]]*\]\(([^)\s]*)[^)]*\)(?:\{[^}]*\})?|<img\s[^>]*?src="([^"]*)"[^>]*>"#);
    let pictures =
        picture.captures_iter(written).map(|found| (Mark::Picture, found.extract::<1>().1[0].to_owned(), false));
    let bare = picture.replace_all(written, "");
    // Tags within a sentence can be what the question is about.
    let tags = pattern!(r"(?i)</?(?:div|details|summary|button|p|br|hr|b|strong|em|i|span|center)\b[^<>]*>");
    let is_html = tags.find(&bare).is_some_and(|tag| tag.start() == 0) || bare.contains("<summary>");
    let bare = if is_html {
        tags.replace_all(&pattern!(r"(?i)answer:?\s*</summary>").replace(&bare, "Answer: "), " ").into_owned()
    } else {
        bare.into_owned()
    };
    let bare = bare.trim().trim_start_matches("> ");
    let mut found = match bare {
        "" if is_html => vec![(Mark::Divider, String::new(), false)],
        "" => Vec::new(),
        _ => {
            let (mark, text) = classify(bare);
            let is_bold = pattern!(r"^(?:\S{1,4}\s+){0,2}\*\*[^*]+\*\*$").is_match(bare);
            let options = |first: usize, texts: Vec<String>| {
                (first..).zip(texts).map(|(at, text)| (Mark::Option(at), text, is_bold))
            };
            match mark {
                Mark::Option(first) => options(first, side_by_side(first, &text)).collect(),
                Mark::Item(_) | Mark::Plain
                    if let Some(found) = pattern!(r"^(.*?[?:.])\s+\(?[Aa]\)\s*(.*\s\(?[Bb]\).*)$").captures(&text) =>
                {
                    let (_, [question, listed]) = found.extract();
                    [(mark, question.to_owned(), false)]
                        .into_iter()
                        .chain(options(0, side_by_side(0, listed)))
                        .collect()
                }
                Mark::Item(_) | Mark::Plain
                    if let Some(found) = pattern!(r"^(.*?[?:.])\s+[Aa]\.\s+(.*)$").captures(&text)
                        && let listed = side_by_side(0, &found[2])
                        && listed.len() > 1 =>
                {
                    [(mark, found[1].to_owned(), false)].into_iter().chain(options(0, listed)).collect()
                }
                _ if let Some(listed) = answers_in_a_row(mark, &text) => listed,
                _ => vec![(mark, text, is_bold)],
            }
        }
    };
    found.extend(pictures);
    found
}

fn classify(written: &str) -> (Mark, String) {
    if pattern!(r"^([-*_=~] ?){3,}$").is_match(written) {
        return (Mark::Divider, String::new());
    }
    let hashes = pattern!(r"^#{1,6}\s+").find(written).map_or("", |found| found.as_str());
    let text = without_emphasis(&written[hashes.len()..]);
    let bullet = pattern!(r"^[-*+•◦]\s+").find(&text).map_or(0, |found| found.end());
    let text = &text[bullet..];
    let after = |label: regex::Match| text[label.end()..].trim().to_owned();
    let item = pattern!(
        r"(?i)^(?:(?:q|question|frage|vraag|pregunta)\s*#?(\d{1,5})(?:\s*[-–.):]|\s|$)|(?:q\s*[.):]|(?:question|frage|vraag|pregunta)\s*:)|\(?(\d{1,5})(?:\)|[.:]\s|\s+[-–]\s))"
    );
    let is_score = pattern!(r"^\d+ [-–] \d+$").is_match(text);
    if let Some(label) = answer_label()
        .find(text)
        .filter(|label| label.start() == 0)
        .or_else(|| pattern!(r"(?i)^(?:a\d+\s*[.):]|[-=]>|→|answer$)").find(text))
    {
        (Mark::Answer, after(label))
    } else if let Some(label) = pattern!(r"(?i)^(?:explanation|fun fact|fact)\s*:").find(text) {
        (Mark::Explanation, after(label))
    } else if is_answers_heading(text) || names_round(text) {
        (Mark::Heading, text.into())
    } else if let Some(found) =
        item.captures(text).filter(|found| !is_score && (hashes.is_empty() || asks(text) || found.get(2).is_none()))
    {
        let number = found.get(1).or(found.get(2)).and_then(|number| number.as_str().parse().ok());
        (Mark::Item(number), after(found.get_match()))
    } else if let Some(found) = pattern!(r"^(\d{1,3})\.\p{Lu}").captures(text).filter(|_| hashes.is_empty()) {
        (Mark::Item(found[1].parse().ok()), text[found[1].len() + 1..].into())
    } else if !hashes.is_empty() {
        (
            if asks(text) {
                Mark::Item(None)
            } else if hashes.trim() == "#" {
                Mark::Title
            } else {
                Mark::Heading
            },
            text.into(),
        )
    } else if let Some(found) = pattern!(r"^(\*?)\(?([A-La-l])(?:\)|[.:](?:\s|$))").captures(text) {
        let at = usize::from(found[2].as_bytes()[0].to_ascii_lowercase() - b'a');
        (Mark::Option(at), format!("{}{}", after(found.get_match()), if found[1].is_empty() { "" } else { " ✓" }))
    } else {
        (if bullet > 0 { Mark::Bullet } else { Mark::Plain }, text.into())
    }
}

pub fn is_answers_heading(text: &str) -> bool {
    let heading = pattern!(
        r"^(?:(?:show|the|quiz|all|correct|round \w+(?: \w+){0,5}) )?(?:answers|answer key|solutions|antworten|losungen|antwoorden|reponses|respuestas)(?: (?:to |for )?round \w+(?: \w+){0,5})?$"
    );
    // The question mark can belong to the round's title.
    let is_titled = || pattern!(r"(?i)^answers\b.*\bround \w+\s*[-–—:]|^round .*\?\W*answers\W*$").is_match(text);
    text.len() < 80 && (!asks(text) || is_titled()) && heading.is_match(&words(text))
}

/// What follows "Tie-breaker:" or "Bonus:", which stand in place of a number.
pub fn after_extra_label(text: &str) -> Option<&str> {
    let label = pattern!(r"(?i)^(?:tie[- ]?break(?:er)?|bonus)(?: question)?\s*(?::|\s[-–—]\s|$)\s*").find(text)?;
    Some(&text[label.end()..])
}

/// The "Nostromo" of `Name the ship. **Nostromo**`.
pub fn bold_ending(written: &str) -> Option<String> {
    Some(without_emphasis(&pattern!(r#"\pL.*[.!:]["”]?\s+(\*\*[^*]+\*\*)$"#).captures(written)?[1]))
}

/// `Oslo B) Bern C) Lima` is three options, of which `first` is the first's place.
fn side_by_side(first: usize, text: &str) -> Vec<String> {
    let split = |label| split_in_sequence(text, label, ('b'..='l').skip(first).map(String::from));
    // "Franklin D. Roosevelt" is one option, so a full stop needs a wide gap before it, or a third option.
    let ways = [
        (pattern!(r"[,;]?\s\(?([A-La-l])\)\s*"), 2),
        (pattern!(r"[,;]?\s([A-La-l])\.\s"), 3),
        (pattern!(r"[,;]?\s\s([A-La-l])\.\s"), 2),
    ];
    let found = ways.into_iter().find_map(|(label, least)| Some(split(label)).filter(|found| found.len() >= least));
    found.unwrap_or_else(|| vec![text.into()])
}

/// `Answers: 1. Lima 2. Oslo`, with or without its heading, or `Answers: 1-A, 2-B`.
fn answers_in_a_row(mark: Mark, text: &str) -> Option<Vec<(Mark, String, bool)>> {
    let heading = pattern!(r"(?i)^answers\W+1(?:[.)]\s|\s*[-–:=]\s*)").find(text);
    let listed = heading
        .map(|heading| &text[heading.end()..])
        .or((mark == Mark::Item(Some(1)) && !asks(text)).then_some(text))?;
    let label = match heading.is_some_and(|heading| heading.as_str().trim_end().ends_with(['-', '–', ':', '='])) {
        true => pattern!(r"(?:[,;]\s*|\s)(\d+)\s*[-–:=]\s*"),
        false => pattern!(r"[,;]?\s(\d+)[.)]\s"),
    };
    let answers = split_in_sequence(listed, label, (2_u32..).map(|number| number.to_string()));
    let is_row = heading.is_some() || answers.len() > 2;
    let items = (1..).zip(answers).map(|(number, answer)| (Mark::Item(Some(number)), answer, false));
    is_row.then(|| heading.map(|_| (Mark::Heading, "Answers".into(), false)).into_iter().chain(items).collect())
}

/// Splits at each `label` that holds the next of `sequence`.
fn split_in_sequence(mut rest: &str, label: &regex::Regex, sequence: impl Iterator<Item = String>) -> Vec<String> {
    let mut pieces = Vec::new();
    for next in sequence {
        let Some(found) = label.captures_iter(rest).find(|found| found[1].eq_ignore_ascii_case(&next)) else { break };
        pieces.push(rest[..found.get_match().start()].trim().to_owned());
        rest = &rest[found.get_match().end()..];
    }
    pieces.push(rest.into());
    pieces
}
