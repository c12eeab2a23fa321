//! Who is playing.

use std::collections::{BTreeMap, BTreeSet};

use pub_trivia::domain::{
    answer::Answer,
    error::Code,
    ids::{Index, Millis, ParticipantId, Seat, TableId},
    limits::READMIT_MS,
    night::{Join, Move, Night, Seating, Submission, TeamChange, Transition},
    points::Points,
};

use super::Model;

#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    id: ParticipantId,
    name: String,
    table: TableId,
    join_key: Option<String>,
    readmit_until: Option<Millis>,
    pub removed: bool,
    pub paper: bool,
    pub joker: Option<usize>,
    pub stakes: BTreeMap<Index, Points>,
}

fn table_of(seating: &Seating) -> TableId {
    let (Seating::At(table) | Seating::New(table)) = seating;
    table.id
}

impl Model {
    fn find(&self, wanted: impl Fn(&Team) -> bool) -> Option<Seat> {
        self.teams.iter().position(|team| !team.removed && wanted(team))
    }

    pub(super) fn seat_of(&self, id: ParticipantId) -> Result<Seat, Code> {
        self.find(|team| team.id == id).ok_or(Code::Removed)
    }

    /// The participant, and whether it was reclaimed.
    pub(super) fn join(&mut self, join: &Join, now: Millis, night: &Night) -> Result<(ParticipantId, bool), Code> {
        let retried = self.find(|team| team.join_key == join.join_key);
        let namesake = self.find(|team| team.name == join.name.as_str());
        let readmitted = namesake.filter(|&seat| self.teams[seat].readmit_until >= Some(now));
        let holder = self.find(|team| night.plan.options.team_mode && team.table == table_of(&join.seating));
        match (retried, readmitted, holder) {
            _ if self.is_over() => Err(Code::SessionNotFound),
            (Some(seat), ..) => Ok((self.teams[seat].id, false)),
            (_, Some(seat), _) => {
                let team = &mut self.teams[seat];
                (team.readmit_until, team.join_key) = (None, join.join_key.clone());
                Ok((team.id, true))
            }
            (.., Some(seat)) if namesake == holder => Ok((self.teams[seat].id, true)),
            (.., Some(_)) => Err(Code::TableAlreadyJoined),
            _ if self.furthest(night).is_some() && !self.shown.late_join => Err(Code::LateJoinClosed),
            _ if namesake.is_some() => Err(Code::NameTaken),
            _ => {
                self.admit(join, false);
                Ok((join.id, false))
            }
        }
    }

    fn admit(&mut self, join: &Join, paper: bool) {
        self.teams.push(Team {
            id: join.id,
            name: join.name.as_str().into(),
            table: table_of(&join.seating),
            join_key: join.join_key.clone(),
            readmit_until: None,
            removed: false,
            paper,
            joker: None,
            stakes: BTreeMap::new(),
        });
    }

    /// An accepted move other than an answer.
    pub(super) fn play(&mut self, seat: Seat, play: &Move, night: &Night) {
        match *play {
            Move::Joker { round } if self.ruled().joker(seat).or(self.teams[seat].joker) != Some(round) => {
                let unseen = |round: usize| self.furthest(night) < Some(night.plan.rounds[round].questions.start);
                assert!(unseen(round) && self.teams[seat].joker.is_none_or(unseen), "a joker moved with hindsight");
                self.teams[seat].joker = Some(round);
            }
            Move::Stake { index, points } => {
                let repeated = self.teams[seat].stakes.insert(index, points) == Some(points);
                assert!(repeated || !self.askings.contains_key(&(index, 1)), "a stake moved with hindsight");
            }
            Move::MoveTo(ref table) => self.teams[seat].table = table.id,
            _ => {}
        }
    }

    /// An accepted transition.
    pub(super) fn change_teams(&mut self, transition: &Transition, now: Millis, night: &Night) {
        match *transition {
            Transition::AddPaperTeam(ref join) if self.find(|team| team.join_key == join.join_key).is_none() => {
                self.admit(join, true);
            }
            Transition::MoveTeam { seat, ref seating } => self.teams[seat].table = table_of(seating),
            Transition::Team { seat, ref change } => match change {
                TeamChange::Rename { name } => self.teams[seat].name.clone_from(name),
                TeamChange::Remove => (self.teams[seat].removed, self.teams[seat].join_key) = (true, None),
                TeamChange::Restore => self.teams[seat].removed = false,
                TeamChange::Readmit => self.teams[seat].readmit_until = Some(now + READMIT_MS),
                TeamChange::TieBreakAnswer { index, text } => {
                    let answer = Answer::Text(text.clone());
                    let submission = Submission { index: *index, answer, attempt: None, revision: None };
                    self.answer(seat, &submission, now, night).expect("a paper team's answer that can be taken");
                }
                TeamChange::ApproveName => {}
            },
            _ => {}
        }
    }

    pub(super) fn compare_teams(&self, night: &Night) {
        let teams = night.roster().all().iter().cloned().map(|team| Team {
            id: team.id,
            name: team.name.as_str().into(),
            table: team.table.id,
            join_key: team.join_key,
            readmit_until: team.extras.readmit_until,
            removed: team.removed,
            paper: team.extras.paper,
            joker: team.extras.joker,
            stakes: team.extras.stakes,
        });
        assert_eq!(Vec::from_iter(teams), self.teams, "the teams");
        let (mut names, mut tables) = (BTreeSet::new(), BTreeSet::new());
        for team in self.teams.iter().filter(|team| !team.removed) {
            assert!(names.insert(&team.name), "two teams are called {}", team.name);
            assert!(tables.insert(team.table) || !night.plan.options.team_mode, "{} shares a table", team.name);
        }
    }
}
