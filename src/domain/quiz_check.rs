//! The check before play: what is wrong with a quiz, and how long it will run.

use serde::{Deserialize, Serialize};

use super::{
    error::{Error, Result},
    limits,
    media::Media,
    number::Amount,
    points::Points,
    quiz::{Kind, Question, Quiz, Round, Scoring, Style},
    text,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// From 0; `None` for the quiz as a whole.
    pub round: Option<usize>,
    /// From 0 within the round.
    pub question: Option<usize>,
    pub message: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.round, self.question) {
            (Some(round), Some(question)) => write!(out, "Round {}, question {}: ", round + 1, question + 1)?,
            (Some(round), None) => write!(out, "Round {}: ", round + 1)?,
            _ => {}
        }
        out.write_str(&self.message)
    }
}

/// Everything that would stop `quiz` from being played.
pub fn problems(quiz: &Quiz) -> Vec<Problem> {
    let whole = quiz_problem(quiz).err().map(|message| Problem { round: None, question: None, message });
    let rounds = quiz.rounds.iter().enumerate().flat_map(|(at, round)| {
        let questions = round.questions.iter().enumerate().map(|(at, question)| (Some(at), check_question(question)));
        [(None, round_problem(round))]
            .into_iter()
            .chain(questions)
            .filter_map(move |(question, found)| Some(Problem { round: Some(at), question, message: found.err()? }))
    });
    whole.into_iter().chain(rounds).collect()
}

/// Refuses a quiz that has any problem, naming the first.
pub fn require_sound(quiz: &Quiz) -> Result<()> {
    problems(quiz).first().map_or(Ok(()), |problem| Err(Error::invalid(problem.to_string())))
}

/// A rough running time, with reading out, reveals, marking and breaks.
pub fn estimated_minutes(quiz: &Quiz) -> u32 {
    const ROUND_SECONDS: u32 = 45;
    const REVEAL_SECONDS: u32 = 15;
    const SHEET_QUESTION_SECONDS: u32 = 45;
    const MARKING_SECONDS: u32 = 120;
    let round_seconds = |round: &Round| {
        let (marking, window): (u32, fn(&Question) -> u32) = match round.style {
            Style::Timed => (0, |question| question.seconds.min(limits::MAX_QUESTION_SECONDS)),
            Style::Sheet => (MARKING_SECONDS, |_| SHEET_QUESTION_SECONDS),
        };
        let questions: u32 = round.questions.iter().map(|question| window(question) + REVEAL_SECONDS).sum();
        ROUND_SECONDS + marking + questions + round.break_minutes.min(limits::BREAK_MINUTES) * 60
    };
    quiz.rounds.iter().map(round_seconds).sum::<u32>().div_ceil(60)
}

