//! What comes next: the one place that knows the running order of a night.

use serde::{Deserialize, Serialize};

use super::{Night, Stage, StandingsPolicy};
use crate::domain::{
    ids::{Index, Millis},
    limits,
    media::Media,
    quiz::Scoring,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Step {
    IntroduceRound {
        round: usize,
    },
    TakeStakes {
        index: Index,
    },
    Launch {
        index: Index,
    },
    PlayClip,
    Close,
    PensDown,
    Reveal {
        index: Index,
    },
    ShowStandings,
    Break {
        minutes: u32,
    },
    /// Back from a detour.
    Return,
    /// The final table, from this rank down.
    Announce {
        rank: u32,
    },
    Finish,
    /// Nothing, until the host has dealt with this.
    Wait {
        on: Wait,
    },
    /// The night is over.
    #[default]
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wait {
    NearMisses,
    PaperScores,
}

impl Night {
    pub fn next_step(&self) -> Step {
        let progress = &self.progress;
        let next = self.next_question();
        let next_round = next.and_then(|index| self.slots[index].round);
        if progress.is_over() {
            Step::Nothing
        } else if self.awaits_clip() {
            Step::PlayClip
        } else if self.timed_question().is_some() {
            Step::Close
        } else if progress.back.is_some() {
            Step::Return
        } else if progress.sheet.is_some() && progress.sheet != next_round {
            Step::PensDown
        } else if let Some(index) = self.unrevealed_sheet().next().filter(|_| progress.sheet.is_none()) {
            let unmarked = self.unrevealed_sheet().any(|index| self.tally(index).unmarked > 0);
            if unmarked { Step::Wait { on: Wait::NearMisses } } else { Step::Reveal { index } }
        } else if let (Some(index), Some(round)) = (next, next_round) {
            self.step_between_rounds(round).unwrap_or_else(|| {
                let wager = self.plan.rounds[round].scoring == Scoring::Wager && self.kind(index).is_scored();
                let staked = progress.stage == Stage::Stakes { index };
                if wager && !staked { Step::TakeStakes { index } } else { Step::Launch { index } }
            })
        } else {
            self.once_settled(self.finale_step())
        }
    }

    /// The standings, the break and the title card, in that order, each if it is wanted and has not been shown.
    fn step_between_rounds(&self, round: usize) -> Option<Step> {
        let last = self.progress.current.and_then(|current| self.slots[current].round);
        let minutes = last.map_or(0, |last| self.plan.rounds[last].break_minutes);
        let standings = self.progress.standings != StandingsPolicy::Hidden && self.standings().scored;
        let card = self.plan.rounds.len() > 1 || self.plan.options.jokers;
        let shown = match self.progress.stage {
            _ if last == Some(round) => 3,
            Stage::RoundCard { round: introduced } if introduced == round => 3,
            Stage::Stakes { index } if self.slots[index].round == Some(round) => 3,
            Stage::Lobby | Stage::Break { .. } | Stage::RoundCard { .. } | Stage::Stakes { .. } => 2,
            Stage::Standings => 1,
            _ => 0,
        };
        let steps = [
            standings.then(|| self.once_settled(Step::ShowStandings)),
            (minutes > 0).then_some(Step::Break { minutes }),
            card.then_some(Step::IntroduceRound { round }),
        ];
        steps.into_iter().skip(shown).flatten().next()
    }

    /// From last place to second; the winner is announced by the finish.
    fn finale_step(&self) -> Step {
        let standings = self.standings();
        let announced = if let Stage::Finale { rank } = self.progress.stage { rank } else { u32::MAX };
        let next = standings.rows.iter().map(|row| row.rank).rfind(|&rank| rank < announced);
        match next.filter(|&rank| rank > 1 && standings.scored && !self.progress.auto_advance) {
            Some(rank) => Step::Announce { rank: rank.min(limits::FINALE_PLACES as u32 + 1) },
            None => Step::Finish,
        }
    }

    pub(super) fn once_settled(&self, step: Step) -> Step {
        self.standings().waiting_on().map_or(step, |on| Step::Wait { on })
    }

    /// The clip that the host can play now.
    pub fn clip_on_screen(&self) -> Option<&Media> {
        let (Stage::Question { index } | Stage::SheetReveal { index } | Stage::Recap { index }) = self.progress.stage
        else {
            return None;
        };
        let question = &self.slots[index].question;
        let at_reveal = question.reveal_media.as_ref().filter(|_| self.counts(index));
        at_reveal.or(question.media.as_ref()).filter(|media| media.is_clip() && !self.shows_handout())
    }

    /// The screen has the whole of a handout round, not one question.
    pub fn shows_handout(&self) -> bool {
        let handout = self.progress.sheet.is_some_and(|round| self.plan.rounds[round].handout);
        handout && matches!(self.progress.stage, Stage::Question { .. })
    }

    /// The open question has a clip that has not been started.
    pub(super) fn awaits_clip(&self) -> bool {
        let showing = self.open_question().is_some_and(|index| self.progress.stage == Stage::Question { index });
        showing && self.progress.clip.cue == 0 && self.clip_on_screen().is_some()
    }

    /// Follows a change that auto-advance may have been waiting for: a mark, a score, or a team's removal.
    pub(super) fn wake_auto_advance(&mut self, now: Millis) {
        if self.progress.advance_at.is_none() {
            self.progress.advance_at = self.advance_due(now);
            self.changes.progress |= self.progress.advance_at.is_some();
        }
    }

    /// When auto-advance should take the next step from here. Sheets and detours are left to the host.
    pub(super) fn advance_due(&self, now: Millis) -> Option<Millis> {
        let progress = &self.progress;
        let hands_off = progress.auto_advance && !progress.holds_for_host() && progress.stage != Stage::Lobby;
        if !hands_off || progress.sheet.is_some() || progress.back.is_some() {
            return None;
        }
        match (self.next_step(), progress.stage) {
            (Step::Close | Step::Wait { .. } | Step::Nothing, _) => None,
            (Step::PlayClip, _) => (!progress.sound_blocked).then_some(now),
            (_, Stage::Break { until }) => Some(until.max(now)),
            (_, Stage::Stakes { .. }) => Some(now + limits::AUTO_STAKES_MS),
            (_, Stage::Question { index }) if self.slots[index].is_slide() => {
                Some(now + Millis::from(self.slots[index].question.seconds) * 1_000)
            }
            _ => Some(now + limits::AUTO_ADVANCE_MS),
        }
    }
}
