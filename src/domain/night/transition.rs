//! Moving the night on. Each transition checks the state that it moves from, and a loser changes nothing.

use super::{Action, Clip, Clock, Night, Setting, Stage, Step, Transition, Wait};
use crate::domain::{
    error::{Code, Error, Result},
    ids::Millis,
    limits, text,
};

pub(super) fn require(legal: bool, otherwise: &str) -> Result<()> {
    if legal { Ok(()) } else { Err(refusal(otherwise)) }
}

fn refusal(reason: &str) -> Error {
    Code::InvalidTransition.because(reason)
}

/// A span that the host chose, of `least` seconds or more.
fn span(seconds: u32, least: u32) -> Result<Millis> {
    if !(least..=limits::BREAK_MINUTES * 60).contains(&seconds) {
        return Err(Error::invalid(format!("Choose a time of up to {} minutes.", limits::BREAK_MINUTES)));
    }
    Ok(Millis::from(seconds) * 1_000)
}

pub(super) const MOVED_ON: &str = "The quiz has already moved on.";

impl Night {
    pub(super) fn transition(&mut self, transition: Transition, now: Millis) -> Result<()> {
        let was_paused = self.progress.clock.is_some_and(|clock| clock.paused_at.is_some());
        match transition {
            Transition::Launch { index } => {
                self.require_running()?;
                require(self.open_question().is_none(), "The current question is still open.")?;
                require(self.next_question() == Some(index), "That is not the next question.")?;
                self.launch(index, now);
            }
            Transition::Close { expected_index } => {
                let open = self.open_question().filter(|&open| expected_index.is_none_or(|expected| expected == open));
                self.close(open.ok_or_else(|| refusal("That question is not open."))?, now);
            }
            Transition::End => {
                self.require_running()?;
                self.end(now);
            }
            Transition::Control { step, action } => {
                self.require_running()?;
                require(step == self.progress.step, MOVED_ON)?;
                self.control(action, now)?;
            }
            Transition::Due { step } => return self.take_due_step(step, now),
            Transition::Outages(outages) => {
                self.note_outages(&outages, now);
                return Ok(());
            }
            Transition::Set(setting) => return self.set(setting, now),
            Transition::Correct { id, correction } => return self.correct(id, correction, now),
            Transition::AcceptSuggestions { id } => return self.accept_suggestions(id, now),
            Transition::Undo { id } => return self.undo(id, now),
            Transition::Team { seat, change } => return self.change_team(seat, change, now),
            Transition::MoveTeam { seat, seating } => return self.move_team(seat, seating),
            Transition::AddPaperTeam(join) => return self.add_team(join, true, now),
            Transition::SeatWalkIn(join) => return self.add_team(join, false, now),
            Transition::ReplaceCode { table, new_ids } => {
                self.replace_code(table, &new_ids);
                return Ok(());
            }
        }
        if was_paused {
            self.progress.outages_settled_at = now;
        }
        self.progress.outage = false;
        self.moved_on(now);
        Ok(())
    }

    pub(super) fn require_running(&self) -> Result<()> {
        require(!self.progress.is_over(), "This quiz has finished.")
    }

    /// Follows every step: stale controls and timers stop matching, and what is due next is stored.
    pub(super) fn moved_on(&mut self, now: Millis) {
        self.progress.step += 1;
        self.progress.advance_at = self.advance_due(now);
        self.progress.active_at = self.progress.active_at.map(|_| now);
        self.show_progress();
    }

    fn take_due_step(&mut self, step: u32, now: Millis) -> Result<()> {
        let due = self.progress.due_at().filter(|&due| due <= now && step == self.progress.step);
        let due = due.ok_or_else(|| refusal(MOVED_ON))?;
        let late = now - due > limits::OUTAGE_MS;
        self.progress.outage |= late;
        if self.progress.expires_at().is_some_and(|expiry| expiry <= now) {
            self.end(now);
        } else if let Some(index) = self.timed_question().filter(|_| !self.awaits_clip()) {
            self.close(index, now);
            if late {
                self.note_cut_short(index, now);
            }
        } else if self.progress.sheet.is_some() && late {
            // Phones may hold edits that they could not send, and a sheet cannot be rerun.
            self.progress.clock = None;
        } else if self.progress.sheet.is_some() {
            self.pens_down(now);
        } else if !self.progress.outage && !matches!(self.next_step(), Step::Wait { .. }) {
            self.take(self.next_step(), now)?;
        }
        self.moved_on(now);
        Ok(())
    }

