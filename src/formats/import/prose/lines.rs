//! What each line of a typed quiz is, with its Markdown removed.

use crate::formats::import::wording::{asks, clean, is_title_like, pattern, round_number, words};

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

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub mark: Mark,
    pub text: String,
    pub indent: usize,
    pub follows_gap: bool,
    /// Its text is all in bold.
    pub is_bold: bool,
}

const ANSWER_LABEL: &str = r"(?:(?:the )?(?:correct|right) answer|answer|ans|correct|solution|antwort|lösung|antwoord|réponse|respuesta|resposta|risposta|svar|ответ)";
/// What `answers::split_inline` looks for, too.
pub fn answer_label() -> &'static regex::Regex {
    pattern!(&format!(r"(?i)(?:^|[\s(\[]){ANSWER_LABEL}\s*\d*\s*(?:[:=：]|\s[-–—]\s|\.\s)\s*"))
}

pub fn read(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let front_matter =
        pattern!(r"\A\s*---\s*\n(?:[\w-]+:.*\n|[ \t-].*\n|\n)*?---\s*\n").find(text).map_or("", |found| found.as_str());
    if let Some(title) = pattern!(r#"(?m)^title:\s*["']?(.*?)["']?\s*$"#).captures(front_matter) {
        lines.push(Line {
            number: 1,
            mark: Mark::Title,
            text: title[1].into(),
            indent: 0,
            follows_gap: true,
            is_bold: false,
        });
    }
    let (mut follows_gap, mut is_in_comment) = (true, false);
    for (number, written) in (1..).zip(text.lines()).skip(front_matter.lines().count()) {
        let indent = written
            .chars()
            .take_while(|letter| letter.is_whitespace())
            .map(|letter| if letter == '\t' { 4 } else { 1 })
            .sum();
        let written = clean(written);
        is_in_comment |= written.starts_with("<!--");
        if is_in_comment || written.is_empty() {
            is_in_comment &= !written.contains("-->");
            follows_gap = true;
            continue;
        }
        let is_underline = !follows_gap && pattern!(r"^(={3,}|-{3,})$").is_match(&written);
        if let Some(above) = lines
            .last_mut()
            .filter(|above| is_underline && above.mark == Mark::Plain && above.follows_gap && !asks(&above.text))
        {
            above.mark = Mark::Heading;
            continue;
        }
        for (mark, text, is_bold) in pieces(&written) {
            lines.push(Line { number, mark, text, indent, follows_gap: std::mem::take(&mut follows_gap), is_bold });
        }
    }
    reconsider(&mut lines);
    lines
}

/// A line's marked pieces, and whether each is bold. Most lines are one piece.
fn pieces(written: &str) -> Vec<(Mark, String, bool)> {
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
            let options =
                |text| side_by_side(text).into_iter().enumerate().map(|(at, text)| (Mark::Option(at), text, is_bold));
            match mark {
                Mark::Option(0) => options(&text).collect(),
                Mark::Item(_) | Mark::Plain
                    if let Some(found) = pattern!(r"^(.*?[?:.])\s+\(?[Aa]\)\s*(.*\s\(?[Bb]\).*)$").captures(&text) =>
                {
                    let (_, [question, listed]) = found.extract();
                    [(mark, question.to_owned(), false)].into_iter().chain(options(listed)).collect()
                }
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
        r"(?i)^(?:(?:q|question|frage|vraag|pregunta)\s*#?(\d{1,5})(?:\s*[-–.):]|\s|$)|(?:q\s*[.):]|(?:question|frage|vraag|pregunta)\s*:)|\(?(\d{1,5})(?:\)|[.:](?:\s|$)|\s+[-–]\s))"
    );
    if let Some(label) = answer_label()
        .find(text)
        .filter(|label| label.start() == 0)
        .or_else(|| pattern!(r"(?i)^(?:a\d+\s*[.):]|[-=]>|→|answer$)").find(text))
    {
        (Mark::Answer, after(label))
    } else if let Some(label) = pattern!(r"(?i)^(?:explanation|fun fact|fact)\s*:").find(text) {
        (Mark::Explanation, after(label))
    } else if is_answers_heading(text) || round_number(text).is_some() && !asks(text) {
        (Mark::Heading, text.into())
    } else if let Some(found) =
        item.captures(text).filter(|found| hashes.is_empty() || asks(text) || found.get(2).is_none())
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
    text.len() < 80 && !asks(text) && heading.is_match(&words(text))
}

/// `Oslo B) Bern C) Lima` is three options.
fn side_by_side(mut rest: &str) -> Vec<String> {
    let mut options = Vec::new();
    for letter in 'b'..='l' {
        let mut labels = pattern!(r"[,;]?\s\(?([A-La-l])\)\s*").captures_iter(rest);
        let Some(label) = labels.find(|label| label[1].starts_with([letter, letter.to_ascii_uppercase()])) else {
            break;
        };
        options.push(rest[..label.get_match().start()].trim().to_owned());
        rest = &rest[label.get_match().end()..];
    }
    options.push(rest.into());
    options
}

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

/// Settles the marks that depend on the lines around them.
fn reconsider(lines: &mut [Line]) {
    let mut last_item = None;
    for at in 0..lines.len() {
        let mut following = lines[at + 1..].iter().take(4).map(|line| line.mark).filter(|&mark| mark != Mark::Picture);
        let (next, line) = (following.clone().next(), &lines[at]);
        let before = at.checked_sub(1).map(|before| &lines[before]);
        let awaits_answer = before.is_some_and(|before| before.mark == Mark::Answer && before.text.is_empty());
        let restarts = next == Some(Mark::Item(Some(1))) && last_item != Some(1);
        let stands_apart = line.follows_gap && !before.is_some_and(|before| asks(&before.text) && !restarts);
        lines[at].mark = match line.mark {
            // "A: Paris", with no B, is the answer.
            Mark::Option(0)
                if !matches!(following.find(|&mark| mark != Mark::Plain), Some(Mark::Option(1)))
                    && next != Some(Mark::Answer)
                    && !before.is_some_and(|before| before.mark == Mark::Answer) =>
            {
                Mark::Answer
            }
            // "Answer" above a numbered list.
            Mark::Answer if line.text.is_empty() && next == Some(Mark::Item(Some(1))) => {
                lines[at].text = "Answers".into();
                Mark::Heading
            }
            Mark::Plain
                if !awaits_answer
                    && stands_apart
                    && is_title_like(&line.text)
                    && (restarts || line.is_bold && !matches!(next, Some(Mark::Option(_) | Mark::Answer))) =>
            {
                Mark::Heading
            }
            mark => mark,
        };
        match lines[at].mark {
            Mark::Item(number) => last_item = number,
            Mark::Heading | Mark::Title => last_item = None,
            _ => {}
        }
    }
}
