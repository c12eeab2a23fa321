//! One round's answers, grouped for marking.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{host::QuestionRef, host_words, tag::tag_of, teams::Named};
use crate::domain::{
    ids::Index,
    marking::{GroupId, Verdict},
    night::{Group, Night},
    quiz::Kind,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marking {
    /// The rounds that have something to mark.
    pub rounds: Vec<MarkingRound>,
    /// The one that `questions` belong to.
    pub round: Option<usize>,
    pub questions: Vec<MarkingQuestion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkingRound {
    pub round: usize,
    pub near_misses: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkingQuestion {
    pub asked: QuestionRef,
    pub number: usize,
    /// As corrected.
    pub key: Kind,
    pub notes: String,
    /// Near misses, then for each part the wrong and the right; the commonest first.
    pub groups: Groups,
    /// Of `groups` as the server has them.
    pub tag: u64,
}

/// Shared, so that a key press copies and compares only the group that it marks.
pub type Groups = Vec<Arc<AnswerGroup>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnswerGroup {
    pub id: GroupId,
    /// Which part of the answer this is, if there are several.
    pub label: String,
    pub text: String,
    pub count: usize,
    /// The first few.
    pub teams: Vec<String>,
    /// For a near miss.
    pub suggestion: Option<Verdict>,
    /// `None` while a near miss waits.
    pub verdict: Option<Verdict>,
    /// Where the quiz would keep this spelling, if it lacks it.
    pub spelling_of: Option<SpellingOf>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpellingOf {
    pub part: usize,
    pub answer: String,
}

impl Marking {
    /// With no `round`, the first that has a near miss, or else the latest.
    pub fn of(night: &Night, round: Option<usize>) -> Self {
        let listed = |round: usize| {
            night.plan.rounds[round].questions.clone().filter(|&index| {
                let ready = night.asking(index).is_some_and(|asking| asking.on_sheet || asking.revealed);
                ready && night.kind(index).is_scored()
            })
        };
        let near_misses =
            |round| listed(round).filter(|&index| !night.is_void(index)).map(|index| night.tally(index).unmarked);
        let rounds: Vec<MarkingRound> = (0..night.plan.rounds.len())
            .filter(|&round| listed(round).next().is_some())
            .map(|round| MarkingRound { round, near_misses: near_misses(round).sum() })
            .collect();
        let chosen = rounds.iter().find(|listed| Some(listed.round) == round);
        let round =
            chosen.or(rounds.iter().find(|listed| listed.near_misses > 0)).or(rounds.last()).map(|listed| listed.round);
        let questions = round.into_iter().flat_map(listed).map(|index| MarkingQuestion::of(night, index)).collect();
        Self { rounds, round, questions }
    }

    /// Leaves out the groups that a console already has. A round's can be half a megabyte, and a mark changes few.
    pub fn without(mut self, held: &[u64]) -> Self {
        self.questions.iter_mut().filter(|one| held.contains(&one.tag)).for_each(|one| one.groups.clear());
        self
    }

    /// Puts back what `without` left out.
    pub fn completed_from(mut self, held: &[MarkingQuestion]) -> Self {
        for question in &mut self.questions {
            if let Some(same) = held.iter().find(|old| old.tag == question.tag) {
                question.groups.clone_from(&same.groups);
            }
        }
        self
    }
}

impl MarkingQuestion {
    fn of(night: &Night, index: Index) -> Self {
        let mut groups: Vec<&Group> = night.tally(index).groups.iter().filter(|_| !night.is_void(index)).collect();
        groups.sort_by_key(|group| {
            let exact = !group.judgement.suggested && group.judgement.verdict == Verdict::Right;
            (!group.judgement.suggested, group.id.part, exact, Reverse(group.seats.len()))
        });
        let groups: Groups = groups.into_iter().map(|group| Arc::new(AnswerGroup::of(night, index, group))).collect();
        Self {
            asked: QuestionRef::of(night, index),
            number: host_words::number(night, index),
            key: night.kind(index).clone(),
            notes: night.slots()[index].question.notes.clone(),
            tag: tag_of(&groups),
            groups,
        }
    }
}

impl AnswerGroup {
    fn of(night: &Night, index: Index, group: &Group) -> Self {
        let (part, judgement) = (group.id.part, group.judgement);
        let label = match night.kind(index) {
            Kind::Match { pairs } => pairs[part].0.clone(),
            Kind::Parts { parts, any_order: false, .. } if parts[part].label.is_empty() => format!("Part {}", part + 1),
            Kind::Parts { parts, any_order: false, .. } => parts[part].label.clone(),
            _ => String::new(),
        };
        // The quiz has the key as it was written, whatever has been corrected tonight.
        let accepted = match &night.slots()[index].question.kind {
            _ if !judgement.suggested && judgement.verdict == Verdict::Right => None,
            Kind::Text { accept } => Some((0, accept)),
            Kind::Parts { parts, any_order, .. } => {
                let part = if *any_order { judgement.target } else { Some(part) };
                part.and_then(|part| Some((part, &parts.get(part)?.accept)))
            }
            _ => None,
        };
        Self {
            id: group.id.clone(),
            label,
            text: group.text.clone(),
            count: group.seats.len(),
            teams: Named::first_few(night, group.seats.iter().copied()),
            suggestion: judgement.suggested.then_some(judgement.verdict),
            verdict: group.verdict(),
            spelling_of: accepted.and_then(|(part, accept)| Some(SpellingOf { part, answer: accept.first()?.clone() })),
        }
    }

    pub fn waits(&self) -> bool {
        self.verdict.is_none() && self.count > 0
    }
}

/// `fresh` in the order already `shown`, so that no row moves under a cursor. New groups go last, and a group that
/// every team has left stays, with a count of 0.
pub fn keep_order(shown: &[Arc<AnswerGroup>], fresh: Groups) -> Groups {
    if shown.iter().map(|group| &group.id).eq(fresh.iter().map(|group| &group.id)) {
        return fresh;
    }
    let mut unplaced: HashMap<&GroupId, &Arc<AnswerGroup>> = fresh.iter().map(|group| (&group.id, group)).collect();
    let left = |old: &AnswerGroup| Arc::new(AnswerGroup { count: 0, teams: Vec::new(), ..old.clone() });
    let mut kept: Groups =
        shown.iter().map(|old| unplaced.remove(&old.id).map_or_else(|| left(old), Clone::clone)).collect();
    kept.extend(fresh.iter().filter(|group| unplaced.contains_key(&group.id)).cloned());
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(counts: &[(&str, usize)]) -> Groups {
        let group = |&(text, count): &(&str, usize)| AnswerGroup {
            id: GroupId { part: 0, key: text.into() },
            label: String::new(),
            text: text.into(),
            count,
            teams: Vec::new(),
            suggestion: None,
            verdict: None,
            spelling_of: None,
        };
        counts.iter().map(group).map(Arc::new).collect()
    }

    #[test]
    fn rows_stay_where_they_were() {
        let shown = groups(&[("lim", 1), ("quito", 2), ("lima", 3)]);
        let fresh = groups(&[("limma", 1), ("lima", 9), ("quito", 2)]);
        assert_eq!(keep_order(&shown, fresh), groups(&[("lim", 0), ("quito", 2), ("lima", 9), ("limma", 1)]));
    }
}
