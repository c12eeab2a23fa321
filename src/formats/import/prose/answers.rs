//! Finds the answers that have no label: beside their questions, or in a list of their own.

use super::{
    entries::{Entry, List},
    marks::{answer_label, is_answers_heading},
};
use crate::formats::import::wording::{QUESTION_MARKS, asks, pattern, round_number, split_points, words};

/// A list of questions, under its round's title.
pub struct Questions {
    /// `None` continues the round before.
    pub title: Option<String>,
    pub entries: Vec<Entry>,
}

impl Questions {
    fn open(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().filter(|entry| is_open(entry))
    }

    fn open_count(&self) -> usize {
        self.entries.iter().filter(|entry| is_open(entry)).count()
    }
}

fn is_open(entry: &Entry) -> bool {
    entry.answer.is_none()
        && entry.fault.is_none()
        && !entry.is_paragraph()
        && !entry.options.iter().any(|option| option.is_ticked)
}

struct AnswerList {
    title: String,
    entries: Vec<Entry>,
}

/// Gives every list of answers to its questions, and leaves only the questions.
pub fn pair(lists: Vec<List>) -> Vec<Questions> {
    let mut found: Vec<Questions> = Vec::new();
    // The lists of questions from here on have met no answers yet.
    let mut waiting_from = 0;
    let mut answers: Vec<AnswerList> = Vec::new();
    let mut is_under_answers = false;
    for List { headings, mut entries } in lists {
        entries.iter_mut().for_each(take_labelled);
        let names_answers =
            headings.iter().any(|heading| is_answers_heading(heading) || words(heading).ends_with(" answers"));
        let title = headings.last().map(|heading| round_title(heading));
        let items = entries.iter().filter(|entry| entry.is_marked).count();
        let questions = entries
            .iter()
            .filter(|entry| {
                entry.asks() || entry.answer.is_some() || entry.options.iter().any(|option| option.is_lettered)
            })
            .count();
        let waiting = &found[waiting_from..];
        let is_expected = match &title {
            _ if names_answers => true,
            Some(title) => {
                is_under_answers && waiting.iter().rev().take(WAITING_LISTS).any(|list| same_round(list, title))
            }
            None => {
                is_under_answers
                    || items > 0
                        && waiting
                            .last()
                            .is_some_and(|last| last.open_count() > 0 && last.entries.iter().any(Entry::asks))
            }
        };
        if is_expected && !waiting.is_empty() && questions * 2 < entries.len().max(1) {
            is_under_answers = true;
            answers.push(AnswerList { title: title.unwrap_or_default(), entries: listed_answers(entries) });
            continue;
        }
        if !answers.is_empty() {
            give(&mut found[waiting_from..], std::mem::take(&mut answers));
            waiting_from = found.len();
        }
        is_under_answers = false;
        let second_half = unannounced_answers(&mut entries);
        found.push(Questions { title: title.filter(|title| !title.is_empty()), entries });
        answers.extend(second_half);
    }
    give(&mut found[waiting_from..], answers);
    found.iter_mut().for_each(|list| take_adjacent(&mut list.entries));
    found
}

/// How many rounds back a list of answers can reach by its title.
const WAITING_LISTS: usize = 50;

/// Without its points, or the word "answers".
fn round_title(heading: &str) -> String {
    let noise = pattern!(
        r"(?i)^(?:show |the )?(?:answers|answer key|questions)\b(?: to| for)?\W*|[-–—:(\s]*\b(?:answers|questions)\W*$"
    );
    noise.replace_all(&split_points(heading).0, "").trim_end_matches(':').trim().into()
}

fn same_round(list: &Questions, title: &str) -> bool {
    list.title.as_deref().is_some_and(|its| match (round_number(its), round_number(title)) {
        (Some(one), Some(other)) => one == other,
        _ => !title.is_empty() && words(its).ends_with(&words(title)),
    })
}

