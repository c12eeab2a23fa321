//! Judging one piece of an answer against the key.

use serde::{Deserialize, Serialize};

use super::{
    answer::{Answer, THEN},
    near_miss::{Gist, Likeness},
    number::{Amount, Notation},
    quiz::Kind,
    text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Wrong,
    Half,
    Right,
}

impl Verdict {
    pub fn halves(self) -> i64 {
        self as i64
    }

    fn of(right: bool) -> Self {
        if right { Self::Right } else { Self::Wrong }
    }
}

/// Names the identical pieces that are marked together. A mark belongs to the group, so an edited answer leaves it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupId {
    pub part: usize,
    pub key: String,
}

/// What the key alone says of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// A near miss: the verdict is only a suggestion, and scores nothing until a person decides.
    pub suggested: bool,
    /// In "name three", which listed answer this is, so that it counts once.
    pub target: Option<usize>,
}

/// The group of each piece of `answer`; `None` where it is blank.
pub fn groups_of(answer: &Answer, kind: &Kind, shuffled: &[String], notation: Notation) -> Vec<Option<GroupId>> {
    let group = |part: usize, key: String| (!key.is_empty()).then_some(GroupId { part, key });
    match (answer, kind) {
        _ if !kind.is_scored() => Vec::new(),
        _ if answer.is_blank() => vec![None; kind.part_count()],
        (Answer::Choice(chosen), _) => vec![group(0, format!("{chosen:?}"))],
        (Answer::Text(typed), Kind::Number { value, .. }) => {
            let key = match Amount::read(typed) {
                None => format!("?{}", text::answer_key(typed)),
                // `1.000` for a thousand is not marked along with `1`.
                usual if usual != notation.read(typed, *value) => typed.clone(),
                Some(amount) => amount.to_string(),
            };
            vec![group(0, key)]
        }
        (Answer::Order(_), _) => {
            answer.lines(kind, shuffled).into_iter().enumerate().map(|(part, line)| group(part, line)).collect()
        }
        (_, Kind::Parts { any_order: true, .. }) => {
            answer.lines(kind, shuffled).iter().map(|line| group(0, text::answer_key(line))).collect()
        }
        _ => {
            let lines = answer.lines(kind, shuffled).into_iter().enumerate();
            lines.map(|(part, line)| group(part, text::answer_key(&line))).collect()
        }
    }
}

/// An answer key, made ready to judge many answers.
pub struct Judge<'a> {
    kind: &'a Kind,
    /// For each part, each accepted spelling's key and gist.
    spellings: Vec<Vec<(String, Gist)>>,
    /// How far off a number may be.
    margin: Amount,
    notation: Notation,
}

impl<'a> Judge<'a> {
    /// `field` is everyone's answers, which a nearest-wins question is judged against.
    pub fn new(kind: &'a Kind, notation: Notation, field: impl Iterator<Item = &'a Answer>) -> Self {
        let prepare = |accept: &[String]| accept.iter().map(|one| (text::answer_key(one), Gist::of(one))).collect();
        let spellings = match kind {
            Kind::Text { accept } => vec![prepare(accept)],
            Kind::Parts { parts, .. } => parts.iter().map(|part| prepare(&part.accept)).collect(),
            _ => Vec::new(),
        };
        let margin = match kind {
            Kind::Number { value, nearest: true, .. } => {
                field.filter_map(|answer| distance(answer, *value, notation)).min().unwrap_or_default()
            }
            Kind::Number { margin, .. } => *margin,
            _ => Amount::ZERO,
        };
        Self { kind, spellings, margin, notation }
    }

    /// `line` is the piece of `answer` that belongs to `group`.
    pub fn judge(&self, answer: &Answer, group: &GroupId, line: &str) -> Judgement {
        let settled = |right: bool| Judgement { verdict: Verdict::of(right), suggested: false, target: None };
        match (self.kind, answer) {
            (Kind::Multi { .. }, Answer::Choice(chosen)) => settled(*chosen == self.kind.right_options()),
            (_, Answer::Choice(chosen)) => settled(self.kind.right_options().iter().any(|at| chosen.contains(at))),
            (Kind::Order { items }, _) => settled(line == items.join(THEN)),
            (Kind::Match { pairs }, _) => settled(pairs.get(group.part).is_some_and(|(_, right)| right == line)),
            (Kind::Number { value, nearest, .. }, _) => {
                let close = |amount: Amount| amount.distance(*value) <= self.margin;
                match (self.notation.read(line, *value), number_among_words(line)) {
                    (Some(amount), _) => {
                        // `1.609` for 1609 may be a German's thousands, or an answer in the wrong unit.
                        let in_doubt = !nearest && close(amount) && !Amount::read(line).is_some_and(close);
                        Judgement { suggested: in_doubt, ..settled(close(amount)) }
                    }
                    (None, Some(amount)) => Judgement { suggested: true, ..settled(close(amount)) },
                    (None, None) => settled(false),
                }
            }
            (Kind::Parts { any_order: true, .. }, _) => self.judge_words(0..self.spellings.len(), group, line),
            _ => self.judge_words(group.part..group.part + 1, group, line),
        }
    }

    fn judge_words(&self, parts: std::ops::Range<usize>, group: &GroupId, line: &str) -> Judgement {
        let spellings = || parts.clone().flat_map(|at| self.spellings[at].iter().map(move |spelling| (at, spelling)));
        if let Some((target, _)) = spellings().find(|(_, (key, _))| *key == group.key) {
            return Judgement { verdict: Verdict::Right, suggested: false, target: Some(target) };
        }
        let gist = Gist::of(line);
        let nearest = spellings().filter_map(|(at, (_, key))| Some((gist.likeness_to(key)?, at))).max();
        Judgement {
            verdict: Verdict::of(matches!(nearest, Some((Likeness::Close, _)))),
            suggested: nearest.is_some(),
            target: nearest.map(|(_, at)| at),
        }
    }
}

/// How far a typed number is from `value`.
pub fn distance(answer: &Answer, value: Amount, notation: Notation) -> Option<Amount> {
    match answer {
        Answer::Text(typed) => notation.read(typed, value).map(|amount| amount.distance(value)),
        _ => None,
    }
}

/// The number in "seven", "£5" or "about 42 km".
fn number_among_words(line: &str) -> Option<Amount> {
    let bare = |word: &str| Amount::read(word.trim_matches(|letter: char| !letter.is_numeric() && letter != '-'));
    bare(line).or_else(|| Gist::of(line).words().iter().find_map(|word| bare(word)))
}
