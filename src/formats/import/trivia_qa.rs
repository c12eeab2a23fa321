//! OpenTriviaQA: `#Q` prompt, `^` answer, then options from `A`.

use super::{
    collector::{Collector, Reading},
    key,
    wording::{clean, pattern},
};
use crate::domain::quiz::{Kind, Question};

pub fn is_trivia_qa(text: &str) -> bool {
    pattern!(r"(?m)^\s*#[Qq]\s").is_match(text) && pattern!(r"(?m)^\s*\^").is_match(text)
}

pub fn read(text: &str, collector: &mut Collector) {
    let lines: Vec<_> = (1..).zip(text.lines().map(clean)).filter(|(_, line)| !line.is_empty()).collect();
    for block in lines.chunk_by(|_, (_, next)| prompt(next).is_none()) {
        let (number, first) = &block[0];
        let place = format!("Line {number}");
        match prompt(first) {
            Some(opening) => collector.add(&place, opening, question(opening, &block[1..])),
            None => collector.note(&place, first, "It is not a question, so it was left out."),
        }
    }
}

fn prompt(line: &str) -> Option<&str> {
    pattern!(r"^#[Qq](\s+|$)").find(line).map(|mark| &line[mark.end()..])
}

fn question(opening: &str, rest: &[(usize, String)]) -> Reading {
    let mut lines = rest.iter().map(|(_, line)| line.as_str());
    let mut prompt = vec![opening];
    let answer = loop {
        let line = lines.next().ok_or(key::NO_ANSWER)?;
        match line.strip_prefix('^') {
            Some(answer) => break answer.trim(),
            None => prompt.push(line),
        }
    };
    let mut options: Vec<String> = Vec::new();
    for line in lines {
        let option = ('A'..='Z').nth(options.len()).and_then(|letter| {
            line.strip_prefix([letter, letter.to_ascii_lowercase()])
                .filter(|rest| rest.is_empty() || rest.starts_with(' '))
        });
        options.push(option.ok_or("A line after the answer is not the next option.")?.trim().into());
    }
    options.retain(|option| !option.is_empty());
    let kind = if options.is_empty() {
        Kind::Text { accept: vec![answer.into()] }
    } else {
        Kind::Choice { correct: key::by_text(answer, &options).ok_or_else(|| key::not_an_option(answer))?, options }
    };
    Ok(Question::new(prompt.join("\n").trim(), kind))
}
