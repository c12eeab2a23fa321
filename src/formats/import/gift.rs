//! Moodle's GIFT.

use super::{
    collector::{Collector, Reading},
    key,
    wording::{self, clean, pattern, shortened},
};
use crate::domain::{
    limits,
    number::Amount,
    quiz::{Kind, Question},
};

const ESCAPABLE: [char; 8] = ['\\', '~', '=', '#', '{', '}', ':', 'n'];
/// Escaped characters wait as Unicode noncharacters, which no text holds, so that plain splitting works meanwhile.
const HIDDEN: [char; 8] =
    ['\u{fdd0}', '\u{fdd1}', '\u{fdd2}', '\u{fdd3}', '\u{fdd4}', '\u{fdd5}', '\u{fdd6}', '\u{fdd7}'];
const FULL_MARKS: f64 = 100.0;

pub fn is_gift(text: &str) -> bool {
    let answers = pattern!(r"(?i)\{\s*(?:[=~]|#\s*[-=\d]|(?:t|f|true|false)\s*[#}])").find_iter(text).count();
    answers > pattern!(r"(?im)^\W*answer\W*:").find_iter(text).count()
}

pub fn read(text: &str, collector: &mut Collector) {
    let mut block = Block::default();
    let mut follows_gap = false;
    for (number, line) in (1..).zip(text.lines()) {
        let line = hide_escapes(&clean(line));
        if line.is_empty() {
            follows_gap = true;
        } else if let Some(category) = pattern!(r"(?i)^\$CATEGORY:(?:.*/)?(.*)").captures(&line) {
            std::mem::take(&mut block).finish(collector);
            collector.start_round(&reveal(&category[1]));
        } else if !line.starts_with("//") {
            let continues_answers = block.is_open && line.starts_with(['=', '~', '#', '}']);
            if std::mem::take(&mut follows_gap) && !continues_answers || line.starts_with("::") {
                std::mem::take(&mut block).finish(collector);
            }
            block.push(number, &line);
        }
    }
    block.finish(collector);
}

#[derive(Default)]
struct Block {
    first_line: usize,
    text: String,
    is_open: bool,
}

impl Block {
    fn push(&mut self, number: usize, line: &str) {
        if self.text.is_empty() {
            self.first_line = number;
        }
        self.is_open = line.rfind(['{', '}']).map_or(self.is_open, |at| line[at..].starts_with('{'));
        self.text.extend([line, "\n"]);
    }

    fn finish(self, collector: &mut Collector) {
        if self.text.is_empty() {
            return;
        }
        let titled = self.text.strip_prefix("::").and_then(|rest| rest.split_once("::"));
        let (title, body) = titled.unwrap_or(("", &self.text));
        let markup = Markup::of(body, Markup::Plain).0;
        let (place, written) = (format!("Line {}", self.first_line), markup.text(body));
        for picture in pattern!(r#"(?i)<img[^>]*?src="([^"]*)"#).captures_iter(&reveal(body)) {
            collector.lost_media(&place, &written, &picture[1]);
        }
        collector.add(&place, &written, question(title, body, markup));
    }
}

fn question(title: &str, body: &str, markup: Markup) -> Reading {
    let (before, rest) = body.split_once('{').ok_or("It has no answers in braces.")?;
    let (inside, after) = rest.split_once('}').ok_or("Its closing brace is missing.")?;
    if rest.contains('{') {
        return Err("It has more than one set of braces. Leave an empty line between questions.".into());
    }
    let after = after.split_once("//").filter(|(text, _)| text.trim().is_empty()).map_or(after, |(text, _)| text);
    let has_gap = !markup.text(after).is_empty();
    let prompt = markup.text(&if has_gap { format!("{before}_____{after}") } else { before.into() });
    let (inside, fact) = inside.split_once("####").unwrap_or((inside, ""));
    let (kind, notes) = kind(inside.trim(), markup)?;
    Ok(Question {
        notes: shortened(&notes.join(" "), limits::NOTE_CHARS),
        fact: shortened(&markup.text(fact), limits::NOTE_CHARS),
        ..Question::new(if prompt.is_empty() { markup.text(title) } else { prompt }, kind)
    })
}

/// Also gives the host what has no other place: part marks and feedback.
fn kind(inside: &str, markup: Markup) -> Reading<(Kind, Vec<String>)> {
    if inside.is_empty() {
        return Err("It is an essay question, with no answer to mark against.".into());
    }
    let (bare, feedback) = inside.split_once('#').unwrap_or((inside, ""));
    if wording::is_among(&bare.trim().to_lowercase(), "t, f, true, false") {
        return Ok((
            Kind::TrueFalse { answer: bare.starts_with(['t', 'T']) },
            vec![markup.text(&feedback.replace('#', " "))],
        ));
    }
    let is_number = inside.starts_with('#');
    let answers = answers(inside.trim_start_matches('#').trim(), markup)?;
    let texts = |wanted: &dyn Fn(&Answer) -> bool| -> Vec<String> {
        answers.iter().filter(|answer| wanted(answer)).map(|answer| answer.text.clone()).collect()
    };
    let worth = |least: f64| (0..answers.len()).filter(|&at| answers[at].weight >= least).collect::<Vec<_>>();
    let right = texts(&|answer| answer.weight >= FULL_MARKS);
    let kind = if is_number {
        number(right.first().ok_or(key::NO_ANSWER)?)?
    } else if answers.iter().any(|answer| answer.is_option) {
        let options = texts(&|_| true);
        match worth(f64::MIN_POSITIVE) {
            correct if right.is_empty() => return Ok((Kind::Multi { options, correct }, Vec::new())),
            _ => Kind::Choice { options, correct: worth(FULL_MARKS) },
        }
    } else if answers.len() > 1 && answers.iter().all(|answer| answer.text.contains("->")) {
        let pairs = answers.iter().filter_map(|answer| answer.text.split_once("->"));
        // A pair with no left side is a decoy.
        let pairs = pairs.filter(|(left, _)| !left.trim().is_empty());
        Kind::Match { pairs: pairs.map(|(left, right)| (left.trim().into(), right.trim().into())).collect() }
    } else {
        Kind::Text { accept: right }
    };
    let notes = answers.iter().filter_map(|answer| match answer.weight {
        FULL_MARKS.. => Some(answer.feedback.clone()),
        weight => (weight > 0.0).then(|| format!("Worth {weight}%: {}.", answer.text)),
    });
    Ok((kind, notes.collect()))
}

