//! The check before play: what is wrong with a quiz.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    error::{Error, Result},
    ids::MediaId,
    limits,
    media::Media,
    number::Amount,
    numbering,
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
    /// What that question is called.
    pub number: Option<usize>,
    pub message: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.round, self.question) {
            (Some(round), Some(_)) => write!(out, "{}: ", numbering::place(round, self.number))?,
            (Some(round), None) => write!(out, "Round {}: ", round + 1)?,
            _ => {}
        }
        out.write_str(&self.message)
    }
}

/// Everything that would stop `quiz` from being played.
pub fn problems(quiz: &Quiz) -> Vec<Problem> {
    problems_without(quiz, &BTreeSet::new())
}

/// The same, given that the media in `missing` is not stored.
pub fn problems_without(quiz: &Quiz, missing: &BTreeSet<MediaId>) -> Vec<Problem> {
    findings(quiz, quiz_problem, round_problem, |question| check_stored_question(question, missing)).collect()
}

/// Refuses a quiz that has any problem, naming the first.
pub fn require_sound(quiz: &Quiz) -> Result<()> {
    require_sound_without(quiz, &BTreeSet::new())
}

/// The same, given that the media in `missing` is not stored.
pub fn require_sound_without(quiz: &Quiz, missing: &BTreeSet<MediaId>) -> Result<()> {
    refuse_first(problems_without(quiz, missing))
}

/// Refuses only what is past a size limit, so that an unfinished draft can be kept.
pub fn require_storable(quiz: &Quiz) -> Result<()> {
    refuse_first(findings(quiz, quiz_fits, round_fits, question_fits))
}

fn refuse_first(problems: impl IntoIterator<Item = Problem>) -> Result<()> {
    problems.into_iter().next().map_or(Ok(()), |problem| Err(Error::invalid(problem.to_string())))
}

fn findings(
    quiz: &Quiz,
    in_quiz: fn(&Quiz) -> Finding,
    in_round: fn(&Round) -> Finding,
    in_question: impl Fn(&Question) -> Finding + Copy,
) -> impl Iterator<Item = Problem> {
    let whole = in_quiz(quiz).err().map(|message| Problem { round: None, question: None, number: None, message });
    let rounds = quiz.rounds.iter().enumerate().flat_map(move |(at, round)| {
        let questions = numbering::numbered(&round.questions).enumerate();
        let questions = questions.map(move |(at, (number, question))| (Some(at), number, in_question(question)));
        [(None, None, in_round(round))].into_iter().chain(questions).filter_map(move |(question, number, found)| {
            Some(Problem { round: Some(at), question, number, message: found.err()? })
        })
    });
    whole.into_iter().chain(rounds)
}

