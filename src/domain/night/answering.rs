//! What a participant can do: answer, play a joker, stake points, and change tables.

use super::{Asking, Given, Move, Night, Now, Reply, Seating, Stage, Submission, transition::require};
use crate::domain::{
    error::{Code, Error, Result},
    ids::{Index, Millis, ParticipantId, Seat},
    limits,
    points::Points,
    quiz::Scoring,
};

impl Night {
    pub(super) fn play(&mut self, participant: ParticipantId, play: Move, now: Now) -> Result<Reply> {
        let seat = self.roster.playing_seat_of(participant)?;
        match play {
            Move::Answer(submission) => return self.answer(seat, submission, now),
            Move::Joker { round } => self.play_joker(seat, round)?,
            Move::Stake { index, points } => self.stake(seat, index, points)?,
            Move::MoveTo(table) => self.move_team(seat, Seating::At(table))?,
        }
        Ok(Reply::Done)
    }

    pub(super) fn answer(&mut self, seat: Seat, submission: Submission, now: Now) -> Result<Reply> {
        let Submission { index, answer, attempt, revision } = submission;
        let closed = || Code::QuestionClosed.because("That question is not open, so the answer did not count.");
        let slot = self.slots.get(index).ok_or_else(closed)?;
        let asking = attempt.map_or(self.asking(index), |attempt| slot.asking(attempt)).ok_or_else(closed)?;
        let answer = answer.fitted_to(&slot.question.kind)?;
        let (attempt, on_sheet, earlier) = (asking.attempt, asking.on_sheet, asking.answers.get(&seat));
        let standing = earlier.map_or(0, |given| given.revision);
        let reply = |revision: u32| if on_sheet { Reply::Saved { revision } } else { Reply::Done };

        if earlier.is_some_and(|given| given.answer == answer) {
            return Ok(reply(standing));
        } else if earlier.is_some() && !on_sheet {
            return Err(Code::AlreadyAnswered.because("Your team has already answered, and its first answer stands."));
        } else if !self.takes_answers(index, asking, now.arrived) || !self.plays(index, seat) {
            return Err(closed());
        } else if answer.is_blank() && !on_sheet {
            return Err(Error::invalid("The answer is empty."));
        } else if on_sheet && revision.is_some_and(|replaced| replaced != standing) {
            return Err(Code::StaleRevision.because("A teammate has changed this answer since."));
        }
        let clock = self.progress.clock.filter(|_| !on_sheet);
        let elapsed = clock.map_or(0, |clock| (clock.total - clock.left(now.arrived)).max(0));
        self.put_answer(index, attempt, seat, Given { answer, revision: standing + 1, elapsed });
        self.note_activity(now.at);
        Ok(reply(standing + 1))
    }

    fn takes_answers(&self, index: Index, asking: &Asking, arrived: Millis) -> bool {
        let open = if asking.on_sheet {
            self.progress.sheet.is_some() && !asking.revealed
        } else {
            asking.closed_at.is_none()
        };
        let in_time = self.progress.clock.and_then(|clock| clock.closes_at()).is_none_or(|closes| arrived <= closes);
        open && in_time && !self.is_void(index)
    }

    /// Whether this question is put to this participant.
    pub fn plays(&self, index: Index, seat: Seat) -> bool {
        let (slot, participant) = (&self.slots[index], &self.roster.all()[seat]);
        !participant.removed
            && if slot.round.is_some() { !participant.extras.paper } else { slot.among.contains(&seat) }
    }

    /// How many have answered, out of how many it is put to.
    pub fn answered(&self, index: Index) -> (usize, usize) {
        let players = || (0..self.roster.all().len()).filter(|&seat| self.plays(index, seat));
        let has_answered = |&seat: &Seat| self.asking(index).is_some_and(|asking| asking.answer_of(seat).is_some());
        (players().filter(has_answered).count(), players().count())
    }

