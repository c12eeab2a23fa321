//! Roughly how long a quiz takes, with reading out, reveals, marking and breaks.

use super::{
    limits,
    quiz::{Question, Quiz, Round, Style},
};

const ROUND_SECONDS: u32 = 45;
const REVEAL_SECONDS: u32 = 15;
const SHEET_QUESTION_SECONDS: u32 = 45;
const MARKING_SECONDS: u32 = 120;

pub fn minutes(quiz: &Quiz) -> u32 {
    quiz.rounds.iter().map(round_seconds).sum::<u32>().div_ceil(60)
}

fn round_seconds(round: &Round) -> u32 {
    let (marking, window): (u32, fn(&Question) -> u32) = match round.style {
        Style::Timed => (0, |question| question.seconds.min(limits::MAX_QUESTION_SECONDS)),
        Style::Sheet => (MARKING_SECONDS, |_| SHEET_QUESTION_SECONDS),
    };
    let questions: u32 = round.questions.iter().map(|question| window(question) + REVEAL_SECONDS).sum();
    ROUND_SECONDS + marking + questions + round.break_minutes.min(limits::BREAK_MINUTES) * 60
}
