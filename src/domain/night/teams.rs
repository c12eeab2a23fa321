//! The host's changes to a team.

use super::{Join, Night, Now, Seating, Submission, TeamChange, transition::require};
use crate::domain::{
    answer::Answer,
    error::{Code, Error, Result},
    ids::{Millis, Seat},
    limits,
    names::Name,
    number::Amount,
};

impl Night {
    pub(super) fn require_seat(&self, seat: Seat) -> Result<()> {
        self.roster
            .all()
            .get(seat)
            .filter(|team| !team.is_erased())
            .map(drop)
            .ok_or_else(|| Code::NotFound.because("There is no such team."))
    }

    pub(super) fn change_team(&mut self, seat: Seat, change: TeamChange, now: Millis) -> Result<()> {
        self.require_seat(seat)?;
        match change {
            TeamChange::Rename { name } => {
                let name = Name::parse(&name)?;
                self.require_free_name(&name, Some(seat))?;
                self.edit_participant(seat, |team| {
                    team.name = name;
                    team.extras.name_held = false;
                });
            }
            TeamChange::ApproveName => self.edit_participant(seat, |team| team.extras.name_held = false),
            TeamChange::Remove => {
                self.edit_participant(seat, |team| {
                    team.removed = true;
                    team.join_key = None;
                });
                self.wake_auto_advance(now);
            }
            TeamChange::Restore => {
                let team = &self.roster.all()[seat];
                self.require_free_name(&team.name, Some(seat))?;
                self.require_free_table(&Seating::At(team.table.clone()), seat)?;
                self.edit_participant(seat, |team| team.removed = false);
            }
            TeamChange::Readmit => {
                self.edit_participant(seat, |team| team.extras.readmit_until = Some(now + limits::READMIT_MS));
            }
            TeamChange::TieBreakAnswer { index, text } => {
                require(self.roster.all()[seat].extras.paper, "That team answers on its phone.")?;
                Amount::read(&text).ok_or_else(|| Error::invalid("That is not a number."))?;
                let submission = Submission { index, answer: Answer::Text(text), attempt: None, revision: None };
                self.answer(seat, submission, Now { at: now, arrived: now })?;
            }
        }
        Ok(())
    }

    pub(super) fn move_team(&mut self, seat: Seat, seating: Seating) -> Result<()> {
        self.require_seat(seat)?;
        self.require_running()?;
        self.require_free_table(&seating, seat)?;
        let (table, walk_in) = self.take_table(seating, seat);
        self.edit_participant(seat, |team| {
            if team.table.id != table.id {
                team.extras.former_tables.retain(|&former| former != table.id);
                team.extras.former_tables.push(team.table.id);
                team.extras.walk_in = walk_in;
                team.table = table;
            }
        });
        Ok(())
    }

    pub(super) fn add_team(&mut self, join: Join, paper: bool, now: Millis) -> Result<()> {
        if self.earlier_join(&join).is_none() {
            self.require_running()?;
            self.require_free_table(&join.seating, self.roster.all().len())?;
            self.admit(join, paper, now)?;
        }
        Ok(())
    }

    fn require_free_table(&self, seating: &Seating, except: Seat) -> Result<()> {
        match self.team_at(seating) {
            Some(seat) if seat != except => Err(Code::TableAlreadyJoined.because("Another team has that table.")),
            _ => Ok(()),
        }
    }
}
