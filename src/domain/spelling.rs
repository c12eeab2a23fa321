//! Saving a spelling that the host accepted while marking back to the quiz.

use super::{
    error::{Code, Result},
    limits,
    quiz::{Kind, Quiz},
    text,
};

/// Adds `spelling` to `part` of the one typed or multi-part question that has `prompt`, and says whether it was new.
/// Where several share the prompt, as in a music round, `answer` (one that the part already accepts) tells them apart.
pub fn accept(quiz: &mut Quiz, prompt: &str, part: usize, spelling: &str, answer: Option<&str>) -> Result<bool> {
    let spelling = text::line("The spelling", spelling, limits::ANSWER_CHARS)?;
    let holds =
        |accept: &[String], typed: &str| accept.iter().any(|known| text::answer_key(known) == text::answer_key(typed));
    let questions = quiz.rounds.iter_mut().flat_map(|round| &mut round.questions);
    let mut lists: Vec<&mut Vec<String>> = questions
        .filter(|question| question.prompt == prompt)
        .filter_map(|question| match &mut question.kind {
            Kind::Text { accept } if part == 0 => Some(accept),
            Kind::Parts { parts, .. } => Some(&mut parts.get_mut(part)?.accept),
            _ => None,
        })
        .filter(|accept| answer.is_none_or(|answer| holds(accept, answer)))
        .collect();
    match &mut lists[..] {
        [] => Err(Code::NotFound.because("The quiz no longer has that question. Add the spelling in the builder.")),
        [accept] if holds(accept, &spelling) => Ok(false),
        [accept] => {
            accept.push(spelling);
            Ok(true)
        }
        _ => Err(Code::InvalidInput.because("Several questions read the same. Add the spelling in the builder.")),
    }
}