/// Where every item is "1.", the answers can follow the questions with nothing between.
fn unannounced_answers(entries: &mut Vec<Entry>) -> Option<AnswerList> {
    let (first, second) = entries.split_at(entries.len() / 2);
    let is_split = first.len() > 1
        && first.len() == second.len()
        && entries.iter().all(|entry| entry.number == Some(1) && is_open(entry))
        && first.iter().all(Entry::asks)
        && !second.iter().any(Entry::asks);
    is_split.then(|| AnswerList { title: String::new(), entries: entries.split_off(entries.len() / 2) })
}

/// In a list with no numbers, each line is an answer.
fn listed_answers(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().any(|entry| entry.is_marked) {
        entries.retain(|entry| entry.is_marked);
        return entries;
    }
    let each_line = |entry: Entry| (entry.line..).zip(entry.lines).map(|(line, text)| Entry::item(line, text));
    entries.into_iter().flat_map(each_line).collect()
}

fn give(waiting: &mut [Questions], mut answers: Vec<AnswerList>) {
    answers.retain(|list| !list.entries.is_empty());
    let reach = waiting.len().saturating_sub(WAITING_LISTS);
    let mut untitled = Vec::new();
    for list in answers {
        match waiting[reach..]
            .iter_mut()
            .find(|questions| same_round(questions, &list.title) && questions.open_count() > 0)
        {
            Some(questions) => fill(questions.open().collect(), &list.entries),
            None => untitled.push(list),
        }
    }
    if waiting.iter().all(|questions| questions.open_count() == 0) {
        let mut strays: Vec<_> = untitled.into_iter().flat_map(|list| list.entries).collect();
        strays.iter_mut().for_each(|stray| stray.fault = Some("It is an answer with no question.".into()));
        return waiting.last_mut().into_iter().for_each(|last| last.entries.append(&mut strays));
    }
    let mut open: Vec<_> = waiting.iter_mut().filter(|questions| questions.open_count() > 0).collect();
    // A list of contents, or of rules, asks nothing.
    if open.iter().filter(|questions| questions.entries.iter().any(Entry::asks)).count() >= untitled.len() {
        let last = open.pop();
        open.retain(|questions| questions.entries.iter().any(Entry::asks));
        open.extend(last);
    }
    let all: usize = open.iter().map(|questions| questions.open_count()).sum();
    match &untitled[..] {
        [] => {}
        [only] if only.entries.len() == all => {
            fill(open.into_iter().flat_map(Questions::open).collect(), &only.entries)
        }
        // One list answers the round just before it. Several must be one for each round, or they could be out of step.
        lists if lists.len() == 1 || lists.len() == open.len() => {
            for (questions, list) in open.into_iter().rev().zip(lists.iter().rev()) {
                fill(questions.open().collect(), &list.entries);
            }
        }
        lists => {
            let fault = format!(
                "{} lists of answers follow {} of questions, so they cannot be paired. Give each its round's title.",
                lists.len(),
                open.len()
            );
            open.into_iter().flat_map(Questions::open).for_each(|entry| entry.fault = Some(fault.clone()));
        }
    }
}

fn fill(questions: Vec<&mut Entry>, answers: &[Entry]) {
    let (asked, given) = (questions.len(), answers.len());
    let is_rising = |numbers: &[Option<u32>]| numbers.is_sorted_by(|one, next| one.is_some() && one < next);
    let question_numbers: Vec<_> = questions.iter().map(|entry| entry.number).collect();
    let answer_numbers: Vec<_> = answers.iter().map(|entry| entry.number).collect();
    // If the last numbers agree, a missing answer left a gap, and did not shift those after it.
    let is_by_number =
        is_rising(&question_numbers) && is_rising(&answer_numbers) && question_numbers.last() == answer_numbers.last();
    for (at, question) in questions.into_iter().enumerate() {
        let answer = match is_by_number {
            true => answer_numbers.binary_search(&question.number).ok(),
            false if asked == given => Some(at),
            false => {
                question.fault =
                    Some(format!("Its round has {asked} questions but {given} answers, so they cannot be paired."));
                continue;
            }
        };
        question.answer = Some(answer.map(|at| answers[at].whole_text()).unwrap_or_default());
    }
}

