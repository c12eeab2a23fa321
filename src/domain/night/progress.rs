//! What is fixed when a session opens, and where it has got to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Handover;
use crate::domain::{
    ids::{Index, Millis, QuizId, TableId, VenueId},
    limits,
    number::Notation,
    quiz::{Quiz, Scoring, Style, TieBreak, is_default},
};

/// Where and when the session was opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub venue_id: VenueId,
    pub venue_name: String,
    pub screen_key: String,
    pub walk_in_code: String,
    /// `None` once the quiz has been deleted.
    pub quiz_id: Option<QuizId>,
    pub opened_at: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub title: String,
    pub options: Options,
    pub rounds: Vec<RoundPlan>,
    pub tie_break: Option<TieBreak>,
    /// How many of the first seats the server plays. Only a rehearsal has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub simulated_teams: usize,
    #[serde(default)]
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub team_mode: bool,
    pub jokers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundPlan {
    pub title: String,
    pub style: Style,
    pub scoring: Scoring,
    pub handout: bool,
    pub break_minutes: u32,
    pub questions: std::ops::Range<Index>,
}

impl Plan {
    pub fn new(quiz: &Quiz, options: Options) -> Self {
        let mut next = 0;
        let rounds = quiz.rounds.iter().map(|round| {
            let first = next;
            next += round.questions.len();
            RoundPlan {
                title: round.title.clone(),
                style: round.style,
                scoring: round.scoring,
                handout: round.handout,
                break_minutes: round.break_minutes,
                questions: first..next,
            }
        });
        let tie_break = quiz.tie_break.clone();
        Self {
            title: quiz.name().into(),
            options,
            rounds: rounds.collect(),
            tie_break,
            simulated_teams: 0,
            notation: Notation::Either,
        }
    }

    pub fn is_rehearsal(&self) -> bool {
        self.simulated_teams > 0
    }

    /// Tie-breaks are not counted.
    pub fn question_count(&self) -> usize {
        self.rounds.last().map_or(0, |round| round.questions.end)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Setup,
    Active,
    Completed,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Active => "active",
            Self::Completed => "completed",
        }
    }
}

/// When the room sees totals and ranks. The host can also show them at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StandingsPolicy {
    #[default]
    EveryQuestion,
    EveryRound,
    Hidden,
}

/// What the room is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Lobby,
    RoundCard {
        round: usize,
    },
    /// Teams are staking points on the coming question.
    Stakes {
        index: Index,
    },
    /// A question, or a timed question's reveal once it has closed.
    Question {
        index: Index,
    },
    /// The sheets are in, and are being marked.
    PensDown {
        round: usize,
    },
    SheetReveal {
        index: Index,
    },
    /// An earlier question, shown again.
    Recap {
        index: Index,
    },
    Standings,
    Break {
        until: Millis,
    },
    /// The final table, so far from `rank` down.
    Finale {
        rank: u32,
    },
    Ended,
}

/// The countdown of a timed question, or to pens-down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub ends_at: Millis,
    /// The whole window, with any time added.
    pub total: Millis,
    pub paused_at: Option<Millis>,
}

impl Clock {
    pub(super) fn start(now: Millis, seconds: u32) -> Self {
        let total = Millis::from(seconds) * 1_000;
        Self { ends_at: now + total, total, paused_at: None }
    }

    pub fn left(self, now: Millis) -> Millis {
        self.ends_at - self.paused_at.unwrap_or(now)
    }

    /// When the last answer may arrive; never, while paused.
    pub(super) fn closes_at(self) -> Option<Millis> {
        self.paused_at.is_none().then_some(self.ends_at + limits::ANSWER_GRACE_MS)
    }

    pub(super) fn resume(&mut self, now: Millis) {
        self.ends_at = now + self.left(now);
        self.paused_at = None;
    }
}

/// The host's control of the clip on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clip {
    /// Goes up each time the host starts it; 0 until then.
    pub cue: u32,
    pub playing: bool,
    /// When the host last started it.
    pub started_at: Millis,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Goes up whenever a control would mean something else. A control names the step that its sender saw.
    pub step: u32,
    pub stage: Stage,
    /// Where to return to, when `stage` is a detour: a rerun, a recap, a tie-break, or an unplanned break or standings.
    pub back: Option<Stage>,
    /// The furthest question launched.
    pub current: Option<Index>,
    /// The round whose sheets can be edited.
    pub sheet: Option<usize>,
    pub clock: Option<Clock>,
    pub clip: Clip,
    /// The big screen's browser has refused to play sound.
    pub sound_blocked: bool,
    pub late_join: bool,
    pub handover: Handover,
    /// Of the tables whose code was replaced tonight, and so whose card no longer works.
    pub new_codes: BTreeMap<TableId, String>,
    pub standings: StandingsPolicy,
    pub message: String,
    pub auto_advance: bool,
    /// When auto-advance takes the next step.
    pub advance_at: Option<Millis>,
    /// An automatic step came too late for the room to have seen it. Auto-advance holds until the host acts.
    pub outage: bool,
    /// An outage ate this question's window. Auto-advance holds until the host deals with it or asks another.
    pub cut_short: Option<Index>,
    /// Outages before this have been reported, or fell while the clock was paused.
    pub outages_settled_at: Millis,
    /// Roughly when a host or a player last did anything; `None` until someone has joined.
    pub active_at: Option<Millis>,
}

impl Progress {
    pub fn status(&self) -> Status {
        match (self.stage, self.current) {
            (Stage::Ended, _) => Status::Completed,
            (_, Some(_)) => Status::Active,
            (_, None) => Status::Setup,
        }
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Ended
    }

    pub(super) fn holds_for_host(&self) -> bool {
        self.outage || self.cut_short.is_some()
    }

    /// When the next automatic step is due.
    pub fn due_at(&self) -> Option<Millis> {
        let due = [self.clock.and_then(Clock::closes_at), self.advance_at, self.expires_at()];
        due.into_iter().flatten().min().filter(|_| !self.is_over())
    }

    pub(super) fn expires_at(&self) -> Option<Millis> {
        self.active_at.map(|at| at + limits::IDLE_SESSION_MS)
    }
}
