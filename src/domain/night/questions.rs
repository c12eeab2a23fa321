//! The session's copy of the questions, each time that one was asked, and the answers given.

use std::{collections::BTreeMap, ops::Range, sync::OnceLock};

use super::{Night, RoundPlan, Stage, Tally};
use crate::domain::{
    answer::Answer,
    ids::{Index, Millis, Seat},
    numbering,
    quiz::{Kind, Question},
};

/// Counts a question's askings from 1.
pub type Attempt = u32;

pub struct Slot {
    /// `None` for a tie-break.
    pub round: Option<usize>,
    /// As written. `Night::kind` has the key as corrected.
    pub question: Question,
    pub shuffled: Vec<String>,
    /// Who plays a tie-break.
    pub among: Vec<Seat>,
    pub askings: Vec<Asking>,
    pub(super) tally: OnceLock<Tally>,
}

impl Slot {
    pub fn new(round: Option<usize>, question: Question, shuffled: Vec<String>, among: Vec<Seat>) -> Self {
        Self { round, question, shuffled, among, askings: Vec::new(), tally: OnceLock::new() }
    }

    pub fn asking(&self, attempt: Attempt) -> Option<&Asking> {
        self.askings.get(attempt.checked_sub(1)? as usize)
    }

    pub fn is_slide(&self) -> bool {
        self.question.is_slide()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asking {
    pub attempt: Attempt,
    pub on_sheet: bool,
    pub opened_at: Millis,
    pub closed_at: Option<Millis>,
    /// The room has been told the answer, so it counts in the standings.
    pub revealed: bool,
    pub answers: BTreeMap<Seat, Given>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Given {
    pub answer: Answer,
    pub revision: u32,
    /// From the launch to the answer's arrival, without pauses.
    pub elapsed: Millis,
}

impl Asking {
    /// What `Night::put_asking` needs.
    pub(super) fn without_answers(&self) -> Self {
        Self { answers: BTreeMap::new(), ..*self }
    }

    /// A rubbed-out answer is none.
    pub fn answer_of(&self, seat: Seat) -> Option<&Answer> {
        self.answers.get(&seat).map(|given| &given.answer).filter(|answer| !answer.is_blank())
    }
}

impl Night {
    /// The asking that counts: the latest, unless its rerun was undone.
    pub fn asking(&self, index: Index) -> Option<&Asking> {
        let withdrawn = &self.rulings().withdrawn;
        self.slots.get(index)?.askings.iter().rfind(|asking| !withdrawn.contains(&(index, asking.attempt)))
    }

    /// 0 before the launch.
    pub fn attempt(&self, index: Index) -> Attempt {
        self.asking(index).map_or(0, |asking| asking.attempt)
    }

    /// Struck out, or skipped before its launch.
    pub fn is_void(&self, index: Index) -> bool {
        self.rulings().voids.contains(&(index, self.attempt(index)))
    }

    /// Revealed and not void.
    pub fn counts(&self, index: Index) -> bool {
        self.asking(index).is_some_and(|asking| asking.revealed) && !self.is_void(index)
    }

    /// The questions that go into the totals so far.
    pub fn scored_questions(&self) -> impl Iterator<Item = Index> {
        (0..self.plan.question_count()).filter(|&index| self.counts(index) && self.kind(index).is_scored())
    }

    /// The question's kind, with its key as corrected.
    pub fn kind(&self, index: Index) -> &Kind {
        self.rulings().keys.get(&index).unwrap_or(&self.slots[index].question.kind)
    }

    /// What this participant answered, in words.
    pub fn answer_text(&self, index: Index, seat: Seat) -> Option<String> {
        let answer = self.asking(index)?.answer_of(seat)?;
        Some(answer.lines(self.kind(index), &self.slots[index].shuffled).join("; "))
    }

    pub fn round_of(&self, index: Index) -> Option<&RoundPlan> {
        self.plan.rounds.get(self.slots.get(index)?.round?)
    }

    /// What a question is called in its round. A slide and a tie-break have no number.
    pub fn number(&self, index: Index) -> Option<usize> {
        let all = || self.plan.rounds.iter().flat_map(|round| numbering::numbers(self.questions_in(round))).collect();
        *self.numbers.get_or_init(all).get(index)?
    }

    /// How many of the round's questions have a number.
    pub fn numbered_in(&self, round: &RoundPlan) -> usize {
        numbering::count(self.questions_in(round))
    }

    fn questions_in(&self, round: &RoundPlan) -> impl Iterator<Item = &Question> {
        self.slots[round.questions.clone()].iter().map(|slot| &slot.question)
    }

    /// The questions in the round of the furthest launched.
    pub(super) fn current_round(&self) -> Range<Index> {
        let round = self.progress.current.and_then(|current| self.round_of(current));
        round.map_or_default(|round| round.questions.clone())
    }

    /// The question that the night is on: a rerun or tie-break while that is up, otherwise the furthest launched.
    pub fn focus(&self) -> Option<Index> {
        match self.progress.stage {
            Stage::Question { index } => Some(index),
            _ => self.progress.current,
        }
    }

    /// The question that is launched and not closed. There is never more than one.
    pub fn open_question(&self) -> Option<Index> {
        self.focus().filter(|&index| self.asking(index).is_some_and(|asking| asking.closed_at.is_none()))
    }

    /// The open question, if it is running against its own clock.
    pub fn timed_question(&self) -> Option<Index> {
        self.open_question().filter(|&index| self.progress.sheet.is_none() && !self.slots[index].is_slide())
    }

    /// The next to launch, passing over those that were skipped.
    pub fn next_question(&self) -> Option<Index> {
        let first = self.progress.current.map_or(0, |current| current + 1);
        (first..self.plan.question_count()).find(|&index| !self.is_void(index))
    }

    /// The questions on sheets that have not been revealed: the open sheet, or the one being marked.
    pub fn unrevealed_sheet(&self) -> impl Iterator<Item = Index> {
        self.current_round().filter(|&index| {
            self.asking(index).is_some_and(|asking| asking.on_sheet && !asking.revealed) && !self.is_void(index)
        })
    }

    /// `index`, and in a handout round all that follow it.
    pub(super) fn launched_with(&self, index: Index) -> Range<Index> {
        index..self.round_of(index).filter(|round| round.handout).map_or(index + 1, |round| round.questions.end)
    }

    /// Slots are only ever appended.
    pub fn put_slot(&mut self, slot: Slot) {
        self.changes.slots.insert(self.slots.len());
        self.slots.push(slot);
        self.numbers.take();
    }

    /// Adds an asking, or updates one and keeps its answers.
    pub fn put_asking(&mut self, index: Index, asking: Asking) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        self.changes.askings.insert((index, asking.attempt));
        let affects_scores = asking.revealed || asking.attempt > 1;
        match slot.askings.iter_mut().find(|known| known.attempt == asking.attempt) {
            Some(known) => *known = Asking { answers: std::mem::take(&mut known.answers), ..asking },
            None => slot.askings.push(asking),
        }
        slot.tally.take();
        if affects_scores {
            self.rescore(|_| false);
        }
    }

    pub fn put_answer(&mut self, index: Index, attempt: Attempt, seat: Seat, given: Given) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        if let Some(asking) = slot.askings.iter_mut().find(|asking| asking.attempt == attempt) {
            asking.answers.insert(seat, given);
            slot.tally.take();
            self.changes.answers.insert((index, attempt, seat));
        }
    }
}
