//! Joining and reclaiming.

use super::{Extras, Join, Night, Participant, Reply, Seating, Status, Table};
use crate::domain::{
    error::{Code, Error, Result},
    ids::{Millis, Seat},
    limits,
    names::Name,
};

impl Night {
    pub(super) fn join(&mut self, join: Join, now: Millis) -> Result<Reply> {
        if self.progress.is_over() {
            return Err(Error::session_not_found());
        }
        if self.has_replaced_code(&join.seating) {
            return Err(Error::session_not_found());
        }
        if let Some(seat) = self.earlier_join(&join) {
            return Ok(self.joined(seat, false));
        }
        let namesake = self.roster.named(&join.name);
        let readmitted = |&seat: &Seat| self.roster.all()[seat].extras.readmit_until.is_some_and(|until| now <= until);
        if let Some(seat) = namesake.filter(readmitted) {
            self.edit_participant(seat, |participant| {
                participant.extras.readmit_until = None;
                participant.join_key = join.join_key;
                participant.last_seen = now;
            });
            return Ok(self.joined(seat, true));
        }
        if let Some(seat) = self.team_at(&join.seating) {
            if namesake != Some(seat) {
                return Err(Code::TableAlreadyJoined.because(
                    "This table has already joined. Type the team's name again to get this phone in. \
                     If you are a different team, ask for a table of your own.",
                ));
            }
            self.note_seen(&[seat], now);
            return Ok(self.joined(seat, true));
        }
        if self.progress.status() == Status::Active && !self.progress.late_join {
            return Err(Code::LateJoinClosed.because("The quiz has started. Ask the host to let you in."));
        }
        let seat = self.admit(join, false, now)?;
        Ok(self.joined(seat, false))
    }

    pub(super) fn earlier_join(&self, join: &Join) -> Option<Seat> {
        self.roster.with_join_key(join.join_key.as_ref()?)
    }

    /// The team that holds this table. Outside team mode nobody does.
    pub(super) fn team_at(&self, seating: &Seating) -> Option<Seat> {
        match seating {
            Seating::At(table) if self.plan.options.team_mode => self.roster.at_table(table.id),
            _ => None,
        }
    }

    pub(super) fn admit(&mut self, join: Join, paper: bool, now: Millis) -> Result<Seat> {
        self.require_free_name(&join.name, None)?;
        let seat = self.roster.all().len();
        if seat >= limits::SESSION_PARTICIPANTS {
            return Err(Code::SessionFull.because("This quiz is full."));
        }
        let first_round =
            (0..self.plan.rounds.len()).rfind(|&round| self.round_is_over(round)).map_or(0, |over| over + 1);
        let (table, walk_in) = self.take_table(join.seating, seat);
        let extras = Extras { paper, walk_in, first_round, name_held: join.rude, ..Extras::default() };
        let Join { id, name, join_key, .. } = join;
        self.put_participant(seat, Participant { id, table, name, join_key, removed: false, last_seen: now, extras });
        self.note_activity(now);
        Ok(seat)
    }

    /// The table to sit at, and whether it had to be made.
    pub(super) fn take_table(&mut self, seating: Seating, seat: Seat) -> (Table, bool) {
        match seating {
            Seating::At(table) => (table, false),
            Seating::New(table) => {
                let table = Table { label: format!("Extra table {}", seat + 1), ..table };
                self.changes.new_tables.push(table.clone());
                (table, true)
            }
        }
    }

    pub(super) fn require_free_name(&self, name: &Name, except: Option<Seat>) -> Result<()> {
        if !self.roster.is_taken(name, except) {
            return Ok(());
        }
        // Doubling keeps the search short when a whole room has typed the same name.
        let numbers = (2..10).chain((4..usize::BITS).map(|power| self.roster.all().len() + (1 << power)));
        let free = numbers.map(|number| name.numbered(number)).find(|variant| !self.roster.is_taken(variant, except));
        let refusal = Code::NameTaken.because("Someone here already has that name. Choose another.");
        Err(Error { suggestion: free.map(|free| free.as_str().into()), ..refusal })
    }

    /// Keeps the idle clock going, coarsely, so that a burst of joins or answers need not rewrite the session.
    pub(super) fn note_activity(&mut self, now: Millis) {
        if self.progress.active_at.is_none_or(|at| now - at > limits::AWAY_MS) {
            self.progress.active_at = Some(now);
            self.changes.progress = true;
        }
    }

    fn joined(&self, seat: Seat, reclaimed: bool) -> Reply {
        let Participant { id, name, table, .. } = &self.roster.all()[seat];
        Reply::Joined { id: *id, name: name.as_str().into(), table: table.clone(), reclaimed }
    }
}
