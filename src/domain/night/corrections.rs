//! The host's last word: a log of marks and corrections, any of which can be undone.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Attempt, Night, transition::require};
use crate::domain::{
    error::{Code, Error, Result},
    ids::{Index, Millis, RequestId, Seat},
    limits,
    marking::{GroupId, Verdict},
    points::Points,
    quiz::{Kind, Question},
    quiz_check, text,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Correction {
    Marks {
        marks: Vec<Mark>,
    },
    /// A new answer key. Earlier marks on the question were made against the old one, so they lapse.
    Key {
        index: Index,
        key: Kind,
    },
    /// Strikes out the asking that counts. With attempt 0 it skips a question that is still to come.
    Void {
        index: Index,
        attempt: Attempt,
    },
    /// Asks the question again, as this new attempt.
    Rerun {
        index: Index,
        attempt: Attempt,
    },
    Adjust {
        seat: Seat,
        points: Points,
        reason: String,
    },
    /// Undoubled.
    PaperScore {
        seat: Seat,
        round: usize,
        points: Points,
    },
    Joker {
        seat: Seat,
        round: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub index: Index,
    pub group: GroupId,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: RequestId,
    pub correction: Correction,
    pub made_at: Millis,
    pub undone_at: Option<Millis>,
}

impl Correction {
    /// The question whose key or asking this changes.
    pub(super) fn question(&self) -> Option<Index> {
        match *self {
            Self::Key { index, .. } | Self::Void { index, .. } | Self::Rerun { index, .. } => Some(index),
            _ => None,
        }
    }

    fn changes_the_running_order(&self) -> bool {
        matches!(self, Self::Void { .. } | Self::Rerun { .. })
    }
}

/// What the log amounts to.
#[derive(Default)]
pub(super) struct Rulings {
    pub marks: HashMap<Index, HashMap<GroupId, Verdict>>,
    pub keys: BTreeMap<Index, Kind>,
    pub voids: HashSet<(Index, Attempt)>,
    /// Askings whose rerun was undone.
    pub withdrawn: HashSet<(Index, Attempt)>,
    pub adjustments: BTreeMap<Seat, Points>,
    /// By seat and round: the points, and the entry's place in the log.
    pub paper: BTreeMap<(Seat, usize), (Points, usize)>,
    pub jokers: BTreeMap<Seat, usize>,
}

impl Rulings {
    fn add(&mut self, position: usize, entry: &Entry) {
        match (&entry.correction, entry.undone_at) {
            (&Correction::Rerun { index, attempt }, Some(_)) => _ = self.withdrawn.insert((index, attempt)),
            (Correction::Rerun { .. }, None) | (_, Some(_)) => {}
            (Correction::Marks { marks }, None) => {
                for mark in marks {
                    self.marks.entry(mark.index).or_default().insert(mark.group.clone(), mark.verdict);
                }
            }
            (Correction::Key { index, key }, None) => {
                self.marks.remove(index);
                self.keys.insert(*index, key.clone());
            }
            (&Correction::Void { index, attempt }, None) => _ = self.voids.insert((index, attempt)),
            (&Correction::Adjust { seat, points, .. }, None) => *self.adjustments.entry(seat).or_default() += points,
            (&Correction::PaperScore { seat, round, points }, None) => {
                self.paper.insert((seat, round), (points, position));
            }
            (&Correction::Joker { seat, round }, None) => _ = self.jokers.insert(seat, round),
        }
    }
}

impl Night {
    pub(super) fn rulings(&self) -> &Rulings {
        self.rulings.get_or_init(|| {
            let mut rulings = Rulings::default();
            self.log.iter().enumerate().for_each(|(position, entry)| rulings.add(position, entry));
            rulings
        })
    }

    /// Replaces the entry at `position`, or appends one.
    pub fn put_entry(&mut self, position: usize, entry: Entry) {
        let touched: HashSet<Index> = match &entry.correction {
            Correction::Marks { marks } => marks.iter().map(|mark| mark.index).collect(),
            other => other.question().into_iter().collect(),
        };
        self.rescore(|index| touched.contains(&index));
        self.changes.log.insert(position);
        if let Some(known) = self.log.get_mut(position) {
            *known = entry;
            self.rulings.take();
        } else {
            self.rulings.get_mut().into_iter().for_each(|rulings| rulings.add(position, &entry));
            self.log.push(entry);
        }
    }

    pub(super) fn correct(&mut self, id: RequestId, correction: Correction, now: Millis) -> Result<()> {
        if self.log.iter().any(|entry| entry.id == id) {
            return Ok(());
        } else if self.log.len() >= limits::SESSION_CORRECTIONS {
            return Err(Code::TooLarge.because("This night has as many corrections as it can hold."));
        }
        let correction = self.checked(correction)?;
        match correction {
            Correction::Rerun { index, .. } => self.ask_aside(index, now)?,
            Correction::Void { index, .. } if self.open_question() == Some(index) => self.close(index, now),
            _ => {}
        }
        self.record(self.log.len(), Entry { id, correction, made_at: now, undone_at: None }, now);
        Ok(())
    }

    pub(super) fn accept_suggestions(&mut self, id: RequestId, now: Millis) -> Result<()> {
        let suggestions = self.markable().flat_map(|index| {
            let unmarked = self.tally(index).groups.iter().filter(|group| group.verdict().is_none());
            unmarked.map(move |group| Mark { index, group: group.id.clone(), verdict: group.judgement.verdict })
        });
        let marks: Vec<Mark> = suggestions.collect();
        if marks.is_empty() { Ok(()) } else { self.correct(id, Correction::Marks { marks }, now) }
    }

    pub(super) fn undo(&mut self, id: RequestId, now: Millis) -> Result<()> {
        let position = self.log.iter().position(|entry| entry.id == id);
        let position = position.ok_or_else(|| Code::NotFound.because("There is no such correction."))?;
        let entry = self.log[position].clone();
        if entry.undone_at.is_none() {
            if let Correction::Rerun { index, attempt } = entry.correction
                && self.open_question() == Some(index)
                && self.attempt(index) == attempt
            {
                self.close(index, now);
            }
            self.record(position, Entry { undone_at: Some(now), ..entry }, now);
        }
        Ok(())
    }

    fn record(&mut self, position: usize, entry: Entry, now: Millis) {
        let reorders = entry.correction.changes_the_running_order();
        let question = entry.correction.question();
        self.put_entry(position, entry);
        if reorders {
            self.progress.cut_short.take_if(|index| Some(*index) == question);
            self.progress.outage = false;
            self.moved_on(now);
        } else {
            self.wake_auto_advance(now);
        }
    }

    /// The correction as it is stored, if it makes sense for this night.
    fn checked(&self, mut correction: Correction) -> Result<Correction> {
        let exists =
            |found: bool| if found { Ok(()) } else { Err(Code::NotFound.because("That is not part of this night.")) };
        let in_range = |points: Points| match points.halves().abs() <= Points::whole(limits::POINTS).halves() {
            true => Ok(()),
            false => Err(Error::invalid(format!("Points go up to {}.", limits::POINTS))),
        };
        exists(correction.question().is_none_or(|index| index < self.slots.len()))?;
        match &mut correction {
            Correction::Marks { marks } => marks.iter().try_for_each(|mark| {
                exists(self.asking(mark.index).is_some() && self.slots[mark.index].round.is_some())?;
                text::storable(&mark.group.key, limits::GROUP_KEY_BYTES)
            })?,
            Correction::Key { index, key } => self.check_key(*index, key)?,
            Correction::Void { index, attempt } => {
                require(*attempt == self.attempt(*index), "That question has been asked again since.")?;
                require(!self.is_void(*index), "That question is already struck out.")?;
            }
            Correction::Rerun { index, attempt } => {
                let slot = &self.slots[*index];
                require(*attempt as usize == slot.askings.len() + 1, "That question has been asked again since.")?;
                require(
                    !slot.askings.is_empty() || Some(*index) < self.progress.current,
                    "That question is still to come.",
                )?;
                require(!slot.is_slide(), "A slide cannot be rerun. Show it again instead.")?;
            }
            Correction::Adjust { seat, points, reason } => {
                self.require_seat(*seat).and(in_range(*points))?;
                *reason = text::line("The reason", reason, limits::MESSAGE_CHARS)?;
            }
            Correction::PaperScore { seat, round, points } => {
                self.require_seat(*seat).and(in_range(*points)).and(exists(*round < self.plan.rounds.len()))?;
                require(
                    self.roster.all()[*seat].extras.paper,
                    "That team plays on a phone. Add or take points instead.",
                )?;
            }
            Correction::Joker { seat, round } => {
                self.require_seat(*seat).and(exists(self.joker_rounds().any(|open| open == *round)))?;
            }
        }
        Ok(correction)
    }

    /// A new key must fit the answers already given, so what players were shown cannot change.
    fn check_key(&self, index: Index, key: &Kind) -> Result<()> {
        let question = &self.slots[index].question;
        quiz_check::check_question(&Question { kind: key.clone(), ..question.clone() }).map_err(Error::invalid)?;
        let shown = |kind: &Kind| {
            let mut items = kind.items_to_shuffle();
            items.sort();
            (std::mem::discriminant(kind), kind.options().to_vec(), kind.part_count(), items)
        };
        if shown(key) != shown(&question.kind) {
            return Err(Error::invalid("A new key must keep the question's kind and options."));
        }
        Ok(())
    }
}
