//! What waits in a session's queue.

use std::{collections::HashMap, sync::Arc};

use tokio::{sync::oneshot, time::Instant};

use super::{
    audience::Onlookers,
    mailbox::{Mailbox, ViewSender},
};
use crate::{
    domain::{
        error::{Error, Result},
        ids::{Index, Millis, ParticipantId, Seat},
        night::{Command, Night, Reply, Transition},
    },
    views::{feed::Notice, state::Answered},
};

pub type Reader = Box<dyn FnOnce(Result<(&Night, Millis)>) + Send>;

pub enum Request {
    Command(Queued),
    Read(Reader),
    WatchPlayer(ParticipantId, ViewSender),
    Watch(Onlookers),
    CountPhones(oneshot::Sender<HashMap<Seat, usize>>),
    /// Another node may have written.
    Refresh,
}

pub struct Queued {
    pub command: Command,
    pub arrived: Instant,
    pub responder: Responder,
}

pub enum Responder {
    Call(oneshot::Sender<Result<Reply>>),
    Feed {
        mailbox: Arc<Mailbox>,
        index: Index,
    },
    /// A timer or a sighting, to which a lost race is silent.
    Nobody,
}

impl Request {
    pub fn command(command: Command, responder: Responder) -> Self {
        Self::Command(Queued { command, arrived: Instant::now(), responder })
    }

    /// Whether it moves the night on or shows it to the room, so that no flood from phones may crowd it out.
    pub fn is_for_the_room(&self) -> bool {
        match self {
            Self::Command(queued) => matches!(queued.command, Command::Transition(_) | Command::StaffTransition(_)),
            other => matches!(other, Self::Watch(_)),
        }
    }

    /// Tells its sender to try again. For a feed, being dropped says that.
    pub fn turn_away(self) {
        match self {
            Self::Command(queued) => queued.responder.respond(Err(Error::unavailable())),
            Self::Read(read) => read(Err(Error::unavailable())),
            _ => {}
        }
    }
}

impl Queued {
    pub fn is_end(&self) -> bool {
        matches!(&self.command, Command::Transition(transition) if matches!(**transition, Transition::End))
    }

    pub fn is_join(&self) -> bool {
        match &self.command {
            Command::Transition(transition) | Command::StaffTransition(transition) => {
                matches!(**transition, Transition::AddPaperTeam(_) | Transition::SeatWalkIn(_))
            }
            other => matches!(other, Command::Join(_)),
        }
    }
}

impl Responder {
    pub fn respond(self, outcome: Result<Reply>) {
        self.respond_later(outcome).inspect(|mailbox| mailbox.send_notices());
    }

    /// A call gets its reply at once. A feed's acknowledgement is left in its mailbox, which the caller must then send.
    #[must_use]
    pub fn respond_later(self, outcome: Result<Reply>) -> Option<Arc<Mailbox>> {
        match self {
            // The caller may have gone; its work is committed all the same.
            Self::Call(reply) => _ = reply.send(outcome),
            Self::Feed { mailbox, index } => {
                let revision = outcome.as_ref().ok().and_then(|reply| Answered::from(reply).revision);
                let code = outcome.err().map(|error| error.code);
                mailbox.leave_notice(Notice { ack: Some(index), revision, code, now: None });
                return Some(mailbox);
            }
            Self::Nobody => {}
        }
        None
    }
}
