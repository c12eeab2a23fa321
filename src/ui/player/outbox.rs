//! Answers on their way from this phone. Each is sent until the server says what became of it.

use serde::{Deserialize, Serialize};

use crate::{
    domain::{
        answer::Answer,
        error::Code,
        ids::{Index, Millis},
        night::{Attempt, Submission},
    },
    ui::messages::phone::Phone,
};

/// A sheet is saved when typing pauses for this long.
const TYPING_PAUSE_MS: Millis = 300;
/// With no acknowledgement in this long, the answer goes again by POST.
const RESEND_MS: Millis = 1_500;

#[derive(Default)]
pub struct Outbox(pub Vec<Draft>);

/// Stored in the browser, so that it survives a reload in a dead spot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// What the form holds, and the revision that it is to replace.
    pub wanted: Submission,
    /// What was sent and not yet acknowledged. It is settled before anything newer goes, since it may have been stored.
    flying: Option<Answer>,
    pub on_sheet: bool,
    /// The question's number in its round.
    pub number: usize,
    /// The answer as it would be read out.
    pub words: String,
    pub state: State,
    #[serde(skip)]
    due: Millis,
    /// Tries so far. Only the first goes by socket, whose acknowledgements do not say which try they are for.
    #[serde(skip)]
    tries: u32,
    #[serde(skip)]
    by_post: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// A timed answer that has not been locked in.
    Typing,
    Sending,
    Stored,
    /// A teammate got there first.
    Overruled,
    Refused,
    /// The question closed before it arrived.
    Lost,
}

pub struct Dispatch {
    pub submission: Submission,
    pub by_post: bool,
}

impl Draft {
    pub fn new(wanted: Submission, on_sheet: bool, number: usize, words: String) -> Self {
        Self { wanted, flying: None, on_sheet, number, words, state: State::Typing, due: 0, tries: 0, by_post: false }
    }

    pub fn is_for(&self, index: Index, attempt: Attempt) -> bool {
        self.wanted.index == index && self.wanted.attempt == Some(attempt)
    }

    pub fn status(&self) -> Option<Phone> {
        Some(match (self.state, self.on_sheet) {
            (State::Typing | State::Lost, _) => return None,
            (State::Sending, _) if self.tries > 1 => Phone::Retrying,
            (State::Sending, _) => Phone::Sending,
            (State::Stored, true) => Phone::Saved,
            (State::Stored, false) => Phone::LockedIn,
            (State::Overruled, true) => Phone::TeammateChanged,
            (State::Overruled, false) => Phone::TeammateFirst,
            (State::Refused, _) => Phone::Refused,
        })
    }

    /// Whether the form should show this rather than the answer that the server holds at `revision`.
    pub fn outranks(&self, revision: u32) -> bool {
        match self.state {
            State::Overruled | State::Lost => false,
            _ if !self.on_sheet => revision == 0,
            // The server tidies spaces, which must not happen under the typist's thumb.
            State::Stored => Some(revision) <= self.wanted.revision,
            _ => true,
        }
    }
}

impl Outbox {
    pub fn find(&self, index: Index, attempt: Attempt) -> Option<&Draft> {
        self.0.iter().find(|draft| draft.is_for(index, attempt))
    }

    /// Takes what a form now holds. `new` names the latest revision that the phone has seen.
    pub fn edit(&mut self, mut new: Draft, submitted: bool, now: Millis) {
        if new.on_sheet || submitted && !new.wanted.answer.is_blank() {
            new.state = State::Sending;
            new.due = if submitted { now } else { now + TYPING_PAUSE_MS };
        }
        let attempt = new.wanted.attempt.unwrap_or_default();
        let Some(old) = self.0.iter_mut().find(|old| old.is_for(new.wanted.index, attempt)) else {
            return self.0.push(new);
        };
        match old.state {
            // A timed question's first answer stands.
            State::Sending | State::Stored if !old.on_sheet => {}
            State::Sending => (old.wanted.answer, old.words) = (new.wanted.answer, new.words),
            _ => {
                new.wanted.revision = new.wanted.revision.max(old.wanted.revision);
                *old = Draft { by_post: old.by_post, ..new };
            }
        }
    }

    /// Time is nearly up, so what has been typed is better sent than lost.
    pub fn lock_in_what_is_typed(&mut self, index: Index) {
        let typed = |draft: &&mut Draft| {
            draft.state == State::Typing && draft.wanted.index == index && !draft.wanted.answer.is_blank()
        };
        self.0.iter_mut().filter(typed).for_each(|draft| draft.state = State::Sending);
    }

