//! Each time that a question was asked: its clock, its one close, its one reveal, and the answers that it took.

use std::collections::BTreeMap;

use pub_trivia::domain::{
    error::Code,
    ids::{Index, Millis, Seat},
    limits::ANSWER_GRACE_MS,
    night::{Action, Asking, Attempt, Clock, Correction, Given, Night, Reply, Submission, Transition},
};

use super::Model;

#[derive(Clone)]
pub struct Asked {
    pub asking: Asking,
    /// While it is open against the clock.
    clock: Option<Clock>,
    /// Its sheet is not open, or it has none. Taking back a skip can open the round's sheet again, but not this part.
    handed_in: bool,
}

fn closes_at(clock: Clock) -> Option<Millis> {
    clock.paused_at.is_none().then_some(clock.ends_at + ANSWER_GRACE_MS)
}

impl Asked {
    pub fn closes_at(&self) -> Option<Millis> {
        self.clock.and_then(closes_at)
    }

    /// The close of a timed question is its reveal.
    fn close(&mut self, now: Millis) {
        self.asking.closed_at = Some(now);
        self.asking.revealed |= self.clock.take().is_some();
    }

    fn control(&mut self, action: &Action, now: Millis) {
        let Some(clock) = &mut self.clock else { return };
        match *action {
            Action::Pause => clock.paused_at = Some(now),
            Action::Resume => clock.ends_at += now - clock.paused_at.take().expect("a paused clock"),
            Action::AddTime { seconds } => {
                clock.ends_at += Millis::from(seconds) * 1_000;
                clock.total += Millis::from(seconds) * 1_000;
            }
            _ => {}
        }
    }
}

impl Model {
    pub(super) fn open(&self) -> Option<(Index, &Asked)> {
        self.askings.iter().find(|(_, asked)| asked.asking.closed_at.is_none()).map(|(key, asked)| (key.0, asked))
    }

    pub(super) fn timed(&self) -> Option<(Index, &Asked)> {
        self.open().filter(|(_, asked)| asked.clock.is_some())
    }

    /// The latest asking whose rerun was not undone.
    pub(super) fn counting(&self, index: Index) -> Option<&Asking> {
        let withdrawn = |attempt: Attempt| {
            let mut undone = self.log.iter().filter(|logged| logged.undone).map(|logged| &logged.correction);
            undone.any(|rerun| rerun["type"] == "rerun" && rerun["index"] == index && rerun["attempt"] == attempt)
        };
        let mut askings = self.askings.range((index, 0)..(index + 1, 0)).map(|(_, asked)| &asked.asking);
        askings.rfind(|asking| !withdrawn(asking.attempt))
    }

    pub(super) fn is_void(&self, index: Index) -> bool {
        self.ruled().is_void(index, self.counting(index).map_or(0, |asking| asking.attempt))
    }

    pub(super) fn counts(&self, index: Index) -> bool {
        self.counting(index).is_some_and(|asking| asking.revealed) && !self.is_void(index)
    }

    pub(super) fn furthest(&self, night: &Night) -> Option<Index> {
        self.askings.keys().map(|key| key.0).rfind(|&index| index < night.plan.question_count())
    }

    pub(super) fn next_question(&self, night: &Night) -> Option<Index> {
        (0..night.plan.question_count()).find(|&index| Some(index) > self.furthest(night) && !self.is_void(index))
    }

    fn plays(&self, index: Index, seat: Seat, night: &Night) -> bool {
        let (slot, team) = (&night.slots()[index], &self.teams[seat]);
        !team.removed && (slot.among.contains(&seat) || slot.round.is_some() && !team.paper)
    }

    pub(super) fn answer(
        &mut self,
        seat: Seat,
        sent: &Submission,
        arrived: Millis,
        night: &Night,
    ) -> Result<Reply, Code> {
        let attempt = sent.attempt.or(self.counting(sent.index).map(|asking| asking.attempt));
        let key = (sent.index, attempt.unwrap_or(0));
        let Asked { asking, clock, handed_in } = self.askings.get(&key).ok_or(Code::QuestionClosed)?;
        let slot = &night.slots()[sent.index];
        let answer = sent.answer.clone().fitted_to(&slot.question.kind).map_err(|_| Code::InvalidInput)?;
        let (on_sheet, earlier) = (asking.on_sheet, asking.answers.get(&seat));
        let standing = earlier.map_or(0, |given| given.revision);
        let reply = |revision| if on_sheet { Reply::Saved { revision } } else { Reply::Done };
        let (open, countdown) = match on_sheet {
            true => (!handed_in, self.shown.clock),
            false => (clock.is_some(), *clock),
        };
        let late = countdown.and_then(closes_at).is_some_and(|at| arrived > at);
        match earlier {
            Some(given) if given.answer == answer => return Ok(reply(standing)),
            Some(_) if !on_sheet => return Err(Code::AlreadyAnswered),
            _ if !open || late || self.is_void(key.0) || !self.plays(key.0, seat, night) => {
                return Err(Code::QuestionClosed);
            }
            _ if on_sheet && sent.revision.unwrap_or(standing) != standing => return Err(Code::StaleRevision),
            _ => {}
        }
        let elapsed = clock.map_or(0, |clock| clock.paused_at.unwrap_or(arrived) - (clock.ends_at - clock.total));
        let given = Given { answer, revision: standing + 1, elapsed: elapsed.max(0) };
        self.askings.get_mut(&key).unwrap().asking.answers.insert(seat, given);
        Ok(reply(standing + 1))
    }