/// `Err` says what is wrong, to the quiz's author.
pub type Finding = Result<(), String>;

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Finding {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

fn fits(what: &str, written: &str, most: usize) -> Finding {
    require(!written.contains('\0'), format_args!("{what} holds a character that cannot be stored."))?;
    require(written.chars().count() <= most, format_args!("{what} is longer than {most} characters."))
}

fn quiz_fits(quiz: &Quiz) -> Finding {
    let (questions, rounds) = (limits::QUIZ_QUESTIONS, limits::QUIZ_ROUNDS);
    fits("The title", &quiz.title, limits::TITLE_CHARS)?;
    require(quiz.questions().count() <= questions, format_args!("A quiz holds up to {questions} questions."))?;
    require(quiz.rounds.len() <= rounds, format_args!("A quiz holds up to {rounds} rounds."))?;
    quiz.tie_break.iter().try_for_each(|tie_break| fits("The tie-break", &tie_break.prompt, limits::PROMPT_CHARS))
}

fn round_fits(round: &Round) -> Finding {
    fits("The title", &round.title, limits::TITLE_CHARS)
}

fn question_fits(question: &Question) -> Finding {
    let lines = |what: &str, lines: &[String]| lines.iter().try_for_each(|line| fits(what, line, limits::ANSWER_CHARS));
    let spellings = |accept: &[String]| {
        let most = limits::ACCEPTED_ANSWERS;
        require(accept.len() <= most, format_args!("It accepts more than {most} spellings."))?;
        lines("The right answer", accept)
    };
    fits("The question", &question.prompt, limits::PROMPT_CHARS)?;
    fits("The note", &question.notes, limits::NOTE_CHARS)?;
    fits("The fact", &question.fact, limits::NOTE_CHARS)?;
    question.all_media().try_for_each(|media| fits("The media's description", &media.alt, limits::ANSWER_CHARS))?;
    match &question.kind {
        Kind::Choice { options, .. } | Kind::Multi { options, .. } | Kind::Poll { options } => {
            counted("options", options.len(), 0).and(lines("An option", options))
        }
        Kind::Text { accept } => spellings(accept),
        Kind::Order { items } => counted("items", items.len(), 0).and(lines("An item", items)),
        Kind::Match { pairs } => {
            counted("pairs", pairs.len(), 0)?;
            sides(pairs).try_for_each(|side| fits("A pair's side", side, limits::ANSWER_CHARS))
        }
        Kind::Parts { parts, .. } => {
            require(parts.len() <= limits::ACCEPTED_ANSWERS, "It lists too many answers.")?;
            parts
                .iter()
                .try_for_each(|part| fits("A label", &part.label, limits::TITLE_CHARS).and(spellings(&part.accept)))
        }
        Kind::TrueFalse { .. } | Kind::Number { .. } | Kind::Slide => Ok(()),
    }
}

fn quiz_problem(quiz: &Quiz) -> Finding {
    quiz_fits(quiz)?;
    require(quiz.questions().next().is_some(), "The quiz has no questions.")?;
    tie_break_problem(quiz)
}

pub fn tie_break_problem(quiz: &Quiz) -> Finding {
    require(quiz.tie_break.iter().all(|tie_break| !text::is_blank(&tie_break.prompt)), "The tie-break has no question.")
}

pub fn round_problem(round: &Round) -> Finding {
    let most = limits::BREAK_MINUTES;
    round_fits(round)?;
    require(!round.questions.is_empty(), "It has no questions.")?;
    require(round.break_minutes <= most, format_args!("A break lasts up to {most} minutes."))?;
    require(!round.handout || round.style == Style::Sheet, "Only a sheet round can be a handout.")?;
    require(!round.handout || round.scoring != Scoring::Wager, "A handout round cannot be a wager.")
}

/// The first thing wrong with one question.
pub fn check_question(question: &Question) -> Finding {
    let (least, most) = (limits::MIN_QUESTION_SECONDS, limits::MAX_QUESTION_SECONDS);
    let plays = |media: &Media| media.end_ms.is_none_or(|end| end > media.start_ms.unwrap_or(0));
    question_fits(question)?;
    require(!question.is_blank(), "The question is empty.")?;
    require((least..=most).contains(&question.seconds), format_args!("The time must be {least} to {most} seconds."))?;
    require(
        (Points::ZERO..=Points::whole(limits::POINTS)).contains(&question.points),
        format_args!("The points must be 0 to {}.", limits::POINTS),
    )?;
    require(question.option_media.len() <= question.kind.options().len(), "It has media for a missing option.")?;
    require(
        !question.option_media.iter().flatten().any(Media::is_clip),
        "An option can have a picture, but not a clip.",
    )?;
    require(question.all_media().all(plays), "The clip ends before it starts.")?;
    check_kind(question)
}

/// The same, given that the media in `missing` is not stored.
pub fn check_stored_question(question: &Question, missing: &BTreeSet<MediaId>) -> Finding {
    let is_stored = |media: &Media| !missing.contains(&media.id);
    require(question.all_media().all(is_stored), "Its picture or clip is missing. Add the file again, or remove it.")?;
    check_question(question)
}

fn check_kind(question: &Question) -> Finding {
    let options = |options: &[String]| {
        counted("options", options.len(), 2)?;
        options.iter().enumerate().try_for_each(|(at, option)| {
            let has_media = question.option_media.get(at).is_some_and(Option::is_some);
            require(has_media || !text::is_blank(option), format_args!("Option {} is empty.", at + 1))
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
            sides(pairs).try_for_each(|side| written_out("A pair's side", side))
        }
        Kind::Parts { parts, .. } => {
            let asked = question.kind.part_count();
            counted("parts", asked, 1)?;
            require(asked <= parts.len(), "It asks for more answers than it lists.")?;
            parts.iter().try_for_each(|part| check_accepted(&part.accept))
        }
        Kind::TrueFalse { .. } | Kind::Slide => Ok(()),
    }
}

fn check_accepted(accept: &[String]) -> Finding {
    require(accept.iter().any(|answer| !text::is_blank(answer)), "It has no right answer.")?;
    accept.iter().try_for_each(|answer| written_out("One of its right answers", answer))
}

fn sides(pairs: &[(String, String)]) -> impl Iterator<Item = &String> {
    pairs.iter().flat_map(|(left, right)| [left, right])
}

fn written_out(what: &str, written: &str) -> Finding {
    require(!text::is_blank(written), format_args!("{what} is empty."))
}

fn counted(what: &str, count: usize, least: usize) -> Finding {
    require(count >= least, format_args!("It needs {least} or more {what}."))?;
    require(count <= limits::OPTIONS, format_args!("It can have up to {} {what}.", limits::OPTIONS))
}

fn are_distinct<T: Ord>(values: &[T]) -> bool {
    values.iter().collect::<BTreeSet<_>>().len() == values.len()
}
