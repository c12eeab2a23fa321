//! Teams as the host sees them: in the live list, in a search, and one at a time.

use serde::{Deserialize, Serialize};

use crate::domain::{
    answer::Answer,
    error::{Code, Result},
    ids::{Index, Millis, Seat, TableId},
    limits,
    night::{Night, Stage},
    points::Points,
    text,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub seat: Seat,
    /// What the room may see.
    pub name: String,
    /// The name that it chose, while that is held off the screen.
    pub held: Option<String>,
}

impl Named {
    pub fn of(night: &Night, seat: Seat) -> Self {
        let team = &night.roster().all()[seat];
        Self { seat, name: team.public_name().into(), held: team.extras.name_held.then(|| team.name.as_str().into()) }
    }

    pub fn first_few(night: &Night, seats: impl Iterator<Item = Seat>) -> Vec<String> {
        seats.take(limits::NAMES_IN_BRIEF).map(|seat| night.roster().all()[seat].public_name().into()).collect()
    }

    /// `private` is whether the room cannot see this display.
    pub fn shown(&self, private: bool) -> String {
        self.held.as_ref().filter(|_| private).unwrap_or(&self.name).clone()
    }
}

/// "Ants, Bees, Cats and 4 more", from the first few of `count` names.
pub fn in_brief(names: &[String], count: usize) -> String {
    names.join(", ") + &and_more(count, names.len()).unwrap_or_default()
}

pub fn and_more(count: usize, named: usize) -> Option<String> {
    (count > named).then(|| format!(" and {} more", count - named))
}

/// What the teams are being asked to do now.
pub(super) enum Task {
    None,
    Answer(Index),
    Stake(Index),
    Fill(Vec<Index>),
}

/// How far the room has got with its `Task`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub done: usize,
    pub of: usize,
    /// Follows "3 of 5".
    pub verb: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    Thinking,
    Blanks(usize),
    Done,
}

impl Task {
    pub(super) fn of(night: &Night) -> Self {
        let answerable = |&index: &Index| !night.slots()[index].is_slide() && !night.is_void(index);
        match night.progress().stage {
            _ if night.progress().sheet.is_some() => Self::Fill(night.unrevealed_sheet().filter(answerable).collect()),
            Stage::Question { index } if answerable(&index) => Self::Answer(index),
            Stage::Stakes { index } => Self::Stake(index),
            _ => Self::None,
        }
    }

    /// `None` for a team that has no part in it.
    pub(super) fn doing(&self, night: &Night, seat: Seat) -> Option<Doing> {
        let answer = |index| night.asking(index).and_then(|asking| asking.answer_of(seat));
        let (index, done) = match self {
            Self::None => return None,
            &Self::Answer(index) => (index, answer(index).is_some()),
            &Self::Stake(index) => (index, night.roster().all()[seat].extras.stakes.contains_key(&index)),
            Self::Fill(sheet) => {
                let blanks = sheet.iter().filter(|&&index| answer(index).is_none_or(Answer::has_gaps)).count();
                let doing = if blanks == 0 { Doing::Done } else { Doing::Blanks(blanks) };
                return night.plays(*sheet.first()?, seat).then_some(doing);
            }
        };
        night.plays(index, seat).then_some(if done { Doing::Done } else { Doing::Thinking })
    }

    pub(super) fn activity(&self, night: &Night) -> Option<Activity> {
        let verb = match self {
            Self::None => return None,
            Self::Answer(_) => "answered",
            Self::Stake(_) => "staked",
            Self::Fill(_) => "have no blanks",
        };
        let doings = || night.roster().playing().filter_map(|(seat, _)| self.doing(night, seat));
        Some(Activity {
            done: doings().filter(|&doing| doing == Doing::Done).count(),
            of: doings().count(),
            verb: verb.into(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamRow {
    pub team: Named,
    pub table: String,
    /// `None` until something is scored, and for a team that was removed.
    pub rank: Option<u32>,
    pub score: Points,
    pub paper: bool,
    pub away: bool,
    pub removed: bool,
    /// The round that it chose to double.
    pub joker: Option<usize>,
    pub doing: Option<Doing>,
}

impl TeamRow {
    pub(super) fn of(night: &Night, seat: Seat, task: &Task, now: Millis) -> Self {
        let (team, standings) = (&night.roster().all()[seat], night.standings());
        let row = standings.row(seat).filter(|_| standings.scored);
        Self {
            team: Named::of(night, seat),
            table: team.table.label.clone(),
            rank: row.map(|row| row.rank),
            score: row.map_or(Points::ZERO, |row| row.score),
            paper: team.extras.paper,
            away: !team.extras.paper && !team.removed && !night.progress().is_over() && team.is_away(now),
            removed: team.removed,
            joker: night.chosen_joker(seat),
            doing: task.doing(night, seat),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamDetail {
    pub row: TeamRow,
    pub table_code: String,
}

impl TeamDetail {
    pub fn of(night: &Night, seat: Seat, now: Millis) -> Result<Self> {
        let team = night.roster().all().get(seat).ok_or_else(|| Code::NotFound.because("There is no such team."))?;
        Ok(Self { row: TeamRow::of(night, seat, &Task::None, now), table_code: team.table.code.clone() })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamList {
    /// How many fit the search.
    pub found: usize,
    /// The first `CONSOLE_ROWS` of them: held names first, then in order of arrival.
    pub teams: Vec<TeamRow>,
    /// By round, then team, whatever the search.
    pub paper: Vec<PaperScore>,
}

/// A box for a paper team's score in a round that has started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaperScore {
    pub team: Named,
    pub round: usize,
    pub points: Option<Points>,
    pub missing: bool,
    pub recheck: bool,
}

impl TeamList {
    /// `search` is part of a name or of a table's label.
    pub fn of(night: &Night, search: &str, now: Millis) -> Result<Self> {
        let wanted = match text::is_blank(search) {
            true => String::new(),
            false => text::unaccented(&text::line("The search", search, limits::TITLE_CHARS)?),
        };
        let all = night.roster().all();
        let fits = |label: &str| wanted.is_empty() || text::unaccented(label).contains(&wanted);
        let mut seats: Vec<Seat> =
            (0..all.len()).filter(|&seat| fits(all[seat].name.as_str()) || fits(&all[seat].table.label)).collect();
        seats.retain(|&seat| !all[seat].is_erased());
        seats.sort_by_key(|&seat| !all[seat].extras.name_held);
        let listed = seats.iter().take(limits::CONSOLE_ROWS);
        let teams = listed.map(|&seat| TeamRow::of(night, seat, &Task::None, now)).collect();
        Ok(Self { found: seats.len(), teams, paper: paper_scores(night) })
    }
}

fn paper_scores(night: &Night) -> Vec<PaperScore> {
    let played = |&round: &usize| {
        let mut questions = night.plan.rounds[round].questions.clone();
        questions.any(|index| night.asking(index).is_some() && night.kind(index).is_scored())
    };
    let boxes = (0..night.plan.rounds.len()).filter(played).flat_map(|round| {
        night.roster().playing().filter(|(_, team)| team.extras.paper).map(move |(seat, _)| {
            let due = night.standings().paper_due.iter().find(|due| (due.seat, due.round) == (seat, round));
            PaperScore {
                team: Named::of(night, seat),
                round,
                points: night.paper_score(seat, round),
                missing: due.is_some_and(|due| !due.recheck),
                recheck: due.is_some_and(|due| due.recheck),
            }
        })
    });
    boxes.collect()
}

/// A table that a team could be put at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(sqlx::FromRow))]
pub struct FreeTable {
    pub id: TableId,
    pub label: String,
}
