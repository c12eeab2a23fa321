//! What a staff tablet is sent. It has no field for a question, an answer, a score or a table's code.

use serde::{Deserialize, Serialize};

use super::{
    feed::RoomView,
    host::{self, Attention},
    host_words,
    teams::{Activity, Doing, FreeTable, Task},
};
use crate::domain::{
    error::{Error, Result},
    ids::{Millis, Seat, SessionId, TableId},
    limits, money,
    night::{Handover, Night, Participant, Step},
};

/// The whole of a tablet's display.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub venue_name: String,
    /// The venue's permanent tables, up to `TABLET_TILES`.
    pub tables: Vec<FreeTable>,
    /// The title of a quiz that is scheduled for today and can be opened now.
    pub scheduled: Option<String>,
    pub night: Option<Floor>,
    pub totals: Totals,
}

/// Tonight's session, as seen from the bar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Floor {
    pub id: SessionId,
    pub title: String,
    pub situation: String,
    pub over: bool,
    pub team_mode: bool,
    pub round_count: usize,
    pub activity: Option<Activity>,
    pub team_count: usize,
    /// The first `TABLET_TILES` to arrive.
    pub teams: Vec<Team>,
    /// Teams that the host removed. A tablet gets those that have a check-in, which still counts in the totals.
    #[serde(default)]
    pub removed: Vec<Team>,
    /// Only while the host has handed something over.
    pub steering: Option<Steering>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub seat: Seat,
    pub name: String,
    pub table_id: TableId,
    pub table: String,
    pub presence: Presence,
    /// This and `check_in` are not the night's to know, so `Floor::of` leaves them empty.
    pub phones: usize,
    pub check_in: CheckIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Joined,
    Answered,
    Away,
    Paper,
    Removed,
}

/// What the console's next-step button and marking need to know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steering {
    pub handover: Handover,
    pub step: u32,
    pub next: Step,
    pub next_label: String,
    pub advance_at: Option<Millis>,
    /// Both 0 unless marking is handed over, since a near miss hints at the answer.
    pub near_misses: usize,
    pub edits: usize,
}

/// `None` is what nobody has recorded, which differs from a free entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckIn {
    pub head_count: Option<i32>,
    pub entry_fee_cents: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct Totals {
    pub heads: i64,
    pub takings_cents: i64,
}

/// A QR code for a phone to scan off the tablet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub table: String,
    pub team: Option<String>,
    pub code: String,
    /// The code as an SVG and as an address to type, unless phones cannot reach this server.
    pub qr: Option<(String, String)>,
}

impl CheckIn {
    pub fn checked(self) -> Result<Self> {
        if self.head_count.is_some_and(|heads| !(0..=limits::HEAD_COUNT).contains(&heads)) {
            return Err(Error::invalid(format!("A head count is from 0 to {}.", limits::HEAD_COUNT)));
        }
        if self.entry_fee_cents.is_some_and(|cents| !(0..=limits::ENTRY_FEE_CENTS).contains(&cents)) {
            let most = money::written(limits::ENTRY_FEE_CENTS);
            return Err(Error::invalid(format!("An entry fee is from 0 to {most}.")));
        }
        Ok(self)
    }
}

impl RoomView for Floor {
    fn of(night: &Night, now: Millis) -> Self {
        let (task, over) = (Task::of(night), night.progress().is_over());
        let tile = |(seat, team): (Seat, &Participant)| Team {
            seat,
            name: team.name.as_str().into(),
            table_id: team.table.id,
            table: team.table.label.clone(),
            presence: match task.doing(night, seat) {
                _ if team.removed => Presence::Removed,
                _ if team.extras.paper => Presence::Paper,
                Some(Doing::Done) => Presence::Answered,
                _ if team.is_away(now) && !over => Presence::Away,
                _ => Presence::Joined,
            },
            phones: 0,
            check_in: CheckIn::default(),
        };
        let removed = night.roster().all().iter().enumerate().filter(|(_, team)| team.removed && !team.is_erased());
        Self {
            id: night.id,
            title: night.plan.title.clone(),
            situation: host_words::situation(night),
            over,
            team_mode: night.plan.options.team_mode,
            round_count: night.plan.rounds.len(),
            activity: task.activity(night),
            team_count: night.roster().playing_count(),
            teams: night.roster().playing().take(limits::TABLET_TILES).map(tile).collect(),
            removed: removed.take(limits::TABLET_TILES).map(tile).collect(),
            steering: Steering::of(night),
        }
    }
}

impl Steering {
    fn of(night: &Night) -> Option<Self> {
        let handover = Some(night.handover()).filter(|handover| handover.marking || handover.control)?;
        let (near_misses, edits) =
            if handover.marking { (Attention::of(night).near_misses, host::edits(night)) } else { (0, 0) };
        let next = night.next_step();
        Some(Self {
            handover,
            step: night.progress().step,
            next,
            next_label: host_words::step_label(night, next),
            advance_at: night.progress().advance_at,
            near_misses,
            edits,
        })
    }
}