    pub fn take_due(&mut self, now: Millis) -> Vec<Dispatch> {
        let is_due =
            |draft: &&mut Draft| draft.state == State::Sending && (draft.due <= now || draft.due > now + RESEND_MS);
        let dispatch = |draft: &mut Draft| {
            draft.by_post |= draft.flying.is_some();
            let answer = draft.flying.get_or_insert_with(|| draft.wanted.answer.clone()).clone();
            (draft.due, draft.tries) = (now + RESEND_MS, draft.tries + 1);
            Dispatch { submission: Submission { answer, ..draft.wanted.clone() }, by_post: draft.by_post }
        };
        self.0.iter_mut().filter(is_due).map(dispatch).collect()
    }

    /// `sent` is what a POST carried; a socket's acknowledgement has only the index. `Ok` holds a sheet's revision.
    pub fn settle(&mut self, index: Index, sent: Option<&Submission>, outcome: Result<Option<u32>, Code>) {
        let is_for = |draft: &&mut Draft| {
            let Some(flying) = draft.flying.as_ref().filter(|_| draft.wanted.index == index) else { return false };
            sent.map_or(!draft.by_post, |sent| *sent == Submission { answer: flying.clone(), ..draft.wanted.clone() })
        };
        let Some(draft) = self.0.iter_mut().find(is_for) else { return };
        draft.state = match outcome {
            Err(code) if code.is_fault() || code == Code::RateLimited => return,
            Ok(revision) => {
                draft.wanted.revision = revision.or(draft.wanted.revision);
                if draft.flying.as_ref() == Some(&draft.wanted.answer) { State::Stored } else { State::Sending }
            }
            Err(Code::QuestionClosed) => State::Lost,
            Err(Code::AlreadyAnswered | Code::StaleRevision) => State::Overruled,
            Err(_) => State::Refused,
        };
        (draft.flying, draft.due, draft.tries) = (None, 0, 0);
    }

    /// Forgets what is settled and no longer on show. A loss stays until it has been seen.
    pub fn prune(&mut self, on_show: impl Fn(&Draft) -> bool) {
        self.0.retain(|draft| matches!(draft.state, State::Sending | State::Lost) || on_show(draft));
    }

    /// What a reload must not lose.
    pub fn unfinished(&self) -> Vec<&Draft> {
        self.0.iter().filter(|draft| matches!(draft.state, State::Typing | State::Sending | State::Lost)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str, revision: u32, on_sheet: bool) -> Draft {
        let wanted =
            Submission { index: 0, answer: Answer::Text(text.into()), attempt: Some(1), revision: Some(revision) };
        Draft::new(wanted, on_sheet, 1, text.into())
    }

    fn send(outbox: &mut Outbox, now: Millis) -> Dispatch {
        outbox.take_due(now).pop().expect("something is due")
    }

    #[test]
    fn an_edit_in_doubt_is_settled_before_a_newer_one_goes() {
        let mut outbox = Outbox::default();
        outbox.edit(typed("Par", 0, true), false, 0);
        assert!(!send(&mut outbox, 1_000).by_post);
        outbox.edit(typed("Paris", 0, true), false, 1_100);

        let again = send(&mut outbox, 3_000);
        assert!(again.by_post);
        assert_eq!(again.submission, typed("Par", 0, true).wanted);
        outbox.settle(0, Some(&again.submission), Ok(Some(1)));

        let newer = send(&mut outbox, 3_001).submission;
        assert_eq!(newer, typed("Paris", 1, true).wanted);
        // The socket's acknowledgement of the first try turns up at last.
        outbox.settle(0, None, Ok(Some(1)));
        assert_eq!(outbox.0[0].state, State::Sending);
        outbox.settle(0, Some(&newer), Ok(Some(2)));
        assert_eq!(outbox.0[0].status(), Some(Phone::Saved));
    }

    #[test]
    fn a_second_tap_does_not_replace_the_first() {
        let mut outbox = Outbox::default();
        outbox.edit(typed("Lima", 0, false), true, 0);
        outbox.edit(typed("Quito", 0, false), true, 0);
        assert_eq!(send(&mut outbox, 0).submission, typed("Lima", 0, false).wanted);
    }

    #[test]
    fn a_fault_is_retried_and_a_closed_question_is_reported() {
        let mut outbox = Outbox::default();
        outbox.edit(typed("Lima", 0, false), true, 0);
        send(&mut outbox, 0);
        outbox.settle(0, None, Err(Code::Unavailable));
        let limited = send(&mut outbox, 2_000).submission;
        outbox.settle(0, Some(&limited), Err(Code::RateLimited));
        let again = send(&mut outbox, 4_000).submission;
        assert_eq!(outbox.0[0].status(), Some(Phone::Retrying));
        outbox.settle(0, Some(&again), Err(Code::QuestionClosed));
        outbox.prune(|_| false);
        assert_eq!(outbox.0[0].state, State::Lost);
    }
}