    /// Roughly how many a timed question is waiting for, without counting them one by one.
    pub fn answers_missing(&self) -> Option<usize> {
        Some(self.roster.playing_count().saturating_sub(self.asking(self.timed_question()?)?.answers.len()))
    }

    /// The early close. Nobody counts as unseen for time before `watching_since`, when this node last had a doubt.
    /// It waits for anyone with a stake, which silence would lose.
    pub fn close_if_all_answered(&mut self, now: Millis, watching_since: Millis) {
        let running = self.progress.clock.is_some_and(|clock| clock.paused_at.is_none());
        let Some(index) = self.timed_question().filter(|_| running) else { return };
        let Some(asking) = self.asking(index).filter(|asking| !asking.answers.is_empty()) else { return };
        let previous = (0..index).rev().filter(|&earlier| !self.slots[earlier].is_slide());
        let previous = previous.filter_map(|earlier| self.asking(earlier)).next();
        let has_left = |seat: Seat| {
            let participant = &self.roster.all()[seat];
            !participant.extras.paper
                && !participant.extras.stakes.contains_key(&index)
                && participant.is_away(now)
                && now - watching_since >= limits::AWAY_MS
                && previous.is_some_and(|previous| previous.answer_of(seat).is_none())
        };
        // From the back, since the latest arrivals are the likeliest to be missing.
        let mut seats = (0..self.roster.all().len()).rev();
        if seats.all(|seat| asking.answers.contains_key(&seat) || !self.plays(index, seat) || has_left(seat)) {
            self.close(index, now);
            self.progress.cut_short = self.progress.cut_short.filter(|&index| self.may_have_lost_out(index));
            self.moved_on(now);
        }
    }

    /// The rounds that a joker can double.
    pub fn joker_rounds(&self) -> impl DoubleEndedIterator<Item = usize> {
        let rounds = if self.plan.options.jokers { self.plan.rounds.len() } else { 0 };
        (0..rounds).filter(|&round| {
            let plan = &self.plan.rounds[round];
            plan.scoring != Scoring::Wager && plan.questions.clone().any(|index| self.kind(index).is_scored())
        })
    }

    /// The round that this participant or the host chose to double.
    pub fn chosen_joker(&self, seat: Seat) -> Option<usize> {
        self.rulings().jokers.get(&seat).copied().or(self.roster.all()[seat].extras.joker)
    }

    pub fn round_has_started(&self, round: usize) -> bool {
        self.progress.is_over() || self.progress.current >= Some(self.plan.rounds[round].questions.start)
    }

    /// A joker can be moved until its round starts, unless the host placed it. One that was never played is spent
    /// when the last round starts.
    pub fn can_move_joker(&self, seat: Seat) -> bool {
        let resting = self.joker_round(seat);
        resting.is_some_and(|round| !self.round_has_started(round)) && !self.rulings().jokers.contains_key(&seat)
    }

    fn play_joker(&mut self, seat: Seat, round: usize) -> Result<()> {
        if self.chosen_joker(seat) != Some(round) {
            let open = self.joker_rounds().any(|open| open == round) && !self.round_has_started(round);
            require(open && self.can_move_joker(seat), "A joker must be played before its round starts.")?;
            self.edit_participant(seat, |participant| participant.extras.joker = Some(round));
        }
        Ok(())
    }

    fn stake(&mut self, seat: Seat, index: Index, points: Points) -> Result<()> {
        if self.roster.all()[seat].extras.stakes.get(&index) == Some(&points) {
            return Ok(());
        }
        require(self.progress.stage == Stage::Stakes { index }, "Stakes are closed.")?;
        let most = self.slots[index].question.points;
        if !(Points::ZERO..=most).contains(&points) {
            return Err(Error::invalid(format!("Stake between 0 and {most} points.")));
        }
        self.edit_participant(seat, |participant| {
            participant.extras.stakes.insert(index, points);
        });
        Ok(())
    }
}
