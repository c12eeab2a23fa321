//! Where the person marking has got to, and the keys that move them on.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{
    desk::desk,
    fetched::{Fetched, use_fetched_changes},
    outbox::Outbox,
    shortcuts::{aimed_at, is_free},
};
use crate::{
    api::console::load_marking,
    domain::{ids::Index, marking::Verdict, night::Mark},
    views::marking::{AnswerGroup, Marking, MarkingQuestion, keep_order},
};

/// One of the round's questions.
#[derive(Clone, Copy, PartialEq)]
pub struct Listed {
    pub index: Index,
    pub number: usize,
    /// Those that still wait for a mark.
    pub near_misses: usize,
}

#[derive(Clone, Copy)]
pub struct Marker {
    pub outbox: Outbox,
    pub round: RwSignal<Option<usize>>,
    /// As fetched. This console's newer marks are only in the two below.
    pub marking: ReadSignal<Option<Marking>>,
    pub listed: Memo<Vec<Listed>>,
    /// The open question. Its rows keep their places for as long as it is open.
    pub question: Memo<Option<MarkingQuestion>>,
    /// The row that a key would mark.
    pub cursor: RwSignal<usize>,
    chosen: RwSignal<Option<Index>>,
}

impl Marker {
    pub fn new() -> Self {
        let (desk, outbox) = (desk(), expect_context::<Outbox>());
        let (round, chosen) = (RwSignal::new(None), RwSignal::new(None));
        let Fetched { value: marking, as_of } = use_fetched_changes(
            move || round.get(),
            move |round, shown: Option<&Marking>| {
                let held = shown.map_or_default(|shown| shown.questions.clone());
                let changes = load_marking(desk.id, round, held.iter().map(|question| question.tag).collect());
                async move { Ok(changes.await?.completed_from(&held)) }
            },
        );
        let listed = Memo::new(move |_| {
            let brief = |question: &MarkingQuestion| {
                let missed = outbox.missed(question.asked.index, as_of.get());
                let waiting = question.groups.iter().filter(|group| group.waits() && !missed.contains_key(&group.id));
                Listed { index: question.asked.index, number: question.number, near_misses: waiting.count() }
            };
            marking.read().iter().flat_map(|marking| &marking.questions).map(brief).collect()
        });
        let question = Memo::new(move |shown: Option<&Option<MarkingQuestion>>| {
            let chosen = chosen.get();
            let mut fresh =
                marking.read().as_ref()?.questions.iter().find(|one| Some(one.asked.index) == chosen)?.clone();
            let missed = outbox.missed(fresh.asked.index, as_of.get());
            for group in &mut fresh.groups {
                if let Some(&verdict) = missed.get(&group.id) {
                    Arc::make_mut(group).verdict = Some(verdict);
                }
            }
            if let Some(Some(shown)) =
                shown.filter(|shown| shown.as_ref().is_some_and(|shown| shown.asked == fresh.asked))
            {
                fresh.groups = keep_order(&shown.groups, fresh.groups);
            }
            Some(fresh)
        });
        let marker = Self { outbox, round, marking, listed, question, cursor: RwSignal::new(0), chosen };
        Effect::new(move || {
            let Some(fetched) = marking.with(|marking| marking.as_ref()?.round) else { return };
            // The server picks the first round. After that it changes only when asked.
            if round.get_untracked().is_none() {
                round.set(Some(fetched));
            }
            if question.with(Option::is_none) && !marker.seek_near_miss() {
                marker.indexes(|_| true).first().into_iter().for_each(|&first| marker.open(first));
            }
        });
        marker
    }

    /// The round's questions that `fit`, in order.
    fn indexes(self, fit: fn(&Listed) -> bool) -> Vec<Index> {
        self.listed.read_untracked().iter().filter(|one| fit(one)).map(|one| one.index).collect()
    }

    fn with_rows<T>(self, look: impl FnOnce(&[Arc<AnswerGroup>]) -> T) -> T {
        self.question.with_untracked(|question| look(question.as_ref().map_or(&[], |question| &question.groups)))
    }

    pub fn open(self, index: Index) {
        self.chosen.set(Some(index));
        self.cursor.set(self.with_rows(|rows| rows.iter().position(|row| row.waits())).unwrap_or(0));
    }

    /// Goes to the next near miss in this question, or else in the round. False if there is none.
    pub fn seek_near_miss(self) -> bool {
        let from = self.cursor.get_untracked();
        if let Some(row) =
            self.with_rows(|rows| (from + 1..rows.len()).chain(0..rows.len()).find(|&row| rows[row].waits()))
        {
            self.cursor.set(row);
            return true;
        }
        let waiting = self.indexes(|question| question.near_misses > 0);
        let next = waiting.iter().find(|&&index| Some(index) > self.chosen.get_untracked()).or(waiting.first());
        next.map(|&index| self.open(index)).is_some()
    }

    pub fn mark(self, row: usize, verdict: Verdict) {
        let group = self
            .with_rows(|rows| rows.get(row).filter(|group| group.count > 0 && group.verdict != Some(verdict)).cloned());
        if let (Some(index), Some(group)) = (self.chosen.get_untracked(), group) {
            self.outbox.post(Mark { index, group: group.id.clone(), verdict });
        }
    }

    /// From a near miss to the next one, and from any other row to the row below.
    fn mark_and_move_on(self, verdict: Option<Verdict>) {
        let row = self.cursor.get_untracked();
        let suggestion = self.with_rows(|rows| rows.get(row)?.suggestion);
        // Enter agrees with the suggestion, unless someone has marked the row meanwhile.
        let agreed = suggestion.and(self.with_rows(|rows| rows.get(row)?.verdict.or(suggestion)));
        verdict.or(agreed).into_iter().for_each(|verdict| self.mark(row, verdict));
        if suggestion.is_none() || !self.seek_near_miss() {
            self.step_row(1);
        }
    }

    fn step_row(self, by: isize) {
        let last = self.with_rows(|rows| rows.len().saturating_sub(1));
        self.cursor.update(|row| *row = row.saturating_add_signed(by).min(last));
    }

    pub fn step_question(self, by: isize) {
        let all = self.indexes(|_| true);
        let at = all.iter().position(|&index| Some(index) == self.chosen.get_untracked());
        at.and_then(|at| all.get(at.checked_add_signed(by)?)).into_iter().for_each(|&index| self.open(index));
    }

    pub fn on_key(self, event: &KeyboardEvent) {
        match event.key().to_ascii_lowercase().as_str() {
            // A stray letter, as from speech input, must not mark while the focus is on something else.
            _ if !is_free(event) || !aimed_at(event, "body, #next-step, .marking, .marking *") => return,
            "arrowdown" => self.step_row(1),
            "arrowup" => self.step_row(-1),
            "arrowright" => self.step_question(1),
            "arrowleft" => self.step_question(-1),
            // A key that is held down must not mark a whole round.
            _ if event.repeat() => return,
            "r" | "1" => self.mark_and_move_on(Some(Verdict::Right)),
            "h" | "2" => self.mark_and_move_on(Some(Verdict::Half)),
            "w" | "3" => self.mark_and_move_on(Some(Verdict::Wrong)),
            "enter" if !aimed_at(event, "a, button, summary") => self.mark_and_move_on(None),
            _ => return,
        }
        event.prevent_default();
    }
}