/// "Capital of Peru? Answer: Lima" on one line.
fn take_labelled(entry: &mut Entry) {
    if entry.answer.is_some() {
        return;
    }
    let text = entry.text();
    let after_sentence =
        |label: &regex::Match| text[..label.start()].trim_end().ends_with(|last: char| !last.is_alphanumeric());
    if let Some(label) = answer_label().find_iter(&text).filter(after_sentence).last() {
        let answer = &text[label.end()..];
        let is_bracketed = label.as_str().starts_with(['(', '[']);
        entry.answer = Some(answer.strip_suffix([')', ']']).filter(|_| is_bracketed).unwrap_or(answer).into());
        entry.lines = vec![text[..label.start()].trim_end_matches([' ', '-', '–', '—']).into()];
    }
}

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
                    found[1].ends_with(QUESTION_MARKS) || found[1].ends_with(['.', '"', '”']) || !entry.asks();
                is_after_question
                    .then(|| (text.replacen(&bare[found[1].len()..].trim().to_owned(), "", 1), answer.to_owned()))?
            }
            Self::NextLine => {
                let lines = &entry.lines;
                let ends_question =
                    |line: &String| split_points(line).0.trim_end_matches(['"', '”']).ends_with(QUESTION_MARKS);
                let last = lines.len().checked_sub(2)?;
                let at = lines[..=last].iter().rposition(ends_question).or((!entry.asks()).then_some(last))?;
                (lines[..=at].join(" "), lines[at + 1..].join(" "))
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
        let aside = pattern!(
            r"(?i)^\||^\(?a\)\s|^(?:hint|clue|bonus)\b|\bpoints? (?:for )?each\b|^(?:give|name|spell|state) (?:the|both|all|each|it|one|two|three)\b"
        );
        // With nothing to set it apart, a whole sentence is more of the question.
        let runs_on = self == Self::SameLine
            && answer.ends_with('.')
            && answer.contains(' ')
            && text.ends_with(&format!("? {answer}"));
        let is_aside = runs_on || split_points(&answer).0.trim().is_empty() || aside.is_match(&answer);
        (!is_aside).then_some((question, answer))
    }
}

/// What follows a question can be a hint or more of the question, so it is taken as the answer only where most of
/// the list has an answer. A question with no question mark is split only in the way that the others are.
fn take_adjacent(entries: &mut [Entry]) {
    for entry in entries.iter_mut().filter(|entry| is_open(entry)) {
        if matches!(&entry.options[..], [only] if !only.is_lettered && !asks(&only.text)) {
            entry.answer = entry.options.pop().map(|only| only.text);
        }
    }
    let ways = [Adjacent::Brackets, Adjacent::NextLine, Adjacent::SameLine];
    let is_bare = |entry: &Entry| entry.answer.is_none() && entry.fault.is_none() && entry.options.is_empty();
    let all_seem_answered =
        entries.len() > 1 && entries.iter().all(|entry| entry.seems_answered() && entry.text().contains(". "));
    let is_telling = |entry: &Entry| is_bare(entry) && (entry.asks() || all_seem_answered);
    let own_way = |entry: &Entry| ways.into_iter().find(|way| is_telling(entry) && way.split(entry).is_some());
    let own_ways: Vec<_> = entries.iter().map(own_way).collect();
    let users = |way: Adjacent| own_ways.iter().filter(|own| **own == Some(way)).count();
    let answered = own_ways.iter().flatten().count() + entries.iter().filter(|entry| entry.answer.is_some()).count();
    if answered * 2 <= entries.iter().filter(|entry| entry.asks()).count() {
        return;
    }
    let usual = ways.into_iter().max_by_key(|&way| users(way)).filter(|&way| users(way) > 0);
    for (entry, own) in entries.iter_mut().zip(own_ways.iter().copied()).filter(|(entry, _)| is_bare(entry)) {
        // An unnumbered paragraph is more often an introduction than a question.
        let is_introduction = entry.is_paragraph() && (usual == Some(Adjacent::SameLine) || entry.lines.len() > 2);
        if let Some((question, answer)) = own.or(usual).filter(|_| !is_introduction).and_then(|way| way.split(entry)) {
            (entry.lines, entry.answer) = (vec![question], Some(answer));
        }
    }
}
