//! Gathers what a reader finds into a sound quiz.

use std::{collections::HashMap, path::Path};

use super::{
    Import, require_count,
    wording::{clean, excerpt, shortened},
};
use crate::{
    domain::{
        error::Result,
        limits,
        quiz::{Kind, Question, Round, Style, TieBreak},
        quiz_check, text,
    },
    views::import::{Assignment, Choices, Remark, Table},
};

/// A question, or why there is none.
pub type Reading<T = Question> = Result<T, String>;

/// Fewer questions could share a right option by chance.
const TELLING_RUN: usize = 8;

pub struct Collector<'a> {
    choices: &'a Choices,
    found: Import,
    title: Option<String>,
    rounds_by_key: HashMap<String, usize>,
    current: Option<usize>,
    /// The file states its own settings and titles, so none is filled in.
    is_exact: bool,
}

impl<'a> Collector<'a> {
    pub fn new(choices: &'a Choices) -> Self {
        let (found, rounds_by_key) = Default::default();
        Self { choices, found, title: None, rounds_by_key, current: None, is_exact: false }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        Path::new(&self.choices.file_name).extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
    }

    pub fn assignment(&self, table: usize) -> Option<Assignment> {
        self.choices.assignments.iter().find(|assignment| assignment.table == table).cloned()
    }

    pub fn show_table(&mut self, table: Table) {
        self.found.tables.push(table);
    }

    /// The first suggestion stands.
    pub fn suggest_title(&mut self, title: &str) {
        if self.title.is_none() && !text::is_blank(title) {
            self.title = Some(shortened(title, limits::TITLE_CHARS));
        }
    }

    /// For our own formats.
    pub fn set_exact_title(&mut self, title: String) {
        self.title = Some(title);
        self.is_exact = true;
    }

    pub fn set_tie_break(&mut self, place: &str, tie_break: Reading<TieBreak>) {
        let checked = tie_break.and_then(|tie_break| {
            quiz_check::check_question(&Question::new(&tie_break.prompt, Kind::Slide))?;
            self.found.quiz.tie_break.is_none().then_some(tie_break).ok_or("A quiz has only one tie-break.".into())
        });
        match checked {
            Ok(tie_break) => self.found.quiz.tie_break = Some(tie_break),
            Err(reason) => self.skip(place, "", reason),
        }
    }

    /// Later questions go into `round`, and `keys` lead back to it.
    pub fn add_round(&mut self, round: Round, keys: impl IntoIterator<Item = String>) {
        let at = self.found.quiz.rounds.len();
        self.found.quiz.rounds.push(round);
        self.current = Some(at);
        for key in keys {
            self.rounds_by_key.entry(key).or_insert(at);
        }
    }

    pub fn start_round(&mut self, title: &str) {
        self.add_round(sheet_round(title), []);
    }

    /// Returns to the round with this key, or starts it.
    pub fn enter_round(&mut self, key: String, title: &str) {
        match self.rounds_by_key.get(&key) {
            Some(&at) => self.current = Some(at),
            None => self.add_round(sheet_round(title), [key]),
        }
    }

    /// The current round is timed, since the file gives a time.
    pub fn saw_timing(&mut self) {
        if !self.is_exact {
            self.round().style = Style::Timed;
        }
    }

    /// Keeps a sound question, and skips any other. `written` is what stands at `place`.
    pub fn add(&mut self, place: &str, written: &str, reading: Reading) {
        match reading.and_then(|question| quiz_check::check_question(&question).map(|()| question)) {
            Ok(question) if question.prompt.contains(char::REPLACEMENT_CHARACTER) && !self.is_exact => {
                self.note(place, written, "Some letters were lost when the file was saved.");
                self.round().questions.push(question);
            }
            Ok(question) => self.round().questions.push(question),
            Err(reason) => self.skip(place, written, reason),
        }
    }

    pub fn skip(&mut self, place: &str, written: &str, reason: impl Into<String>) {
        self.found.skipped.push(remark(place, written, reason));
    }

    pub fn skipped_count(&self) -> usize {
        self.found.skipped.len()
    }

    /// Adds a sentence to the reason for the last skip.
    pub fn explain_further(&mut self, sentence: &str) {
        if let Some(last) = self.found.skipped.last_mut() {
            last.reason = format!("{} {sentence}", last.reason);
        }
    }

    pub fn note(&mut self, place: &str, written: &str, reason: impl Into<String>) {
        self.found.notes.push(remark(place, written, reason));
    }

    pub fn lost_media(&mut self, place: &str, written: &str, name: &str) {
        let name = shortened(name, limits::TITLE_CHARS);
        self.note(place, written, format!("A picture or clip could not come along: {name}"));
    }

    fn round(&mut self) -> &mut Round {
        if self.current.is_none() {
            self.start_round("");
        }
        &mut self.found.quiz.rounds[self.current.unwrap_or_default()]
    }

    pub fn finish(mut self) -> Result<Import> {
        self.found.quiz.rounds.retain(|round| !round.questions.is_empty());
        require_count("questions", self.found.quiz.questions().count(), limits::QUIZ_QUESTIONS)?;
        require_count("rounds", self.found.quiz.rounds.len(), limits::QUIZ_ROUNDS)?;
        self.found.quiz.title = self.final_title();
        if !self.is_exact {
            for (at, round) in self.found.quiz.rounds.iter_mut().enumerate().filter(|(_, round)| round.title.is_empty())
            {
                round.title = format!("Round {}", at + 1);
            }
            self.warn_of_one_right_option();
        }
        // Questions were checked as they came, so each problem here is a different round's.
        for problem in quiz_check::problems(&self.found.quiz).into_iter().rev() {
            if let Some(at) = problem.round {
                let round = self.found.quiz.rounds.remove(at);
                self.skip(&format!("Round {}", at + 1), &round.title, problem.message);
            }
        }
        if !self.found.quiz.rounds.is_empty() {
            quiz_check::require_sound(&self.found.quiz)?;
        } else if self.found.skipped.is_empty() && self.found.notes.is_empty() {
            self.note("", "", "The file holds no questions.");
        }
        Ok(self.found)
    }

    fn final_title(&mut self) -> String {
        let from_name = || {
            let stem = Path::new(&self.choices.file_name).file_stem().unwrap_or_default().to_string_lossy();
            let stem = shortened(&clean(&stem.replace('_', " ")), limits::TITLE_CHARS);
            if stem.is_empty() { "Imported quiz".into() } else { stem }
        };
        self.choices.title.clone().or(self.title.take()).unwrap_or_else(from_name)
    }

    /// Some tools shuffle options as they play, so their files can have every right answer first.
    fn warn_of_one_right_option(&mut self) {
        let keys = self.found.quiz.questions().filter_map(|question| match &question.kind {
            Kind::Choice { correct, .. } => Some(correct),
            _ => None,
        });
        let keys: Vec<_> = keys.collect();
        if keys.len() >= TELLING_RUN && keys.iter().all(|key| *key == keys[0]) {
            self.note("", "", "The right option is in the same place in every question, which players will notice.");
        }
    }
}

fn sheet_round(title: &str) -> Round {
    Round { title: shortened(title, limits::TITLE_CHARS), style: Style::Sheet, ..Round::default() }
}

pub fn remark(place: &str, written: &str, reason: impl Into<String>) -> Remark {
    Remark { place: place.into(), excerpt: excerpt(written), reason: reason.into() }
}
