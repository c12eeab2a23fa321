//! What happened in a night: counted to show that a batch met everything, and compared to show that a seed replays.

use pub_trivia::domain::{
    error::{Code, Result},
    night::{Command, Correction, Move, Reply, Transition},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Request,
    Commit,
    Race,
    Repeat,
    LostReply,
    Crash,
    CrashBeforeCommit,
    Outage,
    TimerStep,
    StaleTimer,
    TimedAnswer,
    SheetEdit,
    LateAnswer,
    Rerun,
    Correction,
    Undo,
    /// A burst's rows tripped a unique index on the way to a state that does not, as when two teams swap tables.
    SplitBurst,
}

impl Event {
    pub const IN_EVERY_BATCH: [Self; 14] = {
        use Event::*;
        [
            Race,
            Repeat,
            LostReply,
            Crash,
            CrashBeforeCommit,
            Outage,
            TimerStep,
            StaleTimer,
            TimedAnswer,
            SheetEdit,
            LateAnswer,
            Rerun,
            Correction,
            Undo,
        ]
    };

    pub fn of(command: &Command, outcome: &Result<Reply>) -> Option<Self> {
        Some(match (command, outcome) {
            (Command::Move(_, Move::Answer(_)), Ok(Reply::Done)) => Self::TimedAnswer,
            (Command::Move(_, Move::Answer(_)), Ok(_)) => Self::SheetEdit,
            (_, Err(refusal)) if refusal.code == Code::QuestionClosed => Self::LateAnswer,
            (Command::Transition(transition), _) => match (&**transition, outcome.is_ok()) {
                (Transition::Due { .. }, true) => Self::TimerStep,
                (Transition::Due { .. }, false) => Self::StaleTimer,
                (Transition::Correct { correction: Correction::Rerun { .. }, .. }, true) => Self::Rerun,
                (Transition::Correct { .. }, true) => Self::Correction,
                (Transition::Undo { .. }, true) => Self::Undo,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// What a seed decides. Ids and codes are random, and decide nothing.
#[derive(Debug, Default, PartialEq)]
pub struct Record {
    pub events: Vec<Event>,
    pub outcomes: Vec<String>,
}
