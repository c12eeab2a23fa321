//! Everything that can be asked of a night.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{Attempt, Correction, StandingsPolicy, Table};
use crate::domain::{
    answer::Answer,
    ids::{Index, Millis, ParticipantId, RequestId, Seat},
    names::Name,
    points::Points,
    quiz::TieBreak,
};

#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// Read under the session's lock.
    pub at: Millis,
    /// When the request reached the server.
    pub arrived: Millis,
}

#[derive(Clone, Debug)]
pub enum Command {
    Join(Box<Join>),
    Move(ParticipantId, Move),
    /// These participants have a phone connected.
    Seen(Vec<Seat>),
    /// The big screen's browser has refused, or allowed, sound.
    SoundBlocked(bool),
    Transition(Box<Transition>),
    /// From a tablet, which may make only some.
    StaffTransition(Box<Transition>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    Joined {
        id: ParticipantId,
        name: String,
        table: Table,
        reclaimed: bool,
    },
    /// A sheet's answer now stands at this revision.
    Saved {
        revision: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Join {
    /// Random, and used only if this makes a new participant.
    pub id: ParticipantId,
    pub seating: Seating,
    pub name: Name,
    pub rude: bool,
    pub join_key: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Seating {
    At(Table),
    /// At a table made for tonight, with this random id and code.
    New(Table),
}

/// What a participant can do.
#[derive(Clone, Debug)]
pub enum Move {
    Answer(Submission),
    Joker { round: usize },
    Stake { index: Index, points: Points },
    MoveTo(Table),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub index: Index,
    pub answer: Answer,
    /// Left out, the current one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
    /// The revision of a sheet's answer that this replaces: 0 for none. Left out, the current one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
}

/// What needs authority.
#[derive(Clone, Debug)]
pub enum Transition {
    Launch {
        index: Index,
    },
    Close {
        expected_index: Option<Index>,
    },
    End,
    /// A timer or the sweep believes that the automatic step after `step` is due.
    Due {
        step: u32,
    },
    /// The recent spans in which no node could commit anything.
    Outages(Vec<Range<Millis>>),
    Control {
        step: u32,
        action: Action,
    },
    Set(Setting),
    Correct {
        id: RequestId,
        correction: Correction,
    },
    AcceptSuggestions {
        id: RequestId,
    },
    Undo {
        id: RequestId,
    },
    Team {
        seat: Seat,
        change: TeamChange,
    },
    MoveTeam {
        seat: Seat,
        seating: Seating,
    },
    AddPaperTeam(Join),
    /// A team whose phones have yet to scan in. It works with late joining off.
    SeatWalkIn(Join),
    ReplaceCode {
        /// With its new code.
        table: Table,
        /// Random ids for those at the table whose phones are to be signed out.
        new_ids: BTreeMap<Seat, ParticipantId>,
    },
}

/// A console control, legal only from the step that its sender saw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// Whatever `Night::next_step` says.
    Next,
    Pause,
    Resume,
    /// For the running clock or the break.
    AddTime {
        seconds: u32,
    },
    /// Now, or after a countdown.
    PensDown {
        #[serde(default)]
        seconds: u32,
    },
    ShowStandings,
    Break {
        minutes: u32,
    },
    Recap {
        index: Index,
    },
    /// Among the teams that share `rank`.
    TieBreak {
        rank: u32,
        question: TieBreak,
        seconds: u32,
    },
    PlayClip,
    StopClip,
}

/// Safe to repeat, so it names no step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    AutoAdvance(bool),
    LateJoin(bool),
    StaffMarking(bool),
    StaffControl(bool),
    Standings(StandingsPolicy),
    /// Empty to take it down.
    Message(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TeamChange {
    Rename {
        name: String,
    },
    /// Lets a held name onto the screen.
    ApproveName,
    Remove,
    /// Takes back a removal, if the name and table are still free.
    Restore,
    /// For a few minutes, the next join with this name gets this row.
    Readmit,
    /// A paper team's answer to the open tie-break.
    TieBreakAnswer {
        index: Index,
        text: String,
    },
}
