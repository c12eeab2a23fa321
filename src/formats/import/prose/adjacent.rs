//! Finds the answers that stand beside their questions with no label.

use super::{
    answers::is_open,
    entries::Entry,
    hints::{ends_in_doubtful_brackets, ends_question, opens_with_hint, tail},
};
use crate::formats::import::wording::{asks, pattern, split_points};

const WAYS: [Adjacent; 3] = [Adjacent::Brackets, Adjacent::NextLine, Adjacent::SameLine];

#[derive(Clone, Copy, PartialEq)]
enum Adjacent {
    Brackets,
    NextLine,
    SameLine,
}

impl Adjacent {
    /// The question and its answer.
    fn split(self, entry: &Entry) -> Option<(String, String)> {
        let text = entry.text();
        let (question, answer) = match self {
            Self::Brackets => {
                let (bare, _) = split_points(&text);
                let found =
                    pattern!(r"^(.*?[^\s])\s*(?:\(((?:[^()]|\([^()]*\))+)\)|\[([^\[\]]+)\])\.?$").captures(&bare)?;
                let answer = found.get(2).or(found.get(3))?.as_str();
                let is_after_question =
                    ends_question(&found[1]) || found[1].ends_with(['.', '"', '”']) || !entry.asks();
                is_after_question
                    .then(|| (text.replacen(&bare[found[1].len()..].trim().to_owned(), "", 1), answer.to_owned()))?
            }
            Self::NextLine => {
                let lines = &entry.lines;
                let last = lines.len().checked_sub(2)?;
                let at =
                    lines[..=last].iter().rposition(|line| ends_question(line)).or((!entry.asks()).then_some(last))?;
                let is_unfinished_hint = opens_with_hint(&tail(&lines[at]).unwrap_or_default())
                    && lines[at].ends_with(char::is_alphabetic)
                    && lines[at + 1].starts_with(char::is_lowercase);
                (!is_unfinished_hint).then(|| (lines[..=at].join(" "), lines[at + 1..].join(" ")))?
            }
            Self::SameLine
                if let Some(bold) = entry.bold_ending.as_ref().filter(|_| entry.is_marked)
                    && let Some(question) = text.strip_suffix(bold) =>
            {
                (question.trim_end().to_owned(), bold.clone())
            }
            Self::SameLine => {
                let found = pattern!(
                    r#"^(.*[?？؟]["”]?(?:\s*\(\d+ \w+\))?)\s+(?:[-–—=:]+>?\s+)?(\S.*)$|^(.*\S)\s+[-–—=]\s+(\S.*)$"#
                )
                .captures(&text)?;
                let (_, [question, answer]) = found.extract();
                (question.to_owned(), answer.to_owned())
            }
        };
        let aside = pattern!(r"(?i)^\||^\(?a\)\s|^(?:hint|clue|bonus)\b|\bpoints? (?:for )?each\b");
        // With nothing to set it apart, a whole sentence is more of the question.
        let runs_on = self == Self::SameLine
            && answer.ends_with('.')
            && answer.contains(' ')
            && text.ends_with(&format!("? {answer}"));
        let is_aside =
            runs_on || split_points(&answer).0.trim().is_empty() || aside.is_match(&answer) || opens_with_hint(&answer);
        (!is_aside).then_some((question, answer))
    }
}

