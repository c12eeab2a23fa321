//! The log of marks and corrections, in plain words.

use serde::{Deserialize, Serialize};

use super::{host_words::place, teams::in_brief};
use crate::domain::{
    ids::{Millis, RequestId, Seat},
    limits,
    marking::Verdict,
    night::{Correction, Entry, Mark, Night},
    points::Points,
    quiz::Kind,
    text::{counted, isolated},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPage {
    /// Newest first.
    pub entries: Vec<LogEntry>,
    pub pages: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub id: RequestId,
    pub made_at: Millis,
    /// Safe for the room to read.
    pub words: String,
    /// The answers, the key or the score that it concerns.
    pub detail: String,
    pub undone: bool,
}

type Quote = fn(&str) -> String;

impl LogPage {
    /// `page` counts from 0.
    pub fn of(night: &Night, page: usize) -> Self {
        let entries = night.log().rchunks(limits::LOG_ROWS).nth(page).unwrap_or_default();
        Self {
            entries: entries.iter().rev().map(|entry| LogEntry::of(night, entry, isolated)).collect(),
            pages: night.log().len().div_ceil(limits::LOG_ROWS),
        }
    }
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "right",
        Verdict::Half => "half",
        Verdict::Wrong => "wrong",
    }
}

pub fn points_in_words(points: Points) -> String {
    format!("{points} {}", if points == Points::ONE { "point" } else { "points" })
}

/// The right answer, with every accepted spelling of a typed one.
pub fn key_in_words(key: &Kind) -> String {
    match key {
        Kind::Text { accept } => accept.join(" / "),
        _ => key.answer_lines().join(" · "),
    }
}

impl LogEntry {
    /// What people typed goes through `quote`.
    pub fn of(night: &Night, entry: &Entry, quote: Quote) -> Self {
        let team = |seat: &Seat| quote(night.roster().all()[*seat].public_name());
        let words = match &entry.correction {
            Correction::Marks { marks } => match marks.first() {
                Some(first) if marks.iter().all(|mark| mark.index == first.index) => {
                    format!("{}: marked {}", place(night, first.index), counted(marks.len(), "answer"))
                }
                _ => format!("Marked {}", counted(marks.len(), "answer")),
            },
            Correction::Key { index, .. } => format!("{}: changed the answer key", place(night, *index)),
            Correction::Void { index, attempt: 0 } => format!("{}: skipped", place(night, *index)),
            Correction::Void { index, .. } => format!("{}: voided", place(night, *index)),
            Correction::Rerun { index, .. } => format!("{}: asked again", place(night, *index)),
            Correction::Adjust { seat, points, reason } if *points < Points::ZERO => {
                format!("Took {} from {}: {}", points_in_words(-*points), team(seat), quote(reason))
            }
            Correction::Adjust { seat, points, reason } => {
                format!("Gave {} to {}: {}", points_in_words(*points), team(seat), quote(reason))
            }
            Correction::PaperScore { seat, round, .. } => {
                format!("Typed in the score of {} in round {}", team(seat), round + 1)
            }
            Correction::Joker { seat, round } => format!("Put the joker of {} on round {}", team(seat), round + 1),
        };
        let detail = match &entry.correction {
            Correction::Marks { marks } => {
                let first_few: Vec<String> =
                    marks.iter().take(limits::NAMES_IN_BRIEF).map(|mark| marked(night, mark, quote)).collect();
                in_brief(&first_few, marks.len())
            }
            Correction::Key { key, .. } => format!("Now: {}", key_in_words(key)),
            Correction::PaperScore { points, .. } => points_in_words(*points),
            _ => String::new(),
        };
        Self { id: entry.id, made_at: entry.made_at, words, detail, undone: entry.undone_at.is_some() }
    }
}

/// An answer that has since been edited away is known only by its group's key.
fn marked(night: &Night, mark: &Mark, quote: Quote) -> String {
    let group = night.tally(mark.index).groups.iter().find(|group| group.id == mark.group);
    format!("“{}” {}", quote(group.map_or(&mark.group.key, |group| &group.text)), verdict_word(mark.verdict))
}
