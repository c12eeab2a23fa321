//! Gives each question its answer, from beside it or from a list of answers.

use super::{
    adjacent::{self, take_adjacent},
    entries::{Entry, List},
    hints::ends_question,
    marks::{after_extra_label, answer_label, is_answers_heading},
};
use crate::formats::import::wording::{is_title_like, pattern, round_number, split_points, words};

/// How many rounds back a list of answers can reach by its title.
const WAITING_LISTS: usize = 50;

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

pub fn is_open(entry: &Entry) -> bool {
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
        entries.iter_mut().for_each(answer_extra);
        let names_answers =
            headings.iter().any(|heading| is_answers_heading(heading) || words(heading).ends_with(" answers"));
        let title = headings.last().map(|heading| round_title(heading));
        let items = entries.iter().filter(|entry| entry.is_marked).count();
        let questions = entries
            .iter()
            .filter(|entry| !is_extra_question(entry))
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
                        && waiting.last().is_some_and(|last| {
                            last.open_count() > 0
                                && last.entries.iter().any(Entry::asks)
                                && !is_next_round(&last.entries, &entries)
                        })
            }
        };
        let extras = entries.iter().filter(|entry| is_extra_question(entry)).count();
        if is_expected && !waiting.is_empty() && questions * 2 < (entries.len() - extras).max(1) {
            is_under_answers = true;
            if let Some(last) = found.last_mut() {
                last.entries.extend(entries.extract_if(.., |entry| is_extra_question(entry)));
            }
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

/// Whether `before` has its answers beside it, and `entries` are more than bare answers that would make those hints.
fn is_next_round(before: &[Entry], entries: &[Entry]) -> bool {
    let most = |entries: &[Entry], test: fn(&Entry) -> bool| {
        let items = || entries.iter().filter(|entry| !entry.is_paragraph());
        items().filter(|entry| test(entry)).count() * 2 > items().count()
    };
    most(before, |entry| !is_open(entry) || entry.options.len() == 1 || adjacent::split(entry).is_some())
        && most(entries, |entry| {
            let text = entry.text();
            adjacent::split(entry).is_some()
                || !entry.options.is_empty()
                || text.contains(' ') && !is_title_like(&text)
                || text.split_whitespace().count() > 3
        })
}

fn is_extra_question(entry: &Entry) -> bool {
    entry.is_extra() && entry.asks()
}

/// A tie-breaker often has its answer beside it even where its round has a list.
fn answer_extra(entry: &mut Entry) {
    if is_extra_question(entry)
        && is_open(entry)
        && entry.options.is_empty()
        && entry.lines.iter().rev().skip(1).take(1).all(|line| ends_question(line))
        && let Some((question, answer)) = adjacent::split(entry)
    {
        (entry.lines, entry.answer) = (vec![question], Some(answer));
    }
}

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
    let has_numbers = entries.iter().any(|entry| entry.is_marked && !entry.is_extra());
    for entry in entries.iter_mut().filter(|entry| entry.is_extra()) {
        entry.lines[0] = after_extra_label(&entry.lines[0]).unwrap_or_default().into();
        entry.lines.retain(|line| !line.is_empty());
    }
    if has_numbers {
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

fn fill(mut questions: Vec<&mut Entry>, answers: &[Entry]) {
    // A list of numbers alone can leave out a tie-breaker, or give it the next number.
    if questions.len() > answers.len() && answers.iter().all(|answer| answer.number.is_some()) {
        questions.retain(|question| !question.is_extra());
    }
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
        question.answer = Some(answer.map_or_default(|at| answers[at].whole_text()));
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
