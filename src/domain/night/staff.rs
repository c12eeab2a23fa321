//! What bar staff may do to a night from a tablet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Correction, Night, Participant, Seating, Table, TeamChange, Transition};
use crate::domain::{
    error::{Code, Result},
    ids::{ParticipantId, Seat},
};

/// What the host has handed over to the venue's tablets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    pub marking: bool,
    /// The next step, and no other control.
    pub control: bool,
}

fn allow(allowed: bool, otherwise: &str) -> Result<()> {
    allowed.ok_or_else(|| Code::Forbidden.because(otherwise))
}

impl Night {
    /// A handover ends with the night. Marking shows the key, so it waits for as long as teams can still write.
    pub fn handover(&self) -> Handover {
        let Handover { marking, control } = self.progress.handover;
        let running = !self.progress.is_over();
        Handover { marking: running && marking && self.progress.sheet.is_none(), control: running && control }
    }

    pub fn require_staff_marking(&self) -> Result<()> {
        allow(self.handover().marking, "Staff can mark after pens down, if the host hands marking over.")
    }

    pub(super) fn require_staff_may(&self, transition: &Transition) -> Result<()> {
        let is_marks = |correction: &Correction| matches!(correction, Correction::Marks { .. });
        match transition {
            Transition::Team { change: TeamChange::Rename { .. } | TeamChange::Readmit, .. }
            | Transition::MoveTeam { .. }
            | Transition::AddPaperTeam(_)
            | Transition::SeatWalkIn(_)
            | Transition::ReplaceCode { .. } => Ok(()),
            Transition::Control { action: Action::Next, .. } => {
                allow(self.handover().control, "The host has not handed over control.")
            }
            Transition::AcceptSuggestions { .. } => self.require_staff_marking(),
            Transition::Correct { correction, .. } if is_marks(correction) => self.require_staff_marking(),
            Transition::Undo { id } if self.log.iter().any(|entry| entry.id == *id && is_marks(&entry.correction)) => {
                self.require_staff_marking()
            }
            _ => allow(false, "Only the host can do that."),
        }
    }

    /// A new id signs out every phone that holds the old one. The seat, and so the score, stays.
    pub(super) fn replace_code(&mut self, table: Table, new_ids: &BTreeMap<Seat, ParticipantId>) {
        for seat in self.seats_at(&table) {
            self.edit_participant(seat, |team| {
                team.table.code.clone_from(&table.code);
                if let Some(&id) = new_ids.get(&seat) {
                    (team.id, team.join_key, team.extras.readmit_until) = (id, None, None);
                }
            });
        }
        self.progress.new_codes.insert(table.id, table.code.clone());
        self.changes.new_codes.insert(table.id, table.code);
        self.show_progress();
    }

    /// With those who were removed, since they can be restored.
    pub fn seats_at(&self, table: &Table) -> Vec<Seat> {
        let all = self.roster.all();
        (0..all.len()).filter(|&seat| all[seat].table.id == table.id).collect()
    }

    /// Whether the team's card is missing or no longer works, so that its phones must show the table's code.
    pub fn lacks_card(&self, team: &Participant) -> bool {
        team.extras.walk_in || self.progress.new_codes.contains_key(&team.table.id)
    }

    /// Whether a join looked its table up by a code that was replaced while it queued.
    pub(super) fn has_replaced_code(&self, seating: &Seating) -> bool {
        let Seating::At(table) = seating else { return false };
        self.progress.new_codes.get(&table.id).is_some_and(|code| *code != table.code)
    }
}
