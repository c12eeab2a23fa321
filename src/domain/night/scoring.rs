//! What each participant won on one question, derived from its answers and marks.

use std::collections::HashMap;

use super::{Given, Night};
use crate::domain::{
    ids::{Index, Millis, Seat},
    marking::{self, GroupId, Judge, Judgement, Verdict},
    points::Points,
    quiz::{Kind, Scoring},
};

#[derive(Default)]
pub struct Tally {
    pub groups: Vec<Group>,
    /// Groups that are near misses which nobody has marked.
    pub unmarked: usize,
    outcomes: Vec<Outcome>,
}

/// Identical pieces of answers.
pub struct Group {
    pub id: GroupId,
    /// As its first author wrote it.
    pub text: String,
    pub seats: Vec<Seat>,
    pub judgement: Judgement,
    /// A person's mark, which overrides the judgement.
    pub mark: Option<Verdict>,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// For each piece of the answer, if there was one; `None` while it waits to be marked.
    pub verdicts: Vec<Option<Verdict>>,
    /// Before any joker.
    pub won: Points,
}

impl Group {
    pub fn verdict(&self) -> Option<Verdict> {
        self.mark.or((!self.judgement.suggested).then_some(self.judgement.verdict))
    }
}

impl Outcome {
    /// For the answer as a whole; `None` while any piece waits.
    pub fn verdict(&self) -> Option<Verdict> {
        let mut verdicts = self.verdicts.iter().copied();
        let first = verdicts.next().unwrap_or(Some(Verdict::Wrong))?;
        verdicts.try_fold(first, |so_far, next| Some(if next? == so_far { so_far } else { Verdict::Half }))
    }
}

impl Tally {
    pub fn outcome(&self, seat: Seat) -> &Outcome {
        static NOTHING: Outcome = Outcome { verdicts: Vec::new(), won: Points::ZERO };
        self.outcomes.get(seat).unwrap_or(&NOTHING)
    }

    /// How many answered it wholly right.
    pub fn right_count(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.verdict() == Some(Verdict::Right)).count()
    }

    /// The verdict on each piece, by its place in `groups`. In "name three" an answer counts once, at its best mark.
    fn verdicts(&self, pieces: &[Option<usize>], each_once: bool) -> Vec<Option<Verdict>> {
        let merit = |at: usize| self.groups[at].verdict().map_or(1, |verdict| 2 * verdict.halves());
        let outdone = |place: usize, at: usize| {
            let target = self.groups[at].judgement.target;
            let mut others = pieces.iter().enumerate().filter_map(|(place, other)| Some((place, (*other)?)));
            others.any(|(other_place, other)| {
                let same = other == at || target.is_some() && self.groups[other].judgement.target == target;
                same && (merit(other), place) > (merit(at), other_place)
            })
        };
        let verdict = |(place, piece): (usize, &Option<usize>)| match *piece {
            Some(at) if !(each_once && outdone(place, at)) => self.groups[at].verdict(),
            _ => Some(Verdict::Wrong),
        };
        pieces.iter().enumerate().map(verdict).collect()
    }
}

impl Night {
    /// The questions whose answers a person may mark now: any on a sheet, and timed ones once closed.
    pub fn markable(&self) -> impl Iterator<Item = Index> {
        (0..self.plan.question_count()).filter(|&index| {
            let ready = self.asking(index).is_some_and(|asking| asking.on_sheet || asking.revealed);
            ready && self.kind(index).is_scored() && !self.is_void(index)
        })
    }

    pub fn tally(&self, index: Index) -> &Tally {
        self.slots[index].tally.get_or_init(|| self.count_up(index))
    }

    fn count_up(&self, index: Index) -> Tally {
        let (kind, shuffled) = (self.kind(index), &self.slots[index].shuffled);
        let Some(asking) = self.asking(index).filter(|_| kind.is_scored()) else { return Tally::default() };
        let answers =
            || asking.answers.iter().filter(|&(&seat, given)| self.plays(index, seat) && !given.answer.is_blank());
        let judge = Judge::new(kind, self.plan.notation, answers().map(|(_, given)| &given.answer));
        let marks = self.rulings().marks.get(&index);
        let each_once = matches!(kind, Kind::Parts { any_order: true, .. });

        let mut tally = Tally { outcomes: vec![Outcome::default(); self.roster.all().len()], ..Tally::default() };
        let mut places: HashMap<GroupId, usize> = HashMap::new();
        for (&seat, Given { answer, .. }) in answers() {
            let groups = marking::groups_of(answer, kind, shuffled, self.plan.notation).into_iter().enumerate();
            let pieces = groups.map(|(piece, id)| {
                let at = *places.entry(id?).or_insert_with_key(|id| {
                    let text = answer.lines(kind, shuffled).swap_remove(piece);
                    let (judgement, mark) = (judge.judge(answer, id, &text), marks.and_then(|marks| marks.get(id)));
                    tally.groups.push(Group {
                        id: id.clone(),
                        text,
                        seats: Vec::new(),
                        judgement,
                        mark: mark.copied(),
                    });
                    tally.groups.len() - 1
                });
                tally.groups[at].seats.push(seat);
                Some(at)
            });
            let pieces: Vec<Option<usize>> = pieces.collect();
            tally.outcomes[seat].verdicts = tally.verdicts(&pieces, each_once);
        }
        for (seat, outcome) in tally.outcomes.iter_mut().enumerate() {
            let elapsed = asking.answers.get(&seat).map_or(0, |given| given.elapsed);
            outcome.won = self.winnings(index, seat, outcome, elapsed);
        }
        tally.unmarked = tally.groups.iter().filter(|group| group.verdict().is_none()).count();
        tally
    }

    fn winnings(&self, index: Index, seat: Seat, outcome: &Outcome, elapsed: Millis) -> Points {
        let question = &self.slots[index].question;
        let halves: i64 = outcome.verdicts.iter().flatten().map(|verdict| verdict.halves()).sum();
        match self.round_of(index).map_or_default(|round| round.scoring) {
            Scoring::Flat => question.points.share(halves, 2),
            Scoring::Speed => {
                let window = Millis::from(question.seconds) * 1_000;
                question.points.share(halves * (2 * window - elapsed.min(window)), 4 * window)
            }
            Scoring::Wager => match (self.roster.all()[seat].extras.stakes.get(&index), outcome.verdict()) {
                (Some(&stake), Some(Verdict::Right)) => stake,
                (Some(&stake), Some(Verdict::Wrong)) => -stake,
                _ => Points::ZERO,
            },
        }
    }
}
