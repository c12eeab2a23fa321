//! One session's whole state, and every rule that changes it.
//!
//! `Night::apply` takes a command and the time. It either refuses and changes nothing, or changes the night and notes
//! which rows to store in `Changes`.

mod answering;
mod command;
mod corrections;
mod erasure;
mod files;
mod join;
mod outages;
mod pacing;
mod progress;
mod questions;
mod roster;
mod scoring;
mod staff;
mod staging;
mod standings;
mod teams;
mod transition;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

pub use command::{Action, Command, Join, Move, Now, Reply, Seating, Setting, Submission, TeamChange, Transition};
pub use corrections::{Correction, Entry, Mark};
pub use pacing::{Step, Wait};
pub use progress::{Clip, Clock, Options, Origin, Plan, Progress, RoundPlan, Stage, StandingsPolicy, Status};
pub use questions::{Asking, Attempt, Given, Slot};
pub use roster::{Extras, Participant, Roster, Table};
pub use scoring::{Group, Outcome, Tally};
pub use staff::Handover;
pub use standings::{PaperDue, Row, Standings};

use super::{
    error::Result,
    ids::{Index, Seat, SessionId, TableId},
};

pub struct Night {
    pub id: SessionId,
    /// Goes up by one with each transaction that changes the session.
    pub version: i64,
    pub origin: Origin,
    pub plan: Plan,
    progress: Progress,
    slots: Vec<Slot>,
    /// By index, once asked for.
    numbers: OnceLock<Vec<Option<usize>>>,
    roster: Roster,
    log: Vec<Entry>,
    rulings: OnceLock<corrections::Rulings>,
    standings: OnceLock<Standings>,
    changes: Changes,
}

/// The rows that differ from what was last stored or loaded.
#[derive(Debug, Default)]
pub struct Changes {
    pub progress: bool,
    pub slots: BTreeSet<Index>,
    pub askings: BTreeSet<(Index, Attempt)>,
    pub answers: BTreeSet<(Index, Attempt, Seat)>,
    pub participants: BTreeSet<Seat>,
    /// Participants who arrived, moved, left or came back.
    pub seated: BTreeSet<Seat>,
    /// How many of `participants`, and of `seated`, are new.
    pub arrivals: usize,
    pub new_tables: Vec<Table>,
    /// Tables whose code was replaced.
    pub new_codes: BTreeMap<TableId, String>,
    pub log: BTreeSet<usize>,
    /// Totals or ranks may have moved.
    pub scores: bool,
    /// Something that every phone shows may have changed.
    pub everyone: bool,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        !self.progress && self.answers.is_empty() && self.participants.is_empty() && self.log.is_empty()
    }
}

impl Night {
    /// A night with no questions or players yet. The `put_…` methods fill it.
    pub fn new(id: SessionId, origin: Origin, plan: Plan, progress: Progress) -> Self {
        Self {
            id,
            version: 0,
            origin,
            plan,
            progress,
            slots: Vec::new(),
            numbers: OnceLock::new(),
            roster: Roster::default(),
            log: Vec::new(),
            rulings: OnceLock::new(),
            standings: OnceLock::new(),
            changes: Changes::default(),
        }
    }

    pub fn apply(&mut self, command: Command, now: Now) -> Result<Reply> {
        match command {
            Command::Join(join) => self.join(*join, now.at),
            Command::Move(participant, play) => self.play(participant, play, now),
            Command::Seen(seats) => {
                self.note_seen(&seats, now.at);
                Ok(Reply::Done)
            }
            Command::SoundBlocked(blocked) => self.note_sound(blocked, now.at).map(|()| Reply::Done),
            Command::StaffTransition(transition) => {
                self.require_staff_may(&transition)?;
                self.apply(Command::Transition(transition), now)
            }
            Command::Transition(transition) => self.transition(*transition, now.at).map(|()| Reply::Done),
        }
    }

    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn put_progress(&mut self, progress: Progress) {
        if progress != self.progress {
            self.progress = progress;
            self.show_progress();
            self.standings.take();
        }
    }

    fn show_progress(&mut self) {
        self.changes.progress = true;
        self.changes.everyone = true;
    }

    /// Forgets the standings, and the scores of the questions that `stale` picks.
    fn rescore(&mut self, stale: impl Fn(Index) -> bool) {
        for (_, slot) in self.slots.iter_mut().enumerate().filter(|(index, _)| stale(*index)) {
            slot.tally.take();
        }
        self.standings.take();
        self.changes.scores = true;
        self.changes.everyone = true;
    }
}
