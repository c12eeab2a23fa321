//! A quiz being edited: what is selected, the operations of the builder, and undo.

mod edit;
pub mod kinds;
mod place;
pub mod rows;
mod slot;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use edit::Edit;
use kinds::KindName;
pub use place::{Direction, Place, Spot};
pub use slot::Slot;

use super::{
    limits,
    media::Media,
    quiz::{Question, Quiz, Round, TieBreak},
};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    quiz: Quiz,
    place: Place,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The field that the last step changed. More typing there joins that step.
    typing_in: Option<String>,
    changes: u64,
}

/// An edit, and what to select once it is applied.
#[derive(Clone, Debug)]
struct Step(Edit, Place);

impl Draft {
    pub fn new(quiz: Quiz) -> Self {
        Self { quiz, ..Self::default() }
    }

    pub fn quiz(&self) -> &Quiz {
        &self.quiz
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// Goes up whenever the quiz changes.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn question(&self) -> Option<&Question> {
        self.place.question(&self.quiz)
    }

    /// The selected round, or the selected question's.
    pub fn round(&self) -> Option<&Round> {
        self.quiz.rounds.get(self.place.round()?)
    }

    pub fn select(&mut self, place: Place) {
        self.place = if place.exists(&self.quiz) { place } else { Place::Quiz };
        self.typing_in = None;
    }

    pub fn select_next(&mut self, direction: Direction) {
        let next = direction.step(self.place.row(&self.quiz)).and_then(|row| Place::at_row(&self.quiz, row));
        self.select(next.unwrap_or(self.place));
    }

    pub fn set_title(&mut self, title: String) {
        self.type_in(Some("title"), Edit::Title(title));
    }

    /// A tie-break with neither a question nor an answer is no tie-break.
    pub fn change_tie_break(&mut self, field: &str, change: impl FnOnce(&mut TieBreak)) {
        let mut tie_break = self.quiz.tie_break.clone().unwrap_or_default();
        change(&mut tie_break);
        self.type_in(Some(field), Edit::TieBreak(Some(tie_break).filter(|written| *written != TieBreak::default())));
    }

    /// Changes the selected round's settings. Changes in a row to the same `field` are undone together.
    pub fn change_round(&mut self, field: Option<&str>, change: impl FnOnce(&mut Round)) {
        if let (Some(at), Some(round)) = (self.place.round(), self.round()) {
            let mut settings = round.settings();
            change(&mut settings);
            self.type_in(field, Edit::Settings(at, settings));
        }
    }

    /// Changes the selected question. Changes in a row to the same `field` are undone together.
    pub fn change_question(&mut self, field: Option<&str>, change: impl FnOnce(&mut Question)) {
        if let (Place::Question(spot), Some(before)) = (self.place, self.question()) {
            let mut question = before.clone();
            change(&mut question);
            if question != *before {
                self.type_in(field, Edit::Question(spot, Box::new(question)));
            }
        }
    }

    /// Kinds tried one after another each start from the question as it was, so passing through one loses nothing.
    pub fn change_kind(&mut self, kind: KindName) {
        const FIELD: Option<&str> = Some("kind");
        let original = match self.undo.back() {
            Some(Step(Edit::Question(_, original), _)) if self.typing_in.as_deref() == FIELD => Some(original.clone()),
            _ => None,
        };
        self.change_question(FIELD, |question| {
            if let Some(original) = original {
                *question = *original;
            }
            kinds::convert(question, kind);
        });
    }

    /// Adds a question like the selected one for another picture or clip, as in a picture round.
    pub fn add_question_with(&mut self, media: Media) {
        let model = self.question().cloned().unwrap_or_else(kinds::first_question);
        self.insert_question(Question {
            prompt: model.prompt.clone(),
            media: Some(media),
            ..kinds::blank_like(&model)
        });
    }

    /// With no question selected, the media gets a new one.
    pub fn attach(&mut self, slot: Slot, media: Media) {
        match self.place {
            Place::Question(_) => self.change_question(None, |question| slot.set(question, Some(media))),
            _ => self.add_question_with(media),
        }
    }

    /// Puts a finished question after the selection, or in its place if that is a question yet to be written.
    pub fn take_from_library(&mut self, taken: Question) {
        if self.question().is_some_and(|question| *question == kinds::blank_like(question)) {
            self.change_question(None, |question| *question = taken);
        } else {
            self.insert_question(taken);
        }
    }

    /// Adds an empty question after the selection, shaped like the one before it.
    /// The question that is left loses the rows that its answer did not need.
    pub fn add_question(&mut self) {
        if self.question().is_some_and(|question| !rows::is_blank_from(question, 0)) {
            self.change_question(None, rows::trim);
        }
        let blank = self.spot_after_selection().map(|spot| kinds::next_in(&self.quiz.rounds[spot.round], spot.at));
        self.insert_question(blank.unwrap_or_else(kinds::first_question));
    }

