//! The console's live view. It holds counts; marking, the log and results are fetched when opened.

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, Countdown},
    feed::RoomView,
    host_words,
    teams::{Activity, Named, Task, TeamRow},
};
use crate::domain::{
    ids::{Index, Millis, QuizId, SessionId, VenueId},
    limits,
    night::{Attempt, Handover, Night, Stage, StandingsPolicy, Step},
    points::Points,
    quiz::TieBreak,
};

/// What stays the same all night, so comes with the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NightInfo {
    pub id: SessionId,
    pub title: String,
    pub venue_id: VenueId,
    pub venue_name: String,
    pub screen_key: String,
    pub walk_in_code: String,
    pub quiz_id: Option<QuizId>,
    pub team_mode: bool,
    pub rehearsal: bool,
    pub rounds: Vec<String>,
    pub joker_rounds: Vec<usize>,
    pub tie_break: Option<TieBreak>,
}

impl NightInfo {
    pub fn of(night: &Night) -> Self {
        let origin = night.origin.clone();
        Self {
            id: night.id,
            title: night.plan.title.clone(),
            venue_id: origin.venue_id,
            venue_name: origin.venue_name,
            screen_key: origin.screen_key,
            walk_in_code: origin.walk_in_code,
            quiz_id: origin.quiz_id,
            team_mode: night.plan.options.team_mode,
            rehearsal: night.plan.is_rehearsal(),
            rounds: host_words::round_names(night),
            joker_rounds: night.joker_rounds().collect(),
            tie_break: night.plan.tie_break.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostView {
    /// What a control names.
    pub step: u32,
    pub stage: Stage,
    pub round: Option<usize>,
    pub situation: String,
    pub next: Step,
    pub next_label: String,
    pub question: Option<HostQuestion>,
    /// The next to be revealed or asked.
    pub upcoming: Option<HostQuestion>,
    pub clock: Option<Countdown>,
    /// A question is running against its clock, so the room cannot be shown anything else.
    pub timed: bool,
    pub sheet_open: bool,
    /// Whether the clip on the screen is playing, if there is one.
    pub clip: Option<bool>,
    pub activity: Option<Activity>,
    pub switches: Switches,
    pub attention: Attention,
    /// The question whose window an outage ate.
    pub cut_short: Option<QuestionRef>,
    pub team_count: usize,
    /// The best `CONSOLE_ROWS`.
    pub teams: Vec<TeamRow>,
    /// The totals are no secret from the room.
    pub standings_public: bool,
    /// The highest places that are shared, while a tie-break could be asked.
    pub ties: Vec<Tie>,
    /// How many have been asked.
    pub tie_breaks: usize,
    /// The answers to the tie-break that is up.
    pub guesses: Vec<Guess>,
    /// Changes with each edit to a sheet and each entry in the log, so that what was fetched can be kept fresh.
    pub edits: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches {
    pub auto_advance: bool,
    pub advance_at: Option<Millis>,
    pub late_join: bool,
    pub handover: Handover,
    pub standings: StandingsPolicy,
    pub message: String,
}

/// What the host should look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attention {
    pub sound_blocked: bool,
    pub outage: bool,
    pub near_misses: usize,
    pub held_names: usize,
    pub paper_missing: usize,
    pub paper_rechecks: usize,
    /// Near misses or missing paper scores keep the standings from the room.
    pub standings_held: bool,
}

/// Enough of a question to show it again, rerun it or void it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionRef {
    pub index: Index,
    pub place: String,
    pub prompt: String,
    /// The asking that counts; 0 before the launch.
    pub attempt: Attempt,
    /// What a rerun's attempt would be; `None` if it cannot be rerun.
    pub rerun: Option<Attempt>,
    pub void: bool,
}

impl QuestionRef {
    pub fn of(night: &Night, index: Index) -> Self {
        let slot = &night.slots()[index];
        let reached = !slot.askings.is_empty() || Some(index) < night.progress().current;
        Self {
            index,
            place: host_words::place(night, index),
            prompt: slot.question.prompt.clone(),
            attempt: night.attempt(index),
            rerun: (reached && !slot.is_slide()).then_some(slot.askings.len() as Attempt + 1),
            void: night.is_void(index),
        }
    }

    /// Those that were asked or passed over, latest first.
    pub fn so_far(night: &Night) -> Vec<Self> {
        let reached = |&index: &Index| night.asking(index).is_some() || Some(index) < night.progress().current;
        (0..night.slots().len()).rev().filter(reached).map(|index| Self::of(night, index)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostQuestion {
    pub asked: QuestionRef,
    pub card: Card,
    pub points: Points,
    pub answer: Vec<String>,
    pub notes: String,
    pub fact: String,
    /// The room has been told the answer.
    pub revealed: bool,
    /// How many had it wholly right, once it is revealed.
    pub right: Option<usize>,
}

impl HostQuestion {
    fn of(night: &Night, index: Index) -> Self {
        let (question, kind, revealed) = (&night.slots()[index].question, night.kind(index), night.counts(index));
        Self {
            asked: QuestionRef::of(night, index),
            card: Card::of(night, index),
            points: question.points,
            answer: kind.answer_lines(),
            notes: question.notes.clone(),
            fact: question.fact.clone(),
            revealed,
            right: (revealed && kind.is_scored()).then(|| night.tally(index).right_count()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tie {
    pub rank: u32,
    pub count: usize,
    /// The first few.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    pub team: Named,
    pub paper: bool,
    pub guess: Option<String>,
}

impl RoomView for HostView {
    fn of(night: &Night, now: Millis) -> Self {
        let (progress, standings, next) = (night.progress(), night.standings(), night.next_step());
        let (shown, round) = match progress.stage {
            Stage::Question { index } | Stage::SheetReveal { index } | Stage::Recap { index } => {
                ((!night.shows_handout()).then_some(index), night.slots()[index].round)
            }
            Stage::Stakes { index } => (None, night.slots()[index].round),
            Stage::RoundCard { round } | Stage::PensDown { round } => (None, Some(round)),
            _ => (None, None),
        };
        let to_reveal = night.unrevealed_sheet().next().filter(|_| progress.sheet.is_none());
        let upcoming = to_reveal.or(night.next_question()).filter(|_| !progress.is_over());
        let task = Task::of(night);
        let listed = standings.rows.iter().take(limits::CONSOLE_ROWS);
        Self {
            step: progress.step,
            stage: progress.stage,
            round,
            situation: host_words::situation(night),
            next,
            next_label: host_words::step_label(night, next),
            question: shown.map(|index| HostQuestion::of(night, index)),
            upcoming: upcoming.map(|index| HostQuestion::of(night, index)),
            clock: match progress.stage {
                Stage::Break { until } => Some(Countdown::until(until)),
                _ => progress.clock.map(Countdown::from),
            },
            timed: night.timed_question().is_some(),
            sheet_open: progress.sheet.is_some(),
            clip: night.clip_on_screen().map(|_| progress.clip.playing),
            activity: task.activity(night),
            switches: Switches {
                auto_advance: progress.auto_advance,
                advance_at: progress.advance_at,
                late_join: progress.late_join,
                handover: progress.handover,
                standings: progress.standings,
                message: progress.message.clone(),
            },
            attention: Attention::of(night),
            cut_short: progress.cut_short.filter(|_| !progress.is_over()).map(|index| QuestionRef::of(night, index)),
            team_count: standings.rows.len(),
            teams: listed.map(|row| TeamRow::of(night, row.seat, &task, now)).collect(),
            standings_public: standings.waiting_on().is_none()
                && match progress.stage {
                    Stage::Standings | Stage::Ended => true,
                    Stage::Finale { .. } => false,
                    _ => progress.standings == StandingsPolicy::EveryQuestion,
                },
            ties: ties(night),
            tie_breaks: night.slots().len() - night.plan.question_count(),
            guesses: shown.map_or_default(|index| guesses(night, index)),
            edits: edits(night),
        }
    }
}

impl HostView {
    pub fn is_over(&self) -> bool {
        self.stage == Stage::Ended
    }
}

impl Attention {
    pub(super) fn of(night: &Night) -> Self {
        let (progress, standings) = (night.progress(), night.standings());
        let paper_rechecks = standings.paper_due.iter().filter(|due| due.recheck).count();
        Self {
            sound_blocked: progress.sound_blocked && !progress.is_over(),
            outage: progress.outage && !progress.is_over(),
            near_misses: night.markable().map(|index| night.tally(index).unmarked).sum(),
            held_names: night.roster().playing().filter(|(_, team)| team.extras.name_held).count(),
            paper_missing: standings.paper_due.len() - paper_rechecks,
            paper_rechecks,
            standings_held: standings.waiting_on().is_some(),
        }
    }
}

fn ties(night: &Night) -> Vec<Tie> {
    let standings = night.standings();
    let mid_round = night.timed_question().is_some() || night.unrevealed_sheet().next().is_some();
    if !standings.scored || standings.waiting_on().is_some() || mid_round || night.progress().is_over() {
        return Vec::new();
    }
    let level = standings.rows.chunk_by(|one, other| one.rank == other.rank).filter(|level| level.len() > 1);
    let ties = level.take(limits::CONSOLE_TIES).map(|level| Tie {
        rank: level[0].rank,
        count: level.len(),
        names: Named::first_few(night, level.iter().map(|row| row.seat)),
    });
    ties.collect()
}

fn guesses(night: &Night, index: Index) -> Vec<Guess> {
    let among = night.slots()[index].among.iter().filter(|&&seat| night.plays(index, seat));
    let guesses = among.take(limits::CONSOLE_ROWS).map(|&seat| Guess {
        team: Named::of(night, seat),
        paper: night.roster().all()[seat].extras.paper,
        guess: night.answer_text(index, seat),
    });
    guesses.collect()
}

pub(super) fn edits(night: &Night) -> usize {
    let on_sheets = night.unrevealed_sheet().filter_map(|index| night.asking(index));
    let revisions: usize =
        on_sheets.flat_map(|asking| asking.answers.values()).map(|given| given.revision as usize).sum();
    let removed = night.roster().all().len() - night.roster().playing_count();
    revisions + removed + night.log().iter().map(|entry| 1 + usize::from(entry.undone_at.is_some())).sum::<usize>()
}