    fn take(&mut self, step: Step, now: Millis) -> Result<()> {
        match step {
            Step::Wait { on: Wait::NearMisses } => return Err(refusal("Mark the near misses first.")),
            Step::Wait { on: Wait::PaperScores } => return Err(refusal("Type in the paper teams' scores first.")),
            Step::Nothing => return Err(refusal(MOVED_ON)),
            Step::PlayClip => return self.control(Action::PlayClip, now),
            Step::Return => self.enter(self.progress.back.unwrap_or(self.progress.stage)),
            Step::Close => self.close_open_question(now),
            Step::PensDown => self.pens_down(now),
            Step::Finish => self.end(now),
            Step::Launch { index } => {
                self.close_open_question(now);
                self.launch(index, now);
            }
            Step::Reveal { index } => {
                self.edit_asking(index, |asking| asking.revealed = true);
                self.enter(Stage::SheetReveal { index });
            }
            Step::TakeStakes { index } => self.leave_for(Stage::Stakes { index }, now),
            Step::IntroduceRound { round } => self.leave_for(Stage::RoundCard { round }, now),
            Step::ShowStandings => self.leave_for(Stage::Standings, now),
            Step::Announce { rank } => self.leave_for(Stage::Finale { rank }, now),
            Step::Break { minutes } => {
                self.leave_for(Stage::Break { until: now + Millis::from(minutes) * 60_000 }, now)
            }
        }
        Ok(())
    }

    fn control(&mut self, action: Action, now: Millis) -> Result<()> {
        let no_clock = || refusal("No clock is running.");
        match action {
            Action::Next => self.take(self.next_step(), now)?,
            Action::Pause => {
                let running = self.progress.clock.as_mut().filter(|clock| clock.paused_at.is_none());
                running.ok_or_else(no_clock)?.paused_at = Some(now);
            }
            Action::Resume => {
                let paused = self.progress.clock.as_mut().filter(|clock| clock.paused_at.is_some());
                paused.ok_or_else(|| refusal("The clock is not paused."))?.resume(now);
                // The host has chosen to go on without the clip.
                self.progress.clip.cue = self.progress.clip.cue.max(1);
            }
            Action::AddTime { seconds } => match (span(seconds, 1)?, &mut self.progress.stage) {
                (extra, Stage::Break { until }) => *until = now.max(*until) + extra,
                (extra, _) => {
                    let clock = self.progress.clock.as_mut().ok_or_else(no_clock)?;
                    clock.ends_at += extra;
                    clock.total += extra;
                }
            },
            Action::PensDown { seconds } => {
                let next_round = self.next_question().and_then(|index| self.slots[index].round);
                require(self.progress.sheet.is_some(), "No sheet is open.")?;
                require(self.progress.sheet != next_round, "Ask or skip the rest of the round first.")?;
                match span(seconds, 0)? {
                    0 => self.pens_down(now),
                    _ => self.progress.clock = Some(Clock::start(now, seconds)),
                }
            }
            Action::ShowStandings => match self.once_settled(Step::ShowStandings) {
                Step::ShowStandings => self.detour(Stage::Standings, now)?,
                waiting => self.take(waiting, now)?,
            },
            Action::Break { minutes } => {
                self.detour(Stage::Break { until: now + span(minutes.saturating_mul(60), 1)? }, now)?;
                self.progress.clock = None;
            }
            Action::Recap { index } => {
                require(self.asking(index).is_some(), "That question has not been asked.")?;
                self.detour(Stage::Recap { index }, now)?;
            }
            Action::TieBreak { rank, question, seconds } => self.break_tie(rank, question, seconds, now)?,
            Action::PlayClip => {
                require(self.clip_on_screen().is_some(), "There is no clip on the screen.")?;
                let first = self.awaits_clip();
                self.progress.clock.iter_mut().filter(|_| first).for_each(|clock| clock.resume(now));
                self.progress.clip = Clip { cue: self.progress.clip.cue + 1, playing: true, started_at: now };
            }
            Action::StopClip => self.progress.clip.playing = false,
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting, now: Millis) -> Result<()> {
        self.require_running()?;
        match setting {
            Setting::LateJoin(on) => self.progress.late_join = on,
            Setting::StaffMarking(on) => self.progress.handover.marking = on,
            Setting::StaffControl(on) => self.progress.handover.control = on,
            Setting::Message(message) => {
                self.progress.message = text::optional_line("The message", &message, limits::MESSAGE_CHARS)?;
            }
            // A repeat must not put off the next automatic step, or make another host's control stale.
            Setting::Standings(policy) if policy == self.progress.standings => {}
            Setting::AutoAdvance(on) if on == self.progress.auto_advance && !self.progress.holds_for_host() => {}
            Setting::Standings(policy) => {
                self.progress.standings = policy;
                self.moved_on(now);
            }
            Setting::AutoAdvance(on) => {
                self.progress.auto_advance = on;
                (self.progress.outage, self.progress.cut_short) = (false, None);
                self.moved_on(now);
            }
        }
        self.show_progress();
        Ok(())
    }

    /// A clip that nobody could hear holds the clock again, until the host replays it.
    pub(super) fn note_sound(&mut self, blocked: bool, now: Millis) -> Result<()> {
        self.require_running()?;
        if blocked != self.progress.sound_blocked {
            self.progress.sound_blocked = blocked;
            if self.awaits_clip() {
                // Auto-advance starts a clip only when it can be heard.
                self.progress.advance_at = self.advance_due(now);
            }
            self.show_progress();
        }
        if blocked && self.progress.clip.playing {
            self.progress.clip = Clip::default();
            if self.timed_question().is_some() {
                self.progress.clock.iter_mut().for_each(|clock| clock.paused_at = clock.paused_at.or(Some(now)));
            }
            self.moved_on(now);
        }
        Ok(())
    }
}