/// What follows a question can be a hint or more of the question, so it is taken as the answer only where most of
/// the list has an answer. A question with no question mark is split only in the way that the others are.
pub fn take_adjacent(entries: &mut [Entry]) {
    for entry in entries.iter_mut().filter(|entry| is_open(entry)) {
        if matches!(&entry.options[..], [only] if !only.is_lettered && !asks(&only.text)) {
            entry.answer = entry.options.pop().map(|only| only.text);
        }
    }
    settle_doubts(entries);
    let all_seem_answered =
        entries.len() > 1 && entries.iter().all(|entry| entry.seems_answered() && entry.text().contains(". "));
    let is_telling = |entry: &Entry| {
        is_bare(entry) && (entry.asks() || all_seem_answered || entry.is_marked && entry.bold_ending.is_some())
    };
    let own_way = |entry: &Entry| WAYS.into_iter().find(|way| is_telling(entry) && way.split(entry).is_some());
    let own_ways: Vec<_> = entries.iter().map(own_way).collect();
    let users = |way: Adjacent| own_ways.iter().filter(|own| **own == Some(way)).count();
    let answered = own_ways.iter().flatten().count() + entries.iter().filter(|entry| entry.answer.is_some()).count();
    if answered * 2
        <= entries.iter().filter(|entry| entry.fault.is_none() && (entry.asks() || entry.bold_ending.is_some())).count()
    {
        return;
    }
    let usual = WAYS.into_iter().max_by_key(|&way| users(way)).filter(|&way| users(way) > 0);
    for (entry, own) in entries.iter_mut().zip(own_ways.iter().copied()).filter(|(entry, _)| is_bare(entry)) {
        // An unnumbered paragraph is more often an introduction than a question.
        let is_introduction = entry.is_paragraph() && (usual == Some(Adjacent::SameLine) || entry.lines.len() > 2);
        if let Some((question, answer)) = own.or(usual).filter(|_| !is_introduction).and_then(|way| way.split(entry)) {
            (entry.lines, entry.answer) = (vec![question], Some(answer));
        }
    }
}

/// The question and its answer, in the first way that fits.
pub fn split(entry: &Entry) -> Option<(String, String)> {
    WAYS.into_iter().find_map(|way| way.split(entry))
}

fn is_bare(entry: &Entry) -> bool {
    entry.answer.is_none() && entry.fault.is_none() && entry.options.is_empty()
}

/// Where two things follow a question, either could be its answer. It is the one on the next line if that is the
/// list's habit; otherwise the question is skipped.
fn settle_doubts(entries: &mut [Entry]) {
    let beside =
        entries.iter().filter(|entry| entry.asks() && entry.lines.len() == 1 && split(entry).is_some()).count();
    let below = entries.iter().filter(|entry| entry.asks() && Adjacent::NextLine.split(entry).is_some()).count();
    for at in 0..entries.len() {
        let entry = &entries[at];
        let Some(asking) = entry.lines.iter().rposition(|line| asks(line)).filter(|_| is_bare(entry)) else { continue };
        if entry.lines.iter().any(|line| ends_question(line))
            || entry.lines.len() > 1 && Adjacent::Brackets.split(entry).is_some()
        {
            continue;
        }
        let has_two_brackets = tail(&entry.lines[asking])
            .is_some_and(|tail| !opens_with_hint(&tail) && pattern!(r"^\([^()]*\)\s*\([^()]*\)$").is_match(&tail));
        let stray = entries.get(at + 1).filter(|next| next.is_paragraph() && next.line == entry.last_line + 1);
        let has_brackets = ends_in_doubtful_brackets(&entry.lines[asking]);
        // With more questions straight under it, a stray line is as likely to be their title.
        let ends_block = |stray: &Entry| entries.get(at + 2).is_none_or(|next| next.line > stray.last_line + 1);
        let has_stray = stray.is_some_and(|stray| below > 0 && below >= beside || has_brackets && ends_block(stray));
        let rest = &entry.lines[asking + 1..];
        let has_wrapped = rest.iter().all(|line| !has_brackets && line.starts_with(char::is_lowercase));
        if let ([answer], true) = (rest, below > beside) {
            let answer = answer.clone();
            entries[at].lines.pop();
            entries[at].answer = Some(answer);
        } else if has_two_brackets || has_stray || !has_wrapped {
            entries[at].fault = Some("Two things follow the question. Put \"Answer:\" before the right one.".into());
        }
    }
}