    pub(super) fn close_if_all_answered(&mut self, now: Millis, night: &Night) {
        let Some((index, asked)) = self.timed().filter(|(_, asked)| asked.closes_at().is_some()) else { return };
        let Asking { answers, attempt, .. } = &asked.asking;
        let awaited = |seat: Seat| self.plays(index, seat, night) && !answers.contains_key(&seat);
        if !answers.is_empty() && !(0..self.teams.len()).any(awaited) {
            let key = (index, *attempt);
            self.askings.get_mut(&key).unwrap().close(now);
        }
    }

    /// Takes the launches, closes and reveals that `cause` made, if it is one that may make them.
    pub(super) fn follow_askings(&mut self, cause: &Transition, now: Millis, night: &Night) {
        let next = self.next_question(night);
        let onward = matches!(cause, Transition::Due { .. } | Transition::Control { action: Action::Next, .. });
        for (index, slot) in night.slots().iter().enumerate() {
            let handed_out = night.round_of(index).is_some_and(|round| round.handout && Some(index) > next);
            let may_ask = match *cause {
                Transition::Correct { correction: Correction::Rerun { index: again, .. }, .. } => again == index,
                Transition::Control { action: Action::TieBreak { .. }, .. } => slot.round.is_none(),
                _ => (onward || matches!(cause, Transition::Launch { .. })) && (next == Some(index) || handed_out),
            };
            let may_close = match *cause {
                Transition::Correct { correction: Correction::Rerun { index: named, .. }, .. }
                | Transition::Correct { correction: Correction::Void { index: named, .. }, .. } => named == index,
                _ => onward || matches!(cause, Transition::Close { .. } | Transition::End | Transition::Undo { .. }),
            };
            for seen in &slot.askings {
                let asked = self.askings.entry((index, seen.attempt)).or_insert_with(|| {
                    assert!(may_ask, "question {index} was asked out of turn");
                    let total = Millis::from(slot.question.seconds) * 1_000;
                    let clock = Clock { ends_at: now + total, total, paused_at: None };
                    let (closed_at, answers) = (None, BTreeMap::new());
                    let asking = Asking { opened_at: now, closed_at, revealed: false, answers, ..*seen };
                    Asked { asking, clock: (!seen.on_sheet && !slot.is_slide()).then_some(clock), handed_in: false }
                });
                if let Transition::Control { action, .. } = cause {
                    asked.control(action, now);
                }
                if seen.closed_at.is_some() && asked.asking.closed_at.is_none() {
                    assert!(may_close || asked.clock.is_none(), "question {index} was cut short");
                    asked.close(now);
                }
                asked.handed_in |= night.progress().sheet != slot.round;
                asked.asking.revealed |= seen.revealed && (seen.on_sheet || slot.is_slide()) && asked.handed_in;
            }
        }
    }

    pub(super) fn compare_askings(&self, night: &Night) {
        let held = night.slots().iter().enumerate();
        let held = held.flat_map(|(index, slot)| slot.askings.iter().map(move |asking| (index, asking)));
        let expected = Vec::from_iter(self.askings.iter().map(|(key, asked)| (key.0, &asked.asking)));
        assert_eq!(Vec::from_iter(held), expected, "the askings and their answers");
        let open = expected.iter().filter(|(_, asking)| asking.closed_at.is_none()).count();
        assert!(open <= usize::from(!self.is_over()), "{open} questions are open");
        assert!(!self.is_over() || expected.iter().all(|(_, asking)| asking.revealed), "answers were left unscored");
        if let Some((_, asked)) = self.timed() {
            assert_eq!(night.progress().clock, asked.clock, "the clock");
        }
    }
}
