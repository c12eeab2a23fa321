//! What the transitions do: asking and closing questions, and changing what the room is looking at.

use std::collections::BTreeMap;

use super::{
    Asking, Clip, Clock, Night, Slot, Stage,
    transition::{MOVED_ON, require},
};
use crate::domain::{
    error::{Error, Result},
    ids::{Index, Millis},
    limits,
    quiz::{Question, Style, TieBreak},
    quiz_check,
};

impl Night {
    pub(super) fn enter(&mut self, stage: Stage) {
        self.progress.stage = stage;
        self.progress.back = None;
        self.progress.clip = Clip::default();
    }

    /// Goes on past a slide, a sheet's question or a finished round.
    pub(super) fn leave_for(&mut self, stage: Stage, now: Millis) {
        self.close_open_question(now);
        if self.progress.sheet.is_none() {
            self.reveal_the_rest();
        }
        self.enter(stage);
    }

    pub(super) fn detour(&mut self, stage: Stage, now: Millis) -> Result<()> {
        require(self.timed_question().is_none(), "Close the question first.")?;
        self.close_open_question(now);
        let back = self.progress.back.unwrap_or(self.progress.stage);
        self.enter(stage);
        self.progress.back = Some(back).filter(|&back| back != stage);
        Ok(())
    }

    pub(super) fn launch(&mut self, first: Index, now: Millis) {
        let round = self.slots[first].round;
        if self.progress.sheet != round {
            self.pens_down(now);
            self.reveal_the_rest();
        }
        let on_sheet = self.round_of(first).is_some_and(|round| round.style == Style::Sheet);
        self.progress.sheet = round.filter(|_| on_sheet);
        for index in self.launched_with(first) {
            if !self.is_void(index) {
                self.close_open_question(now);
                self.progress.current = Some(index);
                self.enter(Stage::Question { index });
                self.ask(index, now);
            }
        }
    }

    /// Asks a question that is out of the running order, against the clock whatever its round's style.
    pub(super) fn ask_aside(&mut self, index: Index, now: Millis) -> Result<()> {
        self.require_running()?;
        require(self.progress.sheet.is_none(), "Sheets are open. Show the question again instead.")?;
        require(self.timed_question().is_none_or(|open| open == index), "Close the question first.")?;
        self.close_open_question(now);
        self.detour(Stage::Question { index }, now)?;
        self.ask(index, now);
        Ok(())
    }

    fn ask(&mut self, index: Index, now: Millis) {
        let slot = &self.slots[index];
        let (attempt, seconds) = (slot.askings.len() as u32 + 1, slot.question.seconds);
        let on_sheet = self.progress.sheet.is_some();
        let asking =
            Asking { attempt, on_sheet, opened_at: now, closed_at: None, revealed: false, answers: BTreeMap::new() };
        self.put_asking(index, asking);
        self.progress.cut_short = None;
        let paused_at = self.awaits_clip().then_some(now);
        self.progress.clock = self.timed_question().map(|_| Clock { paused_at, ..Clock::start(now, seconds) });
    }

    pub(super) fn break_tie(&mut self, rank: u32, tie_break: TieBreak, seconds: u32, now: Millis) -> Result<()> {
        let question = Question { seconds, ..tie_break.into_question() };
        quiz_check::check_question(&question).map_err(Error::invalid)?;
        let standings = self.standings();
        let among: Vec<_> = standings.rows.iter().filter(|row| row.rank == rank).map(|row| row.seat).collect();
        require(among.len() > 1 && standings.scored, "No teams are tied in that place.")?;
        require(standings.waiting_on().is_none(), "Finish the marking first.")?;
        require(
            self.timed_question().is_none() && self.unrevealed_sheet().next().is_none(),
            "Finish the round first.",
        )?;
        require(self.progress.sheet.is_none() && self.slots.len() < limits::SESSION_SLOTS, MOVED_ON)?;
        self.put_slot(Slot::new(None, question, Vec::new(), among));
        self.ask_aside(self.slots.len() - 1, now)
    }

    /// A timed question is revealed and scored by its close. On a sheet, a close only moves on.
    pub(super) fn close(&mut self, index: Index, now: Millis) {
        let timed = self.timed_question() == Some(index);
        let revealed = timed || self.slots[index].is_slide() && self.progress.sheet.is_none();
        self.edit_asking(index, |asking| {
            asking.closed_at = Some(now);
            asking.revealed = revealed;
        });
        if timed {
            self.progress.clock = None;
            self.progress.clip = Clip::default();
        }
    }

    pub(super) fn close_open_question(&mut self, now: Millis) {
        if let Some(index) = self.open_question() {
            self.close(index, now);
        }
    }

    pub(super) fn pens_down(&mut self, now: Millis) {
        let Some(round) = self.progress.sheet else { return };
        self.close_open_question(now);
        let slides: Vec<Index> = self.unrevealed_sheet().filter(|&index| self.slots[index].is_slide()).collect();
        slides.into_iter().for_each(|index| self.edit_asking(index, |asking| asking.revealed = true));
        self.progress.sheet = None;
        self.progress.clock = None;
        self.enter(Stage::PensDown { round });
    }

    /// Whatever of the current round was passed over counts from now on, or would if its void or rerun were undone.
    fn reveal_the_rest(&mut self) {
        for index in self.current_round() {
            let hidden = self.slots[index].askings.iter().filter(|asking| !asking.revealed);
            for asking in hidden.map(Asking::without_answers).collect::<Vec<_>>() {
                self.put_asking(index, Asking { revealed: true, ..asking });
            }
        }
    }

    pub(super) fn end(&mut self, now: Millis) {
        self.pens_down(now);
        self.leave_for(Stage::Ended, now);
        self.progress.message.clear();
        self.rescore(|_| false);
    }

    pub(super) fn edit_asking(&mut self, index: Index, edit: impl FnOnce(&mut Asking)) {
        if let Some(mut asking) = self.asking(index).map(Asking::without_answers) {
            edit(&mut asking);
            self.put_asking(index, asking);
        }
    }
}
