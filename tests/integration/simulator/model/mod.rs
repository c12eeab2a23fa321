//! What the night must hold, worked out from the requests and their replies with none of the product's rules.
//!
//! It predicts the reply to every join and answer, who may open and close a question and when, and the totals. It does
//! not know the running order: it takes each accepted step from the night, and checks that the step was allowed.

mod askings;
mod scores;
mod teams;

use std::collections::BTreeMap;

use pub_trivia::{
    domain::{
        error::Code,
        ids::{Index, Millis, RequestId},
        night::{Attempt, Command, Move, Night, Now, Progress, Reply, Transition},
    },
    views::{feed::RoomView, player::PlayerView, screen::ScreenView},
};
use serde_json::{Value, json};

use crate::night::recount::Ruled;
use askings::Asked;
pub use scores::scorable_question;
use teams::Team;

#[derive(Clone)]
pub struct Model {
    teams: Vec<Team>,
    askings: BTreeMap<(Index, Attempt), Asked>,
    log: Vec<Logged>,
    /// What the room was shown after the last request.
    shown: Progress,
    scorable: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Logged {
    id: RequestId,
    correction: Value,
    undone: bool,
}

impl Model {
    pub fn new(shown: Progress, scorable: bool) -> Self {
        Self { teams: Vec::new(), askings: BTreeMap::new(), log: Vec::new(), shown, scorable }
    }

    pub fn is_over(&self) -> bool {
        self.shown.is_over()
    }

    pub fn due_at(&self) -> Option<Millis> {
        self.shown.due_at()
    }

    /// `night` has just given `outcome`. Apart from its quiz, it is read only to be checked or to see a step.
    pub fn witness(&mut self, command: &Command, now: Now, outcome: Result<Reply, Code>, night: &Night) {
        assert!(outcome.is_ok() || *night.progress() == self.shown, "a refusal changed the night");
        assert!(night.progress().is_over() || !self.is_over(), "a finished night came back");
        match command {
            Command::Join(join) => {
                let seated = |reply| match reply {
                    Reply::Joined { id, reclaimed, .. } => (id, reclaimed),
                    other => panic!("a join was answered with {other:?}"),
                };
                assert_eq!(outcome.map(seated), self.join(join, now.at, night), "the reply to a join");
            }
            Command::Move(id, Move::Answer(submission)) => {
                let expected = self.seat_of(*id).and_then(|seat| self.answer(seat, submission, now.arrived, night));
                assert_eq!(outcome, expected, "the reply to an answer");
            }
            Command::Move(id, play) if outcome.is_ok() => self.play(self.seat_of(*id).unwrap(), play, night),
            Command::Transition(transition) => {
                let legal = self.is_legal(transition, now.at, night);
                assert!(legal.is_none_or(|legal| legal == outcome.is_ok()), "the model says legal: {legal:?}");
                if outcome.is_ok() {
                    self.transition(transition, now.at, night);
                }
            }
            _ => {}
        }
        self.shown = night.progress().clone();
        self.compare(night);
    }

    pub fn end_burst(&mut self, now: Millis, night: &Night) {
        self.close_if_all_answered(now, night);
        self.shown = night.progress().clone();
        self.compare(night);
        self.find_no_secret(night);
    }

    /// `None` where the model has no opinion.
    fn is_legal(&self, transition: &Transition, now: Millis, night: &Night) -> Option<bool> {
        let open = self.open().map(|(index, _)| index);
        match *transition {
            Transition::Launch { index } => {
                Some(!self.is_over() && open.is_none() && self.next_question(night) == Some(index))
            }
            Transition::Close { expected_index } => Some(open.is_some() && expected_index.or(open) == open),
            Transition::End => Some(!self.is_over()),
            Transition::Control { step, .. } | Transition::Due { step } if step != self.shown.step => Some(false),
            Transition::Due { .. } => self.timed().map(|(_, asked)| asked.closes_at().is_some_and(|at| at <= now)),
            Transition::Correct { id, .. } => self.has_logged(id).then_some(true),
            Transition::Undo { id } => Some(self.has_logged(id)),
            _ => None,
        }
    }

    fn transition(&mut self, transition: &Transition, now: Millis, night: &Night) {
        match *transition {
            Transition::Control { .. } | Transition::Due { .. } | Transition::Launch { .. } => {
                assert!(night.progress().step > self.shown.step, "a step can be taken twice");
            }
            Transition::Correct { id, .. } | Transition::AcceptSuggestions { id } if self.has_logged(id) => {}
            Transition::Correct { id, ref correction } => {
                self.log.push(Logged { id, correction: json!(correction), undone: false });
            }
            // Which marks are suggested is the product's to say.
            Transition::AcceptSuggestions { id } => {
                let marks = night.log().last().filter(|entry| entry.id == id);
                self.log.extend(marks.map(|entry| Logged { id, correction: json!(entry.correction), undone: false }));
            }
            Transition::Undo { id } => self.log.iter_mut().for_each(|logged| logged.undone |= logged.id == id),
            _ => self.change_teams(transition, now, night),
        }
        self.follow_askings(transition, now, night);
    }

    fn has_logged(&self, id: RequestId) -> bool {
        self.log.iter().any(|logged| logged.id == id)
    }

    fn ruled(&self) -> Ruled<'_> {
        Ruled(self.log.iter().filter(|logged| !logged.undone).map(|logged| &logged.correction).collect())
    }

    /// Everything acknowledged is in `night`, once, and nothing else is.
    pub fn compare(&self, night: &Night) {
        assert_eq!(*night.progress(), self.shown, "the progress");
        let log = night.log().iter().map(|entry| Logged {
            id: entry.id,
            correction: json!(entry.correction),
            undone: entry.undone_at.is_some(),
        });
        assert_eq!(Vec::from_iter(log), self.log, "the log of corrections");
        self.compare_teams(night);
        self.compare_askings(night);
        if self.scorable {
            self.compare_scores(night);
        }
    }

    fn find_no_secret(&self, night: &Night) {
        let shown = serde_json::to_string(&(PlayerView::of(night, 0), ScreenView::of(night, 0))).unwrap();
        for (index, slot) in night.slots().iter().enumerate().filter(|(_, slot)| self.scorable && slot.round.is_some())
        {
            let asked = self.askings.contains_key(&(index, 1));
            assert!(asked || !shown.contains(&slot.question.prompt), "question {index} is shown early");
            assert!(self.counts(index) || !shown.contains(&slot.question.fact), "answer {index} is shown early");
        }
    }
}
