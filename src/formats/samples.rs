//! The quizzes that every new host starts with.

use crate::domain::quiz::Quiz;

const FILES: [&str; 3] = [
    include_str!("samples/first-orders.json"),
    include_str!("samples/the-full-pint.json"),
    include_str!("samples/round-the-world.json"),
];

/// The first is short and timed, for a first evening.
pub fn all() -> Vec<Quiz> {
    FILES.iter().map(|json| serde_json::from_str(json).expect("a test reads every sample")).collect()
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, mem::discriminant};

    use super::*;
    use crate::domain::{
        quiz::{Round, Scoring, Style},
        quiz_check,
    };

    #[test]
    fn the_samples_are_sound() {
        for quiz in all() {
            assert_eq!(quiz_check::problems(&quiz), [], "{}", quiz.title);
        }
    }

    #[test]
    fn the_samples_show_every_kind_of_round_and_question() {
        let quizzes = all();
        let kinds: HashSet<_> =
            quizzes.iter().flat_map(Quiz::questions).map(|question| discriminant(&question.kind)).collect();
        assert_eq!(kinds.len(), 10);

        let shows = |wanted: fn(&Round) -> bool| quizzes.iter().flat_map(|quiz| &quiz.rounds).any(wanted);
        assert!(shows(|round| round.style == Style::Timed && round.scoring == Scoring::Flat));
        assert!(shows(|round| round.scoring == Scoring::Speed));
        assert!(shows(|round| round.scoring == Scoring::Wager));
        assert!(shows(|round| round.style == Style::Sheet && !round.handout));
        assert!(shows(|round| round.handout));
        assert!(shows(|round| round.break_minutes > 0));
        assert!(quizzes.iter().all(|quiz| quiz.tie_break.is_some()));
    }
}