struct Answer {
    text: String,
    feedback: String,
    /// Per cent.
    weight: f64,
    is_option: bool,
}

fn answers(inside: &str, markup: Markup) -> Reading<Vec<Answer>> {
    // Where each answer has a line of its own, an "=" within a line is part of the text.
    let is_line_each = pattern!(r"(?m)^[=~]").find_iter(inside).nth(1).is_some();
    let marks = if is_line_each { pattern!(r"(?m)^[=~]|\s~") } else { pattern!(r"[=~]") };
    let mut starts: Vec<_> =
        marks.find_iter(inside).take(limits::ACCEPTED_ANSWERS + 2).map(|mark| mark.start()).collect();
    match starts.first() {
        None => starts.push(0),
        Some(0) => {}
        Some(_) => return Err("Its first answer has no = or ~ before it.".into()),
    }
    if starts.len() > limits::ACCEPTED_ANSWERS {
        return Err("It lists too many answers.".into());
    }
    starts.push(inside.len());
    let answer = |span: &[usize]| {
        let written = inside[span[0]..span[1]].trim();
        let is_option = written.starts_with('~');
        let written = written.trim_prefix(['=', '~']).trim_start();
        let weighted = written.strip_prefix('%').and_then(|rest| rest.split_once('%'));
        let weighted = weighted.and_then(|(weight, rest)| Some((weight.parse().ok()?, rest)));
        let (weight, written) = weighted.unwrap_or((if is_option { 0.0 } else { FULL_MARKS }, written));
        let (text, feedback) = written.split_once('#').unwrap_or((written, ""));
        Answer { text: markup.text(text), feedback: markup.text(feedback), weight, is_option }
    };
    Ok(starts.windows(2).map(answer).collect())
}

/// `1822`, `1822:5` or `1817..1827`.
fn number(written: &str) -> Reading<Kind> {
    let read =
        |part: &str| wording::number(part).ok_or_else(|| format!("\"{}\" is not a number.", wording::excerpt(part)));
    let (value, margin) = match (written.split_once(".."), written.split_once(':')) {
        (Some((low, high)), _) => {
            let middle = read(low)?.midpoint(read(high)?);
            (middle, middle.distance(read(high)?))
        }
        (_, Some((value, margin))) => (read(value)?, read(margin)?),
        _ => (read(written)?, Amount::ZERO),
    };
    Ok(Kind::Number { value, margin, nearest: false })
}

#[derive(Clone, Copy)]
enum Markup {
    Plain,
    Html,
    Markdown,
}

impl Markup {
    /// Text may open with the name of its own markup, such as `[html]`.
    fn of(written: &str, otherwise: Self) -> (Self, &str) {
        let named = [
            ("[html]", Self::Html),
            ("[markdown]", Self::Markdown),
            ("[plain]", Self::Plain),
            ("[moodle]", Self::Plain),
        ];
        let found =
            named.into_iter().find_map(|(name, markup)| Some((markup, written.trim_start().strip_prefix(name)?)));
        found.unwrap_or((otherwise, written))
    }

    fn text(self, written: &str) -> String {
        let (markup, written) = Self::of(written, self);
        let text = reveal(&written.replace('\n', " "));
        clean(&match markup {
            Self::Plain => text,
            Self::Markdown => wording::without_emphasis(&text),
            Self::Html => {
                let broken = pattern!(r"(?i)<br\s*/?>|</(?:p|div|li)>").replace_all(&text, "\n");
                let raised = pattern!(r"(?i)<sup>").replace_all(&broken, "^");
                html_escape::decode_html_entities(&pattern!(r"</?[a-zA-Z][^<>]*>").replace_all(&raised, ""))
                    .into_owned()
            }
        })
    }
}

fn hide_escapes(line: &str) -> String {
    let mut letters = line.chars().filter(|letter| !HIDDEN.contains(letter)).peekable();
    let hidden = std::iter::from_fn(|| {
        let letter = letters.next()?;
        let escaped =
            letters.peek().filter(|_| letter == '\\').and_then(|next| ESCAPABLE.iter().position(|its| its == next));
        Some(escaped.inspect(|_| _ = letters.next()).map_or(letter, |at| HIDDEN[at]))
    });
    hidden.collect()
}

fn reveal(text: &str) -> String {
    let revealed = |letter| match HIDDEN.iter().position(|&hidden| hidden == letter).map(|at| ESCAPABLE[at]) {
        Some('n') => '\n',
        escaped => escaped.unwrap_or(letter),
    };
    text.chars().map(revealed).collect()
}