    pub fn insert_question(&mut self, question: Question) {
        match self.spot_after_selection() {
            Some(spot) => self.commit(Edit::InsertQuestion(spot, Box::new(question)), Place::Question(spot)),
            None => {
                let round = Round { questions: vec![question], ..Round::default() };
                self.commit(Edit::InsertRound(0, round), Place::Question(Spot { round: 0, at: 0 }));
            }
        }
    }

    /// Adds an empty round after the selected one, played in the same style.
    pub fn add_round(&mut self) {
        let style = self.round().or(self.quiz.rounds.last()).map_or_default(|round| round.style);
        self.insert_round(Round { style, ..Round::default() });
    }

    pub fn insert_round(&mut self, round: Round) {
        let at = self.place.round().map_or(self.quiz.rounds.len(), |at| at + 1);
        self.commit(Edit::InsertRound(at, round), Place::Round(at));
    }

    pub fn duplicate(&mut self) {
        match (self.question().cloned(), self.round()) {
            (Some(question), _) => self.insert_question(question),
            (None, Some(round)) => self.insert_round(round.clone()),
            (None, None) => {}
        }
    }

    /// Removes the selection and selects what takes its place, or else what came before it.
    pub fn delete(&mut self) {
        let is_last = |at: usize, count: usize| at + 1 == count;
        match self.place {
            Place::Question(spot) if is_last(spot.at, self.quiz.rounds[spot.round].questions.len()) => {
                let before = spot.at.checked_sub(1).map(|at| Place::Question(Spot { at, ..spot }));
                self.commit(Edit::RemoveQuestion(spot), before.unwrap_or(Place::Round(spot.round)));
            }
            Place::Question(spot) => self.commit(Edit::RemoveQuestion(spot), self.place),
            Place::Round(at) if is_last(at, self.quiz.rounds.len()) => {
                self.commit(Edit::RemoveRound(at), at.checked_sub(1).map_or(Place::Quiz, Place::Round));
            }
            Place::Round(at) => self.commit(Edit::RemoveRound(at), self.place),
            Place::TieBreak if self.quiz.tie_break.is_some() => self.commit(Edit::TieBreak(None), self.place),
            Place::TieBreak | Place::Quiz => {}
        }
    }

    /// Moves the selection by one place. A question at the edge of its round goes into the next round.
    pub fn shift(&mut self, direction: Direction) {
        let onto = match self.place {
            Place::Round(at) => direction.step(at).map(Place::Round),
            _ => direction.step(self.place.row(&self.quiz)).and_then(|row| Place::at_row(&self.quiz, row)),
        };
        self.move_onto(onto.unwrap_or(self.place));
    }

    /// Moves the selection past `target`, as dropping it there does: below a later row, and above an earlier one.
    pub fn move_onto(&mut self, target: Place) {
        if !target.exists(&self.quiz) {
            return;
        }
        match (self.place, target.round()) {
            (Place::Round(from), Some(to)) if from != to => self.commit(Edit::MoveRound { from, to }, Place::Round(to)),
            (Place::Question(from), _) => {
                if let Some(to) = from.landing(target, &self.quiz).filter(|to| *to != from) {
                    self.commit(Edit::MoveQuestion { from, to }, Place::Question(to));
                }
            }
            _ => {}
        }
    }

    /// Takes another version of the whole quiz, as a step that can be undone.
    pub fn replace(&mut self, quiz: Quiz) {
        self.commit(Edit::Quiz(quiz), self.place);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.undo.pop_back() {
            let opposite = self.take(step);
            self.redo.push(opposite);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let opposite = self.take(step);
            self.undo.push_back(opposite);
        }
    }

    /// With nothing in a round selected, the end of the quiz.
    fn spot_after_selection(&self) -> Option<Spot> {
        match self.place {
            Place::Question(spot) => Some(Spot { at: spot.at + 1, ..spot }),
            place => Some(Spot::end_of(place.round().or(self.quiz.rounds.len().checked_sub(1))?, &self.quiz)),
        }
    }

    fn type_in(&mut self, field: Option<&str>, edit: Edit) {
        if field.is_some() && self.typing_in.as_deref() == field {
            self.take(Step(edit, self.place));
        } else {
            self.commit(edit, self.place);
        }
        self.typing_in = field.map(str::to_owned);
    }

    fn commit(&mut self, edit: Edit, then: Place) {
        let opposite = self.take(Step(edit, then));
        if self.undo.len() == limits::UNDO_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(opposite);
        self.redo.clear();
    }

    /// Applies a step and gives the one that takes it back.
    fn take(&mut self, Step(edit, then): Step) -> Step {
        let was_selected = edit.subject().unwrap_or(self.place);
        let opposite = edit.apply(&mut self.quiz);
        self.changes += 1;
        self.select(then);
        Step(opposite, was_selected)
    }
}