/// `Err` says what is wrong, to the quiz's author.
type Finding = Result<(), String>;

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Finding {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

fn fits(what: &str, written: &str, most: usize) -> Finding {
    require(!written.contains('\0'), format_args!("{what} holds a character that cannot be stored."))?;
    require(written.chars().count() <= most, format_args!("{what} is longer than {most} characters."))
}

fn quiz_problem(quiz: &Quiz) -> Finding {
    let (count, most) = (quiz.questions().count(), limits::QUIZ_QUESTIONS);
    fits("The title", &quiz.title, limits::TITLE_CHARS)?;
    require(count > 0, "The quiz has no questions.")?;
    require(count <= most, format_args!("A quiz holds up to {most} questions."))?;
    require(
        quiz.rounds.len() <= limits::QUIZ_ROUNDS,
        format_args!("A quiz holds up to {} rounds.", limits::QUIZ_ROUNDS),
    )?;
    quiz.tie_break.iter().try_for_each(|tie_break| {
        require(!text::is_blank(&tie_break.prompt), "The tie-break has no question.")?;
        fits("The tie-break", &tie_break.prompt, limits::PROMPT_CHARS)
    })
}

fn round_problem(round: &Round) -> Finding {
    let most = limits::BREAK_MINUTES;
    fits("The title", &round.title, limits::TITLE_CHARS)?;
    require(!round.questions.is_empty(), "It has no questions.")?;
    require(round.break_minutes <= most, format_args!("A break lasts up to {most} minutes."))?;
    require(!round.handout || round.style == Style::Sheet, "Only a sheet round can be a handout.")?;
    require(!round.handout || round.scoring != Scoring::Wager, "A handout round cannot be a wager.")
}

/// The first thing wrong with one question.
pub fn check_question(question: &Question) -> Finding {
    let (least, most) = (limits::MIN_QUESTION_SECONDS, limits::MAX_QUESTION_SECONDS);
    require(!text::is_blank(&question.prompt) || question.media.is_some(), "The question is empty.")?;
    fits("The question", &question.prompt, limits::PROMPT_CHARS)?;
    fits("The note", &question.notes, limits::NOTE_CHARS)?;
    fits("The fact", &question.fact, limits::NOTE_CHARS)?;
    require((least..=most).contains(&question.seconds), format_args!("The time must be {least} to {most} seconds."))?;
    require(
        (Points::ZERO..=Points::whole(limits::POINTS)).contains(&question.points),
        format_args!("The points must be 0 to {}.", limits::POINTS),
    )?;
    require(question.option_media.len() <= question.kind.options().len(), "It has media for a missing option.")?;
    question.all_media().try_for_each(check_media)?;
    check_kind(question)
}

fn check_media(media: &Media) -> Finding {
    fits("The media's description", &media.alt, limits::ANSWER_CHARS)?;
    require(media.end_ms.is_none_or(|end| end > media.start_ms.unwrap_or(0)), "The clip ends before it starts.")
}

fn check_kind(question: &Question) -> Finding {
    let options = |options: &[String]| {
        counted("options", options.len(), 2)?;
        options.iter().enumerate().try_for_each(|(at, option)| {
            let has_media = question.option_media.get(at).is_some_and(Option::is_some);
            require(has_media || !text::is_blank(option), format_args!("Option {} is empty.", at + 1))?;
            fits("An option", option, limits::ANSWER_CHARS)
        })
    };
    match &question.kind {
        Kind::Choice { options: written, correct } | Kind::Multi { options: written, correct } => {
            options(written)?;
            require(!correct.is_empty(), "No option is marked right.")?;
            require(correct.iter().all(|&at| at < written.len()), "The right answer is not one of the options.")?;
            require(are_distinct(correct), "An option is marked right twice.")
        }
        Kind::Poll { options: written } => options(written),
        Kind::Text { accept } => check_accepted(accept),
        Kind::Number { margin, .. } => require(*margin >= Amount::ZERO, "The margin cannot be negative."),
        Kind::Order { items } => {
            counted("items", items.len(), 2)?;
            items.iter().try_for_each(|item| written_out("An item", item))?;
            require(are_distinct(items), "Two items are the same.")
        }
        Kind::Match { pairs } => {
            counted("pairs", pairs.len(), 2)?;
            pairs.iter().flat_map(|(left, right)| [left, right]).try_for_each(|side| written_out("A pair's side", side))
        }
        Kind::Parts { parts, .. } => {
            let asked = question.kind.part_count();
            counted("parts", asked, 1)?;
            require(asked <= parts.len(), "It asks for more answers than it lists.")?;
            require(parts.len() <= limits::ACCEPTED_ANSWERS, "It lists too many answers.")?;
            parts.iter().try_for_each(|part| {
                fits("A label", &part.label, limits::TITLE_CHARS).and(check_accepted(&part.accept))
            })
        }
        Kind::TrueFalse { .. } | Kind::Slide => Ok(()),
    }
}

fn check_accepted(accept: &[String]) -> Finding {
    let most = limits::ACCEPTED_ANSWERS;
    require(!accept.is_empty(), "It has no right answer.")?;
    require(accept.len() <= most, format_args!("It accepts more than {most} spellings."))?;
    accept.iter().try_for_each(|answer| written_out("The right answer", answer))
}

fn written_out(what: &str, written: &str) -> Finding {
    require(!text::is_blank(written), format_args!("{what} is empty."))?;
    fits(what, written, limits::ANSWER_CHARS)
}

fn counted(what: &str, count: usize, least: usize) -> Finding {
    require((least..=limits::OPTIONS).contains(&count), format_args!("It needs {least} to {} {what}.", limits::OPTIONS))
}

fn are_distinct<T: Ord>(values: &[T]) -> bool {
    values.iter().collect::<std::collections::BTreeSet<_>>().len() == values.len()
}
