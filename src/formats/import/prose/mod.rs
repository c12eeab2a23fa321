//! Quizzes as people type them, in plain text, Markdown or Word. Aiken is one such way of typing.

mod adjacent;
mod answers;
mod entries;
mod hints;
mod lines;
mod marks;

use std::collections::HashSet;

use self::{entries::Entry, marks::Mark};
use super::{
    collector::{Collector, Reading},
    key,
    wording::{is_title_like, pattern, round_number, split_points, words},
};
use crate::domain::quiz::{Kind, Question};

const TITLE_OR_ANSWER: &str =
    "It was read as a round's title. If it answers the question above, put \"Answer:\" before it.";

pub fn read(text: &str, collector: &mut Collector) {
    let mut lines = lines::read(text);
    if let [first, second, ..] = &lines[..] {
        let is_only_title = lines.iter().filter(|line| line.mark == Mark::Title).count() == 1;
        let tops_headings = matches!(second.mark, Mark::Heading | Mark::Title)
            && matches!(first.mark, Mark::Plain | Mark::Heading | Mark::Title);
        if round_number(&first.text).is_none()
            && (first.mark == Mark::Title && is_only_title || tops_headings && is_title_like(&first.text))
        {
            collector.suggest_title(&lines.remove(0).text);
        }
    }
    let headings: HashSet<_> = lines
        .iter()
        .filter(|line| matches!(line.mark, Mark::Heading | Mark::Title))
        .map(|line| plainly(&line.text))
        .collect();
    let possible_answers: HashSet<_> =
        lines.iter().filter(|line| line.could_be_answer).map(|line| line.number).collect();
    for line in lines.iter().filter(|line| line.could_be_answer && line.mark == Mark::Heading) {
        collector.note(&format!("Line {}", line.number), &line.text, TITLE_OR_ANSWER);
    }
    let lists = answers::pair(entries::lists(&lines));
    let all = || lists.iter().flat_map(|list| &list.entries);
    let has_unanswered = all().any(|entry| entry.answer.is_none());
    let answered: HashSet<_> =
        all().filter(|entry| has_unanswered && entry.answer.is_some()).map(|entry| plainly(&entry.text())).collect();

    for list in &lists {
        list.title.iter().for_each(|title| collector.start_round(title));
        let mut follows_skip = false;
        for (at, entry) in list.entries.iter().enumerate() {
            let (place, written) = (format!("Line {}", entry.line), entry.text());
            let skipped = collector.skipped_count();
            // A list of contents, or a question that comes again with its answer.
            let is_echo = || {
                entry.answer.is_none() && [&headings, &answered].iter().any(|known| known.contains(&plainly(&written)))
            };
            let could_be_answer = possible_answers.contains(&entry.line);
            let opens_round = || {
                is_title_like(&written)
                    && !(could_be_answer && follows_skip)
                    && list.entries.get(at + 1).is_some_and(|next| next.answer.is_some())
            };
            entry.pictures.iter().for_each(|picture| collector.lost_media(&place, &written, picture));
            if written.is_empty() && !entry.is_paragraph() && follows_skip {
                collector
                    .explain_further(&format!("Lines {} to {} belong to no question.", entry.line, entry.last_line));
            } else if entry.is_paragraph() && opens_round() {
                collector.start_round(written.trim_end_matches(':'));
                if could_be_answer {
                    collector.note(&place, &written, TITLE_OR_ANSWER);
                }
            } else if entry.is_paragraph() && !written.is_empty() {
                collector.note(&place, &written, "It is not a question, so it was left out.");
            } else if !entry.is_paragraph() && !is_echo() {
                collector.add(&place, &written, question(entry));
            }
            follows_skip = collector.skipped_count() > skipped;
        }
    }
}

fn plainly(written: &str) -> String {
    words(&split_points(written).0)
}

/// Options left in the prompt, or set in columns, where `C)` follows `A)`.
fn has_unread_options(prompt: &str, options: &[entries::Choice], answer: &str) -> bool {
    let holds_later = |(own, option): (u8, &entries::Choice)| {
        let label = pattern!(r"^[^(]*?(?:\s([B-Lb-l])\)|\s\s([B-Lb-l])\.)\s").captures(&option.text);
        option.is_lettered
            && label.is_some_and(|label| label.extract::<1>().1[0].as_bytes()[0].to_ascii_lowercase() > own)
    };
    (b'a'..=b'l').zip(options).any(holds_later)
        || options.is_empty()
            && pattern!(r"(?i)^\(?[a-l](?:[.)]|$)").is_match(answer)
            && pattern!(r"(?i)\s\(?a[.):]\s.+\s\(?b[.):]\s").is_match(prompt)
}

fn question(entry: &Entry) -> Reading {
    if let Some(fault) = &entry.fault {
        return Err(fault.clone());
    }
    let (answer, answer_points) = split_points(entry.answer.as_deref().unwrap_or_default());
    let answer = answer.trim();
    let mut options: Vec<_> = entry.options.iter().map(|option| option.text.clone()).collect();
    // Unlettered items that the answer does not name are parts of the question.
    let is_named =
        answer.is_empty() || key::by_text(answer, &options).or(key::by_position(answer, &options, 1)).is_some();
    let has_parts = !is_named && entry.options.first().is_some_and(|first| !first.is_lettered);
    options.retain(|_| !has_parts);
    let written = if has_parts { entry.whole_text() } else { entry.text() };
    let (prompt, points) = split_points(&written);
    let marked = |is_marked: fn(&entries::Choice) -> bool| {
        let found: Vec<_> = (0..options.len()).filter(|&at| is_marked(&entry.options[at])).collect();
        (1..options.len()).contains(&found.len()).then_some(found)
    };
    if has_unread_options(&prompt, &entry.options, answer) {
        return Err("Its options could not be told apart. Put each on a line of its own.".into());
    }
    let kind = if options.is_empty() {
        Kind::Text { accept: vec![Some(answer).filter(|answer| !answer.is_empty()).ok_or(key::NO_ANSWER)?.into()] }
    } else {
        let correct = match answer {
            "" => {
                marked(|option| option.is_ticked).or_else(|| marked(|option| option.is_bold)).ok_or(key::NO_ANSWER)?
            }
            // Beside lettered options, a letter is a position and a number is not.
            _ if entry.options[0].is_lettered => {
                let by_letter =
                    answer.contains(char::is_alphabetic).then(|| key::by_position(answer, &options, 1)).flatten();
                by_letter.or_else(|| key::by_text(answer, &options)).ok_or_else(|| key::not_an_option(answer))?
            }
            _ => key::either_way(answer, &options)?,
        };
        Kind::Choice { options, correct }
    };
    Ok(Question {
        points: points.or(answer_points).unwrap_or(Question::default_points()),
        notes: entry.notes.join("\n"),
        fact: entry.fact.clone(),
        ..Question::new(prompt.trim(), kind)
    })
}
