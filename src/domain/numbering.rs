//! How a round's questions are numbered, for the room, the host and paper alike. A slide asks nothing, so it has no number.

use super::quiz::Question;

/// From 1, for each of a round's questions in turn.
pub fn numbers<'q>(round: impl IntoIterator<Item = &'q Question>) -> impl Iterator<Item = Option<usize>> {
    let mut unused = 1..;
    round.into_iter().map(move |question| if question.is_slide() { None } else { unused.next() })
}

pub fn numbered(round: &[Question]) -> impl Iterator<Item = (Option<usize>, &Question)> {
    numbers(round).zip(round)
}

/// Of the one that stands `at` this place, from 0.
pub fn number<'q>(round: impl IntoIterator<Item = &'q Question>, at: usize) -> Option<usize> {
    numbers(round).nth(at)?
}

pub fn count<'q>(round: impl IntoIterator<Item = &'q Question>) -> usize {
    numbers(round).flatten().count()
}

/// "Round 2, question 3" or "Round 2, slide". `round` counts from 0.
pub fn place(round: usize, number: Option<usize>) -> String {
    let what = number.map_or_else(|| "slide".into(), |number| format!("question {number}"));
    format!("Round {}, {what}", round + 1)
}
